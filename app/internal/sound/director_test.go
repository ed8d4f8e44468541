package sound

import (
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

func TestEffectsArePlacedRoundTheCamera(t *testing.T) {
	s := newStage(t)
	s.want("to the east", s.step(waveAt(blip, spot(10, 0))), 44, 251)
	s.next.View.Camera.Rot = world.Facing(180)
	s.want("facing south", s.step(waveAt(blip, spot(10, 0))), 251, 44)
	s.next.View.Camera.Position = spot(95, 0)
	beyond := world.Position{Cell: 0x81800005, Frame: world.At(world.V(1, 96, 0))}
	s.want("over a landblock's edge", s.step(waveAt(blip, beyond)), 1000, 1000)
	s.want("out of earshot", s.step(waveAt(loudBlip, spot(-5, 0))), 0, 0)
}

func TestTablesGiveClipVolumeAndChance(t *testing.T) {
	s := newStage(t)
	cue := play.Cue{Object: 1, Position: spot(0, 0), Table: voices, Key: 1, Volume: 1, Probability: 1}
	s.want("the server's volume", s.step(cue), 1000, 1000)
	cue.TableVolume = true
	s.want("the table's volume", s.step(cue), 100, 100)
	cue.Key = 9
	s.want("no such key", s.step(cue), 0, 0)

	table := s.tables[voices]
	table.Sounds = append(table.Sounds, dat.Sound{Key: 9, Choices: []dat.SoundChoice{
		{Wave: blip, Probability: 1, Volume: 1}, {Wave: loudBlip, Probability: 0.5, Volume: 1},
	}})
	counts := map[int16]int{}
	for range 400 {
		counts[s.step(cue)[0]]++
	}
	if a, b := counts[1000], counts[5000]; a < 160 || a > 240 || b < 70 || b > 130 {
		t.Errorf("heard %v, want about 200 of 1000 and 100 of 5000", counts)
	}
}

func TestAJumpOrAStallPlaysNothingOld(t *testing.T) {
	for name, jump := range map[string]func(*stage){
		"forwards":  func(s *stage) { s.next.Frame += 5 },
		"backwards": func(s *stage) { s.next.Frame -= 2 },
		"a stall":   func(s *stage) { s.next.Elapsed = 3 * time.Second },
		"a pause":   func(s *stage) { s.hush() },
	} {
		s := newStage(t)
		s.want(name+", before", s.step(waveAt(drone, spot(0, 0))), 1000, 1000)
		jump(s)
		s.want(name+", fading", s.step(waveAt(loudBlip, spot(0, 0))), 498, 498)
		s.next.Elapsed = tick
		s.want(name+", after", s.step(waveAt(blip, spot(0, 0))), 1000, 1000)
	}
}

func TestPortalSpaceHasOnlyTheInterface(t *testing.T) {
	s := newStage(t)
	s.mixer.setVolumes(Volumes{Master: 100, Effects: 100, Interface: 50})
	s.next.Teleport = frame.Teleport{InTransit: true, Cover: frame.WorldFadeOut}
	s.want("entering", s.step(), 500, 500)
	s.next.Teleport.Cover = frame.Tunnel
	s.want("the world", s.step(waveAt(blip, spot(0, 0))), 0, 0)

	const thunder1 = 0x85
	table := s.tables[notices]
	table.Sounds = append(table.Sounds, dat.Sound{Key: thunder1, Choices: table.Sounds[0].Choices})
	cue, _ := play.MessageCue(nil, &msg.AdminEnvirons{Change: 0x76})
	s.want("an administrator's thunder", s.step(cue), 500, 500)

	s.next.Teleport.Cover = frame.WorldFadeIn
	s.want("leaving", s.step(), 2500, 2500)
	s.next.Teleport = frame.Teleport{Cover: frame.CoverOff}
	s.want("arrived", s.step(), 0, 0)
}

func TestAFaultyRecordIsSilentAndNamedOnce(t *testing.T) {
	s := newStage(t)
	s.waves[blip].Bits = 12
	for range 3 {
		s.want("the sound one", s.step(waveAt(blip, spot(0, 0)), waveAt(0x0A000099, spot(0, 0)), waveAt(loudBlip, spot(0, 0))), 5000, 5000)
	}
	if len(s.problems) != 2 || !strings.Contains(s.problems[0], "0x0A000001 stays silent: its samples have 12 bits") || s.reads != 3 {
		t.Errorf("%d reads, and %q", s.reads, s.problems)
	}
}

func TestTheCacheKeepsWhatWasUsedLast(t *testing.T) {
	files := newShelf()
	const limit = 5000
	b := newBank(files, limit, func(string) {})
	for id := range dat.ID(1000) {
		if id%2 == 0 {
			files.waves[id+100] = steady(1, 0.01)
		}
		b.clip(blip)
		b.clip(id + 100)
		bytes := 0
		for _, item := range b.entries.Items() {
			bytes += item.Value().bytes
		}
		if bytes > limit || b.entries.Len() > limit/entryBytes || len(b.reported) > maxReported {
			t.Fatalf("%d bytes in %d entries, %d reported", bytes, b.entries.Len(), len(b.reported))
		}
	}
	if files.reads != 1001 || b.clip(drone) == nil {
		t.Errorf("%d reads, or a clip larger than the cache did not play", files.reads)
	}
}

const opening, loop dat.ID = 0x33000001, 0x33000002

// addScripts gives a script that is loud at once and then starts a loop, which blips every second.
func (s *stage) addScripts() {
	call := dat.Hook{Type: dat.HookCallScript, Asset: loop}
	s.shelf.scripts[opening] = &dat.PhysicsScript{Steps: []dat.ScriptStep{
		{Time: 0.46, Hook: call}, {Hook: dat.Hook{Type: dat.HookCreateParticle}}, {Hook: dat.Hook{Type: dat.HookSoundTable, Sound: 2}},
	}}
	s.shelf.scripts[loop] = &dat.PhysicsScript{Steps: []dat.ScriptStep{
		{Hook: dat.Hook{Type: dat.HookSound, Asset: blip}}, {Time: 1 - leastCall, Hook: call},
	}}
}

func TestAnEffectSoundsOnceAndFollowsItsObject(t *testing.T) {
	s := newStage(t)
	s.addScripts()
	s.next.Entities.Objects = []frame.Object{{ID: 7, SoundTable: voices}}
	var got []int16
	for n := range 100 {
		at := spot(0, 0)
		if n > 50 {
			at = spot(0, 10)
		}
		s.next.View.Figures = []land.Figure{{ID: 7, Position: at, Effects: []land.Effect{{Script: opening, Age: float32(n) * 0.02}}}}
		if n == 10 {
			s.hush()
		}
		if heard := s.step()[0]; heard != 0 {
			got = append(got, int16(n), heard)
		}
	}
	if want := []int16{0, 5000, 26, 1000, 76, 251}; !slices.Equal(got, want) {
		t.Errorf("frames and samples are %v, want %v", got, want)
	}
	s.next.View.Figures = nil
	if when, _ := s.listen(3 * time.Second); when != nil || len(s.director.scripts.objects) != 0 {
		t.Errorf("an object that is gone was heard at %v", when)
	}
}

func TestDefaultScripts(t *testing.T) {
	model := &land.Model{Setup: &dat.Setup{DefaultScript: opening, DefaultSoundTable: voices}}
	onlyTheLoop := func(s *stage, what string) {
		t.Helper()
		if when, heard := s.listen(5 * time.Second); len(heard) < 4 || len(heard) > 5 || slices.Contains(heard, [2]int16{5000, 5000}) || when[2]-when[1] != time.Second {
			t.Errorf("%s: heard %v at %v", what, heard, when)
		}
	}
	s := newStage(t)
	s.addScripts()
	s.next.View.Figures = []land.Figure{{ID: 7, Position: spot(0, 0), Model: model}}
	s.want("a new object", s.step(), 5000, 5000)
	s.hush()
	onlyTheLoop(s, "after a pause")

	s = newStage(t)
	s.addScripts()
	s.next.View.Blocks = land.Resident{}.With(&land.Block{ID: field.Landblock(), Rooms: []land.Room{{Statics: []land.Static{
		{Model: model, Frame: spot(1, 0).Frame}, {Model: model, Frame: spot(90, 90).Frame}, {},
	}}}})
	onlyTheLoop(s, "a static")
}

func TestAStaticsAnimationSounds(t *testing.T) {
	const sails, table = 0x03000002, 0x09000001
	for rest, setup := range map[time.Duration]*dat.Setup{2 * time.Second: {DefaultAnimation: sails}, time.Second: {DefaultMotionTable: table}} {
		s := newStage(t)
		s.animations = map[dat.ID]*dat.Animation{sails: {Frames: make([]dat.Pose, 60)}}
		s.animations[sails].Frames[9].Hooks = []dat.Hook{{Type: dat.HookSoundTweaked, Asset: blip, Probability: 1, Volume: 0.1}}
		s.motions = map[dat.ID]*dat.MotionTable{table: {
			StyleDefaults: []dat.StyleDefault{{}}, Cycles: []dat.Motion{{Clips: []dat.Clip{{Animation: sails, High: -1, Rate: 60}}}},
		}}
		s.next.View.Blocks = land.Resident{}.With(&land.Block{ID: field.Landblock(), Statics: []land.Static{{Model: &land.Model{Setup: setup}, Frame: spot(0, 0).Frame}}})
		if when, heard := s.listen(7 * time.Second); len(when) < 3 || when[2]-when[1] != rest || heard[0][0] != 100 {
			t.Errorf("heard %v at %v, want every %v", heard, when, rest)
		}
	}
}

func TestAnObjectThatIsNotDrawnIsStillHeard(t *testing.T) {
	s := newStage(t)
	s.addScripts()
	s.next.Entities.Objects = []frame.Object{{ID: 7, SoundTable: voices}}
	s.next.View.Unseen = []land.Figure{{ID: 7, Position: spot(0, 0), Effects: []land.Effect{{Script: opening}}}}
	s.want("a bolt that bursts", s.step(), 5000, 5000)
}

func TestAScriptThatBreedsIsBounded(t *testing.T) {
	s := newStage(t)
	call := dat.ScriptStep{Hook: dat.Hook{Type: dat.HookCallScript, Asset: loop}}
	s.shelf.scripts[loop] = &dat.PhysicsScript{Steps: []dat.ScriptStep{{Hook: dat.Hook{Type: dat.HookSound, Asset: drone}}, call, call, call}}
	s.next.View.Figures = []land.Figure{{ID: 1, Position: spot(0, 0)}}
	s.step(play.Cue{Object: 1, Script: loop})
	s.listen(time.Second)
	if pending := len(s.director.scripts.objects[1].pending); pending > maxPending || len(s.mixer.voices) != maxVoices {
		t.Errorf("%d hooks wait, and %d voices play", pending, len(s.mixer.voices))
	}
}
