package script

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// errUsage makes the table answer with the word's usage.
var errUsage = errors.New("usage")

// NoArguments is the Parse of a word that takes none.
func NoArguments(action Action) func(string) (Action, error) {
	return func(args string) (Action, error) {
		if len(fields(args)) > 0 {
			return nil, errors.New("this command takes no arguments")
		}
		return action, nil
	}
}

// OneText is the Parse of a word whose argument is the rest of the line, which may be quoted.
func OneText(parse func(text string) (Action, error)) func(string) (Action, error) {
	return func(args string) (Action, error) {
		for _, quotes := range [][2]string{{`"`, `"`}, {"“", "”"}} {
			inner, opened := strings.CutPrefix(args, quotes[0])
			if inner, closed := strings.CutSuffix(inner, quotes[1]); opened && closed {
				args = inner
			}
		}
		if args == "" {
			return nil, errUsage
		}
		return parse(args)
	}
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// fields splits arguments that hold no free text, so a comment may follow them.
func fields(args string) []string {
	args, _, _ = strings.Cut(args, "#")
	return strings.Fields(args)
}

func parseNumber(text, what string, lowest, highest float64) (float32, error) {
	v, err := strconv.ParseFloat(strings.TrimSuffix(strings.ReplaceAll(text, "\u2212", "-"), ","), 64)
	if err != nil || math.IsNaN(v) || v < lowest || v > highest {
		return 0, fmt.Errorf("%s is a number from %g to %g, not %.40q", what, lowest, highest, text)
	}
	return float32(v), nil
}

func parseCount(text, what string, highest int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > highest {
		return 0, fmt.Errorf("%s is a whole number from 0 to %d, not %.40q", what, highest, text)
	}
	return n, nil
}
