package lint

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// maxFindings bounds the errors that are kept, and the notes too.
const maxFindings = 5000

// Severity says how sure and how grave a finding is.
type Severity string

// The severities.
const (
	Error Severity = "error" // a rule was broken
	Note  Severity = "note"  // it is odd, or harmless, or the traffic does not show enough
)

// Findings about the traffic as evidence, which are no rule of ACE's.
const (
	Skipped        rulebook.Rule = "skipped"
	UnknownMessage rulebook.Rule = "unknown-message"
)

// Rules lists all that a finding can name.
func Rules() []rulebook.Entry {
	return append(rulebook.All(),
		rulebook.Entry{Rule: UnknownMessage, Sentence: "A message of a kind that is not known here is not judged."},
		rulebook.Entry{Rule: Skipped, Sentence: "Something could not be checked."})
}

// Errors counts those among findings.
func Errors(findings []Finding) int {
	return slice.Count(findings, func(f Finding) bool { return f.Severity == Error })
}

// Finding is one place where a rule was broken, or something odd was done.
type Finding struct {
	Rule     rulebook.Rule
	Severity Severity
	Time     time.Duration
	Frame    int // as Wireshark counts them in a capture; otherwise the client's
	Conn     int
	File     string // the member of a zip
	Message  string
}

// finding is one that may yet be changed or taken back.
type finding struct {
	Finding
	all       *findings
	part      int // of a zip, where frames start again
	withdrawn bool
}

func (f *finding) amend(severity Severity, format string, args ...any) {
	f.Severity, f.Message, f.all.view = severity, fmt.Sprintf(format, args...), nil
}

func (f *finding) grade(severity Severity) { f.amend(severity, "%s", f.Message) }

// withdraw may be called on nil.
func (f *finding) withdraw() {
	if f != nil {
		f.withdrawn, f.all.view = true, nil
	}
}

type findings struct {
	list          []*finding
	view          []Finding // nil when it has to be made again
	errors, notes int
	omitted       int
	part          int
}

func (all *findings) add(found Finding) *finding {
	f := &finding{Finding: found, all: all, part: all.part}
	count := &all.notes
	if found.Severity == Error {
		count = &all.errors
	}
	if *count == maxFindings {
		all.omitted++
		return f
	}
	*count++
	all.list, all.view = append(all.list, f), nil
	return f
}

func (all *findings) sorted() []Finding {
	if all.view != nil {
		return all.view
	}
	slices.SortStableFunc(all.list, func(a, b *finding) int { return cmp.Or(a.part-b.part, a.Frame-b.Frame) })
	all.view = make([]Finding, 0, len(all.list))
	for _, f := range all.list {
		if !f.withdrawn {
			all.view = append(all.view, f.Finding)
		}
	}
	return all.view
}

// ofTheServer are the rules whose errors need nothing that the client sent, or only what it was told to.
var ofTheServer = map[rulebook.Rule]bool{rulebook.Destination: true, rulebook.EchoSpeed: true, rulebook.Ghost: true}

// reporter makes one connection's findings.
type reporter struct {
	all    *findings
	file   string
	index  int
	said   map[string]bool
	remade bool // the client's messages may not be those that the server had
}

func (r *reporter) report(severity Severity, rule rulebook.Rule, at moment, format string, args ...any) *finding {
	if r.remade && !ofTheServer[rule] {
		severity = Note
	}
	return r.all.add(Finding{rule, severity, at.time, at.frame, r.index, r.file, fmt.Sprintf(format, args...)})
}

func (r *reporter) fail(rule rulebook.Rule, at moment, format string, args ...any) *finding {
	return r.report(Error, rule, at, format, args...)
}

func (r *reporter) note(rule rulebook.Rule, at moment, format string, args ...any) *finding {
	return r.report(Note, rule, at, format, args...)
}

// first reports whether a subject is new to the connection, so that a habit is told once.
func (r *reporter) first(subject string) bool {
	const most = 256
	if r.said[subject] || len(r.said) == most {
		return false
	}
	if r.said == nil {
		r.said = map[string]bool{}
	}
	r.said[subject] = true
	return true
}

func place(p world.Position) string {
	return fmt.Sprintf("%v [%.2f %.2f %.2f]", p.Cell, p.Origin.X, p.Origin.Y, p.Origin.Z)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func distance(a, b world.Position) float32 { return a.OffsetTo(b).Len() }
