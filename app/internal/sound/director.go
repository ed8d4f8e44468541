package sound

import (
	"math/rand/v2"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/world"
	"portalscope/world/dat"
)

// A frame longer than this was a stall, and its sounds are stale.
const longestFrame = time.Second

// The master map's keys for the interface's sound table, and two keys of that table.
const (
	interfaceAssets, interfaceSounds = 7, 0x10000003
	enterPortal, leavePortal         = 0x6A, 0x6B
)

// director decides what each frame sounds like. It belongs to one goroutine.
type director struct {
	bank           *bank
	mixer          *mixer
	region         *dat.Region
	dice           *rand.Rand
	interfaceTable dat.ID

	now, before *frame.Snapshot // before is nil unless it led straight to now
	ambience    ambience
	scripts     scripts
	tunnel      *source // nil unless it shows
}

func newDirector(from records, region *dat.Region, m *mixer, report func(string), seed uint64) *director {
	d := &director{bank: newBank(from, cacheBytes, report), mixer: m, region: region, dice: rand.New(rand.NewPCG(seed, 0))}
	d.interfaceTable, _ = from.Mapped(interfaceAssets, interfaceSounds) // not every world has one
	return d
}

// hush ends every sound. The next frame is taken up as if it had been playing unheard.
func (d *director) hush() {
	d.mixer.stop(effectsBus, ambienceBus, interfaceBus, tunnelBus)
	d.now, d.before, d.ambience, d.scripts, d.tunnel = nil, nil, ambience{}, scripts{}, nil
}

func (d *director) hear(s *frame.Snapshot) {
	if d.now != nil && (s.Frame != d.now.Frame+1 || s.Elapsed > longestFrame) {
		d.hush()
	}
	d.before, d.now = d.now, s
	if d.before != nil {
		d.hearTransit()
		for _, cue := range s.Sounds {
			d.play(cue)
		}
	}
	d.runTunnel()
	if !inWorld(s) {
		d.scripts = scripts{}
	} else {
		d.runScripts()
	}
	if inWorld(s) && s.Player.SeenOutside {
		d.runAmbience()
		d.runSky()
	} else if d.ambience.surveyed {
		d.mixer.stop(ambienceBus)
		d.ambience, d.scripts.day, d.scripts.sky = ambience{}, nil, nil
	}
}

func inWorld(s *frame.Snapshot) bool { return s.View.Flood != nil && !inPortalSpace(s) }

func inPortalSpace(s *frame.Snapshot) bool {
	return s.Teleport.InTransit && s.Teleport.Cover != frame.WorldFadeIn
}

func (d *director) hearTransit() {
	switch was, is := inPortalSpace(d.before), inPortalSpace(d.now); {
	case is && !was:
		d.notify(enterPortal)
	case was && !is && inWorld(d.now):
		d.notify(leavePortal)
	}
}

// notify plays an entry of the interface's table.
func (d *director) notify(key uint32) {
	d.play(play.Cue{Key: key, Volume: 1, Probability: 1, TableVolume: true})
}

// play starts a cue: where it is in the world, or, if it is nowhere, from the interface.
func (d *director) play(cue play.Cue) {
	switch {
	case cue.Object == 0:
		cue.Table = d.interfaceTable
		d.start(cue, interfaceBus, world.Vec3{})
	case !inWorld(d.now):
	case cue.Script != 0:
		d.startScript(d.objectSource(cue.Object), cue.Script, d.clock())
	default:
		d.start(cue, effectsBus, d.now.View.Camera.OffsetTo(cue.Position))
	}
}

// start picks a cue's clip, rolls its chances and gives it a voice.
func (d *director) start(cue play.Cue, b bus, offset world.Vec3) {
	if offset.LenSq() > earshot*earshot || !d.roll(cue.Probability) {
		return
	}
	if cue.Wave == 0 {
		choices := d.bank.choices(cue.Table, cue.Key)
		if len(choices) == 0 {
			return
		}
		choice := choices[d.dice.IntN(len(choices))]
		if !d.roll(choice.Probability) {
			return
		}
		if cue.Wave = choice.Wave; cue.TableVolume {
			cue.Volume = choice.Volume
		}
	}
	var heading float32
	if d.now != nil { // a button sounds during a pause too
		heading = d.now.View.Camera.Rot.Heading()
	}
	if g, audible := place(offset, heading, cue.Volume); audible {
		if c := d.bank.clip(cue.Wave); c != nil {
			d.mixer.play(c, b, g)
		}
	}
}

func (d *director) roll(chance float32) bool { return d.dice.Float32() < chance }

// clock is the game's time in seconds, so that slow motion slows the rhythm but not the pitch.
func (d *director) clock() float64 { return d.now.Time.Seconds() }

func (d *director) between(low, high float32) float32 { return low + (high-low)*d.dice.Float32() }
