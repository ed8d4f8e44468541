package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portalscope/app/check"
	"portalscope/app/internal/expression"
	"portalscope/world/worldtest"
)

func TestThePageOfWords(t *testing.T) {
	page := worldtest.NewPage("Words", "The words of [scripts](scripts.md) and of the console. The window [has more](controls.md#words-of-the-window).")
	table := NewTable()
	left := table.Words()
	for _, group := range []struct {
		title string
		words []Word
	}{
		{"Moving and logging in", playWords},
		{"Playing", gameWords},
		{"Keys and timing", handWords},
		{"Checking", slices.Concat(checkWords, projectWords, table.lineWords())},
		{"Time travel", timeWords},
		{"Tracks and bookmarks", trackWords},
		{"Diagnosing", slices.Concat(labWords, historyWords, []Word{table.helpWord()})},
	} {
		page.Section(group.title, "")
		page.Table("Word", "Does")
		for _, word := range group.words {
			page.Row(worldtest.Code(word.Name, word.Usage), word.Help)
			left = slices.DeleteFunc(left, func(w Word) bool { return w.Name == word.Name })
		}
	}
	for _, word := range left {
		t.Errorf("no section has the word %s", word.Name)
	}

	page.Section("Faults", "Each follows the word `fault`. See [what they act on](scripts.md#faults).")
	page.Table("Fault", "Does")
	for _, kind := range faultKinds {
		page.Row(worldtest.Code(kind.Name, kind.Usage), kind.Help)
	}

	page.Section("Invariants", "See [when they count](scripts.md#invariants).")
	page.Table("Check", "Rule", "Counts")
	for _, invariant := range check.All() {
		counts := "Always"
		if invariant.OptIn {
			counts = "After `check`"
		}
		page.Row(worldtest.Code(string(invariant.Name)), invariant.Rule, counts)
	}
	page.Check(t, "words.md")
}

func TestTheManualListsEveryFunction(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "scripts.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range expression.Names() {
		stem := strings.TrimSuffix(strings.TrimSuffix(name, "_ms"), "_frames")
		if !slices.Contains(SnapshotNames(), name) && !strings.Contains(string(text), "`"+stem) {
			t.Errorf("docs/scripts.md lacks the function %s", name)
		}
	}
}
