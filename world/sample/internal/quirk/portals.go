package quirk

import (
	"slices"

	"portalscope/world/dat"
)

// turnPortals gives openings every set of flags. Half of the shapes and shells have their polygons
// face the other way, and some rooms do not promise that their neighbours have the same polygon.
func (w *World) turnPortals() {
	for _, environment := range all[*dat.Environment](w) {
		for i := 1; i < len(environment.Structures); i += 2 {
			s := &environment.Structures[i]
			for _, polygon := range s.Portals {
				turn(&s.Polygons[polygon])
			}
		}
	}
	for _, room := range all[*dat.EnvCell](w) {
		for i := range room.Portals {
			p := &room.Portals[i]
			if room.Structure%2 == 1 {
				p.Flags ^= dat.PortalFacesOwner
			}
			if room.ID%5 == 0 && p.OtherCell != dat.Outside {
				p.Flags &^= dat.PortalExactMatch
			}
		}
	}
	for i, shell := range w.shells() {
		if i%2 == 0 {
			w.turnDoorways(shell)
		}
	}
}

func turn(p *dat.Polygon) {
	slices.Reverse(p.Vertices)
	slices.Reverse(p.FrontUVs)
}

func (w *World) turnDoorways(shell *dat.GfxObj) {
	for _, node := range shell.DrawingBSP {
		for _, ref := range node.Portals {
			turn(&shell.Polygons[ref.Polygon])
		}
	}
	for _, info := range all[*dat.LandBlockInfo](w) {
		for _, building := range info.Buildings {
			for i := 0; building.Model == shell.ID && i < len(building.Portals); i++ {
				building.Portals[i].Flags ^= dat.PortalFacesOwner
			}
		}
	}
}

// shells lists the meshes of buildings, each once.
func (w *World) shells() (shells []*dat.GfxObj) {
	for _, info := range all[*dat.LandBlockInfo](w) {
		for _, building := range info.Buildings {
			if shell := w.gfxObj(building.Model); !slices.Contains(shells, shell) {
				shells = append(shells, shell)
			}
		}
	}
	return shells
}

// lackedPortal is an index that no room's portals reach.
const lackedPortal = 40

// orphan has a portal name a partner that the far room lacks, or else one of its others.
func orphan(p *dat.CellPortal, lacked bool) {
	switch {
	case p.OtherCell == dat.Outside:
	case lacked:
		p.OtherPortal = lackedPortal
	default:
		p.OtherPortal ^= 1
	}
}
