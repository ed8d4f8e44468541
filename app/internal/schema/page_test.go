package schema

import (
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

func addTable(page *worldtest.Page, fields []Field) {
	page.Table("Field", "Type", "Meaning")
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
		page.Row(worldtest.Code(f.Name), kind, meaning)
	}
}

func TestThePageOfFields(t *testing.T) {
	for _, f := range Fields {
		if f.Meaning == "" {
			t.Errorf("%s has no doc tag", f.Name)
		}
	}
	page := worldtest.NewPage("Fields", "These are the names of [expressions](scripts.md#expressions), of `snapshot` and of `--trace`. "+
		"Every field is in every frame,\nwith its zero value before login. Prose may be worded anew by any release, so `replay` and `diff` never compare it.")
	addTable(page, Fields)
	page.Section("Only in recordings", "`replay` and `diff` compare these too.")
	addTable(page, Extras())
	page.Check(t, "fields.md")
}
