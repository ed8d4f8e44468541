package asset

import (
	"portalscope/render/internal/mesh"
	"portalscope/render/internal/particle"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Effect returns what an effect plays, as a prop without parts.
func (s *Store) Effect(e *land.Effect) *Prop {
	key := propKey{role: asEffect, hook: e.Hook, id: e.Script}
	if e.Table != 0 {
		key.id, key.variant = e.Table, hash(e.Key)+1
	}
	if p := s.props[key]; p != nil {
		return p
	}
	if e.Hook != nil && e.Hook.Asset == 0 { // there is nothing to read, and a fade must not be late
		p := &Prop{Job: Job{store: s, ready: true, used: s.frame}}
		s.addScript(p, *e.Hook, nil)
		s.props[key] = p
		return p
	}
	own := *e
	return s.prop(key, func(p *Prop) { s.addScript(p, s.firstHook(&own), nil) })
}

func (s *Store) firstHook(e *land.Effect) dat.Hook {
	switch {
	case e.Hook != nil:
		return *e.Hook
	case e.Table == 0:
		return particle.Call(e.Script)
	}
	table, err := s.set.PhysicsScriptTable(e.Table)
	if !s.ok("PhysicsScriptTable", e.Table, err) {
		return dat.Hook{}
	}
	return particle.Call(table.Script(e.Key, 1))
}

// addScript gives a prop a script that begins with one hook, and has those of its loop too.
func (s *Store) addScript(p *Prop, first dat.Hook, loop []dat.ScriptStep) {
	p.Script = *particle.Load(s.set, func(kind string, id dat.ID, err error) { s.ok(kind, id, err) }, first, loop, p.Loop.Seconds)
	body := p.Reach
	for i := range p.Script.Emitters {
		e := &p.Script.Emitters[i]
		sprite := s.loosePart(p, e.Record.HardwareGfxObj)
		p.Sprites = append(p.Sprites, sprite)
		p.Reach = max(p.Reach, body+e.Reach()+sprite.reach()*max(e.Record.StartScale, e.Record.FinalScale))
	}
	for _, id := range p.Script.Swaps {
		swap := s.loosePart(p, id)
		p.Swaps = append(p.Swaps, swap)
		p.Reach = max(p.Reach, body+swap.reach())
	}
}

// loosePart is a mesh on its own. One that cannot be read draws nothing.
func (s *Store) loosePart(p *Prop, id dat.ID) Part {
	part := Part{Levels: []Level{{}}, Scale: world.V(1, 1, 1)}
	if m, err := s.lib.Mesh(id); s.ok("GfxObj", id, err) {
		part.Levels = s.levels(p, m, mesh.Object, outfit{})
	}
	return part
}
