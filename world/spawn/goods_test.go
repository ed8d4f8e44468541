package spawn

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/world/worldtest"
)

const version1 = "testdata/version1"

func TestVersion1IsReadAndSavedWhole(t *testing.T) {
	c, err := Load(version1)
	if err != nil {
		t.Fatal(err)
	}
	tunic := ItemClass{
		Name: "Tunic", Description: "Homespun.", Type: Shirt, Model: Model{Setup: 0x02000003, Scale: 0.5},
		Value: 16, Burden: 60, MaxStack: 1, Power: 5, Class: 130, Color: 2,
		Worn: Look{0x04000001, []SubPalette{{0x04000002, 320, 64}}, []TextureSwap{{9, 0x05000001, 0x05000002}}, []PartSwap{{0, 0x01000020}}},
	}
	tailor, rat := c.Objects[1], c.Objects[2]
	if diff := cmp.Diff(tunic, c.Items[1]) + cmp.Diff(Spell{27, "Spark", Bolt, 5, 9, 0, 0x02000004}, c.Spells[0]) +
		cmp.Diff([][]Stack{{{"Tunic", 1}}, {{"Penny", 50}}, {{"Penny", 10}}}, [][]Stack{c.Worn, c.Carried, tailor.Items}) +
		cmp.Diff([]int{20, 3, 12, 2}, []int{tailor.Experience, rat.Level, rat.Health, rat.Damage}); diff != "" {
		t.Error(diff)
	}
	dir := t.TempDir()
	if err := c.Save(dir); err != nil {
		t.Fatal(err)
	}
	if again, err := Load(dir); err != nil || !cmp.Equal(c, again) {
		t.Errorf("after saving: %v %s", err, cmp.Diff(c, again))
	}
}

func TestMistakesInGoodsNameTheLine(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(version1, FileName))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ old, new, want string }{
		{`[{item = "Tunic"}]`, `[{item = "Cloak"}]`, `:13: worn: there is no [[item]] named "Cloak"`},
		{`[{item = "Tunic"}]`, `[{item = "Penny"}]`, `:13: worn: "Penny" cannot be worn`},
		{"count = 50", "count = 1001", `:14: carried: the count is 1001, but "Penny" stacks to 1000`},
		{"value = 1\n", "value = 2\n", ":22: a coin's value must be 1"},
		{`name = "Tunic"`, `name = "penny"`, `:26: there is already an item named "penny"`},
		{`"shirt"`, `"cape"`, `:27: type is "cape"`},
		{"burden = 60", "burden = -1", ":32: burden is -1"},
		{"offset = 320", "offset = 321", ":39: offset 321"},
		{"id = 2\n", "id = 27\n", ":52: there is already a spell with the id 27"},
		{`wants = "Tunic"`, `wants = "Hat"`, `:75: wants: there is no [[item]] named "Hat"`},
		{`kind = "npc"`, `kind = "vendor"`, ":75: an object of kind vendor has no wants"},
		{`kind = "creature"`, `kind = "door"`, ":85: an object of kind door has no level"},
	} {
		_, err := loadText(t, strings.Replace(string(text), c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), FileName+c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestTheManualsExampleIsRead(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "sandbox.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(manual), "```toml")
	text, _, _ = strings.Cut(text, "```")
	if c, err := loadText(t, text); err != nil || len(c.Items) == 0 || len(c.Objects) == 0 {
		t.Errorf("got %+v, %v", c, err)
	}
}
