package script

import (
	"errors"
	"slices"

	"portalscope/app/frame"
)

// lineWords change how another line is run.
func (t *Table) lineWords() []Word {
	return []Word{
		{"try", "LINE", "Runs a line, and goes on even if it fails", t.withLine(try)},
		{"start", "LINE", "Gives a line and goes on at once, whatever comes of it", t.withLine(func(s *Session, action Action) (Wait, error) {
			_, err := try(s, action)
			return nil, err
		})},
	}
}

func (t *Table) withLine(run func(*Session, Action) (Wait, error)) func(string) (Action, error) {
	return func(line string) (Action, error) {
		if slices.Contains([]string{"try", "start"}, wordOf(line)) {
			return nil, errors.New("one try or start is enough for a line")
		}
		action, err := t.Parse(line)
		if action == nil && err == nil {
			return nil, errUsage
		}
		return func(s *Session) (Wait, error) { return run(s, action) }, err
	}
}

func try(s *Session, action Action) (Wait, error) {
	wait, err := action(s)
	if errors.Is(err, ErrQuit) {
		return nil, err
	}
	if wait == nil || err != nil {
		return nil, nil //nolint:nilerr // that is what the word is for
	}
	return func(now *frame.Snapshot) (bool, error) {
		done, err := wait(now)
		return done || err != nil, nil
	}, nil
}
