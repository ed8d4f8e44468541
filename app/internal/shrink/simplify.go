package shrink

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/internal/trial"
)

// simplify tries plainer lines in the place of each, and of each two. Every guess is plainer by a
// measure that cannot fall for ever: it has fewer lines, words or digits, or a smaller count.
func (s *search) simplify(ctx context.Context) {
	for at := 0; at < len(s.best.lines) && s.effort > 0 && ctx.Err() == nil; {
		lines := s.best.lines
		var guesses [][]string
		if at+1 < len(lines) {
			for _, one := range joined(lines[at], lines[at+1]) {
				guesses = append(guesses, slices.Concat(lines[:at], []string{one}, lines[at+2:]))
			}
		}
		if guess := s.asPause(at, at+1); guess != nil {
			guesses = append(guesses, guess)
		}
		for _, one := range plainer(lines[at]) {
			guesses = append(guesses, slices.Concat(lines[:at], []string{one}, lines[at+1:]))
		}
		noLonger := func(o outcome) bool {
			return len(o.lines) <= len(lines) && !slices.Equal(o.lines, lines) && !needsTail(o, lines)
		}
		if s.first(ctx, 0, len(guesses), func(i int) []string { return guesses[i] }, noLonger) < 0 {
			at++
		}
	}
}

// asPause has a step in the place of some lines that may be there only to take time. It is nil unless that is plainer.
func (s *search) asPause(at, next int) []string {
	lines, end := s.best.lines, s.best.bug.Frame
	if next < len(lines) {
		end = s.best.marks[next].frame
	}
	pause := fmt.Sprint("step ", max(1, end-s.best.marks[at].frame))
	guess := joinSteps(slices.Concat(lines[:at], []string{pause}, lines[next:]))
	if len(guess) == len(lines) && !strings.HasPrefix(lines[at], "try ") {
		return nil
	}
	return guess
}

// needsTail reports whether a guess only traded the script's last line for the tail.
func needsTail(o outcome, lines []string) bool {
	last := len(lines) - 1
	word, _ := trial.Word(lines[last])
	return len(o.lines) == len(lines) && o.lines[last] == tail && lines[last] != tail && word != "step"
}

// stepOf is the frames of a line that is a step, or 0.
func stepOf(line string) int {
	if line == "step" {
		return 1
	}
	count, isStep := strings.CutPrefix(line, "step ")
	frames, err := strconv.Atoi(count)
	if !isStep || err != nil {
		return 0
	}
	return frames
}

// joinSteps makes one of steps that follow each other. It is never nil.
func joinSteps(lines []string) []string {
	kept := []string{}
	for _, line := range lines {
		if last := len(kept) - 1; last >= 0 && stepOf(line) > 0 && stepOf(kept[last]) > 0 {
			kept[last] = fmt.Sprint("step ", stepOf(kept[last])+stepOf(line))
		} else {
			kept = append(kept, line)
		}
	}
	return kept
}

// joined lists single lines that may do what two do.
func joined(first, second string) []string {
	word, args := trial.Word(first)
	frames := stepOf(second)
	switch {
	case frames == 0:
		return nil
	case stepOf(first) > 0:
		return joinSteps([]string{first, second})
	case word == "hold" && !strings.ContainsAny(args, "0123456789"):
		return []string{fmt.Sprint(first, " ", frames)}
	case strings.HasPrefix(first, "start "):
		return []string{trial.Bare(first)}
	}
	return nil
}

// counts are what a person would write for a number of frames, objects or percent.
var counts = []int{1, 5, 10, 30, 60, 120, 300, 600, 1200}

var (
	lastCount = regexp.MustCompile(`^((?:step|hold .*|fault (?:delay \S+|flood|loss|reorder|duplicate|latency)) )(\d+)$`)
	fraction  = regexp.MustCompile(`-?\d+\.\d+`)
	rotation  = regexp.MustCompile(`\] .*`)
)

// plainer lists lines that may do what one does, the plainest first.
func plainer(line string) (guesses []string) {
	word, args := trial.Word(line)
	if bare := trial.Bare(line); bare != line {
		guesses = append(guesses, bare)
	}
	if word == "teleport" {
		guesses = append(guesses, rotation.ReplaceAllString(line, "]"))
	}
	if m := lastCount.FindStringSubmatch(line); m != nil {
		n, _ := strconv.Atoi(m[2]) // the line has been played
		for _, count := range counts {
			if count < n {
				guesses = append(guesses, fmt.Sprint(m[1], count))
			}
		}
	}
	switch parts := strings.Fields(args); word {
	case "hold":
		for i := range parts {
			guesses = append(guesses, "hold "+strings.Join(slices.Delete(slices.Clone(parts), i, i+1), " "))
		}
	case "look":
		guesses = append(guesses, line[:strings.LastIndex(line, " ")])
	}
	if slices.Contains([]string{"teleport", "walkto", "face", "look", "turn", "jump", "frametime", "fault"}, word) {
		for decimals := range 4 {
			guesses = append(guesses, rounded(line, decimals))
		}
	}
	return slices.DeleteFunc(guesses, func(guess string) bool {
		_, err := trial.Table.Parse(guess)
		return guess == line || err != nil
	})
}

// rounded is a line with no more than so many decimals in any number.
func rounded(line string, decimals int) string {
	return fraction.ReplaceAllStringFunc(line, func(number string) string {
		v, _ := strconv.ParseFloat(number, 64)
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64)
		return strconv.FormatFloat(v+0, 'f', -1, 64)
	})
}
