package particle

import (
	"math"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

type records struct {
	scripts map[dat.ID][]dat.ScriptStep
	emitter dat.ParticleEmitter
}

const emitterID dat.ID = 0x32000001

func (r *records) PhysicsScript(id dat.ID) (*dat.PhysicsScript, error) {
	if steps, ok := r.scripts[id]; ok {
		return &dat.PhysicsScript{ID: id, Steps: steps}, nil
	}
	return nil, dat.ErrNotFound
}

func (r *records) ParticleEmitter(id dat.ID) (*dat.ParticleEmitter, error) {
	if id != emitterID {
		return nil, dat.ErrNotFound
	}
	return &r.emitter, nil
}

var (
	fountain = dat.ParticleEmitter{
		HardwareGfxObj: 1, Kind: dat.EmitByTime, Motion: dat.ParticleLocalGlobal, Birthrate: 0.25, MaxParticles: 100, Lifespan: 2, StartScale: 1, FinalScale: 3,
		A: dat.RandomVector{Dir: world.V(0, 1, 0), Min: 2, Max: 2}, B: dat.RandomVector{Dir: world.V(0, 0, -1), Min: 10, Max: 10},
	}
	create = dat.ScriptStep{Hook: dat.Hook{Type: dat.HookCreateParticle, Asset: emitterID, Part: -1, Emitter: 7}}
	origin = standing(world.At(world.Vec3{}))
)

func load(t *testing.T, emitter dat.ParticleEmitter, steps ...dat.ScriptStep) *Script {
	return Load(&records{map[dat.ID][]dat.ScriptStep{1: steps}, emitter}, reportTo(t), Call(1), nil, 0)
}

func reportTo(t *testing.T) func(string, dat.ID, error) {
	return func(kind string, id dat.ID, err error) { t.Error(kind, id, err) }
}

// standing is the path of something that has never moved.
type standing world.Frame

func (standing) Still() bool                              { return true }
func (s standing) Frame(int, float64) (world.Frame, bool) { return world.Frame(s), true }

// alive is the particles of a script's first emitter.
func alive(s *Script, owner Path, age float64, seed uint64) []Particle {
	return Stage{{Script: s, Age: age, Seed: seed}}.Append(nil, 0, 0, owner)
}

func TestAParticleFollowsItsParabola(t *testing.T) {
	east := world.Frame{Origin: world.V(5, 0, 0), Rot: world.Facing(90)}
	first := alive(load(t, fountain, create), standing(east), 1, 0)[0]
	if first.Origin.Sub(world.V(7, 0, -5)).Len() > 1e-4 || first.Scale != 2 || first.Opacity != 1 {
		t.Errorf("after a second it is %+v", first)
	}
}

func TestHowManyAreAlive(t *testing.T) {
	at := func(time float64, hook dat.HookType) dat.ScriptStep {
		return dat.ScriptStep{Time: time, Hook: dat.Hook{Type: hook, Emitter: 7, Asset: 1}}
	}
	for _, c := range []struct {
		name   string
		change func(*dat.ParticleEmitter)
		then   []dat.ScriptStep
		age    float64
		want   int
	}{
		{name: "before the start", age: -1},
		{name: "filling", age: 0.6, want: 3},
		{name: "after a year", age: 3e7 + 0.1, want: 8},
		{name: "full", change: func(e *dat.ParticleEmitter) { e.MaxParticles = 4 }, age: 10.1, want: 4},
		{name: "a burst", change: func(e *dat.ParticleEmitter) { e.InitialParticles, e.TotalParticles = 20, 20 }, age: 1, want: 20},
		{name: "a quick burst", change: func(e *dat.ParticleEmitter) { e.MaxParticles, e.Birthrate, e.TotalSeconds = 4, 0.02, 0.2 }, age: 1, want: 4},
		{name: "spent", change: func(e *dat.ParticleEmitter) { e.TotalParticles = 3 }, age: 1.9, want: 3},
		{name: "timed out", change: func(e *dat.ParticleEmitter) { e.TotalSeconds = 1 }, age: 3.1},
		{name: "by distance", change: func(e *dat.ParticleEmitter) { e.Kind = dat.EmitByDistance }, age: 1},
		{name: "absurd", change: func(e *dat.ParticleEmitter) { e.MaxParticles, e.InitialParticles, e.Birthrate = 1<<30, 1<<30, 0 }, want: maxAlive},
		{name: "not a number", change: func(e *dat.ParticleEmitter) { e.Birthrate = math.NaN() }, age: 1},
		{name: "stopped", then: []dat.ScriptStep{at(0.3, dat.HookStopParticle)}, age: 1, want: 2},
		{name: "destroyed", then: []dat.ScriptStep{at(0.3, dat.HookDestroyParticle)}, age: 1},
		{name: "calling itself", change: func(e *dat.ParticleEmitter) { e.TotalParticles = 3 }, then: []dat.ScriptStep{at(10, dat.HookCallScript)}, age: 501, want: 3},
	} {
		emitter := fountain
		if c.change != nil {
			c.change(&emitter)
		}
		if got := len(alive(load(t, emitter, append(c.then, create)...), origin, c.age, 0)); got != c.want {
			t.Errorf("%s: %d particles, want %d", c.name, got, c.want)
		}
	}
}

func TestEveryMotionIsRepeatableSmoothAndWithinReach(t *testing.T) {
	for motion := dat.ParticleStill; motion <= dat.ParticleGlobalVelocity; motion++ {
		emitter := fountain
		emitter.Motion, emitter.Offset = motion, dat.RandomVector{Dir: world.V(0, 0, 1), Min: 0.1, Max: 1}
		emitter.C = dat.RandomVector{Dir: world.V(1, 1, 1), Min: 0.5, Max: 1}
		s := load(t, emitter, create)
		now, soon := alive(s, origin, 9.1, 1), alive(s, origin, 9.101, 1)
		if !slices.Equal(now, alive(s, origin, 9.1, 1)) || slices.Equal(now, alive(s, origin, 9.1, 2)) {
			t.Errorf("motion %d does not follow its seed", motion)
		}
		for i, p := range now {
			if p.Origin.Sub(soon[i].Origin).Len() > 0.1 || p.Origin.Len() > s.Emitters[0].Reach() {
				t.Errorf("motion %d goes from %v to %v, with a reach of %g", motion, p.Origin, soon[i].Origin, s.Emitters[0].Reach())
			}
		}
	}
}

func TestFade(t *testing.T) {
	s := load(t, fountain, dat.ScriptStep{Time: 1, Hook: dat.Hook{Type: dat.HookTransparent, End: 1, Time: 2}})
	at := func(age float64) float32 { return Stage{{Script: s, Age: age}}.Opacity(0) }
	if got := []float32{at(0), at(2), at(9)}; !slices.Equal(got, []float32{1, 0.5, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestMissingRecordsAreReportedAndTheRestPlays(t *testing.T) {
	steps := []dat.ScriptStep{{Hook: dat.Hook{Type: dat.HookCallScript, Asset: 2}}, {Hook: dat.Hook{Type: dat.HookCreateParticle, Asset: 3}}, create}
	var missing []dat.ID
	s := Load(&records{map[dat.ID][]dat.ScriptStep{1: steps}, fountain}, func(_ string, id dat.ID, _ error) { missing = append(missing, id) }, Call(1), nil, 0)
	if !slices.Equal(missing, []dat.ID{2, 3}) || len(s.Emitters) != 1 {
		t.Errorf("%v were reported, and %d emitters are left", missing, len(s.Emitters))
	}
}
