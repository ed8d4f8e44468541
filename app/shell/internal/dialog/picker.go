package dialog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/home"
	"portalscope/panels/ui"
)

// Picker is a path that can be typed, above what its folder holds.
type Picker struct {
	Typed string
	// Remark, if set, is what to show beside a file's name. It is asked in each frame, for the files in view.
	Remark func(path string) string

	wants   func(name string) bool // the files that are listed too; nil when a folder is being chosen
	listed  string                 // the path of which the rest is true
	entries []entry
	problem error
}

type entry struct {
	name  string
	isDir bool
}

// Start begins at a path, or at the nearest folder above it that exists. With wants it picks
// a file, and without, a folder.
func (p *Picker) Start(path string, wants func(name string) bool) {
	if path == "" {
		path, _ = os.UserHomeDir()
	}
	path, _ = filepath.Abs(path)
	for info, err := os.Stat(path); (err != nil || !info.IsDir() && wants == nil) && path != filepath.Dir(path); info, err = os.Stat(path) {
		path = filepath.Dir(path)
	}
	*p = Picker{Typed: path, wants: wants}
}

// Path is what was typed, without the quotes that file managers add when they copy one.
func (p *Picker) Path() string {
	path, _ := home.Path(p.Typed) // what is no path is none
	if full, err := filepath.Abs(path); err == nil && path != "" {
		return full
	}
	return path
}

// folder is the path, or the folder of the file that it names.
func (p *Picker) folder() string {
	if p.wants != nil && p.wants(p.Path()) {
		return filepath.Dir(p.Path())
	}
	return p.Path()
}

// Holds reports whether the folder that is shown has a file of a name, in any letter case.
func (p *Picker) Holds(name string) bool {
	return slices.ContainsFunc(p.entries, func(e entry) bool { return !e.isDir && strings.EqualFold(e.name, name) })
}

func (p *Picker) list() {
	p.listed, p.entries = p.folder(), nil
	var entries []os.DirEntry
	entries, p.problem = os.ReadDir(p.listed)
	for _, e := range entries {
		isDir := e.IsDir()
		if e.Type()&os.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(p.listed, e.Name()))
			isDir = err == nil && info.IsDir()
		}
		p.entries = append(p.entries, entry{e.Name(), isDir})
	}
	slices.SortStableFunc(p.entries, func(a, b entry) int {
		return strings.Compare(sortKey(a), sortKey(b))
	})
}

// sortKey puts folders before files, and hidden ones last among each.
func sortKey(e entry) string {
	key := strings.ToLower(e.name)
	if strings.HasPrefix(key, ".") {
		key = "~" + key
	}
	if e.isDir {
		return "0" + key
	}
	return "1" + key
}

// Draw reports Enter in the path, or a double click on a file.
func (p *Picker) Draw() (entered bool) {
	entered = ui.Field("folder", "A path", &p.Typed, -ui.ButtonWidth("Up")-ui.Px(8))
	imgui.SameLine()
	if ui.Button("Up", "Goes to the folder above") {
		p.Typed = filepath.Dir(p.folder())
	}
	if p.listed != p.folder() {
		p.list()
	}
	shown := slices.DeleteFunc(slices.Clone(p.entries), func(e entry) bool { return !e.isDir && (p.wants == nil || !p.wants(e.name)) })
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(5))
	imgui.BeginChildStrV("folders", ui.V(0, min(ui.Px(200), imgui.MainViewport().Size().Y/4)), imgui.ChildFlagsFrameStyle, 0)
	ui.Clipped(len(shown), imgui.TextLineHeightWithSpacing(), func(i int) {
		imgui.PushIDInt(int32(i))
		path, label := filepath.Join(p.listed, shown[i].name), shown[i].name
		if shown[i].isDir && p.wants != nil {
			label += string(filepath.Separator)
		}
		if ui.Choice(label, p.Typed == path) {
			entered = entered || !shown[i].isDir && p.Typed == path && imgui.CurrentIO().MouseClickedLastCount()[0] == 2
			p.Typed = path
		}
		if p.Remark != nil && !shown[i].isDir {
			imgui.SameLineV(0, ui.Px(12))
			ui.Dim(p.Remark(path))
		}
		imgui.PopID()
	})
	if p.problem != nil {
		ui.Empty(p.problem.Error())
	} else if len(shown) == 0 && p.wants == nil {
		ui.Empty("There are no folders in this one.")
	} else if len(shown) == 0 {
		ui.Empty("There is nothing to choose in this folder.")
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	return entered
}
