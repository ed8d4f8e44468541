package physics

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/enum"
)

// Trace is a record of one sweep or placement of a body, as plain data. Its points and
// planes are in the landblock of From.
type Trace struct {
	From      world.Position `json:"from"`
	Offset    world.Vec3     `json:"offset"` // what was asked for; zero for a placement
	Steps     []Step         `json:"steps"`
	Hits      []Hit          `json:"hits"`
	Cells     []world.CellID `json:"cells"` // that the body touched at the end of any step
	Truncated bool           `json:"truncated"`
}

// Step is one part of a sweep, no longer than the body's radius.
type Step struct {
	From     world.Vec3   `json:"from"`
	Aim      world.Vec3   `json:"aim"` // after being turned along the ground and the last wall
	End      world.Vec3   `json:"end"`
	Cell     world.CellID `json:"cell"`
	Accepted bool         `json:"accepted"` // if not, End is From
	Contact  Contact      `json:"contact"`
}

// Hit is one time that something refused or moved the body during a step.
type Hit struct {
	Step int `json:"step"` // an index into Steps
	// What is "terrain", "room", "building", "static", "object" or "no loaded cell".
	What   string         `json:"what"`
	Cell   world.CellID   `json:"cell"`
	Model  dat.ID         `json:"model"`
	Object world.ObjectID `json:"object"`
	// While is "moving", "landing", "lowering", "probing", "fitting" or "freeing".
	While string `json:"while"`
	// Effect is "blocked", "adjusted" or "slid".
	Effect string     `json:"effect"`
	At     world.Vec3 `json:"at"`     // the body's origin afterwards
	Normal world.Vec3 `json:"normal"` // of the surface, where one is known
}

const noLoadedCell = "no loaded cell"

// A trace holds at most this many steps, and as many hits.
const maxTrace = 256

// Record makes each later sweep and placement of a body overwrite t. Nil stops that.
// A call that has nothing to do, such as the tick of a body at rest, leaves t alone.
func (s *Scene) Record(t *Trace) { s.trace = t }

// Clone returns a copy that later sweeps leave alone.
func (t *Trace) Clone() Trace {
	c := *t
	c.Steps, c.Hits, c.Cells = slices.Clone(t.Steps), slices.Clone(t.Hits), slices.Clone(t.Cells)
	return c
}

func (t *Trace) begin(from world.Position, offset vec) {
	if t != nil {
		*t = Trace{From: from, Offset: offset, Steps: t.Steps[:0], Hits: t.Hits[:0], Cells: t.Cells[:0]}
	}
}

func (o *obstacle) kind() string {
	switch {
	case o.id != 0:
		return "object"
	case o.model != 0:
		return "static"
	}
	return noLoadedCell
}

// activity is what the body was doing at a Hit.
type activity uint8

const (
	moving activity = iota
	landing
	lowering
	probing
	fitting
	freeing
)

// recordHit adds a Hit to the step in hand.
func (w *sweeper) recordHit(s *solid, while activity, effect verdict, at, normal vec) {
	t := w.trace
	if t == nil {
		return
	}
	if len(t.Hits) == maxTrace {
		t.Truncated = true
		return
	}
	hit := Hit{
		Step: min(len(t.Steps), maxTrace-1), What: s.kind(), Cell: s.cell.id, At: at, Normal: normal,
		While:  enum.Name(while, "moving", "landing", "lowering", "probing", "fitting", "freeing"),
		Effect: enum.Name(effect, "content", "adjusted", "slid", "blocked"),
	}
	if s.owner != nil {
		hit.Model, hit.Object = s.owner.model, s.owner.id
	}
	t.Hits = append(t.Hits, hit)
}

// recordStep adds the step that has brought the sweeper to where it is.
func (w *sweeper) recordStep(from, aim vec, accepted bool) {
	t := w.trace
	if t == nil {
		return
	}
	if len(t.Steps) == maxTrace {
		t.Steps, t.Truncated = t.Steps[:maxTrace-1], true
	}
	t.Steps = append(t.Steps, Step{from, aim, w.at.pos, w.at.cell.id, accepted, w.contact})
	w.inOtherCells(w.at)
	for _, listed := range w.cells {
		if !slices.Contains(t.Cells, listed.at) {
			t.Cells = append(t.Cells, listed.at)
		}
	}
}

func (s *solid) kind() string {
	switch {
	case s.shell:
		return "building"
	case s.owner != nil:
		return s.owner.kind()
	case s.part != nil:
		return "room"
	}
	return "terrain"
}
