package lint

import (
	"context"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// files answers questions about the DAT files at hand.
type files struct {
	library  *land.Library
	resident *func() land.Resident
	rooms    rulebook.Rooms
	scenes   map[world.LandblockID]*physics.Scene
	dungeons map[world.LandblockID]bool
}

func newFiles(library *land.Library, resident *func() land.Resident) *files {
	return &files{library, resident, rulebook.RoomsOf(library.Set()), map[world.LandblockID]*physics.Scene{}, map[world.LandblockID]bool{}}
}

func (f *files) block(id world.LandblockID, detail land.Detail) *land.Block {
	if resident := *f.resident; resident != nil {
		if b := resident().Block(id); b != nil && (b.Detail == land.Near || detail == land.Far) {
			return b
		}
	}
	if b, err := f.library.Build(context.Background(), id, detail); err == nil {
		return b
	}
	return &land.Block{ID: id, Detail: detail}
}

func (f *files) scene(id world.LandblockID) *physics.Scene {
	const most = 32
	if f.scenes[id] == nil {
		if len(f.scenes) == most {
			clear(f.scenes)
		}
		f.scenes[id] = physics.NewScene(land.Resident{}.With(f.block(id, land.Near)))
	}
	return f.scenes[id]
}

func (f *files) place(p world.Position) rulebook.Rule {
	return rulebook.Place(f.scene(p.Cell.Landblock()), physics.StandIn(), p)
}

// ground is the files as far as one connection can rely on them. They are the server's if the
// client states their version and no model is missing. Otherwise a landblock's rooms are
// believed once the server's own positions have been found in them.
type ground struct {
	*reporter
	files *files

	stated, sameVersion bool
	lacksModel          bool
	evidence            map[world.LandblockID]evidence
}

type evidence struct{ agree, differ int }

func (g *ground) compare(stated []msg.Iterations) {
	it := g.files.library.Set().Iterations()
	ours := map[msg.DatFile]int{msg.PortalFile: it.Portal.Total(), msg.CellFile: it.Cell.Total()}
	g.stated, g.sameVersion = true, true
	for _, file := range stated {
		if count, matters := ours[file.File]; matters && count != int(file.Count) {
			g.sameVersion = false
		}
	}
}

func (g *ground) needs(model msg.DataID) {
	if model != 0 && g.whole() {
		_, err := g.files.library.Set().Find(dat.PortalFile, dat.ID(model))
		g.lacksModel = err != nil
	}
}

func (g *ground) whole() bool { return g.sameVersion && !g.lacksModel }

// witness takes a position that the server stands by.
func (g *ground) witness(p world.Position) {
	const enough = 64
	id := p.Cell.Landblock()
	e := g.evidence[id]
	if g.whole() || !p.Cell.Indoors() || p.Check() != nil || e.agree+e.differ == enough {
		return
	}
	if rule := g.files.place(p); rule == rulebook.NoSuchCell || rule == rulebook.WrongCell {
		e.differ++
	} else {
		e.agree++
	}
	if g.evidence == nil {
		g.evidence = map[world.LandblockID]evidence{}
	}
	g.evidence[id] = e
}

// trusts needs more evidence for files that are known to be of another version.
func (g *ground) trusts(id world.LandblockID) bool {
	e := g.evidence[id]
	if g.stated && !g.sameVersion {
		return e.agree >= 8 && e.differ == 0
	}
	return g.whole() || e.agree > 8*e.differ
}

// wants reports whether a landblock can be relied on, and says once that some cannot.
func (g *ground) wants(at moment, id world.LandblockID) bool {
	if g.trusts(id) {
		return true
	}
	if !g.first("skipped") {
		return false
	}
	why := "the traffic does not show that these are the server's"
	if g.stated && !g.sameVersion {
		why = "the client's are of another version than these"
	} else if g.lacksModel {
		why = "the server uses models that these lack"
	}
	g.note(Skipped, at, "Cells, walls and what is visible indoors are not checked in landblock %v, and others like it. That needs the DAT files, and %s. Name them with --dats.", id, why)
	return false
}

// judge says why no body could be at a position, as far as can be told.
func (g *ground) judge(at moment, p world.Position) rulebook.Rule {
	switch {
	case p.Check() != nil:
		return rulebook.NotAPlace
	case g.wants(at, p.Cell.Landblock()) && (p.Cell.Indoors() || g.whole()):
		return g.files.place(p)
	case p.Cell.Outdoors() && !rulebook.InLandCell(p):
		return rulebook.WrongCell
	}
	return ""
}

// holder words the cell that a position really lies in, if there is one.
func (g *ground) holder(p world.Position) string {
	knee := p.Origin.Add(world.V(0, 0, 0.6))
	cell, found := p.Cell.Landblock().OutdoorCellAt(knee)
	if p.Cell.Indoors() {
		cell, found = g.files.scene(p.Cell.Landblock()).Locate(p.Cell, knee)
	}
	if !found || cell == p.Cell {
		return ""
	}
	return ": the point lies in " + cell.String()
}

func (g *ground) room(id world.CellID) (rulebook.Room, bool) {
	if !g.trusts(id.Landblock()) {
		return rulebook.Room{}, false
	}
	return g.files.rooms(id)
}

func (g *ground) isDungeon(id world.LandblockID) bool {
	if !g.whole() {
		return false
	}
	is, known := g.files.dungeons[id]
	if !known {
		is = g.files.block(id, land.Far).Dungeon
		g.files.dungeons[id] = is
	}
	return is
}
