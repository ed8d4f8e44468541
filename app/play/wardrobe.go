package play

import (
	"slices"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// readWardrobe reads the tables of the garments that new characters choose from.
func (r *Rules) readWardrobe(set *dat.Set) {
	var ids []dat.ID
	for _, h := range r.CharGen.Heritages {
		for _, g := range h.Genders {
			for _, gear := range slices.Concat(g.Headgear, g.Shirts, g.Pants, g.Footwear) {
				ids = append(ids, gear.ClothingTable)
			}
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		if table, err := set.ClothingTable(id); err == nil {
			r.wardrobe = append(r.wardrobe, *table)
		}
	}
}

// coloursOf lists those of a gender's colours that a garment can be dyed in. Without its table, any may do.
func (r *Rules) coloursOf(g *dat.Gender, styles []dat.Gear, style uint32) []uint32 {
	if uint64(style) >= uint64(len(styles)) {
		return g.ClothingColors
	}
	table := slice.Pointer(r.wardrobe, func(t dat.ClothingTable) bool { return t.ID == styles[style].ClothingTable })
	if table == nil {
		return g.ClothingColors
	}
	colours := slices.DeleteFunc(slices.Clone(g.ClothingColors), func(colour uint32) bool {
		return !slices.ContainsFunc(table.Dyes, func(dye dat.Dye) bool { return dye.Key == colour && len(dye.Palettes) > 0 })
	})
	if len(colours) == 0 { // it takes no dye, so there is nothing to choose
		return g.ClothingColors[:min(len(g.ClothingColors), 1)]
	}
	return colours
}

// FitColours gives each garment of a draft its first colour, if it does not come in the one that it has.
func (r *Rules) FitColours(d *Draft) {
	_, g, err := r.people(d)
	if err != nil {
		return
	}
	fit := func(worn *msg.Garment, styles []dat.Gear) {
		if colours := r.coloursOf(g, styles, worn.Style); len(colours) > 0 && !slices.Contains(colours, worn.Color) {
			worn.Color = colours[0]
		}
	}
	fit(&d.Looks.Headgear, g.Headgear)
	fit(&d.Looks.Shirt, g.Shirts)
	fit(&d.Looks.Pants, g.Pants)
	fit(&d.Looks.Footwear, g.Footwear)
}
