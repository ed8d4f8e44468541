package asset

import (
	"cmp"
	"slices"

	"portalscope/render/internal/mesh"
	"portalscope/render/internal/particle"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/plain"
	"portalscope/world/land"
)

// Prop is a model in one look, a room's walls or an effect. Read its fields only once it is ready.
type Prop struct {
	Job
	Parts     []Part
	Animation *dat.Animation // played when nothing else poses it
	Script    particle.Script
	Sprites   []Part  // what each of the script's emitters emits
	Reach     float32 // from its origin, of parts in any pose and of particles

	skins []*Skin
}

// Part is one rigid piece, at its levels of detail.
type Part struct {
	Levels []Level // nearest first; the last serves at any distance
	Rest   world.Frame
	Scale  world.Vec3
	Scroll dat.UV // of its textures, each second
}

// Level is one level of detail.
type Level struct {
	Skin      *Skin // nil draws nothing
	Until     float32
	Billboard dat.Billboard
}

// At picks the level for a land.DetailDistance.
func (p *Part) At(distance float32) *Level {
	last := len(p.Levels) - 1
	for i := range p.Levels[:last] {
		if distance < p.Levels[i].Until {
			return &p.Levels[i]
		}
	}
	return &p.Levels[last]
}

type propKey struct {
	model     *land.Model
	structure *land.Structure
	id        dat.ID
	variant   hash // the look or the room's surfaces; 1 for an effect and 2 for the tunnel
	kind      mesh.Kind
}

func (k propKey) record() dat.ID {
	switch {
	case k.model != nil:
		return k.model.ID
	case k.structure != nil:
		return k.structure.Environment
	}
	return k.id
}

// prop starts to prepare a prop. If that panics, it is drawn as a marker.
func (s *Store) prop(key propKey, prepare func(*Prop)) *Prop {
	p := &Prop{}
	s.props[key] = p
	s.start(&p.Job, key.record(), func(j *Job) {
		if !j.try(func() { prepare(p) }) {
			p.Parts, p.Animation, p.Script, p.Sprites, p.Reach, p.skins = nil, nil, particle.Script{}, nil, 0, nil
			s.buildModel(p, nil, mesh.Object, nil)
		}
	}, func() {
		for _, skin := range p.skins {
			skin.finish()
		}
	})
	return p
}

// Model returns a model as it stands in the world. A nil model, which could not be read, gives a marker.
func (s *Store) Model(m *land.Model, kind mesh.Kind) *Prop {
	key := propKey{model: m, kind: kind}
	if p := s.props[key]; p != nil {
		return p
	}
	return s.prop(key, func(p *Prop) { s.buildModel(p, m, kind, nil) })
}

// Dressed returns a model in a server object's look.
func (s *Store) Dressed(m *land.Model, look *land.Look) *Prop {
	key := propKey{model: m, variant: hashLook(look)}
	if p := s.props[key]; p != nil {
		return p
	}
	own := plain.Copy(*look)
	return s.prop(key, func(p *Prop) { s.buildModel(p, m, mesh.Object, &own) })
}

// Room returns a room's walls, which all rooms of that shape and those surfaces share.
func (s *Store) Room(room *land.Room) *Prop {
	key := propKey{structure: room.Structure, variant: hashIDs(room.Surfaces), kind: mesh.Walls}
	if p := s.props[key]; p != nil {
		return p
	}
	shape, surfaces := room.Structure, room.Surfaces
	return s.prop(key, func(p *Prop) {
		skin := s.skin(p, &shape.Record.Mesh, surfaces, mesh.Walls, shape.Environment, outfit{})
		p.Parts = []Part{{Levels: []Level{{Skin: skin}}, Rest: world.At(world.Vec3{}), Scale: world.V(1, 1, 1)}}
	})
}

// Sky returns a sky object. One that cannot be read draws nothing.
func (s *Store) Sky(id dat.ID) *Prop {
	if p := s.props[propKey{id: id}]; p != nil {
		return p
	}
	return s.prop(propKey{id: id}, func(p *Prop) {
		if m, err := s.lib.Model(id); s.ok("GfxObj", id, err) {
			s.buildModel(p, m, mesh.Object, nil)
		}
	})
}

// Effect returns a PhysicsScript as a prop without parts.
func (s *Store) Effect(script dat.ID) *Prop {
	key := propKey{id: script, variant: 1}
	if p := s.props[key]; p != nil {
		return p
	}
	return s.prop(key, func(p *Prop) { s.addScript(p, script) })
}

// The way from the master map to the portal tunnel's records.
const (
	tunnelMap       = 7
	tunnelSetup     = 0x10000001
	tunnelAnimation = 0x10000002
)

// Tunnel returns the files' own portal tunnel, which has no parts if they name none.
func (s *Store) Tunnel() *Prop {
	key := propKey{variant: 2}
	if p := s.props[key]; p != nil {
		return p
	}
	return s.prop(key, func(p *Prop) {
		id, err := s.set.Mapped(tunnelMap, tunnelSetup)
		if err != nil || id == 0 {
			return
		}
		m, err := s.lib.Model(id)
		if !s.ok("Setup", id, err) {
			return
		}
		s.buildModel(p, m, mesh.Object, nil)
		if id, err = s.set.Mapped(tunnelMap, tunnelAnimation); err == nil {
			p.Animation, err = s.lib.Animation(id)
			s.ok("Animation", id, err)
		}
	})
}

func (s *Store) buildModel(p *Prop, m *land.Model, kind mesh.Kind, look *land.Look) {
	if m == nil {
		m = &land.Model{Parts: []land.Part{{Frame: world.At(world.Vec3{}), Scale: world.V(1, 1, 1)}}}
	}
	// A missing part is left out. Only a model that would vanish for it gets a marker.
	marked := !slices.ContainsFunc(m.Parts, func(part land.Part) bool { return part.Mesh != nil }) && (m.ID == 0 || len(m.Faults) > 0)
	for i, from := range m.Parts {
		levels := []Level{{}}
		if own := s.swapped(from.Mesh, look, i); own != nil || marked {
			levels = s.levels(p, own, kind, outfit{look, i})
		}
		p.Parts = append(p.Parts, Part{Levels: levels, Rest: from.Frame, Scale: from.Scale})
	}
	p.Animation = m.Animation
	p.measure()
	if m.Setup != nil && m.Setup.DefaultScript != 0 {
		s.addScript(p, m.Setup.DefaultScript)
	}
	if p.Animation != nil {
		for _, pose := range p.Animation.Frames {
			for i := range pose.Hooks {
				p.Script.Steady(&pose.Hooks[i])
			}
		}
	}
	for _, scroll := range p.Script.Scrolls {
		for i := range p.Parts {
			if scroll.Part < 0 || scroll.Part == i {
				p.Parts[i].Scroll = scroll.Velocity
			}
		}
	}
}

func (s *Store) swapped(own *land.Mesh, look *land.Look, part int) *land.Mesh {
	if look == nil {
		return own
	}
	for _, swap := range look.Parts {
		if swap.Part != part {
			continue
		}
		if m, err := s.lib.Mesh(swap.GfxObj); s.ok("GfxObj", swap.GfxObj, err) {
			own = m
		}
	}
	return own
}

func (s *Store) levels(p *Prop, m *land.Mesh, kind mesh.Kind, wear outfit) []Level {
	skin := func(g *dat.GfxObj) *Skin {
		if g == nil {
			return nil
		}
		return s.skin(p, &g.Mesh, g.Surfaces, kind, g.ID, wear)
	}
	switch {
	case m == nil:
		return []Level{{Skin: s.skin(p, nil, nil, mesh.Object, 0, outfit{})}}
	case len(m.Levels) == 0:
		return []Level{{Skin: skin(m.Record)}}
	}
	levels := make([]Level, len(m.Levels))
	for i, l := range m.Levels {
		levels[i] = Level{Skin: skin(l.Record), Until: l.Until(), Billboard: l.Mode}
	}
	return levels
}

func (p *Prop) measure() {
	for i := range p.Parts {
		part := &p.Parts[i]
		away, size := part.Rest.Origin.Len(), part.reach()
		if p.Animation != nil {
			for _, pose := range p.Animation.Frames {
				if i < len(pose.Parts) {
					away = max(away, pose.Parts[i].Origin.Len())
				}
			}
		}
		if size > 0 {
			p.Reach = max(p.Reach, away+size)
		}
	}
}

// reach is how far the part extends from its own origin.
func (p *Part) reach() (reach float32) {
	for _, l := range p.Levels {
		if l.Skin != nil {
			reach = max(reach, l.Skin.Mesh.Bounds.Center.Len()+l.Skin.Mesh.Bounds.Radius)
		}
	}
	return reach * max(p.Scale.X, p.Scale.Y, p.Scale.Z)
}

func (s *Store) addScript(p *Prop, id dat.ID) {
	p.Script = *particle.Load(s.set, id, func(kind string, id dat.ID, err error) { s.ok(kind, id, err) })
	body := p.Reach
	for i := range p.Script.Emitters {
		e := &p.Script.Emitters[i]
		sprite := Part{Levels: []Level{{}}, Scale: world.V(1, 1, 1)}
		if id := cmp.Or(e.Record.HardwareGfxObj, e.Record.GfxObj); id != 0 {
			if m, err := s.lib.Mesh(id); s.ok("GfxObj", id, err) {
				sprite.Levels = s.levels(p, m, mesh.Object, outfit{})
			}
		}
		// An upright card that says nothing of how to face would vanish edge on.
		if l := &sprite.Levels[0]; l.Billboard == 0 && l.Skin != nil && l.Skin.Mesh.Flat.Flat().Len() > 0.5 {
			l.Billboard = dat.BillboardFull
		}
		p.Sprites = append(p.Sprites, sprite)
		p.Reach = max(p.Reach, body+e.Reach()+sprite.reach()*max(e.Record.StartScale, e.Record.FinalScale))
	}
}
