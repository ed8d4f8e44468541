package shell

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/panels/ui"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
)

// originalKeys is every chord of the original client's default map, and F7 for the sake of habit.
const originalKeys = "a b c d e f g h i j k l m n o p q r s t u w x y z 0 1 2 3 4 5 6 7 8 9 ` - = [ ] \\ ; ' , . / " +
	"space enter tab escape backspace insert delete home end pageup pagedown up down left right leftshift " +
	"f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 mouseright mousemiddle wheelup wheeldown " +
	"keypad0 keypad2 keypad4 keypad5 keypad6 keypad8 keypad. keypad+ keypad- keypad* keypad/ keypadenter " +
	"alt+a alt+d alt+left alt+right alt+enter alt+tab alt+f4 shift+escape shift+insert shift+delete ctrl+shift+f1 " +
	"alt+1 alt+2 alt+3 alt+4 alt+5 alt+6 alt+7 alt+8 alt+9 ctrl+0 ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 ctrl+6 ctrl+7 ctrl+8 ctrl+9 " +
	"ctrl+c ctrl+x ctrl+v ctrl+up ctrl+down ctrl+insert ctrl+delete ctrl+pageup ctrl+pagedown"

func TestNoTwoUsualKeysCollideAndTheWorkbenchLeavesTheOriginalsAlone(t *testing.T) {
	b, err := newGUI(testOptions(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, usual := range usualKeys() {
		for key := range strings.FieldsSeq(usual.key) {
			bound, err := newBinding(key, usual.line, b.table)
			if got := b.keys.lineOf(bound.chord); err != nil || got != usual.line {
				t.Errorf("%s gives %q, want %q: %v", key, got, usual.line, err)
			}
		}
	}
	for key := range strings.FieldsSeq(originalKeys) {
		c, err := parseChord(key)
		if line := b.keys.lineOf(c); err != nil || slices.ContainsFunc(workbenchKeys(), func(u usualKey) bool { return u.line == line }) {
			t.Errorf("the original's %s gives %q: %v", key, line, err)
		}
	}
	for _, key := range allKeys {
		c := chord{key, (ctrl | alt | shift) &^ modifierOf(key)}
		if again, err := parseChord(c.String()); again != c {
			t.Errorf("%v is read as %v: %v", c, again, err)
		}
	}
	for _, line := range []string{"bind hyper+l quit", "bind l nonsense", "bind l +forwards", "bind mouseleft quit", "bind"} {
		if _, err := b.table.Parse(line); err == nil {
			t.Errorf("%q is accepted", line)
		}
	}
}

func TestEveryKeyOfMovingAndOfTheCameraDoesSomethingOfItsOwn(t *testing.T) {
	r := newRig(t, testOptions(t))
	seen := map[frame.Hands]string{{}: "no key"}
	for _, usual := range slices.Concat(movingKeys, cameraKeys) {
		if !isHeld(usual.line) || usual.line == mouseLook || usual.line == mouseSwing {
			continue
		}
		r.do("bind v " + usual.line)
		key(imgui.KeyV, true)
		r.Frames(1)
		hands := r.Viewport.Hands
		if hands.Viewport = (frame.Size{}); seen[hands] != "" {
			t.Errorf("%s does the same as %s", usual.line, seen[hands])
		}
		seen[hands] = usual.line
		key(imgui.KeyV, false)
	}
}

func TestModifiers(t *testing.T) {
	r := newRig(t, testOptions(t))
	hold := func(down bool, keys ...imgui.Key) {
		for _, k := range keys {
			key(k, down)
		}
		r.Frames(2)
	}
	hold(true, imgui.KeyW)
	hold(true, imgui.ModShift, imgui.KeyLeftShift, imgui.ModCtrl, imgui.KeyLeftCtrl, imgui.KeyP)
	if r.controls() != (entity.Controls{Forward: true, Walk: true}) || !r.host.Paused() {
		t.Errorf("Ctrl+P while walking gives %+v, paused: %v", r.controls(), r.host.Paused())
	}
	hold(false, imgui.KeyW, imgui.ModShift, imgui.KeyLeftShift, imgui.KeyP)

	r.do("bind ctrl+s resume")
	hold(true, imgui.KeyS)
	if hold(false, imgui.ModCtrl, imgui.KeyLeftCtrl); r.controls().Stop || r.host.Paused() {
		t.Error("Ctrl+S gives no line, or turns into S when Ctrl comes up first")
	}
	if r.Press(imgui.ModAlt, imgui.KeyLeftAlt, imgui.KeyTab); r.typing() {
		t.Error("Alt+Tab opens the chat")
	}
}

func TestTheMouseFollowsThePreferencesAndTheWheelZooms(t *testing.T) {
	r := newRig(t, testOptions(t))
	r.do("set mouse_speed 200", "set invert_look on", "bind mouse4 +mouse_look")
	io, at := imgui.CurrentIO(), r.Find("world").Centre()
	io.AddMousePosEvent(at.X, at.Y)
	r.Frames(2)
	io.AddMouseWheelEvent(0, 2)
	if r.Frames(1); r.Viewport.Hands.Look.Zoom != -2 {
		t.Errorf("two notches give %+v", r.Viewport.Hands.Look)
	}
	io.AddMouseButtonEvent(3, true)
	r.Frames(2)
	io.AddMousePosEvent(at.X+40, at.Y+8)
	r.Frames(1)
	if h := r.Viewport.Hands; h.Controls.MouseTurn != 20 || h.Look.Tilt != -4 {
		t.Errorf("got %+v", h)
	}
	io.AddFocusEvent(false)
	if r.Frames(2); r.view.looking {
		t.Error("without the focus, the pointer is still held")
	}
}

func TestChangedKeysAreKeptBesideTheOwnersComments(t *testing.T) {
	options := testOptions(t)
	path := keysFile(options.Folders).Path
	fixture, _ := os.ReadFile("testdata/keys-v1.toml")
	written := string(fixture) + "'Ctrl+M' = 'nonsense'\n"
	if err := os.WriteFile(path, []byte(written), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Run("change", func(t *testing.T) {
		r := newRig(t, options)
		if r.keyFor("recall lifestone") != "Ctrl+L" || !r.hasKeys("+jump", "Space PadA Mouse4") || !strings.Contains(r.notes.String(), `line 8: there is no command "nonsense"`) {
			t.Errorf("got %v and %q", r.keys.bindings, r.notes.String())
		}
		r.Press(imgui.KeyF1)
		r.Click("W")
		if r.Press(imgui.KeyS); !strings.Contains(r.settings.keyEditor.news, `S is no longer the key for "Stop"`) {
			t.Errorf("the window says %q", r.settings.keyEditor.news)
		}
		r.Click("+ Stop")
		r.Press(imgui.ModCtrl, imgui.KeyRightCtrl)
		r.Click("+ Stop")
		r.Press(imgui.ModAlt, imgui.KeyLeftAlt, imgui.KeyV)
		r.Click("X")
		r.Press(imgui.KeyEscape)
		r.ClickAt(r.Find("Down").Centre(), imgui.MouseButtonRight)
		if r.Press(imgui.KeyEscape); r.settings.open {
			t.Error("Escape does not close the window")
		}
	})
	t.Run("again", func(t *testing.T) {
		r := newRig(t, options)
		if !r.hasKeys("+forward", "Up LeftStickUp S") || !r.hasKeys("+stop", "RightCtrl Alt+V") || !r.hasKeys("+backward", "X LeftStickDown") {
			t.Errorf("got %v", r.keys.bindings)
		}
		if text, _ := os.ReadFile(path); !strings.HasPrefix(string(text), written) {
			t.Errorf("the file is now\n%s", text)
		}
		r.do("settings keys")
		r.Click("Usual keys")
		if text, _ := os.ReadFile(path); !r.hasKeys("+forward", "Up LeftStickUp W") || !strings.HasSuffix(string(text), "[keys]\n# by the thumb\n'Ctrl+M' = 'nonsense'\n") {
			t.Errorf("after the reset the file is\n%s", text)
		}
	})
}

func (r *rig) hasKeys(line, want string) bool {
	return strings.Join(slice.Map(r.keys.chordsOf(line), chord.String), " ") == want
}

func TestTheSettingsWindowChangesAndKeepsEveryKindOfSetting(t *testing.T) {
	options := testOptions(t)
	r := newRig(t, options)
	r.do("layout player")
	r.Press(imgui.KeyF11)
	r.Click("cover")
	r.Click("As in the original")
	r.do("set far_radius 5")
	r.Click("Reset##far_radius")
	r.Click(soundTab)
	slider := r.Find("volume")
	r.ClickAt(ui.V(slider.Min.X+1, slider.Centre().Y), imgui.MouseButtonLeft)
	r.Press(imgui.ModAlt, imgui.KeyEnter)

	want := home.DefaultSettings()
	want.Layout, want.Client.Cover, want.Preferences.Volume, want.Preferences.Fullscreen = "player", frame.StyleRetail, 0, true
	if got, problems := options.Folders.LoadSettings(); got != want || problems != nil || r.prefs != want.Preferences || r.now().Settings != want.Client || !r.docks.bare {
		t.Errorf("the file has %+v (%q), and the window %+v and %+v", got, problems, r.prefs, r.now().Settings)
	}
	for _, k := range home.AllSettings() {
		tab, _, _ := labelOf(k)
		r.Click(tab)
		if r.Frames(2); !r.Has(k.Name) && !r.Has("##"+k.Name) {
			t.Errorf("%s is on no tab", k.Name)
		}
	}
}

func TestALayoutThatDoesNotExistIsNamedByLine(t *testing.T) {
	options := testOptions(t)
	if err := home.WriteFile(options.Folders.SettingsFile(), []byte("version = 1\nlayout = 'playr'\n")); err != nil {
		t.Fatal(err)
	}
	if r := startRig(t, options); !strings.Contains(r.notes.String(), "settings.toml, line 2: ") || r.docks.layout.Bare {
		t.Errorf("it says %q", r.notes.String())
	}
}
