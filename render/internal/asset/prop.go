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
	Parts   []Part
	Loop    land.Loop // played by what no server moves
	Script  particle.Script
	Sprites []Part  // what each of the script's emitters emits
	Swaps   []Part  // what the script puts in place of parts
	Reach   float32 // from its origin, of parts in any pose and of particles

	skins []*Skin
}

// Part is one rigid piece, at its levels of detail.
type Part struct {
	Levels []Level // nearest first; the last serves at any distance
	Rest   world.Frame
	Scale  world.Vec3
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

// role tells apart the props that are made from one record.
type role uint8

const (
	asStatic role = iota
	asFigure
	asEffect
	asTunnel
)

type propKey struct {
	role      role
	hook      *dat.Hook
	model     *land.Model
	structure *land.Structure
	id        dat.ID
	variant   hash // the look, the room's surfaces or the effect's key
	kind      mesh.Kind
}

func (k propKey) record() dat.ID {
	switch {
	case k.model != nil:
		return k.model.ID
	case k.structure != nil:
		return k.structure.Environment
	case k.hook != nil:
		return k.hook.Asset
	}
	return k.id
}

// prop starts to prepare a prop. If that panics, it is drawn as a marker.
func (s *Store) prop(key propKey, prepare func(*Prop)) *Prop {
	p := &Prop{}
	s.props[key] = p
	s.start(&p.Job, key.record(), func(j *Job) {
		if !j.try(func() { prepare(p) }) {
			p.Parts, p.Loop, p.Script, p.Sprites, p.Swaps, p.Reach, p.skins = nil, land.Loop{}, particle.Script{}, nil, nil, 0, nil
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
	return s.prop(key, func(p *Prop) { s.buildAlone(p, m, kind) })
}

// Dressed returns a model in a server object's look.
func (s *Store) Dressed(m *land.Model, look *land.Look) *Prop {
	key := propKey{role: asFigure, model: m, variant: hashLook(look)}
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
			s.buildAlone(p, m, mesh.Object)
		}
	})
}

// Tunnel returns the files' own portal tunnel, which has no parts if they name none.
func (s *Store) Tunnel() *Prop {
	key := propKey{role: asTunnel}
	if p := s.props[key]; p != nil {
		return p
	}
	return s.prop(key, func(p *Prop) {
		id, loop, err := land.Tunnel(s.set)
		if id == 0 {
			return
		}
		s.ok("Setup", id, err)
		if m, err := s.lib.Model(id); s.ok("Setup", id, err) {
			p.Loop = loop
			s.buildModel(p, m, mesh.Object, nil)
		}
	})
}

// buildAlone is buildModel for something that no server moves.
func (s *Store) buildAlone(p *Prop, m *land.Model, kind mesh.Kind) {
	// A default animation that cannot be read is among the model's own faults.
	if m != nil && m.Setup != nil && (m.Animation != nil || m.Setup.DefaultMotionTable != 0) {
		var err error
		p.Loop, err = land.IdleLoop(s.set, m.Setup)
		s.ok("MotionTable", cmp.Or(m.Setup.DefaultMotionTable, m.Setup.DefaultAnimation), err)
	}
	s.buildModel(p, m, kind, nil)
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
	p.measure(m.Animation)
	var script dat.ID
	if m.Setup != nil {
		script = m.Setup.DefaultScript
	}
	s.addScript(p, particle.Call(script), p.Loop.Hooks())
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

func (p *Prop) measure(animation *dat.Animation) {
	for i := range p.Parts {
		part := &p.Parts[i]
		away, size := part.Rest.Origin.Len(), part.reach()
		include := func(pose *dat.Pose) {
			if i < len(pose.Parts) {
				away = max(away, pose.Parts[i].Origin.Len())
			}
		}
		for k := 0; animation != nil && k < len(animation.Frames); k++ {
			include(&animation.Frames[k])
		}
		for _, key := range p.Loop.Keys {
			include(key.Pose)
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
