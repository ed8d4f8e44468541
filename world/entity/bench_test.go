package entity_test

import (
	"testing"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

// crowd spreads n objects over the town's flat ground, all within waking range of the player.
func crowd(b *testing.B, n int, spawn func(id world.ObjectID, at world.Position) []msg.Message) *rig {
	r := conformance(b).enter(street(96, 70))
	for i := range n {
		at := facing(street(40+float32(i*37%1120)/10, 50+float32(i*53%400)/10), float32(i*71%360))
		r.hear(spawn(world.ObjectID(i+1), at)...)
	}
	r.wait(2)
	return r
}

// circling runs in small circles, so that it never stops.
func circling(id world.ObjectID, at world.Position) []msg.Message {
	m := does(id, 1, msg.RunForward, 1)
	m.Turn, m.TurnSpeed = msg.TurnRight.Index(), 1.5
	return []msg.Message{human(id, at), m}
}

func standing(id world.ObjectID, at world.Position) []msg.Message {
	return []msg.Message{human(id, at)}
}

func lying(id world.ObjectID, at world.Position) []msg.Message {
	return []msg.Message{create(id, "Sword", 0x02000065, 0, at)}
}

func BenchmarkStep(b *testing.B) {
	for _, c := range []struct {
		name  string
		n     int
		spawn func(world.ObjectID, world.Position) []msg.Message
	}{{"1000 running", 1000, circling}, {"1000 breathing", 1000, standing}, {"5000 idle", 5000, lying}} {
		b.Run(c.name, func(b *testing.B) {
			r := crowd(b, c.n, c.spawn)
			b.ReportAllocs()
			for b.Loop() {
				r.Step(frame, entity.Controls{})
				r.Take()
			}
		})
	}
}

func BenchmarkFigures(b *testing.B) {
	for _, c := range []struct {
		name  string
		n     int
		spawn func(world.ObjectID, world.Position) []msg.Message
	}{{"1000 running", 1000, circling}, {"5000 idle", 5000, lying}} {
		b.Run(c.name, func(b *testing.B) {
			r := crowd(b, c.n, c.spawn)
			r.Step(frame/2, entity.Controls{})
			b.ReportAllocs()
			for b.Loop() {
				r.Figures(200)
			}
		})
	}
}

func BenchmarkSave5000(b *testing.B) {
	r := crowd(b, 5000, lying)
	b.ReportAllocs()
	for b.Loop() {
		r.Save()
	}
}
