package dungeon

import (
	"bytes"
	"math/rand/v2"
)

// rampRows is how many rows apart a maze's levels are.
const rampRows = 26

// Maze is a map with exactly the given number of squares, which must lie between
// a half and two thirds of columns times rows, both odd. It joins the squares in even
// columns and rows, and falls a level every few rows. A hall is centred on each of halls.
func Maze(columns, rows, squares int, halls ...Square) []string {
	random := rand.New(rand.NewPCG(uint64(columns), uint64(rows)))
	letters := make([][]byte, rows)
	for row := range letters {
		letters[row] = bytes.Repeat([]byte{rock}, columns)
	}
	inside := func(s Square) bool { return s.Column >= 0 && s.Column < columns && s.Row >= 0 && s.Row < rows }
	dug := 0
	dig := func(s Square, letter byte) {
		if letters[s.Row][s.Column] == rock {
			dug++
		}
		if s.Row%rampRows == rampRows-1 {
			letter = ramp
		}
		letters[s.Row][s.Column] = letter
	}

	dig(Square{}, passage)
	for open := []Square{{}}; len(open) > 0; {
		s, advanced := open[len(open)-1], false
		for _, direction := range random.Perm(len(compass)) {
			if next := s.step(direction).step(direction); inside(next) && letters[next.Row][next.Column] == rock {
				dig(s.step(direction), passage)
				dig(next, []byte{chamber, passage}[min(random.IntN(12), 1)])
				open, advanced = append(open, next), true
				break
			}
		}
		if !advanced {
			open = open[:len(open)-1]
		}
	}
	for _, centre := range halls {
		for i := range 9 {
			dig(Square{centre.Column + i%3 - 1, centre.Row + i/3 - 1}, hall)
		}
	}
	for dug < squares { // the rest makes loops
		if s := (Square{random.IntN(columns), random.IntN(rows)}); (s.Column+s.Row)%2 == 1 && letters[s.Row][s.Column] == rock {
			dig(s, passage)
		}
	}
	lines := make([]string, rows)
	for row := range lines {
		lines[row] = string(letters[row])
	}
	return lines
}
