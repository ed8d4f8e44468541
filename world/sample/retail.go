package sample

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/dungeon"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/house"
	"portalscope/world/sample/internal/landscape"
	"portalscope/world/sample/internal/material"
	"portalscope/world/sample/internal/replica"
	"portalscope/world/sample/internal/room"
	"portalscope/world/sample/internal/sound"
)

// scale is how large a world with a mainland is. Its files have at least these numbers of records.
type scale struct {
	cellRecords, portalRecords, sharpPictures int
	provinces                                 int // each has its own copy of the houses, furniture and room shapes
	firstColumn, lastColumn                   int // of landblocks, besides those that dungeons lie under
}

var retailScale = scale{cellRecords: 805_000, portalRecords: 80_000, sharpPictures: 2_300, provinces: 72, lastColumn: world.BlocksPerSide - 1}

// dungeonSides are the widths of the mazes, each as likely as the next. Their rooms
// number as the game's do: 170 at the median, 750 at the 90th percentile.
var dungeonSides = []int{7, 9, 11, 11, 13, 13, 15, 15, 17, 17, 17, 21, 23, 25, 29, 31, 33, 37, 45, 53}

const (
	villageLayouts = 24
	landmarkChance = 0.04 // of a dry landblock
)

// mainland is an enlarged world that is being written.
type mainland struct {
	scale
	*builder
	*replica.Files
	land               *landscape.Mainland
	villages, dungeons []*room.Block
	copies             []*replica.Province
	inhabited          map[world.LandblockID]bool
	random             *rand.Rand
	progress           Progress
	columns            int // of land, so far
	reported           float64
}

func enlarged(size scale) generator {
	return func(dir string, progress Progress) error {
		m := &mainland{scale: size, progress: progress, inhabited: map[world.LandblockID]bool{}, random: rand.New(rand.NewPCG(1, 1))}
		var err error
		if m.builder, err = build(func(done float64, stage string) { progress.report(done/20, stage) }); err != nil {
			return fmt.Errorf("building the sample world: %w", err)
		}
		w, err := dat.NewWriter(dir, dat.WriterOptions{MasterMap: sound.MasterMap})
		if err != nil {
			return err
		}
		defer w.Abort()
		if err := m.write(w); err != nil {
			return err
		}
		progress.report(0.95, "Writing the directories")
		if err := w.Close(); err != nil {
			return err
		}
		return m.content.Save(dir)
	}
}

func (m *mainland) write(w *dat.Writer) error {
	small := slices.Clone(m.store.Records)
	if err := m.designTemplates(); err != nil {
		return err
	}
	m.Files, m.land = replica.New(w, m.store), landscape.NewMainland(homeIsland, harbourIsland)
	for _, record := range small {
		switch r := record.(type) {
		case *dat.LandBlockInfo:
			m.inhabited[world.CellID(r.ID).Landblock()] = true
			m.AddCell(r)
		case *dat.EnvCell:
			m.AddCell(r)
		}
	}
	for len(m.copies) < m.provinces && m.Err == nil {
		m.copies = append(m.copies, m.NewProvince(slices.Concat(m.villages, m.dungeons)))
		m.report("Copying models")
	}
	m.AddWares(m.props.Crate, m.portalRecords, m.sharpPictures, func() { m.report("Painting wares") })
	for x := max(m.firstColumn, landscape.BedrockColumns); x <= m.lastColumn && m.Err == nil; x++ {
		m.settle(x)
		m.columns++
		m.report("Raising the mainland")
	}
	m.digDungeons()
	return m.Err
}

// report tells of every twentieth of the work.
func (m *mainland) report(stage string) {
	share := func(n, of int) float64 { return min(1, float64(n)/float64(of)) }
	done := 0.05 + float64(0.29*(share(m.PortalRecords, m.portalRecords)+share(m.columns, world.BlocksPerSide)+share(m.CellRecords, m.cellRecords)))
	if done >= m.reported+0.05 {
		m.reported = done
		m.progress.report(done, stage)
	}
}

func (m *mainland) designTemplates() error {
	for range villageLayouts {
		m.villages = append(m.villages, m.village())
	}
	stones := []geom.Material{m.m.Sandstone, m.m.Ashlar, m.m.Basalt}
	for i, side := range dungeonSides {
		d, err := m.builder.dungeons.Build(dungeon.Plan{
			Entry: square(2, 2), Walls: stones[i%len(stones)], Floor: m.m.DarkFlags, Banners: material.Dye(i % int(material.Dyes)),
			Map: dungeon.Maze(side, side, side*side*3/5+4, square(2, 2)),
		})
		if err != nil {
			return err
		}
		m.dungeons = append(m.dungeons, d.Block)
	}
	return nil
}

// village is houses on both sides of a street, each in a land cell of its own.
func (m *mainland) village() *room.Block {
	const plots, street = landscape.VillageTo - landscape.VillageFrom, landscape.VillageStreet * world.CellSize
	d, block := m.designs, room.NewBlock(m.store, 0)
	houses := []*house.House{d.cottage, d.stoneCottage, d.whiteGable, d.ochreGable, d.terrace, d.tavern, d.guildhall}
	for _, plot := range m.random.Perm(2 * plots)[:2+m.random.IntN(9)] {
		x, side := (float64(landscape.VillageFrom+plot/2)+0.5)*world.CellSize, float64(plot%2*2-1)
		at := geom.At(x, street+float64(side*world.CellSize/2), homeIsland.Level).Facing(90 - float64(90*side))
		houses[m.random.IntN(len(houses))].Build(block, at, plot%3 == 0)
		block.Place(m.props.Lamp, at.Compose(geom.At(5, -7, 0)))
		block.Place(m.props.Crate, at.Compose(geom.At(-10.5, -6, 0)))
		block.Place(m.props.Oak, at.Compose(geom.At(3, 16, 0)))
	}
	return block
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// settle writes a column of land, with its villages and landmarks.
func (m *mainland) settle(x int) {
	const middle = world.BlockSize / 2
	for _, b := range m.land.Column(x) {
		id := world.CellID(b.ID).Landblock()
		height, dry := landscape.Clearing(&b)
		switch b.HasInfo = true; {
		case m.inhabited[id]:
		case m.land.Village(id):
			pick(m.random, m.copies).Place(pick(m.random, m.villages), id)
		case dry && m.random.Float64() < landmarkChance:
			landmark := &room.Block{Info: &dat.LandBlockInfo{}}
			landmark.Place(m.props.Crate, geom.At(middle, middle, height))
			pick(m.random, m.copies).Place(landmark, id)
		default:
			b.HasInfo = false
		}
		m.AddCell(&b)
	}
}

// digDungeons writes the columns of bedrock, with dungeons under them until the cell file is full.
func (m *mainland) digDungeons() {
	const northernmost = 0xF8 // the game takes what lies beyond for islands
	terrainLeft := landscape.BedrockColumns * world.BlocksPerSide
	for x := range landscape.BedrockColumns {
		for _, b := range m.land.Column(x) {
			id := world.CellID(b.ID).Landblock()
			b.HasInfo = m.inhabited[id]
			if !b.HasInfo && id.Y() < northernmost && m.CellRecords+terrainLeft < m.cellRecords && m.Err == nil {
				b.HasInfo = true
				pick(m.random, m.copies).Place(pick(m.random, m.dungeons), id)
				m.report("Digging dungeons")
			}
			m.AddCell(&b)
			terrainLeft--
		}
	}
}
