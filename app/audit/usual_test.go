package audit_test

import (
	"slices"
	"strings"
	"testing"

	"portalscope/app/audit"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
)

func TestWhatTheUntouchedGameHasFailsOnlyAgainstABaseline(t *testing.T) {
	const hall, last world.CellID = 0x01250126, 0x01250146
	library, _ := open(t, sampletest.Dir(t))
	for name, change := range map[string]func(plant){
		"stale room past the count": func(p plant) {
			stale := must[*dat.EnvCell](t)(p.set.EnvCell(hall))
			stale.ID, stale.VisibleCells = last+1, []uint16{0x0FF0}
			p.changed[dat.ID(stale.ID)] = stale
		},
		"box with neither opening nor floor": func(p plant) {
			info := must[*dat.LandBlockInfo](t)(p.set.LandBlockInfo(hall.Landblock()))
			box := must[*dat.EnvCell](t)(p.set.EnvCell(hall))
			info.NumCells++
			box.ID, box.Portals, box.Objects, box.Frame.Origin.Z = last+1, nil, nil, 50
			p.changed[info.ID], p.changed[dat.ID(box.ID)] = info, box
			dropFloors(p.shape(box.ID))
		},
		"model with a missing part": func(p plant) {
			setup := must[*dat.Setup](t)(p.set.Setup(0x020002EE))
			setup.Parts[1], setup.Parts[2] = 0, 0x0100EEEE
			p.changed[setup.ID], p.room(hall).Objects[0].Model = setup, setup.ID
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := plant{t, library.Set(), map[dat.ID]dat.Record{}}
			change(p)
			changed, rooms := open(t, p.write())
			if findings, totals := run(t, changed, rooms); totals.Failed > 0 {
				t.Errorf("alone it fails: %v", findings)
			}
			if findings, totals := runAgainst(t, changed, library, rooms); totals.Failed != 1 {
				t.Errorf("against the baseline %d rooms fail, want 1: %v", totals.Failed, findings)
			}
		})
	}
}

func TestAnUncountedRoomThatIsWalkedIntoIsCheckedLikeAnyOther(t *testing.T) {
	const last world.CellID = 0x01250146
	library, _ := open(t, sampletest.Dir(t))
	p := plant{t, library.Set(), map[dat.ID]dat.Record{}}
	info := must[*dat.LandBlockInfo](t)(p.set.LandBlockInfo(last.Landblock()))
	info.NumCells--
	p.changed[info.ID] = info
	dropFloors(p.shape(last))
	changed, rooms := open(t, p.write())
	if findings, totals := run(t, changed, rooms); totals.Failed != 1 {
		t.Errorf("%d rooms fail, want 1: %v", totals.Failed, findings)
	}
}

func TestRoomsWithNoDrawingTreeAreNotedOnceAShape(t *testing.T) {
	library, _ := open(t, sampletest.Dir(t))
	undrawn := sampletest.Place(t, "Undrawn room").Cell
	notes := func(change func(plant)) []audit.Finding {
		p := plant{t, library.Set(), map[dat.ID]dat.Record{}}
		change(p)
		changed, rooms := open(t, p.write())
		findings, _ := run(t, changed, rooms)
		return slices.DeleteFunc(findings, func(f audit.Finding) bool { return !strings.Contains(f.Sentence, "nothing to draw") })
	}
	got := notes(func(p plant) {
		for i := range world.CellID(3) {
			twin := *p.room(undrawn)
			twin.ID = 0x01250147 + i
			p.changed[dat.ID(twin.ID)] = &twin
		}
	})
	if len(got) != 1 || !strings.Contains(got[0].Sentence, "4 rooms of that shape") {
		t.Errorf("four rooms of one shape give %v", got)
	}
	if got := notes(func(p plant) { s := p.shape(undrawn); s.PhysicsPolygons, s.PhysicsBSP = nil, nil }); len(got) > 0 {
		t.Errorf("a room of open air gives %v", got)
	}
}

func TestTheQuirksWorldPasses(t *testing.T) {
	library, rooms := open(t, sampletest.QuirksDir(t))
	rooms = slices.DeleteFunc(rooms, func(room audit.Target) bool { return room.Cell.Landblock() == 0x0210 && room.Cell%16 != 0 }) // most of the maze
	if findings, totals := run(t, library, rooms); totals.Failed > 0 {
		t.Error(slices.DeleteFunc(findings, func(f audit.Finding) bool { return f.Severity == audit.Note }))
	}
}
