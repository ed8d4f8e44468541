package layouts

import (
	"reflect"
	"strings"
	"testing"
)

func TestALayoutsLineReadsBack(t *testing.T) {
	for _, layout := range All() {
		got, err := ParseLine(layout.Line())
		if err != nil || !reflect.DeepEqual(got.Docks, layout.Docks) {
			t.Errorf("%s came back as %+v, %v", layout.Name, got.Docks, err)
		}
	}
}

func TestABadLineIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"left":                           "is not a dock",
		"left NaN of Viewport: Map":      "not between 0 and 1",
		"left 0.3 of Cells: Map":         "has no place yet",
		"left 0.3 of Viewport:":          "no panels",
		"left 0.3 of Viewport: Viewport": "already has a place",
		strings.Repeat(";", 100):         "at most",
	} {
		if _, err := ParseLine(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", line, err, want)
		}
	}
}
