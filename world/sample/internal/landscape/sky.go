package landscape

import (
	"math"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

// The sky's objects, in the order in which they are drawn.
const (
	firmament = iota
	stars
	sun
	moon
	clouds
)

const skyRadius = 900

// moment is the light at one time of a clear day.
type moment struct {
	begin                float32
	heading, pitch       float32 // of the sun, or by night the moon
	direct, ambient      float32
	sunlight, shade, fog dat.Color
	daylight             float32 // per cent
}

var moments = []moment{
	{0, 180, 50, 0.22, 0.3, 0x9FB4E8, 0xA8B8F0, 0x161D33, 12},
	{0.16, 100, 20, 0.15, 0.32, 0x9FB4E8, 0xB0B8F0, 0x262C4A, 16},
	{0.23, 95, 12, 0.55, 0.45, 0xFFB884, 0xDCD0F0, 0xE0B496, 62},
	{0.32, 120, 35, 0.68, 0.54, 0xFFEED2, 0xDCE6FF, 0xBCD4EC, 100},
	{0.5, 160, 48, 0.68, 0.56, 0xFFF1D4, 0xDCE6FF, 0xB8D2EE, 100},
	{0.72, 245, 33, 0.62, 0.57, 0xFFE8C4, 0xE4E8FF, 0xD0DAE6, 100},
	{0.82, 266, 10, 0.58, 0.44, 0xFF9F60, 0xDCC4E4, 0xE6A07C, 58},
	{0.89, 260, 25, 0.15, 0.32, 0x9FB4E8, 0xB0B8F0, 0x2A2C4C, 16},
}

// dome is the inside of a hemisphere. U goes around it and V from the zenith to the horizon.
func dome(m geom.Material, repeatU, repeatV float64) geom.Mesh {
	const bands = 12
	var profile []geom.Ring
	for i := range bands {
		sin, cos := pmath.Sincos(math.Pi / 2 * float64(i) / bands)
		profile = append(profile, geom.Ring{skyRadius * cos, skyRadius * sin})
	}
	mesh := geom.Lathe(m, 32, append(profile, geom.Ring{0, skyRadius})...).Flipped().Map(func(v geom.Vertex) geom.Vertex {
		// V stops short of the edges, where a repeating texture would bleed.
		v.U, v.V = v.U*repeatU, (0.005+0.99*pmath.Acos(v.Pos[2]/skyRadius)/(math.Pi/2))*repeatV
		return v
	})
	for i := range mesh {
		mesh[i].Material = m.Tiled(1)
	}
	return mesh
}

// luminary lies to the east, and faces the middle.
func luminary(m geom.Material, size float64) geom.Mesh {
	return geom.Mesh{geom.Card(m, geom.Vec{skyRadius * 0.95, 0, -size / 2}, geom.Vec{0, -size, 0}, geom.Up.Mul(size))}
}

func sky(s *store.Store) dat.Sky {
	const blended, additive = dat.SurfaceAlpha, dat.SurfaceAlpha | dat.SurfaceAdditive
	objects := []dat.SkyObject{
		firmament: {GfxObj: s.Mesh(dome(s.Luminous(paint.Firmament(paint.RGB(0x3B74CC), paint.RGB(0x84B4EA)), blended), 1, 1))},
		stars:     {GfxObj: s.Mesh(dome(s.Luminous(paint.Stars(), additive), 12, 4))},
		sun: {
			BeginTime: 0.19, EndTime: 0.86, BeginAngle: -8, EndAngle: 188,
			GfxObj: s.Mesh(luminary(s.Luminous(paint.Glow(paint.RGB(0xFFE2A0), 0.16), additive), 340)),
		},
		moon:   {BeginTime: 0, EndTime: 0.22, BeginAngle: 70, EndAngle: 188, GfxObj: s.Mesh(luminary(s.Luminous(paint.Moon(), blended), 120))},
		clouds: {TexVelocity: dat.UV{U: 0.0004}},
	}
	day := func(name string, chance, clarity float32, cover geom.Mesh) dat.DayGroup {
		g := dat.DayGroup{Name: name, Chance: chance, Objects: slices.Clone(objects)}
		g.Objects[clouds].GfxObj = s.Mesh(cover)
		g.Times = slice.Map(moments, func(m moment) dat.SkyTime { return m.skyTime(clarity) })
		return g
	}
	layer := dome(s.Veil(paint.Clouds(), 1), 1, 1)
	twoLayers := geom.Join(layer, layer.Scaled(0.9, 0.9, 0.7).Turned(geom.Up, 140))
	return dat.Sky{TickSize: 0.8, LightTickSize: 15, Days: []dat.DayGroup{day("Fair", 70, 1, layer), day("Hazy", 30, 0.7, twoLayers)}}
}

func (m moment) skyTime(clarity float32) dat.SkyTime {
	const opaque = 0xFF000000
	lit := func(object uint32, transparent, brightness float32) dat.SkyChange {
		return dat.SkyChange{Object: object, Transparent: transparent, Luminosity: brightness, MaxBright: brightness}
	}
	return dat.SkyTime{
		Begin: m.begin, SunBright: m.direct, SunHeading: m.heading, SunPitch: m.pitch, SunColor: opaque | m.sunlight,
		AmbientBright: m.ambient, AmbientColor: opaque | m.shade,
		FogNear: (120 + float32(2.5*m.daylight)) * clarity, FogFar: (1600 + float32(12*m.daylight)) * clarity,
		FogColor: opaque | m.fog, FogMode: 1,
		Changes: []dat.SkyChange{lit(firmament, 0, m.daylight), lit(stars, min(100, max(0, 2.5*(m.daylight-16))), 100), lit(clouds, 0, max(m.daylight, 22))},
	}
}
