package document

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const sample = `# top
version = 1
note = """
[not a table]
a = 1 """ # beside

# about the first
[[server]]
name = 'one' # keep
accounts = [
  "a", # main
  "b",
]

[[server]]
"odd key" = 2
`

func parsed(t *testing.T, text string) *Document {
	t.Helper()
	d, err := parse("f.toml", []byte(text), 1)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestChangesTouchOnlyTheirOwnText(t *testing.T) {
	d := parsed(t, sample)
	if e := d.Tables[0].Entries[1]; len(d.Tables) != 2 || e.Line != 10 || !slices.Equal(e.List, []string{"a", "b"}) {
		t.Fatalf("%d tables, and %+v", len(d.Tables), e)
	}
	d.Set(d.AddTable("[[server]]"), "name", Text("it's new"))
	d.Set(d.Tables[1], "Ctrl+.", Text(""))
	d.Set(d.Tables[0], "accounts", List([]string{"c"}))
	d.Remove(d.Tables[0].Entries[0])
	d.Set(d.Top, "a", "3")
	want := strings.NewReplacer("# beside\n", "# beside\na = 3\n", "name = 'one' ", "", "[\n  \"a\", # main\n  \"b\",\n]", "['c']").Replace(sample) +
		"'Ctrl+.' = ''\n\n[[server]]\nname = \"it's new\"\n"
	if got, err := d.bytes(); err != nil || string(got) != want {
		t.Errorf("%v\n%s", err, got)
	}

	d = parsed(t, sample)
	d.RemoveTable(d.Tables[1])
	if got, _ := d.bytes(); string(got) != sample[:strings.LastIndex(sample, "\n[[")] {
		t.Errorf("got\n%s", got)
	}
}

func TestABrokenHeaderDoesNotGiveItsEntriesToTheTableBefore(t *testing.T) {
	d := parsed(t, strings.Replace(sample, "]\n\n[[server]]", "]\n\n[[server]", 1))
	if problems := d.problems(); len(d.Tables) != 1 || len(d.Tables[0].Entries) != 2 || len(problems) != 1 || !strings.Contains(problems[0], "line 15") {
		t.Errorf("%+v, %q", d.Tables[0], problems)
	}
}

func FuzzDocument(f *testing.F) {
	for _, text := range []string{sample, "", "a = [1,\nb = 2", "a.b = {c = 1}\n[a]", "x = \"\"\"\n", "# only", "[t]\nk=1"} {
		f.Add([]byte(text), "it's \"so\"\n")
	}
	f.Fuzz(func(t *testing.T, data []byte, value string) {
		d, err := parse("f.toml", data, 1)
		if err != nil {
			return
		}
		d.Set(d.Top, "key", Text(value))
		changed, err := d.bytes()
		if err != nil || strings.Contains(value, "\ufeff") {
			return
		}
		again := parsed(t, string(changed))
		if i := again.Top.find("key"); i < 0 || again.Top.Entries[i].Value != strings.ToValidUTF8(value, "\uFFFD") || len(again.Tables) != len(d.Tables) {
			t.Errorf("%q became %q", data, changed)
		}
	})
}

func TestASaveChangesNoByteOfAnotherLine(t *testing.T) {
	const stored = "\ufeffversion = 1\r\ndats = \"/Jos\u00e9\"\n# caf\xe9\r\nsize = 1\r\n# last"
	d := parsed(t, stored)
	if got := d.Top.Entries[0].Value; got != "/José" {
		t.Errorf("one stray byte made another line read as %q", got)
	}
	d.Set(d.Top, "size", "2")
	got, err := d.bytes()
	if want := strings.Replace(stored, "size = 1", "size = 2", 1) + "\r\n"; string(got) != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestTwoClientsKeepEachOthersChanges(t *testing.T) {
	const clients, saves = 3, 15
	file := File{Path: filepath.Join(t.TempDir(), "settings.toml"), Version: 1}
	var all sync.WaitGroup
	for client := range clients {
		all.Go(func() {
			for save := range saves {
				if err := file.Change(func(d *Document) { d.Set(d.Top, fmt.Sprint("key", client, "-", save), "1") }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	file.Read(func(d *Document) {
		if got := len(d.Top.Entries); got != clients*saves {
			t.Errorf("%d of %d saves are left", got, clients*saves)
		}
	})
}
