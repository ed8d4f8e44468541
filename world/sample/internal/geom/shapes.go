package geom

import (
	"math"

	"portalscope/world/pmath"
)

// Box is a closed box standing on the origin.
func Box(m Material, width, depth, height float64) Mesh {
	return Block(m, Vec{-width / 2, -depth / 2, 0}, Vec{width / 2, depth / 2, height}).Faces()
}

// Beam is a square timber between two points, with its texture's V along it.
func Beam(m Material, from, to Vec, thickness float64) Mesh {
	along := to.Sub(from)
	across := East
	if flat := (Vec{-along[1], along[0], 0}); flat.Len() > Epsilon {
		across = flat.Normalize()
	}
	up := along.Normalize()
	third := up.Cross(across)
	place := func(v Vec) Vec { return across.Mul(v[0]).Add(third.Mul(v[1])).Add(up.Mul(v[2])) }
	return Box(m, thickness, thickness, along.Len()).Map(func(v Vertex) Vertex {
		v.Pos, v.Normal = from.Add(place(v.Pos)), place(v.Normal)
		return v
	})
}

// Ring is one step of a turned profile.
type Ring = [2]float64 // radius, height

// Lathe turns a profile, listed from the bottom up, about the vertical axis and
// shades it smoothly. Repeating a ring makes a crease. A material with no Tile is
// wrapped once around the shape, with the seam at the back (-Y).
func Lathe(m Material, sides int, profile ...Ring) Mesh {
	slope := func(i int) Vec { // outward normal of the band above ring i, in the XZ plane
		if i < 0 || i+1 >= len(profile) || profile[i] == profile[i+1] {
			return Vec{}
		}
		return Vec{profile[i+1][1] - profile[i][1], 0, profile[i][0] - profile[i+1][0]}.Normalize()
	}
	heights := make([]float64, len(profile))
	widest, bottom, top := 0.0, profile[0][1], profile[len(profile)-1][1]
	for i, r := range profile {
		widest = max(widest, r[0])
		switch {
		case m.Tile == 0 && top != bottom:
			heights[i] = (top - r[1]) / (top - bottom)
		case m.Tile > 0 && i > 0:
			heights[i] = heights[i-1] - pmath.Hypot(r[0]-profile[i-1][0], r[1]-profile[i-1][1])/m.Tile
		}
	}
	repeats := 1.0
	if m.Tile > 0 {
		repeats = max(1, math.Round(2*math.Pi*widest/m.Tile))
	}
	corner := func(ring, side int) Vertex {
		turn := float64(side) / float64(sides)
		sin, cos := pmath.Sincos(float64(2*math.Pi*turn) - math.Pi/2)
		r, n := profile[ring], slope(ring-1).Add(slope(ring)).Normalize()
		return Vertex{Vec{r[0] * cos, r[0] * sin, r[1]}, Vec{n[0] * cos, n[0] * sin, n[2]}, turn * repeats, heights[ring]}
	}
	var out Mesh
	for i := range len(profile) - 1 {
		if profile[i] == profile[i+1] {
			continue
		}
		for s := range sides {
			corners := []Vertex{corner(i, s), corner(i, s+1), corner(i+1, s+1), corner(i+1, s)}
			if profile[i][0] == 0 {
				corners = corners[1:]
			} else if profile[i+1][0] == 0 {
				corners = corners[:3]
			}
			out = append(out, Face{corners, m})
		}
	}
	return out
}

// Drum is a cylinder with a lid, standing on the origin.
func Drum(m Material, sides int, radius, height float64) Mesh {
	return Join(Lathe(m, sides, Ring{radius, 0}, Ring{radius, height}), Mesh{Disc(m, sides, radius, height), Disc(m, sides, radius, 0).Flipped()})
}

// Disc is a regular polygon that faces up and fits a Lathe with as many sides.
func Disc(m Material, sides int, radius, height float64) Face {
	points := make([]Vec, sides)
	for i := range points {
		sin, cos := pmath.Sincos(2*math.Pi*float64(i)/float64(sides) - math.Pi/2)
		points[i] = Vec{radius * cos, radius * sin, height}
	}
	return Poly(m, points...)
}

// Ball is a sphere around the origin.
func Ball(m Material, sides int, radius float64) Mesh {
	bands := max(3, sides*2/3)
	profile := make([]Ring, bands+1)
	for i := range profile {
		sin, cos := pmath.Sincos(math.Pi * float64(i) / float64(bands))
		profile[i] = Ring{radius * sin, -radius * cos}
	}
	profile[bands][0] = 0
	return Lathe(m, sides, profile...)
}

// Arch outlines an opening in the XZ plane that stands on the origin: straight
// jambs up to spring, then half an ellipse that rises by rise.
func Arch(width, spring, rise float64, segments int) []Vec {
	outline := []Vec{{-width / 2, 0, 0}, {width / 2, 0, 0}}
	for i := range segments + 1 {
		sin, cos := pmath.Sincos(math.Pi * float64(i) / float64(segments))
		outline = append(outline, Vec{width / 2 * cos, 0, spring + float64(rise*sin)})
	}
	return outline
}
