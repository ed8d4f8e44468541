package shell

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"portalscope/app/home"
	"portalscope/app/internal/keyfile"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// keyImport is what a .keymap file comes to.
type keyImport struct {
	changes []binding // each of another chord
	taken   int
	leftOut []string
}

func isKeymapName(name string) bool { return strings.EqualFold(filepath.Ext(name), ".keymap") }

func readKeymap(path string) ([]keyfile.Binding, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	bindings, err := keyfile.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s was not used: %w", path, err)
	}
	return bindings, nil
}

// translate takes the bindings of play. A key that the file frees is freed here too.
func (k *keyboard) translate(bindings []keyfile.Binding) (result keyImport) {
	rank := func(b keyfile.Binding) int {
		return slices.IndexFunc(originalGroups, func(group string) bool { return strings.EqualFold(group, b.Group) })
	}
	bindings = slice.Filter(bindings, func(b keyfile.Binding) bool { return rank(b) >= 0 })
	slices.SortStableFunc(bindings, func(a, b keyfile.Binding) int { return cmp.Compare(rank(a), rank(b)) })
	var wanted keymap
	var freed []chord
	for _, b := range bindings {
		c, named := originalChord(b)
		line, held := k.lineForAction(b.Action), wanted.lineOf(c)
		switch {
		case strings.EqualFold(b.Action, "DoNothing"):
			if named {
				slice.Intern(&freed, c)
			}
		case !named:
			slice.Intern(&result.leftOut, fmt.Sprintf("%.40s on %.40s", b.Action, b.Name))
		case line != "" && held == "":
			wanted.bind(binding{c, line})
		case line == "" || held != line && held != strings.Replace(line, "quick", "hotkey", 1):
			slice.Intern(&result.leftOut, fmt.Sprintf("%.40s on %v", b.Action, c))
		}
	}
	result.changes, result.taken = wanted.bindings, len(wanted.bindings)
	for _, c := range freed {
		if line := k.lineOf(c); wanted.lineOf(c) == "" && line != "" && !isWorkbenchLine(line) {
			result.changes = append(result.changes, binding{chord: c})
		}
	}
	return result
}

// lineForAction is empty for an action that Portalscope lacks.
func (k *keyboard) lineForAction(action string) string {
	for name, line := range originalActions {
		if !strings.EqualFold(name, action) {
			continue
		}
		if _, err := newBinding("a", line, k.table); err == nil {
			return line
		}
	}
	return k.gestureLine(action)
}

// gestureLine needs a world, whose files have the word for each gesture.
func (k *keyboard) gestureLine(action string) string {
	if k.host == nil {
		return ""
	}
	poses, err := k.host.Library().Set().PoseTable()
	if err != nil {
		return ""
	}
	if pose, ok := slice.Find(poses.Commands, func(c dat.PoseCommand) bool { return strings.EqualFold(c.Gesture, action) }); ok {
		return "say *" + pose.Typed + "*"
	}
	return ""
}

// importKeys changes nothing unless the whole file can be read. It returns what the user should be told.
func (k *keyboard) importKeys(path string) (string, error) {
	bindings, err := readKeymap(path)
	if err != nil {
		return "", err
	}
	result := k.translate(bindings)
	told := fmt.Sprintf("Took %s from %s.", ui.Count(result.taken, "key"), filepath.Base(path))
	for _, change := range result.changes {
		if old := k.lineOf(change.chord); old != change.line && len(k.chordsOf(old)) == 1 && !result.gives(old) {
			told += " " + lostKey(change.chord, old)
		}
	}
	if len(result.leftOut) > 0 {
		told += " Left out: " + strings.Join(result.leftOut, ", ") + "."
	}
	return told, k.rebind(result.changes...)
}

func (i *keyImport) gives(line string) bool {
	return slices.ContainsFunc(i.changes, func(b binding) bool { return b.line == line })
}

func (w *settingsWindow) parseKeymap(args string) (script.Action, error) {
	if args == "" {
		return atOnce(func() {
			w.open, w.raise, w.turnTo, w.docks.age = true, true, keysTab, 0
			w.keyEditor.askForFile()
		}), nil
	}
	return script.OneText(func(text string) (script.Action, error) {
		path, err := home.Path(text)
		return func(s *script.Session) (script.Wait, error) {
			told, err := w.keyEditor.keys.importKeys(path)
			if told != "" {
				fmt.Fprintln(s.Out, oneLine(told))
				w.news.toasts.add(logLine, told)
			}
			return nil, err
		}, err
	})(args)
}

// askForFile starts where the original client keeps them.
func (e *keyEditor) askForFile() {
	e.choosing, e.news = true, ""
	e.picker.Start(filepath.Join(xdg.UserDirs.Documents, "Asheron's Call"), isKeymapName)
}

func (e *keyEditor) drawFileChoice() {
	ui.Wrapped(ui.Muted, "Choose a .keymap file of the original client. It keeps them in Documents, under Asheron's Call.")
	take := func() {
		told, err := e.keys.importKeys(e.picker.Path())
		e.news, e.choosing = told, err != nil
		if err != nil {
			e.news = err.Error()
		}
	}
	entered := e.picker.Draw()
	dialog.Foot(e.news, "Use these keys", entered, take, func() { e.choosing, e.news = false, "" })
}
