package shell

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/home"
	"portalscope/app/internal/argument"
	"portalscope/app/internal/document"
	"portalscope/app/internal/plaintext"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// binding is a key that gives a line. With no line it gives nothing.
type binding struct {
	chord chord
	line  string
}

func isHeld(line string) bool { return strings.HasPrefix(line, "+") }

func newBinding(key, line string, table *script.Table) (binding, error) {
	c, err := parseChord(key)
	if err != nil {
		return binding{}, err
	}
	if line = strings.TrimSpace(line); !isHeld(line) {
		_, err = table.Parse(line)
		return binding{c, line}, err
	}
	line = strings.ToLower(line)
	if known := slice.Map(usualKeys(), func(u usualKey) string { return u.line }); !slices.Contains(known, line) {
		err = fmt.Errorf("no key holds %.40q%s", line, plaintext.Suggest(line, known))
	}
	return binding{c, line}, err
}

// keymap is what every key does.
type keymap struct {
	bindings []binding
	lent     []binding // to plug-ins, where the user has no use for the key

	spent   map[imgui.Key]bool // down, but its press was not meant to hold anything
	holding []binding          // in this frame
}

func defaultKeymap() (m keymap) {
	for _, usual := range usualKeys() {
		for key := range strings.FieldsSeq(usual.key + " " + padKeys[usual.line]) {
			c, _ := parseChord(key)
			m.bind(binding{c, usual.line})
		}
	}
	return m
}

func (m *keymap) bind(b binding) {
	m.bindings = slices.DeleteFunc(m.bindings, func(old binding) bool { return old.chord == b.chord })
	if b.line != "" {
		m.bindings = append(m.bindings, b)
	}
}

func (m *keymap) lineOf(c chord) string {
	return slice.First(m.bindings, func(b binding) bool { return b.chord == c }).line
}

func (m *keymap) lineOrLent(c chord) string {
	return cmp.Or(m.lineOf(c), slice.First(m.lent, func(b binding) bool { return b.chord == c }).line)
}

func (m *keymap) chordsOf(line string) (chords []chord) {
	for _, b := range m.bindings {
		if b.line == line {
			chords = append(chords, b.chord)
		}
	}
	return chords
}

// keyFor names the first key that gives a line, if one does. A gamepad's come last.
func (m *keymap) keyFor(line string) string {
	chords := m.chordsOf(line)
	if len(chords) == 0 {
		return ""
	}
	return cmp.Or(slice.First(chords, func(c chord) bool { return !onPad(c.key) }), chords[0]).String()
}

// resolve finds what a key does now: the binding that has the most of the held modifiers.
// A held action ignores the others, so that running goes on through Ctrl+P. A line ignores
// only those that are busy holding something, as Shift is while it walks.
func (m *keymap) resolve(key imgui.Key) string {
	held, busy := heldModifiers()&^modifierOf(key), modifiers(0)
	for _, b := range m.bindings {
		if modifier := modifierOf(b.chord.key); modifier != 0 && isDown(b.chord.key) {
			busy |= modifier
		}
	}
	for ignored := range (trigger | ctrl | alt | shift) + 1 {
		if line := m.lineOrLent(chord{key, held &^ ignored}); line != "" && (isHeld(line) || ignored&held&^busy == 0) {
			return line
		}
	}
	return ""
}

// read takes in this frame's keys, and returns the lines of those that were pressed. Only
// stepping repeats. A mouse button counts if it went down over the world.
func (m *keymap) read(overWorld bool) (lines []string) {
	m.holding = m.holding[:0]
	if m.spent == nil {
		m.spent = map[imgui.Key]bool{}
	}
	for _, key := range allKeys {
		if !isDown(key) {
			delete(m.spent, key)
			continue
		}
		line, fresh := m.resolve(key), justPressed(key)
		if fresh {
			m.spent[key] = onMouse(key) && !overWorld || line != "" && !isHeld(line)
		}
		word, _ := argument.Cut(line)
		switch {
		case line == "" || fresh && onMouse(key) && !overWorld:
		case isHeld(line) && !m.spent[key]:
			m.holding = append(m.holding, binding{chord{key: key}, line})
		case isHeld(line):
		case fresh || (word == "forward" || word == "back") && imgui.IsKeyPressedBoolV(key, true):
			lines = append(lines, line)
		}
	}
	return lines
}

// release lets go of everything, as while the user types.
func (m *keymap) release() { m.holding = nil }

// down reports whether a key holds a line such as +forward in this frame.
func (m *keymap) down(line string) bool {
	return slices.ContainsFunc(m.holding, func(b binding) bool { return b.line == line })
}

// restoring lists the changes that bring the usual keys back. A line of the user's own stays, on a key that is free.
func (m *keymap) restoring() (changes []binding) {
	usual := defaultKeymap()
	for _, b := range m.bindings {
		if usual.lineOf(b.chord) == "" && usual.keyFor(b.line) != "" {
			changes = append(changes, binding{chord: b.chord})
		}
	}
	changed := slice.Filter(usual.bindings, func(b binding) bool { return m.lineOf(b.chord) != b.line })
	return append(changes, changed...)
}

const keysTable = "keys"

// keysFile holds only the differences from the usual keys.
func keysFile(folders home.Folders) document.File {
	return document.File{
		Path: filepath.Join(folders.Config, "keys.toml"), Version: 1,
		Comment: "The keys that differ from Portalscope's usual ones. An empty line takes a key away.",
	}
}

// load returns a sentence for each thing that was wrong. One bad binding costs only itself.
func (m *keymap) load(folders home.Folders, table *script.Table) (problems []string) {
	misplaced := errors.New("keys stand under the header [" + keysTable + "]")
	return keysFile(folders).Read(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			d.Fault(e.Line, misplaced)
		}
		for _, t := range d.Tables {
			if t.Name != keysTable {
				d.Fault(t.Line, misplaced)
				continue
			}
			for _, e := range t.Entries {
				b, err := newBinding(e.Key, e.Value, table)
				if d.Fault(e.Line, err); err == nil {
					m.bind(b)
				}
			}
		}
	})
}

// saveKeys writes changes, each of another chord, into the file and leaves the rest of it.
func saveKeys(folders home.Folders, changes []binding) error {
	usual := defaultKeymap()
	err := keysFile(folders).Change(func(d *document.Document) {
		keys := slice.First(d.Tables, func(t *document.Table) bool { return t.Name == keysTable })
		if keys == nil {
			keys = d.AddTable("[" + keysTable + "]")
		}
		for _, b := range changes {
			needed := b.line != usual.lineOf(b.chord)
			for _, e := range keys.Entries {
				if c, err := parseChord(e.Key); err != nil || c != b.chord {
					continue
				}
				if needed {
					d.Replace(e, document.Text(b.line))
				} else {
					d.Remove(e)
				}
				needed = false
			}
			if needed {
				d.Set(keys, b.chord.String(), document.Text(b.line))
			}
		}
	})
	if err != nil {
		return fmt.Errorf("the key was not saved: %w", err)
	}
	return nil
}

// rebind changes keys, and except for a script saves them.
func (k *keyboard) rebind(changes ...binding) error {
	for _, change := range changes {
		k.bind(change)
	}
	if k.scripted || len(changes) == 0 {
		return nil
	}
	return saveKeys(k.Folders, changes)
}

func (k *keyboard) parseBind(args string) (script.Action, error) {
	name, line := argument.Cut(args)
	switch {
	case name == "":
		return nil, errors.New("write it as: bind KEY [LINE], such as: bind ctrl+l recall lifestone")
	case strings.EqualFold(args, "reset"):
		return func(*script.Session) (script.Wait, error) { return nil, k.rebind(k.restoring()...) }, nil
	}
	change, err := newBinding(name, line, k.table)
	return func(*script.Session) (script.Wait, error) {
		if old := k.lineOf(change.chord); old != "" && old != change.line {
			k.news.add(logLine, lostKey(change.chord, old))
		}
		return nil, k.rebind(change)
	}, err
}

func lostKey(c chord, line string) string {
	return fmt.Sprintf("%v is no longer the key for %q.", c, describe(line))
}
