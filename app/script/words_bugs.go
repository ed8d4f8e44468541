package script

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/argument"
)

// cutPath splits off a file's name, which may be quoted.
func cutPath(args string) (path, rest string) {
	path, rest = cutWord(args)
	if inner, quoted := strings.CutPrefix(args, `"`); quoted {
		path, rest, _ = strings.Cut(inner, `"`)
	}
	return path, strings.TrimSpace(rest)
}

func parseBugFile(args string) (Action, error) {
	path, note := cutPath(args)
	return func(s *Session) (Wait, error) {
		return saveBug(s, path, host.Bug{Note: note, Condition: s.Host.Condition()})
	}, nil
}

func parseClip(args string) (Action, error) {
	from, rest := argument.Cut(args)
	to, rest := argument.Cut(rest)
	if to == "" {
		return nil, errUsage
	}
	first, errFrom := argument.Count(from, "FROM", 0, maxSteps)
	last, errTo := argument.Count(to, "TO", max(first, 1), maxSteps)
	path, note := cutPath(rest)
	return func(s *Session) (Wait, error) {
		bug := host.Bug{Note: note, From: first, To: last}
		if shown := s.Host.Shown().Frame; shown >= first && shown <= last {
			bug.Condition = s.Host.Condition()
		}
		return saveBug(s, path, bug)
	}, cmp.Or(errFrom, errTo)
}

func parseRegression(args string) (action Action, err error) {
	path, when := cutPath(args)
	if strings.TrimSpace(path) == "" {
		return nil, errUsage
	}
	if filepath.Ext(path) == "" {
		path += ".rec" // or a folder's suite would pass it over
	}
	var point host.Breakpoint
	if when != "" && when[0] != '#' {
		point, err = When(when)
	}
	return func(s *Session) (Wait, error) {
		condition, err := conditionFor(s.Host, point)
		if err != nil {
			return nil, err
		}
		return saveBug(s, path, host.Bug{Condition: condition})
	}, err
}

func conditionFor(h *host.Host, typed host.Breakpoint) (frame.Condition, error) {
	if typed.Holds != nil {
		return h.ConditionOf(typed)
	}
	if condition := h.Condition(); condition != (frame.Condition{}) {
		return condition, nil
	}
	return frame.Condition{}, errors.New("no breakpoint stopped at this frame and no invariant broke near it: say what the bug is, as in regression FILE flood.void")
}

func saveBug(s *Session, path string, bug host.Bug) (Wait, error) {
	if s.View != nil {
		bug.View = s.View()
	}
	save := func(screenshot []byte) error {
		bug.Screenshot = screenshot
		saved, err := s.Host.SaveBug(path, bug)
		if err == nil {
			fmt.Fprintln(s.Out, "Saved", saved)
		}
		return err
	}
	if s.Picture == nil {
		return nil, save(nil)
	}
	return s.Picture(save), nil
}
