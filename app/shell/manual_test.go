package shell

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

func TestTheManualHasEveryWordAndPanel(t *testing.T) {
	r, pages := newRig(t, testOptions(t)), map[string]string{}
	paths, _ := filepath.Glob(filepath.Join(worldtest.Root(t), "docs", "*.md"))
	var manual strings.Builder
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[filepath.Base(path)] = string(text)
		manual.Write(text)
	}
	for _, word := range r.table.Words() {
		if !regexp.MustCompile("`" + word.Name + "[ `]").MatchString(manual.String()) {
			t.Errorf("no page has the word %s", word.Name)
		}
	}
	for _, panel := range r.panels.All() {
		if !strings.Contains(pages["panels.md"], "\n| "+panel.Name+" |") {
			t.Errorf("panels.md lacks %s", panel.Name)
		}
	}
}
