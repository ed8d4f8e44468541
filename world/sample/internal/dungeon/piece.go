package dungeon

import (
	"math"
	"slices"

	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/room"
)

type vec = geom.Vec

// side is what one side of a square has in it.
type side uint8

const (
	closed side = iota
	doorway
	arcade // open across its whole width, to the next square of a hall
)

// The vaults of halls and passages, in metres.
const (
	hallSpring, hallRise = 4.0, 3.6
	hallWall             = 4.6 // from the middle of a square to the face of a hall's wall

	passageWidth, passageSpring, passageRise = 4.0, 2.7, 1.7

	archSegments = 8
)

// piece is a square's shape.
type piece struct {
	letter byte
	sides  [4]side
}

func (p Plan) pieceAt(s Square) piece {
	out := piece{letter: p.at(s)}
	for direction := range compass {
		switch next := p.at(s.step(direction)); {
		case next == hall && out.letter == hall:
			out.sides[direction] = arcade
		case next != rock:
			out.sides[direction] = doorway
		}
	}
	if out.letter == chamber {
		out.letter = hall
	}
	return out
}

// canonical returns the one piece that stands for all turnings of p, and the quarter turns that make it p.
func (p piece) canonical() (piece, int) {
	best, bestTurns := p, 0
	for turns := 1; turns < 4 && p.letter != ramp; turns++ {
		turned := piece{p.letter, [4]side(slices.Concat(p.sides[turns:], p.sides[:turns]))}
		if slices.Compare(turned.sides[:], best.sides[:]) > 0 {
			best, bestTurns = turned, turns
		}
	}
	return best, bestTurns
}

// openSides lists the directions of the piece's portals, in order.
func (p piece) openSides() []int {
	var open []int
	for direction, s := range p.sides {
		if s != closed {
			open = append(open, direction)
		}
	}
	return open
}

// toward is the frame whose +Y points in a direction.
func toward(direction int) geom.Frame { return geom.At(0, 0, 0).Facing(90 * float64(direction)) }

// reach is the distance from the middle of a hall's square to where its air ends in a direction.
func (p piece) reach(direction int) float64 {
	if p.sides[direction%4] == arcade {
		return grid / 2
	}
	return hallWall
}

func passageArch() []vec { return geom.Arch(passageWidth, passageSpring, passageRise, archSegments) }

// vault is a tunnel with the outline of an arch, from a point along a line.
func (b *Builder) vault(arch []vec, from, along vec) geom.Convex {
	return geom.Sweep(b.m.Ashlar, arch, along).Lined(b.m.Flags, b.m.Ashlar).Placed(geom.At(from.Elem()))
}

// rib is a band of dressed stone along the jambs and curve of an arch.
func (b *Builder) rib(points []vec, thickness float64) geom.Mesh {
	var out geom.Mesh
	for i := 1; i < len(points); i++ {
		lap := points[i].Sub(points[i-1]).Normalize().Mul(thickness * 0.1)
		// Neighbouring stones overlap, and differ in size so that their faces do not fight.
		out = append(out, geom.Beam(b.m.Dressed, points[i-1].Sub(lap), points[i].Add(lap), thickness+float64(0.03*float64(i%2)))...)
	}
	return out
}

func (b *Builder) passageRib(y, z float64) geom.Mesh {
	arch := passageArch()
	return b.rib(append(arch[1:], arch[0]), 0.42).Moved(0, y, z)
}

func (b *Builder) carve(p piece) room.Shape {
	const edge = grid / 2
	shape := room.Shape{Undrawn: p.letter == undrawn}
	floor, ceiling := 0.0, passageSpring+passageRise
	switch p.letter {
	case hall:
		ceiling = hallSpring + hallRise
		b.carveHall(&shape, p)
	case ramp:
		floor = -level
		shape.Air = []geom.Convex{b.vault(passageArch(), vec{0, edge, 0}, vec{0, -grid, -level})}
		shape.Trim = geom.Join(b.passageRib(edge, 0), b.passageRib(0, -level/2), b.passageRib(-edge, -level))
	default:
		for _, direction := range p.openSides() {
			const half = passageWidth / 2
			shape.Air = append(shape.Air, b.vault(passageArch(), vec{0, -half, 0}, vec{0, edge + half, 0}).Placed(toward(direction)))
			shape.Trim = append(shape.Trim, geom.Join(b.passageRib(edge, 0), b.passageRib(half+0.15, 0)).Placed(toward(direction))...)
		}
	}
	shape.Hull = geom.Block(geom.Material{}, vec{-edge, -edge, floor}, vec{edge, edge, ceiling})
	shape.Openings = slice.Map(p.openSides(), func(direction int) geom.Face { return mouth(shape.Air, direction) })
	return shape
}

// mouth is the face by which the air meets the side of its square: the one that reaches highest.
func mouth(air []geom.Convex, direction int) geom.Face {
	out := toward(direction).ToOuter(geom.North)
	boundary := geom.PlaneAt(out.Mul(grid/2), out)
	var found geom.Face
	highest := math.Inf(-1)
	for _, c := range air {
		for _, f := range c.Faces() {
			if _, hi := (geom.Mesh{f}).Bounds(); f.Side(boundary) == geom.OnPlane && hi[2] > highest {
				found, highest = f, hi[2]
			}
		}
	}
	return found.Flipped()
}

// carveHall crosses two barrel vaults, and stands a quarter of a pillar in each corner.
func (b *Builder) carveHall(shape *room.Shape, p piece) {
	const edge, pillar = grid / 2, 0.62
	arch := geom.Arch(grid, hallSpring, hallRise, archSegments)
	for axis := range 2 {
		barrel := b.vault(arch, vec{0, -edge, 0}, vec{0, grid, 0}).Placed(toward(axis))
		for direction := range compass {
			out := toward(direction).ToOuter(geom.North)
			barrel = barrel.Cut(geom.PlaneAt(out.Mul(p.reach(direction)), out), b.m.Ashlar)
		}
		shape.Air = append(shape.Air, barrel)
	}
	groin := slice.Map(arch[2:3+archSegments/2], func(point vec) vec { return vec{point[0], point[0], point[2]} })
	column := geom.Lathe(b.m.Dressed, 12, geom.Ring{0.85, 0}, geom.Ring{0.85, 0.3}, geom.Ring{0.85, 0.3}, geom.Ring{pillar, 0.6}, geom.Ring{pillar, 0.6},
		geom.Ring{0.56, 3.7}, geom.Ring{0.56, 3.7}, geom.Ring{0.95, 4.2}, geom.Ring{0.95, 4.2}, geom.Ring{0.95, 4.45}, geom.Ring{0.95, 4.45}, geom.Ring{0, 4.45})
	for direction, s := range p.sides {
		frame, corner := toward(direction), vec{p.reach(direction + 1), p.reach(direction), 0}
		trim := geom.Join(b.rib(arch[2:], 0.6).Moved(0, corner[1], 0), b.rib(groin, 0.36), column.Moved(corner.Elem()))
		if s == doorway {
			shape.Air = append(shape.Air, b.vault(passageArch(), vec{0, hallWall, 0}, vec{0, edge - hallWall, 0}).Placed(frame))
			trim = append(trim, b.passageRib(hallWall+0.1, 0)...)
		}
		if s == closed {
			trim = append(trim, geom.Block(b.m.Dressed, vec{-edge, hallWall - 0.08, 0}, vec{edge, edge, 0.5}).Faces()...)
		}
		shaft := geom.Sweep(geom.Material{}, geom.Disc(geom.Material{}, 8, pillar+0.08, 0).Points(), vec{0, 0, hallSpring + hallRise})
		shape.Solids = append(shape.Solids, shaft.Placed(frame.Compose(geom.At(corner.Elem()))))
		shape.Trim = append(shape.Trim, trim.Placed(frame)...)
	}
}
