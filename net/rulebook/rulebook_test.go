package rulebook

import (
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/worldtest"
)

const (
	street, farStreet, nextStreet world.CellID = 0xA9B40019, 0xABB40019, 0xAAB50001
	shop, cellar, vault           world.CellID = 0xA9B40100, 0xA9B40101, 0xA9B40102
	nextShop, unknown             world.CellID = 0xAAB40100, 0xA9B40199
)

// The vault lists the cellar, which does not list it.
var town Rooms = func(id world.CellID) (Room, bool) {
	room, ok := map[world.CellID]Room{
		shop: {true, []world.CellID{cellar}}, cellar: {false, []world.CellID{shop}}, vault: {false, []world.CellID{cellar}}, nextShop: {SeenOutside: true},
	}[id]
	return room, ok
}

func TestWhoSeesWhat(t *testing.T) {
	for _, c := range []struct {
		viewer, object world.CellID
		want           Sight
	}{
		{street, nextStreet, Seen}, {street, farStreet, Unseen}, {street, shop, Seen}, {street, nextShop, Seen}, {street, cellar, Unseen},
		{shop, cellar, Seen}, {shop, nextStreet, Seen}, {shop, vault, Unseen}, {cellar, shop, Seen}, {cellar, street, Unseen},
		{vault, cellar, Seen}, {cellar, vault, Unseen}, {vault, vault, Seen},
		{street, unknown, Unknown}, {unknown, street, Unknown}, {cellar, unknown, Unseen}, {unknown, farStreet, Unseen},
	} {
		if got := town.Sees(c.viewer, c.object); got != c.want {
			t.Errorf("from %v to %v: got %v, want %v", c.viewer, c.object, got, c.want)
		}
	}
}

func TestACELooksOnlyWhenEitherEntersACell(t *testing.T) {
	var w Watch
	for i, c := range []struct {
		viewer, object world.CellID
		want           Sight
	}{
		{cellar, vault, Seen}, // sent by an object that sees the player
		{cellar, vault, Unchanged}, {shop, vault, Unseen},
		{shop, cellar, Seen}, {shop, vault, Seen}, // the object's own move is judged loosely
		{unknown, vault, Unknown}, {unknown, vault, Unknown}, {street, vault, Unseen},
	} {
		if got := w.Look(town, c.viewer, c.object); got != c.want {
			t.Errorf("look %d: got %v, want %v", i, got, c.want)
		}
	}
}

func TestMoves(t *testing.T) {
	isDungeon := func(b world.LandblockID) bool { return b.X() == 1 }
	for _, c := range []struct {
		from, to world.CellID
		want     Rule
	}{
		{street, nextStreet, ""}, {street, farStreet, TooFar}, {shop, vault, ""}, {shop, nextShop, RoomToRoom}, {street, nextShop, ""},
		{0xD6990112, 0xD599012C, ""}, {0xD599012C, 0xD6990112, ""}, {0xD6990113, 0xD599012C, RoomToRoom},
		{0x01250126, 0x01260001, DungeonToDungeon}, {0x01250126, 0x02250001, ""},
	} {
		if got := Move(world.Position{Cell: c.from}, world.Position{Cell: c.to}, isDungeon); got != c.want {
			t.Errorf("from %v to %v: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestOnlyAnUnbrokenRunOfEchoesLogsOff(t *testing.T) {
	for _, steady := range []int{-1, 9} {
		var m EchoMeter
		late, loggedOffAt := time.Duration(0), 0
		for i := 1; i < 30 && loggedOffAt == 0; i++ {
			if i != steady {
				late += 600 * time.Millisecond
			}
			if m.Hear(time.Duration(i)*time.Second+late, float32(i)) {
				loggedOffAt = i
			}
		}
		// The fifth is the first that is over 2 s off.
		if want := max(4, steady) + EchoStrikes; loggedOffAt != want {
			t.Errorf("logged off at echo %d, want %d", loggedOffAt, want)
		}
	}
}

func TestThePageOfRules(t *testing.T) {
	page := worldtest.NewPage("ACE's rules", "What ACE refuses, forgets or punishes, as [lint](network.md#lint) names it.")
	page.Table("Rule", "Says")
	for _, e := range All() {
		page.Row(worldtest.Code(string(e.Rule)), e.Sentence)
	}
	page.Check(t, "rules.md")
}
