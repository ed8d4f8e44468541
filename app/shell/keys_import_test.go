package shell

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeKeymap(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "Zoë's keys.keymap")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheOriginalsKeymapIsTakenAndKept(t *testing.T) {
	options := testOptions(t)
	r := newRig(t, options)
	r.worlds.dropped("testdata/player.keymap")
	r.hears("Took 11 keys from player.keymap.")
	for _, told := range []string{"MovementJump on DIJOFS_BUTTON(7)", "Crouch on DIK_W", "ToggleJournalPanel on 0", "CombatCastCurrentSpell on Home", `S is no longer the key for "Stop"`} {
		if !strings.Contains(r.consoleText(), told) {
			t.Errorf("%q is not told in: %s", told, r.consoleText())
		}
	}
	next, err := newGUI(options)
	if err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"s": "+backward", "x": "", "mouse4": "+autorun", "numlock": "+autorun", "ctrl+shift+left": "+step_left", "wheelup": "+camera_farther",
		"keypad7": "hud map", "ctrl+q": "logoff", "v": "hotkey 1", "shift+3": "quick 12", "home": "strike high", "u": "say *bow*",
		"w": "+forward", "up": "+forward", "end": "strike medium",
	} {
		if c, _ := parseChord(key); next.keys.lineOf(c) != want {
			t.Errorf("%s gives %q, want %q", key, next.keys.lineOf(c), want)
		}
	}
}

func TestAKeymapIsTheSameHoweverItWasSaved(t *testing.T) {
	clean := readFile(t, "testdata/player.keymap")
	want, err := readKeymap("testdata/player.keymap")
	if err != nil {
		t.Fatal(err)
	}
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	encoded := func(e encoding.Encoding) string { text, _ := e.NewEncoder().String(windows); return text }
	for how, text := range map[string]string{
		"the original": encoded(charmap.Windows1252), "Notepad": encoded(unicode.UTF8BOM), "UTF-16": encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"tight": strings.TrimSpace(strings.NewReplacer("[ ", "[", " ]", "]", "  ", "\t").Replace(clean)),
	} {
		if got, err := readKeymap(writeKeymap(t, text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("as %s saves it: %v, %+v", how, err, got)
		}
	}
}

func TestABadKeymapChangesNothingAndNamesTheCause(t *testing.T) {
	g, err := newGUI(testOptions(t))
	if err != nil {
		t.Fatal(err)
	}
	clean, before := readFile(t, "testdata/player.keymap"), slices.Clone(g.keys.bindings)
	for why, text := range map[string]string{
		`line 21: the [ after "Bindings" is never closed`: clean[:strings.LastIndex(clean, "]")],
		"closes nothing":                     clean + "]",
		`line 29: Devices has no number "7"`: strings.Replace(clean, "1 DIK_S ", "7 DIK_S ", 1),
		`"shift" is no mask`:                 strings.Replace(clean, "0x00000003", "shift", 1),
		"a quotation mark is never closed":   clean + `"`,
		"it has no Bindings":                 "",
		"the brackets are more than 16 deep": strings.Repeat("a [ ", 50_000),
		"limit":                              strings.Repeat(clean, 200),
	} {
		if _, err := g.keys.importKeys(writeKeymap(t, text)); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
	if !slices.Equal(g.keys.bindings, before) {
		t.Error("keys were changed")
	}
}

func TestAKeymapIsChosenOnTheKeysTab(t *testing.T) {
	r := playerRig(t)
	r.do("settings keys")
	r.Click("Import...")
	r.settings.keyEditor.picker.Typed = `"testdata/player.keymap"`
	r.Click("Use these keys")
	if r.untilShown("Import..."); r.keys.lineOf(chord{key: imgui.KeyS}) != "+backward" {
		t.Errorf("the tab says %q", r.settings.keyEditor.news)
	}
}
