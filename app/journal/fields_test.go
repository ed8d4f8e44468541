package journal

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var listFields = flag.Bool("fields", false, "add the fields that are recorded now to testdata/version1.fields")

// storedFields lists what gob stores of a type: a path and a kind for each value.
func storedFields(path string, t reflect.Type, within []reflect.Type) (fields []string) {
	if slices.Contains(within, t) {
		return nil
	}
	within = append(within, t)
	switch t.Kind() {
	case reflect.Pointer:
		return storedFields(path, t.Elem(), within)
	case reflect.Slice:
		return storedFields(path+"[]", t.Elem(), within)
	case reflect.Array:
		return storedFields(fmt.Sprintf("%s[%d]", path, t.Len()), t.Elem(), within)
	case reflect.Map:
		return storedFields(fmt.Sprintf("%s[%v]", path, t.Key().Kind()), t.Elem(), within)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				fields = append(fields, storedFields(path+"."+field.Name, field.Type, within)...)
			}
		}
		return fields
	}
	return []string{path + " " + strings.TrimRight(t.Kind().String(), "0123456789")} // gob does not store a number's width
}

// gob would skip a renamed field without a word, and an old recording would open with a part missing.
func TestRecordedFieldsAreNeverRenamedOrRetyped(t *testing.T) {
	const path = "testdata/version1.fields"
	now := append(storedFields("header", reflect.TypeFor[Header](), nil), storedFields("record", reflect.TypeFor[record](), nil)...)
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); !slices.Contains(now, line) {
			t.Errorf("recordings hold %q, which this build would not read: keep it, or add a version and a migration", line)
		}
	}
	if *listFields && !t.Failed() {
		err = os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644)
	} else if added := len(now) - strings.Count(string(text), "\n"); added > 0 {
		err = fmt.Errorf("%d recorded fields are new: list them with go test ./app/journal -run RecordedFields -fields", added)
	}
	if err != nil {
		t.Error(err)
	}
}
