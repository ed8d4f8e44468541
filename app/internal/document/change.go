package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"portalscope/world/kit/slice"
)

// Literal is a value as TOML writes it.
type Literal string

// Text is the literal of a string.
func Text(text string) Literal {
	line, _ := toml.Marshal(map[string]string{"v": strings.ToValidUTF8(text, "\uFFFD")}) // a string always can be
	return Literal(strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")))
}

// List is the literal of an array of strings.
func List(items []string) Literal {
	literals := slice.Map(items, func(item string) string { return string(Text(item)) })
	return Literal("[" + strings.Join(literals, ", ") + "]")
}

// Set gives a key a value. The changes take effect together, so each key may be changed only once.
func (d *Document) Set(t *Table, key string, value Literal) {
	if i := t.find(key); i >= 0 {
		d.Replace(t.Entries[i], value)
		return
	}
	if key == "" || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") != "" {
		key = string(Text(key))
	}
	d.splices = append(d.splices, splice{t.end, t.end, key + " = " + string(value) + "\n"})
}

// Replace gives an entry another value.
func (d *Document) Replace(e Entry, value Literal) {
	d.splices = append(d.splices, splice{e.value, e.end, string(value)})
}

// Remove takes an entry out, and leaves a comment that stood beside it.
func (d *Document) Remove(e Entry) {
	end := d.lineEnd(e.end)
	d.splices = append(d.splices, splice{e.start, end, strings.TrimLeft(d.text[e.end:end], " \t\n")})
}

// AddTable starts a table at the end, with a header such as [keys] or [[server]].
// Its keys are to be set before another table is added.
func (d *Document) AddTable(header string) *Table {
	end := len(d.text) + 1 // after whatever is added to the last table
	d.splices = append(d.splices, splice{end, end, "\n" + header + "\n"})
	return &Table{start: end, end: end}
}

// RemoveTable takes a table out, from its header to its last entry.
func (d *Document) RemoveTable(t *Table) {
	start := t.start
	if strings.HasSuffix(d.text[:start], "\n\n") {
		start--
	}
	d.splices = append(d.splices, splice{start, t.end, ""})
}

// bytes is the changed file, with the line ends that it had. It fails for a file
// that has a broken line or is of another version.
func (d *Document) bytes() ([]byte, error) {
	if d.locked != nil {
		return nil, d.locked
	}
	slices.SortStableFunc(d.splices, func(a, b splice) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	var out strings.Builder
	done := 0
	for _, s := range d.splices {
		out.WriteString(d.text[done:max(done, min(s.start, len(d.text)))])
		out.WriteString(s.text)
		done = max(done, min(s.end, len(d.text)))
	}
	text := out.String() + d.text[done:]
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		return nil, fmt.Errorf("%s is written in a way that can only be changed by hand", d.path)
	}
	text = d.asStored(text)
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s would be longer than the limit of %d bytes", d.path, maxSize)
	}
	return []byte(text), nil
}

// asStored gives each line that has not changed the bytes that it had, in whatever encoding.
// The others are in UTF-8, as is all of a file that was in UTF-16.
func (d *Document) asStored(text string) string {
	had := map[string][]string{}
	read, stored := strings.SplitAfter(d.text, "\n"), strings.SplitAfter(string(d.stored), "\n")
	if wide := slices.Contains(d.stored, 0); !wide && strings.Count(string(d.stored), "\r") == strings.Count(string(d.stored), "\r\n") {
		for i, line := range stored {
			had[read[i]] = append(had[read[i]], line)
		}
	}
	ending := "\n"
	if d.crlf {
		ending = "\r\n"
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if same := had[line]; len(same) > 0 {
			line, had[line] = same[0], same[1:]
		} else {
			line = strings.TrimSuffix(line, "\n")
		}
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString(ending)
		}
	}
	return out.String()
}
