package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/pelletier/go-toml/v2"

	"portalscope/app/home"
	"portalscope/app/internal/plaintext"
	"portalscope/app/script"
)

// chord is a key with the modifiers that are held with it.
type chord struct {
	key              imgui.Key
	ctrl, shift, alt bool
}

// keyNames are the keys that can be named, by their place on a US keyboard.
var keyNames = func() map[string]imgui.Key {
	names := map[string]imgui.Key{
		"escape": imgui.KeyEscape, "enter": imgui.KeyEnter, "tab": imgui.KeyTab, "space": imgui.KeySpace, "backspace": imgui.KeyBackspace,
		"insert": imgui.KeyInsert, "delete": imgui.KeyDelete, "home": imgui.KeyHome, "end": imgui.KeyEnd,
		"pageup": imgui.KeyPageUp, "pagedown": imgui.KeyPageDown, "pause": imgui.KeyPause,
		"up": imgui.KeyUpArrow, "down": imgui.KeyDownArrow, "left": imgui.KeyLeftArrow, "right": imgui.KeyRightArrow,
		"`": imgui.KeyGraveAccent, "-": imgui.KeyMinus, "=": imgui.KeyEqual, "[": imgui.KeyLeftBracket, "]": imgui.KeyRightBracket,
		`\`: imgui.KeyBackslash, ";": imgui.KeySemicolon, "'": imgui.KeyApostrophe, ",": imgui.KeyComma, ".": imgui.KeyPeriod, "/": imgui.KeySlash,
		"keypad.": imgui.KeyKeypadDecimal, "keypad*": imgui.KeyKeypadMultiply, "keypadenter": imgui.KeyKeypadEnter,
	}
	for i := range imgui.Key(26) {
		names[string('a'+rune(i))] = imgui.KeyA + i
	}
	for i := range imgui.Key(10) {
		names[fmt.Sprint(int(i))], names[fmt.Sprint("keypad", int(i))] = imgui.Key0+i, imgui.KeyKeypad0+i
	}
	for i := range imgui.Key(12) {
		names[fmt.Sprint("f", int(i+1))] = imgui.KeyF1 + i
	}
	return names
}()

func parseChord(text string) (c chord, err error) {
	parts := strings.Split(strings.ToLower(text), "+")
	modifiers := map[string]*bool{"ctrl": &c.ctrl, "shift": &c.shift, "alt": &c.alt}
	for _, part := range parts[:len(parts)-1] {
		if modifiers[part] == nil {
			return c, fmt.Errorf("%.40q is not ctrl, shift or alt", part)
		}
		*modifiers[part] = true
	}
	name := parts[len(parts)-1]
	if c.key = keyNames[name]; c.key == 0 {
		return c, fmt.Errorf("there is no key %.40q%s", name, plaintext.Suggest(name, slices.Sorted(maps.Keys(keyNames))))
	}
	return c, nil
}

// String is what parseChord reads, in the letter case of a menu.
func (c chord) String() string {
	var text string
	for i, held := range []bool{c.ctrl, c.shift, c.alt} {
		if held {
			text += []string{"Ctrl+", "Shift+", "Alt+"}[i]
		}
	}
	for name, key := range keyNames {
		if key == c.key {
			text += strings.ToUpper(name[:1]) + name[1:]
		}
	}
	return text
}

// withHeldModifiers is the chord that pressing a key now makes.
func withHeldModifiers(key imgui.Key) chord {
	io := imgui.CurrentIO()
	return chord{key, io.KeyCtrl(), io.KeyShift(), io.KeyAlt()}
}

// binding is a key that gives a line.
type binding struct {
	chord chord
	line  string
}

func newBinding(key, line string, table *script.Table) (binding, error) {
	c, err := parseChord(key)
	if err != nil {
		return binding{}, err
	}
	if does := gameUseOf(c); does != "" && line != "" {
		return binding{}, fmt.Errorf("%v is the game's key for %q: add ctrl, or choose another", c, does)
	}
	_, err = table.Parse(line)
	return binding{c, line}, err
}

type recall struct{ word, title string }

// recalls are the game's seven, in the order of their keys.
var recalls = []recall{
	{"lifestone", "Lifestone"}, {"house", "House"}, {"mansion", "Mansion"}, {"marketplace", "Marketplace"},
	{"hometown", "Allegiance hometown"}, {"pkarena", "PK arena"}, {"pklarena", "PK Lite arena"},
}

// usualKey is a built-in binding.
type usualKey struct{ key, line, does string }

// usualKeys keep off the F row, which players know as the game's panels.
func usualKeys() []usualKey {
	keys := []usualKey{
		{"p", "toggle pause", "Pause or resume"},
		{".", "forward", "One frame forward"},
		{",", "back", "One frame back"},
		{"shift+.", "forward 10", "Ten frames forward"},
		{"shift+,", "back 10", "Ten frames back"},
		{"`", "toggle workbench", "Show or hide the workbench"},
		{"n", "toggle names", "Names over objects"},
		{"ctrl+f", "fly", "Freeze the viewer and fly around it, or return"},
		{"r", "interact", "Use the selection, or the nearest thing"},
		{"escape", "select none", "Clear the selection"},
		{"keypad.", "toggle first_person", "First person"},
		{"keypadenter", "toggle overhead", "View from above"},
		{"ctrl+b", "bugfile", "Save a bug file"},
		{"ctrl+o", "replay", "Open a recording or a capture"},
		{"ctrl+k", "panel Keys", "This list"},
		{"shift+escape", "logoff", "Log off"},
		{"ctrl+q", "quit", "Quit"},
	}
	for i, recall := range recalls {
		keys = append(keys, usualKey{fmt.Sprint("ctrl+", i+1), "recall " + recall.word, "Recall: " + recall.title})
	}
	return keys
}

// keymap is the keys that give lines.
type keymap struct {
	bindings []binding
	unread   [][2]string // keys and lines of the file that were wrong, and are left for their owner to mend
	learning string      // the line whose new key is being waited for
	listened int32       // the last ImGui frame in which the list of keys was shown
}

func defaultKeymap() (m keymap) {
	for _, usual := range usualKeys() {
		c, _ := parseChord(usual.key)
		m.bind(binding{c, usual.line})
	}
	return m
}

func (m *keymap) bind(b binding) {
	m.bindings = slices.DeleteFunc(m.bindings, func(old binding) bool { return old.chord == b.chord })
	if b.line != "" {
		m.bindings = append(m.bindings, b)
	}
}

// keyFor names the key that gives a line, if one does.
func (m *keymap) keyFor(line string) string {
	for _, b := range slices.Backward(m.bindings) {
		if b.line == line {
			return b.chord.String()
		}
	}
	return ""
}

// pressed lists the lines of this frame's keys. Only stepping repeats while its key is held.
func (m *keymap) pressed() (lines []string) {
	for _, b := range m.bindings {
		repeats := strings.HasPrefix(b.line, "forward") || strings.HasPrefix(b.line, "back")
		if imgui.IsKeyPressedBoolV(b.chord.key, repeats) && withHeldModifiers(b.chord.key) == b.chord {
			lines = append(lines, b.line)
		}
	}
	return lines
}

const (
	keysVersion = 1
	maxKeysSize = 1 << 20
)

// keysFile holds only the differences from the usual keys; an empty line unbinds.
type keysFile struct {
	Version int               `toml:"version"`
	Keys    map[string]string `toml:"keys"`
}

func keysPath(folders home.Folders) string { return filepath.Join(folders.Config, "keys.toml") }

// load returns a sentence for each thing that was wrong. One bad binding costs only itself.
func (m *keymap) load(folders home.Folders, table *script.Table) (problems []string) {
	path := keysPath(folders)
	source, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return []string{fmt.Sprintf("The usual keys are in use: %v.", err)}
	}
	var file keysFile
	text, err := plaintext.Read(source, maxKeysSize)
	source.Close()
	if err == nil {
		err = toml.Unmarshal([]byte(text), &file)
	}
	if err != nil {
		problem := fmt.Sprintf("%s is damaged (%v), so the usual keys are in use", path, err)
		if aside, err := home.SetAside(path); err == nil {
			problem += "; it was kept as " + filepath.Base(aside)
		}
		return []string{problem + "."}
	}
	if file.Version > keysVersion {
		problems = append(problems, fmt.Sprintf("%s is of version %d; this build knows version %d, and reads what it can.", path, file.Version, keysVersion))
	}
	for _, key := range slices.Sorted(maps.Keys(file.Keys)) {
		if b, err := newBinding(key, file.Keys[key], table); err != nil {
			problems = append(problems, fmt.Sprintf("%s, key %.40q: %v", path, key, err))
			m.unread = append(m.unread, [2]string{key, file.Keys[key]})
		} else {
			m.bind(b)
		}
	}
	return problems
}

func (m *keymap) save(folders home.Folders) error {
	file, usual := keysFile{keysVersion, map[string]string{}}, defaultKeymap()
	for _, entry := range m.unread {
		file.Keys[entry[0]] = entry[1]
	}
	for _, b := range usual.bindings {
		if !slices.Contains(m.bindings, b) {
			file.Keys[b.chord.String()] = ""
		}
	}
	for _, b := range m.bindings {
		if !slices.Contains(usual.bindings, b) {
			file.Keys[b.chord.String()] = b.line
		}
	}
	data, err := toml.Marshal(file)
	if err != nil {
		return err
	}
	return home.WriteFile(keysPath(folders), data)
}
