package house

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
)

type furnishing struct {
	model dat.ID
	at    geom.Frame
}

// furnish keeps clear the line along Y through the outer doors, which are in the
// second bay, the line along X through the inner door, and the stairs' landings.
func (d *designer) furnish(c *cell) []furnishing {
	if c.use == passage {
		return nil
	}
	p := d.props
	west, east, front, back, z := c.lo[0], c.hi[0], c.lo[1], c.hi[1], c.lo[2]
	middle, other := float64((west+east)/2), (d.Shutters+1)%material.Dyes
	var out []furnishing
	put := func(model dat.ID, x, y, heading float64) {
		out = append(out, furnishing{model, geom.At(x, y, z).Facing(heading)})
	}
	table := func(x, y float64) {
		put(p.Table, x, y, 0)
		put(p.Bench, x, y-0.75, 0)
		d.house.Tables = append(d.house.Tables, vec{x, y, z + prop.TableHeight})
	}
	for x := west + min(3, middle-west); x < east-1; x += 5.5 {
		out = append(out, furnishing{p.Lantern, geom.At(x+0.4, 0.6, c.hi[2])})
	}
	d.house.Floor[c.use] = vec{middle, 0, z}

	switch c.use {
	case Main:
		doors := float64(-d.width()/2) + 1.5*bay
		d.house.Floor[Main] = vec{doors, 0, z}
		put(p.Hearth, doors+bay-0.1, back-0.3, 180)
		put(p.Rug[d.Shutters], doors+1, 0.2, 90)
		for x := doors + 1.85; x < east-0.9; x += 3 {
			table(x, front+1.15)
		}
		if len(d.Storeys) == 1 {
			put(p.Bookcase, west+0.22, 0, 90)
			put(p.Barrel, west+0.55, back-0.55, 0)
			put(p.Chair, west+0.6, front+0.7, 45)
		}
		if east-doors > 2*bay {
			put(p.Bookcase, east-0.22, back-1.3, 270)
			put(p.Chair, doors+bay+1.5, back-1.4, 300)
		}
	case Side:
		if d.Cellar {
			d.house.Floor[Side] = vec{west + 1, 0, z}
			put(p.Barrel, west+0.55, front+0.55, 0)
			put(p.Sacks, west+1.6, front+0.6, 0)
			break
		}
		put(p.Bed[other], east-0.75, back-1.15, 180)
		put(p.Chest, west+0.8, back-0.4, 180)
		put(p.Rug[other], middle, -0.9, 0)
		put(p.Chair, east-0.5, front+0.6, 315)
	case Upper:
		for x, dye := east-0.8, d.Shutters; x > west+3.5; x, dye = x-2.6, (dye+1)%material.Dyes {
			put(p.Bed[dye], x, back-1.15, 180)
		}
		put(p.Rug[other], middle+0.8, -0.2, 90)
		put(p.Bookcase, east-0.22, -1, 270)
		put(p.Chest, west+2.8, front+0.4, 0)
		table(east-2.4, front+1.15)
	case Cellar:
		for i := range 6 {
			put(p.Barrel, west+0.6+float64(i), back-0.55, float64(40*i))
		}
		put(p.Crate, west+0.6, front+0.6, 5)
		put(p.Crate, west+1.7, front+0.7, 20)
		put(p.Sacks, west+0.7, front+2, 0)
		put(p.Chest, west+0.4, 0.8, 90)
		table(middle-1, front+1.15)
	}
	return out
}
