package render

import (
	"image/color"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/particle"
	"portalscope/render/internal/sky"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
)

// weatherFloor is the height at which the game stands its sheets of rain, in metres.
const weatherFloor = -120

// drawSky draws the Region's sky objects in their own order.
func (c *composer) drawSky() {
	out := &c.frame.Outdoors
	domed := c.domed()
	for i := range c.sky.Objects {
		object := &c.sky.Objects[i]
		if object.Properties&dat.SkyInFront != 0 {
			out.Weather = c.drawSkyObject(out.Weather, object, domed, uint64(i))
		} else {
			out.Sky = c.drawSkyObject(out.Sky, object, domed, uint64(i))
		}
	}
	// Behind a dome, clearing to the fog does as well as the gradient, and saves shading the sky twice.
	if out.Backdrop = !domed || out.Sky[0].Fading || out.Masked; !out.Backdrop {
		channel := func(v float32) uint8 { return uint8(v*255 + 0.5) }
		c.frame.Clear = color.NRGBA{R: channel(c.sky.Fog.X), G: channel(c.sky.Fog.Y), B: channel(c.sky.Fog.Z)}
	}
}

// domed reports whether the sky begins with something solid, as the game's does.
func (c *composer) domed() bool {
	if len(c.sky.Objects) == 0 || c.sky.Objects[0].Properties&dat.SkyInFront != 0 {
		return false
	}
	prop := c.store.Sky(c.sky.Objects[0].Model)
	if !prop.Done() || len(prop.Parts) == 0 {
		return false
	}
	skin := prop.Parts[0].At(0).Skin
	return skin != nil && skin.Plain[0].Blend == asset.Opaque
}

// skyOrigin follows the eye across the land. The sky does not rise with it, so clouds are nearer on a mountain.
func (c *composer) skyOrigin(object *sky.Object) world.Vec3 {
	origin := c.frame.Eye
	switch object.Properties & (dat.SkyWeather | dat.SkyAtEye) {
	case dat.SkyWeather:
		origin.Z = weatherFloor
	case 0, dat.SkyAtEye:
		origin.Z = 0
	}
	return origin
}

func (c *composer) drawSkyObject(draws []batch.Draw, object *sky.Object, domed bool, seed uint64) []batch.Draw {
	prop := c.store.Sky(object.Model)
	if !prop.Ready(0) {
		c.lacking++
		return draws
	}
	p := placed{Prop: prop, frame: world.Frame{Origin: c.skyOrigin(object), Rot: object.Rot}, scale: 1}
	c.stageAlone(&p, c.frame.Clock+lead(seed), seed)
	for i := range prop.Parts {
		skin := prop.Parts[i].At(0).Skin
		if skin == nil {
			continue
		}
		frame := p.partFrame(i)
		draws = c.frame.List.Now(draws, skin, c.skyMaterials(skin, object, domed), batch.Instance{
			Origin: frame.Origin.Sub(c.frame.Eye), Rot: frame.Rot, Scale: prop.Parts[i].Scale,
			Opacity: object.Opacity, Scroll: scroll(object.Scroll, c.frame.Clock), Sun: 1,
		})
	}
	// The game's glows are nine faint layers, each as large as the sky.
	if !c.detailed && object.Properties&dat.SkyWeather == 0 {
		return draws
	}
	c.eachEmitter(0, func(level *asset.Level, particles []particle.Particle) {
		c.instances = c.instances[:0]
		for i := range particles {
			in := batch.Instance{Sun: 1}
			c.placeParticle(&in, level, &particles[i], vis.LookAlong(particles[i].Origin.Sub(c.frame.Eye)))
			c.instances = append(c.instances, in)
		}
		draws = c.frame.List.Now(draws, level.Skin, level.Skin.Materials, c.instances...)
	})
	return draws
}

// skyMaterials lights a skin for the time of day. In the game a surface that shines keeps its own
// luminosity, and night is a dark layer over the dome. A sky without a dome can only be dimmed.
func (c *composer) skyMaterials(skin *asset.Skin, object *sky.Object, domed bool) []asset.Material {
	c.materials = append(c.materials[:0], skin.Materials...)
	for i := range c.materials {
		m := &c.materials[i]
		if object.Luminosity >= 0 && !(domed && m.Luminosity > 0) {
			m.Luminosity = object.Luminosity
		}
		if object.Diffuse >= 0 {
			m.Diffuse = object.Diffuse
		}
	}
	return c.materials
}
