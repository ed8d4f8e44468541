package entity_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/entity"
)

// chaos is one frame of random keys, goals and messages, now and then with a number that no server should send.
func chaos(r *rig, frameNumber int, seed uint64, keys *entity.Controls) {
	rng := rand.New(rand.NewPCG(seed, uint64(frameNumber)))
	number := func(low, high float32) float32 {
		if rng.IntN(40) == 0 {
			return []float32{nan, float32(math.Inf(-1)), 1e30, 0, -1}[rng.IntN(5)]
		}
		return low + (high-low)*rng.Float32()
	}
	someone := func() world.ObjectID { return []world.ObjectID{me, 1, 2, 3, 4, 5}[rng.IntN(6)] }
	somewhere := func() world.Position {
		p := street(94+20*rng.Float32(), 12+20*rng.Float32()) // round a cottage
		p.Origin.Z, p.Rot = number(94, 95), world.Facing(number(0, 360))
		return p
	}
	id, seq := someone(), msg.Seq(frameNumber+1)
	switch rng.IntN(40) {
	case 0, 1, 2:
		on := func() bool { return rng.IntN(4) == 0 }
		*keys = entity.Controls{Forward: !on(), Backward: on(), TurnLeft: on(), StepRight: on(), Walk: on(), Jump: on(), Autorun: on()}
	case 3:
		_ = r.WalkTo(number(96, 116), number(24, 44)) // a refusal is part of the test
	case 4, 5:
		m := []*msg.ObjectCreate{human(id, somewhere()), portal(id, somewhere()), create(id, "Door", 0x020019FF, 0x09000016, somewhere())}[rng.IntN(3)]
		if m.Scale, m.Omega.Z = number(0.5, 2), number(0, 0.01); id != me {
			r.hear(m)
		}
	case 6:
		r.hear(&msg.ObjectDelete{GUID: id})
	case 7, 8:
		m := moved(id, seq, somewhere())
		m.Flags, m.Velocity.Z = uint32(rng.IntN(2))*msg.Grounded, number(0, 3)
		r.hear(m)
	case 9, 10, 11:
		commands := []msg.Command{msg.RunForward, msg.WalkForward, msg.On, msg.Off, msg.Ready, 0x13000087}
		r.hear(does(id, seq, commands[rng.IntN(len(commands))], number(-1, 3)))
	case 12, 13:
		m := ordered(id, seq, msg.MoveToObject+msg.MovementType(rng.IntN(4)), someone(), somewhere())
		m.Params.Flags, m.Params.Speed, m.Params.FailDistance, m.Params.Heading = rng.Uint32(), number(1, 2), number(1, 50), number(0, 360)
		r.hear(m)
	case 14:
		r.hear(&msg.VectorUpdate{GUID: id, VectorSeq: seq, Velocity: world.V(number(-5, 5), 0, number(0, 5))})
	case 15:
		r.hear(&msg.ParentEvent{Parent: someone(), Child: id, Location: 1, PositionSeq: seq})
	case 16:
		r.hear(&msg.SetState{GUID: id, StateSeq: seq, State: msg.PhysicsState(rng.Uint32() & rng.Uint32())})
	}
	keys.MouseTurn = 0
	if rng.IntN(60) == 0 {
		keys.MouseTurn = number(-20, 20)
	}
	r.step(time.Duration(rng.IntN(50_000))*time.Microsecond, *keys)
}

func TestARestoredWorldGoesOnExactlyAsTheOriginal(t *testing.T) {
	for seed := range uint64(6) {
		r := sample(t).enter(street(104, 14))
		var keys entity.Controls
		const saveAt, frames = 500, 1000
		for i := range saveAt {
			chaos(r, i, seed, &keys)
		}
		saved := r.Save()
		var file bytes.Buffer
		if err := gob.NewEncoder(&file).Encode(saved); err != nil {
			t.Fatal(err)
		}
		var loaded entity.State
		if err := gob.NewDecoder(&file).Decode(&loaded); err != nil {
			t.Fatal(err)
		}
		twin := sample(t)
		for id, asset := range r.assets {
			twin.assets[id] = asset
		}
		twin.scene = physics.NewScene(twin.resident)
		twin.World = entity.Restore(loaded, twin.lookUp, twin.scene, twin.resident)
		twinKeys := keys
		for i := saveAt; i < frames; i++ {
			chaos(r, i, seed, &keys)
			chaos(twin, i, seed, &twinKeys)
			for _, f := range r.Figures(100) {
				if err := f.Position.Check(); err != nil {
					t.Fatalf("seed %d, frame %d: %v is drawn at no place: %v", seed, i, f.ID, err)
				}
			}
			if body := r.Body(); !r.scene.Holds(&body) {
				t.Fatalf("seed %d, frame %d: the player is not in its cell: %v", seed, i, body.Position)
			}
		}
		if diff := cmp.Diff(r.Save(), twin.Save(), cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("seed %d: the restored world drifted:\n%s", seed, diff)
		}
		if diff := cmp.Diff(loaded, saved, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("seed %d: playing on changed a saved state:\n%s", seed, diff)
		}
		if _, err := json.Marshal(r.Save()); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestCloseEmptiesTheScene(t *testing.T) {
	r := sample(t).enter(street(137, 60))
	r.hear(human(other, street(137, 64)))
	r.wait(0.1)
	listed := len(r.scene.ObjectCells(other))
	if r.Close(); listed == 0 || r.scene.ObjectCells(other) != nil {
		t.Errorf("it was in %d cells, and is still in %v", listed, r.scene.ObjectCells(other))
	}
}
