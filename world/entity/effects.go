package entity

import (
	"cmp"
	"math"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/land"
)

const (
	maxEffects = 8
	effectLife = 10 * time.Second
	maxFired   = 64
	// firedLife outlasts the trail of a spell's windup, which bears for 10 s and fades for 2.
	firedLife = 13 * time.Second
	forGood   = time.Duration(math.MaxInt64)
)

// The keys of an effect table that the client plays by itself, as an object hides and comes back.
const effectUnhide, effectHidden = 0x75, 0x76

// Effect is a script that the server played on an object.
type Effect struct {
	Script    dat.ID // or zero, and then it is Key in the object's effect table
	Key       uint32
	Intensity float32
	Began     time.Duration
}

// Fired is a hook of an animation that an object has passed, and that still shows.
type Fired struct {
	Hook         motion.HookID
	Began, Until time.Duration
}

// Showing is what changes only how an object looks. Nothing else in a World depends on it.
type Showing struct {
	Born           time.Duration
	Fired          []Fired // oldest first
	Hid, Unhid     time.Duration
	WasHidden      bool             // Hid and Unhid mean something
	OwnEffect      Effect           // what an animation means by the default script
	Trail          []land.Footprint `plain:"log"`
	LeavesTrailFor time.Duration    // until then, whatever else it shows
}

func (l *loader) play(a *actor, e Effect) {
	e.Began = l.now
	live := slices.DeleteFunc(slices.Clone(a.Effects), func(old Effect) bool { return e.Began-old.Began > effectLife })
	a.Effects = append(live[max(0, len(live)-maxEffects+1):], e)
	a.Showing.LeavesTrailFor = l.now + effectLife
	l.bind(a)
}

// noteHiding is called before an object takes a new state.
func (o *Object) noteHiding(state msg.PhysicsState, now time.Duration) {
	s := &o.Showing
	switch was, is := o.has(msg.StateHidden), state&msg.StateHidden != 0; {
	case is && !was:
		s.Hid, s.WasHidden, s.Fired = now, true, nil
	case was && !is:
		s.Unhid = now
	}
}

// fire keeps a hook for as long as it can show, and lets go of those that it replaces.
func (a *actor) fire(h motion.Hook, now time.Duration) {
	until, shows := showsUntil(h.Hook, now)
	if !shows {
		return
	}
	if h.Type == dat.HookCreateParticle || h.Type == dat.HookCallScript {
		a.Showing.LeavesTrailFor = now + firedLife
	}
	kept := make([]Fired, 0, len(a.Showing.Fired)+1)
	for _, old := range a.Showing.Fired {
		was := a.table.Hook(old.Hook)
		if was == nil || old.Until < now || replaces(h.Hook, was) {
			continue
		}
		if h.Type == dat.HookStopParticle && namesEmitter(was) && was.Emitter == h.Emitter {
			old.Until = min(old.Until, until)
		}
		kept = append(kept, old)
	}
	if len(kept) >= maxFired {
		passing := slices.IndexFunc(kept, func(f Fired) bool { return f.Until != forGood })
		kept = slices.Delete(kept, max(passing, 0), max(passing, 0)+1)
	}
	a.Showing.Fired = append(kept, Fired{h.ID, now, until})
}

func showsUntil(h *dat.Hook, now time.Duration) (until time.Duration, shows bool) {
	switch h.Type {
	case dat.HookCreateParticle, dat.HookCreateBlockingParticle:
		if h.Emitter == 0 { // nothing can stop it, so it ends by itself
			return now + firedLife, true
		}
		return forGood, true
	case dat.HookStopParticle, dat.HookDestroyParticle, dat.HookCallScript:
		return now + firedLife, true
	case dat.HookTransparent:
		if h.End == 0 && h.Time < float32(firedLife/time.Second) {
			return now + firedLife, true
		}
		return forGood, true
	case dat.HookTransparentPart, dat.HookReplacePart, dat.HookScale, dat.HookSetLight, dat.HookTextureVelocity, dat.HookTextureVelocityPart:
		return forGood, true
	}
	return 0, false
}

func namesEmitter(h *dat.Hook) bool { return h.Emitter != 0 }

// replaces reports whether nothing is left to see of an old hook once a new one has fired.
func replaces(h, old *dat.Hook) bool {
	switch h.Type {
	case dat.HookCreateParticle, dat.HookDestroyParticle:
		return namesEmitter(old) && old.Emitter == h.Emitter
	case dat.HookTransparent:
		return old.Type == h.Type || old.Type == dat.HookTransparentPart
	case dat.HookTransparentPart, dat.HookReplacePart, dat.HookSetLight, dat.HookTextureVelocity, dat.HookTextureVelocityPart:
		return old.Type == h.Type && old.Part == h.Part
	}
	return false
}

// forgetShown lets go of what can no longer be seen, and has those who hold something fiery leave a trail.
func (all *objects) forgetShown() {
	for _, a := range all.actors {
		s := &a.Showing
		over := func(f Fired) bool { return f.Until < all.now }
		if slices.ContainsFunc(s.Fired, over) {
			s.Fired = append([]Fired(nil), slices.DeleteFunc(slices.Clone(s.Fired), over)...)
		}
		if n := len(s.Trail); n > 0 && all.now-s.Trail[n-1].At > trailLife {
			s.Trail = nil
		}
		if a.Parent.GUID != 0 && a.leavesTrail(all.now) {
			holder := &all.holder(a).Showing
			holder.LeavesTrailFor = max(holder.LeavesTrailFor, all.now+2*tidyEvery)
		}
	}
}

// playing lists what is to be seen on an object: as it hides, from the server, and from its animations.
func (a *actor) playing(now time.Duration) (effects []land.Effect) {
	add := func(e land.Effect, began time.Duration) {
		e.Age, e.Seed = float32((now - began).Seconds()), uint32(began/time.Millisecond)
		effects = append(effects, e)
	}
	s, hidden := &a.Showing, a.has(msg.StateHidden)
	if table := a.effectTable(); s.WasHidden && table != 0 && (hidden || now-s.Unhid <= effectLife) {
		add(land.Effect{Table: table, Key: effectHidden}, s.Hid)
		if !hidden {
			add(land.Effect{Table: table, Key: effectUnhide}, s.Unhid)
		}
	}
	for _, e := range a.Effects {
		if now-e.Began > effectLife {
			continue
		}
		if script := a.script(e); script != 0 {
			add(land.Effect{Script: script}, e.Began)
		}
	}
	for _, f := range s.Fired {
		if hook := a.table.Hook(f.Hook); hook != nil && now <= f.Until {
			add(land.Effect{Hook: hook}, f.Began)
		}
	}
	return effects
}

func (a *actor) effectTable() dat.ID {
	if a.model == nil || a.model.Setup == nil {
		return a.EffectTable
	}
	return cmp.Or(a.EffectTable, a.model.Setup.DefaultScriptTable)
}

func (a *actor) script(e Effect) dat.ID {
	if e.Script != 0 || a.effects == nil {
		return e.Script
	}
	return a.effects.Script(e.Key, e.Intensity)
}
