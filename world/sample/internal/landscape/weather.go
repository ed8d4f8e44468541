package landscape

import (
	"math"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
)

// Overcast stores a day of rain or of snow, made as the game's are: a dome that always shines, a dark one
// that fades in for the night, sheets round the eye whose pictures slide down, and scripts that make the sound.
func Overcast(s *store.Store, snowing bool) []dat.DayGroup {
	const night = 1 // among the objects
	day := dat.DayGroup{Name: "Rainy", Chance: 100, Objects: []dat.SkyObject{
		{GfxObj: s.Mesh(dome(s.Luminous(paint.Overcast(), 0), 1, 1))},
		night: {GfxObj: s.Mesh(dome(s.Colour(0x04060C), 1, 1))},
	}}
	fall := func(img *paint.Image, radius, tile float64, velocity dat.UV) {
		day.Objects = append(day.Objects, dat.SkyObject{
			GfxObj: s.Mesh(sheet(s.Veil(img, 0.25), radius, tile)), TexVelocity: velocity, Properties: dat.SkyWeather | dat.SkyInFront,
		})
	}
	if snowing {
		day.Name = "Snowy"
		fall(paint.Flakes(260, 1.1), 110, 70, dat.UV{U: -0.02, V: -0.14})
		fall(paint.Flakes(40, 1.7), 100, 105, dat.UV{U: 0.03, V: -0.2})
	} else {
		fall(paint.Streaks(), 110, 70, dat.UV{U: 0.02, V: -2})
		for _, script := range []dat.ID{sound.Rain(s), storm(s)} {
			carrier := s.Assemble(dat.Setup{DefaultScript: script}, store.Whole(s.Anchor())).ID
			day.Objects = append(day.Objects, dat.SkyObject{GfxObj: carrier, Script: script, Properties: dat.SkyWeather | dat.SkyInFront | dat.SkyAtEye})
		}
	}
	day.Times = slice.Map(moments, func(m moment) dat.SkyTime {
		m.direct, m.sunlight = m.direct/4, 0xD8E0F0
		m.fog = dat.Color(paint.RGB(0x04060C).Mix(paint.RGB(0x9AA3AE), float64(m.daylight)/100).ARGB())
		t := m.skyTime(0.3)
		t.Changes = []dat.SkyChange{{Object: night, Transparent: m.daylight}}
		return t
	})
	return []dat.DayGroup{day}
}

// sheet is the inside of a tall cylinder, on which a picture is tile metres high and about as wide.
func sheet(m geom.Material, radius, tile float64) geom.Mesh {
	const height = 900
	around := math.Round(2 * math.Pi * radius / tile)
	mesh := geom.Lathe(m, 16, geom.Ring{radius, 0}, geom.Ring{radius, height}).Flipped().Map(func(v geom.Vertex) geom.Vertex {
		v.U, v.V, v.Normal = v.U*around, -v.Pos[2]/tile, geom.Up
		return v
	})
	for i := range mesh {
		mesh[i].Material = m.Tiled(1)
	}
	return mesh
}

// storm stores a script of lightning and thunder, which calls itself.
func storm(s *store.Store) dat.ID {
	const longestLull = 30 // seconds
	flash := s.Material(dat.Surface{Flags: dat.SurfaceSolid | dat.SurfaceAdditive, Color: 0xFFC8D0E8, Luminosity: 1})
	emitter := s.Emitter(s.Mesh(geom.Box(flash, 40, 40, 40).Moved(0, 0, -20).Flipped()), dat.ParticleEmitter{
		Kind: dat.EmitByTime, Motion: dat.ParticleStill, InitialParticles: 1, TotalParticles: 1, MaxParticles: 1, Birthrate: 1, Lifespan: 0.35,
		StartScale: 1, FinalScale: 1, StartTranslucency: 0.75, FinalTranslucency: 1,
	})
	id := s.NewID(store.Script)
	s.Add(&dat.PhysicsScript{ID: id, Steps: []dat.ScriptStep{
		{Hook: dat.Hook{Type: dat.HookCallScript, Asset: id, Time: longestLull}},
		{Time: 5, Hook: store.Emit(emitter, -1, 0, geom.Vec{})},
		{Time: 7, Hook: sound.Thunder(s)},
	}})
	return id
}
