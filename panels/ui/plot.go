package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Bars plots a series, oldest on the left. Where several samples share a pixel the
// highest is drawn, so a spike is never averaged away.
type Bars struct {
	ID         string
	Caption    string // in the top left corner
	Size       imgui.Vec2
	Count      int
	Slots      int     // how many samples fill the width; 0 is Count
	Floor      float32 // the least height of the scale
	Value      func(i int) float32
	Color      func(i int) Color      // nil is Accent
	Format     func(v float32) string // for the top of the scale; nil shows none
	Tip        func(i int) string     // for the sample under the pointer
	Expression string                 // that it plots, if any; see Value
	Cursor     int                    // marks the sample before this number; 0 marks none
}

// Draw reports the sample that the user clicked or dragged to.
func (b Bars) Draw() (picked int, ok bool) {
	area := Canvas(b.ID, b.Size)
	Value(b.Expression)
	hovered, held := imgui.IsItemHovered(), imgui.IsItemActive()
	plot := area.Inset(Px(2))
	if b.Caption != "" || b.Format != nil {
		plot.Min.Y = min(plot.Min.Y+Px(14), plot.Max.Y)
	}
	top := max(b.Floor, math.SmallestNonzeroFloat32)
	values := current.values[:0]
	for i := range b.Count {
		if values = append(values, b.Value(i)); values[i] > top {
			top = values[i]
		}
	}
	current.values = values
	step := plot.Width() / float32(max(b.Slots, b.Count, 1))
	left := plot.Max.X - step*float32(b.Count)
	together := max(1, int(math.Ceil(float64(1/max(step, 1e-6)))))
	// highest stands for the bar that holds sample i.
	highest := func(i int) int {
		first := i - i%together
		for j := first; j < min(first+together, b.Count); j++ {
			if values[j] > values[i] {
				i = j
			}
		}
		return i
	}

	list, bars := imgui.WindowDrawList(), NewStrips()
	for first := 0; first < b.Count; first += together {
		i, color := highest(first), Accent
		if b.Color != nil {
			color = b.Color(i)
		}
		x0, x1 := left+step*float32(first), left+step*float32(min(first+together, b.Count))
		if step >= Px(4) {
			x1--
		}
		if v := values[i]; v > 0 {
			height := max(1, float32(int(plot.Height()*v/top+0.5)))
			bars.Add(Rect{V(x0, plot.Max.Y-height), V(max(x1, x0+1), plot.Max.Y)}, color)
		}
	}
	bars.Flush()
	mark := func(i int, color Color) {
		x := left + step*(float32(i)+0.5)
		list.AddRectFilled(V(x-0.5, area.Min.Y), V(x+0.5, area.Max.Y), color.U32())
	}
	if b.Cursor > 0 && b.Cursor <= b.Count {
		mark(b.Cursor-1, White)
	}
	b.label(area, top)

	if b.Count == 0 || !hovered && !held {
		return 0, false
	}
	i := highest(min(max(int((imgui.MousePos().X-left)/step), 0), b.Count-1))
	mark(i, White.Alpha(0.4))
	if b.Tip != nil {
		Tooltip(b.Tip(i))
	}
	return i, held
}

func (b Bars) label(area Rect, top float32) {
	With(Small, func() {
		Paint(area.Min.Add(V(Px(5), Px(2))), Muted, b.Caption)
		if b.Format == nil || b.Count == 0 {
			return
		}
		scale := b.Format(top)
		if width := Measure(scale).X; width+Measure(b.Caption).X+Px(16) < area.Width() {
			Paint(V(area.Max.X-width-Px(5), area.Min.Y+Px(2)), Muted, scale)
		}
	})
}

// Strips fills rectangles, and joins each to the last if it carries that on to the right.
// A call into ImGui costs far more than the test.
type Strips struct {
	list  *imgui.DrawList
	strip Rect
	color Color // 0 when there is no strip
}

// NewStrips draws in the current window. End with Flush.
func NewStrips() Strips { return Strips{list: imgui.WindowDrawList()} }

// Add fills a rectangle, now or later.
func (s *Strips) Add(r Rect, color Color) {
	const hair = 0.1 // pixels
	near := func(a, b float32) bool { return a-b < hair && b-a < hair }
	if color == s.color && near(r.Min.Y, s.strip.Min.Y) && near(r.Max.Y, s.strip.Max.Y) && r.Min.X >= s.strip.Min.X && r.Min.X < s.strip.Max.X+hair {
		s.strip.Max.X = max(s.strip.Max.X, r.Max.X)
		return
	}
	s.Flush()
	s.strip, s.color = r, color
}

// Flush draws what is waiting.
func (s *Strips) Flush() {
	if s.color != 0 {
		s.list.AddRectFilled(s.strip.Min, s.strip.Max, s.color.U32())
		s.color = 0
	}
}
