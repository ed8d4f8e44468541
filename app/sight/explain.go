// Package sight answers "why can't I see this?" from a snapshot, for the server's objects
// as render/vis does for cells, and finds what lies under a point of the picture.
package sight

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// The reasons that only an object can have. The others are those of a cell.
const (
	NeverSent vis.Reason = "never sent"
	Deleted   vis.Reason = "deleted"
	Expired   vis.Reason = "expired"
	Carried   vis.Reason = "carried"
	Misplaced vis.Reason = "misplaced"
	Hidden    vis.Reason = "hidden"
)

// Answer is an explanation of a cell, or of an Object in that cell.
type Answer struct {
	Object world.ObjectID
	vis.Explanation
}

// String is the sentence, and under it a line for each portal of the path.
func (a Answer) String() string {
	text := a.Sentence
	for _, step := range a.Path {
		to := "outdoors"
		if step.To != 0 {
			to = step.To.String()
		}
		text += fmt.Sprintf("\n  %s, to %s: %v", step.Name(), to, step.Verdict)
	}
	return text
}

// Explain answers for what a user wrote: an object's name or id, or a cell. An id that the
// server has not spoken of is a cell if it can be one, unless the word "object" comes first.
func Explain(now *frame.Snapshot, what string) (Answer, error) {
	if now.View.Flood == nil {
		return Answer{}, errors.New("nothing is being drawn")
	}
	if id, ok := findByName(now, what); ok {
		return Object(now, id), nil
	}
	text, isObject := strings.CutPrefix(strings.ToLower(what), "object ")
	text, isCell := strings.CutPrefix(text, "cell ")
	var id world.ObjectID
	if err := id.UnmarshalText([]byte(strings.TrimSpace(text))); err != nil || len(text) < len("1250126") {
		names := slice.Map(now.Entities.Objects, func(o frame.Object) string { return o.Name })
		return Answer{}, fmt.Errorf("%.60q is not an id, and the server has sent no object of that name%s", what, plaintext.Suggest(what, names))
	}
	cell := world.CellID(id)
	switch {
	case isCell:
	case isObject || !cell.Valid() || now.Entities.Find(id) != nil || FindAbsent(now, id) != nil:
		return Object(now, id), nil
	case now.View.Blocks.Block(cell.Landblock()) == nil:
		answer := Cell(now, cell)
		answer.Sentence += " The server has never sent an object of that id either."
		return answer, nil
	}
	return Cell(now, cell), nil
}

// Cell says why a cell is or is not drawn.
func Cell(now *frame.Snapshot, cell world.CellID) Answer {
	if now.View.Flood == nil {
		return answer(0, cell, vis.ReasonNotLoaded, "%v is not loaded: there is no world yet.", cell)
	}
	return Answer{Explanation: now.View.Flood.Explain(now.View.Blocks, cell)}
}

// Object says why any id is or is not drawn, whether or not the server has spoken of it.
func Object(now *frame.Snapshot, id world.ObjectID) Answer {
	o := now.Entities.Find(id)
	if o == nil {
		return explainAbsent(now, id)
	}
	name, cell, figure := title(o.Name, id), Place(now, o).Cell, FindFigure(now, id)
	because := func(reason vis.Reason, format string, args ...any) Answer {
		return answer(id, cell, reason, "%s %s", name, fmt.Sprintf(format, args...))
	}
	switch {
	case figure != nil && figure.Translucency >= 1:
		return because(Hidden, "is hidden: it is wholly see-through.")
	case figure != nil && figure.Model != nil && shownBounds(figure, now.View.Camera.Position).Empty() && !emits(figure):
		return because(Hidden, "is hidden: from here, the levels of detail of its model %v show nothing.", figure.Model.ID)
	case figure != nil && now.View.Flood != nil:
		return Answer{id, now.View.Flood.ExplainBody(now.View.Blocks, name, figure.Position.Cell, figure.Sphere())}
	case o.Status == entity.Carried && o.Holder == 0:
		return because(Carried, "is not in the world: the server gave it no position.")
	case o.Status == entity.Carried:
		return because(Carried, "is carried out of sight, by %v.", o.Holder)
	case o.Status == entity.Misplaced:
		return because(Misplaced, "is nowhere: the server created it at an impossible position.")
	case o.Status == entity.Hidden:
		return because(Hidden, "is hidden: the server has switched off its drawing, or its holder's.")
	case o.Status == entity.CellNotLoaded:
		return because(vis.ReasonNotLoaded, "is in a cell that is not loaded. %s", whyNotLoaded(now, cell))
	case Distance(now, o) > frame.FigureRange:
		return because(vis.ReasonOutOfRange, "is out of range: it is %.0f m from the player, and objects are drawn within %d m.", Distance(now, o), frame.FigureRange)
	case o.Setup == 0:
		return because(vis.ReasonNoMesh, "has nothing to draw: the server named no model.")
	}
	if i := slices.IndexFunc(now.Stream.Records, func(f land.Fault) bool { return f.Record == o.Setup }); i >= 0 {
		return because(vis.ReasonNotLoaded, "is not loaded: its model cannot be used (%v).", now.Stream.Records[i])
	}
	if o.Holder != 0 {
		return because(vis.ReasonNotLoaded, "is not loaded: its model %v is on its way, or %v has no place to hold it.", o.Setup, o.Holder)
	}
	return because(vis.ReasonNotLoaded, "is not loaded: its model %v is on its way.", o.Setup)
}

func emits(f *land.Figure) bool {
	return len(f.Effects) > 0 || f.Model.Setup != nil && f.Model.Setup.DefaultScript != 0
}

func whyNotLoaded(now *frame.Snapshot, cell world.CellID) string {
	if block := now.View.Blocks.Block(cell.Landblock()); block != nil && block.Detail != land.Near {
		return fmt.Sprintf("Only the terrain of landblock %v is resident.", block.ID)
	}
	return Cell(now, cell).Sentence
}

func explainAbsent(now *frame.Snapshot, id world.ObjectID) Answer {
	gone := FindAbsent(now, id)
	if gone == nil {
		a := answer(id, 0, NeverSent, "%v was never sent: the server has not spoken of it.", id)
		if n := now.Entities.Backlog; n > 0 {
			a.Sentence += fmt.Sprintf(" Messages about objects that wait to be read: %d.", n)
		}
		return a
	}
	name, ago := title(gone.Name, id), (now.Entities.Clock - gone.Updated).Round(100*time.Millisecond)
	when := fmt.Sprintf(", %v ago", ago)
	if gone.Updates == 1 {
		when = fmt.Sprintf("; an update for it came %v ago", ago)
	} else if gone.Updates > 1 {
		when = fmt.Sprintf("; %d updates for it have come, the last %v ago", gone.Updates, ago)
	}
	switch gone.Status {
	case entity.Deleted:
		return answer(id, 0, Deleted, "%s was deleted by the server%s.", name, when)
	case entity.Expired:
		return answer(id, 0, Expired, "%s expired: the server forgets what has been out of sight for %v, so it was dropped%s.", name, entity.Outlive, when)
	}
	return answer(id, 0, NeverSent, "%s was never sent: the server has not created it%s.", name, when)
}

func answer(id world.ObjectID, cell world.CellID, reason vis.Reason, format string, args ...any) Answer {
	return Answer{id, vis.Explanation{Cell: cell, Reason: reason, Sentence: fmt.Sprintf(format, args...)}}
}

func title(name string, id world.ObjectID) string {
	if name == "" {
		return id.String()
	}
	return fmt.Sprintf("%s (%v)", name, id)
}

// Void says why the place that the eye is in is not drawn, or returns "" if it is.
func Void(now *frame.Snapshot) string {
	flood, eye := now.View.Flood, now.View.Camera
	if flood == nil || now.View.Cover.Tunnel {
		return ""
	}
	room := now.View.Blocks.Room(eye.Cell)
	switch {
	case flood.Void() && eye.Cell.Outdoors():
		return fmt.Sprintf("The flood starts in the player's cell, %v, but the eye is outdoors, in %v. The street around it is missing, because from a room the outdoors is drawn only through exits.", flood.Root, eye.Cell)
	case flood.Void() && flood.Root != eye.Cell:
		return fmt.Sprintf("The flood starts in the player's cell, %v, but the eye is in %v. %s", flood.Root, eye.Cell, Cell(now, eye.Cell).Sentence)
	case flood.Void():
		return "The eye's own cell is missing. " + Cell(now, eye.Cell).Sentence
	case !now.Settings.CameraCollision && room != nil && !room.Contains(eye.Origin):
		return fmt.Sprintf("With camera collision off the player's cell, %v, stands in for the viewer's, but the eye is outside it.", eye.Cell)
	}
	return ""
}
