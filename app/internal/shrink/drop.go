package shrink

import (
	"context"
	"slices"
	"strings"

	"portalscope/app/internal/trial"
)

// noise is the kinds of line that a recording has by the thousand, and that a bug seldom needs.
var noise = [][]string{
	{"frametime", "viewport", "fault delay", "fault jitter", "look", "hold", "turn"},
	{"frametime", "viewport", "fault delay", "fault jitter"},
	{"frametime"}, {"viewport"}, {"fault delay", "fault jitter"}, {"fault loss", "fault reorder", "fault duplicate", "fault latency"},
	{"look"}, {"turn"}, {"say"}, {"hold"},
}

// dropKinds tries to do without all the lines of a kind.
func (s *search) dropKinds(ctx context.Context) {
	guess := func(i int) []string {
		lines := slices.DeleteFunc(slices.Clone(s.best.lines), func(line string) bool {
			return slices.ContainsFunc(noise[i], func(kind string) bool { return strings.HasPrefix(trial.Bare(line)+" ", kind+" ") })
		})
		if len(lines) == len(s.best.lines) {
			return nil
		}
		return joinSteps(lines)
	}
	for i := 0; i >= 0; {
		i = s.first(ctx, i, len(noise), guess, s.shorter)
	}
}

// dropStretches tries to do without each half, then each quarter, and so on down to each line.
// In a short script it then tries each two lines, of which one may only undo the other.
func (s *search) dropStretches(ctx context.Context) {
	const (
		short = 12  // lines
		slow  = 600 // frames; a bug that takes longer may need the time that a stretch takes, and no more of it
	)
	for size := (len(s.best.lines) + 1) / 2; size > 0; size /= 2 {
		guess := func(i int) []string {
			lines := s.best.lines
			return joinSteps(slices.Concat(lines[:i*size], lines[min((i+1)*size, len(lines)):]))
		}
		for i := 0; i >= 0; {
			i = s.first(ctx, i, (len(s.best.lines)+size-1)/size, guess, s.shorter)
		}
		pause := func(i int) []string { return s.asPause(i*size, min((i+1)*size, len(s.best.lines))) }
		for i := 0; i >= 0 && size > 1 && s.best.frames > slow; {
			i = s.first(ctx, i, (len(s.best.lines)+size-1)/size, pause, s.shorter)
		}
	}
	if n := len(s.best.lines); n <= short {
		s.first(ctx, 0, n*n, func(i int) []string {
			a, b, lines := i/n, i%n, s.best.lines
			if a >= b {
				return nil
			}
			return slices.Concat(lines[:a], lines[a+1:b], lines[b+1:])
		}, s.shorter)
	}
}
