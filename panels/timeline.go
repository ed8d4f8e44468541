package panels

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"Timeline", "Every kept frame and what happened in it, to scrub through", func() view { return new(timelinePanel) }})
}

type timelinePanel struct {
	span int // frames across the strip; 0 is all that are kept
	end  int // the strip's last frame; 0 follows the newest
	note string
	// Summing up an hour takes a millisecond, so it is done again only when it would show.
	summed    [3]int
	summaries []journal.Summary
}

var timelineLanes = []struct {
	mark  journal.Mark
	color ui.Color
	name  string
}{
	{journal.MarkViolation, ui.Bad, "broken invariant"},
	{journal.MarkTeleport, ui.Violet, "teleport"},
	{journal.MarkFault, ui.Warn, "fault"},
	{journal.MarkCorrection, ui.Teal, "correction"},
	{journal.MarkCell, ui.Muted, "cell change"},
}

func (p *timelinePanel) Draw(c *Context) {
	first, last := c.Host.Tape().Span()
	if last < first {
		ui.Empty("No frame has been made yet.")
		return
	}
	p.drawControls(c, last)
	var keys []ui.Key
	for _, lane := range timelineLanes {
		keys = append(keys, ui.Key{Color: lane.color, Text: lane.name})
	}
	ui.Legend(keys...)
	kept := fmt.Sprintf("Frames %d to %d are kept, in %.1f MiB", first, last, float64(c.Host.Tape().Bytes())/(1<<20))
	ui.Beside(ui.Measure(kept).X)
	ui.Dim(kept)
	p.drawStrip(c, first, last)
}

func (p *timelinePanel) drawControls(c *Context, last int) {
	button := func(label, help, line string, enabled bool) {
		ui.Disabled(!enabled, func() {
			if ui.Button(label, help) {
				c.Run(line)
			}
		})
		imgui.SameLine()
	}
	canSearch := len(c.Host.Breakpoints()) > 0 && !c.Host.Searching()
	button("Last break", "Goes back to the last frame in which a breakpoint is hit. Set them in Checks", "reverse", canSearch)
	button("Next break", "Goes forward to the next frame in which a breakpoint is hit", "continue", canSearch)
	button("Play from here", "Forgets the frames after this one, and plays on differently. Only the sandbox can", "resume here",
		c.Host.Tape().Header().Sandbox && (c.Host.Replaying() || c.Now.Frame < last))

	ui.Disabled(c.Host.Live(), func() {
		imgui.SetNextItemWidth(ui.Px(76))
		if speed, ok := ui.Combo("speed", fmt.Sprintf("%.2gx", c.Host.Speed()), []string{"0.05x", "0.1x", "0.25x", "0.5x", "1x", "2x", "4x"}); ok {
			c.Run("speed " + speed)
		}
		ui.Tip("Slow motion. A real server's time cannot be changed")
	})

	const save = "Save bug file"
	ui.Beside(ui.Px(140) + ui.ButtonWidth(save))
	entered := ui.Field("note", "What went wrong?", &p.note, -ui.ButtonWidth(save)-ui.Px(8))
	imgui.SameLine()
	if ui.Button(save, "Saves the minutes round this frame, with the note and a screenshot, in the recordings folder") || entered {
		c.Run(`bugfile "" ` + p.note)
		p.note = ""
	}
}

// window is the frames that the strip shows, which always include the one that is shown.
func (p *timelinePanel) window(c *Context, first, last int) (from, to int) {
	if p.span == 0 || p.span >= last-first+1 {
		p.span, p.end = 0, 0
		return first, last
	}
	to = last
	if p.end != 0 && c.Host.Paused() {
		to = p.end
	}
	to = min(max(to, c.Now.Frame, first+p.span-1), c.Now.Frame+p.span-1, last)
	p.end = to
	return to - p.span + 1, to
}

func (p *timelinePanel) drawStrip(c *Context, first, last int) {
	area := ui.Canvas("timeline", ui.V(0, max(imgui.ContentRegionAvail().Y, ui.Px(64))))
	hovered, held := imgui.IsItemHovered(), imgui.IsItemActive()
	from, to := p.window(c, first, last)
	slots := max(1, int(area.Width()/ui.Px(3)))
	if grain := 1 + (to-from)/slots/4; p.summed != [3]int{from / grain, to / grain, slots} {
		p.summed, p.summaries = [3]int{from / grain, to / grain, slots}, c.Host.Tape().Summarise(from, to, slots)
	}
	xOf := func(number int) float32 { return area.Min.X + area.Width()*float32(number-from)/float32(to-from+1) }
	p.paint(area, xOf)

	list := imgui.WindowDrawList()
	x := min((xOf(c.Now.Frame)+xOf(c.Now.Frame+1))/2, area.Max.X-1)
	list.AddLineV(ui.V(x, area.Min.Y), ui.V(x, area.Max.Y), ui.White.U32(), ui.Px(1.5))
	if !hovered && !held {
		return
	}

	mouse := imgui.MousePos()
	across := min(max((mouse.X-area.Min.X)/area.Width(), 0), 0.9999)
	slot, target := int(across*float32(len(p.summaries))), from+int(across*float32(to-from+1))
	under := p.summaries[slot]
	if marked := p.markNear(slot); marked != nil && mouse.Y < area.Min.Y+timelineLanesHeight() {
		under, target = *marked, marked.Marked
	}
	ui.Tooltip(describeStretch(under))
	if held && (target != c.Now.Frame || !c.Host.Paused()) {
		c.Runf("seek %d", target)
	}
	if wheel := imgui.CurrentIO().MouseWheel(); wheel != 0 {
		const fewestFrames = 30
		p.span = max(fewestFrames, int(float64(to-from+1)*math.Pow(0.7, float64(wheel))))
		p.end = target + int((1-across)*float32(p.span))
	}
}

// markNear finds a mark at a slot or beside it, since they are thin. A change of cell comes last.
func (p *timelinePanel) markNear(slot int) (found *journal.Summary) {
	for _, i := range []int{slot, slot - 1, slot + 1} {
		if i < 0 || i >= len(p.summaries) || p.summaries[i].Marks == 0 {
			continue
		}
		if s := &p.summaries[i]; found == nil || found.Marks == journal.MarkCell && s.Marks != journal.MarkCell {
			found = s
		}
	}
	return found
}

func timelineLanesHeight() float32 { return float32(len(timelineLanes)) * ui.Px(6) }

func (p *timelinePanel) paint(area ui.Rect, xOf func(int) float32) {
	list, top := imgui.WindowDrawList(), area.Min.Y+timelineLanesHeight()+ui.Px(2)
	scale := 2 * host.FrameTime
	for _, s := range p.summaries {
		scale = max(scale, s.Elapsed)
	}
	for _, s := range p.summaries {
		left, right := xOf(s.First), xOf(s.Last+1)
		if right-left > ui.Px(4) {
			right--
		}
		height := (area.Max.Y - top) * float32(s.Elapsed) / float32(scale)
		list.AddRectFilled(ui.V(left, area.Max.Y-height), ui.V(right, area.Max.Y), ui.Accent.Mix(ui.Ground, 0.5).U32())
		for i, lane := range timelineLanes {
			if y := area.Min.Y + float32(i)*ui.Px(6); s.Marks&lane.mark != 0 {
				list.AddRectFilled(ui.V(left, y+1), ui.V(right, y+ui.Px(6)), lane.color.U32())
			}
		}
	}
	ui.With(ui.Small, func() {
		ui.Paint(ui.V(area.Min.X+ui.Px(4), top), ui.Ink, "Frame times, up to "+ui.Millis(scale.Round(100*time.Microsecond)))
	})
}

func describeStretch(s journal.Summary) string {
	text := fmt.Sprintf("Frame %d: %s", s.First, ui.Millis(s.Elapsed))
	if s.Last > s.First {
		text = fmt.Sprintf("Frames %d to %d. The slowest, %d, took %s", s.First, s.Last, s.Slowest, ui.Millis(s.Elapsed))
	}
	var marks []string
	for _, lane := range timelineLanes {
		if s.Marks&lane.mark != 0 {
			marks = append(marks, lane.name)
		}
	}
	if len(marks) > 0 {
		text += "\nMarked: " + strings.Join(marks, ", ") + ". Click the mark to go to its frame."
	}
	return text + "\nClick or drag to pause on a frame. The wheel zooms."
}
