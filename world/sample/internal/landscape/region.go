// Package landscape owns the sample world's outdoors: the islands' terrain, and the
// Region that gives it its ground textures, scenery, calendar and sky.
package landscape

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/prop"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
)

// The terrain types in use. The game knows water by its numbers, 16 to 20.
const (
	barrenRock  = 0
	grassland   = 1
	lushGrass   = 3
	packedDirt  = 7
	patchyGrass = 9
	sand        = 10
	snow        = 15
	freshWater  = 17
	shallowSea  = 18
	deepSea     = 20
	forestFloor = 21

	terrainTypes = 32
)

// What grows around a terrain corner.
const (
	bare = iota
	meadow
	broadleaves
	conifers
	scree
	water // which no corner names: it is what bare means there
)

// heightStep is the metres between one height index and the next.
const heightStep = 2

// Region stores the region, named name, with all that it refers to.
func Region(s *store.Store, props *prop.Set, name string) *dat.Region {
	r := &dat.Region{
		ID: dat.RegionID, Number: 1, Version: 3, Name: name,
		Grid: dat.Grid{
			BlocksLong: world.BlocksPerSide, BlocksWide: world.BlocksPerSide, CellSize: world.CellSize, CellsPerSide: world.CellsPerSide,
			VerticesPerCell: 1, MaxObjectHeight: 200, SkyHeight: 1000, RoadWidth: 5,
		},
		Parts:    dat.RegionHasSounds | dat.RegionHasScenes | dat.RegionHasSky | dat.RegionHasMisc,
		Calendar: calendar(), Sky: sky(s), Scenes: scenes(s, props), Sounds: sound.Ambience(s), Misc: dat.RegionMisc{Version: 1},
	}
	for i := range r.Heights {
		r.Heights[i] = float32(heightStep * i)
	}
	r.Terrains, r.Land = ground(s, len(r.Scenes))
	s.Add(r)
	return r
}

func calendar() dat.Calendar {
	const dayLength, hours, months, daysPerMonth = 7620, 16, 12, 30
	c := dat.Calendar{
		ZeroTimeOfYear: 0.42 * dayLength, // a clock at zero is in the late morning
		ZeroYear:       1, DayLength: dayLength, DaysPerYear: months * daysPerMonth, YearSuffix: "A.F.",
		Weekdays: []string{"Plough", "Mill", "Market", "Forge", "Harbour", "Rest"},
	}
	for i := range hours {
		c.TimesOfDay = append(c.TimesOfDay, dat.TimeOfDay{Begin: float32(i) / hours, Night: i < 3 || i > 13, Name: fmt.Sprintf("Bell %d", i+1)})
	}
	for i, name := range [months]string{"Thaw", "Sowing", "Blossom", "Hay", "Highsun", "Barley", "Apples", "Leaffall", "Mists", "Frost", "Longnight", "Snow"} {
		c.Seasons = append(c.Seasons, dat.Season{Begin: uint32(i * daysPerMonth), Name: name})
	}
	return c
}

func ground(s *store.Store, sceneTypes int) ([]dat.TerrainType, dat.LandSurface) {
	type look struct {
		name    string
		texture dat.ID
		colour  dat.Color
		tiling  uint32
	}
	rgb := paint.RGB
	painted := func(name string, tiling uint32, img *paint.Image) look {
		return look{name, s.Picture(img, dat.FormatLandscapeRGB), dat.Color(img.Mean().ARGB()), tiling}
	}
	looks := map[int]look{
		barrenRock:      painted("Rock", 1, paint.Rock(rgb(0x6F6E6C), rgb(0xA7A196))),
		grassland:       painted("Grassland", 6, paint.Grass(rgb(0x64893E), rgb(0x88A54E), 16)),
		lushGrass:       painted("Lush grass", 6, paint.Grass(rgb(0x557F3A), rgb(0x7A9E49), 44)),
		packedDirt:      painted("Packed dirt", 4, paint.Soil(rgb(0x84694A), rgb(0xA58B63), 160)),
		patchyGrass:     painted("Upland grass", 5, paint.Grass(rgb(0x788F45), rgb(0x9FA85A), 0)),
		sand:            painted("Sand", 4, paint.Soil(rgb(0xCDB987), rgb(0xE2D3A4), 50)),
		snow:            painted("Snow", 2, paint.Soil(rgb(0xDCE4F0), rgb(0xFBFCFF), 0)),
		freshWater:      painted("Lake", 2, paint.Water(rgb(0x2F6C8C), rgb(0x4F97AE))),
		shallowSea:      painted("Shallow sea", 1, paint.Water(rgb(0x35869E), rgb(0x5AB0B8))),
		deepSea:         painted("Deep sea", 1, paint.Water(rgb(0x245A8A), rgb(0x3A7CA8))),
		forestFloor:     painted("Forest floor", 5, paint.Grass(rgb(0x4C6C35), rgb(0x6B8441), 0)),
		dat.RoadTerrain: painted("Road", 7, paint.Cobbles(rgb(0xA09D96), rgb(0xB9AA90), rgb(0x6F6A56), 11, 14)),
	}
	mask := func(code uint32, img *paint.Image) dat.BlendMap {
		return dat.BlendMap{Code: code, Texture: s.Picture(img, dat.FormatLandscapeAlpha)}
	}
	const southWest, southEast, northWest = 1, 2, 8
	land := dat.LandSurface{
		BaseSize: 256,
		SideMaps: []dat.BlendMap{mask(northWest|southWest, paint.SideBlend())},
		RoadMaps: []dat.BlendMap{mask(northWest|southWest, paint.RoadSide()), mask(northWest|southEast, paint.RoadDiagonal()), mask(northWest, paint.RoadCorner())},
	}
	for variant := range 4 {
		land.CornerMaps = append(land.CornerMaps, mask(northWest, paint.CornerBlend(variant)))
	}
	detail := s.Picture(paint.Cloth(rgb(0x808080)), dat.FormatLandscapeRGB)

	growth := make([]int32, 32) // a corner's scenery number is its scene type
	for i := range sceneTypes {
		growth[i] = int32(i)
	}
	afloat := append([]int32{water}, growth[1:]...)
	var types []dat.TerrainType
	for i := range terrainTypes + 1 {
		l, ok := looks[i]
		if !ok {
			l = looks[packedDirt]
		}
		land.Textures = append(land.Textures, dat.TerrainTexture{
			Terrain: uint32(i), Texture: l.texture, Tiling: l.tiling, Detail: detail, DetailTiling: 4,
			MaxBright: 100, MinBright: 100, MaxSaturate: 100, MinSaturate: 100, MaxHue: 50, MinHue: 50,
		})
		if i >= freshWater && i <= deepSea {
			types = append(types, dat.TerrainType{Name: l.name, Color: l.colour, SceneTypes: afloat})
		} else if i < terrainTypes {
			types = append(types, dat.TerrainType{Name: l.name, Color: l.colour, SceneTypes: growth})
		}
	}
	return types, land
}

func scenes(s *store.Store, p *prop.Set) []dat.SceneType {
	type plant struct {
		model     dat.ID
		frequency float32
	}
	scene := func(plants ...plant) dat.ID {
		// Each plant has its own part of the ground around the corner, so that few overlap.
		plots := []world.Vec3{world.V(6, 6, 0), world.V(-6, -6, 0), world.V(-6, 6, 0), world.V(6, -6, 0)}
		record := &dat.Scene{ID: s.NewID(store.Scene)}
		for i, p := range plants {
			record.Objects = append(record.Objects, dat.SceneObject{
				Model: p.model, Frame: world.At(plots[i%len(plots)]), Frequency: p.frequency, DisplaceX: 5, DisplaceY: 5,
				MinScale: 0.85, MaxScale: 1.5, MaxRotation: 360, MinSlope: 0.75, MaxSlope: 1,
			})
		}
		s.Add(record)
		return record.ID
	}
	of := func(sounds int32, scenes ...dat.ID) dat.SceneType {
		return dat.SceneType{Sounds: sounds, Scenes: scenes}
	}
	return []dat.SceneType{
		bare:  of(sound.Meadow),
		water: of(sound.Water),
		meadow: of(sound.Meadow,
			scene(plant{p.Oak, 0.2}, plant{p.Bush, 0.35}, plant{p.Flowers, 0.5}, plant{p.Grass, 0.6}),
			scene(plant{p.Birch, 0.2}, plant{p.Boulder, 0.12}, plant{p.Bluebells, 0.5}, plant{p.Grass, 0.6})),
		broadleaves: of(sound.Woods,
			scene(plant{p.Oak, 0.9}, plant{p.Oak, 0.7}, plant{p.Birch, 0.7}, plant{p.Bush, 0.6}),
			scene(plant{p.Oak, 0.9}, plant{p.Maple, 0.45}, plant{p.Pine, 0.4}, plant{p.Birch, 0.6})),
		conifers: of(sound.Woods, scene(plant{p.Pine, 0.95}, plant{p.Pine, 0.85}, plant{p.Pine, 0.6}, plant{p.Boulder, 0.15})),
		scree:    of(sound.Heights, scene(plant{p.Boulder, 0.4}, plant{p.Pine, 0.15})),
	}
}
