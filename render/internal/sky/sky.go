// Package sky evaluates a Region's sky for a day and a time: sun, ambient light,
// fog, and where the sky's objects stand. It uses no GL.
package sky

import (
	"cmp"
	"math"
	"slices"

	"portalscope/render/internal/light"
	"portalscope/world"
	"portalscope/world/dat"
)

// State is the sky at one moment. Colours are red, green and blue, with 1 as full.
type State struct {
	ToSun           world.Vec3
	Sun, Ambient    world.Vec3
	Fog             world.Vec3
	FogNear, FogFar float32 // infinite when the Region has no fog
	Objects         []Object
	Models          []dat.ID // all that this day shows at some time
}

// Object is a dome, sun, moon, cloud layer or sheet of rain, drawn around the eye.
type Object struct {
	Model      dat.ID
	Properties uint32 // as in dat.SkyObject
	Rot        world.Quat
	Scroll     dat.UV // of its texture, each second
	Opacity    float32
	Luminosity float32 // negative keeps the surface's own
	Diffuse    float32 // likewise
}

// fairDay lights a Region that has no sky.
var fairDay = dat.DayGroup{Times: []dat.SkyTime{{
	SunBright: 0.7, SunHeading: 135, SunPitch: 55, SunColor: 0xFFFFF4DC,
	AmbientBright: 0.4, AmbientColor: 0xFFDCE4FF,
	FogNear: 300, FogFar: 2000, FogColor: 0xFFBCCEEE, FogMode: 1,
}}}

// Evaluate fills s, reusing its list of objects. The day picks the weather, as the game's does.
// What has any of the hidden properties is left out.
func (s *State) Evaluate(sky *dat.Sky, day int, fraction float32, hidden uint32) {
	group := cmp.Or(sky.Day(day), &fairDay)
	times := group.Times
	if len(times) == 0 {
		times = fairDay.Times
	}
	fraction = wrap(fraction)
	from, to, t := bracket(times, fraction)
	s.blendLight(from, to, t)

	s.listModels(group)
	s.Objects = s.Objects[:0]
	for i, o := range group.Objects {
		progress, up := o.Progress(fraction)
		if !up || o.Properties&hidden != 0 {
			continue
		}
		angle := lerp(o.BeginAngle, o.EndAngle, progress)
		now, next := changeOf(from, i), changeOf(to, i)
		object := Object{
			Model:      o.GfxObj,
			Properties: o.Properties,
			Rot:        world.AxisAngle(world.Vec3{Y: 1}, -angle*math.Pi/180).Mul(world.Facing(now.Rotate)),
			Scroll:     o.TexVelocity,
			Opacity:    1 - min(max(percent(now.Transparent, next.Transparent, t), 0), 1),
			Luminosity: percent(positive(now.Luminosity), positive(next.Luminosity), t),
			Diffuse:    percent(positive(now.MaxBright), positive(next.MaxBright), t),
		}
		if now.GfxObj != 0 {
			object.Model = now.GfxObj
		}
		if object.Model != 0 && object.Opacity > 0 {
			s.Objects = append(s.Objects, object)
		}
	}
}

func (s *State) listModels(group *dat.DayGroup) {
	s.Models = s.Models[:0]
	add := func(id dat.ID) {
		if id != 0 && !slices.Contains(s.Models, id) {
			s.Models = append(s.Models, id)
		}
	}
	for _, o := range group.Objects {
		add(o.GfxObj)
	}
	for _, moment := range group.Times {
		for _, change := range moment.Changes {
			add(change.GfxObj)
		}
	}
}

func (s *State) blendLight(from, to *dat.SkyTime, t float32) {
	color := func(a, b dat.Color) world.Vec3 { return light.RGB(a).Lerp(light.RGB(b), t) }
	turn := float32(math.Remainder(float64(to.SunHeading-from.SunHeading), 360))
	pitch := world.AxisAngle(world.Vec3{X: 1}, lerp(from.SunPitch, to.SunPitch, t)*math.Pi/180)
	s.ToSun = world.Facing(from.SunHeading + turn*t).Mul(pitch).Forward()

	const skyGlow = 0.2 // the share of the sun's brightness that lights the shade
	sun := lerp(from.SunBright, to.SunBright, t)
	s.Sun = color(from.SunColor, to.SunColor).Scale(sun)
	s.Ambient = color(from.AmbientColor, to.AmbientColor).Scale(lerp(from.AmbientBright, to.AmbientBright, t) + skyGlow*sun)
	s.Fog = color(from.FogColor, to.FogColor)
	s.FogNear, s.FogFar = lerp(from.FogNear, to.FogNear, t), lerp(from.FogFar, to.FogFar, t)
	if from.FogMode == 0 {
		s.FogNear, s.FogFar = float32(math.Inf(1)), float32(math.Inf(1))
	}
}

// bracket finds the moments before and after a time, across midnight too.
func bracket(times []dat.SkyTime, fraction float32) (from, to *dat.SkyTime, t float32) {
	last := len(times) - 1
	for i := range times {
		if times[i].Begin <= fraction {
			last = i
		}
	}
	from, to = &times[last], &times[(last+1)%len(times)]
	if span := wrap(to.Begin - from.Begin); span > 0 {
		t = min(wrap(fraction-from.Begin)/span, 1)
	}
	return from, to, t
}

func changeOf(moment *dat.SkyTime, object int) dat.SkyChange {
	for _, c := range moment.Changes {
		if int(c.Object) == object {
			return c
		}
	}
	return dat.SkyChange{Transparent: -1}
}

// percent blends two percentages, in which a negative value means that none is set.
func percent(a, b, t float32) float32 {
	if a < 0 || b < 0 {
		return a / 100
	}
	return lerp(a, b, t) / 100
}

func positive(v float32) float32 {
	if v > 0 {
		return v
	}
	return -1
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }

func wrap(f float32) float32 {
	if f -= float32(math.Floor(float64(f))); f >= 0 && f < 1 {
		return f
	}
	return 0
}
