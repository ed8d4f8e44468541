// Package enum owns the text of small enumerations. Their values may come from a
// damaged recording, so one that has no name is written as its number.
package enum

import (
	"fmt"
	"slices"
	"strconv"
)

// Name returns a value's name, given the names of the values from 0.
func Name[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

// Parse sets a value from one of the names. With an error it is unchanged.
func Parse[T ~uint8](value *T, text []byte, names ...string) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("%.40q is not a %T", text, *value)
	}
	*value = T(i)
	return nil
}
