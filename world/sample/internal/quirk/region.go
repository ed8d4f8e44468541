package quirk

import (
	"fmt"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
)

func (w *World) region() {
	const lastEven, top = 200, 700 // a height index, and metres
	r := all[*dat.Region](w)[0]
	for i := lastEven + 1; i < len(r.Heights); i++ {
		t := float64(i-lastEven) / float64(len(r.Heights)-1-lastEven)
		r.Heights[i] = geom.Round(float64(2*i) + float64((top-2*255)*t*t))
	}
	r.Calendar.ZeroTimeOfYear, r.Calendar.ZeroYear = 3600, 10
	w.groundTextures(&r.Land)
	w.sky(&r.Sky)
}

// groundTextures shares 30 pictures of 512 by 512 among the kinds of ground, each shown twice in a land cell.
func (w *World) groundTextures(land *dat.LandSurface) {
	const side, first, last = 512, 26, 29 // of the kinds that share one picture
	for i := range land.Textures {
		t := &land.Textures[i]
		if t.Tiling = 2; i > first && i <= last {
			t.Texture = land.Textures[first].Texture
			continue
		}
		texture := find(w, func(s *dat.SurfaceTexture) bool { return s.ID == t.Texture })
		small := find(w, func(r *dat.RenderSurface) bool { return r.ID == texture.Images[0] })
		large := &dat.RenderSurface{Width: side, Height: side, Format: small.Format, Data: make([]byte, 0, 3*side*side)}
		for k := range uint32(side * side) {
			from := 3 * (k/side%small.Height*small.Width + k%side%small.Width)
			large.Data = append(large.Data, small.Data[from:from+3]...)
		}
		t.Texture = w.texture(w.image(large))
	}
}

// sky has 20 kinds of day with 232 moments in all.
func (w *World) sky(sky *dat.Sky) {
	const (
		dome, stars, sun, clouds           = 0, 1, 2, 4 // among the sample's objects
		domeID, starsID, sunID      dat.ID = 0x010015EE, 0x010015EF, 0x01001348
		days, longerDays, reach, up        = 20, 12, 10_000, 750
	)
	fair := sky.Days[0]
	objects := slices.Clone(fair.Objects)
	for object, id := range []dat.ID{dome: domeID, stars: starsID, sun: sunID} {
		w.gfxObj(objects[object].GfxObj).ID, objects[object].GfxObj = id, id
	}
	for i, vertices := 0, w.gfxObj(domeID).Vertices; i < len(vertices); i++ {
		vertices[i].Pos = vertices[i].Pos.Scale(1050.0 / 900)
	}
	night := encode(paint.Stars(), dat.FormatA8R8G8B8, 0)
	for bgra := range slices.Chunk(night.Data, 4) {
		for k := range bgra {
			bgra[k] = byte(int(bgra[k]) * int(bgra[3]) / 255)
		}
		bgra[3] = 0xFF
	}
	w.gfxObj(starsID).Surfaces[0] = w.Store.Material(dat.Surface{Flags: dat.SurfaceImage, Texture: w.texture(w.image(night)), Luminosity: 1}).Surface
	veil := w.Store.Veil(paint.Clouds(), 1)
	objects[clouds].GfxObj = w.Store.Mesh(geom.Lathe(veil, 8, geom.Ring{reach, up}, geom.Ring{0, up + 30}).Flipped())

	sky.Days = nil
	for i := range days {
		day := dat.DayGroup{Name: fmt.Sprintf("Day %d", i+1), Chance: 100.0 / days, Objects: objects}
		count := 11
		if i < longerDays {
			count++
		}
		for k := range count {
			day.Times = append(day.Times, momentAt(fair.Times, float32(k)/float32(count)))
		}
		sky.Days = append(sky.Days, day)
	}
}

// momentAt is the last moment to have begun by a time of day, with the game's fog and least light.
func momentAt(times []dat.SkyTime, begin float32) dat.SkyTime {
	m := times[slice.Count(times, func(t dat.SkyTime) bool { return t.Begin <= begin })-1]
	m.Begin, m.AmbientBright, m.FogNear, m.FogFar = begin, max(m.AmbientBright, 0.25), 150, 2400
	if begin < 0.2 || begin > 0.85 {
		m.AmbientBright, m.FogNear, m.FogFar = 0.25, 0, 400
	}
	return m
}
