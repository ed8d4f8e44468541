package panels

import (
	"math"
	"strconv"

	"portalscope/app/track"
	"portalscope/panels/ui"
)

// laneMark is a rectangle of a lane, in frames and in shares of the lane's height.
type laneMark struct {
	stretch
	low, high float32
	color     ui.Color
	text      string // the state that it shows
	at        int    // the frame that a click near it goes to; 0 for none
}

// joinMark adds a mark, or lengthens the last one if it carries that on.
func joinMark(marks []laneMark, m laneMark) []laneMark {
	if n := len(marks) - 1; n >= 0 {
		last := &marks[n]
		if last.last+1 == m.first && last.low == m.low && last.high == m.high && last.color == m.color && last.text == m.text {
			last.last = m.last
			return marks
		}
	}
	return append(marks, m)
}

func columnStretch(c *track.Column) stretch { return stretch{c.First, c.Last} }

// bandMarks gives each column the state that is news in it, so that one which lasts a frame still shows.
func bandMarks(marks []laneMark, columns []track.Column, colorOf func(string) ui.Color) []laneMark {
	var before string // the state that the last column showed
	var thirds []laneMark
	for i := range columns {
		c := &columns[i]
		if !c.Known {
			continue
		}
		text, at := c.Value.Text, c.First
		changes := c.Changes > 0 && c.OtherAt > c.First
		if changes && (i == 0 || text == before) {
			text, at = c.Other.Text, c.OtherAt
		} else if changes && (i+1 == len(columns) || columns[i+1].Value.Text != c.Other.Text) {
			thirds = append(thirds, laneMark{stretch: columnStretch(c), high: 0.5, color: colorOf(c.Other.Text), at: c.OtherAt})
		}
		if n := len(marks) - 1; n >= 0 && text == before && marks[n].last+1 == c.First {
			marks[n].last = c.Last
			continue
		}
		marks = append(marks, laneMark{stretch: columnStretch(c), high: 1, color: colorOf(text), text: text, at: at})
		before = text
	}
	return append(marks, thirds...)
}

func tickMarks(marks []laneMark, columns []track.Column, color ui.Color) []laneMark {
	for i := range columns {
		if c := &columns[i]; c.Known && c.Max > 0 {
			marks = joinMark(marks, laneMark{stretch: columnStretch(c), low: 0.1, high: 0.9, color: color, at: c.MaxAt})
		}
	}
	return marks
}

// valueScale is the values at the foot and the top of a curve's lane.
type valueScale struct{ low, high float64 }

// scaleFor starts at zero, unless the values keep so far from it that their changes would not show.
func scaleFor(runs ...[]track.Column) valueScale {
	s := valueScale{math.Inf(1), math.Inf(-1)}
	for _, columns := range runs {
		for i := range columns {
			if c := &columns[i]; c.Known && finite(c.Min) && finite(c.Max) {
				s.low, s.high = min(s.low, c.Min), max(s.high, c.Max)
			}
		}
	}
	if s.low > s.high {
		return valueScale{}
	}
	if s.low > 0 && (s.low < 0.75*s.high || s.high-s.low < 1e-3*s.high) {
		s.low = 0
	}
	return s
}

func finite(v float64) bool { return v-v == 0 }

// share is in steps finer than a pixel, so that columns which look the same are joined.
func (s valueScale) share(v float64) float32 {
	const steps = 64
	if !(v > s.low) || s.high == s.low {
		return 0
	}
	return float32(math.Ceil(steps*min((v-s.low)/(s.high-s.low), 1)) / steps)
}

func (s valueScale) String() string {
	if s.low == 0 {
		return roundedText(s.high)
	}
	return roundedText(s.low) + " to " + roundedText(s.high)
}

func roundedText(v float64) string { return strconv.FormatFloat(math.Round(v*1000)/1000, 'f', -1, 64) }

// areaMarks shade what is under a curve.
func areaMarks(marks []laneMark, columns []track.Column, scale valueScale, color ui.Color) []laneMark {
	for i := range columns {
		if c := &columns[i]; c.Known && c.Min > scale.low {
			marks = joinMark(marks, laneMark{stretch: columnStretch(c), high: scale.share(c.Min), color: color})
		}
	}
	return marks
}

// curveMarks span each column's least and greatest value, so that a spike is never averaged away.
func curveMarks(marks []laneMark, columns []track.Column, scale valueScale, color ui.Color) []laneMark {
	for i := range columns {
		c := &columns[i]
		if !c.Known {
			continue
		}
		m := laneMark{stretch: columnStretch(c), low: scale.share(c.Min), high: scale.share(c.Max), color: color}
		if m.high > m.low {
			m.at = c.MaxAt
			if i > 0 && columns[i-1].Min-c.Min > c.Max-columns[i-1].Max {
				m.at = c.MinAt
			}
		}
		marks = joinMark(marks, m)
	}
	return marks
}
