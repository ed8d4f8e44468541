package argument

import (
	"slices"
	"testing"
)

func TestSplitting(t *testing.T) {
	for _, c := range []struct {
		text         string
		split, plain []string
	}{
		{` 3  "Key to it" to Al `, []string{"3", `"Key to it"`, "to", "Al"}, []string{"3", `"Key`, "to", `it"`, "to", "Al"}},
		{"“a b” # why", []string{"“a b”"}, []string{"“a", "b”"}},
		{"Fan#1 x", []string{"Fan#1", "x"}, []string{"Fan"}},
		{"# only", nil, nil},
	} {
		if got := Split(c.text); !slices.Equal(got, c.split) {
			t.Errorf("Split(%q) = %q, want %q", c.text, got, c.split)
		}
		if got := Plain(c.text); !slices.Equal(got, c.plain) {
			t.Errorf("Plain(%q) = %q, want %q", c.text, got, c.plain)
		}
	}
	if word, rest := Cut(" Tell\tAl,  hi # there "); word != "Tell" || rest != "Al,  hi # there" {
		t.Errorf("Cut gives %q and %q", word, rest)
	}
}
