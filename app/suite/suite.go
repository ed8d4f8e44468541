// Package suite runs the test_ functions of Starlark files, with a window or without. The manual's page on tests has the whole of it.
package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"go.starlark.net/starlark"

	"portalscope/app/internal/project"
	"portalscope/app/internal/star"
	"portalscope/app/script"
)

const (
	testPrefix = "test_"
	maxTests   = 100_000
)

// Test is a test function, or one case of it.
type Test struct {
	Name string // such as test_arrival[Holtburg]

	program  *star.Program
	function string // without the prefix
	place    int    // among the function's cases
}

// Result is how a test, a script or a check went.
type Result struct {
	Name, Class string
	Took        time.Duration
	Failure     error
	Broken      error  // it could not be tried
	Skipped     string // why it has no answer
	Log         string
}

// String is the result on one line, with nothing in it that could steer a terminal.
func (r Result) String() string {
	line := "ok   " + r.Name
	if err := errors.Join(r.Broken, r.Failure); err != nil {
		line = fmt.Sprintf("FAIL %s: %v", r.Name, err)
	} else if r.Skipped != "" {
		line = fmt.Sprintf("skip %s: %s", r.Name, r.Skipped)
	}
	return strings.Join(strings.FieldsFunc(line, unicode.IsControl), " ")
}

// Is reports whether a path is that of a Starlark file.
func Is(path string) bool { return star.Is(path) }

// FilesOf lists the Starlark files among some paths or in those that are folders, with all that they load.
func FilesOf(paths []string) (all []string) {
	for _, path := range paths {
		candidates := []string{path}
		entries, _ := os.ReadDir(path) // most are no folder
		for _, entry := range entries {
			candidates = append(candidates, filepath.Join(path, entry.Name()))
		}
		for _, file := range slices.DeleteFunc(candidates, func(file string) bool { return !Is(file) }) {
			program, _ := star.Read(file, project.Names) // whoever runs it says what is wrong
			all = append(all, program.Paths...)
		}
	}
	return all
}

// Shard is one of so many parts of a list, counting from 0.
func Shard[T any](all []T, shard, shards int) (part []T) {
	for i := shard; i < len(all); i += max(shards, 1) {
		part = append(part, all[i])
	}
	return part
}

// Read lists a file's tests in the order in which they are written. A mistake in
// it is a *script.Failure; any other error means that it could not be read, or has none.
func Read(path string) ([]*Test, error) {
	program, err := star.Read(path, project.Names)
	if err != nil {
		return nil, asFailure(err)
	}
	all := cases{}
	in, err := program.Start(star.Setup{Player: new(star.Player), Limits: project.Limits, Own: starlark.StringDict{"cases": all.builtin()}})
	if err != nil {
		return nil, asFailure(err)
	}
	var tests []*Test
	for _, fn := range in.Functions(testPrefix) {
		own, listed := all[fn.Function]
		if !listed && needsArguments(fn.Function) {
			return nil, asFailure(in.Blame(fn.Function, fmt.Errorf("it has parameters, so give it some: cases(%s, [...])", fn.Name())))
		}
		if !listed {
			own = []testCase{{}}
		}
		for place, c := range own {
			tests = append(tests, &Test{testPrefix + fn.Short + c.label, program, fn.Short, place})
		}
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s has no function whose name starts with %s", path, testPrefix)
	}
	tellApart(tests)
	return tests, nil
}

func needsArguments(fn *starlark.Function) bool {
	return fn.NumParams() > 0 && fn.ParamDefault(0) == nil && !fn.HasVarargs() && !fn.HasKwargs()
}

// tellApart numbers the cases that would have one name, or one bug file.
func tellApart(tests []*Test) {
	seen := map[string]int{}
	for _, t := range tests {
		key := strings.ToLower(t.fileName())
		if seen[key]++; seen[key] > 1 {
			t.Name += fmt.Sprint("#", seen[key])
		}
	}
}

var unfitForFile = regexp.MustCompile(`[^\pL\pN_.]+`)

// fileName starts the names of what the test leaves.
func (t *Test) fileName() string {
	base := strings.TrimSuffix(filepath.Base(t.program.Path), filepath.Ext(t.program.Path))
	return strings.Trim(unfitForFile.ReplaceAllString(base+"-"+t.Name, "-"), "-")
}

// asFailure words an error of Starlark's as that of a script's line.
func asFailure(err error) error {
	located, ok := errors.AsType[*star.Error](err)
	if !ok {
		return err
	}
	failure := &script.Failure{Script: located.File, Line: located.Line, Text: located.Text, Err: located.Reason()}
	if inner, ok := errors.AsType[lineFailure](err); ok {
		failure.Condition = inner.condition
	}
	return failure
}
