package format1

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// gobFields lists what gob stores of a type: a path and a kind for each value.
func gobFields(path string, t reflect.Type) (fields []string) {
	switch t.Kind() {
	case reflect.Pointer:
		return gobFields(path, t.Elem())
	case reflect.Slice:
		return gobFields(path+"[]", t.Elem())
	case reflect.Array:
		return gobFields(fmt.Sprintf("%s[%d]", path, t.Len()), t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				fields = append(fields, gobFields(path+"."+field.Name, field.Type)...)
			}
		}
		return fields
	}
	return []string{path + " " + strings.TrimRight(t.Kind().String(), "0123456789")} // gob does not store a number's width
}

// gob would skip a field that is not here without a word, and a recording would open with a part missing.
func TestTheTypesAreThoseOfTheRelease(t *testing.T) {
	released, err := os.ReadFile("../../journal/testdata/version1.fields")
	if err != nil {
		t.Fatal(err)
	}
	have := slices.Concat(gobFields("header", reflect.TypeFor[header]()), gobFields("record", reflect.TypeFor[record]()))
	for line := range strings.Lines(string(released)) {
		if !slices.Contains(have, strings.TrimSpace(line)) {
			t.Errorf("recordings hold %q, which would not be read", strings.TrimSpace(line))
		}
	}
}

func TestASmallFileCannotAskForAllTheMemory(t *testing.T) {
	// gob matches by name, so these are millions of objects or commands of a byte each.
	type (
		objects    struct{ Objects []struct{ ID uint32 } }
		checkpoint struct{ Objects objects }
		record     struct {
			Start    *checkpoint
			Commands []struct{ Verb uint8 }
		}
	)
	for name, bomb := range map[string]record{
		"objects":  {Start: &checkpoint{objects{make([]struct{ ID uint32 }, 1<<21)}}},
		"commands": {Commands: make([]struct{ Verb uint8 }, 1<<23)},
	} {
		var values bytes.Buffer
		encoder := gob.NewEncoder(&values)
		if err := errors.Join(encoder.Encode(header{}), encoder.Encode(bomb)); err != nil {
			t.Fatal(err)
		}
		reader := NewReader(&values)
		_, err := reader.Header()
		if err == nil {
			_, err = reader.Next()
		}
		if err == nil || !strings.Contains(err.Error(), "more memory than the limit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
