package query

import (
	"bufio"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"

	"portalscope/app/internal/expression"
	"portalscope/world/kit/slice"
)

// JSONLines writes {"frame", "values"} for each row. The caller flushes at the end.
func JSONLines(w io.Writer) (row Row, flush func() error) {
	out := bufio.NewWriter(w)
	var line []byte
	return func(frame int, values []any) error {
		line = strconv.AppendInt(append(line[:0], `{"frame":`...), int64(frame), 10)
		line = appendJSON(append(line, `,"values":`...), values)
		_, err := out.Write(append(line, "}\n"...))
		return err
	}, out.Flush
}

// appendJSON spares numbers the encoder, which would take most of a query's time.
func appendJSON(line []byte, value any) []byte {
	switch v := value.(type) {
	case int:
		return strconv.AppendInt(line, int64(v), 10)
	case float64:
		return strconv.AppendFloat(line, v, 'f', -1, 64)
	case bool:
		return strconv.AppendBool(line, v)
	case []any:
		line = append(line, '[')
		for i, item := range v {
			if i > 0 {
				line = append(line, ',')
			}
			line = appendJSON(line, item)
		}
		return append(line, ']')
	}
	return append(line, expression.JSON(value)...)
}

// CSV writes a row of titles, and then the rows. A list or a group is one cell of JSON.
func CSV(w io.Writer, titles []string) (row Row, flush func() error) {
	out := csv.NewWriter(w)
	cells := append([]string{"frame"}, slice.Map(titles, textCell)...)
	_ = out.Write(cells) // flush reports it
	row = func(frame int, values []any) error {
		cells = append(cells[:0], strconv.Itoa(frame))
		for _, value := range values {
			cells = append(cells, cellOf(value))
		}
		return out.Write(cells)
	}
	return row, func() error {
		out.Flush()
		return out.Error()
	}
}

func cellOf(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return textCell(v)
	}
	return string(appendJSON(nil, value))
}

// textCell keeps a spreadsheet from running text as a formula, and a terminal from obeying it.
func textCell(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
	_, notNumber := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if notNumber == nil || strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
