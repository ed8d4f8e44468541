package trial

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"portalscope/app/internal/argument"
)

// Kind is a way in which a script fails.
type Kind string

// The kinds.
const (
	Broken    Kind = "invariant" // Name is the invariant's
	Forbidden Kind = "condition" // Name is the expression of a never
	Panic     Kind = "panic"     // Name is the function that panicked
	Rewind    Kind = "rewind"    // recheck made a frame differently
	Failed    Kind = "line"      // Name is the line
)

// Bug is a script's failure.
type Bug struct {
	Kind     Kind
	Name     string
	Sentence string
	Frame    int
	Line     int // that was running, from 0; -1 during the login
}

func (b Bug) String() string {
	switch b.Kind {
	case Broken:
		return fmt.Sprintf("The invariant %q breaks: %s", b.Name, b.Sentence)
	case Panic:
		return fmt.Sprintf("%s panics: %s", b.Name, b.Sentence)
	case Failed:
		return fmt.Sprintf("The line %q fails: %s", b.Name, b.Sentence)
	}
	return b.Sentence
}

var figures = regexp.MustCompile(`0x[0-9A-F]+|-?[0-9][0-9.]*`)

// Key is the same for two failures of the same thing, wherever and whenever they come.
func (b Bug) Key() string {
	key := string(b.Kind) + " " + b.Name
	if b.Kind == Failed {
		key += ": " + figures.ReplaceAllString(b.Sentence, "N")
	}
	return key
}

// Word is a line's own word, in lower case, and its arguments. A try or a start before it is left out.
func Word(line string) (word, args string) {
	word, args = argument.Cut(Bare(line))
	return strings.ToLower(word), args
}

// Bare is a line without its try or start.
func Bare(line string) string {
	if word, rest := argument.Cut(line); strings.EqualFold(word, "try") || strings.EqualFold(word, "start") {
		return rest
	}
	return line
}

// panicSite names the function of ours in which the panic under way began. A deferred
// function may have panicked again since, so it is the one below the last panic on the stack.
func panicSite() (site string) {
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if f.Function == "runtime.gopanic" {
			site = ""
		} else if site == "" && strings.HasPrefix(f.Function, "portalscope/") {
			site = f.Function[strings.LastIndex(f.Function, "/")+1:]
		}
	}
	return site
}
