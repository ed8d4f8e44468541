package expression

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/expr-lang/expr/types"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/app/teleport"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// name is a variable or a function of the language.
type name struct {
	group, member string // a name with no dot has no member
	typ           types.Type
	needs         Needs
	value         func(*Frame) any

	field      *schema.Field      // if it is one
	defined    *Definition        // in place of value, if it is the project's
	columns    []string           // of a recording, that it is read from
	states     []string           // all that it can be, if they can be listed
	check      func(string) error // of a function's argument
	aboutSight bool               // its argument may be an object
	mayBeNil   bool
}

func (n *name) String() string {
	if n.member == "" {
		return n.group
	}
	return n.group + "." + n.member
}

var builtIn = slices.Concat(fieldNames(), variables(), transitNames(), functions())

func find(dotted string) *name {
	group, member, _ := strings.Cut(dotted, ".")
	return slice.First(allNames(), func(n *name) bool { return n.group == group && n.member == member })
}

// Names lists every variable and function.
func Names() []string {
	return slice.Map(allNames(), (*name).String)
}

// Columns lists the values of a recording that the expression reads.
func (e *Expression) Columns() (all []string) {
	for _, n := range e.names {
		all = append(all, n.columns...)
	}
	for _, term := range e.past {
		all = append(all, term.of.Columns()...)
	}
	return all
}

func variable[T any](dotted string, needs Needs, value func(*Frame) T) *name {
	group, member, _ := strings.Cut(dotted, ".")
	var zero T
	return &name{group: group, member: member, typ: types.TypeOf(zero), needs: needs, value: func(f *Frame) any { return value(f) }}
}

func reading(column string, n *name) *name {
	n.columns = []string{column}
	return n
}

// place puts a name's value, or its type, into its group.
func place[M ~map[string]V, V any](all M, group, member string, value V) {
	if member == "" {
		all[group] = value
		return
	}
	members, ok := any(all[group]).(M)
	if !ok {
		members = M{}
		all[group] = any(members).(V)
	}
	members[member] = value
}

func fieldNames() (all []*name) {
	for i := range schema.Fields {
		field := &schema.Fields[i]
		n := variable(field.Name, 0, func(f *Frame) any { return f.field(i) })
		n.typ, n.field, n.states = types.TypeOf(Of(new(frame.Snapshot)).field(i)), field, field.Values
		n.columns = slice.Map(field.Columns(), func(column schema.Column) string { return column.Name })
		all = append(all, n)
	}
	return all
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func variables() []*name {
	return []*name{
		variable("elapsed", Input, func(f *Frame) float64 { return milliseconds(f.Elapsed) }),
		variable("frame_time", Input, func(f *Frame) float64 { return milliseconds(cmp.Or(f.Took, f.Elapsed)) }),
		variable("time", Input, func(f *Frame) float64 { return float64(f.Time.Microseconds()) / 1e6 }),
		variable("messages.received", Input, func(f *Frame) int { return len(f.received()) }),
		reading(schema.Sent, variable("messages.sent", 0, func(f *Frame) int { return len(f.sentKinds()) })),
		reading(schema.Broken, variable("broken", 0, func(f *Frame) string { return strings.Join(f.broken(), " ") })),
	}
}

// transitNames are how long each part of the last transit took, or has taken so far.
func transitNames() (all []*name) {
	for _, part := range []struct {
		name     string
		from, to frame.Stage
	}{
		{"server", frame.StageMessage, frame.StageAim}, {"queued", frame.StageQueued, frame.StageStarted},
		{"building", frame.StageStarted, frame.StageBuilt}, {"outbox", frame.StageBuilt, frame.StageApplied},
		{"hold", frame.StageAim, frame.StagePlaced}, {"cover", frame.StagePlaced, frame.StageControl},
		{"total", frame.StageMessage, frame.StageControl},
	} {
		span := func(f *Frame) teleport.Span {
			t := &f.Snapshot.Teleport
			s := teleport.Span{From: t.Current.Marks[part.from], To: t.Current.Marks[part.to]}
			if !s.From.Reached() {
				return teleport.Span{}
			}
			if !s.To.Reached() && t.InTransit {
				s.To = f.Snapshot.Now()
			}
			return s
		}
		all = append(all,
			variable("transit."+part.name+"_ms", Snapshot, func(f *Frame) float64 { return milliseconds(span(f).Duration()) }),
			variable("transit."+part.name+"_frames", Snapshot, func(f *Frame) int { return span(f).Frames() }))
	}
	return all
}

func listOf(v world.Vec3) []float64 { return []float64{asPrinted(v.X), asPrinted(v.Y), asPrinted(v.Z)} }

// asPrinted widens a number to the one that a trace shows, so that 0.005 equals 0.005.
func asPrinted(f float32) float64 {
	digits := strconv.AppendFloat(make([]byte, 0, 24), float64(f), 'g', -1, 32)
	wide, _ := strconv.ParseFloat(string(digits), 64)
	return wide
}
