package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Show writes a value as a trace would.
func (c Column) Show(v Value) string {
	switch c.Kind {
	case Bool:
		return strconv.FormatBool(v.Number != 0)
	case ID:
		return fmt.Sprintf("0x%08X", uint32(v.Number))
	case Float:
		return strconv.FormatFloat(float64(v.Float()), 'g', -1, 32)
	case Text:
		return fmt.Sprintf("%.200q", v.Text)
	case Digest:
		return fmt.Sprintf("digest %04x", v.Number)
	}
	return strconv.FormatInt(v.Number, 10)
}

// ShowBoth writes two values that differ with no more than it takes to see how.
func (c Column) ShowBoth(a, b Value) (first, second string) {
	switch c.Kind {
	case Float:
		const most = 9
		for decimals := 2; decimals <= most; decimals++ {
			first, second = fmt.Sprintf("%.*f", decimals, a.Float()), fmt.Sprintf("%.*f", decimals, b.Float())
			if strings.Trim(first+second, "-0.") != "" && first != second {
				return first, second
			}
		}
	case List:
		x, y := a.Lines(), b.Lines()
		onlyX, onlyY := without(x, y), without(y, x)
		if len(onlyX)+len(onlyY) == 0 { // only the order differs
			return showList(fromFirstDifference(x, y)), showList(fromFirstDifference(y, x))
		}
		return showList(onlyX), showList(onlyY)
	}
	return c.Show(a), c.Show(b)
}

// Lines are the items of a List.
func (v Value) Lines() []string {
	return strings.FieldsFunc(v.Text, func(r rune) bool { return r == '\n' })
}

func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}

func fromFirstDifference(lines, others []string) []string {
	for len(lines) > 0 && len(others) > 0 && lines[0] == others[0] {
		lines, others = lines[1:], others[1:]
	}
	return lines
}

func showList(lines []string) string {
	const most = 3
	if len(lines) > most {
		lines = append(lines[:most:most], fmt.Sprint(len(lines)-most, " more"))
	}
	return fmt.Sprintf("[%.400s]", strings.Join(lines, "; "))
}
