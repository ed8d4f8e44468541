package format1

import (
	"bytes"
	"encoding/gob"
	"errors"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
)

var decoding, _ = cbor.DecOptions{}.DecMode()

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
		if err := errors.Join(encoder.Encode(struct{ Build string }{}), encoder.Encode(bomb)); err != nil {
			t.Fatal(err)
		}
		reader := NewReader(&values, decoding)
		_, err := reader.Header()
		if err == nil {
			_, err = reader.Next()
		}
		if err == nil || !strings.Contains(err.Error(), "more memory than the limit") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
