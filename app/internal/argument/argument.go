// Package argument splits and reads the arguments of script words and chat commands.
package argument

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ErrUsage asks whoever knows the command to answer with how it is written.
var ErrUsage = errors.New("usage")

// Cut splits off the first word, and leaves the rest as it was typed.
func Cut(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

var wordOrQuoted = regexp.MustCompile(`"[^"]*"|“[^”]*”|\S+`)

// Split gives the words and the quoted names, up to a word that starts a comment.
// A name keeps its quotes, so that it is never taken for a keyword or a number.
func Split(text string) []string {
	words := wordOrQuoted.FindAllString(text, -1)
	if i := slices.IndexFunc(words, func(word string) bool { return word[0] == '#' }); i >= 0 {
		return words[:i]
	}
	return words
}

// Plain is Split for arguments that hold no names, in which any space parts words and any # starts a comment.
func Plain(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.Fields(text)
}

// Name is what some words of Split spell.
func Name(words []string) string { return strings.Trim(strings.Join(words, " "), `"“”`) }

// Number reads a number within bounds. What names it in the error.
func Number(text, what string, lowest, highest float64) (float32, error) {
	v, err := strconv.ParseFloat(strings.TrimSuffix(strings.ReplaceAll(text, "\u2212", "-"), ","), 64)
	if err != nil || math.IsNaN(v) || v < lowest || v > highest {
		return 0, fmt.Errorf("%s is a number from %g to %g, not %.40q", what, lowest, highest, text)
	}
	return float32(v), nil
}

// Count reads a whole number within bounds.
func Count(text, what string, lowest, highest int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < lowest || n > highest {
		return 0, fmt.Errorf("%s is a whole number from %d to %d, not %.40q", what, lowest, highest, text)
	}
	return n, nil
}
