package plugin

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/document"
	"portalscope/app/internal/star"
	"portalscope/world/kit/slice"
)

//go:embed shipped/*.star
var embedded embed.FS

var shipped, _ = fs.Sub(embedded, "shipped") // the name is sound

const maxPlugins = 64

// Folder is where the user's plug-ins are.
func (s *Set) Folder() string { return filepath.Join(s.options.Home, "plugins") }

var unfitForName = regexp.MustCompile(`[^\pL\pN_-]+`)

// nameOf is one word, for commands and the settings.
func nameOf(file string) string {
	stem := strings.ToLower(strings.TrimSuffix(file, filepath.Ext(file)))
	return fmt.Sprintf("%.40s", strings.Trim(unfitForName.ReplaceAllString(stem, "-"), "-"))
}

// listFiles gives each plug-in's path, which is empty for a shipped one. A file of the user's takes the place of that.
func (s *Set) listFiles() map[string]string {
	paths := map[string]string{}
	builtIn, _ := fs.ReadDir(shipped, ".")
	for _, entry := range builtIn {
		paths[nameOf(entry.Name())] = ""
	}
	own, _ := os.ReadDir(s.Folder()) // most users have none
	for _, entry := range own {
		file := entry.Name()
		if name := nameOf(file); isPlugin(file) && paths[name] == "" && len(paths) < maxPlugins {
			paths[name] = filepath.Join(s.Folder(), file)
		}
	}
	for _, entry := range own { // they are listed only to say what is wrong
		meant, misnamed := cutNotepadEnding(entry.Name())
		name := nameOf(meant)
		if _, taken := paths[name]; misnamed && !taken && isPlugin(meant) && len(paths) < maxPlugins {
			paths[name] = filepath.Join(s.Folder(), entry.Name())
		}
	}
	return paths
}

// isPlugin leaves out an editor's copies, and the files for others to load.
func isPlugin(file string) bool {
	return star.Is(file) && file[0] != '.' && file[0] != '_' && nameOf(file) != ""
}

// cutNotepadEnding takes off what Notepad adds to a name, and Windows then hides.
func cutNotepadEnding(file string) (meant string, found bool) {
	ending := filepath.Ext(file)
	return strings.TrimSuffix(file, ending), strings.EqualFold(ending, ".txt")
}

// scan takes up the files that have come, gone or been saved.
func (s *Set) scan() {
	s.scanned = time.Now()
	paths := s.listFiles()
	for _, p := range s.all {
		if _, there := paths[p.Name]; !there {
			p.stop()
		}
	}
	s.all = slice.Map(slices.Sorted(maps.Keys(paths)), func(name string) *Plugin {
		p, known := slice.Find(s.all, func(p *Plugin) bool { return p.Name == name })
		if !known {
			p = &Plugin{Name: name, set: s, choices: s.choicesOf(name)}
		}
		if !known || p.Path != paths[name] || p.Path != "" && p.stamp != stampOf(p.program.Paths) {
			p.read(paths[name])
			if known && p.run != nil {
				p.tell("Reloaded.")
			}
		}
		return p
	})
}

// stampOf changes when one of some files does.
func stampOf(paths []string) string {
	var stamp strings.Builder
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprint(&stamp, info.Size(), info.ModTime().UnixNano())
		}
		stamp.WriteByte(';')
	}
	return stamp.String()
}

func (p *Plugin) read(path string) {
	if p.Path = path; path == "" {
		p.program, p.mistake = star.ReadFS(shipped, p.Name+star.Extension, Names)
	} else {
		before := stampOf([]string{path}) // so that a save during the reading is not missed
		p.program, p.mistake = star.Read(path, Names)
		p.stamp = before + stampOf(p.program.Paths[1:])
	}
	if meant, misnamed := cutNotepadEnding(filepath.Base(path)); misnamed {
		p.mistake = fmt.Errorf("its file is named %s, though Windows may hide the end: rename it %s", filepath.Base(path), meant)
	}
	p.restart()
}

// copyOut puts a shipped plug-in in the user's folder, to be changed.
func (p *Plugin) copyOut() (path string, err error) {
	path = filepath.Join(p.set.Folder(), p.Name+star.Extension)
	if _, err := os.Lstat(path); p.Path != "" || !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s is in %s already", p.Name, p.set.Folder())
	}
	text, err := fs.ReadFile(shipped, p.Name+star.Extension)
	if err == nil {
		err = document.WriteFile(path, text)
	}
	p.set.scan()
	return path, err
}
