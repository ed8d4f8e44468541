package client_test

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// serve runs the sample world's sandbox on loopback, and returns the options of a client for it.
func serve(t *testing.T, config sandbox.Config) (host.Options, *sandbox.Sandbox) {
	t.Helper()
	options := apptest.Options(t)
	set, err := dat.Open(options.World.Dats)
	if err != nil {
		t.Fatal(err)
	}
	if config.Library, err = host.NewLibrary(set); err != nil {
		t.Fatal(err)
	}
	config.Spawns = sampletest.Content(t)
	server, err := sandbox.New(config)
	if err != nil {
		t.Fatal(err)
	}
	address, err := server.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	var running sync.WaitGroup
	running.Go(func() { server.Run(ctx) })
	t.Cleanup(func() {
		stop()
		running.Wait()
		server.Close()
		set.Close()
	})
	options.World.Server, options.World.Account, options.World.Password = address.String(), "tester", link.NewPassword("right")
	return options, server
}

func TestTheAcceptanceWalkOverABadNetwork(t *testing.T) {
	t.Parallel()
	walk, err := os.ReadFile(worldtest.Root(t) + "/docs/scripts/acceptance.txt")
	if err != nil {
		t.Fatal(err)
	}
	options, server := serve(t, sandbox.Config{Seed: 1, Impairments: sandbox.Impairments{Drop: 0.2, Duplicate: 0.1, Reorder: 0.2}})
	p := apptest.Open(t, options)
	p.Enter()
	stats := p.Run("%s", walk).Server.Stats
	if stats.In.Lost == 0 || stats.Out.Resends == 0 || stats.In.Duplicates == 0 || server.Stats().Refusals != 0 {
		t.Errorf("the link saw %+v, and the server %+v", stats, server.Stats())
	}
}

func TestEachRefusalHasItsOwnWords(t *testing.T) {
	t.Parallel()
	problem := func(options host.Options) string {
		return apptest.Open(t, options).Run("wait login.problem != ''").Login.Problem
	}
	options, _ := serve(t, sandbox.Config{})
	first := apptest.Open(t, options)
	first.Enter()

	wrong := options
	wrong.World.Password = link.NewPassword("wrong")
	unknown := options
	unknown.World.Account, unknown.World.Character = "another", "Nobody"
	older, _ := serve(t, sandbox.Config{Iterations: &dat.Iterations{Portal: dat.Iteration{Runs: []dat.IterationRun{{First: 1, Count: 5000}}}}})
	for want, got := range map[string]string{
		"password is not correct":     problem(wrong),
		`no character named "Nobody"`: problem(unknown),
		"other DAT files":             problem(older),
		"logged in twice":             problem(options),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if err := first.Try("step 600"); err == nil || !strings.Contains(err.Error(), "twice") {
		t.Errorf("losing the connection during a step gave %v", err)
	}
	first.Run("expect entities.count == 0 && login.problem contains 'twice'")
}

func TestCreateEnterLogOffAndEnterAgain(t *testing.T) {
	p := apptest.Start(t)
	first := p.Run("logoff").Login.Character
	if err := p.Try("create " + first); err == nil || !strings.Contains(err.Error(), "name") {
		t.Errorf("a taken name gave %v", err)
	}
	second := p.Run("create Second Self\nenter second self\nexpect player.grounded")
	again := p.Run("logoff\nenter %s\nwalkto 86 9\nstep 100", first)
	if second.Login.Character != "Second Self" || again.Player.ID == second.Player.ID || again.Player.Goal != "reached" || again.Server.Unechoed != 0 {
		t.Errorf("played %+v and then %+v", second.Player, again.Player)
	}
}

func TestADeletedCharacterMustBeRestoredToPlay(t *testing.T) {
	p := apptest.Start(t)
	p.Run("logoff\ncreate Spare\ndelete Spare")
	if err := p.Try("enter Spare"); err == nil || !strings.Contains(err.Error(), "restore it first") {
		t.Errorf("entering gave %v", err)
	}
	p.Run("restore Spare\nenter Spare\nexpect player.grounded")
}

// hear gives a client that has no world the messages of one frame.
func hear(c *client.Client, messages ...[]byte) client.Output {
	return c.Step(&frame.Input{Elapsed: host.FrameTime, Link: link.Status{State: link.Connected}, Messages: messages})
}

func TestOddMessagesAreCountedAndShownOnce(t *testing.T) {
	c := client.New(client.Config{Settings: frame.DefaultSettings()})
	unknown, cut := []byte{0xEF, 0xBE, 0, 0, 1}, msg.Encode(&msg.ServerName{Name: "x"})[:6]
	s := hear(c, unknown, cut, unknown, cut, nil, msg.Encode(&msg.ServerName{Name: "Whole"})).Snapshot
	if s.Server.Unknown != 2 || s.Server.Malformed != 3 || len(s.Log) != 3 || len(s.Server.Messages) != 6 || s.Login.World != "Whole" {
		t.Errorf("%d unknown, %d malformed, log %+v", s.Server.Unknown, s.Server.Malformed, s.Log)
	}
}

// What ACE really sent takes the client through the login and every teleport, and its refusals become words.
func TestConformanceACEsOwnMessages(t *testing.T) {
	messages, err := capture.ReadFile(worldtest.Conformance(t, "wire", "teleport.pcap"))
	if err != nil {
		t.Fatal(err)
	}
	c, teleports := client.New(client.Config{Settings: frame.DefaultSettings()}), 0
	for _, m := range messages {
		if m.Conn != 0 || m.Dir != msg.S2C {
			continue
		}
		decoded, _ := msg.Decode(msg.S2C, m.Data)
		if _, ok := decoded.(*msg.PlayerTeleport); ok {
			teleports++
		}
		hear(c, m.Data)
	}
	s, chat := c.Snapshot(), ""
	for _, line := range s.Chat.Lines {
		chat += line.Text + "\n"
	}
	if s.Teleport.Count != teleports+1 || teleports < 5 || s.Server.Unknown+s.Server.Malformed != 0 {
		t.Errorf("%d transits for a login and %d teleports", s.Teleport.Count, teleports)
	}
	for _, refusal := range []string{"house", "allegiance", "killer"} {
		if !strings.Contains(strings.ToLower(chat), refusal) {
			t.Errorf("no refusal speaks of %s:\n%s", refusal, chat)
		}
	}
}
