package audit

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"portalscope/world"
)

// spelling is how a table writes its numbers. One field often cannot say: 1,573 may have
// a decimal comma, and 19202342 may be hexadecimal. The rest of the table usually can.
type spelling struct {
	mark byte // the decimal one, or 0 if the table does not show it
	base int  // of cell ids without 0x, or 0
}

var (
	grouped  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	exponent = regexp.MustCompile(`^\d[.,]?\d*[eE]\+\d+$`)
	spacing  = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "\u2019", "", "\u2212", "-", "\u2013", "-")
)

func spellingOf(rows []row, separator rune) (s spelling) {
	marks := map[byte]bool{}
	hex, decimal, commas := true, true, false
	for _, r := range rows {
		for _, field := range r.fields[colX:colLocation] {
			marks[markIn(plain(field))] = true
			commas = commas || strings.Contains(field, ",")
		}
		if id := r.fields[colCell]; id != "" && !prefixed(id) {
			hex, decimal = hex && plausible(id, 16), decimal && id[0] != '0' && plausible(id, 10)
			if strings.ContainsAny(id, "abcdfABCDF") || id[0] == '0' {
				s.base = 16
			} else if len(id) > 8 && s.base == 0 {
				s.base = 10
			}
		}
	}
	switch {
	case marks['.'] != marks[',']:
		if s.mark = '.'; marks[','] {
			s.mark = ','
		}
	case !marks['.'] && separator == ',' && !commas:
		s.mark = '.'
	}
	switch {
	case s.base != 0 || hex == decimal:
	case hex:
		s.base = 16
	default:
		s.base = 10
	}
	return s
}

func prefixed(id string) bool { return strings.HasPrefix(strings.ToLower(id), "0x") }

// plausible reports whether an id, read in a base, is a land cell or one of as many rooms as a dungeon has.
func plausible(id string, base int) bool {
	const mostRooms = 4500
	n, err := strconv.ParseUint(id, base, 32)
	cell := world.CellID(n)
	return err == nil && cell.Valid() && (cell.Outdoors() || cell.RoomIndex() < mostRooms)
}

// plain takes the spaces out of a number, and puts an accountant's minus in front.
func plain(field string) string {
	text := spacing.Replace(field)
	if strings.HasSuffix(text, "-") || strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		return "-" + strings.TrimPrefix(text[:len(text)-1], "(")
	}
	return text
}

// markIn returns the decimal mark that a number shows, or 0.
func markIn(number string) byte {
	last := strings.LastIndexAny(number, ".,")
	if last < 0 || grouped.MatchString(number) || strings.Count(number, number[last:last+1]) > 1 {
		return 0
	}
	return number[last]
}

func (s spelling) number(field string) (float32, error) {
	text := plain(field)
	mark := markIn(text)
	if mark == 0 {
		if mark = s.mark; mark == 0 && grouped.MatchString(text) {
			return 0, fmt.Errorf("%q may have a decimal mark or a thousands mark; write it with four decimals", field)
		}
	}
	if mark == ',' {
		text = strings.NewReplacer(".", "", ",", ".").Replace(text)
	} else {
		text = strings.ReplaceAll(text, ",", "")
	}
	value, err := strconv.ParseFloat(text, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a number", field)
	}
	return float32(value), nil
}

func (s spelling) cell(field string) (cell world.CellID, err error) {
	switch {
	case field == "":
		return 0, errors.New("the cell is empty")
	case exponent.MatchString(field):
		return 0, fmt.Errorf("a spreadsheet has rounded the cell to %.40q; write ids with 0x, as in 0x01250126", field)
	case prefixed(field) || s.base == 16:
		err = cell.UnmarshalText([]byte(field))
		return cell, err
	}
	n, err := strconv.ParseUint(field, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a cell id, such as 0x01250126", field)
	}
	if s.base == 0 {
		return 0, fmt.Errorf("cell %s may be decimal or hexadecimal; write ids with 0x, as in 0x01250126", field)
	}
	return world.CellID(n), nil
}
