package script

import (
	"fmt"
	"slices"
)

// maxWaiting bounds the commands that wait at once.
const maxWaiting = 64

// Console runs single lines as they come. Unlike a script's, they do not queue
// behind each other: "resume" must work while a "walkto" is paused.
type Console struct {
	Table   *Table
	Session *Session
	waiting []waitingLine
}

// LineError is the failure of a line that had been waiting.
type LineError struct {
	Line string
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("%.80s: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

type waitingLine struct {
	text string
	wait Wait
}

// Run starts one line. It returns ErrQuit for the word quit.
func (c *Console) Run(text string) error {
	action, err := c.Table.Parse(text)
	if action == nil || err != nil {
		return err
	}
	wait, err := action(c.Session)
	if wait != nil && err == nil {
		c.waiting = append(c.waiting[max(0, len(c.waiting)-maxWaiting+1):], waitingLine{text, wait})
	}
	return err
}

// Advance returns the failures of waiting lines. Call it after every frame.
func (c *Console) Advance() (failures []error) {
	c.waiting = slices.DeleteFunc(c.waiting, func(line waitingLine) bool {
		done, err := line.wait(c.Session.Host.Latest())
		if err != nil {
			failures = append(failures, &LineError{line.text, err})
		}
		return done || err != nil
	})
	return failures
}
