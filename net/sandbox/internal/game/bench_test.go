package game_test

import (
	"testing"
	"time"

	"portalscope/net/sandbox/internal/game"
	"portalscope/world/sample/sampletest"
)

func sampleTown(b *testing.B) *client {
	return join(b, startGame(b, game.Config{Content: sampletest.Content(b)}), "a")
}

func BenchmarkStep(b *testing.B) {
	c := sampleTown(b)
	for b.Loop() {
		c.g.Step(time.Second / 60)
		c.g.Drain(c.id)
	}
}

func BenchmarkCheckpoint(b *testing.B) {
	c := sampleTown(b)
	for b.Loop() {
		c.g.Checkpoint()
	}
}
