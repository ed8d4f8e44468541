package panels

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/stream"
	"portalscope/world"
)

func init() {
	register(kind{"Streaming", "What is loaded, what is on its way, and how long each step took", func() view { return &streamingPanel{} }})
}

type streamingPanel struct {
	builds, applies timesPlot
	slots           []*stream.Slot
}

func (p *streamingPanel) Draw(c *Context) {
	s := &c.Now.Stream
	if len(s.Window.Slots) == 0 {
		ui.Empty("Nothing is loaded until the player is in the world.")
		return
	}
	ui.Figures("counts",
		ui.Figure{Label: "queued", Expression: "stream.queued", Value: strconv.Itoa(s.Queued), Color: countColor(s.Queued, ui.Ink), Help: "Landblocks that wait for a worker"},
		ui.Figure{Label: "building", Expression: "stream.building", Value: strconv.Itoa(s.Building), Color: countColor(s.Building, ui.Accent), Help: "Landblocks that a worker is building"},
		ui.Figure{Label: "outbox", Expression: "stream.outbox", Value: strconv.Itoa(s.Outbox), Color: countColor(s.Outbox, ui.Warn), Help: "Landblocks that are built, and wait for a frame to apply them"},
		ui.Figure{Label: "resident", Expression: "stream.resident", Value: strconv.Itoa(s.Resident), Help: fmt.Sprintf("Applied landblocks: %d whole, and %d with terrain only", s.Whole, s.Resident-s.Whole)},
	)
	drawWindowMap(c)
	p.builds.draw(c, "Build time", "How long a worker spent on a landblock", ui.Accent, stream.Timing.BuildTime)
	p.applies.draw(c, "Apply latency", "How long a built landblock waited in the outbox", ui.Warn, stream.Timing.ApplyLatency)
	p.drawSlots(c)
}

var (
	slotWhole    = ui.Key{Color: ui.Good, Text: "whole"}
	slotTerrain  = ui.Key{Color: ui.Good.Mix(ui.Ground, 0.6), Text: "terrain"}
	slotQueued   = ui.Key{Color: ui.Muted.Mix(ui.Ground, 0.3), Text: "queued"}
	slotBuilding = ui.Key{Color: ui.Accent, Text: "building"}
	slotOutbox   = ui.Key{Color: ui.Warn, Text: "outbox"}
	slotFaulty   = ui.Key{Color: ui.Bad, Text: "faulty"}
	slotAbsent   = ui.Key{Color: ui.Raised, Text: "no data"}
)

func slotState(c *Context, slot *stream.Slot) ui.Key {
	switch slot.Timing().Stage() {
	case stream.Queued:
		return slotQueued
	case stream.Building:
		return slotBuilding
	case stream.InOutbox:
		return slotOutbox
	}
	switch block := c.Now.View.Resident.Block(slot.ID); {
	case slot.Failure != "" || block != nil && len(block.Faults) > 0:
		return slotFaulty
	case block == nil || block.Empty():
		return slotAbsent
	case slot.Resident == stream.Whole:
		return slotWhole
	}
	return slotTerrain
}

func drawWindowMap(c *Context) {
	s := &c.Now.Stream
	want := s.Window.Want
	radius := max(want.Near, want.Far)
	for i := range s.Window.Slots {
		radius = max(radius, s.Window.Slots[i].ID.Distance(want.Centre))
	}
	room := imgui.ContentRegionAvail()
	side := max(min(room.X*0.45, room.Y*0.32), ui.Px(96))
	area := ui.Canvas("window", ui.V(side, side))
	hovered, clicked := imgui.IsItemHovered(), imgui.IsItemClicked()
	step := (side - 2) / float32(2*radius+1)
	if step > 4 {
		step = float32(int(step))
	}
	list, pointer := imgui.WindowDrawList(), imgui.MousePos()
	squareOf := func(id world.LandblockID) ui.Rect {
		offset := ui.V(float32(id.X()-want.Centre.X())-0.5, float32(want.Centre.Y()-id.Y())-0.5)
		corner := area.Centre().Add(offset.Mul(step))
		return ui.RectAt(ui.V(float32(int(corner.X)), float32(int(corner.Y))), ui.V(step, step))
	}
	if want.Shape != stream.Open { // show how much has been dropped
		half := ui.V(step, step).Mul(float32(radius) + 0.5)
		for i := range 2*radius + 2 {
			corner, along := area.Centre().Sub(half), step*float32(i)-1
			list.AddRectFilled(corner.Add(ui.V(along, 0)), corner.Add(ui.V(along+1, 2*half.Y)), ui.Surface.U32())
			list.AddRectFilled(corner.Add(ui.V(0, along)), corner.Add(ui.V(2*half.X, along+1)), ui.Surface.U32())
		}
	}
	for i := range s.Window.Slots {
		slot := &s.Window.Slots[i]
		square, state := squareOf(slot.ID), slotState(c, slot)
		list.AddRectFilled(square.Min, square.Max.Sub(ui.V(1, 1).Mul(min(1, step/5))), state.Color.U32())
		if hovered && square.Contains(pointer) {
			ui.Tooltip(fmt.Sprintf("%v: %s\n%s", slot.ID, state.Text, describeTiming(slot.Timing())))
			if clicked {
				c.Runf("select landblock %v", slot.ID)
			} else if imgui.IsMouseReleased(imgui.MouseButtonRight) {
				c.offer(blockMenu(slot.ID))
			}
		}
	}
	outline := func(id world.LandblockID, color ui.Color) {
		if square := squareOf(id); area.Contains(square.Centre()) {
			list.AddRect(square.Min.Sub(ui.V(1, 1)), square.Max, color.U32())
		}
	}
	for _, id := range s.Lane {
		outline(id, ui.Violet)
	}
	if c.Selected.HasBlock {
		outline(c.Selected.Block, ui.White)
	}
	list.AddCircleFilled(squareOf(want.Centre).Centre().Sub(ui.V(0.5, 0.5)), max(step/4, 1), ui.Ground.U32())

	imgui.SameLine()
	imgui.BeginGroup()
	ui.Facts("window", 1, func() {
		ui.Fact("Centre", "The landblock in the middle of the map; north is up")
		c.blockLink(want.Centre)
		ui.ValueFact("Window", "Open outdoors; collapsed to one landblock in a room that is not seen from outside", "stream.collapsed")
		if want.Shape == stream.Open {
			ui.Text(fmt.Sprintf("near %d, far %d", want.Near, want.Far))
		} else {
			ui.Text(want.Shape.String())
		}
		ui.Fact("Lane", "The priority lane: a teleport's destination is built first, and applied outside the budget")
		if len(s.Lane) > 0 {
			c.blockLink(s.Lane[0])
		} else {
			ui.Dim("empty")
		}
	})
	ui.Legend(slotWhole, slotTerrain, slotAbsent, slotQueued, slotBuilding, slotOutbox, slotFaulty)
	imgui.EndGroup()
}

func describeTiming(t stream.Timing) string {
	text := fmt.Sprintf("Queued in frame %d", t.Queued.Frame)
	if t.Built.Reached() {
		text += fmt.Sprintf("\nBuilt in %s, after %s in the queue", ui.Millis(t.BuildTime()), ui.Millis(t.Started.At-t.Queued.At))
	}
	if t.Applied.Reached() {
		text += fmt.Sprintf("\nApplied in frame %d, after %s in the outbox", t.Applied.Frame, ui.Millis(t.ApplyLatency()))
	}
	return text
}

// percentile is the nearest-rank one of sorted times, so it is always a time that was measured.
func percentile(sorted []time.Duration, p float64) time.Duration {
	return sorted[max(int(math.Ceil(p*float64(len(sorted))))-1, 0)]
}

// timesPlot is one of the times of the landblocks applied so far, which seldom change.
type timesPlot struct {
	of      []frame.Applied
	heights []float32
	summary string
}

func (p *timesPlot) update(applied []frame.Applied, of func(stream.Timing) time.Duration) {
	if len(applied) == len(p.of) && (len(applied) == 0 || &applied[0] == &p.of[0]) {
		return
	}
	*p = timesPlot{of: applied}
	times := make([]time.Duration, len(applied))
	for i, a := range applied {
		times[i] = of(a.Timing)
		p.heights = append(p.heights, float32(math.Log1p(float64(times[i])/float64(10*time.Microsecond))))
	}
	if slices.Sort(times); len(times) > 0 {
		p.summary = fmt.Sprintf("p50 %s   p95 %s   worst %s", ui.Millis(percentile(times, 0.5)), ui.Millis(percentile(times, 0.95)), ui.Millis(percentile(times, 1)))
	}
}

func (p *timesPlot) draw(c *Context, title, help string, color ui.Color, of func(stream.Timing) time.Duration) {
	applied := c.Now.Stream.Applied
	p.update(applied, of)
	imgui.BeginGroup()
	ui.Text(title)
	if p.summary != "" {
		ui.With(ui.Small, func() {
			width := ui.Measure(p.summary).X
			ui.Beside(width)
			imgui.SetCursorPos(imgui.CursorPos().Add(ui.V(max(0, imgui.ContentRegionAvail().X-width), ui.Px(1))))
			ui.Dim(p.summary)
		})
	}
	imgui.EndGroup()
	ui.Tip(fmt.Sprintf("%s. One bar for each of the last %d, newest on the right, on a logarithmic scale.", help, len(applied)))
	i, picked := ui.Bars{
		ID: title, Size: ui.V(0, ui.Px(32)), Count: len(applied), Slots: 40,
		Value: func(i int) float32 { return p.heights[i] },
		Color: func(int) ui.Color { return color },
		Tip: func(i int) string {
			return fmt.Sprintf("%v, %v\n%s", applied[i].Job, applied[i].Job.Kind, describeTiming(applied[i].Timing))
		},
	}.Draw()
	if picked && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		c.Runf("select landblock %v", applied[i].Job.Block)
	}
}

// drawSlots lists the window's landblocks, nearest to its centre first.
func (p *streamingPanel) drawSlots(c *Context) {
	window := &c.Now.Stream.Window
	slots := p.slots[:0]
	for ring := 0; len(slots) < len(window.Slots); ring++ {
		for i := range window.Slots {
			if slot := &window.Slots[i]; slot.ID.Distance(window.Want.Centre) == ring {
				slots = append(slots, slot)
			}
		}
	}
	p.slots = slots
	since := func(from, to stream.Moment) {
		ui.Next()
		if to.Reached() {
			ui.Right(ui.Ink, "+"+ui.Millis(to.At-from.At))
		} else {
			ui.Right(ui.Muted, "-")
		}
	}
	ui.Table{ID: "landblocks", Rows: len(slots), Columns: []ui.Column{
		{Title: "Landblock", Help: "Nearest to the centre first. The dot is its state, as on the map."},
		{Title: "Queued", Fit: "frame 00000", Help: "The frame in which it was asked for"},
		{Title: "Built", Fit: "+0.00 ms", Right: true, Help: "How long after it was queued"},
		{Title: "Applied", Fit: "+0.00 ms", Right: true, Help: "How long after it was built: its wait in the outbox"},
	}}.Draw(func(i int) {
		state, t := slotState(c, slots[i]), slots[i].Timing()
		ui.Dot(state.Color, ui.Ink, "")
		imgui.SameLineV(0, 0)
		c.blockLink(slots[i].ID)
		ui.LazyTip(func() string { return state.Text + "\n" + describeTiming(t) })
		ui.Next()
		c.frameLink(t.Queued.Frame)
		since(t.Queued, t.Built)
		since(t.Built, t.Applied)
	})
}
