package suite

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"portalscope/app/internal/star"
)

// cases are the arguments that a file has given its test functions.
type cases map[*starlark.Function][]testCase

type testCase struct {
	label string // in brackets
	args  starlark.Tuple
}

func (all cases) builtin() starlark.Value { return star.Builtin("cases", all.add) }

func (all cases) add(c star.Call) (starlark.Value, error) {
	var fn *starlark.Function
	var from starlark.Iterable
	if err := c.Unpack("test", &fn, "list", &from); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(fn.Name(), testPrefix) {
		return nil, fmt.Errorf("the name of %s does not start with %s", fn.Name(), testPrefix)
	}
	named, _ := from.(starlark.Mapping)
	for item := range starlark.Elements(from) {
		label := labelOf(item)
		if named != nil {
			item, _, _ = named.Get(item) // it is one of its keys
		}
		args, err := argumentsOf(fn, item)
		if err != nil {
			return nil, err
		}
		if len(all[fn]) == maxTests {
			return nil, fmt.Errorf("a test can have at most %d", maxTests)
		}
		all[fn] = append(all[fn], testCase{label, args})
	}
	if len(all[fn]) == 0 {
		return nil, errors.New("the list is empty, so nothing would be tested")
	}
	return nil, nil
}

func labelOf(item starlark.Value) string {
	text, isText := starlark.AsString(item)
	if !isText {
		text = strings.Trim(item.String(), "()[]")
	}
	return fmt.Sprintf("[%.60s]", text)
}

// argumentsOf spreads a case over the parameters of a function that has several.
func argumentsOf(fn *starlark.Function, item starlark.Value) (args starlark.Tuple, err error) {
	if fn.NumParams() == 0 {
		return nil, fmt.Errorf("%s has no parameter for them", fn.Name())
	}
	several, spreads := item.(starlark.Iterable)
	if fn.NumParams() == 1 || !spreads {
		return starlark.Tuple{item}, nil
	}
	for arg := range starlark.Elements(several) {
		args = append(args, arg)
	}
	return args, nil
}
