package bsp

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
)

// piece is what is left of a face within one node's region.
type piece struct {
	geom.Face
	polygon int  // -1 for a seal
	used    bool // an ancestor splits along its plane
}

// Physics is the collision tree of a surface whose faces look out of what is solid.
// Each solid leaf lists the faces that bound it.
//
// Solid can be told from empty only by a closed surface. Seals close the holes
// in it without being collided with, and all that is in front of a limit is empty.
func Physics(faces, seals geom.Mesh, limits []geom.Plane) dat.BSP {
	var pieces []piece
	for i, f := range faces {
		pieces = append(pieces, piece{Face: f, polygon: i})
	}
	for _, f := range seals {
		pieces = append(pieces, piece{Face: f, polygon: -1})
	}
	b := builder{faces: faces}
	for _, limit := range limits {
		node := b.add(dat.BSPNode{Plane: limit.Stored(), Sphere: faces.Sphere()})
		empty := b.leaf(dat.BSPNode{})
		b.tree[node].Pos, b.tree[node].Neg = empty, empty+1
		_, pieces = divide(pieces, limit)
		pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.used })
	}
	b.partition(pieces, false)
	return b.tree
}

func (b *builder) partition(pieces []piece, behind bool) int32 {
	var unused geom.Mesh
	var polygons []uint16
	for _, p := range pieces {
		if !p.used {
			unused = append(unused, p.Face)
		}
		if p.polygon >= 0 {
			polygons = append(polygons, uint16(p.polygon))
		}
	}
	sphere := b.mesh(polygons).Sphere()
	switch {
	case len(polygons) == 0, len(unused) == 0 && !behind: // the game takes a leaf with no polygons as empty
		return b.leaf(dat.BSPNode{})
	case len(unused) == 0:
		return b.leaf(dat.BSPNode{Solid: true, Sphere: sphere, Polygons: polygons})
	}
	plane := bestPlane(unused)
	node := b.add(dat.BSPNode{Plane: plane.Stored(), Sphere: sphere})
	front, back := divide(pieces, plane)
	pos := b.partition(front, false)
	neg := b.partition(back, true)
	b.tree[node].Pos, b.tree[node].Neg = pos, neg
	return node
}

// divide sends a piece that lies in the plane to the side on which its solid is.
func divide(pieces []piece, plane geom.Plane) (front, back []piece) {
	for _, p := range pieces {
		side := p.Side(plane)
		if side == geom.OnPlane {
			p.used, side = true, geom.InFront
			if p.Plane().N.Dot(plane.N) > 0 {
				side = geom.Behind
			}
		}
		switch side {
		case geom.InFront:
			front = append(front, p)
		case geom.Behind:
			back = append(back, p)
		default:
			ahead, rest := p, p
			ahead.Face, rest.Face = p.Split(plane)
			front, back = append(front, ahead), append(back, rest)
		}
	}
	return front, back
}

// bestPlane tries the planes of a few of the faces, for the most even division with the fewest cuts.
func bestPlane(faces geom.Mesh) geom.Plane {
	const candidates, cutCost = 8, 3
	var best geom.Plane
	lowest := -1
	for i := 0; i < len(faces); i += 1 + len(faces)/candidates {
		plane := faces[i].Plane()
		var count [4]int
		for _, f := range faces {
			count[f.Side(plane)]++
		}
		excess := count[geom.InFront] - count[geom.Behind]
		if cost := max(excess, -excess) + cutCost*count[geom.InFront|geom.Behind]; lowest < 0 || cost < lowest {
			best, lowest = plane, cost
		}
	}
	return best
}
