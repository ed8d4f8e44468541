package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/project"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Answer is what became of a bug.
type Answer uint8

// The answers.
const (
	Gone Answer = iota
	Happens
	CannotTell
)

func (a Answer) String() string { return [...]string{"does not happen", "happens", "cannot tell"}[a] }

// Verdict is an answer and its grounds.
type Verdict struct {
	Answer    Answer
	Condition frame.Condition
	Why       string   // a sentence
	Notes     []string // what else the user should know
}

// Verifier tries recordings on one set of DAT files.
type Verifier struct {
	Library *land.Library
	// When takes the place of each file's own condition: an invariant's name or an expression.
	When string
	// OtherFiles says that the DAT files were changed on purpose, as a fix may be in them.
	OtherFiles bool
}

// ErrNoCondition is the error of a file that does not say what its bug is.
var ErrNoCondition = errors.New("it stores no condition, and no invariant broke in it: say what the bug is with --when")

// File verifies a recording or a capture. An error means that the question could not be put.
func (v Verifier) File(ctx context.Context, path string) (verdict Verdict, err error) {
	valued, err := host.WithValues(ctx, path, func() (*land.Library, error) { return v.Library, nil })
	if err != nil {
		return verdict, err
	}
	defer valued.Close()
	verdict, err = v.valued(ctx, valued)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return verdict, err
}

func (v Verifier) valued(ctx context.Context, valued *host.Valued) (verdict Verdict, err error) {
	s, err := surveyFile(ctx, valued.Path)
	if err != nil {
		return verdict, err
	}
	s.cut = s.cut || valued.Cut
	verdict.Condition, verdict.Notes = s.condition(), append(valued.Notes, s.notes...)
	if v.When != "" {
		verdict.Condition = frame.Condition{When: v.When}
	}
	if verdict.Condition == (frame.Condition{}) {
		verdict.Condition.When = strings.Join(slice.Map(project.Current().All(project.Invariant), project.Entry.Broken), " || ")
	}
	if verdict.Condition == (frame.Condition{}) {
		return verdict, ErrNoCondition
	}
	j, err := newJudge(verdict.Condition, s)
	switch {
	case err != nil && v.When != "":
		return verdict, err
	case err != nil: // an older build may lack the field or the word
		return verdict.is(CannotTell, "this build cannot read the condition: %v", err), nil
	}
	var unpatched string
	if v.Library, unpatched, err = host.RecordedLibrary(v.Library, journal.Header{Overlay: s.header.Overlay}, valued.Path); err != nil {
		return verdict, err
	}
	if unpatched != "" {
		verdict.Notes = append(verdict.Notes, unpatched)
	}
	r := &run{survey: s, judge: j, verdict: verdict}
	verdict, err = r.play(ctx, valued.Path, v.Library.Set().Dir())
	if err != nil {
		return verdict, err
	}
	return v.doubt(verdict, s, valued, r.badNetwork), nil
}

func (v Verdict) is(answer Answer, format string, args ...any) Verdict {
	v.Answer, v.Why = answer, fmt.Sprintf(format, args...)
	return v
}

// doubt takes back an answer of Gone where the run may just not have been the recorded one.
func (v Verifier) doubt(verdict Verdict, s *survey, valued *host.Valued, badNetwork bool) Verdict {
	set := v.Library.Set()
	if other := recfile.OtherRecord(set, s.used); other != "" {
		verdict.Notes = append(verdict.Notes, other)
	}
	changed := func(u dat.Use) bool { return u.Sum != 0 && set.Sum(u.File, u.ID) != u.Sum }
	switch {
	case verdict.Answer != Gone:
		return verdict
	case !v.OtherFiles && (slices.ContainsFunc(s.used, changed) || valued.OtherWorld && valued.Differs != 0):
		return verdict.is(CannotTell, "these DAT files are not those that the run used; if the fix is in them, say --other-dats")
	case valued.Differs != 0 && !s.header.Sandbox && s.unechoed:
		return verdict.is(CannotTell, "from frame %d this build does not match the file's checksums, "+
			"and it reports positions that the recorded server never confirmed", valued.Differs)
	case badNetwork && !s.newLink:
		return verdict.is(CannotTell, "it starts in the middle of a connection on a bad network, so other packets were lost this time")
	}
	return verdict
}
