package render

import (
	"cmp"

	"portalscope/render/internal/gpu"
	"portalscope/render/internal/light"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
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
	var hidden uint32
	if scene.NoWeather {
		hidden = dat.SkyWeather
	}
	s.Evaluate(&c.region.Sky, scene.Day, scene.TimeOfDay, hidden)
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
	c.markLitRooms()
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

// markLitRooms finds the rooms whose lamps can shine on any that is drawn.
func (c *composer) markLitRooms() {
	mark := func(visits []vis.Visit) {
		for i := range visits {
			s := c.site(visits[i].Cell.Landblock())
			drawn := s.chamber(visits[i].Cell)
			if drawn == nil {
				continue
			}
			drawn.litAt = c.number
			for _, cell := range drawn.room.Visible {
				if seen := s.chamber(cell); seen != nil {
					seen.litAt = c.number
				}
			}
		}
	}
	mark(c.scene.Flood.Inside.Rooms)
	for i := range c.scene.Flood.LookIns {
		mark(c.scene.Flood.LookIns[i].Rooms)
	}
}

func (c *composer) offerFigures(dusk float32) {
	for i := range c.figures {
		t := &c.figures[i]
		if len(t.figure.Model.Lights) == 0 || t.figure.Translucency >= 1 || c.putOut(t) {
			continue
		}
		for k := range t.figure.Model.Lights {
			if l, ok := light.Of(&t.figure.Model.Lights[k], t.frame, t.scale, t.figure.Position.Cell); ok {
				l.Pos = l.Pos.Add(t.offset)
				c.offer(l, dusk)
			}
		}
	}
}

// putOut reports whether an effect has turned a figure's lights off.
func (c *composer) putOut(t *thing) bool {
	if len(t.figure.Effects) == 0 || !t.prop.Done() {
		return false
	}
	c.stageFigure(t.figure, t.prop, lightRange)
	return !c.show.stage.Lit()
}

// offer adds a light, dimmed toward the edge of the range so that it does not pop.
func (c *composer) offer(l light.Light, dusk float32) {
	square := l.Pos.Sub(c.viewer).LenSq()
	strength := min(3*(1-square/(lightRange*lightRange)), 1)
	if l.Place == light.Outdoors {
		strength *= dusk
	}
	if strength > 0 && c.shows(&l) {
		l.Color = l.Color.Scale(strength)
		c.lights.Add(l)
	}
}

// shows reports whether anything that a light shines on may be drawn.
func (c *composer) shows(l *light.Light) bool {
	if l.Place == light.Outdoors {
		return len(c.scene.Flood.Outside) > 0
	}
	room := c.chamber(l.Room)
	return room == nil || room.litAt == c.number
}
