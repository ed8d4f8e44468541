package sandbox_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const frame = time.Second / 60

var (
	password   = link.NewPassword("right")
	badNetwork = sandbox.Impairments{Drop: 0.2, Duplicate: 0.1, Reorder: 0.2}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func library(t testing.TB) *land.Library {
	set, err := dat.Open(sampletest.Dir(t))
	check(t, err)
	t.Cleanup(func() { set.Close() })
	lib, err := land.NewLibrary(set, land.Options{})
	check(t, err)
	return lib
}

func start(t testing.TB, config sandbox.Config) *sandbox.Sandbox {
	if config.Library == nil {
		config.Library = library(t)
	}
	s, err := sandbox.New(config)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// client plays just enough of the game to exercise the transport.
type client struct {
	testing.TB
	link.Conn
	wait     func() // lets a frame pass
	inbox    [][]byte
	position world.Position
}

func connect(t testing.TB, s *sandbox.Sandbox, account string) *client {
	conn, err := s.Dial(link.Config{Account: account, Password: password})
	check(t, err)
	return &client{TB: t, Conn: conn, wait: func() { s.Step(frame) }}
}

func (c *client) say(m msg.Message) { c.Send(msg.Encode(m)) }

// await returns the next message of type T, and drops those before it.
func await[T msg.Message](c *client) T {
	c.Helper()
	for range time.Minute / frame {
		for c.inbox = append(c.inbox, c.Receive()...); len(c.inbox) > 0; {
			m, err := msg.Decode(msg.S2C, c.inbox[0])
			check(c, err)
			c.inbox = c.inbox[1:]
			if m, ok := m.(T); ok {
				return m
			}
		}
		c.wait()
	}
	c.Fatalf("no %T came; %+v", *new(T), c.Status())
	panic("unreachable")
}

func (c *client) enter() *client {
	c.Helper()
	list := await[*msg.CharacterList](c)
	c.say(&msg.CharacterEnterWorldRequest{})
	await[*msg.CharacterEnterWorldServerReady](c)
	c.say(&msg.CharacterEnterWorld{GUID: list.Characters[0].GUID, Account: list.Account})
	await[*msg.PlayerCreate](c)
	c.position = await[*msg.ObjectCreate](c).Position
	c.say(&msg.LoginComplete{})
	await[*msg.SetState](c)
	return c
}

func (c *client) expectClosed(want link.Reason) {
	c.Helper()
	for i := 0; i < int(time.Minute/frame) && c.Status().State != link.Closed; i++ {
		c.wait()
	}
	if c.Status().Reason != want {
		c.Fatalf("%+v, want %v", c.Status(), want)
	}
}

func TestAMessageIsAnsweredByTheNextFrame(t *testing.T) {
	s := start(t, sandbox.Config{GameTime: 1000})
	c := connect(t, s, "one")
	s.Step(frame)
	s.Step(frame)
	if c.Status().State != link.Connected || int(c.Stats().ServerTime) != 1000 {
		t.Fatalf("after two steps: %+v at game time %v", c.Status(), c.Stats().ServerTime)
	}
	c.enter()
	c.wait = func() { t.Fatal("the answer was not there") }
	for range 300 {
		c.say(&msg.PingRequest{})
		s.Step(frame)
		await[*msg.PingResponse](c)
	}
}

func TestRefusals(t *testing.T) {
	lib := library(t)
	iterations := lib.Set().Iterations()
	s := start(t, sandbox.Config{Library: lib, Iterations: &iterations})
	first := connect(t, s, "One").enter()
	dial := func(config link.Config) *client {
		conn, err := s.Dial(config)
		check(t, err)
		return &client{TB: t, Conn: conn, wait: first.wait}
	}
	dial(link.Config{Account: "one", Password: link.NewPassword("wrong")}).expectClosed(link.WrongPassword)
	dial(link.Config{Account: "one", Password: password, Version: "1801"}).expectClosed(link.WrongVersion)
	if _, err := s.Dial(link.Config{}); err == nil {
		t.Error("dialled with no account")
	}

	patched := connect(t, s, "two")
	patched.say(&msg.DDDInterrogationResponse{Language: 1, Files: []msg.Iterations{msg.IterationsUpTo(msg.PortalFile, 9999)}})
	patched.expectClosed(link.DATMismatch)
	if first.Status().State != link.Connected {
		t.Fatalf("others' refusals left the first with %+v", first.Status())
	}

	connect(t, s, "ONE").expectClosed(link.AccountInUse)
	first.expectClosed(link.AccountInUse)
	if await[*msg.CharacterError](first); s.Stats().Players != 0 {
		t.Errorf("%+v", s.Stats())
	}
	again := connect(t, s, "one").enter()

	check(t, again.Close())
	connect(t, s, "one").enter()
}

func TestRefusedPositionsAndFaultsPassThrough(t *testing.T) {
	s := start(t, sandbox.Config{})
	c := connect(t, s, "one").enter()
	c.say(&msg.AutonomousPosition{Report: msg.Report{Position: c.position}, Contact: true})
	await[*msg.UpdatePosition](c)
	far := c.position
	far.Cell ^= 0x40000000
	c.say(&msg.AutonomousPosition{Report: msg.Report{Position: far}, Contact: true})
	if s.Step(frame); s.Stats().Refusals != 1 {
		t.Errorf("%+v", s.Stats())
	}

	check(t, s.Correct("One", world.V(0.1, 0, 0)))
	if got := await[*msg.UpdatePosition](c); got.ForcePositionSeq != 1 {
		t.Errorf("%+v", got)
	}
	check(t, errors.Join(s.SetTeleportSeq("one", 9), s.NumberAsRetail("one", true), s.FloodNextTeleport("one", 7)))
	check(t, s.WithholdDestination("one"))
	if got := s.Checkpoint().Game.Sessions[0].Faults; got.Flood != 7 || got.FirstTeleportSeq != 9 || !got.NumberAsRetail || !got.WithholdDestination {
		t.Errorf("%+v", got)
	}
	if s.Flood("nobody", 1) == nil || s.Flood("one", -1) == nil || s.Impair(sandbox.Impairments{Drop: 20}) == nil {
		t.Error("a bad request was taken")
	}
}

// floodedSession plays over a bad network and returns a capture of it.
func floodedSession(t *testing.T, lib *land.Library, seed uint64, objects int) []byte {
	s := start(t, sandbox.Config{Library: lib, Seed: seed, Impairments: badNetwork})
	var file bytes.Buffer
	conn, err := s.Dial(link.Config{Account: "one", Password: password, Tap: capture.NewWriter(&file).Add})
	check(t, err)
	c := (&client{TB: t, Conn: conn, wait: func() { s.Step(frame) }}).enter()
	c.expectFlood(s, "one", objects)
	return file.Bytes()
}

func (c *client) expectFlood(s *sandbox.Sandbox, account string, objects int) {
	c.Helper()
	check(c, s.Flood(account, objects))
	last := await[*msg.ObjectCreate](c).GUID
	for range objects - 1 {
		if last++; await[*msg.ObjectCreate](c).GUID != last {
			c.Fatalf("object %v is missing or out of order", last)
		}
	}
}

func TestBadNetworkIsSurvivedAndRepeatable(t *testing.T) {
	lib := library(t)
	var previous []byte
	for seed := range uint64(10) {
		file := floodedSession(t, lib, seed, 300)
		if !bytes.Equal(file, floodedSession(t, lib, seed, 300)) || bytes.Equal(file, previous) {
			t.Fatalf("seed %d does not decide the packets", seed)
		}
		previous = file

		reader, err := capture.NewReader(bytes.NewReader(file))
		for err == nil {
			_, err = reader.Next()
		}
		if s := reader.Summary(); !errors.Is(err, io.EOF) || s.Connections != 1 || s.Messages < 300 || s.Damaged != 0 {
			t.Errorf("seed %d: the capture holds %+v; %v", seed, s, err)
		}
	}
}

func TestHugeFloodOverABadNetwork(t *testing.T) { floodedSession(t, library(t), 1, 20_000) }

func TestImpairmentsChangeWhileRunning(t *testing.T) {
	s := start(t, sandbox.Config{})
	c := connect(t, s, "one").enter()
	check(t, s.Impair(sandbox.Impairments{Delay: 100 * time.Millisecond}))
	for range 30 * time.Second / frame {
		s.Step(frame)
	}
	if got := c.Stats().RoundTrip; got < 190*time.Millisecond || got > 240*time.Millisecond {
		t.Errorf("round trip %v", got)
	}
	check(t, s.Impair(sandbox.Impairments{Drop: 1}))
	for range 62 * time.Second / frame {
		s.Step(frame)
	}
	if c.Status().Reason != link.Lost || s.Stats().Players != 0 {
		t.Errorf("%+v, %+v", c.Status(), s.Stats())
	}
}

func TestRestoreResumesWithTheMessagesUnderWay(t *testing.T) {
	lib := library(t)
	s := start(t, sandbox.Config{Library: lib, GameTime: 500})
	c := connect(t, s, "one").enter()
	bystander := connect(t, s, "two").enter()
	c.Receive()
	check(t, s.Flood("one", 30))
	s.Step(frame) // the flood is delivered and not read
	c.say(&msg.Talk{Text: "under way"})
	var saved bytes.Buffer
	check(t, gob.NewEncoder(&saved).Encode(s.Checkpoint()))

	play := func(s *sandbox.Sandbox, conn link.Conn) (frames [][]byte) {
		for range 90 {
			frames = append(frames, bytes.Join(conn.Receive(), nil))
			s.Step(frame)
		}
		return frames
	}
	want := play(s, c)
	if len(want[0]) < 30*50 || !bytes.Contains(want[1], []byte("under way")) {
		t.Fatalf("the first frames are %q", want[:2])
	}
	gameTime := c.Stats().ServerTime
	var checkpoint sandbox.Checkpoint
	check(t, gob.NewDecoder(&saved).Decode(&checkpoint))
	for _, target := range []*sandbox.Sandbox{s, start(t, sandbox.Config{Library: lib})} {
		conns, err := target.Restore(&checkpoint)
		check(t, err)
		if len(conns) != 2 || conns["one"].Status().State != link.Connected {
			t.Fatalf("restored %v", conns)
		}
		if got := play(target, conns["one"]); !slices.EqualFunc(got, want, bytes.Equal) {
			t.Error("play went differently after the restore")
		}
		if off := conns["one"].Stats().ServerTime - gameTime; off*off > 1e-9 {
			t.Errorf("the game's clock is %v s out", off)
		}
	}
	if bystander.Status().State != link.Closed {
		t.Errorf("an old connection is %+v", bystander.Status())
	}
	if _, err := s.Restore(&sandbox.Checkpoint{}); err == nil || s.Stats().Players != 2 {
		t.Errorf("an empty checkpoint gave %v and left %+v", err, s.Stats())
	}
}

func TestSeveralClientsOverUDP(t *testing.T) {
	s := start(t, sandbox.Config{Seed: 4, Impairments: badNetwork})
	address, err := s.Listen(":0")
	check(t, err)
	if !address.Addr().IsLoopback() {
		t.Fatalf("listening on %v", address)
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	defer running.Wait()
	defer stop()

	var clients []*client
	for _, account := range []string{"one", "two", "three"} {
		conn, err := link.Dial(ctx, address.String(), link.Config{Account: account, Password: password})
		check(t, err)
		defer conn.Close()
		clients = append(clients, &client{TB: t, Conn: conn, wait: func() { time.Sleep(frame) }})
	}
	for _, c := range clients {
		c.enter()
	}
	clients[0].say(&msg.Talk{Text: "hello all"})
	for _, c := range clients {
		if got := await[*msg.HearSpeech](c); got.Text != "hello all" {
			t.Errorf("heard %+v", got)
		}
	}
	clients[2].expectFlood(s, "three", 300)

	check(t, s.Close())
	for _, c := range clients {
		c.expectClosed(link.PeerClosed)
	}
}

func TestListenNamesWhatIsWrong(t *testing.T) {
	lib := library(t)
	first, second := start(t, sandbox.Config{Library: lib}), start(t, sandbox.Config{Library: lib})
	taken, err := first.Listen("127.0.0.1:0")
	check(t, err)
	if _, err := first.Listen("127.0.0.1:0"); err == nil {
		t.Error("it listened twice")
	}
	for _, address := range []string{taken.String(), netip.AddrPortFrom(taken.Addr(), taken.Port()+1).String(), "no port"} {
		if _, err := second.Listen(address); err == nil || !strings.Contains(err.Error(), address) {
			t.Errorf("%s: %v", address, err)
		}
	}
	check(t, first.Close())
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(taken))
	check(t, err)
	socket.Close()
}

// BenchmarkStep is one frame of a player who reports a position six times a second.
func BenchmarkStep(b *testing.B) {
	s := start(b, sandbox.Config{})
	c := connect(b, s, "one").enter()
	for i := 0; b.Loop(); i++ {
		if i%10 == 0 {
			c.say(&msg.AutonomousPosition{Report: msg.Report{Position: c.position}, Contact: true})
		}
		s.Step(frame)
		c.Receive()
	}
}
