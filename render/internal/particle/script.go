package particle

import (
	"cmp"
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
)

// Scripts may call each other without end; these bound the unrolling.
const (
	maxScripts  = 64
	maxEmitters = 64
	maxChanges  = 256
	leastPeriod = 0.1 // seconds
)

// Source reads the records of a script.
type Source interface {
	PhysicsScript(dat.ID) (*dat.PhysicsScript, error)
	ParticleEmitter(dat.ID) (*dat.ParticleEmitter, error)
}

// Script is what some hooks, and the scripts that they call, show over time.
type Script struct {
	Emitters []Emitter
	Swaps    []dat.ID   // the meshes that it puts in place of parts
	Omega    world.Vec3 // the owner's spin, in radians a tick

	changes []change // to the owner's looks
	ends    []change // of emitters that have a name
}

// when is the time of a hook, in seconds from the script's start.
type when struct {
	at     float64
	period float64 // after which it comes round again, or 0
	order  int     // among the script's hooks, which settles those of one moment
}

// last is when it has most recently come, at an age.
func (w when) last(age float64) (at float64, has bool) {
	if w.period == 0 || age < w.at {
		return w.at, age >= w.at
	}
	return w.at + math.Floor((age-w.at)/w.period)*w.period, true
}

// next is when it first comes after an age, which may be never.
func (w when) next(age float64) float64 {
	switch last, has := w.last(age); {
	case !has:
		return w.at
	case w.period > 0:
		return last + w.period
	}
	return math.Inf(1)
}

type change struct {
	when
	dat.Hook
	swap int // in Swaps
}

// Call is the hook that plays a PhysicsScript.
func Call(script dat.ID) dat.Hook { return dat.Hook{Type: dat.HookCallScript, Asset: script} }

// Load unrolls a hook that fires at the start, and others that fire in each round of a loop.
// Records that cannot be read are reported and left out.
func Load(src Source, report func(kind string, id dat.ID, err error), first dat.Hook, loop []dat.ScriptStep, period float64) *Script {
	u := unroller{src: src, report: report}
	u.add([]dat.ScriptStep{{Hook: first}}, 0)
	once := len(u.steps)
	for _, step := range loop {
		u.add([]dat.ScriptStep{step}, 0)
	}
	u.repeat(once, period)
	slices.SortStableFunc(u.steps, func(a, b change) int { return cmp.Compare(a.at, b.at) })

	s := &Script{}
	for i, step := range u.steps {
		step.order = i
		if err := s.apply(src, step); err != nil {
			report("ParticleEmitter", step.Asset, err)
		}
	}
	return s
}

// unroller lays the scripts that are called on one line of time.
type unroller struct {
	src    Source
	report func(kind string, id dat.ID, err error)
	steps  []change
	calls  []call // those that have led here
	called int
}

type call struct {
	script        dat.ID
	began, period float64
}

// add takes in steps that begin at a time. An object plays one script at a time, so one that is called waits for its caller to end.
func (u *unroller) add(steps []dat.ScriptStep, began float64) (ends float64) {
	ends = began
	for _, step := range steps {
		ends = max(ends, began+step.Time)
	}
	free := ends
	for _, step := range steps {
		at := began + step.Time
		if step.Hook.Type != dat.HookCallScript {
			u.steps = append(u.steps, change{when: when{at: at}, Hook: step.Hook})
		} else if due := at + float64(step.Hook.Time)/2; due > free { // the game waits a random share of the pause
			u.call(step.Hook.Asset, due)
		} else {
			free = u.call(step.Hook.Asset, free)
		}
	}
	return ends
}

func (u *unroller) call(script dat.ID, at float64) (ends float64) {
	if i := slices.IndexFunc(u.calls, func(c call) bool { return c.script == script }); i >= 0 {
		u.calls[i].period = max(at-u.calls[i].began, leastPeriod)
		return at
	}
	if u.called++; script == 0 || u.called > maxScripts {
		return at
	}
	record, err := u.src.PhysicsScript(script)
	if err != nil {
		u.report("PhysicsScript", script, err)
		return at
	}
	first, depth := len(u.steps), len(u.calls)
	u.calls = append(u.calls, call{script: script, began: at})
	ends = u.add(record.Steps, at)
	u.repeat(first, u.calls[depth].period)
	u.calls = u.calls[:depth]
	return ends
}

// repeat gives a period to the steps from first on, unless they are in a loop of their own.
func (u *unroller) repeat(first int, period float64) {
	for i := first; i < len(u.steps) && period > 0; i++ {
		u.steps[i].period = cmp.Or(u.steps[i].period, max(period, leastPeriod))
	}
}

func (s *Script) apply(src Source, step change) error {
	switch step.Type {
	case dat.HookCreateParticle, dat.HookCreateBlockingParticle:
		return s.create(src, step)
	case dat.HookStopParticle, dat.HookDestroyParticle:
		s.ends = bounded(s.ends, step)
	case dat.HookSetOmega:
		s.Omega = step.Omega
	case dat.HookReplacePart:
		if len(s.changes) < maxChanges {
			step.swap, s.Swaps = len(s.Swaps), append(s.Swaps, step.Asset)
			s.changes = append(s.changes, step)
		}
	case dat.HookTransparent, dat.HookTextureVelocity:
		step.Part = whole
		s.changes = bounded(s.changes, step)
	case dat.HookTransparentPart, dat.HookTextureVelocityPart, dat.HookScale, dat.HookNoDraw, dat.HookSetLight:
		s.changes = bounded(s.changes, step)
	}
	return nil
}

func bounded(list []change, c change) []change {
	if len(list) < maxChanges {
		return append(list, c)
	}
	return list
}

func (s *Script) create(src Source, step change) error {
	blocking := step.Type == dat.HookCreateBlockingParticle
	if step.Emitter != 0 && !blocking { // it replaces the one of its name
		s.ends = bounded(s.ends, step)
	}
	record, err := src.ParticleEmitter(step.Asset)
	// The game draws only the mesh for graphics cards, and starts no emitter that lacks one.
	if err != nil || record.HardwareGfxObj == 0 || len(s.Emitters) == maxEmitters {
		return err
	}
	e := Emitter{Record: record, Part: int(step.Part), Offset: step.Offset, when: step.when, name: step.Emitter, blocking: blocking}
	switch {
	case e.period == 0:
	case e.endless() && (blocking || e.name == 0): // the first goes on
		e.period = 0
	case blocking:
		e.period *= max(math.Ceil(e.lasts()/e.period), 1)
	}
	s.Emitters = append(s.Emitters, e)
	return nil
}
