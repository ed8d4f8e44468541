package sight_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/sight"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/sandbox"
	"portalscope/render/vis"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// stage is a client in the sandbox, to which a test can add what else a server might say.
type stage struct {
	*client.Client
	t      *testing.T
	server *sandbox.Sandbox
	conn   link.Conn
	loader *stream.Loader
}

func newStage(t *testing.T, start world.Position) *stage {
	options := apptest.Options(t)
	library := apptest.Open(t, options).Library()
	server, err := sandbox.New(sandbox.Config{Library: library, Spawns: sampletest.Content(t), Start: &world.Location{Position: start, HasHeight: true}})
	if err != nil {
		t.Fatal(err)
	}
	conn, err := server.Dial(link.Config{Account: "test"})
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{
		Client: client.New(client.Config{Settings: options.Settings}), t: t, server: server,
		conn: conn, loader: stream.NewLoader(stream.Builder(library), func() time.Duration { return 0 }),
	}
	t.Cleanup(func() { s.loader.Close(); server.Close() })
	s.pass(120)
	return s
}

func (s *stage) step(extra ...msg.Message) {
	s.server.Step(host.FrameTime)
	s.loader.Wait()
	in := frame.Input{Elapsed: host.FrameTime, Link: s.conn.Status(), Messages: s.conn.Receive(), Stream: s.loader.Collect(s.Snapshot().Frame + 1)}
	for _, m := range extra {
		in.Messages = append(in.Messages, msg.Encode(m))
	}
	out := s.Step(&in)
	s.loader.Submit(out.Orders, out.Snapshot.Now())
	for _, data := range out.Send {
		s.conn.Send(data)
	}
}

func (s *stage) pass(frames int) {
	for range frames {
		s.step()
	}
}

func (s *stage) hear(messages ...msg.Message) {
	s.step(messages...)
	s.pass(3)
}

func (s *stage) expect(what string, reason vis.Reason, words string) sight.Answer {
	s.t.Helper()
	answer, err := sight.Explain(s.Described(), what)
	if err != nil || answer.Reason != reason || !strings.Contains(answer.Sentence, words) {
		s.t.Errorf("%s: got %q: %v, %v; want %q with the words %q", what, answer.Reason, answer, err, reason, words)
	}
	return answer
}

const lurker world.ObjectID = 0x8000F001

func create(t *testing.T, at world.Position) *msg.ObjectCreate {
	m := &msg.ObjectCreate{}
	m.GUID, m.Name, m.Setup, m.Position = lurker, "Lurker", msg.DataID(sampletest.Content(t).Player.Setup), at
	return m
}

func TestSomethingIsThereButCannotBeSeen(t *testing.T) {
	hall := sampletest.Place(t, "Meeting Hall")
	s, ahead := newStage(t, hall), hall
	ahead.Origin.Y += 3
	s.expect("object 0x8000F001", sight.NeverSent, "has not spoken of it")
	s.expect("0x8000F001", vis.ReasonNotLoaded, "never sent an object of that id either")

	s.hear(&msg.UpdatePosition{GUID: lurker, Position: ahead, PositionSeq: 1}, &msg.SetState{GUID: lurker, StateSeq: 1})
	s.expect("0x8000F001", sight.NeverSent, "2 updates for it have come")
	before := s.Snapshot().Entities
	s.hear(create(t, ahead), create(t, ahead))
	if now := s.Snapshot().Entities; before.Unknown != 2 || now.Count != before.Count+1 {
		t.Errorf("%d unknown updates; a repeated create made %d objects", before.Unknown, now.Count-before.Count)
	}
	s.expect("lurker", vis.ReasonDrawn, "Lurker (0x8000F001) is drawn")

	s.hear(&msg.SetState{GUID: lurker, State: msg.StateHidden, StateSeq: 2})
	s.expect("Lurker", sight.Hidden, "switched off")
	s.hear(&msg.ObjectDelete{GUID: lurker})
	s.expect("Lurker", sight.Deleted, "deleted by the server")

	s.hear(create(t, sampletest.Place(t, "Long Deep")))
	s.expect("Lurker", vis.ReasonNotLoaded, "landblock 0x0210 is not resident")
	s.pass(26 * 60)
	s.expect("Lurker", sight.Expired, "out of sight for 25s")
	s.hear(create(t, ahead))
	s.expect("Lurker", vis.ReasonDrawn, "is drawn")

	broken := create(t, ahead)
	broken.Setup, broken.Sequences.Instance = 0x0200FFFF, 1
	s.hear(broken)
	s.expect("Lurker", vis.ReasonNotLoaded, "0x0200FFFF")
	packed := create(t, world.Position{})
	packed.Container, packed.Sequences.Instance = s.Snapshot().Player.ID, 2
	s.hear(packed)
	s.expect("Lurker", sight.Carried, packed.Container.String())

	if _, err := sight.Explain(s.Described(), "Lurkr"); err == nil || !strings.Contains(err.Error(), `did you mean "Lurker"?`) {
		t.Errorf("a misspelt name gives %v", err)
	}
}

func TestAnObjectIsCulledAtANamedOpening(t *testing.T) {
	hall := sampletest.Place(t, "Meeting Hall")
	s, reasons, seq := newStage(t, hall), map[vis.Reason]int{}, msg.Seq(0)
	for _, room := range s.Snapshot().View.Blocks.Block(hall.Cell.Landblock()).Rooms {
		for _, aside := range []float32{0, 3.5} {
			at := world.Position{Cell: room.ID, Frame: world.At(room.Bounds.Center().Add(world.V(aside, 0, 0)))}
			m := create(t, at)
			seq++
			m.Sequences.Instance = seq
			s.hear(m)
			now := s.Described()
			a := sight.Object(now, lurker)
			reasons[a.Reason]++
			if last := len(a.Path) - 1; a.Reason == vis.ReasonClippedAway || a.Reason == vis.ReasonBehindPortal {
				if last < 0 || a.Path[0].From != now.Flood.Root || !strings.Contains(a.Sentence, a.Path[last].Name()) {
					t.Errorf("no path from the root to the portal named in: %v", a)
				}
			}
			point, inFront := now.View.Camera.Project(at.Origin)
			if visit := now.View.Flood.Inside.Find(room.ID); visit != nil && inFront && vis.Holds(visit.Windows, point) && a.Reason != vis.ReasonDrawn {
				t.Errorf("its feet are in its room's window, but: %v", a)
			}
		}
	}
	for _, reason := range []vis.Reason{vis.ReasonDrawn, vis.ReasonClippedAway, vis.ReasonBehindPortal, vis.ReasonNotListed, vis.ReasonOutOfView} {
		if reasons[reason] == 0 {
			t.Errorf("it was never %q: %v", reason, reasons)
		}
	}
}

func TestAnObjectOutOfRange(t *testing.T) {
	start := sampletest.Place(t, "Alderbrook")
	s := newStage(t, start)
	north, _ := start.Cell.Landblock().Neighbour(0, 1)
	s.hear(create(t, world.Position{Cell: north.LandCell(3, 4), Frame: world.At(world.V(84, 100, 94))}))
	s.expect("Lurker", vis.ReasonOutOfRange, "285 m from the player")
}

func TestPickFindsWhatIsUnderAPoint(t *testing.T) {
	p := apptest.Start(t)
	pickAt := func(point world.Vec3) sight.Hit {
		now := p.Described()
		at, _ := now.View.Camera.Project(point)
		hit, _ := sight.Pick(now, now.View.Camera, at)
		return hit
	}
	for _, place := range []string{"Alderbrook", "Cellar", "Meeting Hall", "Long Deep, far end"} {
		me := p.Run("teleport %v\narrive\nstep 60", sampletest.Place(t, place)).Player
		if hit := pickAt(me.Pos.Add(world.V(0, 0, 1.3))); hit.Object != me.ID {
			t.Errorf("%s: the player is %+v", place, hit)
		}
		if hit := pickAt(me.Pos.Add(world.Facing(me.Heading + 60).Forward())); hit.Cell != me.Cell || hit.Object != 0 {
			t.Errorf("%s: the floor of %v is %+v", place, me.Cell, hit)
		}
	}

	now := p.Run("teleport %v\narrive\nstep 60", sampletest.Place(t, "Meeting Hall"))
	beyond := now.Player.Pos.Add(world.V(3, 10, 0))
	if hit := pickAt(beyond); hit.Cell == now.Player.Cell || !now.View.Blocks.Room(hit.Cell).Contains(beyond.Add(world.V(0, 0, 1))) || hit.Record == 0 {
		t.Errorf("a point of the next room is %+v", hit)
	}
	above := vis.Camera{Position: world.Position{Cell: now.Player.Cell, Frame: world.Frame{Origin: now.Player.Pos.Add(world.V(0, -20, 40)), Rot: vis.LookAlong(world.V(0, 0.01, -1))}}}
	if hit, ok := sight.Pick(now, above, vis.Point{}); !ok || now.View.Flood.Reached(hit.Cell) {
		t.Errorf("from above, the room behind the viewer is %+v", hit)
	}
	now = p.Run("teleport %v\narrive", sampletest.Place(t, "Alderbrook"))
	up := now.View.Camera
	up.Rot = vis.LookAlong(world.V(0, 0.01, 1))
	if hit, ok := sight.Pick(now, up, vis.Point{}); ok {
		t.Errorf("the sky is %+v", hit)
	}
}

func TestAFrozenViewerStaysWhileThePlayerWalksOn(t *testing.T) {
	p, hall := apptest.Start(t), sampletest.Place(t, "Meeting Hall")
	before := p.Run("teleport %v\narrive\nfreeze", hall)
	after := p.Run("walkto 50 -60")
	if after.View.Camera != before.View.Camera || after.Flood != before.Flood || after.Player.Cell == before.Player.Cell {
		t.Errorf("the viewer went from %v to %v", before.View.Camera, after.View.Camera)
	}
	if a := sight.Object(p.Described(), after.Player.ID); a.Reason == vis.ReasonDrawn {
		t.Errorf("the player has walked out of sight, but: %v", a)
	}
	p.Run("freeze off\nstep 60\nexpect distance(viewer.pos, player.pos) < 5")
	p.Run("freeze on\nexpect viewer.frozen\nrecall lifestone\narrive\nexpect !viewer.frozen && !viewer.indoors")
}

func TestTheDoorwayVoidScript(t *testing.T) {
	script, err := os.ReadFile(worldtest.Root(t) + "/docs/scripts/doorway-void.txt")
	if err != nil {
		t.Fatal(err)
	}
	p, voids := apptest.Start(t), 0
	p.MayBreak = true // the script is there to break "void"
	p.Each = func(s *frame.Snapshot) {
		why := sight.Void(s)
		if s.Flood.Void && !s.Teleport.InTransit {
			voids++
			if s.Settings.FloodRoot != frame.RootPlayer || !strings.Contains(why, "the player's cell, "+s.Player.Cell.String()) {
				t.Fatalf("frame %d is void: %q", s.Frame, why)
			}
		}
	}
	if p.Run("%s", script); voids == 0 {
		t.Error("no frame was void")
	}
}
