package shrink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/project"
	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// Result is a whole script that fails for as long as its bug is there.
type Result struct {
	Lines []string
	Bug   trial.Bug
	// Before is the other invariants that break on the way. The script allows them.
	Before []trial.Bug
	From   int // how many lines there were
	// Unfinished says that the shrinking was interrupted or ran out of effort.
	Unfinished bool
}

func (s *search) result() Result {
	r := Result{Lines: s.best.lines, Bug: s.best.bug, Before: s.best.before, From: s.from}
	allowed := slice.Map(r.Before, func(bug trial.Bug) string { return bug.Name })
	if slices.Sort(allowed); len(allowed) > 0 {
		r.Lines = WithFirst(r.Lines, "allow "+strings.Join(slices.Compact(allowed), " "))
	}
	return r
}

// Script is the text of the file.
func (r Result) Script() string {
	var text strings.Builder
	for _, line := range append([]string{fmt.Sprintf("# %.300s. Run it on the same DAT files.", strings.TrimSuffix(r.Bug.String(), "."))}, withProject(r.Lines)...) {
		// The text of a recording may be anyone's, and must not start a line of its own.
		text.WriteString(strings.Join(strings.FieldsFunc(line, unicode.IsControl), " ") + "\n")
	}
	return text.String()
}

// withProject makes whole the lines that ask something of the project.
func withProject(lines []string) []string {
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, expression.ProjectGroup+".") }) {
		return lines
	}
	return WithFirst(lines, slice.Map(project.Current().Paths(), func(path string) string { return "project " + path })...)
}

// Record plays the script as portalctl run does, and saves a bug file that opens at its bad frame.
func (s Shrinker) Record(ctx context.Context, r Result, path string) (err error) {
	played, err := trial.Table.Read(path, strings.NewReader(r.Script()))
	if err != nil {
		return err
	}
	h, err := host.Open(ctx, host.Options{World: s.Rig.World, Settings: frame.DefaultSettings(), Choose: played.Chooses})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.Close()) }()
	err = played.Run(ctx, &script.Session{Host: h, Out: io.Discard}, func(*frame.Snapshot) {})
	failure, failed := errors.AsType[*script.Failure](err)
	if !failed {
		return errors.Join(err, errors.New("the script does not fail when it is played on its own"))
	}
	_, err = h.SaveFailure(path, host.Bug{Note: r.Bug.String(), Condition: failure.Condition})
	return err
}
