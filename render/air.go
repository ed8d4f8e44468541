package render

import (
	"cmp"
	"image/color"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/gpu"
	"portalscope/render/internal/light"
	"portalscope/world"
)

const (
	defaultLandRange = 8 * world.BlockSize
	sealedAmbient    = 0.2
	lightRange       = 120 // metres from the viewer within which lights are lit
)

// illuminate sets the sun, the fog and the lights, by the player's cell.
func (c *composer) illuminate() {
	scene, s := c.scene, &c.sky
	player := scene.Player
	if player.Cell == 0 || !player.Origin.Finite() {
		player = scene.Flood.Camera.Position
	}
	s.Evaluate(&c.region.Sky, scene.Day, scene.TimeOfDay)
	for _, id := range s.Models {
		c.store.Sky(id).Keep(0) // so that neither sunrise nor a door opening waits for it
	}
	air := gpu.Air{ToSun: s.ToSun, Sun: s.Sun, Ambient: s.Ambient, Fog: s.Fog}
	if len(scene.Flood.Outside) > 0 {
		air.FogFar = min(s.FogFar, cmp.Or(scene.LandRange, defaultLandRange))
		air.FogNear = min(s.FogNear, air.FogFar/2)
	}
	if room := scene.Resident.Room(player.Cell); room != nil && !room.SeenOutside {
		air.Sun, air.Ambient = world.Vec3{}, world.V(sealedAmbient, sealedAmbient, sealedAmbient)
	}
	c.frame.Air = air

	// Daylight drowns lamps, and then they need not be worked out at all.
	daylight := air.Ambient.Add(air.Sun.Scale(max(air.ToSun.Z, 0))).Dot(world.V(0.3, 0.6, 0.1))
	dusk := min(max((0.75-daylight)/0.4, 0), 1)
	c.lights.Reset()
	indoors := light.Lantern(player.In(c.frame.Block), light.Indoors)
	indoors.Color = indoors.Color.Scale(max(dusk, 0.4))
	c.offer(indoors, dusk)
	c.offer(light.Lantern(player.In(c.frame.Block), light.Outdoors), 0.6*dusk)
	for _, site := range c.sites {
		for i := 0; i < len(site.lights) && site.block.ID.Distance(c.frame.Block) <= 1; i++ {
			l := site.lights[i]
			l.Pos = l.Pos.Add(site.offset)
			c.offer(l, dusk)
		}
	}
	c.offerFigures(dusk)
	c.lights.Keep(c.viewer)
	c.frame.Lights = c.lights.Lights
}

func (c *composer) offerFigures(dusk float32) {
	for i := range c.figures {
		t := &c.figures[i]
		for k := range t.figure.Model.Lights {
			if l, ok := light.Of(&t.figure.Model.Lights[k], t.frame, t.scale, t.place); ok && t.figure.Translucency < 1 {
				l.Pos = l.Pos.Add(t.offset)
				c.offer(l, dusk)
			}
		}
	}
}

// offer adds a light, dimmed toward the edge of the range so that it does not pop.
func (c *composer) offer(l light.Light, dusk float32) {
	square := l.Pos.Sub(c.viewer).LenSq()
	strength := min(3*(1-square/(lightRange*lightRange)), 1)
	if l.Place == light.Outdoors {
		strength *= dusk
	}
	if strength > 0 && (l.Place == light.Indoors || len(c.scene.Flood.Outside) > 0) {
		l.Color = l.Color.Scale(strength)
		c.lights.Add(l)
	}
}

// drawSky draws the Region's sky objects in their own order.
func (c *composer) drawSky() {
	for _, object := range c.sky.Objects {
		prop := c.store.Sky(object.Model)
		if !prop.Ready(0) {
			continue
		}
		p := placed{Prop: prop, frame: world.Frame{Rot: object.Rot}, scale: 1}
		for i := range prop.Parts {
			skin := prop.Parts[i].Levels[0].Skin
			if skin == nil {
				continue
			}
			c.materials = append(c.materials[:0], skin.Materials...)
			for k := range c.materials {
				if object.Luminosity >= 0 {
					c.materials[k].Luminosity = object.Luminosity
				}
				if object.Diffuse >= 0 {
					c.materials[k].Diffuse = object.Diffuse
				}
			}
			frame := p.partFrame(i)
			c.frame.Outdoors.Sky = c.frame.List.Now(c.frame.Outdoors.Sky, skin, c.materials, batch.Instance{
				Origin: frame.Origin, Rot: frame.Rot, Scale: prop.Parts[i].Scale,
				Opacity: object.Opacity, Scroll: scroll(object.Scroll, c.frame.Clock), Sun: 1,
			})
		}
	}
	// Behind a dome, clearing to the fog does as well as the gradient, and saves shading the sky twice.
	out := &c.frame.Outdoors
	domed := len(out.Sky) > 0 && out.Sky[0].Blend == asset.Opaque && !out.Sky[0].Fading
	if out.Backdrop = !domed || out.Masked; !out.Backdrop {
		channel := func(v float32) uint8 { return uint8(v*255 + 0.5) }
		c.frame.Clear = color.NRGBA{R: channel(c.sky.Fog.X), G: channel(c.sky.Fog.Y), B: channel(c.sky.Fog.Z)}
	}
}
