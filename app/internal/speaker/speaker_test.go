package speaker

import (
	"strings"
	"testing"
)

func TestAPanicInTheSourceGivesSilence(t *testing.T) {
	var s Speaker
	s.Play(func(samples []int16) { samples[0] = 1; panic("broken") })
	samples := make([]int16, 2)
	s.fill(samples)
	if err := s.TakeProblem(); samples[0] != 0 || err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v and %v", samples, err)
	}
	if s.fill(samples); s.TakeProblem() != nil {
		t.Error("the source was asked again")
	}
}
