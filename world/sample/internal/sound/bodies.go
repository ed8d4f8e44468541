package sound

import (
	"slices"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/store"
)

// The keys by which servers and animations ask an object for a sound.
const (
	firstWound, lastWound = 0x0C, 0x0E
	Death                 = 0x0F
	Swoosh                = 0x1E
	BowPull, bowRelease   = 0x2B, 0x2C
	hitFlesh              = 0x30
	Footstep              = 0x37
	eat, drink            = 0x40, 0x41
	lifestoneOn           = 0x51
	raiseTrait            = 0x8B
	wield, unwield        = 0x8C, 0x8D
	receive, pickUp, drop = 0x8E, 0x8F, 0x90
	spellExpire           = 0x96
)

// entry stores clips of which one is played.
func entry(s *store.Store, key uint32, volume float32, clips ...clip) dat.Sound {
	sound := dat.Sound{Key: key}
	for _, c := range clips {
		sound.Choices = append(sound.Choices, dat.SoundChoice{Wave: c.store(s), Priority: 0.5, Probability: 1, Volume: volume})
	}
	return sound
}

func table(s *store.Store, sounds ...dat.Sound) dat.ID {
	t := &dat.SoundTable{ID: s.NewID(store.SoundTable), Root: dat.Sound{Choices: []dat.SoundChoice{{Probability: 1, Volume: 1}}}, Sounds: sounds}
	s.Add(t)
	return t.ID
}

// Voices is a SoundTable for each kind of body.
type Voices struct{ Man, Woman, Imp, Troll, Sheep dat.ID }

// NewVoices stores them. They differ only in their cries.
func NewVoices(s *store.Store) Voices {
	step := func(i int) clip {
		return struck(0.09, 95+float64(9*i), 170).
			plus(scuff(0.13, 900+float64(200*i), i), 0.004, 0.6).
			plus(scuff(0.06, 1900, 9+i), 0.06, 0.2)
	}
	crunch, gulp := scuff(0.1, 2100, 3), glide(0.11, 170, 340)
	common := []dat.Sound{
		entry(s, Footstep, 0.22, step(0), step(1), step(2), step(3)),
		entry(s, Swoosh, 0.45, rush(0.24, 1700, 450, 3), rush(0.26, 1400, 380, 3)),
		entry(s, hitFlesh, 0.8, struck(0.2, 82, 131).plus(scuff(0.1, 1100, 1), 0, 0.8), struck(0.18, 96, 150).plus(scuff(0.09, 1400, 2), 0, 0.8)),
		entry(s, BowPull, 0.25, cry(0.26, 35, 70, 0.1, 900, 1900)),
		entry(s, bowRelease, 0.55, struck(0.3, 147, 296, 446, 601).plus(rush(0.2, 2400, 1300, 4), 0.01, 0.5)),
		entry(s, eat, 0.4, crunch.plus(crunch, 0.17, 0.7).plus(crunch, 0.36, 0.5)),
		entry(s, drink, 0.45, gulp.plus(gulp, 0.22, 0.9).plus(gulp, 0.44, 0.7)),
		entry(s, wield, 0.35, rush(0.16, 1800, 2800, 5).plus(struck(0.4, 2130, 3390, 5210), 0.1, 0.6)),
		entry(s, unwield, 0.3, rush(0.18, 2600, 1300, 4).plus(struck(0.1, 310, 720), 0.15, 0.7)),
		entry(s, pickUp, 0.35, scuff(0.1, 1500, 4).plus(struck(0.18, 2640, 4110), 0.04, 0.6)),
		entry(s, drop, 0.45, struck(0.14, 130, 290).plus(scuff(0.08, 700, 5), 0, 0.5)),
		entry(s, receive, 0.3, chime(0.09, 880, 0, 5)),
		entry(s, raiseTrait, 0.4, chime(0.07, 784, 0, 4, 7)),
		entry(s, spellExpire, 0.35, chime(0.12, 659, 0, -4, -9)),
		entry(s, lifestoneOn, 0.5, chime(0.14, 330, 0, 7, 12, 19)),
	}
	voice := func(pitch, tremble, mouth float64) dat.ID {
		hurt := entry(s, firstWound, 0.5, cry(0.22, 1.2*pitch, pitch, tremble, 640*mouth, 1150*mouth), cry(0.28, 1.35*pitch, 0.9*pitch, tremble, 520*mouth, 980*mouth))
		sounds := append(slices.Clone(common), entry(s, Death, 0.6, cry(0.85, 1.5*pitch, 0.6*pitch, tremble+0.02, 720*mouth, 1200*mouth).plus(struck(0.3, 62, 104), 0.62, 0.9)))
		for ; hurt.Key <= lastWound; hurt.Key++ {
			sounds = append(sounds, hurt)
		}
		return table(s, sounds...)
	}
	return Voices{Man: voice(125, 0, 1), Woman: voice(225, 0, 1.17), Imp: voice(430, 0.09, 1.5), Troll: voice(58, 0.06, 0.65), Sheep: voice(260, 0.14, 1.35)}
}
