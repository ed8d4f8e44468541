package particle

import (
	"math"

	"portalscope/world/dat"
)

const (
	whole = -1 // in place of a part
	// instant is the seconds within which two hooks count as firing together.
	instant = 1e-5
	// maxRounds is how many rounds of a looping script can have particles alive together.
	maxRounds = 8
)

// Play is a script that is playing.
type Play struct {
	*Script
	Age  float64 // seconds
	Lead float64 // how much longer its endless emitters are taken to have run
	Seed uint64
}

// Stage is all that plays on one object. They act on each other: one stops another's
// emitter by its name, and the latest change to a part is the one that holds.
type Stage []Play

// Append adds the particles of one emitter of one play.
func (s Stage) Append(out []Particle, play, emitter int, owner Path) []Particle {
	p := &s[play]
	e := &p.Emitters[emitter]
	began, has := e.last(p.Age)
	for round := 0; has && round < maxRounds && began >= e.at-instant && p.Age-began < e.lasts(); round++ {
		age := p.Age - began
		stopped, destroyed := s.ends(play, e, age)
		if !destroyed && !(e.blocking && s.blocked(play, e, age)) {
			r := run{Emitter: e, owner: owner, age: age, stop: age - stopped, seed: p.Seed + uint64(emitter)<<48}
			if e.period > 0 {
				r.seed += uint64(math.Round((began-e.at)/e.period)) << 24
			} else if e.endless() {
				r.age, r.stop = r.age+p.Lead, r.stop+p.Lead
			}
			out = r.append(out)
		}
		began, has = began-e.period, e.period > 0
	}
	return out
}

// ends says how many seconds ago an emitter of some age was stopped, which is 0 if it goes on, and whether it is gone.
func (s Stage) ends(play int, e *Emitter, age float64) (stopped float64, destroyed bool) {
	for i := 0; i < len(s) && e.name != 0; i++ {
		for k := range s[i].ends {
			end := &s[i].ends[k]
			if end.Emitter != e.name {
				continue
			}
			from := s[i].Age - age + instant
			if i > play || i == play && end.order > e.order {
				from -= 2 * instant
			}
			if ago := s[i].Age - end.next(from); ago >= 0 {
				stopped, destroyed = max(stopped, ago), destroyed || end.Type != dat.HookStopParticle
			}
		}
	}
	return stopped, destroyed
}

// blocked reports whether another emitter of the same name was still there when one of some age began.
func (s Stage) blocked(play int, e *Emitter, age float64) bool {
	for i := 0; i < len(s) && e.name != 0; i++ {
		for k := range s[i].Emitters {
			other := &s[i].Emitters[k]
			began, has := other.last(s[i].Age - age - instant)
			if !has || other.name != e.name || i == play && other == e {
				continue
			}
			older := s[i].Age - began
			stopped, destroyed := s.ends(i, other, older)
			if !destroyed && older-age < other.lasts() && stopped-age < other.longest() {
				return true
			}
		}
	}
	return false
}

// fired is a change that has come.
type fired struct {
	*change
	play int
	ago  float64
}

// latest finds the last change of either type to a part, of those that came at least some seconds ago.
func (s Stage) latest(toPart, toWhole dat.HookType, part int, atLeast float64) (f fired, found bool) {
	for i := range s {
		for k := range s[i].changes {
			c := &s[i].changes[k]
			if c.Type != toWhole && (c.Type != toPart || int(c.Part) != part) {
				continue
			}
			if at, has := c.last(s[i].Age - atLeast); has && (!found || s[i].Age-at <= f.ago) {
				f, found = fired{c, i, s[i].Age - at}, true
			}
		}
	}
	return f, found
}

// ramp is how far the change has come from a value to its End.
func (f fired) ramp(from float32) float32 {
	if !(f.ago < float64(f.Time)) {
		return f.End
	}
	return from + (f.End-from)*float32(f.ago)/f.Time
}

// Changes reports whether anything on the stage changes how its object looks. If not, the rest need not be asked.
func (s Stage) Changes() bool {
	for i := range s {
		if len(s[i].changes) > 0 {
			return true
		}
	}
	return false
}

// Opacity is how solid a part is.
func (s Stage) Opacity(part int) float32 {
	if f, ok := s.latest(dat.HookNone, dat.HookNoDraw, whole, 0); ok && f.On {
		return 0
	}
	if f, ok := s.latest(dat.HookTransparentPart, dat.HookTransparent, part, 0); ok {
		return 1 - min(max(f.ramp(f.Start), 0), 1)
	}
	return 1
}

// Scale is the object's size, given the one that it has of itself.
func (s Stage) Scale(own float32) float32 {
	f, ok := s.latest(dat.HookNone, dat.HookScale, whole, 0)
	if !ok {
		return own
	}
	from := own
	if before, ok := s.latest(dat.HookNone, dat.HookScale, whole, f.ago+instant); ok {
		before.ago -= f.ago
		from = before.ramp(own)
	}
	const least, most = 0.001, 100
	if scale := f.ramp(from); scale <= most {
		return max(scale, least)
	}
	return own
}

// Scroll is how fast a part's textures slide, each second.
func (s Stage) Scroll(part int) dat.UV {
	if f, ok := s.latest(dat.HookTextureVelocityPart, dat.HookTextureVelocity, part, 0); ok {
		return f.Scroll
	}
	return dat.UV{}
}

// Swap says which of a play's Swaps is shown in place of a part, if any is.
func (s Stage) Swap(part int) (play, swap int, swapped bool) {
	if f, ok := s.latest(dat.HookReplacePart, dat.HookNone, part, 0); ok {
		return f.play, f.swap, true
	}
	return 0, 0, false
}

// Lit reports whether the object's lights are on.
func (s Stage) Lit() bool {
	f, ok := s.latest(dat.HookNone, dat.HookSetLight, whole, 0)
	return !ok || f.On
}
