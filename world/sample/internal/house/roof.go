package house

import "portalscope/world/sample/internal/geom"

// pitch is a roof's rise for each metre of run.
const pitch = 0.95

// gabled is a roof over a rectangle at height 0, with its ridge along X.
type gabled struct {
	length, span, overhang float64
}

func (g gabled) rise() float64 { return float64(pitch * g.span / 2) }

func (g gabled) attic(m geom.Material) geom.Convex {
	x, y := -g.length/2, g.span/2
	return geom.Sweep(m, []vec{{x, -y, 0}, {x, y, 0}, {x, 0, g.rise()}}, vec{g.length, 0, 0})
}

// covering is both slopes, with the ridge and the boards along the verges.
func (d *designer) covering(g gabled) geom.Mesh {
	const lift = 0.02 // clear of the attic's own slopes
	thickness, edge := 0.16, d.m.Timber
	if d.Thatched {
		thickness, edge = 0.45, d.Roof
	}
	x, y, low, high := float64(g.length/2)+g.overhang, float64(g.span/2)+g.overhang, lift-float64(pitch*g.overhang), lift+g.rise()
	slope := geom.Sweep(edge, []vec{{-x, 0, high}, {-x, y, low}, {-x, y, low + thickness}, {-x, 0, high + thickness}}, vec{2 * x, 0, 0}).Lined(d.m.Boards, d.Roof).Faces()
	for _, end := range []float64{-x, x} {
		if !d.Thatched {
			slope = append(slope, geom.Beam(d.m.Timber, vec{end, 0, high + 0.04}, vec{end, y, low + 0.04}, 0.22)...)
		}
	}
	ridge := geom.Drum(edge, 6, 0.04+float64(thickness*0.6), 2*x+0.3).Turned(geom.North, 90).Moved(-x-0.15, 0, high+float64(thickness*0.7))
	return geom.Join(slope.Around(2), ridge)
}

// gable dresses the triangle at one end, in a wall's frame.
func (d *designer) gable(g gabled, framed bool) geom.Mesh {
	half, rise := float64(g.span/2), g.rise()
	surround := d.m.Dressed
	var out geom.Mesh
	if framed {
		const post = 0.75
		surround = d.m.Timber
		collar := min(1.9, rise-0.9)
		reach := half - collar/pitch
		out = geom.Join(d.timber(-reach, collar, reach, collar, 0.06), d.timber(0, collar, 0, rise-0.1, 0.08))
		for _, side := range []float64{-1, 1} {
			out = geom.Join(out, d.timber(side*post, 0, side*post, collar, 0.08), d.timber(side*half*0.68, 0, side*post, collar, 0.05))
		}
	}
	return geom.Join(out, geom.Join(d.casing(glazed, surround), d.pane(d.m.Glazing)).Scaled(0.8, 1, 0.8).Moved(0, 0, -0.35))
}

// roof adds the attic to the body, and returns what lies on it.
func (d *designer) roof() geom.Mesh {
	level := len(d.Storeys) - 1
	top, depth := d.Storeys[level], d.depth()+2*d.overhang(level)
	g, frame := gabled{d.width(), depth, 0.55}, geom.At(0, 0, d.eaves())
	if d.GableFront {
		g.length, g.span, frame = depth, d.width(), frame.Facing(90)
	}
	d.body = append(d.body, g.attic(top.Walling).Placed(frame))
	out := geom.Join(d.covering(g), d.gable(g, top.Framed).Placed(geom.At(-g.length/2, 0, 0).Facing(90)).Around(2))
	for i := range d.Dormers {
		x := g.length * ((float64(i)+0.5)/float64(d.Dormers) - 0.5)
		out = append(out, d.dormer(top.Walling).Moved(x, float64(-g.span/2)+0.7, 0.7*pitch)...)
	}

	stack := geom.Join(geom.Box(d.m.Rubble, 0.85, 0.85, g.rise()+0.5), geom.Box(d.m.Dressed, 1.05, 1.05, 0.16).Moved(0, 0, g.rise()+0.5))
	foot := vec{g.length * 0.3, g.span * 0.14, 0}
	d.house.chimney = frame.ToOuter(foot.Add(geom.Up.Mul(g.rise() + 0.66)))
	return geom.Join(out, stack.Moved(foot.Elem())).Placed(frame)
}

// dormer stands on a slope that rises toward +Y from its origin.
func (d *designer) dormer(walling geom.Material) geom.Mesh {
	const width, height, reach = 1.5, 1.35, 2.4
	g := gabled{reach, width, 0.22}
	lid := geom.Join(g.attic(walling).Faces(), d.covering(g)).Turned(geom.Up, 90).Moved(0, reach/2, height)
	light := geom.Join(d.casing(glazed, d.m.Timber), d.pane(d.m.Glazing)).Scaled(0.8, 1, 0.75).Moved(0, 0, -0.5)
	return geom.Join(geom.Box(walling, width, reach, height).Moved(0, reach/2, 0), lid, light)
}

// tower adds a clock tower over the middle of the front to the body, and returns its dressing and spire.
func (d *designer) tower() geom.Mesh {
	const half, height = 2.0, 8.2
	m, at := d.m, geom.At(0, float64(-d.depth()/2)+half, d.eaves())
	d.body = append(d.body, geom.Block(d.Storeys[0].Walling, vec{-half, -half, 0}, vec{half, half, height}).Placed(at))
	louvre := geom.Sweep(m.Iron, geom.Arch(0.8, 1.3, 0.4, 6), vec{0, -0.03, 0}).Faces()
	side := geom.Join(
		geom.Mesh{geom.Card(m.Clock, vec{0, -0.05, 1.7}, vec{2.4, 0, 0}, vec{0, 0, 2.4})},
		proud(louvre.Moved(-0.7, 0, 5.6)), proud(louvre.Moved(0.7, 0, 5.6)),
		strip(m.Dressed, -half-0.1, half, 4.9, 5.15, 0.1), strip(m.Dressed, -half-0.2, half, height-0.3, height, 0.2),
		strip(m.Dressed, -half-0.04, -half+0.35, 0, height, 0.04), strip(m.Dressed, half-0.35, half, 0, height, 0.04))
	spire := geom.Lathe(d.Roof, 4, geom.Ring{0, 0}, geom.Ring{3.5, 0}, geom.Ring{2.1, 1.1}, geom.Ring{0, 6.5})
	for i, f := range spire {
		spire[i] = geom.Poly(d.Roof, f.Points()...)
	}
	finial := geom.Join(geom.Box(m.Gold, 0.07, 0.07, 1.6), geom.Ball(m.Gold, 6, 0.22).Moved(0, 0, 0.4),
		geom.Mesh{geom.Poly(m.Cloth[d.Shutters], vec{0, 0, 1}, vec{1.5, 0, 1.3}, vec{0, 0, 1.6})}.BothSides())
	return geom.Join(side.Moved(0, -half, 0).Around(4), spire.Turned(geom.Up, 45).Moved(0, 0, height), finial.Moved(0, 0, height+6.2)).Placed(at)
}
