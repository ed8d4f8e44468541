package script

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/argument"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/schema"
	"portalscope/app/track"
	"portalscope/world/kit/textfile"
)

// trackWords ask when.
var trackWords = []Word{
	{"plot", "[EXPR|default]", "Adds a track to the timeline; alone, lists them", parsePlot},
	{"watch", "[EXPR|default]", "Is plot", parsePlot},
	{"unplot", "[N|EXPR]", "Removes that track, or all", parseUnplot},
	{"last", "EXPR", "Goes back to where the expression last changed", withExpression(findChange(true))},
	{"next", "EXPR", "Goes forward to where the expression next changes", withExpression(findChange(false))},
	{"mark", "[at FRAME] [TEXT]", "Bookmarks the frame that is shown, or that one, with a note", parseMark},
	{"unmark", "[FRAME]", "Removes the bookmark of the frame that is shown, or of that one", parseUnmark},
	{"marks", "", "Lists the bookmarks", NoArguments(listMarks)},
	{"compare", "[FILE]", "Opens a second run beside this one; alone, closes it", parseCompare},
}

var defaultTracks = []string{
	"teleport.phase", "teleport.cover", "viewer.cell", "player.cell", "flood.drawn", "stream.outbox", "messages.received", `broken != ""`, "frame_time",
}

func parsePlot(args string) (Action, error) {
	switch {
	case len(fields(args)) == 0:
		return listTracks, nil
	case strings.EqualFold(fields(args)[0], "default"):
		return func(s *Session) (Wait, error) { return nil, plotAll(s.Host, defaultTracks) }, nil
	}
	return withExpression(func(s *Session, e *expression.Expression) (Wait, error) {
		texts := []string{strings.TrimSpace(e.Text)}
		if f := schema.Find(texts[0]); f != nil && f.Kind == schema.Vector {
			texts = []string{f.Name + "[0]", f.Name + "[1]", f.Name + "[2]"}
		}
		return nil, plotAll(s.Host, texts)
	})(args)
}

func plotAll(h *host.Host, texts []string) (err error) {
	for _, text := range texts {
		err = errors.Join(err, h.Plot(text))
	}
	return err
}

func listTracks(s *Session) (Wait, error) {
	for i, t := range s.Host.Tracks() {
		fmt.Fprintf(s.Out, "%d: %q\n", i+1, t.Text())
	}
	return nil, nil
}

func parseUnplot(args string) (Action, error) {
	return func(s *Session) (Wait, error) {
		all := s.Host.Tracks()
		if len(fields(args)) == 0 {
			for i := range slices.Backward(all) {
				s.Host.Unplot(i)
			}
			return nil, nil
		}
		i := slices.IndexFunc(all, func(t *track.Track) bool { return t.Text() == args })
		if n, err := strconv.Atoi(fields(args)[0]); i < 0 && err == nil {
			i = n - 1
		}
		if i < 0 || i >= len(all) {
			return nil, fmt.Errorf("there is no track %.60q; plot lists them", args)
		}
		s.Host.Unplot(i)
		return nil, nil
	}, nil
}

func findChange(backwards bool) func(*Session, *expression.Expression) (Wait, error) {
	return func(s *Session, e *expression.Expression) (Wait, error) {
		changed, err := expression.Compile("changed(" + e.Text + "\n)")
		if err != nil {
			return nil, err
		}
		point := breakpointOf(changed)
		point.Text = e.Text + " changed"
		s.Host.Find(point, backwards)
		return awaitStop(s, "it does not change in that direction"), nil
	}
}

func parseMark(args string) (Action, error) {
	number, note := 0, args
	if word, rest := argument.Cut(args); strings.EqualFold(word, "at") {
		digits, rest := argument.Cut(rest)
		if n, err := strconv.Atoi(digits); err == nil && n > 0 { // or else it is a note, such as "at the door"
			number, note = n, rest
		}
	}
	return func(s *Session) (Wait, error) { return nil, s.Host.Mark(orShown(number, s), note) }, nil
}

func orShown(number int, s *Session) int { return cmp.Or(number, s.Host.Shown().Frame) }

func parseUnmark(args string) (Action, error) {
	words := append(fields(args), "0")
	if len(words) > 2 {
		return nil, errUsage
	}
	number, err := argument.Count(words[0], "FRAME", 0, maxSteps)
	return func(s *Session) (Wait, error) {
		if at := orShown(number, s); !s.Host.Unmark(at) {
			return nil, fmt.Errorf("frame %d has no bookmark", at)
		}
		return nil, nil
	}, err
}

func listMarks(s *Session) (Wait, error) {
	for _, b := range s.Host.Bookmarks() {
		fmt.Fprintf(s.Out, "%d: %q\n", b.Frame, b.Note)
	}
	return nil, nil
}

// Compared lists the files that a script's compare lines name. It reads only a plain file, as a pipe can be read but once.
func Compared(path string) (paths []string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := textfile.Read(file, maxScriptSize) // Load says what is wrong
	for line := range strings.Lines(text) {
		if word, args := cutWord(strings.TrimSpace(line)); strings.EqualFold(word, "compare") {
			paths = append(paths, comparePath(args))
		}
	}
	return paths
}

func comparePath(args string) string { return strings.Trim(args, `"“”`) }

func parseCompare(args string) (Action, error) {
	path := comparePath(args)
	return func(s *Session) (Wait, error) {
		if err := s.Host.Compare(path, Line); err != nil || path == "" {
			return nil, err
		}
		other := s.Host.Other()
		return func(*frame.Snapshot) (bool, error) {
			if problem := other.Problem(); problem != "" && s.Host.Other() == other {
				return false, errors.New(problem)
			}
			return other.Progress() == 1, nil
		}, nil
	}, nil
}

// Restore brings back the breakpoints that the open file stores, and its view by the words
// that are named. The file is a stranger's, so no other word of it is run. It returns the
// failures of lines that this build cannot follow.
func Restore(table *Table, s *Session, words ...string) (failures []error) {
	const mostLines = 2000
	lines := s.Host.Tape().Header().Investigation
	for _, line := range lines[:min(len(lines), mostLines)] {
		if word := wordOf(line); word != "break" && !slices.Contains(words, word) {
			continue
		}
		action, err := table.Parse(line)
		if err == nil {
			_, err = action(s)
		}
		if err != nil {
			failures = append(failures, &LineError{line, err})
		}
	}
	return failures
}
