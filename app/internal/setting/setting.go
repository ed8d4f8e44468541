// Package setting describes the fields of a struct as named values that are read and written as text.
// The word set, the settings file and the settings window know settings only so.
package setting

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portalscope/world/kit/slice"
)

// Row describes one field of a T by the name that scripts and the settings file use.
type Row[T any] struct {
	Name     string
	Help     string
	Choices  []string // empty for a whole number from Min to Max
	Min, Max int
	percent  bool
	get      func(*T) string
	set      func(*T, string)
}

var (
	onOff     = []string{"on", "off"}
	spellings = map[string]string{
		"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off", "materialize": "materialise",
	}
)

// Get returns the setting's value as text that Set takes.
func (r Row[T]) Get(from T) string { return r.get(&from) }

// IsToggle reports whether the setting is just on or off.
func (r Row[T]) IsToggle() bool { return slices.Equal(r.Choices, onOff) }

// Set changes the setting, or says which values it takes.
func (r Row[T]) Set(in *T, value string) error {
	around, unit := `"' `, ""
	if r.percent {
		around, unit = `"' %`, ", in percent"
	}
	value = strings.ToLower(strings.Trim(value, around))
	if slices.Contains(r.Choices, spellings[value]) {
		value = spellings[value]
	}
	switch n, err := strconv.Atoi(value); {
	case len(r.Choices) > 0 && !slices.Contains(r.Choices, value):
		return fmt.Errorf("%s is one of %s, not %.40q", r.Name, strings.Join(r.Choices, ", "), value)
	case len(r.Choices) == 0 && (err != nil || n < r.Min || n > r.Max):
		return fmt.Errorf("%s is a whole number from %d to %d%s, not %.40q", r.Name, r.Min, r.Max, unit, value)
	}
	r.set(in, value)
	return nil
}

// Number is a whole number within bounds.
func Number[T any](name, help string, lowest, highest int, field func(*T) *int) Row[T] {
	return Row[T]{
		Name: name, Help: help, Min: lowest, Max: highest,
		get: func(s *T) string { return strconv.Itoa(*field(s)) },
		set: func(s *T, value string) { *field(s), _ = strconv.Atoi(value) },
	}
}

// Percent is a Number that may be written with a percent sign.
func Percent[T any](name, help string, lowest, highest int, field func(*T) *int) Row[T] {
	r := Number(name, help, lowest, highest, field)
	r.percent = true
	return r
}

// Toggle is on or off.
func Toggle[T any](name, help string, field func(*T) *bool) Row[T] {
	return Row[T]{
		Name: name, Help: help, Choices: onOff,
		get: func(s *T) string { return OnOff(*field(s)) },
		set: func(s *T, value string) { *field(s) = value == "on" },
	}
}

// OnOff is the value of a Toggle.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// Choice is one of some words.
func Choice[T any, Word ~string](name, help string, field func(*T) *Word, choices ...Word) Row[T] {
	r := Row[T]{
		Name: name, Help: help,
		get: func(s *T) string { return string(*field(s)) },
		set: func(s *T, value string) { *field(s) = Word(value) },
	}
	r.Choices = slice.Map(choices, func(c Word) string { return string(c) })
	return r
}

// Within gives a row of a struct as a row of another that holds it.
func Within[Whole, Part any](r Row[Part], part func(*Whole) *Part) Row[Whole] {
	return Row[Whole]{
		Name: r.Name, Help: r.Help, Choices: r.Choices, Min: r.Min, Max: r.Max, percent: r.percent,
		get: func(s *Whole) string { return r.get(part(s)) },
		set: func(s *Whole, value string) { r.set(part(s), value) },
	}
}

// Find looks a row up by its name, in any letter case.
func Find[T any](rows []Row[T], name string) (Row[T], bool) {
	return slice.Find(rows, func(r Row[T]) bool { return strings.EqualFold(r.Name, name) })
}

// Names lists the names of rows.
func Names[T any](rows []Row[T]) []string {
	return slice.Map(rows, func(r Row[T]) string { return r.Name })
}
