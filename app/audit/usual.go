package audit

import (
	"slices"

	"portalscope/world/land"
)

// excuse makes notes of the failures from an index on, as mistakes that the untouched game has too.
// They fail again when a baseline shows them to be the author's own.
func (in *inspector) excuse(from int) {
	for i := from; i < len(in.findings); i++ {
		if f := &in.findings[i]; f.Severity == Failure {
			f.Severity, f.usual = Note, true
		}
	}
}

// leftOver reports whether nobody walks into a room: it lies past its landblock's count, as 5,088 of the
// game's do, or has no opening. In neither case may a counted room or a building lead to it.
func (in *inspector) leftOver(room *land.Room) bool {
	info, err := in.library.Set().LandBlockInfo(in.block.ID)
	if err != nil {
		return false
	}
	counted := in.block.Rooms[:min(int(info.NumCells), len(in.block.Rooms))]
	if room.ID.RoomIndex() < len(counted) && len(room.Portals) > 0 {
		return false
	}
	leadsHere := func(r land.Room) bool {
		return slices.ContainsFunc(r.Portals, func(p land.Portal) bool { return p.To == room.ID })
	}
	opensHere := func(b land.Building) bool {
		return slices.ContainsFunc(b.Portals, func(p land.BuildingPortal) bool { return p.To == room.ID })
	}
	return !slices.ContainsFunc(counted, leadsHere) && !slices.ContainsFunc(in.block.Buildings, opensHere)
}

// excuseLostPart excuses the last finding if its fault is a missing part of models whose other parts show.
func (in *inspector) excuseLostPart(fault land.Fault) {
	if fault.Kind != "GfxObj" || !fault.Missing {
		return
	}
	statics := in.block.Statics
	if room := in.block.Room(in.target.Cell); room != nil {
		statics = slices.Concat(statics, room.Statics)
	}
	shows := func(p land.Part) bool { return p.Mesh != nil }
	lacking := slices.DeleteFunc(slices.Clone(statics), func(s land.Static) bool {
		return s.Model.Setup == nil || !slices.Contains(s.Model.Setup.Parts, fault.Record)
	})
	if len(lacking) > 0 && !slices.ContainsFunc(lacking, func(s land.Static) bool { return !slices.ContainsFunc(s.Model.Parts, shows) }) {
		in.excuse(len(in.findings) - 1)
	}
}
