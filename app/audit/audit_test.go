package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"portalscope/app/audit"
	"portalscope/app/host"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func open(t testing.TB, dir string) (*land.Library, []audit.Target) {
	set := must[*dat.Set](t)(dat.Open(dir))
	t.Cleanup(func() { set.Close() })
	return must[*land.Library](t)(host.NewLibrary(set)), must[[]audit.Target](t)(audit.Rooms(t.Context(), set))
}

func run(t testing.TB, library *land.Library, targets []audit.Target) (all []audit.Finding, totals audit.Totals) {
	return runAgainst(t, library, nil, targets)
}

func runAgainst(t testing.TB, library, baseline *land.Library, targets []audit.Target) (all []audit.Finding, totals audit.Totals) {
	totals = must[audit.Totals](t)(audit.RunAgainst(t.Context(), library, baseline, targets, func(findings []audit.Finding, _ audit.Totals) error {
		all = append(all, findings...)
		return nil
	}))
	return all, totals
}

func faces(from world.Position, point world.Vec3) bool {
	return from.Rot.Forward().Dot(point.Sub(from.Origin).Flat().Unit()) > 0.7
}

func TestTheSoundWorldsHaveOnlyTheirUndrawnRooms(t *testing.T) {
	check := func(t *testing.T, dir string, undrawn ...world.CellID) {
		library, rooms := open(t, dir)
		findings, totals := run(t, library, rooms)
		noted := slices.EqualFunc(findings, undrawn, func(f audit.Finding, cell world.CellID) bool {
			at, err := world.ParseLocation(f.Location)
			return f.Cell == cell && f.Severity == audit.Note && err == nil && faces(at.Position, f.Flaw.Center())
		})
		if !noted || totals != (audit.Totals{Checked: len(rooms)}) || len(rooms) < 267 {
			t.Errorf("%+v: %v", totals, findings)
		}
	}
	t.Run("sample", func(t *testing.T) { check(t, sampletest.Dir(t), sampletest.Place(t, "Undrawn room").Cell) })
	t.Run("conformance", func(t *testing.T) { check(t, worldtest.Conformance(t, "world"), 0x01250120, 0x016C0189) })
}

func TestAPanicFailsOnlyItsOwnRooms(t *testing.T) {
	sound, rooms := open(t, sampletest.Dir(t))
	cursed := sampletest.Place(t, "Meeting Hall").Cell.Landblock()
	library := must[*land.Library](t)(land.NewLibrary(sound.Set(), land.Options{Prepare: func(b *land.Block) {
		if b.ID == cursed {
			panic("cursed")
		}
	}}))
	findings, totals := run(t, library, rooms)
	findings = slices.DeleteFunc(findings, func(f audit.Finding) bool { return f.Severity == audit.Note })
	astray := func(f audit.Finding) bool {
		return f.Cell.Landblock() != cursed || !strings.Contains(f.Sentence, "panicked: cursed")
	}
	if totals.Checked != len(rooms) || totals.Failed == 0 || slices.ContainsFunc(findings, astray) {
		t.Errorf("%+v: %v", totals, findings)
	}
}

// plant is the sample world's town and hall, to be written again with changes.
type plant struct {
	t       *testing.T
	set     *dat.Set
	changed map[dat.ID]dat.Record // nil leaves a record out
}

func (p plant) room(cell world.CellID) *dat.EnvCell {
	if p.changed[dat.ID(cell)] == nil {
		p.changed[dat.ID(cell)] = must[*dat.EnvCell](p.t)(p.set.EnvCell(cell))
	}
	return p.changed[dat.ID(cell)].(*dat.EnvCell)
}

// shape gives a room an Environment of its own, and returns its structure.
func (p plant) shape(cell world.CellID) *dat.Structure {
	room := p.room(cell)
	own := must[*dat.Environment](p.t)(p.set.Environment(room.Environment))
	own.ID = 0x0D00F000 + dat.ID(len(p.changed))
	room.Environment, p.changed[own.ID] = own.ID, own
	return own.Structure(room.Structure)
}

func upward(s *dat.Structure, polygon uint16) bool {
	v := s.PhysicsPolygons[polygon].Vertices
	a, b, c := s.Vertices[v[0]].Pos, s.Vertices[v[1]].Pos, s.Vertices[v[2]].Pos
	return b.Sub(a).Cross(c.Sub(a)).Unit().Z > 0.5
}

// unlistFloors takes the upward polygons out of a structure's collision tree.
func unlistFloors(s *dat.Structure) {
	for i := range s.PhysicsBSP {
		s.PhysicsBSP[i].Polygons = slices.DeleteFunc(s.PhysicsBSP[i].Polygons, func(k uint16) bool { return upward(s, k) })
	}
}

// dropFloors turns them over too, so that nothing is left of them as floors.
func dropFloors(s *dat.Structure) {
	unlistFloors(s)
	for k := range s.PhysicsPolygons {
		if upward(s, uint16(k)) {
			slices.Reverse(s.PhysicsPolygons[k].Vertices)
		}
	}
}

func (p plant) write() string {
	dir := p.t.TempDir()
	w := must[*dat.Writer](p.t)(dat.NewWriter(dir, dat.WriterOptions{Iteration: 1}))
	for _, file := range []dat.File{dat.PortalFile, dat.CellFile} {
		for entry := range p.set.Entries(file) {
			block := world.CellID(entry.ID).Landblock()
			elsewhere := file == dat.CellFile && block != 0xA9B4 && block != 0x0125
			if _, changed := p.changed[entry.ID]; !changed && !elsewhere && entry.ID != 0xFFFF0001 {
				_ = w.AddRaw(file, entry.ID, must[[]byte](p.t)(p.set.Bytes(entry))) // Close has the error
			}
		}
	}
	for _, record := range p.changed {
		if record != nil {
			_ = w.Add(record)
		}
	}
	if err := w.Close(); err != nil {
		p.t.Fatal(err)
	}
	return dir
}

func TestPlantedFaultsAreFound(t *testing.T) {
	const hall, doorway world.CellID = 0x01250126, 0xA9B40107
	library, _ := open(t, sampletest.Dir(t))
	for _, c := range []struct {
		name  string
		fault func(plant)
		cell  world.CellID
		check audit.Check
		says  string // nothing for what is no failure
	}{
		{"missing room", func(p plant) { p.changed[dat.ID(hall)] = nil }, hall, audit.Hydration, "is missing"},
		{"missing shape", func(p plant) { p.room(hall).Environment = 0x0D00EEEE }, hall, audit.Hydration, "Environment 0x0D00EEEE is missing"},
		{"missing model", func(p plant) { p.room(hall).Objects[0].Model = 0x0200EEEE }, hall, audit.Hydration, "0x0200EEEE is missing"},
		{"missing info", func(p plant) { p.changed[dat.LandBlockInfoID(0x0125)] = nil }, 0x01250100, audit.Hydration, "LandBlockInfo"},
		{"no floor", func(p plant) { dropFloors(p.shape(hall)) }, hall, audit.Floor, "neither a floor nor an opening"},
		{"floor not in the tree", func(p plant) { unlistFloors(p.shape(hall)) }, hall, audit.Floor, "collision tree lacks"},
		{"portal to nowhere", func(p plant) { p.room(hall).Portals[0].OtherCell = 0x0FF0 }, hall, audit.Portals, "0x01250FF0, which cannot be loaded"},
		{"unpaired portal", func(p plant) { p.room(hall).Portals[0].OtherCell = 0x0118 }, hall, audit.Portals, "leads to 0x01250118"},
		{"wrong partner", func(p plant) { p.room(hall).Portals[0].OtherPortal = 40 }, hall, audit.Portals, "names its portal 40"},
		{"misplaced room", func(p plant) { p.room(hall).Frame.Origin.Z += 0.5 }, hall, audit.Portals, "0.50 m out of place"},
		{"reversed portal", func(p plant) { p.room(hall).Portals[0].Flags ^= dat.PortalFacesOwner }, hall, audit.Portals, "face the same way"},
		{"misplaced house", func(p plant) { p.room(doorway).Frame.Origin.Z += 5 }, doorway, audit.Portals, "is not where the exit"},
		{"unlisted neighbour", func(p plant) {
			r := p.room(hall)
			r.VisibleCells = slices.DeleteFunc(r.VisibleCells, func(n uint16) bool { return n == r.Portals[0].OtherCell })
		}, hall, audit.Flood, "lacks its neighbour"},
		{"unlisted in sight", func(p plant) {
			r := p.room(hall)
			r.VisibleCells = slices.DeleteFunc(r.VisibleCells, func(n uint16) bool { return n == 0x0115 })
		}, hall, audit.Flood, "0x01250115 shows from"},
		{"listed nonsense", func(p plant) { r := p.room(hall); r.VisibleCells = append(r.VisibleCells, 0x0FF0) }, hall, audit.Flood, "no such room"},

		{"doorway without a floor", func(p plant) { dropFloors(p.shape(doorway)) }, 0, "", ""},
		{"portal that names no partner", func(p plant) { p.room(hall).Portals[0].OtherPortal = 0xFFFF }, 0, "", ""},
		{"shaft", func(p plant) {
			s, r := p.shape(hall), p.room(hall)
			dropFloors(s)
			first := uint16(len(s.Vertices))
			for _, corner := range []world.Vec3{{X: -5, Y: -5}, {X: 5, Y: -5}, {X: 5, Y: 5}, {X: -5, Y: 5}} {
				s.Vertices = append(s.Vertices, dat.Vertex{Pos: corner})
			}
			r.Portals = append(r.Portals, dat.CellPortal{Flags: dat.PortalFacesOwner | dat.PortalExit, Polygon: uint16(len(s.Polygons)), OtherCell: dat.Outside})
			s.Polygons = append(s.Polygons, dat.Polygon{Stippling: dat.NoFrontUVs, Vertices: []uint16{first, first + 1, first + 2, first + 3}})
		}, 0, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := plant{t, library.Set(), map[dat.ID]dat.Record{}}
			c.fault(p)
			damaged, rooms := open(t, p.write())
			findings, totals := runAgainst(t, damaged, library, rooms)
			if known, _ := runAgainst(t, damaged, damaged, rooms); known != nil {
				t.Errorf("against itself it has %v", known)
			}
			if _, alone := run(t, damaged, rooms); c.name == "wrong partner" && alone.Failed > 0 {
				t.Error("what the untouched game has fails with no baseline")
			}
			found := slices.ContainsFunc(findings, func(f audit.Finding) bool {
				return f.Severity == audit.Failure && f.Cell == c.cell && f.Check == c.check && strings.Contains(f.Sentence, c.says)
			})
			for _, f := range findings {
				at := must[world.Location](t)(world.ParseLocation(f.Location))
				if !faces(at.Position, f.Flaw.Center()) && c.name != "missing info" {
					t.Errorf("%v\nfaces away from %v", f, f.Flaw)
				}
				if f.Check == audit.Floor && at.Cell == f.Cell {
					t.Errorf("%v\nleads to where nobody can stand", f)
				}
			}
			// A fault may show from next door too, but no further.
			near := totals.Failed <= 5 || c.name == "missing info"
			if faulty := c.says != ""; found != faulty || (totals.Failed > 0) != faulty || !near || totals.Checked != 71+123 {
				t.Errorf("%+v: %v", totals, findings)
			}
		})
	}
}

func TestALandblocksRoomsAreItsShareOfAll(t *testing.T) {
	library, all := open(t, sampletest.Dir(t))
	want := slices.DeleteFunc(all, func(room audit.Target) bool { return room.Cell.Landblock() != 0x0125 })
	for _, text := range []string{"0x0125", " 0125 ", "0x01250126", "@teleloc 0x01250126 [30 -60 0]"} {
		id := must[world.LandblockID](t)(audit.ParseLandblock(text))
		if got := must[[]audit.Target](t)(audit.RoomsOf(library.Set(), id)); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%q has %d rooms, want %d", text, len(got), len(want))
		}
	}
}

func TestAnEntranceIsSeenFromOutside(t *testing.T) {
	const doorway world.CellID = 0xA9B40107
	library, _ := open(t, sampletest.Dir(t))
	p := plant{t, library.Set(), map[dat.ID]dat.Record{dat.ID(doorway): nil}}
	damaged, rooms := open(t, p.write())
	findings, _ := run(t, damaged, rooms)
	i := slices.IndexFunc(findings, func(f audit.Finding) bool { return strings.HasPrefix(f.Sentence, "Opening") })
	if i < 0 {
		t.Fatalf("no entrance is among %v", findings)
	}
	at := must[world.Location](t)(world.ParseLocation(findings[i].Location))
	block := must[*land.Block](t)(library.Build(t.Context(), doorway.Landblock(), land.Near))
	if slices.ContainsFunc(block.Rooms, func(r land.Room) bool { return r.Contains(at.Origin.Add(world.V(0, 0, 1))) }) {
		t.Errorf("%v is inside the house", at)
	}
	if !faces(at.Position, block.Room(doorway).Bounds.Center()) {
		t.Errorf("%v faces away from the door", at)
	}
}

func TestShardsCoverEveryRoomOnce(t *testing.T) {
	_, rooms := open(t, sampletest.Dir(t))
	var joined []audit.Target
	for _, text := range []string{"1/3", "2/3", "0/3"} {
		joined = append(joined, must[[]audit.Target](t)(audit.Shard(rooms, text))...)
	}
	if !slices.Equal(joined, rooms) {
		t.Errorf("the shards have %d rooms of %d", len(joined), len(rooms))
	}
	for _, text := range []string{"", "1", "4/3", "-1/3", "0/0", "a/b", "1/2/3"} {
		if _, err := audit.Shard(rooms, text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestDestinationsAreArrivedAt(t *testing.T) {
	library, _ := open(t, sampletest.Dir(t))
	for location, want := range map[string]string{
		"0x01250126 30 -60 0":     "",
		"0xA9B40019 84 7.1 94":    "",
		"42.1N, 33.6E":            "",
		"0xA9B40019 84 7.1 0":     "note: floor: line 1: The point is not free",
		"0xA9B40020 84 192 200":   "note: floor: line 1: The body ends in cell 0xA9B50019",
		"0x01250126 30 -60 9":     "note: floor: line 1: The point lies in no room",
		"0x01250126 500 500 0":    "failure: floor: line 1: The point lies in no room",
		"0x01250FF0 30 -60 0":     "failure: hydration: line 1: There is no room",
		"0x12340001 1 1 0":        "failure: hydration: line 1: The DAT files have no landblock",
		"0xA9B40077 84 7.1 94":    "failure: hydration: line 1: The destination is unsound",
		"0x01250135 0 -110 -5.99": "note: hydration: line 1: Room 0x01250135 has nothing to draw",
	} {
		findings, totals := run(t, library, must[[]audit.Target](t)(audit.ReadDestinations(strings.NewReader(location))))
		if got := fmt.Sprint(findings); !strings.HasPrefix(got, "["+want) || want == "" && findings != nil || (totals.Failed == 1) != strings.HasPrefix(want, "failure") {
			t.Errorf("%s: %+v %s, want %q", location, totals, got, want)
		}
	}
}

// BenchmarkAudit checks the sample world with a cold cache. The target is 2,000 rooms a second.
func BenchmarkAudit(b *testing.B) {
	library, rooms := open(b, sampletest.Dir(b))
	for b.Loop() {
		library.Empty()
		run(b, library, rooms)
	}
	b.ReportMetric(float64(b.N*len(rooms))/b.Elapsed().Seconds(), "rooms/s")
}
