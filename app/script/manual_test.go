package script

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"portalscope/app/play"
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
	for name := range questions(nil) {
		if !strings.Contains(listed, "`"+name+"(") {
			t.Errorf("docs/scripts.md lacks the function %s", name)
		}
	}
}

// A recording is turned into a script by these lines, so each must mean what its order did.
func TestAnOrdersLineReadsBack(t *testing.T) {
	for _, name := range []string{"Apple", "Key to the Vault", "12", "#1 Fan", "High", "0x80000001", "Scroll of Flame Bolt 2"} {
		for _, o := range []play.Order{
			{Verb: play.Give, What: name, With: name, Count: 3}, {Verb: play.Use, What: name, With: name}, {Verb: play.Drop, What: name},
			{Verb: play.Merge, What: name, With: name}, {Verb: play.Cast, What: name}, {Verb: play.Attack, What: name, Height: play.Low, HasPower: true},
		} {
			_, args := cutWord(orderLine(o))
			got, err := parseOrder(o.Verb, counted, tokens(args))
			if o.Verb == play.Attack {
				got, err = parseBlow(o.Verb, args)
			}
			if got != o || err != nil {
				t.Errorf("%q reads as %+v, %v", orderLine(o), got, err)
			}
		}
	}
}
