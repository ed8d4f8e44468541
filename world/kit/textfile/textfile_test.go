package textfile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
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

func TestTheFirstAccentMayBeFarIn(t *testing.T) {
	want := strings.Repeat("arrive\n", 20_000) + "say Müller’s café\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		saved, err := e.NewEncoder().String(want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Read(strings.NewReader(saved), 1<<20); err != nil || got != want {
			t.Errorf("%v: it ends in %q, %v", e, got[max(0, len(got)-30):], err)
		}
	}
}

func TestXMLObeysItsDeclaration(t *testing.T) {
	for _, c := range []struct{ label, saved, want string }{
		{"windows-1251", "\xcf\xf0\xe8\xe2\xe5\xf2", "Привет"},
		{"ISO-8859-2", "\xa3\xf3d\xbc", "Łódź"},
		{"Shift_JIS", "\x93\xfa\x96\x7b", "日本"},
		// An editor saves in its own encoding, and leaves the declaration as it was.
		{"windows-1251", "Привет", "Привет"},
		{"utf-16", "café", "café"},
		{"utf-16", "caf\xe9", "café"},
		{"utf-8", "caf\xe9", "café"},
		{"ANSI", "caf\xe9", "café"},
	} {
		start := `<?xml version="1.0" encoding="` + c.label + `"?><a>`
		if got, err := Read(strings.NewReader(start+c.saved), 100); err != nil || got != start+c.want {
			t.Errorf("%s, %q: got %q, %v", c.label, c.saved, got, err)
		}
	}
}
