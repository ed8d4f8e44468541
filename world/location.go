package world

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"portalscope/world/pmath"
)

// maxLocationText bounds a paste; a location with a chat line around it is far shorter.
const maxLocationText = 4096

// Map coordinates count units of 240 m from the middle of the world.
const (
	mapUnit   = 240
	mapOrigin = 101.95
)

// maxMapHeight tells the two ways of writing a height apart. Some tools write map
// units ("0.39z" is 94 m) and others metres ("150z"); no place is 4 units high.
const maxMapHeight = 4

// Location is a place as someone wrote it.
type Location struct {
	Position
	// HasHeight is false for map coordinates with no height, which mean "on the ground".
	HasHeight bool
}

const (
	number    = `[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`
	separator = `(?:\s*[,;]\s+|\s+[,;]?\s*|,)`
	degrees   = `([-+]?(?:\d+(?:\.\d*)?|\.\d+))\s*°?\s*([nsew])`
)

var (
	cellID       = regexp.MustCompile(`(?:^|[^0-9a-z.])(0x[0-9a-f]+|[0-9a-f]{5,8})\b`)
	cellForm     = regexp.MustCompile(`^[\s,:;]*[\[(]?\s*(` + number + `(?:` + separator + number + `)*)\s*([\])]?)[\s,]*[\[(]?\s*((?:` + number + separator + `?)*)`)
	mapForm      = regexp.MustCompile(`(?:^|[^0-9a-z.])` + degrees + `(?:-|\s+-\s+|[\s,;/]*)` + degrees + `(?:[\s,;]*(` + number + `)\s*z)?(?:$|[^0-9a-z])`)
	numbers      = regexp.MustCompile(number)
	decimalComma = regexp.MustCompile(`(?:^|[\s\[(])[-+]?\d+,\d+\s+[-+]?\d+,\d+|\d,\d+\s*[nsew][\s,;]+\d+,\d`)
	commaInside  = regexp.MustCompile(`(\d),(\d)`)
	thousands    = regexp.MustCompile(`(?:^|\s)[-+]?[1-9]\d{0,2}(?:,\d{3})+\b`)
	brokenOff    = regexp.MustCompile(`^[^\s\])]\d`)
	commaBefore  = regexp.MustCompile(`\d,$`)
	loneNumber   = regexp.MustCompile(`^[\s,;]*([-+]?[\d.,]*\d)\s*[mz]?[\s\])]*$`)
)

// ParseLocation finds a location in text: a cell id with x y z and an optional
// w x y z rotation, or map coordinates in either order with an optional height.
// Letter case, spacing and the text around it do not matter. Any 32-bit cell id
// is accepted, so that bad ones can be tried; Position.Check judges it.
func ParseLocation(text string) (Location, error) {
	if len(text) > maxLocationText {
		return Location{}, fmt.Errorf("the text is %d bytes long; a location may be at most %d", len(text), maxLocationText)
	}
	plain := strings.Map(plainRune, text)
	if decimalComma.MatchString(plain) {
		plain = commaInside.ReplaceAllString(plain, "$1.$2")
	}
	loc, err := findCellForm(plain)
	if err == nil {
		loc.Position = loc.WithLandCell()
		return loc, nil
	}
	if m := mapForm.FindStringSubmatchIndex(plain); m != nil {
		return readMapForm(plain, m)
	}
	if errors.Is(err, errNoLocation) {
		return Location{}, fmt.Errorf("%w in %.60q: want a cell id with x y z, such as 0x7F7F001C [84 84 10], or map coordinates, such as 42.1N 33.6E", err, text)
	}
	return Location{}, err
}

// WithLandCell reads cell number 0000, with which ACE's database places all that is
// outdoors, as the land cell that holds the point. Any other position is unchanged.
func (p Position) WithLandCell() Position {
	block := p.Cell.Landblock()
	if p.Cell == 0 || uint16(p.Cell) != 0 || !p.Origin.Finite() {
		return p
	}
	if cell, onGrid := block.OutdoorCellAt(p.Origin); onGrid {
		p.Cell, p.Origin = cell, p.Origin.Sub(cell.Landblock().OriginIn(block))
	}
	return p
}

var errNoLocation = errors.New("no location")

// plainRune undoes what word processors and web pages do to pasted text.
func plainRune(r rune) rune {
	switch {
	case r == '\u2212' || r == '\u2013':
		return '-'
	case unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b':
		return ' '
	}
	return unicode.ToLower(r)
}

// findCellForm takes the first id that is followed by a position. Ids written with
// 0x go first, since a bare one may be a date or a number in the text around it.
func findCellForm(text string) (Location, error) {
	failure := errNoLocation
	for _, prefixed := range []bool{true, false} {
		for _, m := range cellID.FindAllStringSubmatchIndex(text, -1) {
			id, rest := text[m[2]:m[3]], text[m[3]:]
			if strings.HasPrefix(id, "0x") != prefixed || strings.HasPrefix(rest, ".") {
				continue
			}
			if !prefixed && len(id) < 8 && !strings.HasSuffix(strings.TrimSpace(text[:m[2]]), "teleloc") {
				continue
			}
			loc, err := readCellForm(id, rest)
			if err == nil {
				return loc, nil
			}
			if errors.Is(failure, errNoLocation) {
				failure = err
			}
		}
	}
	return Location{}, failure
}

func readCellForm(id, rest string) (Location, error) {
	var cell CellID
	if err := cell.UnmarshalText([]byte(id)); err != nil {
		return Location{}, err
	}
	m := cellForm.FindStringSubmatch(rest)
	if m == nil {
		return Location{}, fmt.Errorf("cell %v is not followed by x, y and z", cell)
	}
	values, err := readCoordinates(m[1])
	if err != nil {
		return Location{}, err
	}
	_, after, _ := strings.Cut(rest, m[1])
	if err := checkNoneDropped(len(values), m[1], after); err != nil {
		return Location{}, fmt.Errorf("after cell %v, %w", cell, err)
	}
	bracketed := m[2] != ""
	if bracketed && len(values) == 2 && cell.Outdoors() {
		return Location{Position: Position{Cell: cell, Frame: At(Vec3{X: values[0], Y: values[1]})}}, nil
	}
	if len(values) < 3 {
		return Location{}, fmt.Errorf("cell %v needs x, y and z, and has %d of them", cell, len(values))
	}
	if bracketed && len(values) == 3 {
		if over := loneNumber.FindStringSubmatch(strings.TrimLeft(after, " ])")); over != nil && len(numbers.FindAllString(m[3], 2)) == 1 {
			return Location{}, fmt.Errorf("the %.40s after the position in cell %v is left over: a rotation has w, x, y and z", over[1], cell)
		}
		rotation, err := readNumbers(m[3])
		if err != nil {
			return Location{}, err
		}
		values = append(values, rotation...)
	}
	frame := At(Vec3{values[0], values[1], values[2]})
	switch rotation := values[3:]; len(rotation) {
	case 0, 1: // a single number behind the position is the start of prose
	case 2, 3:
		return Location{}, fmt.Errorf("the rotation after cell %v needs w, x, y and z, and has %d of them", cell, len(rotation))
	default:
		frame.Rot = nearUnit(Quat{rotation[0], rotation[1], rotation[2], rotation[3]})
	}
	return Location{Position: Position{Cell: cell, Frame: frame}, HasHeight: true}, nil
}

// readCoordinates takes commas for thousands marks where spaces alone already part a whole position.
func readCoordinates(text string) ([]float32, error) {
	values, err := readNumbers(text)
	if len(strings.Fields(text)) < 3 || len(values) == 3 || len(values) == 7 {
		return values, err
	}
	if marked := thousands.FindString(text); marked != "" && !strings.Contains(text, ".") {
		return nil, fmt.Errorf("the comma in %s may be a decimal one or a thousands mark: write it with a point, or with neither", strings.Trim(marked, " [("))
	}
	return readNumbers(thousands.ReplaceAllStringFunc(text, func(marked string) string { return strings.ReplaceAll(marked, ",", "") }))
}

// checkNoneDropped refuses a run of numbers of which a position and a rotation would leave some over,
// unless those begin the words that follow.
func checkNoneDropped(count int, written, after string) error {
	next := strings.TrimLeft(after, " ")
	prose := strings.ContainsFunc(next, unicode.IsLetter) && !strings.HasPrefix(next, "]") && !strings.HasPrefix(next, ")")
	apart := len(strings.Fields(written)) == count
	switch over := count == 4 || count > 7; {
	case !over && brokenOff.MatchString(after):
		return fmt.Errorf("%.60q is not a list of numbers", written+after)
	case over && (!prose || !apart):
		return fmt.Errorf("%.60q has %d numbers: want x y z, or x y z and a rotation of four", written, count)
	}
	return nil
}

// nearUnit leaves a rotation as it was written unless it is measurably off length.
func nearUnit(q Quat) Quat {
	if math.Abs(float64(q.dot(q))-1) < 1e-5 {
		return q
	}
	return q.Unit()
}

func readNumbers(text string) ([]float32, error) {
	var values []float32
	for _, word := range numbers.FindAllString(text, -1) {
		v, err := strconv.ParseFloat(word, 32)
		if err != nil {
			return nil, fmt.Errorf("%.40s is too large for a coordinate", word)
		}
		values = append(values, float32(v))
	}
	return values, nil
}

func readMapForm(text string, m []int) (Location, error) {
	group := func(i int) string { return text[m[2*i]:m[2*i+1]] }
	written := strings.ToUpper(text[m[2]:m[9]])
	if commaBefore.MatchString(text[:m[2]]) {
		return Location{}, fmt.Errorf("the comma before %s is ambiguous: write decimals with a point", written)
	}
	if over := loneNumber.FindStringSubmatch(text[m[9]:]); over != nil && m[10] < 0 {
		return Location{}, fmt.Errorf("the %.40s after %s is left over: write a height as 94z or 0.39z", over[1], written)
	}
	axis := map[bool]float64{} // by whether it is the north-south one
	for _, i := range []int{1, 3} {
		v, _ := strconv.ParseFloat(group(i), 64) // the pattern admits only numbers, and an overflow is off the map
		letter := group(i + 1)
		if letter == "s" || letter == "w" {
			v = -v
		}
		// Rounding to a tenth of a millimetre keeps a point on a cell's edge on its own side.
		axis[letter == "n" || letter == "s"] = math.Round((v+mapOrigin)*mapUnit*1e4) / 1e4
	}
	if len(axis) != 2 {
		return Location{}, fmt.Errorf("map coordinates %s need one of N or S and one of E or W", written)
	}
	x, y := axis[false], axis[true]
	if x < 0 || y < 0 || max(x, y) >= BlocksPerSide*BlockSize {
		return Location{}, fmt.Errorf("map coordinates %s are off the map, which ends near 102 each way", written)
	}
	block, _ := LandblockAt(pmath.Int(x/BlockSize), pmath.Int(y/BlockSize))
	loc := Location{Position: Position{Frame: At(Vec3{X: float32(math.Mod(x, BlockSize)), Y: float32(math.Mod(y, BlockSize))})}}
	loc.Cell, _ = block.OutdoorCellAt(loc.Origin)
	if m[10] >= 0 {
		height, err := readNumbers(group(5))
		if err != nil {
			return Location{}, err
		}
		loc.Origin.Z, loc.HasHeight = height[0], true
		if max(height[0], -height[0]) < maxMapHeight {
			loc.Origin.Z *= mapUnit
		}
	}
	return loc, nil
}

// MapText gives the position's map coordinates, such as "42.1N, 33.6E", to at most
// the given number of decimals. Rooms have none, and give "".
func (p Position) MapText(decimals int) string {
	if !p.Cell.Valid() || !p.Cell.Outdoors() {
		return ""
	}
	axis := func(block int, metres float32, ahead, behind string) string {
		v := (float64(block*BlockSize)+float64(metres))/mapUnit - mapOrigin
		text := strconv.FormatFloat(math.Abs(v), 'f', max(decimals, 1), 64)
		for strings.HasSuffix(text, "0") && !strings.HasSuffix(text, ".0") {
			text = text[:len(text)-1]
		}
		if v < 0 && text != "0.0" {
			return text + behind
		}
		return text + ahead
	}
	b := p.Cell.Landblock()
	return axis(b.Y(), p.Origin.Y, "N", "S") + ", " + axis(b.X(), p.Origin.X, "E", "W")
}
