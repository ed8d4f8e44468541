package setting

import (
	"fmt"
	"io"
	"slices"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/plaintext"
)

// Lookup is Find with an error that suggests a name.
func Lookup[T any](rows []Row[T], name string) (Row[T], error) {
	row, ok := Find(rows, name)
	if !ok {
		return row, fmt.Errorf("there is no setting %.40q%s", name, plaintext.Suggest(name, Names(rows)))
	}
	return row, nil
}

// ParseSet reads the arguments of the word set, [NAME [VALUE]]. With a value it names
// the one row to change, and without one the rows to show.
func ParseSet[T any](rows []Row[T], args string) (named []Row[T], value string, err error) {
	words := slices.DeleteFunc(argument.Plain(args), func(word string) bool { return word == "=" })
	if len(words) == 0 {
		return rows, "", nil
	}
	row, err := Lookup(rows, words[0])
	switch {
	case err != nil:
		return nil, "", err
	case len(words) > 2:
		return nil, "", argument.ErrUsage
	case len(words) == 2:
		value = words[1]
	}
	return []Row[T]{row}, value, nil
}

// Show writes a line for each row, with its value in from.
func Show[T any](out io.Writer, rows []Row[T], from T) {
	for _, row := range rows {
		fmt.Fprintf(out, "%-17s %-12s %s\n", row.Name, row.Get(from), row.Help)
	}
}
