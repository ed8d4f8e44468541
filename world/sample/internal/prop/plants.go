package prop

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

// treeDetail is the distance within which trees have their full mesh.
const treeDetail = 60

// leaves is the two materials of a broadleaf crown.
type leaves struct{ mass, spray geom.Material }

// lobe is one round mass of a crown.
type lobe struct {
	centre vec
	radius float64
}

func (w workshop) plants() {
	rgb := paint.RGB
	leaf := func(dark, light uint32) leaves {
		return leaves{w.store.Textured(paint.Canopy(rgb(dark), rgb(light)), 3), w.store.CutOut(paint.Foliage(rgb(dark), rgb(light)))}
	}
	green, fresh, autumn := leaf(0x335A24, 0x7FA83F), leaf(0x557F2C, 0xB1CB58), leaf(0xA3481E, 0xEDAA3C)
	bark := w.store.Textured(paint.Bark(rgb(0x3F3024), rgb(0x7D654A)), 1.2)
	spreading := []lobe{{vec{0, 0, 6.4}, 2.2}, {vec{1.9, 0.5, 4.9}, 1.8}, {vec{-1.4, 1.5, 5.1}, 1.7}, {vec{-0.6, -1.9, 4.7}, 1.8}}
	w.Oak = w.broadleaf(bark, green, 0.36, spreading)
	w.Maple = w.broadleaf(bark, autumn, 0.27, []lobe{{vec{0, 0, 5.5}, 1.8}, {vec{1.2, 0.6, 4}, 1.5}, {vec{-1.1, -0.5, 4.1}, 1.5}})
	w.Birch = w.broadleaf(w.store.Textured(paint.BirchBark(), 1.2), fresh, 0.18,
		[]lobe{{vec{0, 0, 7}, 1.2}, {vec{0.6, 0.3, 5.5}, 1.4}, {vec{-0.6, -0.3, 4.2}, 1.3}})
	w.Pine = w.pine(bark, w.store.CutOut(paint.Boughs(rgb(0x1F4430), rgb(0x55874C))))
	shrub := []lobe{{vec{0, 0, 0.5}, 0.62}, {vec{0.6, 0.2, 0.35}, 0.45}}
	w.Bush = w.store.Shape(store.Shape{Drawn: crown(green, shrub, 8), Near: treeDetail}).ID

	clump := func(m geom.Material, height float64) dat.ID {
		return w.store.Shape(store.Shape{Drawn: tuft(m, height), Near: 20}).ID
	}
	bluebells := w.store.CutOut(paint.Flowers(rgb(0x7C86DC), rgb(0xF0D95C), rgb(0xA27ED0)))
	w.Flowers, w.Bluebells, w.Grass = clump(w.m.Blossoms, 0.6), clump(bluebells, 0.55), clump(w.store.CutOut(paint.Flowers()), 0.75)
	w.FlowerBed = w.flowerBed(w.m.Blossoms, bluebells)

	rock := lumpy(geom.Ball(w.m.Rock, 7, 1), 0.35).Scaled(1.1, 0.95, 0.8).Faceted().Moved(0, 0, 0.3)
	w.Boulder = w.store.Assemble(dat.Setup{Spheres: []world.Sphere{{Center: world.V(0, 0, 0.2), Radius: 0.95}}}, store.Whole(drawn(rock))).ID
}

// tuft is lit as the ground is, whichever way its cards face.
func tuft(m geom.Material, height float64) geom.Mesh {
	return crossed(m, 3, height*1.3, height).Map(func(v geom.Vertex) geom.Vertex { v.Normal = geom.Up; return v })
}

func (w workshop) flowerBed(kinds ...geom.Material) dat.ID {
	bed := geom.Join(geom.Box(w.m.Rubble, 1.1, 3.4, 0.22), geom.Box(w.m.Soil, 0.86, 3.16, 0.24))
	for i := range 10 {
		plant := tuft(kinds[i/2%len(kinds)], 0.45+float64(0.2*paint.Hash(i, 0, 1))).Turned(geom.Up, float64(47*i))
		bed = append(bed, plant.Moved(float64(0.36*float64(i%2))-0.18, float64(0.3*float64(i))-1.35, 0.22)...)
	}
	return w.boxed(1.1, 3.4, 0.24, bed)
}

// lumpy pushes a unit ball's corners in and out.
func lumpy(ball geom.Mesh, amount float64) geom.Mesh {
	return ball.Triangles().Map(func(v geom.Vertex) geom.Vertex {
		x, y, z := math.Round(v.Pos[0]*16), math.Round(v.Pos[1]*16), math.Round(v.Pos[2]*16)
		v.Pos = v.Pos.Mul(1 + float64(amount*(paint.Hash(pmath.Int(x), pmath.Int(y), pmath.Int(z))-0.5)))
		return v
	})
}

// crown is solid lobes under sprays of leaves, which break up the outline. The
// sprays take their lobe's normals, so that the whole is shaded as one soft mass.
func crown(l leaves, lobes []lobe, sprays int) geom.Mesh {
	const goldenAngle = 137.5
	var out geom.Mesh
	for n, lobe := range lobes {
		r := lobe.radius
		mass := geom.Ball(l.mass.Tiled(l.mass.Tile/r), 6, 1).Scaled(r*0.86, r*0.86, r*0.8)
		for i := range sprays {
			tilt := pmath.Asin(1.7*(float64(i)+0.5)/float64(sprays)-0.7) * 180 / math.Pi
			card := geom.Mesh{geom.Card(l.spray, vec{0, -0.68 * r, -0.9 * r}, geom.East.Mul(1.8*r), geom.Up.Mul(1.8*r))}
			mass = append(mass, card.BothSides().Turned(geom.East, -tilt).Turned(geom.Up, goldenAngle*float64(i+3*n))...)
		}
		out = append(out, mass.Map(func(v geom.Vertex) geom.Vertex {
			v.Pos, v.Normal = v.Pos.Add(lobe.centre), v.Pos.Normalize().Add(geom.Up.Mul(0.6)).Normalize()
			return v
		})...)
	}
	return out
}

// trunk goes on below the ground, for slopes.
func trunk(bark geom.Material, sides int, radius, height float64) geom.Mesh {
	return geom.Lathe(bark, sides, ring{radius * 1.9, -0.8}, ring{radius * 1.1, 0.45}, ring{radius * 0.55, height})
}

func (w workshop) broadleaf(bark geom.Material, l leaves, radius float64, lobes []lobe) dat.ID {
	top := lobes[0].centre[2]
	near := geom.Join(trunk(bark, 7, radius, top), crown(l, lobes, 9))
	for _, lobe := range lobes[1:] {
		near = append(near, geom.Beam(bark, vec{0, 0, lobe.centre[2] * 0.45}, lobe.centre, radius*0.6)...)
	}
	far := slice.FlatMap(lobes, func(lobe lobe) []geom.Face { return geom.Ball(l.mass, 5, lobe.radius*1.12).Moved(lobe.centre.Elem()) })
	return w.round(float32(radius*1.2), float32(top), store.Shape{Drawn: near, Near: treeDetail, Far: geom.Join(trunk(bark, 3, radius, top), far)})
}

func (w workshop) pine(bark, boughs geom.Material) dat.ID {
	const height = 11.5
	tiers := func(count, sides int) geom.Mesh {
		var out geom.Mesh
		for i := range count {
			t := float64(i) / float64(count)
			hem := 1.3 + float64(t*(height-2.3))
			cone := geom.Lathe(boughs, sides, ring{3.1 * (1 - float64(0.9*t)), hem}, ring{0, min(hem+5.2-2*t, height+t)})
			for _, f := range cone.Turned(geom.Up, float64(25*i)) {
				f.Material = boughs.Tiled(1) // repeats around, with V kept clear of the seam
				out = append(out, geom.Mesh{f}.Map(func(v geom.Vertex) geom.Vertex { v.U, v.V = 3*v.U, 0.02+float64(0.95*v.V); return v })...)
			}
		}
		return out
	}
	near := tiers(6, 9)
	underside := near[:3*9].Flipped()
	return w.round(0.36, height, store.Shape{
		Drawn: geom.Join(trunk(bark, 6, 0.3, 6), near, underside),
		Near:  treeDetail, Far: geom.Join(trunk(bark, 3, 0.3, 4), tiers(3, 6)),
	})
}
