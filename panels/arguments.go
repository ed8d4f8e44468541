package panels

import (
	"math"
	"strconv"
	"strings"

	"portalscope/app/script"
)

// plainWords splits a word's arguments, in lower case and without a comment.
func plainWords(args string) []string { return script.Fields(strings.ToLower(args)) }

func plainNumbers(words []string, limit float64) (numbers []float32, ok bool) {
	for _, word := range words {
		n, err := strconv.ParseFloat(word, 32)
		if err != nil || !(math.Abs(n) <= limit) {
			return nil, false
		}
		numbers = append(numbers, float32(n))
	}
	return numbers, true
}
