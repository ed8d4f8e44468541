package shell

import (
	"fmt"
	"slices"

	"portalscope/world/kit/slice"
)

// usualKey is something that has a key from the start.
type usualKey struct {
	key  string // or several, with spaces between them
	line string // a line that starts with + acts for as long as its key is held
	does string
}

type keyGroup struct {
	title, help string
	keys        []usualKey
}

func keyGroups() []keyGroup {
	const original = "As in the original client. None of them acts while you type."
	return []keyGroup{
		{"Moving", original, movingKeys},
		{"Camera", original, cameraKeys},
		{"Playing", original, playKeys()},
		{"Window", original, windowKeys},
		{"Workbench", "These keep to keys that the original client leaves free.", workbenchKeys()},
	}
}

func usualKeys() []usualKey {
	return slice.FlatMap(keyGroups(), func(group keyGroup) []usualKey { return group.keys })
}

func isWorkbenchLine(line string) bool {
	return slices.ContainsFunc(workbenchKeys(), func(u usualKey) bool { return u.line == line })
}

// describe says what a line does, in the words of the list of keys.
func describe(line string) string {
	all := usualKeys()
	if i := slices.IndexFunc(all, func(u usualKey) bool { return u.line == line }); i >= 0 {
		return all[i].does
	}
	return line
}

var movingKeys = []usualKey{
	{"w up", "+forward", "Forward"},
	{"x down", "+backward", "Backward"},
	{"a left", "+turn_left", "Turn left"},
	{"d right", "+turn_right", "Turn right"},
	{"", "+look_left", "Turn left, as fast as a stick is pushed"},
	{"", "+look_right", "Turn right, likewise"},
	{"z alt+a alt+left", "+step_left", "Sidestep left"},
	{"c alt+d alt+right", "+step_right", "Sidestep right"},
	{"s", "+stop", "Stop"},
	{"q", "+autorun", "Autorun on or off"},
	{"leftshift", "+walk", "Walk, while held"},
	{"space", "+jump", "Jump: hold to charge, release to leap"},
	{"y", "+stand", "Stand"},
	{"g", "+sit", "Sit"},
	{"h", "+crouch", "Crouch"},
	{"b", "+lie", "Lie down"},
}

var cameraKeys = []usualKey{
	{"mousemiddle f2 keypad/", mouseLook, "Mouse look, which turns the body"},
	{"mouseright", mouseSwing, "Swing the camera with the mouse"},
	{"wheelup keypad-", "+camera_nearer", "Nearer"},
	{"wheeldown keypad+", "+camera_farther", "Farther"},
	{"keypad4", "+camera_left", "Swing left"},
	{"keypad6", "+camera_right", "Swing right"},
	{"keypad8", "+camera_up", "Raise"},
	{"keypad2", "+camera_down", "Lower"},
	{"keypad5", "+look_down", "Look down"},
	{"keypad0", "+default_view", "Default view"},
	{"keypad.", "toggle first_person", "First person"},
	{"keypadenter", "toggle overhead", "View from above"},
}

var windowKeys = []usualKey{
	{"f11", "settings", "Settings"},
	{"f1", "settings keys", "This list"},
	{"alt+enter", "toggle fullscreen", "Full screen"},
	{"keypad*", "screenshot", "Save a screenshot"},
	{"", "toggle pointer", "Let a gamepad work the pointer, or play again"},
	{"shift+escape", "logoff", "Log off"},
}

type recall struct{ word, title string }

// recalls are the game's seven, in the order of their keys.
var recalls = []recall{
	{"lifestone", "Lifestone"}, {"house", "House"}, {"mansion", "Mansion"}, {"marketplace", "Marketplace"},
	{"hometown", "Allegiance hometown"}, {"pkarena", "PK arena"}, {"pklarena", "PK Lite arena"},
}

func workbenchKeys() []usualKey {
	keys := []usualKey{
		{"ctrl+` scrolllock", "toggle workbench", "Show or hide the workbench"},
		{"ctrl+p pause", "toggle pause", "Pause or resume"},
		{"ctrl+.", "forward", "One frame forward"},
		{"ctrl+,", "back", "One frame back"},
		{"ctrl+shift+.", "forward 10", "Ten frames forward"},
		{"ctrl+shift+,", "back 10", "Ten frames back"},
		{"ctrl+b", "report", "Save a bug file"},
		{"ctrl+o", "replay", "Open a recording or a capture"},
		{"ctrl+n", "toggle names", "Names over objects"},
		{"ctrl+h", "toggle hud", "Show or hide the HUD"},
		{"ctrl+f", "fly", "Freeze the viewer and fly around it, or return"},
		{"ctrl+q", "exit", "Quit; in play it asks first"},
	}
	for i, recall := range recalls {
		keys = append(keys, usualKey{fmt.Sprint("ctrl+shift+", i+1), "recall " + recall.word, "Recall: " + recall.title})
	}
	return keys
}
