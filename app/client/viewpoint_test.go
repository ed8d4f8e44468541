package client_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
)

const eyeRadius = 0.3

func TestTheThreeCameras(t *testing.T) {
	p := apptest.Start(t)
	for _, want := range []struct {
		mode            frame.CameraMode
		ahead, up, down float32 // metres from the feet, and degrees
	}{
		{frame.Chase, -2.75, 2.325, 16.7},
		{frame.FirstPerson, 0.18, 1.5, 0},
		{frame.Overhead, -2.388, 12.733, 78},
	} {
		s := p.Run("set camera %s\nface 90\nstep 200", want.mode)
		offset, forward := s.Viewer.Pos.Sub(s.Player.Pos), s.View.Camera.Rot.Forward()
		down := -math.Asin(float64(forward.Z)) * 180 / math.Pi
		if offset.Sub(world.V(want.ahead, 0, want.up)).Len() > 0.02 || math.Abs(down-float64(want.down)) > 0.2 || math.Abs(float64(forward.Heading()-90)) > 0.5 {
			t.Errorf("%s: the eye is at %v from the feet, looking %.1f degrees down toward %.1f", want.mode, offset, down, forward.Heading())
		}
		if me := p.Described().View.Figures[0]; me.ID != s.Player.ID || (me.Translucency == 1) != (want.mode == frame.FirstPerson) {
			t.Errorf("%s: the player's figure %v has translucency %v", want.mode, me.ID, me.Translucency)
		}
	}
}

func TestTheEyeStopsItsRadiusShortOfAWall(t *testing.T) {
	p := apptest.Start(t)
	p.MayBreak = true // it turns safeguards off, which brings back the void
	// The cottage's east wall is at x = 67.7.
	s := p.Run("teleport 0xA9B40123 [66.5 13.4 94]\narrive\nface 270\nstep 200")
	if gap := 67.7 - s.Viewer.Pos.X; !s.Viewer.Blocked || s.Viewer.Cell != s.Player.Cell || math.Abs(float64(gap-eyeRadius)) > 0.02 {
		t.Errorf("the eye is %.3f m from the wall: %+v", gap, s.Viewer)
	}
	s = p.Run("set camera_collision off\nstep 200")
	if s.Viewer.Pos.X < 68 || s.Viewer.Cell != s.Player.Cell {
		t.Errorf("with no collision the player's cell, %v, should stand in beyond the wall: %+v", s.Player.Cell, s.Viewer)
	}
}

// Seeded players swing each camera about in tight places.
func TestTheEyeIsNeverInAWallAndNoFrameIsVoid(t *testing.T) {
	var starts []string
	for _, name := range []string{"Tavern", "Cellar", "Room with two doors", "Lifestone", "Lower hall", "Cottage", "Meeting Hall"} {
		starts = append(starts, sampletest.Place(t, name).String())
	}
	blocked, apart := 0, 0
	p := apptest.Open(t, apptest.Options(t))
	p.Enter()
	for seed := range 3 * len(starts) {
		mode := []frame.CameraMode{frame.Chase, frame.FirstPerson, frame.Overhead}[seed%3]
		s := p.Run("wait !teleport.in_transit\nset camera %s\nset camera_shoulder %d\nteleport %s\narrive\nwait stream.queued + stream.building + stream.outbox == 0",
			mode, 55*(seed%2), starts[seed/3])
		scene, random, transits := physics.NewScene(s.View.Blocks), rand.New(rand.NewPCG(uint64(seed), 6)), s.Teleport.Count
		var hands frame.Hands
		for i := 0; i < 400 && s.Teleport.Count == transits; i++ {
			if why := eyeFault(s, scene); why != "" {
				t.Fatalf("%s from %s, frame %d: the eye at %v %v %s; the player is at %v %v", mode, starts[seed/3], i, s.Viewer.Cell, s.Viewer.Pos, why, s.Player.Cell, s.Player.Pos)
			}
			if i%20 == 0 {
				hands.Controls = entity.Controls{Forward: random.IntN(4) > 0, TurnLeft: random.IntN(3) == 0, Jump: random.IntN(8) == 0}
				hands.Look = frame.Look{Swing: random.Float32()*8 - 4, Tilt: random.Float32()*4 - 2, Zoom: random.Float32()*0.2 - 0.1, Reset: random.IntN(4) == 0}
			}
			if s = p.Step(2*host.FrameTime, hands); s.Viewer.Blocked {
				blocked++
			}
			if s.Viewer.Indoors != s.Player.Indoors {
				apart++
			}
		}
	}
	if blocked < 500 || apart < 20 {
		t.Errorf("the eye met a wall in only %d frames, and was on the other side of a door in %d", blocked, apart)
	}
}

func eyeFault(s *frame.Snapshot, scene *physics.Scene) string {
	eye, block := s.Viewer.Pos, s.View.Blocks.Block(s.Viewer.Cell.Landblock())
	near, _ := s.View.Camera.Range()
	switch room := block.Room(s.Viewer.Cell); {
	case s.Flood.Void || s.Flood.Root != s.Viewer.Cell:
		return "is in a void"
	case scene.InWall(s.Viewer.Cell, world.Sphere{Center: eye, Radius: 2 * near}):
		return "has a wall within reach of its near plane"
	case room != nil && !room.Contains(eye):
		return "is outside its room"
	case room == nil && eye.Z < block.Terrain.HeightAt(eye.X, eye.Y):
		return "is under the ground"
	}
	return ""
}

// withSealedRoom copies the sample world's files, with one room no longer seen from outside.
func withSealedRoom(t *testing.T, cell world.CellID) string {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	set, err := dat.Open(sampletest.Dir(t))
	must(err)
	defer set.Close()
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{Iteration: 1})
	must(err)
	for _, file := range []dat.File{dat.PortalFile, dat.CellFile} {
		for e, err := range set.Entries(file) {
			must(err)
			data, err := set.Bytes(e)
			if must(err); e.ID != dat.IterationID && e.ID != dat.ID(cell) {
				must(w.AddRaw(file, e.ID, data))
			}
		}
	}
	room, err := set.EnvCell(cell)
	must(err)
	room.Flags &^= dat.CellSeenOutside
	must(errors.Join(w.Add(room), w.Close()))
	return dir
}

func TestTheLandscapeIsKeptByThePlayersCellAndNotTheViewers(t *testing.T) {
	options, tavern := apptest.Options(t), sampletest.Place(t, "Tavern")
	options.World.Dats, options.World.Start = withSealedRoom(t, tavern.Cell), tavern.String()
	p := apptest.Open(t, options)
	p.Enter()
	var playerAlone, viewerAlone int
	p.Each = func(s *frame.Snapshot) {
		sealed := s.Player.Cell == tavern.Cell
		if s.Stream.Collapsed != sealed || s.Player.SeenOutside == sealed || s.View.Player.Cell != s.Player.Cell {
			t.Fatalf("frame %d: player %v, viewer %v, seen from outside %v, collapsed %v", s.Frame, s.Player.Cell, s.Viewer.Cell, s.Player.SeenOutside, s.Stream.Collapsed)
		}
		if sealed && s.Viewer.Cell.Outdoors() {
			playerAlone++
		} else if !sealed && s.Viewer.Cell == tavern.Cell {
			viewerAlone++
		}
	}
	if p.Run("walkto 71.2 32\nstep 30\nwalkto 73.5 32\nface 270\nstep 30\nwalkto 69.8 32\nstep 30"); playerAlone < 30 || viewerAlone < 30 {
		t.Errorf("the player alone was in the sealed room for %d frames, and the viewer alone for %d", playerAlone, viewerAlone)
	}
}

func TestWalkingAKilometreFromTheLandblockChangesNothingButTheRoom(t *testing.T) {
	p, far := apptest.Start(t), sampletest.Place(t, "Long Deep, far end")
	before, rooms := p.Run("teleport %v\narrive\nstep 30", far), map[world.CellID]bool{}
	p.Each = func(s *frame.Snapshot) {
		rooms[s.Player.Cell] = true
		if s.Viewer.Cell.Landblock() != far.Cell.Landblock() || s.Flood.Void || s.Flood.Drawn == 0 || !slices.Equal(s.View.Blocks.All(), before.View.Blocks.All()) {
			t.Fatalf("at %v: viewer %v, %+v, %d landblocks", s.Player.Pos, s.Viewer.Cell, s.Flood, s.View.Blocks.Len())
		}
	}
	s := p.Run("walkto 730 -1000\nwalkto 730 -1010\nwalkto 710 -1010\nwalkto 710 -1000\nstep 120")
	reports := apptest.Sent[*msg.AutonomousPosition](p, before.Frame)
	for _, m := range reports {
		if m.Position.Cell.Landblock() != far.Cell.Landblock() || m.Position.Origin.Y > -990 {
			t.Errorf("the server was sent %v", m.Position)
		}
	}
	if len(rooms) < 5 || len(reports) < 5 || s.Server.Refusals > 0 {
		t.Errorf("%d rooms walked, %d reports, %d refused", len(rooms), len(reports), s.Server.Refusals)
	}
}

func TestOverTheShoulderTheBodyDoesNotHideWhatIsAhead(t *testing.T) {
	p := apptest.Start(t)
	// beside is how far from the body's axis the line of sight to a point 3 m ahead passes.
	beside := func(s *frame.Snapshot) float32 {
		eye := s.Viewer.Pos.Sub(s.Player.Pos)
		return eye.X * 3 / (3 - eye.Y)
	}
	if s := p.Run("face 0\nstep 200"); math.Abs(float64(beside(s))) > 0.01 {
		t.Errorf("the camera of scripts has left the original's place, for %v", s.Viewer.Pos.Sub(s.Player.Pos))
	}
	s := p.Run("set camera_shoulder %d\nstep 200", home.DefaultSettings().Client.CameraShoulder)
	if got := beside(s); got < 0.25 {
		t.Errorf("a player's line of sight passes %.2f m from the body's axis", got)
	}
	if heading := s.View.Camera.Rot.Heading(); math.Abs(math.Remainder(float64(heading), 360)) > 0.5 {
		t.Errorf("the camera looks toward %.1f, and the player north", heading)
	}
}

func TestTheFieldOfViewWidensTheFloodsCamera(t *testing.T) {
	p := apptest.Start(t)
	usual := p.Run("step 1").View.Camera.FieldOfView()
	wide := p.Run("set field_of_view 120\nstep 1").View
	if got := wide.Flood.Camera.FieldOfView(); math.Abs(float64(got/usual)-120.0/90) > 0.001 || wide.Camera.FieldOfView() != got {
		t.Errorf("from %v degrees it went to %v in the flood, and %v in the picture", usual, got, wide.Camera.FieldOfView())
	}
}
