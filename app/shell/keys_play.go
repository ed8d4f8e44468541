package shell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portalscope/panels/hud"
	"portalscope/world/kit/slice"
)

// playKeys are the original client's, but for those of reply, the enchantments and the menu, and I for the inventory.
func playKeys() []usualKey {
	keys := []usualKey{
		{"enter tab", "chat", "Chat, or the console; Escape leaves it"},
		{"ctrl+r", `chat "/reply "`, "Answer the last tell"},
		{"r", "interact", "Use the selection, or the nearest thing"},
		{"e", "examine", "Examine the selection"},
		{"f", "take", "Pick the selection up"},
		{"t", "hud split", "Split the selected stack"},
		{"escape", "dismiss", "Close a pane, stop attacking, or clear the selection"},
		{"backspace", "target nearest", "Select the nearest thing"},
		{"0", "target me", "Select yourself"},
		{"-", "target previous", "Select the previous thing"},
		{"=", "target next", "Select the next thing"},
		{"'", "target nearest monster", "Select the nearest monster"},
		{"l", "target previous monster", "Select the previous monster"},
		{";", "target next monster", "Select the next monster"},
		{`\`, "target nearest item", "Select the nearest item"},
		{"[", "target previous item", "Select the previous item"},
		{"]", "target next item", "Select the next item"},
		{"/", "target nearest player", "Select the nearest player"},
		{",", "target previous player", "Select the previous player"},
		{".", "target next player", "Select the next player"},
		{"n", "target previous fellow", "Select the previous fellow"},
		{"m", "target next fellow", "Select the next fellow"},
		{"`", "combat", "Peace or combat"},
		{"delete", "strike low", "Attack low, or ready the previous spell"},
		{"end", "strike medium", "Attack at medium height, or cast"},
		{"pagedown", "strike high", "Attack high, or ready the next spell"},
		{"insert", "power less", "Less power, or the previous row or bar of spells"},
		{"pageup", "power more", "More power, or the next row or bar of spells"},
	}
	keys = append(keys, pageKeys()...)
	const row = 9
	for n := 1; n <= row; n++ {
		keys = append(keys, usualKey{fmt.Sprint(n), fmt.Sprint("hotkey ", n), fmt.Sprintf("Quick slot %d, or in magic mode spell %d", n, n)})
	}
	for n := 1; n <= 2*row; n++ {
		key := fmt.Sprint("ctrl+", n)
		if n > row {
			key = fmt.Sprint("alt+", n-row)
		}
		keys = append(keys, usualKey{key, fmt.Sprint("quick ", n), fmt.Sprint("Quick slot ", n)})
	}
	return keys
}

// pageKeys open the HUD's pages. They are in the order of their first keys, with F9 before F10.
func pageKeys() []usualKey {
	keys := slice.Map(hud.Pages(), func(page hud.Page) usualKey { return usualKey{page.Keys, "hud " + page.Name, page.Help} })
	slices.SortStableFunc(keys, func(a, b usualKey) int {
		x, _, _ := strings.Cut(a.key, " ")
		y, _, _ := strings.Cut(b.key, " ")
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
	})
	return keys
}
