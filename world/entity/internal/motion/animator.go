package motion

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// maxLinks bounds the clips waiting to be played once; past it the oldest are skipped.
const maxLinks = 32

// Held is a held command and its speed.
type Held struct {
	Command Command
	Speed   float32
}

// Animator is one body's place in its animations. It is plain data, and its slices are
// never written to, so assignment copies it. Use one Table for its whole life; to change
// tables, start again from the zero value.
type Animator struct {
	Shown    Intent // what Show was last given
	Airborne bool

	Style Command
	Cycle Held // what Loop shows

	Links  []dat.Clip // played once each, before Loop
	Loop   []dat.Clip
	LoopAt int
	Played float32 // frames of the current clip that are over

	// The last Detour links only lead from Before to Cycle. Until they start, a change of
	// mind replaces them, so that tapping a key does not queue up a backlog.
	Detour int
	Before Held

	Velocity, Omega world.Vec3 // in the body's axes, on top of root motion
}

// Show makes the animation follow an intent, through whatever links the table has.
// The first call goes straight to the cycle.
func (a *Animator) Show(t *Table, in Intent, airborne bool) {
	if in == a.Shown && airborne == a.Airborne && a.Style != 0 {
		return
	}
	first := a.Style == 0
	if airborne != a.Airborne || in.Forward == Dead && a.Shown.Forward != Dead {
		a.SkipLinks()
	}
	a.Shown, a.Airborne = in, airborne
	if t == nil {
		a.Style = NonCombat
	} else {
		if first {
			a.Style = t.style
			a.loop(t, t.rest(t.style))
		}
		a.enterStyle(t, in.Style)
		a.enterCycle(t, a.pickCycle(t))
	}
	a.combine(t)
	if first {
		a.SkipLinks()
	}
}

// Act queues an action, after which the cycle resumes. It reports whether the table has it.
func (a *Animator) Act(t *Table, action Command, speed float32) bool {
	if t == nil {
		return false
	}
	if direct := t.link(a.Style, a.Cycle.Command, action, 1); direct != nil && speed >= 0 && a.Cycle.Speed >= 0 {
		a.queue(direct.appendClips(nil, speed))
		return true
	}
	rest := t.rest(a.Style)
	fromRest := t.link(a.Style, rest.Command, action, 1)
	if fromRest == nil {
		return false
	}
	clips := t.route(nil, a.Style, a.Cycle, rest)
	clips = fromRest.appendClips(clips, speed)
	a.queue(t.route(clips, a.Style, rest, a.Cycle))
	return true
}

// SkipLinks goes straight to the cycle.
func (a *Animator) SkipLinks() {
	if len(a.Links) > 0 {
		a.Links, a.Detour, a.Played = nil, 0, 0
	}
}

// Busy reports whether an action or a transition is still to be played.
func (a *Animator) Busy() bool { return len(a.Links) > 0 }

// Still reports whether time changes nothing: not the pose, nor the place.
func (a *Animator) Still() bool {
	holding := len(a.Loop) == 0 || abs(a.Loop[a.LoopAt].Rate) < minRate
	return holding && !a.Busy() && a.Velocity == world.Vec3{} && a.Omega == world.Vec3{}
}

// pickCycle chooses the one axis that gets an animation of its own.
func (a *Animator) pickCycle(t *Table) Held {
	in, rest := a.Shown, t.rests[a.Style]
	for _, h := range [...]struct {
		wanted bool
		Held
	}{
		{a.Airborne && in.Forward != Dead, Held{Falling, 1}},
		{in.Forward != rest && in.Forward != Ready, Held{in.Forward, in.Speed}},
		{in.Side != 0, Held{SidestepRight, in.Side}},
		{in.Turn != 0, Held{TurnRight, in.Turn}},
		{true, Held{in.Forward, in.Speed}},
	} {
		if h.wanted && t.Holds(a.Style, h.Command) {
			return h.Held
		}
	}
	return Held{rest, 1}
}

func (a *Animator) enterStyle(t *Table, style Command) {
	if _, known := t.rests[style]; !known || style == a.Style {
		return
	}
	rest := t.rest(a.Style)
	clips := t.route(nil, a.Style, a.Cycle, rest)
	if direct := t.link(a.Style, rest.Command, style, 1); direct != nil {
		clips = direct.appendClips(clips, 1)
	} else {
		clips = t.link(a.Style, rest.Command, t.style, 1).appendClips(clips, 1)
		clips = t.link(t.style, t.rests[t.style], style, 1).appendClips(clips, 1)
	}
	a.queue(clips)
	a.Style = style
	a.loop(t, t.rest(style))
}

func (a *Animator) enterCycle(t *Table, to Held) {
	if sameWay(a.Cycle, to) {
		if to != a.Cycle {
			a.Cycle, a.Loop = to, t.cycle(a.Style, to.Command).appendClips(nil, to.Speed)
		}
		return
	}
	from := a.Cycle
	if started := len(a.Links) == a.Detour && a.Played > 0; a.Detour > 0 && !started {
		from, a.Links = a.Before, a.Links[:len(a.Links)-a.Detour]
	}
	a.Detour, a.Before = a.queue(t.route(nil, a.Style, from, to)), from
	a.loop(t, to)
}

func sameWay(a, b Held) bool { return a.Command == b.Command && (a.Speed < 0) == (b.Speed < 0) }

// route appends the clips that lead from one cycle to another.
func (t *Table) route(clips []dat.Clip, style Command, from, to Held) []dat.Clip {
	if sameWay(from, to) {
		return clips
	}
	direct := t.link(style, from.Command, to.Command, to.Speed)
	if direct != nil && (from.Speed < 0) == (to.Speed < 0) {
		return direct.appendClips(clips, to.Speed)
	}
	rest := t.rests[style]
	if from.Command != rest {
		clips = t.link(style, from.Command, rest, from.Speed).appendClips(clips, from.Speed)
	}
	if to.Command != rest {
		clips = t.link(style, rest, to.Command, to.Speed).appendClips(clips, to.Speed)
	}
	return clips
}

// queue adds clips to be played once, and returns how many it took.
func (a *Animator) queue(clips []dat.Clip) int {
	before := len(a.Links)
	links := a.Links[:before:before]
	for _, c := range clips {
		if abs(c.Rate) >= minRate { // a held pose would never end
			links = append(links, c)
		}
	}
	added := min(len(links)-before, maxLinks)
	if before == 0 || len(links) > maxLinks {
		a.Played, a.LoopAt = 0, 0
	}
	a.Links, a.Detour = links[max(0, len(links)-maxLinks):], 0
	if len(a.Links) == 0 {
		a.Links = nil
	}
	return added
}

func (a *Animator) loop(t *Table, h Held) {
	a.Cycle, a.Loop, a.LoopAt = h, t.cycle(a.Style, h.Command).appendClips(nil, h.Speed), 0
	if !a.Busy() {
		a.Played = 0
	}
}

// combine sums the velocities of the cycle and of the axes that ride on it. Where the
// table would leave an axis without effect, the nominal speed stands in.
func (a *Animator) combine(t *Table) {
	in := a.Shown
	nominal := in.Velocity()
	cycle := t.cycle(a.Style, a.Cycle.Command)
	if cycle == nil {
		cycle = &entry{}
	}
	a.Velocity, a.Omega = cycle.velocity.Scale(a.Cycle.Speed), cycle.omega.Scale(a.Cycle.Speed)
	if cycle.alone || in.Forward == Dead {
		return
	}
	if !a.Airborne && (a.Cycle.Command != in.Forward || !cycle.travels) {
		a.Velocity.Y += nominal.Y
	}
	if !a.Airborne && in.Side != 0 && (a.Cycle.Command != SidestepRight || !cycle.travels) {
		if m := t.modifier(a.Style, SidestepRight); m != nil && m.velocity != (world.Vec3{}) {
			a.Velocity = a.Velocity.Add(m.velocity.Scale(in.Side))
		} else {
			a.Velocity.X += nominal.X
		}
	}
	if in.Turn != 0 && (a.Cycle.Command != TurnRight || !cycle.turns) {
		if m := t.modifier(a.Style, TurnRight); m != nil && m.omega != (world.Vec3{}) {
			a.Omega = a.Omega.Add(m.omega.Scale(in.Turn))
		} else {
			a.Omega.Z -= float32(in.Turn * t.TurnRate(a.Style))
		}
	}
}
