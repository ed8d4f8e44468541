package cli

import (
	"strings"
	"testing"
)

func TestPlainSpellsOutWhatSteersATerminal(t *testing.T) {
	const text, want = "\x1b[2Jé\u009b£\rx\a\tok\r\n", `\u001b[2Jé\u009b£\u000dx\u0007` + "\tok\r\n"
	for cut := range len(text) {
		var got strings.Builder
		w := Plain(&got)
		for _, part := range []string{text[:cut], text[cut:]} {
			if n, err := w.Write([]byte(part)); n != len(part) || err != nil {
				t.Fatalf("wrote %d of %d: %v", n, len(part), err)
			}
		}
		if got.String() != want {
			t.Errorf("cut at %d: got %q, want %q", cut, got.String(), want)
		}
	}
}
