package vis

import (
	"portalscope/world"
)

// arena holds the slices of one Result in a few arrays, so that a flood can reuse
// them and a clone needs few allocations.
type arena struct {
	points   []Point
	windows  []Window
	corners  []world.Vec3
	tests    []Test
	visits   []Visit
	openings []Opening
	views    []View
}

func (a *arena) reset() {
	*a = arena{a.points[:0], a.windows[:0], a.corners[:0], a.tests[:0], a.visits[:0], a.openings[:0], a.views[:0]}
}

// moveOn leaves what the arena holds to whoever has it.
func (a *arena) moveOn() {
	*a = arena{rest(a.points), rest(a.windows), rest(a.corners), rest(a.tests), rest(a.visits), rest(a.openings), rest(a.views)}
}

// rest is the unused end of a pool, or if as much again would not fit there, a new pool for several times as much.
func rest[T any](pool []T) []T {
	const floods = 8
	if used := len(pool); cap(pool)-used < used+used/8 {
		return make([]T, 0, floods*used)
	}
	return pool[len(pool):]
}

// since is what was appended after start, capped so that no later append can reach past it.
func since[T any](s []T, start int) []T {
	if start == len(s) {
		return nil
	}
	return s[start:len(s):len(s)]
}

func keep[T any](pool *[]T, items []T) []T {
	start := len(*pool)
	*pool = append(*pool, items...)
	return since(*pool, start)
}

// Clone returns a copy that shares nothing with r, and so outlives the next flood.
func (r *Result) Clone() *Result {
	c, a := *r, arenaFor(r)
	c.Inside = a.cloneView(r.Inside)
	c.Outside = a.cloneWindows(r.Outside)
	c.Street = keep(&a.tests, r.Street)
	c.LookIns = keep(&a.views, r.LookIns)
	for i, v := range c.LookIns {
		c.LookIns[i] = a.cloneView(v)
	}
	return &c
}

// arenaFor makes an arena with just the room for a copy of r.
func arenaFor(r *Result) arena {
	var points, windows, corners, visits, openings int
	tests := len(r.Street)
	count := func(list []Window) {
		windows += len(list)
		for _, w := range list {
			points += len(w)
		}
	}
	count(r.Outside)
	for v := range r.Views {
		visits += len(v.Rooms)
		openings += len(v.Exits)
		corners += len(v.Opening.Polygon)
		count(v.Opening.Windows)
		for _, exit := range v.Exits {
			corners += len(exit.Polygon)
			count(exit.Windows)
		}
		for _, room := range v.Rooms {
			tests += len(room.Tests)
			count(room.Windows)
		}
	}
	return arena{
		make([]Point, 0, points), make([]Window, 0, windows), make([]world.Vec3, 0, corners),
		make([]Test, 0, tests), make([]Visit, 0, visits), make([]Opening, 0, openings), make([]View, 0, len(r.LookIns)),
	}
}

func (a *arena) cloneView(v View) View {
	v = View{a.cloneOpening(v.Opening), keep(&a.visits, v.Rooms), keep(&a.openings, v.Exits)}
	for i := range v.Rooms {
		room := &v.Rooms[i]
		room.Windows, room.Tests = a.cloneWindows(room.Windows), keep(&a.tests, room.Tests)
	}
	for i, exit := range v.Exits {
		v.Exits[i] = a.cloneOpening(exit)
	}
	return v
}

func (a *arena) cloneOpening(o Opening) Opening {
	o.Polygon, o.Windows = keep(&a.corners, o.Polygon), a.cloneWindows(o.Windows)
	return o
}

func (a *arena) cloneWindows(windows []Window) []Window {
	windows = keep(&a.windows, windows)
	for i, w := range windows {
		windows[i] = keep(&a.points, w)
	}
	return windows
}
