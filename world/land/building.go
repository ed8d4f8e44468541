package land

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// Building is the shell of a house. Its rooms are the landblock's.
type Building struct {
	Model   *Model       // nil when its record is missing or unreadable
	Cell    world.CellID // the land cell under its origin, which owns it
	Frame   world.Frame
	Bounds  world.Box
	Portals []BuildingPortal
}

// BuildingPortal is a door or window, as seen from the street.
type BuildingPortal struct {
	Faces   []Face // facing the street; a shell's tree may have cut the opening in several
	To      world.CellID
	Back    int            // the index of the matching exit in To, unchecked; -1 for none
	Visible []world.CellID // the rooms that can be seen through it
	Flags   dat.PortalFlags
}

func (b *builder) addBuilding(index int, record *dat.Building) {
	frame, cell, ok := b.outdoorPlace("building", index, record.Frame)
	if !ok {
		return
	}
	b.builtOn = append(b.builtOn, cell)
	building := Building{Model: b.model(record.Model), Cell: cell, Frame: frame, Bounds: world.EmptyBox().Grow(frame.Origin)}
	for _, p := range record.Portals {
		building.Portals = append(building.Portals, BuildingPortal{
			To: b.block.ID.Cell(p.OtherCell), Back: int(int16(p.OtherPortal)), Visible: b.cells(p.VisibleCells), Flags: p.Flags,
		})
	}
	if building.Model != nil {
		building.Bounds = growBy(building.Bounds, building.Model.Bounds, frame.ToOuter)
		building.findOpenings()
	}
	for _, p := range building.Portals {
		b.afford(facesCost(p.Faces...))
	}
	b.block.Buildings = append(b.block.Buildings, building)
}

// findOpenings takes the portals' polygons from the drawing tree of the shell's first part.
func (b *Building) findOpenings() {
	if len(b.Model.Parts) == 0 || b.Model.Parts[0].Mesh == nil {
		return
	}
	part := &b.Model.Parts[0]
	frame := b.Frame.Compose(part.Frame)
	shell := &part.Mesh.nearest().Mesh
	seen := map[dat.PortalRef]bool{}
	for i := range shell.DrawingBSP {
		for _, ref := range shell.DrawingBSP[i].Portals {
			if seen[ref] || int(ref.Portal) >= len(b.Portals) {
				continue
			}
			seen[ref] = true
			p := &b.Portals[ref.Portal]
			if face := portalFace(shell, ref.Polygon, part.Scale, frame, p.Flags); len(face.Corners) > 0 {
				p.Faces = append(p.Faces, face)
			}
		}
	}
}
