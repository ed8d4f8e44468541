package audit

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"portalscope/world"
	"portalscope/world/kit/textfile"
)

const (
	maxList = 64 << 20
	// titleRows is how far down the header is looked for.
	titleRows = 200
)

// The columns that are read.
const (
	colCell = iota
	colX
	colY
	colZ
	colQW
	colQX
	colQY
	colQZ
	colLocation
	columns
)

// headings are in lower case without spaces or marks. The longer ones are those of ACE's database.
var headings = [columns][]string{
	{"cell", "cellid", "objcellid", "landcell", "landblock", "room"},
	{"x", "xm", "originx", "posx", "positionx"}, {"y", "ym", "originy", "posy", "positiony"}, {"z", "zm", "originz", "posz", "positionz"},
	{"qw", "anglesw", "rotw", "rotationw"}, {"qx", "anglesx", "rotx", "rotationx"},
	{"qy", "anglesy", "roty", "rotationy"}, {"qz", "anglesz", "rotz", "rotationz"},
	{"location", "loc", "destination", "position", "teleloc"},
}

// row is the fields of a line that are read, by column.
type row struct {
	line   int
	fields [columns]string
}

// ReadDestinations reads a table with the columns cell, x, y and z, or with a location in each
// row, in any form in which a spreadsheet saves it. The targets come sorted by landblock.
func ReadDestinations(r io.Reader) ([]Target, error) {
	text, err := textfile.Read(r, maxList)
	if err != nil {
		return nil, fmt.Errorf("%w; save it as CSV", err)
	}
	rows, separator, err := readTable(width.Fold.String(text))
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errors.New("it lists no destination")
	}
	spelling := spellingOf(rows, separator)
	targets := make([]Target, len(rows))
	for i, row := range rows {
		if targets[i], err = spelling.target(row); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.line, err)
		}
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(a.Cell.Landblock(), b.Cell.Landblock()) })
	return targets, nil
}

// readTable takes the separator under which a line is a header. With none, each line is a location.
func readTable(text string) (rows []row, separator rune, err error) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			lines[i] = "" // its quotation marks need not pair up
		}
	}
	for i, line := range lines[:min(len(lines), titleRows)] {
		for _, separator := range ",;\t|" {
			header, _ := newReader(line, separator).Read()
			if places, ok := placesIn(header); ok {
				rows, err := readRows(strings.Repeat("\n", i+1)+strings.Join(lines[i+1:], "\n"), separator, places)
				return rows, separator, err
			}
		}
	}
	for i, line := range lines {
		if line = strings.ReplaceAll(line, `"`, ""); strings.Trim(line, " \t,;") != "" {
			rows = append(rows, row{line: i + 1, fields: [columns]string{colLocation: strings.ReplaceAll(line, ";", " ")}})
		}
	}
	if len(rows) > 0 {
		if _, err := world.ParseLocation(rows[0].fields[colLocation]); err != nil {
			return nil, 0, fmt.Errorf("no line names the columns cell, x, y and z, and line %d is not a location", rows[0].line)
		}
	}
	return rows, 0, nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return reader
}

// placesIn finds the columns in a header. A column that it lacks has the place -1.
func placesIn(header []string) (places [columns]int, ok bool) {
	names := make([]string, len(header))
	for i, name := range header {
		names[i] = strings.Map(func(r rune) rune {
			if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, name)
	}
	for column, known := range headings {
		places[column] = -1
		for _, name := range slices.Backward(known) { // the first heading wins
			if i := slices.Index(names, name); i >= 0 {
				places[column] = i
			}
		}
	}
	return places, places[colCell] >= 0 || places[colLocation] >= 0
}

func readRows(text string, separator rune, places [columns]int) (rows []row, err error) {
	reader := newReader(text, separator)
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		var r row
		r.line, _ = reader.FieldPos(0)
		for column, place := range places {
			if place >= 0 && place < len(record) {
				r.fields[column] = strings.Trim(strings.TrimSpace(record[place]), `='"`) // marks that keep text as text
			}
		}
		if i := slices.IndexFunc(record, func(field string) bool {
			return strings.Count(field, string(separator)) > 3 && strings.Contains(field, "\n")
		}); i >= 0 {
			return nil, fmt.Errorf("line %d: a quotation mark is not closed, and swallows the next rows", r.line)
		}
		if again, _ := placesIn(record); again != places && !r.decoration(record) {
			rows = append(rows, r)
		}
	}
}

// decoration reports whether a row is blank, a comment, the units or a sum.
func (r *row) decoration(record []string) bool {
	sum := func(field string) bool {
		return slices.Contains([]string{"total", "totals", "sum"}, strings.ToLower(strings.Trim(field, " :")))
	}
	if strings.HasPrefix(record[0], "#") && !strings.ContainsAny(r.fields[colX], "0123456789") || sum(r.fields[colCell]) {
		return true
	}
	numbers := strings.ContainsAny(strings.Join(r.fields[:], ""), "0123456789")
	return r.fields[colCell] == "" && r.fields[colLocation] == "" && (!numbers || slices.ContainsFunc(record, sum))
}

func (s spelling) target(r row) (t Target, err error) {
	t.Line = r.line
	if r.fields[colCell] == "" && r.fields[colLocation] != "" {
		t.Location, err = world.ParseLocation(r.fields[colLocation])
		return t, err
	}
	if t.Cell, err = s.cell(r.fields[colCell]); err != nil {
		return t, err
	}
	t.Rot = world.North()
	if t.Anywhere = r.fields[colX]+r.fields[colY]+r.fields[colZ] == ""; t.Anywhere {
		return t, nil
	}
	last := colZ
	if r.fields[colQW] != "" {
		last = colQZ
	}
	var v [columns]float32
	for column := colX; column <= last; column++ {
		if column > colZ && r.fields[column] == "" {
			continue
		}
		if v[column], err = s.number(r.fields[column]); err != nil {
			return t, fmt.Errorf("%s: %w", headings[column][0], err)
		}
	}
	t.Origin, t.HasHeight = world.V(v[colX], v[colY], v[colZ]), true
	t.Rot = world.Quat{W: v[colQW], X: v[colQX], Y: v[colQY], Z: v[colQZ]}.Unit()
	return t, nil
}
