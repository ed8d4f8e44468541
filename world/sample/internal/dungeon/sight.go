package dungeon

import "slices"

// sightMargin widens every opening, so that rounding never hides a room.
const sightMargin = 0.05

// line is a sight line through the first opening of a path: across = slope·ahead + offset,
// where ahead and across are measured from the middle of the starting square.
type line struct{ slope, offset float64 }

// sight looks from one square out through one of its sides.
type sight struct {
	plan    Plan
	from    Square
	heading int
	seen    *[]Square
}

// visibleFrom lists the squares into which a straight line can pass from s through
// the openings between, and those within two steps, which a body near a corner can touch.
// Heights are ignored, which can only add squares.
func (p Plan) visibleFrom(s Square, all []Square) []Square {
	const steep = 1e4
	if p.Open {
		return slices.DeleteFunc(slices.Clone(all), func(other Square) bool { return other == s })
	}
	var seen []Square
	for heading := range compass {
		everyLine := []line{{-steep, -steep * grid}, {steep, -steep * grid}, {steep, steep * grid}, {-steep, steep * grid}}
		sight{p, s, heading, &seen}.pass(s, heading, everyLine, 1<<heading, 1)
	}
	return seen
}

// pass follows the lines, a convex set, out of a square in a direction. Taken has a
// bit for each direction of the path so far: a straight line never goes back on one.
func (v sight) pass(s Square, direction int, lines []line, taken, steps int) {
	next := s.step(direction)
	if v.plan.at(next) == rock {
		return
	}
	half := passageWidth/2 + sightMargin
	if v.plan.at(s) == hall && v.plan.at(next) == hall {
		half = grid/2 + sightMargin
	}
	here := v.measure(Square{s.Column - v.from.Column, s.Row - v.from.Row}).Mul(grid)
	middle, along := here.Add(v.measure(compass[direction]).Mul(grid/2)), v.measure(compass[(direction+1)%4]).Mul(half)
	left, right := middle.Sub(along), middle.Add(along)
	lines = keep(lines, func(l line) float64 { return float64(l.slope*left[1]) + l.offset - left[0] })
	lines = keep(lines, func(l line) float64 { return right[0] - float64(l.slope*right[1]) - l.offset })
	if len(lines) == 0 && steps > 2 {
		return
	}
	if !slices.Contains(*v.seen, next) {
		*v.seen = append(*v.seen, next)
	}
	for onward := range compass {
		if taken&(1<<((onward+2)%4)) == 0 {
			v.pass(next, onward, lines, taken|1<<onward, steps+1)
		}
	}
}

// measure gives a number of squares as across, which grows to the right, and ahead.
func (v sight) measure(s Square) vec {
	ahead, across := compass[v.heading], compass[(v.heading+1)%4]
	return vec{float64(s.Column*across.Column + s.Row*across.Row), float64(s.Column*ahead.Column + s.Row*ahead.Row), 0}
}

// keep cuts a convex set of lines down to where a linear measure is not negative.
func keep(lines []line, measure func(line) float64) []line {
	out := make([]line, 0, len(lines)+1)
	for i, a := range lines {
		b := lines[(i+1)%len(lines)]
		ma, mb := measure(a), measure(b)
		if ma >= 0 {
			out = append(out, a)
		}
		if (ma < 0) != (mb < 0) {
			t := ma / (ma - mb)
			out = append(out, line{a.slope + float64(t*(b.slope-a.slope)), a.offset + float64(t*(b.offset-a.offset))})
		}
	}
	return out
}
