package quirk

import (
	"fmt"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

func (w *World) tables(lair world.Location) {
	w.charGen(all[*dat.CharGen](w)[0], lair)
	w.clothing()

	spells, set := all[*dat.SpellTable](w)[0], dat.SpellSet{Key: 138}
	for pieces := range uint32(50) {
		set.Tiers = append(set.Tiers, dat.SpellTier{Pieces: pieces + 1, Spells: []uint32{spells.Spells[0].Key}})
	}
	spells.Sets = append(spells.Sets, set)
}

// charGen has five starting areas, four of them named for towns but in an academy, and 13 heritages, two of them unlike the rest.
func (w *World) charGen(table *dat.CharGen, lair world.Location) {
	const heritages, insects = 13, 2
	table.StarterAreas = nil
	for i, name := range []string{"Alderbrook", "Saltmere", "Eastwick", "Fellfoot"} {
		at := world.Position{Cell: []world.CellID{firstRoom, secondRoom}[i%2], Frame: wakingSpot.Stored()}
		table.StarterAreas = append(table.StarterAreas, dat.StarterArea{Name: name, Locations: []world.Position{at}})
	}
	table.StarterAreas = append(table.StarterAreas, dat.StarterArea{Name: "Lair", Locations: []world.Position{lair.Position}})

	for i, own := len(table.Heritages), len(table.Heritages); i < heritages; i++ {
		h := table.Heritages[i%own]
		h.Key, h.Name, h.SecondaryStartAreas = uint32(i+1), fmt.Sprintf("%s %d", h.Name, i/own+1), []int32{2, 3}
		if i >= heritages-insects {
			h.Name, h.AttributeCredits, h.SkillCredits = fmt.Sprintf("Burrower %d", i+insects+1-heritages), 60, 68
			h.PrimaryStartAreas, h.SecondaryStartAreas, h.Genders = []int32{4}, nil, h.Genders[:1]
			h.Templates = []dat.Template{{Name: "Drone", Strength: 10, Endurance: 10, Coordination: 10, Quickness: 10, Focus: 10, Self: 10}}
		}
		table.Heritages = append(table.Heritages, h)
	}
}

// clothing has each garment lack a colour, swap a texture that nothing wears, and change a part that no body has.
func (w *World) clothing() {
	const noPart = 40
	nothing := w.texture(all[*dat.RenderSurface](w)[0].ID)
	for i, table := range all[*dat.ClothingTable](w) {
		if len(table.Dyes) > 1 {
			table.Dyes = slices.Delete(table.Dyes, i%len(table.Dyes), i%len(table.Dyes)+1)
		}
		for k := range table.Bodies {
			fit := &table.Bodies[k]
			fit.Parts = append(slices.Clone(fit.Parts), dat.ClothedPart{Part: noPart, GfxObj: anchorMesh})
			fit.Parts[0].Textures = append(slices.Clone(fit.Parts[0].Textures), dat.ClothedTexture{Old: nothing, New: nothing})
		}
	}
}
