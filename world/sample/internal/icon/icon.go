// Package icon owns the sample world's pictures of its own models.
package icon

import (
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
)

const (
	grain = 2
	side  = grain * paint.IconSize
)

// Colouring gives the colour of a point of a material.
type Colouring func(m geom.Material, u, v float64) paint.Colour

var (
	light     = geom.Vec{0.45, 0.65, 0.6}.Normalize()
	glint     = paint.RGB(0xFFF8E8)
	highlight = light.Add(geom.North).Normalize()
)

// Of draws a model from in front, which is +Y, as large as fits.
func Of(model geom.Mesh, colour Colouring) *paint.Image {
	lo, hi := model.Bounds()
	middle, scale := geom.Lerp(lo, hi, 0.5), 0.9*side/max(hi[0]-lo[0], hi[2]-lo[2])
	pixels, depths := make([]paint.Colour, side*side), make([]float64, side*side)
	onCanvas := model.Triangles().Map(func(v geom.Vertex) geom.Vertex {
		v.Pos = geom.Vec{side/2 - float64((v.Pos[0]-middle[0])*scale), side/2 - float64((v.Pos[2]-middle[2])*scale), v.Pos[1] - lo[1]}
		return v
	})
	for _, f := range onCanvas {
		a, b, c := f.Corners[0], f.Corners[1], f.Corners[2]
		whole := area(a.Pos, b.Pos, c.Pos)
		if whole > -1e-9 { // it faces away
			continue
		}
		from, to := geom.Mesh{f}.Bounds()
		for y := pmath.Int(from[1]); y <= pmath.Int(to[1]); y++ {
			for x := pmath.Int(from[0]); x <= pmath.Int(to[0]); x++ {
				p := geom.Vec{float64(x) + 0.5, float64(y) + 0.5}
				wa, wb := area(p, b.Pos, c.Pos)/whole, area(a.Pos, p, c.Pos)/whole
				wc := 1 - wa - wb
				weights := geom.Vec{wa, wb, wc}
				depth := weights.Dot(geom.Vec{a.Pos[2], b.Pos[2], c.Pos[2]})
				if min(wa, wb, wc) >= -1e-9 && depth >= depths[y*side+x] {
					normal := a.Normal.Mul(wa).Add(b.Normal.Mul(wb)).Add(c.Normal.Mul(wc)).Normalize()
					u, v := weights.Dot(geom.Vec{a.U, b.U, c.U}), weights.Dot(geom.Vec{a.V, b.V, c.V})
					depths[y*side+x], pixels[y*side+x] = depth, lit(colour(f.Material, u, v), normal)
				}
			}
		}
	}
	return paint.Outlined(grain, func(x, y int) paint.Colour { return pixels[y*side+x] })
}

func area(a, b, c geom.Vec) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}

func lit(c paint.Colour, normal geom.Vec) paint.Colour {
	shine := max(normal.Dot(highlight), 0)
	for range 5 { // much quicker than math.Pow
		shine *= shine
	}
	return c.Lit(0.55+float64(0.62*max(normal.Dot(light), 0))).Mix(glint, 0.3*shine)
}
