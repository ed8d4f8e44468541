package star

import (
	"maps"
	"testing"

	"portalscope/app/play"
)

// A rule such as facts.get("Workmanship", 0) >= 8 fails on a text, and that stops its plug-in.
func TestFactsThatAreNumbersCanBeCompared(t *testing.T) {
	got := factsOf(play.Examined{Facts: []play.Fact{
		{Label: "Value", Value: "1,200"}, {Label: "Workmanship", Value: "5.67"}, {Label: "Armour level", Rival: "120"},
		{Label: "Made by", Value: "Nan"}, {Label: "Damage", Value: "4 to 8"}, {Label: "Spell", Value: "Might"}, {Label: "Spell", Value: "Haste"},
	}})
	want := map[string]any{"Value": 1200, "Workmanship": 5.67, "Made by": "Nan", "Damage": "4 to 8", "Spell": "Might, Haste"}
	if !maps.Equal(got, want) {
		t.Errorf("got %#v", got)
	}
}
