// Package script owns the command language. Keys, panel buttons, the console and
// script files all become lines of it, and run through one table of words.
package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/world/kit/slice"
)

// Word is one command of the language.
type Word struct {
	Name  string
	Usage string // its arguments
	Help  string
	// Parse checks the rest of the line, so that a mistake shows before anything runs.
	Parse func(args string) (Action, error)
}

// Action starts a command. It returns a Wait unless the command is already over.
type Action func(*Session) (Wait, error)

// Wait is asked between frames whether its command is over.
type Wait func(*frame.Snapshot) (done bool, err error)

// ErrQuit is how the word quit ends a run.
var ErrQuit = errors.New("quit")

// Table is a set of words.
type Table struct{ words []Word }

// NewTable has the language's own words and those that a program adds.
func NewTable(extra ...Word) *Table {
	t := &Table{}
	t.words = slices.Concat(playWords, handWords, gameWords, checkWords, timeWords, trackWords, labWords, projectWords, historyWords, t.lineWords(), []Word{t.helpWord()})
	for _, word := range extra {
		t.words = append(slices.DeleteFunc(t.words, func(old Word) bool { return old.Name == word.Name }), word)
	}
	return t
}

// Words lists the table.
func (t *Table) Words() []Word { return slices.Clone(t.words) }

// Parse reads one line. A blank line or a comment gives no action.
func (t *Table) Parse(line string) (Action, error) {
	line = strings.TrimSpace(line)
	switch {
	case line == "" || line[0] == '#':
		return nil, nil
	case line[0] == '/' || line[0] == '@':
		line = "say " + line
	}
	name, args := cutWord(line)
	for _, word := range t.words {
		if !strings.EqualFold(word.Name, name) {
			continue
		}
		action, err := word.Parse(args)
		if errors.Is(err, errUsage) {
			err = fmt.Errorf("write it as: %s %s", word.Name, word.Usage)
		}
		return action, err
	}
	names := slice.Map(t.words, func(word Word) string { return word.Name })
	return nil, fmt.Errorf("there is no command %.40q%s", name, plaintext.Suggest(name, names))
}

func (t *Table) helpWord() Word {
	return Word{"help", "", "Lists the commands", NoArguments(func(s *Session) (Wait, error) {
		for _, word := range t.words {
			fmt.Fprintf(s.Out, "%-28s %s\n", word.Name+" "+word.Usage, word.Help)
		}
		return nil, nil
	})}
}
