// Package document reads and changes TOML files that people also edit. A mistake costs
// only its own line, and a change leaves the rest of the file as its owner wrote it.
package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"portalscope/world/kit/textfile"
)

const (
	// maxSize is the longest file, in bytes.
	maxSize = 1 << 20
	// maxBroken is how many lines that are not TOML are skipped before the reading is given up.
	maxBroken = 20
)

// errDamaged is a file in which nothing is left that its owner could mend.
var errDamaged = errors.New("is damaged")

// Document is one file as it was read, and the changes that are to be made to it.
type Document struct {
	Top    *Table   // what stands before the first header
	Tables []*Table // the rest, in order

	path     string
	text     string
	crlf     bool
	stored   []byte // the file itself
	locked   error  // why it must not be written
	mistakes []mistake
	splices  []splice
}

// Table is a header and the entries under it.
type Table struct {
	Name    string
	Line    int
	Entries []Entry

	start, end int // of its lines, from the header to the last entry
}

// Entry is one key with its value.
type Entry struct {
	Key    string
	Line   int
	Value  string   // of a string without its quotes, and of anything else as it is written
	List   []string // of an array
	IsList bool

	start, value, end int
}

type mistake struct {
	line int
	err  error
}

// splice replaces a part of the text.
type splice struct {
	start, end int
	text       string
}

func parse(path string, data []byte, version int) (*Document, error) {
	text, err := textfile.Read(bytes.NewReader(data), maxSize)
	if err != nil {
		return nil, fmt.Errorf("%s %w (%w)", path, errDamaged, err)
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	d := &Document{Top: new(Table), path: path, text: text, stored: data, crlf: bytes.IndexByte(data, '\r') >= 0}
	sound := d.withoutBrokenLines()
	if len(d.mistakes) > 0 {
		first := d.mistakes[0]
		if !strings.Contains(text, "=") {
			return nil, fmt.Errorf("%s %w (line %d: %w)", path, errDamaged, first.line, first.err)
		}
		d.locked = fmt.Errorf("%s is left alone until its line %d is mended", path, first.line)
	}
	d.index(sound)
	if i := d.Top.find("version"); i >= 0 {
		if e := d.Top.Entries[i]; e.Value != strconv.Itoa(version) {
			d.Fault(e.Line, fmt.Errorf("this build knows version %d, not %.20q, and reads what it can", version, e.Value))
			d.locked = fmt.Errorf("%s is left alone, since it is not of version %d", path, version)
		}
		d.Top.Entries = slices.Delete(d.Top.Entries, i, i+1)
	}
	return d, nil
}

// withoutBrokenLines returns the text with spaces in place of each line that is not TOML.
func (d *Document) withoutBrokenLines() []byte {
	sound := []byte(d.text)
	lines := bytes.SplitAfter(sound, []byte("\n"))
	for range maxBroken {
		err := toml.Unmarshal(sound, new(map[string]any))
		if err == nil {
			return sound
		}
		number := len(lines)
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			number, _ = syntax.Position()
		}
		// What is never closed is noticed only at the end.
		number = min(max(number, 1), len(lines))
		for number > 1 && len(bytes.TrimSpace(lines[number-1])) == 0 {
			number--
		}
		d.Fault(number, explain(err, lines[number-1]))
		last := number
		// The entries under a broken header must not be taken for those of the table before it.
		if isHeader(lines[number-1]) {
			for last < len(lines) && !isHeader(lines[last]) {
				last++
			}
		}
		for _, line := range lines[number-1 : last] {
			copy(line, bytes.Repeat([]byte(" "), len(bytes.TrimSuffix(line, []byte("\n")))))
		}
	}
	d.Fault(d.mistakes[len(d.mistakes)-1].line, errors.New("there are too many mistakes, so nothing in the file is used"))
	return nil
}

func isHeader(line []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(line), []byte("[")) }

var unquoted = regexp.MustCompile(`=\s*[A-Za-z/~]`)

func explain(err error, line []byte) error {
	words := strings.TrimPrefix(err.Error(), "toml: ")
	switch {
	case strings.Contains(words, "already"):
	case bytes.ContainsAny(line, "“”‘’"):
		words += `; quotes must be straight ones, as in "text"`
	case bytes.ContainsRune(line, '\u00a0'):
		words = "it has a no-break space, as text from a web page may; type a plain one"
	case unquoted.Match(line):
		words += `; text needs quotes, as in "text"`
	case bytes.Contains(line, []byte(`\`)):
		words += "; a Windows path needs each backslash doubled, or / instead"
	}
	return fmt.Errorf("%.200s", words)
}

// index finds the tables and entries of a text that is known to be TOML.
func (d *Document) index(sound []byte) {
	var parser unstable.Parser
	parser.Reset(sound)
	table, line, counted := d.Top, 1, 0
	for parser.NextExpression() {
		node := parser.Expression()
		var parts []string
		var keyEnd int
		for keys := node.Key(); keys.Next(); {
			key := keys.Node()
			parts, keyEnd = append(parts, string(key.Data)), int(key.Raw.Offset+key.Raw.Length)
		}
		start := strings.LastIndexByte(d.text[:keyEnd], '\n') + 1
		line, counted = line+strings.Count(d.text[counted:start], "\n"), start
		if node.Kind != unstable.KeyValue {
			table = &Table{Name: strings.Join(parts, "."), Line: line, start: start, end: d.lineEnd(keyEnd)}
			d.Tables = append(d.Tables, table)
			continue
		}
		e := Entry{Key: strings.Join(parts, "."), Line: line, start: start, end: int(node.Raw.Offset + node.Raw.Length)}
		e.value = e.end - len(strings.TrimLeft(d.text[keyEnd:e.end], "= \t"))
		switch value := node.Value(); value.Kind {
		case unstable.String:
			e.Value = string(value.Data)
		case unstable.Array:
			e.IsList = true
			for items := value.Children(); items.Next(); {
				e.List = append(e.List, string(items.Node().Data))
			}
			fallthrough
		default:
			e.Value = d.text[e.value:e.end]
		}
		table.Entries, table.end = append(table.Entries, e), d.lineEnd(e.end)
	}
	if d.Top.end == 0 && len(d.Tables) == 0 {
		d.Top.end = len(d.text)
	}
}

func (d *Document) lineEnd(at int) int { return at + strings.IndexByte(d.text[at:], '\n') + 1 }

func (t *Table) find(key string) int {
	return slices.IndexFunc(t.Entries, func(e Entry) bool { return strings.EqualFold(e.Key, key) })
}

// Fault notes a mistake that the file's reader has found. A nil error is none.
func (d *Document) Fault(line int, err error) {
	if err != nil {
		d.mistakes = append(d.mistakes, mistake{line, err})
	}
}

// problems has a sentence for each mistake, which names the file and the line.
func (d *Document) problems() (problems []string) {
	const most = maxBroken + 1
	slices.SortStableFunc(d.mistakes, func(a, b mistake) int { return cmp.Compare(a.line, b.line) })
	for _, m := range d.mistakes[:min(len(d.mistakes), most)] {
		problems = append(problems, fmt.Sprintf("%s, line %d: %v", d.path, m.line, m.err))
	}
	if more := len(d.mistakes) - most; more > 0 {
		problems = append(problems, fmt.Sprintf("%s has %d more mistakes.", d.path, more))
	}
	return problems
}
