package schema

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var writePage = flag.Bool("write", false, "write docs/fields.md")

const pageText = `# Fields

These are the names of [expressions](scripts.md#expressions), of ` + "`snapshot` and of `--trace`" + `. Every field is in every frame,
with its zero value before login. Prose may be worded anew by any release, so ` + "`replay` and `diff`" + ` never compare it.
` + "`go test ./app/internal/schema -write`" + ` makes this page from the tags of ` + "`frame.Snapshot`" + `.

%s
## Only in recordings

` + "`replay` and `diff`" + ` compare these too.

%s`

func table(fields []Field) string {
	text := "| Field | Type | Meaning |\n|---|---|---|\n"
	for _, f := range fields {
		kind, meaning := string(f.Kind), f.Meaning
		if f.Prose {
			kind = "prose"
		}
		if f.Unit != "" {
			kind += ", " + f.Unit
		}
		if len(f.Values) > 0 {
			meaning += ": `\"" + strings.Join(f.Values, "\"`, `\"") + "\"`"
		}
		text += fmt.Sprintf("| `%s` | %s | %s |\n", f.Name, kind, meaning)
	}
	return text
}

func TestThePageOfFieldsIsUpToDate(t *testing.T) {
	const path = "../../../docs/fields.md"
	for _, f := range Fields {
		if f.Meaning == "" {
			t.Errorf("%s has no doc tag", f.Name)
		}
	}
	want := fmt.Sprintf(pageText, table(Fields), table(Extras()))
	if *writePage {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/fields.md is out of date: run go test ./app/internal/schema -write")
	}
}
