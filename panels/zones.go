package panels

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
	"portalscope/world/zone"
)

var groupColors = [zone.Groups]ui.Color{
	zone.InHost: ui.Teal, zone.InStep: ui.Accent, zone.InInterface: ui.Violet,
	zone.InUploads: ui.Warn, zone.InDrawing: ui.Good, zone.InWaiting: ui.Rule,
}

// zoneLane shows on the timeline's axis where each frame's time went.
type zoneLane struct {
	// Summing up is done again only when it would show.
	summed  zoneView
	columns []zoneColumn
}

type zoneView struct {
	zones                       *zone.Log
	first, last, from, to, wide int
	newest                      time.Duration // tells a frame from the one that it replaced
}

// zoneColumn stands for a run of frames by the worst of them.
type zoneColumn struct {
	first, last int
	worst       int
	took        time.Duration
	sums        [zone.Groups]time.Duration
	collected   bool // the garbage collector stopped the program
	building    bool
}

// zoneAxis spreads frames evenly over an area, of which those from one to another have zones.
type zoneAxis struct {
	zones       *zone.Log
	area        ui.Rect
	first, last int
	from, to    int
}

func (a zoneAxis) x(number int) float32 {
	return a.area.Min.X + a.area.Width()*float32(number-a.first)/float32(a.last-a.first+1)
}

// xAt places a time. A frame's own work fills its width, so the time between frames takes none.
func (a zoneAxis) xAt(at time.Duration) float32 {
	number := a.frameAt(at)
	f := a.zones.Frame(number)
	across := min(max(float32(at-f.From)/float32(max(f.Took(), 1)), 0), 1)
	return a.x(number) + across*(a.x(number+1)-a.x(number))
}

// frameAt is the last frame that began by a time, or else the first.
func (a zoneAxis) frameAt(at time.Duration) int {
	return a.from + sort.Search(a.to-a.from, func(i int) bool { return a.zones.Frame(a.from+i+1).From > at })
}

func (a zoneAxis) interval() zone.Interval {
	return zone.Interval{From: a.zones.Frame(a.from).From, To: a.zones.Frame(a.to).To}
}

// draw paints the frames from first to last, which span the area evenly. It adds no widget.
func (z *zoneLane) draw(c *Context, area ui.Rect, first, last int) {
	keptFirst, keptLast := c.Zones.Span()
	a := zoneAxis{zones: c.Zones, area: area, first: first, last: last, from: max(first, keptFirst), to: min(last, keptLast)}
	list := imgui.WindowDrawList()
	list.PushClipRectV(area.Min, area.Max, true)
	defer list.PopClipRect()
	ui.With(ui.Small, func() {
		if a.from > a.to {
			paintZoneText(area, ui.Muted, whyNoZones(c))
			return
		}
		if a.from > first {
			paintZoneText(ui.Rect{Min: area.Min, Max: ui.V(a.x(a.from), area.Max.Y)}, ui.Muted, whyNoZones(c), "No zones are kept.")
		}
		if a.x(first+1)-a.x(first) >= ui.Px(48) {
			drawNestedZones(a)
		} else {
			z.drawStacked(a)
		}
	})
}

func whyNoZones(c *Context) string {
	if c.Host.Replaying() {
		return "No zones are kept: they are timed in play, and a file does not hold them."
	}
	return fmt.Sprintf("No zones are kept here: only the last %d frames that were played have them.", zone.KeptFrames)
}

// paintZoneText writes the first of some texts that fits in an area.
func paintZoneText(area ui.Rect, color ui.Color, texts ...string) {
	for _, text := range texts {
		if size := ui.Measure(text); size.X+ui.Px(6) <= area.Width() && size.Y <= area.Height()+ui.Px(2) {
			ui.Paint(ui.V(area.Min.X+ui.Px(3), area.Centre().Y-size.Y/2), color, text)
			ui.NameArea(text, area)
			return
		}
	}
}

func pointsAtZone(area ui.Rect) bool {
	return area.Contains(imgui.MousePos()) && imgui.IsWindowHovered()
}

// sumUp shares the frames out among columns of at least two pixels.
func (z *zoneLane) sumUp(a zoneAxis) {
	slots := max(1, int(a.area.Width()/ui.Px(2)))
	view := zoneView{a.zones, a.first, a.last, a.from, a.to, slots, a.interval().To}
	if view == z.summed {
		return
	}
	z.summed, z.columns = view, z.columns[:0]
	// Columns start at multiples of their length, so that they do not shimmer as the axis moves.
	length := (a.last-a.first)/slots + 1
	for start := a.from / length * length; start <= a.to; start += length {
		column := zoneColumn{first: max(start, a.from), last: min(start+length-1, a.to), took: -1}
		for number := column.first; number <= column.last; number++ {
			if took := a.zones.Frame(number).Took(); took > column.took {
				column.worst, column.took = number, took
			}
		}
		column.sums = a.zones.Frame(column.worst).Sums()
		z.columns = append(z.columns, column)
	}
	index := func(at time.Duration) int { return a.frameAt(at)/length - a.from/length }
	for _, pause := range a.zones.Pauses(a.interval()) {
		z.columns[index(pause.To)].collected = true
	}
	for _, busy := range a.zones.Busy(a.interval()) {
		for i := index(busy.From); i <= index(busy.To); i++ {
			z.columns[i].building = true
		}
	}
}

func (z *zoneLane) drawStacked(a zoneAxis) {
	z.sumUp(a)
	worst := slices.MaxFunc(z.columns, func(a, b zoneColumn) int { return cmp.Compare(a.took, b.took) })
	tick := ui.Px(3)
	floor := a.area.Max.Y - tick - 1
	scale := (floor - a.area.Min.Y - tick) / float32(max(worst.took, 1))
	list := imgui.WindowDrawList()
	for _, column := range z.columns {
		left := a.x(column.first)
		right := max(a.x(column.last+1), left+1)
		if pointsAtZone(ui.Rect{Min: ui.V(left, a.area.Min.Y), Max: ui.V(right, a.area.Max.Y)}) {
			ui.Tooltip(describeZoneColumn(a, column))
		}
		if right-left > ui.Px(4) {
			right--
		}
		bottom, top := floor, floor
		for group, took := range column.sums {
			top -= scale * float32(took)
			if bottom-top >= 0.5 { // a thinner part goes into the next
				list.AddRectFilled(ui.V(left, top), ui.V(right, bottom), groupColors[group].U32())
				bottom = top
			}
		}
		if column.collected {
			list.AddRectFilled(ui.V(left, a.area.Min.Y), ui.V(right, a.area.Min.Y+tick), ui.Bad.U32())
		}
		if column.building {
			list.AddRectFilled(ui.V(left, floor+1), ui.V(right, a.area.Max.Y), ui.Warn.Alpha(0.6).U32())
		}
	}
	labelWorstFrame(a, worst)
}

// labelWorstFrame writes beside the tallest column, on the side that has more room.
func labelWorstFrame(a zoneAxis, worst zoneColumn) {
	text := fmt.Sprintf("Frame %d took %s", worst.worst, ui.Millis(worst.took))
	size := ui.Measure(text).Add(ui.V(ui.Px(8), 0))
	at := ui.V(a.x(worst.last+1)+ui.Px(2), a.area.Min.Y+ui.Px(3))
	if at.X > a.area.Centre().X {
		at.X = a.x(worst.first) - ui.Px(2) - size.X
	}
	ui.Fill(ui.RectAt(at, size), ui.Ground.Alpha(0.75), 2)
	paintZoneText(ui.RectAt(at, size), ui.Ink, text)
}

func describeZoneColumn(a zoneAxis, column zoneColumn) string {
	text := describeZones(a.zones, a.zones.Frame(column.worst))
	if column.last > column.first {
		return fmt.Sprintf("The slowest of frames %d to %d:\n%s", column.first, column.last, text)
	}
	return text
}

// describeZones lists a frame's groups, each with its longest phases.
func describeZones(zones *zone.Log, f *zone.Frame) string {
	type share struct {
		phase zone.Phase
		took  time.Duration
	}
	var shares [zone.Groups][]share
	for phase, at := range f.Phases {
		of := &shares[phase.Group()]
		if i := slices.IndexFunc(*of, func(s share) bool { return s.phase == phase }); i >= 0 {
			(*of)[i].took += at.Took()
		} else {
			*of = append(*of, share{phase, at.Took()})
		}
	}
	lines := []string{fmt.Sprintf("Frame %d took %s", f.Number, ui.Millis(f.Took()))}
	for group, took := range f.Sums() {
		const mostNamed = 3
		slices.SortFunc(shares[group], func(a, b share) int { return cmp.Compare(b.took, a.took) })
		var names []string
		for _, s := range shares[group][:min(len(shares[group]), mostNamed)] {
			names = append(names, fmt.Sprintf("%v %s", s.phase, ui.Millis(s.took)))
		}
		if len(names) > 0 {
			lines = append(lines, fmt.Sprintf("%v %s: %s", zone.Group(group), ui.Millis(took), strings.Join(names, ", ")))
		}
	}
	for _, pause := range zones.Pauses(f.Interval) {
		lines = append(lines, "A garbage collection stopped it for "+ui.Millis(pause.Took()))
	}
	if builds := len(zones.Builds(f.Interval)); builds > 0 {
		lines = append(lines, ui.Count(builds, "build")+" ran beside it")
	}
	return strings.Join(lines, "\n")
}

// drawNestedZones has a row each for frames, groups and phases, and shares a fourth among the workers.
func drawNestedZones(a zoneAxis) {
	height := a.area.Height() / 4
	row := func(i float32) (top, bottom float32) {
		return a.area.Min.Y + i*height, a.area.Min.Y + (i+1)*height - 1
	}
	var tip string
	bar := func(at zone.Interval, top, bottom float32, color ui.Color, name string) (pointed bool) {
		left := a.xAt(at.From)
		area := ui.Rect{Min: ui.V(left, top), Max: ui.V(max(a.xAt(at.To)-1, left+1), bottom)}
		ui.Fill(area, color, 0)
		if area.Width() >= ui.Px(24) {
			paintZoneText(area, ui.Ink, name+" "+ui.Millis(at.Took()), name)
		}
		pointed = pointsAtZone(area)
		if pointed {
			tip = name + ": " + ui.Millis(at.Took())
		}
		return pointed
	}
	for number := a.from; number <= a.to; number++ {
		f := a.zones.Frame(number)
		top, bottom := row(0)
		whole := ui.Rect{Min: ui.V(a.x(number), top), Max: ui.V(a.x(number+1)-1, bottom)}
		ui.Fill(whole, ui.Raised, 0)
		paintZoneText(whole, ui.Ink, fmt.Sprintf("Frame %d took %s", number, ui.Millis(f.Took())), ui.Millis(f.Took()))
		if pointsAtZone(whole) {
			tip = describeZones(a.zones, f)
		}
		top, bottom = row(1)
		for group, at := range f.Runs {
			bar(at, top, bottom, groupColors[group].Mix(ui.Ground, 0.45), group.String())
		}
		top, bottom = row(2)
		for phase, at := range f.Phases {
			bar(at, top, bottom, groupColors[phase.Group()].Mix(ui.Ground, 0.62), phase.String())
		}
	}
	for _, pause := range a.zones.Pauses(a.interval()) {
		top, bottom := row(0)
		bar(pause, top, bottom, ui.Bad, "garbage collection")
	}
	builds := a.zones.Builds(a.interval())
	workers := workersOf(builds)
	for _, b := range builds {
		top, _ := row(3)
		each := height / float32(len(workers))
		top += each * float32(slices.Index(workers, workerOf(b)))
		if bar(b.Interval, top, top+max(each-1, 1), ui.Warn.Mix(ui.Ground, 0.55), b.String()) {
			tip += describeBuildParts(b)
		}
	}
	if tip != "" {
		ui.Tooltip(tip)
	}
}

// workerOf numbers the renderer's workers after the builders.
func workerOf(b zone.Build) int {
	const mostBuilders = 100
	return b.Worker + pick(b.Kind == zone.Drawable, mostBuilders, 0)
}

func workersOf(builds []zone.Build) []int {
	workers := slice.Map(builds, workerOf)
	slices.Sort(workers)
	return slices.Compact(workers)
}

func describeBuildParts(b zone.Build) (text string) {
	for part := zone.Reading; part < zone.Parts; part++ {
		if b.Parts[part] > 0 {
			text += fmt.Sprintf("\n%v %s", part, ui.Millis(b.Parts[part]))
		}
	}
	return text + pick(b.Delayed, "\nAn injected delay then held it back.", "")
}
