package land

import (
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// Records name each other, so their counts multiply: a scene of a thousand models of a
// thousand parts is a few kilobytes, and stands at each of 81 corners. A landblock
// therefore has a budget, reckoned in bytes, for all that is placed in it.
const (
	maxPlaced  = 128 << 20
	pieceCost  = 256 // a part, collision shape or light, with what physics and drawing make of it
	cornerCost = 12  // of a portal
	cellCost   = 4   // in a visible list
)

// afford takes bytes from the budget, and reports whether there were so many left.
func (b *builder) afford(bytes int) bool {
	if b.spent += bytes; b.spent > maxPlaced {
		b.faults.damaged(kindInfo, dat.LandBlockInfoID(b.block.ID), "what stands in the landblock needs over %d MiB, and the rest is left out", maxPlaced>>20)
	}
	return b.spent <= maxPlaced
}

func (m *Model) placingCost() int {
	return pieceCost * (1 + len(m.Parts) + len(m.Spheres) + len(m.CylSpheres) + len(m.Lights))
}

func facesCost(faces ...Face) int {
	return slice.Sum(faces, func(face Face) int { return pieceCost + cornerCost*len(face.Corners) })
}
