package particle

import (
	"math"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

// hookAged is a hook of an animation that fired some seconds ago.
func hookAged(t *testing.T, h dat.Hook, age float64) Play {
	return Play{Script: Load(&records{emitter: fountain}, reportTo(t), h, nil, 0), Age: age}
}

// The game's usual portal, with the figures of its records.
func TestTheUsualPortal(t *testing.T) {
	discs := dat.ParticleEmitter{
		HardwareGfxObj: 1, Kind: dat.EmitByTime, Motion: dat.ParticleLocalLocalSpin, Birthrate: 1.0 / 6, MaxParticles: 12, Lifespan: 2,
		C: dat.RandomVector{Dir: world.V(0, -0.5, 0), Min: 0.5, Max: 1.5}, StartScale: 5, FinalScale: 0.1, StartTranslucency: 1, FinalTranslucency: 0.4,
	}
	hum := []dat.ScriptStep{{Hook: dat.Hook{Type: dat.HookSoundTweaked}}, {Time: 2.7, Hook: Call(2)}}
	unnamed := dat.ScriptStep{Hook: dat.Hook{Type: dat.HookCreateParticle, Asset: emitterID}}
	s := Load(&records{map[dat.ID][]dat.ScriptStep{1: append([]dat.ScriptStep{unnamed}, hum...), 2: hum}, discs}, reportTo(t), Call(1), nil, 0)
	east := world.Frame{Rot: world.Facing(90)}
	for age := 2.05; age < 4000; age *= 1.3 {
		got := alive(s, standing(east), age, 1)
		if len(got) != 12 {
			t.Fatalf("after %g s it has %d discs", age, len(got))
		}
		oldest := got[0]
		if up := oldest.Rot.Rotate(world.V(0, 0, 1)); oldest.Rot.Forward().Sub(east.Rot.Forward()).Len() > 1e-4 || up.Z > 0.95 || oldest.Scale > 0.6 {
			t.Fatalf("after %g s the oldest disc has not spun in the portal's plane and shrunk: %+v", age, oldest)
		}
	}
}

func TestOnlyTheScriptThatCallsItselfRepeats(t *testing.T) {
	puff := fountain
	puff.InitialParticles, puff.TotalParticles = 1, 1
	again := dat.ScriptStep{Time: 5, Hook: Call(2)}
	for name, c := range map[string]struct {
		scripts map[dat.ID][]dat.ScriptStep
		want    []int // at 1 s, 6 s and so on
	}{
		"in the opening": {map[dat.ID][]dat.ScriptStep{1: {create, again}, 2: {again}}, []int{1, 0, 0, 0}},
		"in the loop":    {map[dat.ID][]dat.ScriptStep{1: {again}, 2: {create, again}}, []int{0, 1, 1, 1}},
		"in one of two":  {map[dat.ID][]dat.ScriptStep{1: {create, again}, 2: {{Time: 5, Hook: Call(1)}}}, []int{1, 0, 1, 0}},
		"called early":   {map[dat.ID][]dat.ScriptStep{1: {{Hook: Call(1)}, create, {Time: 10}}}, []int{1, 0, 1, 0}},
	} {
		s := Load(&records{c.scripts, puff}, reportTo(t), Call(1), nil, 0)
		var got []int
		for round := range c.want {
			got = append(got, len(alive(s, origin, 1+5*float64(round), 0)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("an emitter %s: %v particles, want %v", name, got, c.want)
		}
	}
}

func TestAnEmitterWithNoHardwareMeshIsLeftOut(t *testing.T) {
	software := fountain
	software.GfxObj, software.HardwareGfxObj = 1, 0
	if s := load(t, software, create); len(s.Emitters) != 0 {
		t.Errorf("there are %d emitters", len(s.Emitters))
	}
}

func TestOnlyParticlesThatSpinAreTurnedWithTheirOwner(t *testing.T) {
	east := world.Frame{Rot: world.Facing(90)}
	for motion, want := range map[dat.ParticleMotion]world.Quat{
		dat.ParticleStill: world.North(), dat.ParticleLocalLocal: world.North(), dat.ParticleLocalLocalSpin: east.Rot,
	} {
		emitter := fountain
		emitter.Motion = motion
		if got := alive(load(t, emitter, create), standing(east), 1, 0)[0].Rot; got != want {
			t.Errorf("motion %d is turned %v, want %v", motion, got, want)
		}
	}
}

// flying goes east, and is at the origin at the age 0.
type flying struct{ speed, age float64 }

func (flying) Still() bool { return false }

func (f flying) Frame(_ int, ago float64) (world.Frame, bool) {
	return world.At(world.V(float32(f.speed*(f.age-ago)), 0, 0)), ago <= f.age
}

func eastings(s *Script, speed, age float64) (xs []float64) {
	for _, p := range alive(s, flying{speed, age}, age, 0) {
		xs = append(xs, math.Round(1000*float64(p.Origin.X))/1000)
	}
	return xs
}

func TestParticlesStayWhereTheyWereBornUnlessTheyFollow(t *testing.T) {
	for follows, want := range map[bool][]float64{false: {0, 1, 2}, true: {2.4, 2.4, 2.4}} {
		emitter := fountain
		emitter.Motion, emitter.FollowsParent = dat.ParticleStill, follows
		if got := eastings(load(t, emitter, create), 4, 0.6); !slices.Equal(got, want) {
			t.Errorf("following %t: they are at %v, want %v", follows, got, want)
		}
	}
}

func TestATrailHasAParticleForEachStretch(t *testing.T) {
	emitter := fountain
	emitter.Kind, emitter.Motion, emitter.Birthrate = dat.EmitByDistance, dat.ParticleStill, 0.5
	s := load(t, emitter, create)
	for speed, want := range map[float64]int{0: 0, 2: 8, 5: 20, 60: 60} { // the fastest has one for each stride
		if got := len(eastings(s, speed, 50.01)); got < want-1 || got > want+1 || speed == 0 && got != 0 {
			t.Errorf("at %g m/s there are %d, want %d", speed, got, want)
		}
	}
	if now, later := eastings(s, 5, 50.01), eastings(s, 5, 50.51); !slices.Contains(later, now[len(now)-1]) || slices.Contains(later, now[0]) {
		t.Errorf("the trail %v became %v", now, later)
	}
}

func TestHooksActOnEachOthersEmitters(t *testing.T) {
	named := func(kind dat.HookType, name uint32) dat.Hook {
		return dat.Hook{Type: kind, Asset: emitterID, Emitter: name}
	}
	for _, c := range []struct {
		name          string
		then          dat.Hook
		ago           float64
		first, second int
	}{
		{"stopped", named(dat.HookStopParticle, 7), 0.7, 2, 0},
		{"stopped at once", named(dat.HookStopParticle, 7), 1.1, 1, 0},
		{"stopped before it began", named(dat.HookStopParticle, 7), 1.5, 5, 0},
		{"another stopped", named(dat.HookStopParticle, 8), 0.7, 5, 0},
		{"destroyed", named(dat.HookDestroyParticle, 7), 0.7, 0, 0},
		{"replaced", named(dat.HookCreateParticle, 7), 0.7, 0, 3},
		{"blocking", named(dat.HookCreateBlockingParticle, 7), 0.7, 5, 0},
		{"not blocked", named(dat.HookCreateBlockingParticle, 8), 0.7, 5, 3},
	} {
		stage := Stage{hookAged(t, create.Hook, 1.1), hookAged(t, c.then, c.ago)}
		first, second := len(stage.Append(nil, 0, 0, origin)), 0
		if len(stage[1].Emitters) > 0 {
			second = len(stage.Append(nil, 1, 0, origin))
		}
		if first != c.first || second != c.second {
			t.Errorf("%s: %d and %d particles, want %d and %d", c.name, first, second, c.first, c.second)
		}
	}
}

func TestTheLatestChangeHolds(t *testing.T) {
	stage := Stage{
		hookAged(t, dat.Hook{Type: dat.HookTransparentPart, Part: 1, Start: 1, Time: 2}, 0.5),
		hookAged(t, dat.Hook{Type: dat.HookTransparent, End: 0.5}, 3),
		hookAged(t, dat.Hook{Type: dat.HookScale, End: 4}, 3),
		hookAged(t, dat.Hook{Type: dat.HookScale, End: 2, Time: 2}, 1),
		hookAged(t, dat.Hook{Type: dat.HookReplacePart, Part: 2, Asset: 9}, 1),
		hookAged(t, dat.Hook{Type: dat.HookTextureVelocityPart, Part: 1, Scroll: dat.UV{U: 3}}, 1),
		hookAged(t, dat.Hook{Type: dat.HookSetLight}, 1),
	}
	got := []float32{stage.Opacity(0), stage.Opacity(1), stage.Scale(1), stage.Scroll(0).U, stage.Scroll(1).U}
	if want := []float32{0.5, 0.25, 3, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("opacities, scale and scrolls are %v, want %v", got, want)
	}
	if play, swap, ok := stage.Swap(2); !ok || stage[play].Swaps[swap] != 9 {
		t.Error("part 2 is not swapped")
	}
	if _, _, ok := stage.Swap(1); ok {
		t.Error("part 1 is swapped")
	}
	if stage.Lit() || !stage[:6].Lit() {
		t.Error("the lights do not follow their hook")
	}
	if append(stage, hookAged(t, dat.Hook{Type: dat.HookNoDraw, On: true}, 0)).Opacity(0) != 0 {
		t.Error("it is drawn after a hook said not to")
	}
}
