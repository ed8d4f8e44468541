package plugin

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"portalscope/app/internal/project"
	"portalscope/app/internal/star"
	"portalscope/world/kit/slice"
	"portalscope/world/worldtest"
)

func page(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func quoted(text string) []string {
	return slice.Map(regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(text, -1), func(m []string) string { return m[1] })
}

// table is the rows of the first that follows a text, each as its cells.
func table(page, after string) (rows [][]string) {
	_, rest, _ := strings.Cut(page, after)
	_, rest, _ = strings.Cut(rest, "---|\n")
	rest, _, _ = strings.Cut(rest, "\n\n")
	for line := range strings.Lines(rest) {
		rows = append(rows, strings.Split(line, " | "))
	}
	return rows
}

func TestTheReferenceHasEveryNameAndNoOther(t *testing.T) {
	text := page(t, "plugins.md")
	hooks := slice.Map(slices.Collect(maps.Keys(Hooks)), func(name string) string { return name + "(" + Hooks[name] + ")" })
	for heading, want := range map[string][]string{
		"## What you write": append(hooks, commandPrefix+"NAME(words)"), "## In a plug-in": Names, "## In every file": star.Names(),
	} {
		got := slice.FlatMap(table(text, heading), func(row []string) []string { return quoted(row[0]) })
		if heading != "## What you write" {
			got = slice.Map(got, func(name string) string { return strings.Split(name, "(")[0] })
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s lists %q, want %q", heading, got, want)
		}
	}
	kinds := star.Kinds()
	if want := fmt.Sprintf("The kinds are %s and %s.", strings.Join(kinds[:len(kinds)-1], ", "), kinds[len(kinds)-1]); !strings.Contains(text, want) {
		t.Errorf("the page lacks: %s", want)
	}
	for _, name := range project.Names {
		if !strings.Contains(page(t, "tests.md"), "`"+name+"(") {
			t.Errorf("tests.md lacks %s", name)
		}
	}
	for verb := range deeds {
		if !strings.Contains(text, "`"+verb+"`") {
			t.Errorf("the page lacks plugin %s", verb)
		}
	}
}

func TestThePagesExampleAndValues(t *testing.T) {
	text, r := page(t, "plugins.md"), newRig(t)
	example := strings.TrimPrefix(strings.Split(text, "```")[1], "python")
	example += "def first(x, like):\n    return (x or like)[0] if type(x) == 'list' else x\ndef command_check():\n"
	for _, row := range table(text, "| Values |") {
		for _, value := range quoted(row[0]) {
			for _, member := range quoted(row[1]) {
				example += fmt.Sprintf("    first(%s, game.magic.book).%s\n", value, member) // a list of spells may be empty
			}
		}
	}
	p := r.install(example + "    print('all there')")
	r.Run("equip Short Sword\nteleport 0x01250126 [30 -60 0]\narrive\ntarget nearest monster\nattack high 0.8\ncombat peace")
	r.Run("equip Willow Wand\ncast Might\ncombat peace\nuse Corpse of Bramble Imp\nstep 30")
	r.word("click mine Grab")
	r.typed("/check")
	if r.hears("all there"); paneText(p) != "Opened=1;Grab=" {
		t.Errorf("the pane is %s", paneText(p))
	}
}
