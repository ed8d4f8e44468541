package panels

import (
	"encoding"
	"errors"
	"fmt"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
)

// Selection is what the panels are looking at together. Zero ids mean none.
type Selection struct {
	Cell     world.CellID
	Block    world.LandblockID // the Cell's, or one that was chosen by itself
	HasBlock bool              // landblock 0x0000 is a real one
	Object   world.ObjectID
	CellLast bool // the Cell was selected after the Object
	Record   dat.ID
}

const selectUsage = "[cell|landblock|object|record] ID, or none"

func (s *Set) selectWord() script.Word {
	return script.Word{Name: "select", Usage: "[KIND] ID", Help: "Selects a cell, landblock, object or record in every panel; none clears", Parse: s.parseSelect}
}

func (s *Set) parseSelect(args string) (script.Action, error) {
	words := plainWords(args)
	if len(words) == 0 || len(words) > 2 {
		return nil, errors.New("write it as: select " + selectUsage)
	}
	kind, id := "", words[len(words)-1]
	if len(words) == 2 {
		kind = words[0]
	}
	_, err := Selection{}.with(kind, id, &frame.Snapshot{})
	return func(session *script.Session) (_ script.Wait, err error) {
		s.selected, err = s.selected.with(kind, id, session.Host.Shown())
		return nil, err
	}, err
}

// with selects an id. With no kind, four digits are a landblock, an id that the server
// has given to an object is that object, and any other is a cell.
func (s Selection) with(kind, id string, now *frame.Snapshot) (Selection, error) {
	if kind == "" {
		var object world.ObjectID
		switch {
		case id == "none":
			return Selection{}, nil
		case len(strings.TrimPrefix(id, "0x")) <= 4:
			kind = "landblock"
		case object.UnmarshalText([]byte(id)) == nil && now.Entities.Find(object) != nil:
			kind = "object"
		default:
			kind = "cell"
		}
	}
	into, ok := map[string]encoding.TextUnmarshaler{"cell": &s.Cell, "landblock": &s.Block, "object": &s.Object, "record": &s.Record}[kind]
	if !ok {
		return s, errors.New("write it as: select " + selectUsage)
	}
	err := into.UnmarshalText([]byte(id))
	switch kind {
	case "cell":
		s.Block, s.HasBlock, s.CellLast = s.Cell.Landblock(), true, true
	case "object":
		s.CellLast = false
	case "landblock":
		s.Cell, s.HasBlock = 0, true
	}
	return s, err
}

// subject is the id of the room or the object that was selected last, if there is one.
func (s Selection) subject() string {
	switch {
	case s.Object != 0 && (!s.CellLast || !s.Cell.Indoors()):
		return s.Object.String()
	case s.Cell.Indoors():
		return s.Cell.String()
	}
	return ""
}

// lines select the same again.
func (s Selection) lines() (lines []string) {
	add := func(when bool, kind string, id fmt.Stringer) {
		if when {
			lines = append(lines, fmt.Sprintf("select %s %v", kind, id))
		}
	}
	add(s.Record != 0, "record", s.Record)
	add(s.HasBlock && s.Cell == 0, "landblock", s.Block)
	add(s.Cell != 0 && !s.CellLast, "cell", s.Cell)
	add(s.Object != 0, "object", s.Object)
	add(s.Cell != 0 && s.CellLast, "cell", s.Cell)
	return lines
}

// outlineSelection shows the selected room in the viewport.
func (c *Context) outlineSelection() {
	if room := c.Now.View.Blocks.Room(c.Selected.Cell); room != nil && !c.Now.View.Cover.Tunnel && !c.Bare {
		c.Viewport.box(room.ID.Landblock(), Pen{Line: ui.White.Alpha(0.6), OnTop: true}, room.Frame, room.Structure.Bounds)
	}
}
