package house

import (
	"slices"

	"portalscope/world/sample/internal/geom"
)

// What follows is modelled in a wall's frame, where the outside is toward -Y.

// proud keeps the faces that can be seen of something set against the wall.
func proud(m geom.Mesh) geom.Mesh {
	return slices.DeleteFunc(m, func(f geom.Face) bool { return f.Plane().N[1] > 0.9 })
}

// strip is a block on the wall between two X and two heights.
func strip(m geom.Material, left, right, bottom, top, standsOut float64) geom.Mesh {
	return proud(geom.Block(m, vec{left, -standsOut, bottom}, vec{right, 0, top}).Faces())
}

// timber lies on the wall. Timbers that cross stand out by different amounts, so that their faces do not fight.
func (d *designer) timber(x0, z0, x1, z1, standsOut float64) geom.Mesh {
	const size = 0.19
	y := size/2 - standsOut
	return proud(geom.Beam(d.m.Timber, vec{x0, y, z0}, vec{x1, y, z1}, size))
}

// casing frames a door or window.
func (d *designer) casing(kind byte, m geom.Material) geom.Mesh {
	const size = 0.13
	width, bottom, top := aperture(kind)
	x := float64(width / 2)
	out := geom.Join(strip(m, -x-size, -x, bottom, top, 0.09), strip(m, x, x+size, bottom, top, 0.09), strip(m, -x-size-0.05, x+size+0.05, top, top+0.18, 0.11))
	if kind != door {
		out = append(out, strip(m, -x-size-0.05, x+size+0.05, bottom-0.1, bottom, 0.15)...)
	}
	return out
}

func (d *designer) pane(glass geom.Material) geom.Mesh {
	return append(strip(d.m.Timber, -0.03, 0.03, sill, sill+windowHeight, 0.06),
		geom.Card(glass, vec{0, -0.025, sill}, vec{windowWidth, 0, 0}, vec{0, 0, windowHeight}))
}

func (d *designer) shutters() geom.Mesh {
	const from, to = windowWidth/2 + 0.13, windowWidth/2 + 0.42
	paint := d.m.Paint[d.Shutters]
	return geom.Join(strip(paint, -to, -from, sill, sill+windowHeight, 0.1), strip(paint, from, to, sill, sill+windowHeight, 0.1))
}

func (d *designer) windowBox() geom.Mesh {
	out := strip(d.m.Paint[d.Shutters], -0.56, 0.56, sill-0.34, sill-0.11, 0.3)
	for i, x := range []float64{-0.3, 0.3, 0} {
		foot := vec{x, -0.18 - float64(0.03*float64(i)), sill - 0.2}
		out = append(out, geom.Mesh{geom.Card(d.m.Blossoms, foot, vec{0.66, 0, 0}, vec{0, -0.1, 0.5})}.BothSides()...)
	}
	return out
}

func (d *designer) porch() geom.Mesh {
	const x, reach, high, low = 1.1, 0.95, 3.12, 2.7
	hood := geom.Sweep(d.m.Timber, []vec{{-x, 0, high}, {-x, -reach, low}, {-x, -reach, low + 0.1}, {-x, 0, high + 0.1}}, vec{2 * x, 0, 0})
	bracket := geom.Beam(d.m.Timber, vec{0, 0, 2.15}, vec{0, -0.7, 2.8}, 0.1)
	return geom.Join(hood.Lined(d.m.Boards, d.Roof).Faces(), bracket.Moved(-0.95, 0, 0), bracket.Moved(0.95, 0, 0), strip(d.m.Flags, -1, 1, 0, 0.03, 1.2))
}

// dress is all that is fixed to the outside of a wall.
func (d *designer) dress(f facade) geom.Mesh {
	const plinth = 0.55
	var out geom.Mesh
	surround := d.m.Dressed
	if f.Framed {
		surround, out = d.m.Timber, d.framing(f)
	} else {
		out = d.quoins(f)
	}
	for i, kind := range []byte(f.bays) {
		var fitted geom.Mesh
		switch kind {
		case door:
			fitted = geom.Join(d.casing(kind, surround), d.porch())
		case window:
			fitted = geom.Join(d.casing(kind, surround), d.shutters(), d.windowBox())
		case glazed:
			fitted = geom.Join(d.casing(kind, surround), d.pane(d.m.Glazing))
		}
		out = append(out, fitted.Moved(f.middle(i), 0, 0)...)
		if f.level == 0 && kind != door {
			out = append(out, strip(d.m.Rubble, f.edge(i), f.edge(i+1), 0, plinth, 0.12)...)
		}
	}
	return geom.Join(out, d.shadows(f)).Placed(f.frame)
}

// shadows stand in for the shade at the foot of a wall and under what overhangs it, which no light casts.
func (d *designer) shadows(f facade) geom.Mesh {
	const spread, drop, lift = 1.3, 0.95, 0.04
	var out geom.Mesh
	if f.level == 0 {
		apron := geom.Card(d.m.EdgeShadow, vec{0, -spread, lift}, geom.East.Mul(f.length), geom.North.Mul(spread))
		apron.Corners[0].Pos[0] -= spread // mitred with the next wall's
		apron.Corners[1].Pos[0] += spread
		out = append(out, apron)
	}
	if f.overhung {
		out = append(out, geom.Card(d.m.EdgeShadow, vec{0, -0.015, storey - drop - 0.15}, geom.East.Mul(f.length), geom.Up.Mul(drop)))
	}
	return out
}

func (d *designer) framing(f facade) geom.Mesh {
	const foot, rail, plate = 0.1, sill - 0.2, storey - 0.1
	half := float64(f.length / 2)
	out := d.timber(-half, plate, half, plate, 0.065)
	if f.level > 0 {
		out = append(out, d.timber(-half, foot, half, foot, 0.07)...)
	}
	for i := range len(f.bays) + 1 {
		x := min(max(f.edge(i), -half+0.03), half-0.03)
		out = append(out, d.timber(x, 0, x, storey, 0.08)...)
	}
	for i, kind := range []byte(f.bays) {
		left, right := f.edge(i), f.edge(i+1)
		if kind == door {
			continue
		}
		out = append(out, d.timber(left, rail, right, rail, 0.06)...)
		if f.level > 0 {
			out = geom.Join(out, d.timber(left, foot, right, rail, 0.04), d.timber(left, rail, right, foot, 0.05))
		}
		switch {
		case kind == window || kind == glazed:
			out = append(out, d.timber(left, 2.58, right, 2.58, 0.06)...)
		case f.middle(i) < 0:
			out = append(out, d.timber(left, rail, right, plate, 0.05)...)
		default:
			out = append(out, d.timber(right, rail, left, plate, 0.05)...)
		}
	}
	return out
}

// quoins are the long and short stones up a wall's corners, under a string course.
func (d *designer) quoins(f facade) geom.Mesh {
	const courses, standsOut = 7, 0.04
	half, height := float64(f.length/2), (storey-0.2)/courses
	out := strip(d.m.Dressed, -half-0.08, half, storey-0.2, storey, 0.08)
	for i := range courses {
		z, reach := float64(height*float64(i)), 0.22+float64(0.14*float64(i%2))
		out = geom.Join(out, strip(d.m.Dressed, -half-standsOut, -half+reach, z, z+height, standsOut), strip(d.m.Dressed, half-0.58+reach, half, z, z+height, standsOut))
	}
	return out
}
