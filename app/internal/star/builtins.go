package star

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

var errNotHere = errors.New("it cannot be used here")

// Call is the arguments of a built-in.
type Call struct {
	Thread   *starlark.Thread
	Args     starlark.Tuple
	Keywords []starlark.Tuple
	name     string
}

// Unpack is starlark.UnpackArgs.
func (c Call) Unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.Args, c.Keywords, pairs...)
}

// Builtin makes a function for Starlark. It may give nil for None. Its errors start with its name, but for a Failure.
func Builtin(name string, run func(Call) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		result, err := run(Call{thread, args, keywords, name})
		switch _, isFailure := errors.AsType[Failure](err); {
		case err == nil && result == nil:
			return starlark.None, nil
		case err == nil:
			return result, nil
		case isFailure || errors.As(err, new(*starlark.EvalError)) || strings.HasPrefix(err.Error(), name+":"):
			return nil, err
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	})
}

// Failure is something that did not come about in the game, as against a mistake in the file.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }
func (f Failure) Unwrap() error { return f.Err }

// pure is what every file has that needs no game.
var pure = starlark.StringDict{
	"expect": Builtin("expect", expect), "sum": Builtin("sum", sum), "round": Builtin("round", round),
	"commas": Builtin("commas", commas), "hex": Builtin("hex", hex), "range": Builtin("range", boundedRange),
	"struct": starlark.NewBuiltin("struct", starlarkstruct.Make), "math": starmath.Module,

	noteName:   Builtin("expect", note),
	factorName: Builtin("*", func(c Call) (starlark.Value, error) { return factor{c.Args[0]}, nil }),
}

// Names lists what every file has besides Starlark's own.
func Names() []string {
	hidden := func(name string) bool { return name == noteName || name == factorName || starlark.Universe.Has(name) }
	return slices.Concat(slices.DeleteFunc(pure.Keys(), hidden), playerNames)
}

const notesKey = "notes"

// operand is a part of an expect's condition.
type operand struct {
	text  string
	value starlark.Value
}

func note(c Call) (starlark.Value, error) {
	const most = 16
	notes, _ := c.Thread.Local(notesKey).([]operand)
	if len(notes) < most {
		c.Thread.SetLocal(notesKey, append(notes, operand{string(c.Args[0].(starlark.String)), c.Args[1]}))
	}
	return c.Args[1], nil
}

var namesAnID = regexp.MustCompile(`(?i)\b(cell|id|root|destination|holder)\W*$`)

func expect(c Call) (starlark.Value, error) {
	notes, _ := c.Thread.Local(notesKey).([]operand)
	c.Thread.SetLocal(notesKey, nil)
	var condition starlark.Value
	var why string
	if err := c.Unpack("condition", &condition, "why?", &why); err != nil {
		return nil, err
	}
	if _, isText := condition.(starlark.String); isText { // which would be true, whatever it says
		return nil, errors.New(`it takes a condition and not a text; for an expression, write expect(value("…"))`)
	}
	if _, isFunction := condition.(starlark.Callable); isFunction {
		return nil, errors.New("it takes a condition and not a function")
	}
	if condition.Truth() {
		return nil, nil
	}
	var values []string
	for _, n := range notes {
		shown := n.value.String()
		if id, ok := n.value.(starlark.Int); ok && namesAnID.MatchString(n.text) {
			shown = hexOf(id)
		}
		if shown != n.text {
			values = append(values, fmt.Sprintf("%s is %.300s", n.text, shown))
		}
	}
	sentence := "that is false"
	if why != "" {
		sentence = why
	}
	if len(values) > 0 {
		sentence += ", where " + strings.Join(values, ", ")
	}
	return nil, Failure{errors.New(sentence)}
}

func sum(c Call) (total starlark.Value, err error) {
	var numbers starlark.Iterable
	if err := c.Unpack("numbers", &numbers); err != nil {
		return nil, err
	}
	total = starlark.MakeInt(0)
	for n := range starlark.Elements(numbers) {
		if total, err = starlark.Binary(syntax.PLUS, total, n); err != nil {
			return nil, err
		}
	}
	return total, nil
}

// Number is an argument that may be an int or a float.
type Number float64

// Unpack implements starlark.Unpacker.
func (n *Number) Unpack(value starlark.Value) error {
	f, ok := starlark.AsFloat(value)
	if !ok || math.IsNaN(f) || math.IsInf(f, 0) {
		return fmt.Errorf("got %.40s, want a number", value.String())
	}
	*n = Number(f)
	return nil
}

func round(c Call) (starlark.Value, error) {
	var n Number
	digits := 0
	if err := c.Unpack("number", &n, "digits?", &digits); err != nil {
		return nil, err
	}
	if digits == 0 {
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(n))))
	}
	scale := math.Pow10(min(max(digits, -15), 15))
	return starlark.Float(math.RoundToEven(float64(n)*scale) / scale), nil
}

func commas(c Call) (starlark.Value, error) {
	var n Number
	err := c.Unpack("number", &n)
	return starlark.String(humanize.Commaf(math.Round(float64(n)) + 0)), err // adding 0 turns -0 into 0
}

func hex(c Call) (starlark.Value, error) {
	var id starlark.Int
	if err := c.Unpack("id", &id); err != nil {
		return nil, err
	}
	return starlark.String(hexOf(id)), nil
}

func hexOf(id starlark.Int) string { return fmt.Sprintf("0x%08X", id.BigInt()) }
