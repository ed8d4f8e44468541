package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"portalscope/app/home"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
	"portalscope/world/worldtest"
)

func TestThePageOfControls(t *testing.T) {
	r := newRig(t, testOptions(t))
	page := worldtest.NewPage("Controls", "The window's keys, settings, panels and words. [Getting in](getting-in.md#keys) says how to change them.")
	for _, group := range keyGroups() {
		page.Section("Keys: "+strings.ToLower(group.title), group.help)
		page.Table("Keys", "Do", "Command")
		for _, usual := range group.keys {
			keys := slice.Map(strings.Fields(usual.key), func(key string) string { return worldtest.Code(key) })
			page.Row(strings.Join(keys, " "), usual.does, worldtest.Code(usual.line))
		}
	}

	page.Section("Settings", "Scripts start from these defaults, but with `camera_shoulder` at 0 outside the player's layout.")
	page.Table("Name", "Default", "Values", "Is")
	for _, s := range home.AllSettings() {
		values := strings.Join(s.Choices, ", ")
		if values == "" {
			values = fmt.Sprintf("%d to %d", s.Min, s.Max)
		}
		page.Row(worldtest.Code(s.Name), s.Get(home.DefaultSettings()), values, s.Help)
	}

	page.Section("Character options", "The server keeps these for each character. `option NAME on` sets one.")
	page.Table("Name", "Group", "Is")
	for _, option := range r.host.Latest().Options {
		page.Row(worldtest.Code(option.Name), option.Group, option.Label)
	}

	page.Section("Panels", "")
	page.Table("Panel", "Shows")
	for _, panel := range r.panels.All() {
		page.Row(panel.Name, panel.Help)
	}

	page.Section("Words of the window", "`portalctl` lacks these, or has them in a [plainer form](words.md).")
	page.Table("Word", "Does")
	headless := script.NewTable().Words()
	for _, word := range r.table.Words() {
		if !slices.ContainsFunc(headless, func(w script.Word) bool { return w.Name == word.Name && w.Usage == word.Usage }) {
			page.Row(worldtest.Code(word.Name, word.Usage), word.Help)
		}
	}
	page.Check(t, "controls.md")
}
