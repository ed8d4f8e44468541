package script

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/world/kit/textfile"
)

const (
	maxScriptSize = 16 << 20
	// keptActions is how many lines stay parsed. The rest are parsed again when they are due, since a parsed line is large.
	keptActions = 10_000
)

// Script is a file of commands that all parse.
type Script struct {
	Name  string
	lines []line
	table *Table
	// Chooses is true if the script's first word is one for the character list, at which it then starts.
	Chooses bool
	midway  bool // it goes on from another script: it starts at once, and any invariant may break
}

type line struct {
	number int
	text   string
	action Action // or nil
}

// Failure is a line of a script that is wrong, or that did not hold.
type Failure struct {
	Script string
	Line   int // 0 before the first
	Text   string
	Err    error
	// Condition is the failure as a bug file stores it. It is none where no other build could try it again.
	Condition frame.Condition
	Stack     string // of a panic
}

func (f *Failure) Error() string {
	if f.Line == 0 {
		return fmt.Sprintf("%s: %v", f.Script, f.Err)
	}
	return fmt.Sprintf("%s:%d: %.80s: %v", f.Script, f.Line, f.Text, f.Err)
}

func (f *Failure) Unwrap() error { return f.Err }

// Bug is what a bug file says of the failure. It leaves out the line, which may be private.
func (f *Failure) Bug() host.Bug {
	return host.Bug{Note: fmt.Sprintf("The script %s failed at line %d.", filepath.Base(f.Script), f.Line), Condition: f.Condition}
}

// Load reads a script file, or standard input for "-". A line that does not parse
// gives a *Failure; any other error means that the file could not be read.
func (t *Table) Load(path string) (*Script, error) {
	if path == "-" {
		return t.Read("stdin", os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return t.Read(path, file)
}

// Read is Load for any reader.
func (t *Table) Read(name string, r io.Reader) (*Script, error) {
	text, err := textfile.Read(r, maxScriptSize)
	if err != nil {
		return nil, fmt.Errorf("reading the script %s: %w", name, err)
	}
	script := &Script{Name: name, table: t, lines: make([]line, 0, strings.Count(text, "\n")+1)}
	number := 0
	for text := range strings.Lines(text) {
		number++
		text = strings.TrimSpace(text)
		action, err := t.Parse(text)
		if err != nil {
			return nil, &Failure{Script: name, Line: number, Text: text, Err: err}
		}
		if action != nil {
			if word, _ := cutWord(strings.ToLower(text)); len(script.lines) == 0 {
				script.Chooses = slices.Contains([]string{"create", "enter", "delete", "restore"}, word)
			}
			if len(script.lines) >= keptActions {
				action = nil
			}
			script.lines = append(script.lines, line{number, text, action})
		}
	}
	return script, nil
}
