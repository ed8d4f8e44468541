package dungeon

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/room"
)

// furnish lights and dresses a room in its piece's own space. The lines between the
// middles of neighbouring squares stay clear.
func (b *Builder) furnish(r *room.Room, shape piece, s Square, p Plan) {
	props := b.props
	// onWall faces the middle of the square from a distance in a direction.
	onWall := func(model dat.ID, direction int, x, distance, z float64) {
		r.Furnish(model, toward(direction).Compose(geom.At(x, distance, z).Facing(180)))
	}
	if shape.letter != hall {
		wall := slices.Index(shape.sides[:], closed)
		if wall >= 0 && shape.letter == passage && (!p.Sparse || (s.Column+s.Row)%2 == 0) {
			onWall(props.Torch, wall, 0, passageWidth/2, 2.1)
		}
		return
	}
	r.Furnish(props.Chandelier, geom.At(0, 0, hallSpring+hallRise))
	alone := !slices.Contains(shape.sides[:], arcade)
	if alone || !slices.Contains(shape.sides[:], closed) {
		r.Furnish(props.Carpet[p.Banners], geom.At(0, 0, 0))
	}
	for direction, side := range shape.sides {
		if side == doorway && !p.Sparse {
			onWall(props.Torch, direction, -2.9, hallWall, 2.1)
			onWall(props.Torch, direction, 2.9, hallWall, 2.1)
		}
		if side != closed {
			continue
		}
		onWall(props.Banner[p.Banners], direction, 0, hallWall, 1.7)
		switch choice := pmath.Int(4 * paint.Hash(s.Column, s.Row, direction)); {
		case p.Sparse && choice > 0:
		case choice == 0:
			onWall(props.Barrel, direction, -2.8, 4, 0)
			onWall(props.Crate, direction, -1.8, 3.95, 0)
			onWall(props.Sacks, direction, 2.4, 3.9, 0)
		case choice == 1 || alone:
			onWall(props.Bookcase, direction, -2.2, hallWall-0.3, 0)
			onWall(props.Bookcase, direction, 2.2, hallWall-0.3, 0)
			onWall(props.Chest, direction, 0, hallWall-0.45, 0)
		default:
			onWall(props.Bench, direction, -2.2, hallWall-0.4, 0)
			onWall(props.Bench, direction, 2.2, hallWall-0.4, 0)
		}
	}
}
