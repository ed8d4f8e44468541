package plaintext

import (
	"strings"
	"testing"
)

func TestReadGivesTheSameTextForEveryEditor(t *testing.T) {
	for _, saved := range []string{
		"a é\nb", "\ufeffa é\r\nb", "a \xe9\rb",
		"\xff\xfea\x00 \x00\xe9\x00\r\x00\n\x00b\x00", "a\x00 \x00\xe9\x00\n\x00b\x00", "\xfe\xff\x00a\x00 \x00\xe9\x00\n\x00b",
	} {
		if got, err := Read(strings.NewReader(saved), 100); err != nil || got != "a é\nb" {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func TestReadRefusesWhatIsNotASmallText(t *testing.T) {
	for saved, want := range map[string]string{"PK\x03\x04\x00\x00": "not a text file", "123456789": "limit of 8"} {
		if _, err := Read(strings.NewReader(saved), 8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", saved, err)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"wait", "walkto", "teleport", "Imp Tooth"}
	for word, want := range map[string]string{
		"walk_to": `; did you mean "walkto"?`, "TELEPROT": `; did you mean "teleport"?`,
		"Ipm Tooth": `; did you mean "Imp Tooth"?`, "dance": "",
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("%s: got %q", word, got)
		}
	}
}
