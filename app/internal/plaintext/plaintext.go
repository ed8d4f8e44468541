// Package plaintext finds the word that someone meant.
package plaintext

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the known word nearest to word in any letter
// case, or "" when none is near.
func Suggest(word string, known []string) string {
	const longestWord = 64
	if len(word) > longestWord {
		return ""
	}
	letters := utf8.RuneCountInString(word)
	best, bestDistance := "", 2+letters/5
	for _, candidate := range known {
		d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if d <= bestDistance && d < letters {
			best, bestDistance = candidate, d-1
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
