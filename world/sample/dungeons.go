package sample

import (
	"portalscope/world/dat"
	"portalscope/world/sample/internal/dungeon"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/landscape"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/spawn"
)

// vaults is a dungeon that is being filled. Things stand off the lines between
// the middles of its squares, so that a run along the grid meets nothing.
type vaults struct {
	site
	*dungeon.Dungeon
}

func (b *builder) dig(name string, plan dungeon.Plan, recalls ...spawn.Recall) (vaults, error) {
	d, err := b.dungeons.Build(plan)
	if err != nil {
		return vaults{}, err
	}
	landscape.Bedrock(b.store, plan.Block)
	v := vaults{site{b, d.Location}, d}
	v.place(name, d.In(plan.Entry, 0, 0), recalls...)
	return v, nil
}

func square(column, row int) dungeon.Square { return dungeon.Square{Column: column, Row: row} }

// at is east and north of the middle of a square.
func (v vaults) at(column, row int, east, north, heading float64) geom.Frame {
	return v.In(square(column, row), east, north).Facing(heading)
}

func (v vaults) put(model dat.ID, at geom.Frame) {
	r := v.Rooms[v.locate(at).Cell.RoomIndex()]
	r.Objects = append(r.Objects, dat.StaticObject{Model: model, Frame: at.Stored()})
}

// feast is a laid table between two benches.
func (v vaults) feast(at geom.Frame) {
	v.put(v.props.Table, at)
	v.put(v.props.Bench, at.Compose(geom.At(0, 0.8, 0)))
	v.put(v.props.Bench, at.Compose(geom.At(0, -0.8, 0)))
	v.lay(at.Compose(geom.At(0, 0, prop.TableHeight)), 3)
}

// hangBanners puts a banner on the south side of the two pillars north of a hall's square.
func (v vaults) hangBanners(dye material.Dye, column, row int) {
	for _, x := range []float64{-4.99, 4.99} {
		v.put(v.props.Banner[dye], v.at(column, row, x, 4.38, south).Compose(geom.At(0, 0, 0.85)))
	}
}

func (b *builder) meetingHall() error {
	v, err := b.dig(hallName, dungeon.Plan{
		Block: 0x0125, Entry: square(3, 6), EntryCell: 0x01250126,
		Walls: b.m.Sandstone, Floor: b.m.Flags, Banners: material.Red,
		Map: []string{
			"  HHH  ",
			"R+HHH+R",
			"+  +  +",
			"R++R++R",
			"+  +  +",
			"+ HHH +",
			"R+HHH+R+R",
			"+ HHH +",
			"R  v  R",
			"   +   ",
			"R+HHH+R",
			"? HHH +",
			"+ HHH +",
			"R++R++R",
			"   R",
		},
	})
	if err != nil {
		return err
	}
	v.place("Undrawn room", v.at(0, 11, 0, 0, south))
	v.place("Lower hall", v.at(3, 10, 0, 0, south), spawn.RecallPKLiteArena)
	v.portal(townName, v.at(2, 5, 2.6, 2.7, 160))
	v.portal(hubName, v.at(4, 5, -2.6, 2.7, 200))
	for _, x := range []float64{-3, 3} {
		v.put(b.props.Brazier, v.at(3, 5, x, -2.8, 0))
		v.put(b.props.Brazier, v.at(3, 0, x, 2.6, 0))
		v.put(b.props.Brazier, v.at(3, 12, x, -2.6, 0))
	}
	v.hangBanners(material.Red, 3, 6)
	v.put(b.props.Obelisk, v.at(3, 0, 0, 3, 0))
	for _, column := range []int{2, 4} {
		v.feast(v.at(column, 6, 2.5*float64(3-column), 2.5, east))
		v.feast(v.at(column, 7, 2.5*float64(3-column), 2.2, east))
	}
	v.person("Steward", "The hall has seventy-one rooms. One of them, down the ramp, the masons forgot to draw.", v.at(3, 5, 2, -1.8, 200))
	v.person("Archivist", "Every wall here is solid. People keep checking.", v.at(3, 1, -2.5, 2.5, 150))
	v.vendor("Quartermaster", "Sign for it, or pay for it.", v.at(3, 6, -3.2, 2.6, 130), outfitting...)
	v.imp(v.at(3, 6, 3, 2.8, 230))
	v.troll(v.at(3, 11, 2.6, 2.4, 320))
	return nil
}

func (b *builder) hub() error {
	v, err := b.dig(hubName, dungeon.Plan{
		Block: 0x0007, Entry: square(3, 3), Walls: b.m.Ashlar, Floor: b.m.DarkFlags, Banners: material.Blue,
		Map: []string{
			"   R   ",
			"   +   ",
			" HHHHH ",
			" HHHHH ",
			"RHHHHHR",
			"   +   ",
			"  R+R  ",
		},
	})
	if err != nil {
		return err
	}
	v.portal(hallName, v.at(2, 2, 3, 2.4, 160))
	v.portal(townName, v.at(3, 2, -2.6, 2.2, 170))
	v.portal(harbourName, v.at(3, 2, 2.6, 2.2, 190))
	v.portal(marketName, v.at(4, 2, -3, 2.4, 200))
	v.portal(mazeName, v.at(3, 0, 0, 2.8, south))
	for _, x := range []float64{-3, 3} {
		v.put(b.props.Brazier, v.at(3, 4, x, -3, 0))
	}
	v.hangBanners(material.Blue, 3, 3)
	v.person("Warden", "Amber for the towns, violet for what lies below. The Long Deep is through the north door.", v.at(3, 3, -3, 3, 140))
	return nil
}

func (b *builder) marketplace() error {
	v, err := b.dig(marketName, dungeon.Plan{
		Block: 0x016C, Entry: square(4, 4), Walls: b.m.Sandstone, Floor: b.m.WarmFlags, Banners: material.Green,
		Map: []string{
			"  R R R  ",
			"  HHHHH  ",
			"R+HHHHH+R",
			"+ HHHHH +",
			"R+HHHHH+R",
			"+   +   +",
			"R+++R+++R",
		},
	}, spawn.RecallMarketplace)
	if err != nil {
		return err
	}
	v.portal(hubName, v.at(4, 4, 2.7, -2.7, 315))
	v.hangBanners(material.Green, 4, 4)
	traders := []string{"Grocer", "Miller", "Herbalist", "Costermonger", "Cheesemonger", "Spice merchant"}
	for i := range 3 * len(traders) {
		side := float64(i%2*2 - 1)
		at := v.at(3+i/2%3, 3-i/6, 2.5*side, 2.2, south+float64(35*side))
		v.put(b.props.Stall[i%int(material.Dyes)], at)
		v.person(traders[i%len(traders)], "Look as long as you like.", at.Compose(geom.At(0, -1.1, 0)))
	}
	v.person("Porter", "Mind your backs!", v.at(2, 3, 1.3, -1.3, east), v.at(6, 3, -1.3, -1.3, 0))
	return nil
}

func (b *builder) maze() error {
	const columns, rows, cells = 75, 103, 4100
	entry, middle, end := square(2, 2), square(36, 44), square(72, 100)
	v, err := b.dig(mazeName, dungeon.Plan{
		Block: 0x0210, Entry: entry, Walls: b.m.Basalt, Floor: b.m.DarkFlags, Banners: material.Green, Sparse: true,
		Map: dungeon.Maze(columns, rows, cells, entry, middle, end, square(60, 12), square(12, 64), square(54, 68), square(24, 90)),
	})
	if err != nil {
		return err
	}
	v.place(mazeName+", middle", v.In(middle, 0, 0), spawn.RecallPKArena)
	v.place(mazeName+", far end", v.In(end, 0, 0))
	for _, s := range []dungeon.Square{entry, middle, end} {
		v.portal(hubName, v.at(s.Column, s.Row-1, -2.7, -2.7, 160))
	}
	v.portal(mazeName+", far end", v.at(entry.Column, entry.Row-1, 2.7, -2.7, 200))
	return nil
}
