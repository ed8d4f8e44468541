package game_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

func TestRefusalsAreSilentAndCounted(t *testing.T) {
	notFinite := at(town).Position
	notFinite.Origin.X = float32(math.NaN())
	for _, c := range []struct {
		from string
		to   world.Position
		want game.Reason
	}{
		{town, notFinite, game.NotAPlace},
		{town, at("0x00B40019 [84 7 94]").Position, game.TooFar},
		{town, at("0xA9B4FF00 [84 7 94]").Position, game.NoSuchCell},
		{town, at("0xA9B40001 [84 7 94]").Position, game.WrongCell},
		{town, at("0xA9B40019 [84 7 89]").Position, game.Underground},
		{hall, at("0x01260100 [30 -60 0]").Position, game.OtherDungeon},
		{hall, at("0x01250126 [30 -90 0]").Position, game.WrongCell},
		{hall, at("0x01250126 [30 -60 -0.5]").Position, game.InWall},
	} {
		client := join(t, newGame(t), "a")
		client.say("@teleloc " + c.from)
		client.settle()
		expect(t, client.moveTo(c.to), "")
		if stats := client.g.Stats(); stats.Refusals != 1 || stats.Last.Reason != c.want || stats.Reasons[c.want] != 1 {
			t.Errorf("%v: got %+v, want %v", c.to, stats, c.want)
		}
		expect(t, client.moveTo(client.report.Position), "UpdatePosition:1")
	}
}

func TestAReportFromBetweenTwoTeleportsIsNoRefusal(t *testing.T) {
	c := join(t, newGame(t), "a")
	c.say("@teleloc " + hall)
	late := c.report
	c.say("@teleloc " + town)
	c.send(&msg.LoginComplete{})
	expect(t, c.send(&msg.AutonomousPosition{Report: late}), "")
	if stats := c.g.Stats(); stats.Refusals != 0 {
		t.Errorf("got %+v", stats)
	}
}

// walker is a client with real physics and the safety net.
type walker struct {
	*client
	lib   *land.Library
	scene *physics.Scene
	body  physics.Body
}

func newWalker(t *testing.T, g *game.Game, lib *land.Library) *walker {
	c := connect(t, g, "walker")
	self := every[*msg.ObjectCreate](c.send(&msg.CharacterEnterWorld{GUID: c.guid}))[0]
	model, err := lib.Model(dat.ID(self.Setup))
	if err != nil {
		t.Fatal(err)
	}
	body := physics.NewBody(c.guid, physics.ShapeOf(model, max(self.Scale, 1)))
	return &walker{client: c, lib: lib, scene: physics.NewScene(land.Resident{}), body: body}
}

func (w *walker) load(id world.LandblockID) {
	if !w.scene.Loaded(id.LandCell(0, 0)) {
		if block, err := w.lib.Build(w.t.Context(), id, land.Near); err == nil {
			w.scene.AddBlock(block)
		}
	}
}

// roam teleports, and then runs and jumps about. It returns the number of positions reported.
func (w *walker) roam(r *rand.Rand, destination string) (reports int) {
	w.say("@teleloc " + destination)
	claim := w.report.Position
	w.load(claim.Cell.Landblock())
	if cell, ok := claim.Cell.Landblock().OutdoorCellAt(claim.Origin); ok {
		w.load(cell.Landblock())
	}
	w.send(&msg.LoginComplete{})
	if _, err := w.scene.Arrive(&w.body, claim); err != nil {
		if _, err := w.scene.Rescue(&w.body, claim); err != nil {
			return 0
		}
	}
	var heading world.Quat
	for i := range 240 {
		if i%4 == 0 {
			if len(w.moveTo(w.body.Position)) == 0 {
				w.t.Errorf("after a teleport to %s, report %d was refused: %+v", destination, reports, w.g.Stats().Last)
				return reports
			}
			reports++
		}
		if i%40 == 0 {
			heading = world.Facing(360 * r.Float32())
		}
		if i%100 == 99 && w.body.Grounded() {
			w.body.Velocity = heading.Forward().Scale(5).Add(world.V(0, 0, 5))
		}
		w.body.Position.Rot = heading
		if _, err := w.scene.Tick(&w.body, heading.Forward().Scale(0.25), 1.0/30); err != nil {
			w.t.Fatal(err)
		}
	}
	return reports
}

// awkward are destinations in the air, underground, and in the wrong cell or none.
var awkward = []string{
	town, hall,
	"0xA9B40019 [84 7 0]", "0xA9B40019 [84 7 300]", "0xA9B40001 [150 150 0]", "0xAAB60001 [-100 -300 0]",
	"0xA9B4FF00 [500 -900 0]", "0xA9B40000 [84 7 0]", "0x0125FF00 [30 -60 0]", "0x01250126 [500 500 500]", "0x01250100 [30 -60 0]",
	"0xFFFF0001 [1 1 1]", "0x70700001 [1 1 1]",
}

func TestAnHonestClientIsNeverRefused(t *testing.T) {
	lib, content := library(t), sampletest.Content(t)
	// Without its objects, so that no portal ends a walk.
	w := newWalker(t, startGame(t, game.Config{Library: lib, Content: &spawn.Content{Player: content.Player}}), lib)
	destinations := w.interiors(0xA9B4, 0x0125)
	for _, place := range content.Places {
		destinations = append(destinations, place.Location.String())
	}
	w.roamAll(slices.Concat(destinations, awkward))
}

func TestConformanceWorldRefusesNoHonestClient(t *testing.T) {
	lib := conformanceLibrary(t)
	w := newWalker(t, startGame(t, game.Config{Library: lib, Start: new(at(town)), Content: &spawn.Content{}}), lib)
	w.roamAll(slices.Concat(awkward, w.interiors(0xA9B4, 0x0125)))
}

// interiors lists the middle of every room, and of every building as if it were outdoors.
func (w *walker) interiors(blocks ...world.LandblockID) (destinations []string) {
	for _, id := range blocks {
		block, err := w.lib.Build(w.t.Context(), id, land.Near)
		must(w.t, err)
		for _, room := range block.Rooms {
			destinations = append(destinations, world.Position{Cell: room.ID, Frame: world.At(room.Bounds.Center())}.String())
		}
		for _, building := range block.Buildings {
			destinations = append(destinations, world.Position{Cell: building.Cell, Frame: building.Frame}.String())
		}
	}
	return destinations
}

func (w *walker) roamAll(destinations []string) {
	r, reports := rand.New(rand.NewPCG(1, 2)), 0
	for _, destination := range destinations {
		reports += w.roam(r, destination)
	}
	if reports < 4000 {
		w.t.Errorf("only %d positions were reported", reports)
	}
}
