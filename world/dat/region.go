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
	declared(c, &r.Grid)
	for i := range r.Heights {
		if c.floats(&r.Heights[i]); !world.V(0, 0, r.Heights[i]).Finite() {
			c.fail("height %d is not a finite number", i)
		}
	}
	declared(c, &r.Calendar)
	parts := flags(c, &r.Parts, when(len(r.Sky.Days) > 0, RegionHasSky)|when(len(r.Sounds) > 0, RegionHasSounds)|
		when(len(r.Scenes) > 0, RegionHasScenes)|when(r.Misc != RegionMisc{}, RegionHasMisc))
	if parts&RegionHasSky != 0 {
		declared(c, &r.Sky)
	}
	if parts&RegionHasSounds != 0 {
		declared(c, &r.Sounds)
	}
	if parts&RegionHasScenes != 0 {
		declared(c, &r.Scenes)
	}
	declared(c, &r.Terrains) // whatever its flag says
	if technique := c.number(4, 0); technique != 0 {
		c.fail("the ground is textured by technique %d, and only blending (0) is supported", technique)
	}
	declared(c, &r.Land)
	if parts&RegionHasMisc != 0 {
		declared(c, &r.Misc)
	}
}
