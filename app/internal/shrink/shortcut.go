package shrink

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/trial"
	"portalscope/world"
)

// mark is where the player was as a line began.
type mark struct {
	frame    int
	standing bool
	at       world.Position
}

func markOf(now *frame.Snapshot) mark {
	standing := now.Login.Stage == frame.InWorld && !now.Teleport.InTransit && now.Player.Grounded
	return mark{now.Frame, standing, now.Player.Body.Position}
}

// teleport is the lines that go to the mark.
func (m mark) teleport() []string {
	o, q := m.at.Origin, m.at.Rot
	return []string{fmt.Sprintf("teleport %v [%s] %s", m.at.Cell, numbers(o.X, o.Y, o.Z), numbers(q.W, q.X, q.Y, q.Z)), "arrive"}
}

// numbers writes values so that they read back the same.
func numbers(values ...float32) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = strconv.FormatFloat(float64(v+0), 'f', -1, 32) // adding 0 turns -0 into 0
	}
	return strings.Join(words, " ")
}

// cutShort tries a teleport in the place of all that led to some line, the later the better.
func (s *search) cutShort(ctx context.Context) {
	lines, marks := s.best.lines, s.best.marks
	var cuts []int
	for back := 1; back < len(lines); back += 1 + back/3 {
		if cut := len(lines) - back; marks[cut].standing {
			cuts = append(cuts, cut)
		}
	}
	s.first(ctx, 0, 2*len(cuts), func(i int) []string {
		cut := cuts[i%len(cuts)]
		guess := shortcut(lines, cut, marks[cut], i >= len(cuts))
		if len(guess) >= len(lines) {
			return nil
		}
		return guess
	}, s.shorter)
}

// moving is the words whose whole effect is where the player is, or when.
var moving = []string{"step", "wait", "arrive", "teleport", "recall", "walkto", "face", "jump", "turn"}

// shortcut is the lines from a cut on, after a teleport to its mark. Of the earlier ones it keeps what is
// still in force there, and with orders also all that did more than move the player.
func shortcut(lines []string, cut int, at mark, orders bool) []string {
	var before, after []string
	for _, line := range lines[:cut] {
		switch word, args := trial.Word(line); {
		case word == "check", word == "set":
			before = supersede(before, trial.Bare(line))
		case word == "fault" && args == "clear":
			isFault := func(line string) bool { return strings.HasPrefix(line, "fault ") }
			before, after = slices.DeleteFunc(before, isFault), slices.DeleteFunc(after, isFault)
		case word == "fault" && slices.Contains([]string{"fail", "hide", "corrupt", "strip"}, firstOf(args)):
			before = append(before, line)
		case word == "fault" && slices.Contains([]string{"correct", "vanish", "withhold", "flood"}, firstOf(args)):
		case word == "look":
			after = addLook(after, trial.Bare(line))
		case word == "hold" && strings.ContainsAny(args, "0123456789"):
			after = supersede(after, "hold none")
		case slices.Contains([]string{"fault", "never", "hold", "frametime", "viewport"}, word):
			after = supersede(after, line)
		case orders && !slices.Contains(moving, word):
			before = append(before, "try "+trial.Bare(line))
		}
	}
	isHold := func(line string) bool { return strings.HasPrefix(line, "hold ") }
	if i := slices.IndexFunc(after, isHold); i >= 0 { // the keys go down last, or the player would be off too soon
		held := after[i]
		after = append(slices.Delete(after, i, i+1), held)
	}
	return slices.Concat(before, at.teleport(), after, lines[cut:])
}

func firstOf(args string) string {
	first, _, _ := strings.Cut(args, " ")
	return first
}

// supersede adds a line in the place of an earlier one that set the same thing.
func supersede(lines []string, line string) []string {
	about := subject(line)
	for i, earlier := range slices.Backward(lines) {
		if subject(earlier) == about {
			return append(slices.Delete(lines, i, i+1), line)
		}
	}
	return append(lines, line)
}

func subject(line string) string {
	word, args := trial.Word(line)
	switch word {
	case "hold", "frametime", "viewport":
		return word
	case "set", "fault":
		return word + " " + args[:max(0, strings.LastIndex(strings.TrimSpace(args), " "))] // all but the value
	}
	return line
}

// addLook joins a move of the camera to the last, if the sum ends where the two would.
// The swing has no bounds, and each other part stops at one, so those must go the same way.
func addLook(lines []string, line string) []string {
	isLook := func(line string) bool { return strings.HasPrefix(line, "look ") }
	next, ok := readLook(line)
	if !ok {
		return append(slices.DeleteFunc(lines, isLook), line) // a reset
	}
	for i, earlier := range slices.Backward(lines) {
		if !isLook(earlier) {
			continue
		}
		sum, ok := readLook(earlier)
		if !ok || sum[1]*next[1] < 0 || sum[2]*next[2] < 0 {
			break
		}
		const most = 3600 // that the word takes
		bounded := func(v float32) float32 { return min(max(v, -most), most) }
		lines[i] = "look " + numbers(float32(math.Remainder(float64(sum[0]+next[0]), 360)), bounded(sum[1]+next[1]), bounded(sum[2]+next[2]))
		return lines
	}
	return append(lines, line)
}

func readLook(line string) (parts [3]float32, ok bool) {
	_, err := fmt.Sscan(line+" 0 0", new(string), &parts[0], &parts[1], &parts[2])
	return parts, err == nil
}
