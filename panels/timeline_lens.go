package panels

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/script"
	"portalscope/app/track"
)

// stretch is a run of frames, with both its ends. The zero value is none.
type stretch struct{ first, last int }

func (s stretch) frames() int { return s.last - s.first + 1 }

func (s stretch) holds(number int) bool { return number >= s.first && number <= s.last }

// within slides a stretch into another, and cuts it if it is the longer.
func (s stretch) within(whole stretch) stretch {
	frames := min(s.frames(), whole.frames())
	first := min(max(s.first, whole.first), whole.last-frames+1)
	return stretch{first, first + frames - 1}
}

// lens is how the user looks at the run. The Timeline and Findings share it, and a bug file keeps it.
type lens struct {
	zoom   stretch // what the Timeline shows; none is all that is kept
	picked stretch // the range
	listed string  // the track whose changes Findings lists
	// vanishings keeps the list of a why track to the frames in which it stopped being drawn.
	vanishings bool

	subject  string // the id of the selection, when it was last followed
	followed string // the track that came with it, and goes with it unless it is pinned

	palettes map[string]*statePalette // by track
	ids      idPalette
}

func findTrack(c *Context, text string) int {
	return slices.IndexFunc(c.investigation().Tracks(), func(t *track.Track) bool { return t.Text() == text })
}

// follow gives the selected room or object its track.
func (l *lens) follow(c *Context) {
	subject := c.Selected.subject()
	if subject == l.subject {
		return
	}
	if findTrack(c, l.followed) >= 0 {
		c.Run("unplot " + l.followed)
	}
	l.subject, l.followed = subject, ""
	if subject == "" {
		return
	}
	l.listed = whyTrack(subject)
	if findTrack(c, l.listed) < 0 {
		l.followed = l.listed
		c.Run("plot " + l.followed)
	}
}

func (l *lens) words() []script.Word {
	return []script.Word{
		{Name: "zoom", Usage: "FROM TO|all", Help: "Shows these frames in the Timeline", Parse: parseStretch(&l.zoom, "all")},
		{Name: "range", Usage: "FROM TO|none", Help: "Selects these frames in the Timeline", Parse: parseStretch(&l.picked, "none")},
		{Name: "changes", Usage: "EXPR", Help: "Lists each change of a track in Findings", Parse: l.parseChanges},
		{Name: "vanishings", Usage: "on|off", Help: "Keeps Findings to the frames in which something stopped being drawn", Parse: l.parseVanishings},
		{Name: "pin", Help: "Keeps the selection's track when something else is selected", Parse: script.NoArguments(l.pin)},
	}
}

func (l *lens) pin(*script.Session) (script.Wait, error) {
	l.followed = ""
	return nil, nil
}

func (l *lens) parseChanges(text string) (script.Action, error) {
	if text == "" {
		return nil, errors.New("write it as: changes EXPR")
	}
	return func(s *script.Session) (script.Wait, error) {
		if !slices.ContainsFunc(s.Host.Tracks(), func(t *track.Track) bool { return t.Text() == text }) {
			return nil, fmt.Errorf("%.60q is not a track: plot it first", text)
		}
		l.listed = text
		return nil, nil
	}, nil
}

func (l *lens) parseVanishings(state string) (script.Action, error) {
	if state != "on" && state != "off" {
		return nil, errors.New("write it as: vanishings on|off")
	}
	return func(*script.Session) (script.Wait, error) {
		l.vanishings = state == "on"
		return nil, nil
	}, nil
}

func parseStretch(into *stretch, nothing string) func(string) (script.Action, error) {
	return func(args string) (script.Action, error) {
		var s stretch
		if words := plainWords(args); strings.Join(words, " ") != nothing {
			first, last, ok := twoFrames(words)
			if !ok {
				return nil, fmt.Errorf("give a first and a last frame, or %s", nothing)
			}
			s = stretch{first, last}
		}
		return func(*script.Session) (script.Wait, error) {
			*into = s
			return nil, nil
		}, nil
	}
}

func twoFrames(words []string) (first, last int, ok bool) {
	if len(words) != 2 {
		return 0, 0, false
	}
	a, errA := strconv.ParseInt(words[0], 10, 32)
	b, errB := strconv.ParseInt(words[1], 10, 32)
	return int(a), int(b), errA == nil && errB == nil && a >= 1 && b >= a
}

// ViewWords are the words of the lines that View returns.
func ViewWords() []string { return []string{"select", "zoom", "range", "changes", "vanishings"} }

// View is the lines that bring back the selection and the Timeline's view, for a bug file.
func (s *Set) View(c *Context) []string {
	lines, l := s.selected.lines(), &s.lens
	if l.zoom != (stretch{}) {
		lines = append(lines, fmt.Sprintf("zoom %d %d", l.zoom.first, l.zoom.last))
	}
	if l.picked != (stretch{}) {
		lines = append(lines, fmt.Sprintf("range %d %d", l.picked.first, l.picked.last))
	}
	if findTrack(c, l.listed) >= 0 {
		lines = append(lines, "changes "+l.listed)
	}
	if l.vanishings {
		lines = append(lines, "vanishings on")
	}
	return lines
}

// Forget drops the selection and the Timeline's view, which were of another run.
func (s *Set) Forget() { s.selected, s.lens = Selection{}, lens{} }
