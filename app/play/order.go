package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/argument"
)

// Verb says what an Order does, and so which of its fields count. An empty name stands for the selection.
type Verb string

// Order is something that the player asks for. Things are named as a player would name
// them, or by id.
type Order struct {
	Verb       Verb
	What, With string
	Count      int // 0 is the whole of a stack, or one of what is bought or raised
	Slot       int // from 1; 0 is the first

	Height   Height // empty leaves it as it is
	Power    float32
	HasPower bool
}

// Word is all about one Verb: how its orders are written, and what they do.
type Word struct {
	Verb        Verb
	Usage, Help string
	MayTeleport bool
	Private     bool // no file may hold the name in What, so the host swaps it for a handle

	form form
	// do takes the order's next step. It is called again after each that asks for that.
	do func(Order) error

	atOnce   bool // it waits for no other order, and the dead can give it
	hammered bool // a key repeats it, so it is not queued twice running
	givesWay bool // a player who is walking to carry it out, and gives another, has given up on the first
	lenient  bool // the server's refusal is an answer, and no failure

	until func(v View, waited time.Duration) bool // what a script still waits for when it is carried out
	lasts func(View) bool
}

// Parse reads the arguments of a script's line.
func (w Word) Parse(arguments string) (Order, error) {
	o, words := Order{Verb: w.Verb}, argument.Split(arguments)
	for _, p := range w.form {
		var err error
		words, err = p.read(&o, words)
		if err != nil {
			return o, err
		}
	}
	return o, nil
}

// Line writes an order as the line that gives it.
func (w Word) Line(o Order) string {
	text := ""
	for _, p := range slices.Backward(w.form) {
		text = p.write(o, text)
	}
	return strings.Join(strings.Fields(string(o.Verb)+" "+text), " ")
}

// Done reports whether an order that was given a while ago has been carried out, or why it failed.
func (w Word) Done(v View, waited time.Duration) (bool, error) {
	if v.Action.Problem != "" && (!w.lenient || v.Action.Unsent) {
		return false, errors.New(v.Action.Problem)
	}
	return !v.Action.Busy && (w.until == nil || w.until(v, waited)), nil
}

// Lasts reports whether what an order began is still going on, as a fight may for any length of time.
func (w Word) Lasts(v View) bool { return w.lasts != nil && w.lasts(v) }

// form is the parts of a word's arguments, from the outside in. The last takes all that is left.
type form []part

type part struct {
	// read takes its words off either end, and returns the rest.
	read func(o *Order, words []string) ([]string, error)
	// write puts them back round the rest.
	write func(o Order, rest string) string
	// selects is the name that stands for the selection when it is empty, if there is one.
	selects func(*Order) *string
}

const maxCount = 1_000_000

// count is a number that may come first.
var count = part{
	read: func(o *Order, words []string) (_ []string, err error) {
		if len(words) == 0 || strings.Trim(words[0], "-0123456789") != "" {
			return words, nil
		}
		o.Count, err = argument.Count(words[0], "the count", 1, maxCount)
		return words[1:], err
	},
	write: func(o Order, rest string) string { return given(o.Count != 0, o.Count) + rest },
}

// anyName is What, and may be left out.
var anyName = part{
	read: func(o *Order, words []string) ([]string, error) {
		o.What = argument.Name(words)
		return nil, nil
	},
	write:   func(o Order, _ string) string { return given(o.What != "", quoted(o.What)) },
	selects: func(o *Order) *string { return &o.What },
}

// optionalName may be left out too, and then does not stand for the selection.
var optionalName = part{read: anyName.read, write: anyName.write}

// someName cannot be.
var someName = anyName.where(func(o *Order) bool { return o.What != "" })

// choice is What, as one of a few words.
func choice(choices ...string) part {
	p := anyName.where(func(o *Order) bool { return oneOf(&o.What, choices...) })
	p.selects = nil
	return p
}

// after is a second name, With, which follows a keyword and may be left out.
func after(keyword string) part {
	return part{
		read: func(o *Order, words []string) ([]string, error) {
			rest, with := cutAt(words, keyword)
			o.With = argument.Name(with)
			return rest, nil
		},
		write: func(o Order, rest string) string { return rest + given(o.With != "", keyword, quoted(o.With)) },
	}
}

// leading is With, as one of a few words that comes first.
func leading(choices ...string) part {
	return part{
		read: func(o *Order, words []string) ([]string, error) {
			if len(words) == 0 || !oneOf(&words[0], choices...) {
				return nil, argument.ErrUsage
			}
			o.With = words[0]
			return words[1:], nil
		},
		write: func(o Order, rest string) string { return o.With + rest },
	}
}

// where is the part with a test of what has been read so far.
func (p part) where(valid func(*Order) bool) part {
	read := p.read
	p.read = func(o *Order, words []string) ([]string, error) {
		rest, err := read(o, words)
		if err == nil && !valid(o) {
			err = argument.ErrUsage
		}
		return rest, err
	}
	return p
}

// oneOf puts a word in lower case, and looks for it among some.
func oneOf(word *string, choices ...string) bool {
	*word = strings.ToLower(*word)
	return slices.Contains(choices, *word)
}

// cutAt splits at the last word that is the keyword and has words on both sides.
func cutAt(words []string, keyword string) (before, after []string) {
	for i := len(words) - 2; i > 0; i-- {
		if strings.EqualFold(words[i], keyword) {
			return words[:i], words[i+1:]
		}
	}
	return words, nil
}

// given writes some words with space round them, or nothing.
func given(wanted bool, words ...any) string {
	if !wanted {
		return ""
	}
	return " " + fmt.Sprintln(words...)
}

// quoted keeps the words of a name from being read as anything else.
func quoted(name string) string {
	isHeight := slices.Contains(Heights, Height(strings.ToLower(name)))
	if strings.Contains(name, " ") || isNumber(name) || strings.HasPrefix(name, "#") || isHeight {
		return `"` + name + `"`
	}
	return name
}

func isNumber(word string) bool { return strings.Trim(word, "-.0123456789") == "" }
