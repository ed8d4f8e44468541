package panels

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"Frame", "What went into the frame that is shown, and what it changed", func() view { return framePanel{} }})
}

type framePanel struct{}

// frameItem is one thing that went into a frame or came out of it.
type frameItem struct {
	kind, text string
	color      ui.Color
}

func (framePanel) Draw(c *Context) {
	if c.Now.Frame == 0 {
		ui.Empty("No frame has been made yet.")
		return
	}
	in := c.Host.Tape().Input(c.Now.Frame)
	ui.Figures("frame",
		ui.Figure{Label: "frame", Value: fmt.Sprint(c.Now.Frame)},
		ui.Figure{Label: "elapsed", Expression: "elapsed", Value: ui.Millis(in.Elapsed), Help: "The time that passed in this frame"},
		ui.Figure{Label: "since the start", Value: fmt.Sprintf("%.2f s", c.Now.Time.Seconds()), Color: ui.Muted},
	)

	ui.Heading("In and out", "The whole input of this frame, besides its time and the viewport's size; then what it sent and logged")
	items := frameItems(&in, c.Now)
	ui.Table{
		ID: "items", Rows: len(items), Height: max(imgui.ContentRegionAvail().Y*0.42, ui.RowsHeight(3)),
		Columns: []ui.Column{{Title: "Kind", Fit: "received"}, {Title: "What"}},
	}.Draw(func(i int) {
		ui.Colored(items[i].color, items[i].kind)
		ui.Next()
		ui.Text(items[i].text)
		ui.Tip(items[i].text)
	})

	ui.Heading("Changed", "The fields of traces and expressions that differ from the frame before")
	at := c.Now.Frame - 1
	if len(c.History) == 0 || at < c.History[0].Frame {
		ui.Dim("The frame before this one is not kept.")
		return
	}
	before := c.History[at-c.History[0].Frame]
	changes := byAxis(script.Differences(before, c.Now)[1:]) // the first is always the frame's number
	objects := changedObjects(before, c.Now)
	switch {
	case len(changes) == 0 && len(objects) == 0:
		ui.Dim("Nothing but the frame's number.")
	case len(objects) == 0:
		drawChangedFields(changes, 0)
	case len(changes) == 0:
		ui.Dim("Only objects.")
		drawChangedObjects(c, objects)
	default:
		drawChangedFields(changes, min(ui.RowsHeight(len(changes)), max(imgui.ContentRegionAvail().Y/2, ui.RowsHeight(3))))
		drawChangedObjects(c, objects)
	}
}

func drawChangedFields(changes []script.Difference, height float32) {
	columns := []ui.Column{{Title: "Field", Fit: "teleport.outbox_frames"}, {Title: "Was"}, {Title: "Is"}}
	ui.Table{ID: "changes", Rows: len(changes), Height: height, Columns: columns}.Draw(func(i int) {
		change := changes[i]
		ui.ValueRow(change.Name)
		for column, text := range []string{change.Name, change.A, change.B} {
			if column > 0 {
				ui.Next()
			}
			ui.Code([]ui.Color{ui.Accent, ui.Muted, ui.Ink}[column], strings.Trim(text, `"`))
			ui.Tip(fmt.Sprintf("%s\nwas %s\nis %s", change.Name, change.A, change.B))
		}
	})
}

// byAxis gives each changed part of a vector a row, since a whole one does not fit a column.
func byAxis(changes []script.Difference) (rows []script.Difference) {
	for _, change := range changes {
		var was, is []json.Number
		if json.Unmarshal([]byte(change.A), &was) != nil || json.Unmarshal([]byte(change.B), &is) != nil || len(was) != 3 || len(is) != 3 {
			rows = append(rows, change)
			continue
		}
		for i := range was {
			if was[i] != is[i] {
				rows = append(rows, script.Difference{Name: fmt.Sprintf("%s[%d]", change.Name, i), A: was[i].String(), B: is[i].String()})
			}
		}
	}
	return rows
}

func frameItems(in *frame.Input, now *frame.Snapshot) (items []frameItem) {
	add := func(color ui.Color, kind, text string) {
		if text != "" {
			items = append(items, frameItem{kind, text, color})
		}
	}
	add(ui.Ink, "keys", setFields(in.Controls))
	add(ui.Ink, "camera", setFields(in.Look))
	for _, fault := range in.Faults {
		add(ui.Warn, "fault", fault)
	}
	for _, command := range in.Commands {
		add(ui.Ink, "command", script.Line(command)+script.GivenBy(command))
	}
	for _, data := range in.Messages {
		add(ui.Teal, "received", messageTitle(msg.S2C, data))
	}
	for _, data := range in.Sent {
		add(ui.Teal, "followed", messageTitle(msg.C2S, data))
	}
	for _, e := range in.Stream {
		add(ui.Accent, "build", fmt.Sprintf("%v: %v", e.Job, e.Timing.Stage()))
	}
	for _, m := range now.Server.Messages {
		if m.Frame == now.Frame && m.Dir == msg.C2S && len(in.Sent) == 0 {
			add(ui.Good, "sent", messageTitle(m.Dir, m.Data))
		}
	}
	for _, entry := range now.Log {
		if entry.Frame == now.Frame {
			add(ui.Muted, "logged", entry.Text)
		}
	}
	return items
}

func messageTitle(dir msg.Dir, data []byte) string {
	if id, ok := msg.Subject(data); ok && dir == msg.S2C {
		return fmt.Sprintf("%s of %v", msg.Name(dir, data), id)
	}
	return msg.Name(dir, data)
}

// setFields names those fields of a struct that are not zero.
func setFields(value any) string {
	var set []string
	for field, v := range reflect.ValueOf(value).Fields() {
		if v.Kind() == reflect.Bool && v.Bool() {
			set = append(set, field.Name)
		} else if !v.IsZero() {
			set = append(set, fmt.Sprint(field.Name, " ", v))
		}
	}
	return strings.Join(set, ", ")
}
