package track

import (
	"math"
	"slices"
)

// blockSize is how many changes have their extremes kept together.
const blockSize = 32

// series is the changes of a number. NaN is no value.
type series struct {
	at      []int32
	numbers []float64
	blocks  []extremes // one for each blockSize changes
	last    int        // the last frame that is known
}

// extremes are indices of changes, or -1 where all are NaN.
type extremes struct{ least, most int32 }

func same(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

// add reports whether the number is a change.
func (s *series) add(frame int, number float64) bool {
	s.last = frame
	n := len(s.numbers)
	if n > 0 && same(s.numbers[n-1], number) {
		return false
	}
	s.at, s.numbers = append(s.at, int32(frame)), append(s.numbers, number)
	if n%blockSize == 0 {
		s.blocks = append(s.blocks, extremes{-1, -1})
	}
	s.widen(&s.blocks[n/blockSize], int32(n))
	return true
}

func (s *series) widen(e *extremes, i int32) {
	if i < 0 || math.IsNaN(s.numbers[i]) {
		return
	}
	if e.least < 0 || s.numbers[i] < s.numbers[e.least] {
		e.least = i
	}
	if e.most < 0 || s.numbers[i] > s.numbers[e.most] {
		e.most = i
	}
}

// find is the index of the change that is in force in a frame, or -1.
func (s *series) find(frame int) int {
	i, exact := slices.BinarySearch(s.at, int32(min(max(frame, -1), math.MaxInt32)))
	if exact {
		return i
	}
	return i - 1
}

// within returns the part from first to last.
func (s *series) within(first, last int) (part series) {
	for i := max(s.find(first), 0); i <= s.find(last); i++ {
		part.add(max(int(s.at[i]), first), s.numbers[i])
	}
	part.last = min(s.last, last)
	return part
}

// sum fills in a column but for its two values, whose numbers it returns.
func (s *series) sum(c *Column) (value, other float64) {
	from, to := max(s.find(c.First), 0), s.find(min(c.Last, s.last))
	if to < from || c.First > s.last {
		return math.NaN(), math.NaN()
	}
	found := extremes{-1, -1}
	for i := from; i <= to; {
		if i%blockSize == 0 && i+blockSize <= to {
			s.widen(&found, s.blocks[i/blockSize].least)
			s.widen(&found, s.blocks[i/blockSize].most)
			i += blockSize
		} else {
			s.widen(&found, int32(i))
			i++
		}
	}
	if c.Known = found.least >= 0; c.Known {
		c.Min, c.MinAt = s.numbers[found.least], max(int(s.at[found.least]), c.First)
		c.Max, c.MaxAt = s.numbers[found.most], max(int(s.at[found.most]), c.First)
	}
	next := min(from+1, to)
	c.Changes, c.OtherAt = to-from, max(int(s.at[next]), c.First)
	return s.numbers[from], s.numbers[next]
}
