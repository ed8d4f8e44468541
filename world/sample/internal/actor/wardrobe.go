package actor

import (
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// The names of the armour.
const (
	Breastplate = "Iron Breastplate"
	Helmet      = "Iron Helmet"
)

// Wardrobe is all that can be worn: armour, and each garment of character creation in each colour.
type Wardrobe struct {
	Items []spawn.ItemClass

	hats, shirts, trousers, shoes []dat.Gear
	colours                       []uint32
}

var clothDyes = []struct {
	name string
	rgb  uint32
}{{"Blue", 0x33659F}, {"Brown", 0x75553A}, {"Red", 0xA33B32}, {"Green", 0x4C7D45}, {"Black", 0x3A3A42}}

// cut is the shape of a garment: the parts that it replaces, and how it looks by itself.
type cut struct {
	parts []spawn.PartSwap
	alone geom.Mesh
}

// clothingTable is how a client that is making a character learns of a garment's cut.
func (p *People) clothingTable(c cut) *dat.ClothingTable {
	parts := slice.Map(c.parts, func(swap spawn.PartSwap) dat.ClothedPart {
		return dat.ClothedPart{Part: uint32(swap.Part), GfxObj: swap.Model}
	})
	return &dat.ClothingTable{ID: p.store.NewID(store.ClothingTable), Bodies: []dat.ClothingFit{{Key: manSetup, Parts: parts}, {Key: womanSetup, Parts: parts}}}
}

// dyePalette has one shade, since the sandbox's garments have no others.
func (p *People) dyePalette(colours spawn.SubPalette) dat.DyePalette {
	set := &dat.PaletteSet{ID: p.store.NewID(store.PaletteSet), Palettes: []dat.ID{colours.Palette}}
	p.store.Add(set)
	return dat.DyePalette{PaletteSet: set.ID, Ranges: []dat.ColorRange{{Offset: uint32(colours.Offset), Length: uint32(colours.Length)}}}
}

// Wardrobe stores the clothes and the armour.
func (p *People) Wardrobe() *Wardrobe {
	w := &Wardrobe{}
	for i := range clothDyes {
		w.colours = append(w.colours, uint32(i+1))
	}
	class := uint32(80_000) // above the game's classes
	garment := func(name string, kind spawn.ItemType, dye paint.Dye, c cut) dat.Gear {
		class++
		setup, table := p.folded(c.alone), p.clothingTable(c)
		for i, colour := range clothDyes {
			if dye == paint.Boots { // leather takes a dye only so far
				colour.rgb = paint.RGB(colour.rgb).Mix(paint.RGB(0x40301F), 0.5).ARGB() & 0xFFFFFF
			}
			look := spawn.Look{Palette: p.palette, SubPalettes: []spawn.SubPalette{p.dye(dye, colour.rgb)}}
			item := spawn.ItemClass{
				Name: colour.name + " " + name, Type: kind, Value: 16, Burden: 60, Power: 5, Class: class, Color: w.colours[i],
				Model: spawn.Model{Setup: setup, Scale: 1, Look: look, Icon: p.portrait(c.alone, look)}, Worn: look,
			}
			item.Worn.Parts = c.parts
			w.Items = append(w.Items, item)
			table.Dyes = append(table.Dyes, dat.Dye{Key: item.Color, Icon: item.Icon, Palettes: []dat.DyePalette{p.dyePalette(look.SubPalettes[0])}})
		}
		p.store.Add(table)
		return dat.Gear{Name: name, Weenie: class, ClothingTable: table.ID}
	}
	body, l, r := p.body(false), sides[0], sides[1]
	shirt := func(torso, hips, sleeve geom.Mesh) geom.Mesh {
		return geom.Join(torso, hips.Moved(0, 0, -0.08), sleeve.Turned(geom.North, 28).Moved(-0.19, 0, 0.37), sleeve.Turned(geom.North, -28).Moved(0.19, 0, 0.37))
	}
	pair := func(one geom.Mesh) geom.Mesh { return geom.Join(one.Moved(-0.085, 0, 0), one.Moved(0.085, 0, 0)) }
	swap := func(mesh geom.Mesh, parts ...int) []spawn.PartSwap {
		id := p.store.Mesh(mesh)
		return slice.Map(parts, func(part int) spawn.PartSwap { return spawn.PartSwap{Part: uint8(part), Model: id} })
	}

	hood := geom.Lathe(p.cloth[paint.Felt], 12, ring{0.118, 0}, ring{0.126, 0.03}, ring{0.126, 0.03}, ring{0.112, 0.035}, ring{0.085, 0.12}, ring{0.035, 0.2}, ring{0, 0.27}).
		Scaled(1, 1.1, 1).Turned(geom.East, 18).Moved(0, 0, 0.225)
	w.hats = []dat.Gear{
		garment("Hat", spawn.Hat, paint.Felt, cut{[]spawn.PartSwap{{Part: head, Model: p.hat}}, p.brimmedHat().Turned(geom.East, -10).Scaled(1, 1, 1.6).Turned(geom.East, -8)}),
		garment("Cap", spawn.Hat, paint.Felt, cut{swap(geom.Join(p.head(cropped), hood), head), hood.Turned(geom.East, -25)}),
	}
	robe := p.hips(ring{0.36, -0.82})
	w.shirts = []dat.Gear{
		garment("Tunic", spawn.Shirt, paint.Tunic, cut{nil, shirt(body[chest], body[pelvis], body[l.arm])}),
		garment("Robe", spawn.Shirt, paint.Tunic, cut{swap(robe, pelvis), shirt(body[chest], robe, body[l.arm])}),
	}
	cloth := p.cloth[paint.Trousers]
	baggy := geom.Lathe(cloth, 8, ring{0, -0.5}, ring{0.07, -0.47}, ring{0.11, -0.38}, ring{0.105, -0.2}, ring{0.082, -0.05}, ring{0, 0.04})
	waist := geom.Drum(cloth, 10, 1, 0.16).Scaled(0.17, 0.1, 1).Moved(0, 0, -0.12)
	w.trousers = []dat.Gear{
		garment("Trousers", spawn.Trousers, paint.Trousers, cut{nil, geom.Join(waist, pair(body[l.leg].Scaled(1, 1, 1.4)))}),
		garment("Breeches", spawn.Trousers, paint.Trousers, cut{swap(baggy, l.leg, r.leg), geom.Join(waist, pair(baggy))}),
	}
	foot := geom.Join(body[l.leg+2], body[l.leg+3].Moved(0, 0.11, -0.06))
	stocking := geom.Lathe(cloth, 8, ring{0, -0.45}, ring{0.046, -0.42}, ring{0.06, -0.15}, ring{0.064, 0}, ring{0, 0.05})
	w.shoes = []dat.Gear{
		garment("Boots", spawn.Shoes, paint.Boots, cut{nil, pair(geom.Join(p.bootLeg().Moved(0, 0, 0.41), foot)).Turned(geom.Up, 35)}),
		garment("Shoes", spawn.Shoes, paint.Boots, cut{swap(stocking, l.leg+1, r.leg+1), pair(foot).Turned(geom.Up, 35).Turned(geom.East, -25)}),
	}

	iron, brass := p.store.Colour(0xAEB6C2), p.cloth[paint.Brass]
	plate := geom.Join(geom.Join(
		geom.Lathe(iron, 12, ring{0.19, -0.07}, ring{0.172, 0.04}, ring{0.172, 0.04}, ring{0.215, 0.24}, ring{0.212, 0.35}, ring{0.175, 0.43}, ring{0.07, 0.475}),
		geom.Lathe(brass, 12, ring{0.18, 0.02}, ring{0.186, 0.06})).Scaled(1, 0.78, 1),
		geom.Lathe(brass, 8, ring{0.095, 0.45}, ring{0.075, 0.495}, ring{0.04, 0.48}), geom.Ball(brass, 6, 1).Scaled(0.045, 0.015, 0.045).Moved(0, 0.168, 0.29))
	pauldron := geom.Join(geom.Lathe(iron, 8, ring{0.094, -0.11}, ring{0.09, -0.01}, ring{0.06, 0.055}, ring{0, 0.08}), geom.Lathe(brass, 8, ring{0.097, -0.13}, ring{0.095, -0.105}))
	helmet := geom.Join(geom.Lathe(iron, 12, ring{0.126, 0}, ring{0.118, 0.06}, ring{0.075, 0.125}, ring{0, 0.17}), geom.Lathe(brass, 12, ring{0.13, -0.015}, ring{0.129, 0.02}),
		geom.Lathe(iron, 12, ring{0.136, -0.13}, ring{0.124, -0.01}).Turned(geom.Up, -120)[:8].BothSides(), geom.Box(iron, 0.02, 0.01, 0.09).Moved(0, 0.122, -0.085)).Scaled(1, 1.1, 1).Turned(geom.East, 6).Moved(0, 0, 0.225)
	armour := func(item spawn.ItemClass, c cut) {
		item.Model, item.Worn = spawn.Model{Setup: p.folded(c.alone), Scale: 1, Icon: p.portrait(c.alone, spawn.Look{})}, spawn.Look{Parts: c.parts}
		w.Items = append(w.Items, item)
	}
	armour(spawn.ItemClass{Name: Breastplate, Type: spawn.Armor, Value: 160, Burden: 900, Power: 80, Description: "Dented, but not from the inside."},
		cut{append(swap(plate, chest), swap(geom.Join(body[l.arm], pauldron), l.arm, r.arm)...), shirt(plate, nil, pauldron)})
	armour(spawn.ItemClass{Name: Helmet, Type: spawn.Hat, Value: 60, Burden: 300, Power: 25, Description: "One size fits nobody."},
		cut{swap(geom.Join(p.head(shorn), helmet), head), helmet})
	return w
}

// folded stores a garment as it lies on the ground.
func (p *People) folded(garment geom.Mesh) dat.ID {
	if lo, hi := garment.Bounds(); hi[2]-lo[2] > 0.55 {
		garment = garment.Scaled(1, 0.4, 1).Turned(geom.East, 90)
	}
	lo, hi := garment.Bounds()
	return p.store.Assemble(dat.Setup{}, store.Whole(store.Shape{Drawn: garment.Moved(0, -(lo[1]+hi[1])/2, -lo[2])})).ID
}
