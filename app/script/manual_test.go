package script

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"portalscope/app/internal/expression"
	"portalscope/world/worldtest"
)

// rows maps the first cell of each row of the manual's tables to the second.
func rows(t *testing.T) map[string]string {
	text, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "scripts.md"))
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, row := range regexp.MustCompile(`(?m)^\| ?([^|]*?) \| (.*) \|$`).FindAllStringSubmatch(strings.ReplaceAll(string(text), `\|`, "/"), -1) {
		all[row[1]] += row[2]
	}
	return all
}

func TestTheManualListsEveryWordAndFunction(t *testing.T) {
	listed := strings.Join(slices.Collect(maps.Keys(rows(t))), " ")
	for _, word := range NewTable().Words() {
		if !strings.Contains(listed, "`"+word.Name+"`") && !strings.Contains(listed, "`"+word.Name+" ") {
			t.Errorf("docs/scripts.md lacks the word %s", word.Name)
		}
	}
	for _, name := range expression.Names() {
		stem := strings.TrimSuffix(strings.TrimSuffix(name, "_ms"), "_frames")
		if !slices.Contains(SnapshotNames(), name) && !strings.Contains(listed, "`"+stem) {
			t.Errorf("docs/scripts.md lacks the function %s", name)
		}
	}
}
