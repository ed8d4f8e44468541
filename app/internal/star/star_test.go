package star

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// folder writes files, given as names and texts in turn, and returns the path of the first.
func folder(t *testing.T, files ...string) string {
	dir := filepath.Join(t.TempDir(), "project")
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(files[i+1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

// outcomeOf is what a file prints, and then its error.
func outcomeOf(path string) string {
	var out strings.Builder
	program, err := Read(path, nil)
	if err == nil {
		_, err = program.Start(Setup{Player: new(Player), Limits: Limits{100_000, time.Minute}, Print: func(text string) error {
			out.WriteString(text)
			return nil
		}})
	}
	if err != nil {
		out.WriteString(strings.ReplaceAll(err.Error(), filepath.Dir(path)+string(filepath.Separator), ""))
	}
	return out.String()
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const clean = "def f():\n    return \"café\"\nprint(f())\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	windows, _ := charmap.Windows1252.NewEncoder().String(clean)
	for name, text := range map[string]string{
		"UTF-16": utf16, "Windows-1252": windows, "a mark": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR": strings.ReplaceAll(clean, "\n", "\r"), "tabs": strings.ReplaceAll(clean, "    ", "\t"), "no last newline": strings.TrimSpace(clean),
	} {
		if got := outcomeOf(folder(t, "a.star", text)); got != "café" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestErrorsAndLimits(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1\nprint(y)":                              "a.star:2: undefined: y",
		"\nif True\n    pass":                          "a.star:2: got newline, want ':'",
		"import os":                                    "there is no import",
		"print(f'{1}')":                                "no f-strings",
		"print(“a”)":                                   "quotes must be straight",
		"if True:\n\u00a0\u00a0pass":                   "no-break space",
		"print(game.player.cel)":                       "did you mean .cell?",
		"def f():\n    return 1 // 0\nf()":             "a.star:2: floored division by zero (called from a.star:3)",
		"do('step')":                                   "a.star:1: do: it cannot be used here",
		"expect('frame > 0')":                          "not a text",
		"l = [1, 2]\nexpect(l[0] > 1 or not l, 'x')":   "a.star:2: x, where l[0] is 1, l is [1, 2]",
		"cell = 0x01250126\nexpect(cell == 1)":         "cell is 0x01250126",
		"n = 2\nexpect(n * 2 in (1, 3))":               "n * 2 is 4",
		"while True:\n    pass":                        "over 100000 steps",
		"for i in range(99000): pass\nprint('within')": "within",
		"for i in range(101000): pass":                 "over 100000 steps",
		"for i in range(201): print()":                 "over 100000 steps",
		"def f(): pass\ndef f(): pass":                 "a.star:2: line 1 has a function f already",
		"print('%.2f' % 1.5)":                          "write round(x, 2)",
		"print('{:.2f}'.format(1.5))":                  "write round(x, 2)",
		"n = 0\ndef f():\n    n += 1\nf()":             "keep what changes in a dict",
		"print('a' + 1)":                               "write str(x)",
		"[].sort()":                                    "write sorted(list)",
		"print(2 ** 3)":                                "write math.pow",
		"any(x for x in [])":                           "in square brackets",
		"x = [0] * 1000000000":                         "a.star:1: * can make at most",
		"x = 1000000000\nx *= 'abc'":                   "a.star:2: * can make at most",
		"x = 3\nwhile True:\n    x = x * x":            "a.star:3: * can make at most",
		"max(range(1 << 60))":                          "range: it can have at most",
		"s = 'x'\nwhile True:\n    s += s":             "over 256 MiB",
		"x = 1" + strings.Repeat("+1", 200_000):        "a.star:1: this is nested too deeply",
		strings.Repeat("#", maxFileSize+1):             "longer than the limit",

		"print(2 * 3, 1.5 * 2, 'ab' * 2, [0] * 2, max(*[1, 2]))":                    `6 3.0 abab [0, 0] 2`,
		"print(sum([1, 2.5]), round(2.567, 1), round(2.6), commas(1234.5), hex(5))": "3.5 2.6 3 1,235 0x00000005",
	} {
		if got := outcomeOf(folder(t, "a.star", text)); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %.200q, want %q", text, got, want)
		}
	}
}

func TestLoadStaysInTheFolder(t *testing.T) {
	for module, want := range map[string]string{
		"lib/b.star": "7", `lib\\b.star`: "7", "./c.star": "7", "lib/bad.star": "bad.star:2: fail: no",
		"../secret.star": "outside the folder", "/secret.star": "outside the folder", "C:/secret.star": "outside the folder",
		"link.star": "escapes", "notes.txt": "does not end in .star", "a.star": "load each other", "none.star": "a.star:1: cannot load",
	} {
		path := folder(t, "a.star", `load("`+module+`", "x")`+"\nprint(x)", "c.star", "x = 7", "notes.txt", "x = 1", "../secret.star", "x = 1",
			"lib/b.star", "load('../c.star', y = 'x')\nx = y", "lib/bad.star", "x = 1\nfail('no')")
		if err := os.Symlink("../secret.star", filepath.Join(filepath.Dir(path), "link.star")); err != nil {
			t.Fatal(err)
		}
		if got := outcomeOf(path); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", module, got, want)
		}
	}
}

func TestOnlyTheFirstPartCanStartALine(t *testing.T) {
	got, err := lineOf(starlark.Tuple{starlark.String("say"), starlark.String("hi\ndrop Sword"), starlark.MakeInt(2), starlark.MakeInt(0x50000001)})
	if want := "say hi drop Sword 2 0x50000001"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
