package sound

import (
	"math"

	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
)

func (c clip) hook(s *store.Store, volume float32) dat.Hook {
	return dat.Hook{Type: dat.HookSoundTweaked, Asset: c.store(s), Priority: 0.5, Probability: 1, Volume: volume}
}

// Door stores the sounds of its hinges and of its shutting.
func Door(s *store.Store) (creak, thud dat.Hook) {
	latch := struck(0.07, 1450, 2380)
	return latch.plus(cry(0.55, 210, 380, 0.04, 950, 2100), 0.05, 0.7).hook(s, 0.45), struck(0.28, 74, 128, 215).plus(latch, 0.03, 0.4).hook(s, 0.7)
}

// Spells holds a sound for each effect.
type Spells struct{ Heal, Strengthen, LevelUp dat.Hook }

// NewSpells stores them.
func NewSpells(s *store.Store) Spells {
	return Spells{
		Heal:       chime(0.1, 523, 0, 7, 12, 16).plus(rush(0.8, 1200, 2600, 8), 0, 0.3).hook(s, 0.5),
		Strengthen: glide(0.5, 110, 220).plus(chime(0.12, 440, 0, 7), 0.3, 0.8).hook(s, 0.5),
		LevelUp:    chime(0.11, 392, 0, 4, 7, 12, 7, 12, 16).hook(s, 0.6),
	}
}

// Bolt stores the sounds of fire being thrown, and of its bursting.
func Bolt(s *store.Store) (launch, burst dat.Hook) {
	return rush(0.5, 300, 1100, 1.5).hook(s, 0.6), scuff(0.8, 260, 6).plus(struck(0.5, 55, 83), 0, 0.8).plus(scuff(0.3, 1800, 7), 0, 0.4).hook(s, 0.8)
}

// overlap is the seconds for which one round of a lasting sound fades into the next.
const overlap = 1

// endless stores a script that plays a clip over and over, and returns the hook that starts it.
func endless(s *store.Store, c clip, volume float32) dat.Hook {
	again := dat.Hook{Type: dat.HookCallScript, Asset: s.NewID(store.Script)}
	s.Add(&dat.PhysicsScript{ID: again.Asset, Steps: []dat.ScriptStep{{Hook: c.faded(overlap).hook(s, volume)}, {Time: float64(len(c))/rate - overlap, Hook: again}}})
	return again
}

// Hum stores the lasting sound of a portal.
func Hum(s *store.Store) dat.Hook {
	var b band
	return endless(s, render(4, func(t float64) float64 {
		drone := sine(98*t) + float64(0.6*sine(147.5*t)) + float64(0.3*sine(197*t))
		return drone + float64(3*b.pass(hiss(t, 11), 700+float64(300*sine(t/1.5)), 9))
	}), 0.2)
}

// Crackle stores the lasting sound of a fire.
func Crackle(s *store.Store) dat.Hook {
	var roar, snap band
	spark := 0.0
	return endless(s, render(5, func(t float64) float64 {
		if spark *= 0.992; hiss(t, 12) > 0.9992 {
			spark = 0.6 + float64(0.5*hiss(t, 13))
		}
		return float64(0.8*roar.pass(hiss(t, 14), 170, 1)) + snap.pass(float64(spark*hiss(t, 15)), 2300, 1.5)
	}), 0.25)
}

// The kinds of place, as indexes into what Ambience returns.
const (
	Meadow = iota
	Woods
	Heights
	Water
)

// Ambience stores what is heard out of doors.
func Ambience(s *store.Store) []dat.AmbientTable {
	const (
		wind, waves, finch, blackbird, cuckoo = 0x46, 0x47, 0x48, 0x49, 0x4A
		bedLength                             = 8
	)
	var low, whistle, surf band
	gusts := render(bedLength, func(t float64) float64 {
		gust := paint.Field(t/1.7, 0, 1, 21)
		high := float64(0.7 * whistle.pass(hiss(t, 23), 420+float64(520*gust), 9))
		return (low.pass(hiss(t, 22), 160+float64(260*gust), 1.2) + high) * (0.4 + gust)
	})
	wash := render(bedLength, func(t float64) float64 {
		swell := pmath.Pow(arch(math.Mod(t/3.5, 1)), 3)
		return surf.pass(hiss(t, 24), 380+float64(900*swell), 0.8) * (0.3 + swell)
	})
	song := func(gap float64, notes ...[3]float64) clip {
		c, at := glide(notes[0][0], notes[0][1], notes[0][2]), notes[0][0]+gap
		for _, n := range notes[1:] {
			c, at = c.plus(glide(n[0], n[1], n[2]), at, 0.85), at+n[0]+gap
		}
		return c
	}
	type note = [3]float64 // seconds, and the pitch at each end
	chip, chup := note{0.05, 4600, 3300}, note{0.06, 3700, 2700}
	sounds := table(s, entry(s, wind, 1, gusts.faded(overlap)), entry(s, waves, 1, wash.faded(overlap)),
		entry(s, finch, 1, song(0.035, chip, chip, chip, chup, chup, chup, note{0.16, 2600, 4300}), song(0.09, chip, chip, note{0.1, 3300, 4900})),
		entry(s, blackbird, 1, song(0.04, note{0.2, 1700, 2150}, note{0.12, 2500, 2300}, note{0.22, 1900, 1650}, note{0.09, 2800, 3300}),
			song(0.05, note{0.14, 2300, 2000}, note{0.14, 1750, 1800}, note{0.3, 2100, 2700})),
		entry(s, cuckoo, 1, song(0.1, note{0.2, 680, 660}, note{0.32, 550, 535})))
	bed := func(key uint32, volume float32) dat.AmbientSound {
		return dat.AmbientSound{Sound: key, Volume: volume, MinRate: bedLength - overlap, MaxRate: bedLength - overlap}
	}
	call := func(key uint32, soonest, latest float32) dat.AmbientSound {
		return dat.AmbientSound{Sound: key, Volume: 0.5, Chance: 0.8, MinRate: soonest, MaxRate: latest}
	}
	of := func(list ...dat.AmbientSound) dat.AmbientTable {
		return dat.AmbientTable{SoundTable: sounds, Sounds: list}
	}
	return []dat.AmbientTable{
		Meadow:  of(bed(wind, 0.2), call(finch, 3, 9), call(blackbird, 6, 15)),
		Woods:   of(bed(wind, 0.15), call(blackbird, 3, 8), call(finch, 5, 12), call(cuckoo, 12, 30)),
		Heights: of(bed(wind, 0.5)),
		Water:   of(bed(waves, 0.45)),
	}
}

// FirstMap is the IDMapper from which the first release found the sounds of its interface.
const FirstMap dat.ID = 0x25000000

// MasterMap has taken its place, with more in it, since no record of a release may change.
const MasterMap = FirstMap + 0xA002

// Interface stores the sounds of entering and leaving portal space, and the maps that lead to them.
func Interface(s *store.Store) []dat.Sound {
	const (
		enterPortal, leavePortal = 0x6A, 0x6B
		assetsKey, soundsKey     = 7, 0x10000003
		assets                   = FirstMap + 0xA001
	)
	entries := []dat.Sound{
		entry(s, enterPortal, 0.6, rush(1.3, 220, 2400, 5).plus(glide(1.3, 98, 392), 0, 0.4)),
		entry(s, leavePortal, 0.6, rush(0.9, 2200, 260, 5).plus(chime(0.08, 587, 0, 7), 0.35, 0.5)),
	}
	sounds := table(s, entries...)
	s.Add(&dat.IDMapper{ID: FirstMap, IDs: []dat.EnumID{{Key: assetsKey, ID: assets}}})
	s.Add(&dat.IDMapper{ID: assets, IDs: []dat.EnumID{{Key: soundsKey, ID: sounds}}})
	return entries
}

// Buttons stores a table with the sounds of the interface's buttons and icons, and others.
func Buttons(s *store.Store, others []dat.Sound) dat.ID {
	const iconPickUp, iconDrop, buttonPress = 0x6F, 0x70, 0x72
	return table(s, append(others,
		entry(s, iconPickUp, 0.3, scuff(0.07, 1900, 41)), entry(s, iconDrop, 0.35, struck(0.09, 210, 340)), entry(s, buttonPress, 0.3, struck(0.04, 900, 1450)))...)
}

// Tunnel stores three seconds of portal space, and the overlap with the next three.
func Tunnel(s *store.Store) dat.Hook {
	const fade = 0.2
	var b band
	return render(3+fade, func(t float64) float64 {
		return float64(0.5*sine(73*t)) + float64(4*b.pass(hiss(t, 42), 420+float64(220*sine(t/3)), 5))
	}).faded(fade).hook(s, 0.25)
}

// Spark stores the sound of a small spell.
func Spark(s *store.Store) dat.Hook { return chime(0.06, 784, 0, 5, 12).hook(s, 0.3) }
