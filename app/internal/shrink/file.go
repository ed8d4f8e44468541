package shrink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/world/kit/textfile"
)

const maxScriptSize = 16 << 20

// File shrinks a script, a recording or a capture. When is an invariant's name or an
// expression; without it, the bug is the one that the file stores or the script fails on.
func (s Shrinker) File(ctx context.Context, path, when string) (Result, error) {
	if when != "" {
		point, err := script.When(when)
		if err != nil {
			return Result{}, fmt.Errorf("--when: %w", err)
		}
		when = point.Text
	}
	if host.CheckRecording(path) == nil {
		return s.recording(ctx, path, when)
	}
	lines, err := ReadScript(path)
	if err != nil {
		return Result{}, err
	}
	return s.Script(ctx, lines, when)
}

// ReadScript returns those lines of a script that do anything and write no file.
func ReadScript(path string) ([]string, error) {
	var source io.Reader = os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	text, err := textfile.Read(source, maxScriptSize)
	if err != nil {
		return nil, fmt.Errorf("%s is no recording, and as a script: %w", path, err)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		word, _ := trial.Word(line)
		if _, err := trial.Table.Parse(line); err != nil && word != "screenshot" {
			return nil, &script.Failure{Script: path, Line: i + 1, Text: strings.TrimSpace(line), Err: err}
		}
	}
	return harmless(lines), nil
}

// Script is File for the lines of a script.
func (s Shrinker) Script(ctx context.Context, lines []string, when string) (Result, error) {
	condition := frame.Condition{When: when}
	if when != "" && !aboutInvariants(when) {
		lines = WithFirst(withoutOthers(lines, trial.Bug{}), "never "+when)
	}
	result, err := s.matching(ctx, harmless(lines), condition)
	switch {
	case !errors.Is(err, ErrNotSeen):
		return result, err
	case when == "":
		return result, errors.New("the script passes, so there is no bug to keep: say what the bug is with --when")
	}
	return result, notSeen(condition)
}

func aboutInvariants(when string) bool {
	_, known := check.Find(frame.Check(when))
	return known || when == "all"
}

// matching shrinks lines for the first bug that meets a condition. Any does that of no condition.
func (s Shrinker) matching(ctx context.Context, lines []string, c frame.Condition) (Result, error) {
	if aboutInvariants(c.When) {
		lines = withoutOthers(lines, trial.Bug{Kind: trial.Broken, Name: c.When})
	}
	search, err := s.begin(ctx, lines, func(bug trial.Bug) bool {
		switch {
		case c.Panics:
			return bug.Kind == trial.Panic
		case c.Fails != "":
			return bug.Line == len(lines)-1 && (bug.Kind == trial.Failed || bug.Kind == trial.Rewind)
		case c.When == "all":
			return bug.Kind == trial.Broken
		}
		return c.When == "" || c.When == bug.Name
	})
	if err != nil {
		return Result{}, err
	}
	if own := withoutOthers(search.best.lines, search.best.bug); !slices.Equal(own, search.best.lines) {
		search.first(ctx, 0, 1, func(int) []string { return own }, func(outcome) bool { return true })
	}
	return search.run(ctx)
}
