package recfile

import (
	"bytes"
	"encoding/gob"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"portalscope/app/frame"
	"portalscope/app/internal/format1"
)

var releasedKinds = map[string]any{"bool": false, "int": int8(0), "uint": uint16(0), "float": float32(0), "string": ""}

// releasedType makes a type from what follows its name in some lines of version1.fields: ".Field", "[]" or " kind".
func releasedType(lines []string) reflect.Type {
	var names []string
	rests := map[string][]string{}
	for _, line := range lines {
		if line[0] == ' ' {
			return reflect.TypeOf(releasedKinds[line[1:]])
		}
		end := 1 + strings.IndexAny(line[1:], ".[ ")
		if rests[line[:end]] == nil {
			names = append(names, line[:end])
		}
		rests[line[:end]] = append(rests[line[:end]], line[end:])
	}
	var fields []reflect.StructField
	for _, name := range names {
		switch inner := releasedType(rests[name]); {
		case name == "[]":
			return reflect.SliceOf(inner)
		case name[0] == '[':
			return reflect.ArrayOf(1, inner)
		default:
			fields = append(fields, reflect.StructField{Name: name[1:], Type: inner})
		}
	}
	return reflect.StructOf(fields)
}

// releasedStream is a header and a record as release 0.1.0 wrote them, with a value in every field.
func releasedStream(t *testing.T) *bytes.Buffer {
	var lines []string
	for line := range strings.Lines(string(must(os.ReadFile("../../journal/testdata/version1.fields")))) {
		lines = append(lines, "."+strings.ToUpper(line[:1])+strings.TrimSpace(line[1:]))
	}
	both := reflect.New(releasedType(lines)).Elem()
	populate(both, new(int))
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	for _, name := range []string{"Header", "Record"} {
		if err := encoder.EncodeValue(both.FieldByName(name)); err != nil {
			t.Fatal(err)
		}
	}
	return &stream
}

// A field under a name that is not listed would be skipped without a word, and a recording would open with a part missing.
func TestEveryFieldOfTheReleaseIsReadUnderItsStoredName(t *testing.T) {
	reader := format1.NewReader(releasedStream(t), decoding)
	header := must(reader.Header())
	record := must(reader.Next())
	stored := map[string]cbor.RawMessage{"header": header}
	for name, data := range record.Parts {
		stored[name+"-1"] = data
	}
	for name, data := range stored {
		listed := strings.Split(string(must(os.ReadFile("testdata/"+name+".fields"))), "\n")
		for _, line := range shapeOf(data) {
			asBytes := strings.Replace(line, "[] int", " []uint8", 1) // the release's list has no widths
			if !slices.Contains(listed, line) && !slices.Contains(listed, asBytes) {
				t.Errorf("%s: the release stored %q, which would not be read", name, line)
			}
		}
	}
	var input struct {
		frame.Input
		Start, Hash any
	}
	strict := decodingWith(func(o *cbor.DecOptions) { o.ExtraReturnErrors = cbor.ExtraDecErrorUnknownField })
	if err := strict.Unmarshal(record.Input, &input); err != nil {
		t.Errorf("the input: %v", err)
	}
}
