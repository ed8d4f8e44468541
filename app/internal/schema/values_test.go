package schema_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/app/internal/schema"
	"portalscope/world/worldtest"
)

func TestAFieldTakesOnlyTheValuesThatItLists(t *testing.T) {
	round, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "scripts", "play.txt"))
	if err != nil {
		t.Fatal(err)
	}
	p := apptest.Open(t, apptest.Options(t))
	p.Each = func(s *frame.Snapshot) {
		for _, f := range schema.Fields {
			if f.Values != nil && !slices.Contains(f.Values, f.In(s).String()) {
				t.Fatalf("in frame %d, %s is %q, which is not one of %q", s.Frame, f.Name, f.In(s), f.Values)
			}
		}
	}
	p.Enter()
	p.Run("set cover retail\nlogoff\n%s", round)
}

func TestTwoValuesAreShownWithWhatTellsThemApart(t *testing.T) {
	float, list := schema.Column{Kind: schema.Float}, schema.Column{Kind: schema.List}
	number, lines := schema.FloatValue, func(text string) schema.Value { return schema.Value{Text: text} }
	for _, c := range []struct {
		column schema.Column
		a, b   schema.Value
		want   [2]string
	}{
		{float, number(1.6412), number(1.7893), [2]string{"1.64", "1.79"}},
		{float, number(-94.00003), number(-94.00006), [2]string{"-94.0000", "-94.0001"}},
		{float, number(-0.0001), number(0.0001), [2]string{"-0.0001", "0.0001"}},
		{list, lines("sword\n5 apples\n"), lines("sword\n3 apples\n"), [2]string{"[5 apples]", "[3 apples]"}},
		{list, lines("a\nb\nc\n"), lines("a\nc\nb\n"), [2]string{"[b; c]", "[c; b]"}},
	} {
		if was, is := c.column.ShowBoth(c.a, c.b); [2]string{was, is} != c.want {
			t.Errorf("got %s and %s, want %s", was, is, c.want)
		}
	}
}
