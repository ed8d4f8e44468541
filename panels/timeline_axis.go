package panels

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"
	"time"

	"portalscope/app/journal"
	"portalscope/panels/ui"
)

// timeAxis spreads frames evenly between two places on the screen.
type timeAxis struct {
	stretch
	left, width float32
}

// x is where a frame begins.
func (a timeAxis) x(number int) float32 {
	return a.left + float32(float64(a.width)*float64(number-a.first)/float64(a.frames()))
}

func (a timeAxis) middle(number int) float32 { return (a.x(number) + a.x(number+1)) / 2 }

// place is x's inverse, and goes on past both ends.
func (a timeAxis) place(x float32) float64 {
	return float64(a.first) + float64(x-a.left)/float64(a.width)*float64(a.frames())
}

func (a timeAxis) frameAt(x float32) int { return min(max(int(a.place(x)), a.first), a.last) }

// zoomed is what shows after some turns of the wheel, which keep the frame at x where it is.
func (a timeAxis) zoomed(x, turns float32) stretch {
	const perTurn, fewest, most = 0.7, 2, 1 << 30
	frames := float64(a.frames()) * math.Pow(perTurn, float64(turns))
	if turns < 0 {
		frames = math.Ceil(frames)
	}
	count := int(min(max(frames, fewest), most))
	first := int(math.Round(a.place(x) - float64((x-a.left)/a.width)*float64(count)))
	return stretch{first, first + count - 1}
}

// rulerTick is a labelled place on the axis.
type rulerTick struct {
	frame int
	label string
}

var tickSteps = []time.Duration{
	100 * time.Millisecond, 200 * time.Millisecond, 500 * time.Millisecond, time.Second, 2 * time.Second, 5 * time.Second,
	10 * time.Second, 15 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 30 * time.Minute,
}

// ticks are at round times, or at round frames where single frames can be told apart.
func (a timeAxis) ticks(tape *journal.Tape) (ticks []rulerTick) {
	room := max(int(a.width/ui.Px(80)), 1)
	for _, step := range []int{1, 2, 5, 10} {
		if a.frames() > step*room {
			continue
		}
		for number := (a.first + step - 1) / step * step; number <= a.last; number += step {
			ticks = append(ticks, rulerTick{number, "#" + strconv.Itoa(number)})
		}
		return ticks
	}
	from, to := tape.TimeAt(a.first), tape.TimeAt(a.last)
	step, decimals := ((to-from)/time.Duration(room)).Truncate(time.Hour)+time.Hour, 0
	if i := sort.Search(len(tickSteps), func(i int) bool { return tickSteps[i]*time.Duration(room) >= to-from }); i < len(tickSteps) {
		step = tickSteps[i]
	}
	if step < time.Second {
		decimals = 1
	}
	for at := (from + step - 1).Truncate(step); at <= to; at += step {
		number := a.first + sort.Search(a.frames(), func(i int) bool { return tape.TimeAt(a.first+i) >= at })
		// A stall holds several round times in one frame.
		if len(ticks) == 0 || a.x(number)-a.x(ticks[len(ticks)-1].frame) > ui.Px(50) {
			ticks = append(ticks, rulerTick{number, clockText(at, decimals)})
		}
	}
	return ticks
}

// clockText writes a time as 1:02:03.45, without hours that are zero.
func clockText(at time.Duration, decimals int) string {
	text := fmt.Sprintf("%d:%02d:%02d", at/time.Hour, at/time.Minute%60, at/time.Second%60)
	if at < time.Hour {
		text = strings.TrimPrefix(text[len("0:"):], "0")
	}
	if decimals > 0 {
		text += fmt.Sprintf(".%03d", at/time.Millisecond%1000)[:1+decimals]
	}
	return text
}

// when names a frame with its time.
func (c *Context) when(number int) string {
	return fmt.Sprintf("Frame %d, at %s", number, clockText(c.Host.Tape().TimeAt(number), 2))
}
