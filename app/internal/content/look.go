package content

import (
	"cmp"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/spawn"
)

// garment is a clothing table with the dye and the shade that it is worn in.
type garment struct {
	table    dat.ID
	dye      uint32
	shade    float64
	priority uint32
}

func (w weenie) asGarment() garment {
	return garment{w.record(recordClothing), whole(w.value(ints, intDye)), w.value(floats, floatShade).Number, whole(w.value(ints, intPriority))}
}

// lookOf is a weenie's own colours, under what it wears, under the changes that it lists.
func (s *Source) lookOf(w weenie) spawn.Look {
	const wielded, grain = 2, 8
	look := spawn.Look{Palette: w.record(recordPalette)}
	var worn []garment
	for _, row := range w.rows[outfits] {
		if whole(cell(outfits, row, "destination_type")) == wielded {
			g := s.folder.weenie(whole(cell(outfits, row, "weenie_class_id"))).asGarment()
			g.dye, g.shade = cmp.Or(whole(cell(outfits, row, "palette")), g.dye), cmp.Or(cell(outfits, row, "shade").Number, g.shade)
			worn = append(worn, g)
		}
	}
	slices.SortStableFunc(worn, func(a, b garment) int { return cmp.Compare(a.priority, b.priority) })
	for _, g := range append([]garment{w.asGarment()}, worn...) {
		s.putOn(&look, w.record(recordSetup), g)
	}
	for _, row := range w.rows[palettes] {
		v := row.Values[2:]
		look.SubPalettes = append(look.SubPalettes, spawn.SubPalette{Palette: dat.ID(whole(v[0])), Offset: grain * int(uint8(whole(v[1]))), Length: grain * int(uint8(whole(v[2])))})
	}
	for _, row := range w.rows[textures] {
		v := row.Values[2:]
		look.Textures = append(look.Textures, spawn.TextureSwap{Part: uint8(whole(v[0])), Old: dat.ID(whole(v[1])), New: dat.ID(whole(v[2]))})
	}
	for _, row := range w.rows[parts] {
		v := row.Values[2:]
		look.Parts = append(look.Parts, spawn.PartSwap{Part: uint8(whole(v[0])), Model: dat.ID(whole(v[1]))})
	}
	if look.Palette == 0 {
		look.SubPalettes = nil // there is nothing for them to change
	}
	return look
}

// putOn does nothing with a garment that the DAT files lack, or that is not made for the body.
func (s *Source) putOn(look *spawn.Look, body dat.ID, g garment) {
	if g.table == 0 {
		return
	}
	table, err := s.set.ClothingTable(g.table)
	if err != nil {
		return
	}
	fit := slices.IndexFunc(table.Bodies, func(fit dat.ClothingFit) bool { return fit.Key == body })
	if fit < 0 {
		return
	}
	for _, part := range table.Bodies[fit].Parts {
		look.Parts = append(look.Parts, spawn.PartSwap{Part: uint8(part.Part), Model: part.GfxObj})
		for _, swap := range part.Textures {
			look.Textures = append(look.Textures, spawn.TextureSwap{Part: uint8(part.Part), Old: swap.Old, New: swap.New})
		}
	}
	if len(table.Dyes) == 0 || g.dye == 0 && g.shade == 0 {
		return
	}
	dye := max(0, slices.IndexFunc(table.Dyes, func(d dat.Dye) bool { return d.Key == g.dye }))
	for _, colours := range table.Dyes[dye].Palettes {
		set, err := s.set.PaletteSet(colours.PaletteSet)
		if err != nil || set.Shade(g.shade) == 0 {
			continue
		}
		for _, r := range colours.Ranges {
			look.SubPalettes = append(look.SubPalettes, spawn.SubPalette{Palette: set.Shade(g.shade), Offset: int(r.Offset), Length: int(r.Length)})
		}
	}
}
