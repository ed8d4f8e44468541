package dat

import "portalscope/world"

// Region holds what is common to the whole world: heights, calendar, sky and terrain.
type Region struct {
	ID       ID
	Number   uint32
	Version  uint32 // 3 at the end of retail
	Name     string
	Grid     Grid
	Heights  [256]float32 // metres for each height index of a LandBlock; not linear
	Calendar Calendar
	Parts    RegionParts
	Sky      Sky
	Sounds   []AmbientTable
	Scenes   []SceneType
	Terrains []TerrainType // by Terrain.Type
	Land     LandSurface
	Misc     RegionMisc
}

// RegionParts says which optional parts a Region has.
type RegionParts uint32

// The parts of a Region.
const (
	RegionHasSounds  RegionParts = 0x001
	RegionHasScenes  RegionParts = 0x002
	RegionHasTerrain RegionParts = 0x004
	RegionHasSky     RegionParts = 0x010
	RegionHasMisc    RegionParts = 0x200
)

// Grid repeats the land grid's constants. The game ignores it; package world has the values.
type Grid struct {
	BlocksLong, BlocksWide int32
	CellSize               float32
	CellsPerSide           int32
	VerticesPerCell        int32
	MaxObjectHeight        float32
	SkyHeight              float32
	RoadWidth              float32
}

// Calendar turns the server's clock into a date and a time of day.
type Calendar struct {
	ZeroTimeOfYear float64
	ZeroYear       uint32
	DayLength      float32 // real seconds
	DaysPerYear    uint32
	YearSuffix     string
	TimesOfDay     []TimeOfDay
	Weekdays       []string
	Seasons        []Season
}

// TimeOfDay is a named part of the day.
type TimeOfDay struct {
	Begin float32 // fraction of the day
	Night bool
	Name  string
}

// Season is a month.
type Season struct {
	Begin uint32 // day of the year
	Name  string
}

// Sky holds each kind of day.
type Sky struct {
	TickSize      float64
	LightTickSize float64
	Days          []DayGroup
}

// DayGroup is one kind of weather.
type DayGroup struct {
	Chance  float32
	Name    string
	Objects []SkyObject
	Times   []SkyTime
}

// SkyObject is a dome, sun, moon or cloud layer. Equal begin and end times mean always shown.
type SkyObject struct {
	BeginTime, EndTime   float32 // fractions of the day
	BeginAngle, EndAngle float32 // degrees
	TexVelocity          UV
	GfxObj               ID
	Script               ID // a PhysicsScript, or 0
	Properties           uint32
}

// SkyTime is the light and fog at one moment; the moments are blended between.
type SkyTime struct {
	Begin                float32 // fraction of the day
	SunBright            float32
	SunHeading, SunPitch float32 // degrees
	SunColor             Color
	AmbientBright        float32
	AmbientColor         Color
	FogNear, FogFar      float32
	FogColor             Color
	FogMode              uint32
	Changes              []SkyChange
}

// SkyChange alters a sky object from a SkyTime on.
type SkyChange struct {
	Object      uint32 // index into DayGroup.Objects
	GfxObj      ID     // 0 keeps the object's own
	Rotate      float32
	Transparent float32 // -1 keeps the object's own
	Luminosity  float32
	MaxBright   float32
}

// AmbientTable lists the sounds of one kind of place.
type AmbientTable struct {
	SoundTable ID
	Sounds     []AmbientSound
}

// AmbientSound is heard now and then, or all the time when Chance is 0.
type AmbientSound struct {
	Sound            uint32
	Volume, Chance   float32
	MinRate, MaxRate float32
}

// SceneType lists the Scenes among which a terrain corner chooses.
type SceneType struct {
	Sounds int32 // index into Region.Sounds, or -1
	Scenes []ID
}

// TerrainType is one kind of ground.
type TerrainType struct {
	Name       string
	Color      Color   // on the map
	SceneTypes []int32 // by Terrain.Scenery: an index into Region.Scenes, or -1
}

// LandSurface holds the textures of the ground and the maps that blend them.
type LandSurface struct {
	BaseSize   uint32
	CornerMaps []BlendMap
	SideMaps   []BlendMap
	RoadMaps   []BlendMap
	Textures   []TerrainTexture // one more than there are terrain types: RoadTerrain
}

// RoadTerrain is the TerrainTexture.Terrain of roads.
const RoadTerrain = 0x20

// BlendMap is a mask in which 0 shows the overlay.
type BlendMap struct {
	Code    uint32 // a bit for each corner that it covers
	Texture ID     // a SurfaceTexture
}

// TerrainTexture is the look of one kind of ground.
type TerrainTexture struct {
	Terrain                  uint32
	Texture                  ID // a SurfaceTexture
	Tiling                   uint32
	MaxBright, MinBright     uint32
	MaxSaturate, MinSaturate uint32
	MaxHue, MinHue           uint32
	DetailTiling             uint32
	Detail                   ID
}

// RegionMisc holds a few loose ids.
type RegionMisc struct {
	Version                 uint32
	GameMap, TestMap        ID
	TestMapSize             uint32
	ClearCell, ClearMonster ID
}

func (r *Region) code(c *codec) {
	ownID(c, &r.ID)
	u32s(c, &r.Number, &r.Version)
	c.paddedText(&r.Name)
	r.Grid.code(c)
	for i := range r.Heights {
		if c.floats(&r.Heights[i]); !world.V(0, 0, r.Heights[i]).Finite() {
			c.fail("height %d is not a finite number", i)
		}
	}
	r.Calendar.code(c)
	parts := flags(c, &r.Parts, when(len(r.Sky.Days) > 0, RegionHasSky)|when(len(r.Sounds) > 0, RegionHasSounds)|
		when(len(r.Scenes) > 0, RegionHasScenes)|when(r.Misc != RegionMisc{}, RegionHasMisc))
	if parts&RegionHasSky != 0 {
		c.double(&r.Sky.TickSize)
		c.double(&r.Sky.LightTickSize)
		list(c, 4, &r.Sky.Days, 16, (*DayGroup).code)
	}
	if parts&RegionHasSounds != 0 {
		list(c, 4, &r.Sounds, 8, (*AmbientTable).code)
	}
	if parts&RegionHasScenes != 0 {
		list(c, 4, &r.Scenes, 8, (*SceneType).code)
	}
	list(c, 4, &r.Terrains, 12, (*TerrainType).code) // whatever its flag says
	r.Land.code(c)
	if parts&RegionHasMisc != 0 {
		r.Misc.code(c)
	}
}

func (g *Grid) code(c *codec) {
	u32s(c, &g.BlocksLong, &g.BlocksWide)
	c.floats(&g.CellSize)
	u32s(c, &g.CellsPerSide, &g.VerticesPerCell)
	c.floats(&g.MaxObjectHeight, &g.SkyHeight, &g.RoadWidth)
}

func (k *Calendar) code(c *codec) {
	c.double(&k.ZeroTimeOfYear)
	u32(c, &k.ZeroYear)
	c.floats(&k.DayLength)
	u32(c, &k.DaysPerYear)
	c.paddedText(&k.YearSuffix)
	list(c, 4, &k.TimesOfDay, 12, func(t *TimeOfDay, c *codec) {
		c.floats(&t.Begin)
		c.bool(4, &t.Night)
		c.paddedText(&t.Name)
	})
	list(c, 4, &k.Weekdays, 4, func(day *string, c *codec) { c.paddedText(day) })
	list(c, 4, &k.Seasons, 8, func(s *Season, c *codec) {
		u32(c, &s.Begin)
		c.paddedText(&s.Name)
	})
}

func (d *DayGroup) code(c *codec) {
	c.floats(&d.Chance)
	c.paddedText(&d.Name)
	list(c, 4, &d.Objects, 36, func(o *SkyObject, c *codec) {
		c.floats(&o.BeginTime, &o.EndTime, &o.BeginAngle, &o.EndAngle)
		c.uv(&o.TexVelocity)
		u32s(c, &o.GfxObj, &o.Script)
		u32(c, &o.Properties)
	})
	list(c, 4, &d.Times, 48, (*SkyTime).code)
}

func (t *SkyTime) code(c *codec) {
	c.floats(&t.Begin, &t.SunBright, &t.SunHeading, &t.SunPitch)
	u32(c, &t.SunColor)
	c.floats(&t.AmbientBright)
	u32(c, &t.AmbientColor)
	c.floats(&t.FogNear, &t.FogFar)
	u32(c, &t.FogColor)
	u32(c, &t.FogMode)
	list(c, 4, &t.Changes, 24, func(s *SkyChange, c *codec) {
		u32(c, &s.Object)
		u32(c, &s.GfxObj)
		c.floats(&s.Rotate, &s.Transparent, &s.Luminosity, &s.MaxBright)
	})
}

func (t *AmbientTable) code(c *codec) {
	u32(c, &t.SoundTable)
	list(c, 4, &t.Sounds, 20, func(s *AmbientSound, c *codec) {
		u32(c, &s.Sound)
		c.floats(&s.Volume, &s.Chance, &s.MinRate, &s.MaxRate)
	})
}

func (t *SceneType) code(c *codec) {
	u32(c, &t.Sounds)
	dwordList(c, 4, &t.Scenes)
}

func (t *TerrainType) code(c *codec) {
	c.paddedText(&t.Name)
	u32(c, &t.Color)
	dwordList(c, 4, &t.SceneTypes)
}

func (l *LandSurface) code(c *codec) {
	if technique := c.number(4, 0); technique != 0 {
		c.fail("the ground is textured by technique %d, and only blending (0) is supported", technique)
	}
	u32(c, &l.BaseSize)
	for _, maps := range []*[]BlendMap{&l.CornerMaps, &l.SideMaps, &l.RoadMaps} {
		list(c, 4, maps, 8, func(m *BlendMap, c *codec) {
			u32(c, &m.Code)
			u32(c, &m.Texture)
		})
	}
	list(c, 4, &l.Textures, 44, func(t *TerrainTexture, c *codec) {
		u32(c, &t.Terrain)
		u32(c, &t.Texture)
		u32s(c, &t.Tiling, &t.MaxBright, &t.MinBright, &t.MaxSaturate, &t.MinSaturate, &t.MaxHue, &t.MinHue, &t.DetailTiling)
		u32(c, &t.Detail)
	})
}

func (m *RegionMisc) code(c *codec) {
	u32(c, &m.Version)
	u32s(c, &m.GameMap, &m.TestMap)
	u32(c, &m.TestMapSize)
	u32s(c, &m.ClearCell, &m.ClearMonster)
}
