package sample

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/house"
	"portalscope/world/sample/internal/material"
)

// designs are the houses that both towns are made of.
type designs struct {
	cottage, stoneCottage           *house.House
	whiteGable, ochreGable, terrace *house.House
	tavern, guildhall               *house.House
}

func (b *builder) designHouses() {
	m := b.m
	design := func(p house.Plan) *house.House { return house.Design(b.store, m, b.props, p) }
	townhouse := func(lower house.Storey, upper geom.Material) []house.Storey {
		lower.Front, lower.Back, lower.Sides = "gDw.w", "g...g", ".gg."
		return []house.Storey{lower, {Front: "w.g.w", Back: "g.w.g", Sides: ".gg.", Walling: upper, Framed: true}}
	}
	b.designs = designs{
		cottage: design(house.Plan{Roof: m.Thatch, Thatched: true, Shutters: material.Green,
			Storeys: []house.Storey{{Front: "wDw.w", Back: "g...g", Sides: ".g.", Walling: m.Limewash, Framed: true}}}),
		stoneCottage: design(house.Plan{Roof: m.Slates, Shutters: material.Red, Dormers: 2,
			Storeys: []house.Storey{{Front: "wDw.w", Back: "g..Dg", Sides: ".g.", Walling: m.Rubble}}}),
		whiteGable: design(house.Plan{Roof: m.Tiles, GableFront: true, Shutters: material.Blue,
			Storeys: townhouse(house.Storey{Walling: m.Ashlar}, m.Limewash)}),
		ochreGable: design(house.Plan{Roof: m.Slates, GableFront: true, Shutters: material.Green,
			Storeys: townhouse(house.Storey{Walling: m.Ochre, Framed: true}, m.Ochre)}),
		terrace: design(house.Plan{Roof: m.Tiles, Dormers: 2, Shutters: material.Blue,
			Storeys: townhouse(house.Storey{Walling: m.Sandstone}, m.Rose)}),
		tavern: design(house.Plan{Roof: m.Tiles, Dormers: 3, Shutters: material.Red, Cellar: true, Storeys: []house.Storey{
			{Front: "gDww.wg", Back: "g.g..Dg", Sides: ".gg.", Walling: m.Rubble},
			{Front: "w.gwg.w", Back: "g.g.g.g", Sides: ".gg.", Walling: m.Limewash, Framed: true}}}),
		guildhall: design(house.Plan{Roof: m.Slates, Tower: true, Shutters: material.Red, Storeys: []house.Storey{
			{Front: "gDw.wwg", Back: "g.g...g", Sides: ".gg.", Walling: m.Sandstone},
			{Front: "gw.w.wg", Back: "g.g.g.g", Sides: ".gg.", Walling: m.Sandstone}}}),
	}
}
