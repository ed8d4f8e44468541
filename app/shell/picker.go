package shell

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
	"portalscope/world/dat"
)

// folderPicker is a path that can be typed, above the folders that it holds.
type folderPicker struct {
	typed    string
	remember bool
	wants    func(name string) bool // the files that are listed too; nil when a folder is being chosen

	listed  string // the path of which the rest is true
	folders []string
	hasDats bool
	problem error
}

// start begins at a folder, or at the nearest above it that exists.
func (p *folderPicker) start(dir string) {
	if dir == "" {
		dir, _ = os.UserHomeDir()
	}
	dir, _ = filepath.Abs(dir)
	for info, err := os.Stat(dir); (err != nil || !info.IsDir()) && dir != filepath.Dir(dir); info, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	*p = folderPicker{typed: dir, remember: true}
}

// path is what was typed, without the quotes that file managers add when they copy one.
func (p *folderPicker) path() string {
	path := strings.Trim(strings.TrimSpace(p.typed), `"`)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		dir, _ := os.UserHomeDir()
		path = filepath.Join(dir, rest)
	}
	if full, err := filepath.Abs(path); err == nil && path != "" {
		return full
	}
	return path
}

// folder is the path, or the folder of the file that it names.
func (p *folderPicker) folder() string {
	if p.wants != nil && p.wants(p.path()) {
		return filepath.Dir(p.path())
	}
	return p.path()
}

func (p *folderPicker) list() {
	p.listed, p.folders, p.hasDats = p.folder(), nil, false
	var entries []os.DirEntry
	entries, p.problem = os.ReadDir(p.listed)
	for _, entry := range entries {
		isDir := entry.IsDir()
		if entry.Type()&os.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(p.listed, entry.Name()))
			isDir = err == nil && info.IsDir()
		}
		if isDir || p.wants != nil && p.wants(entry.Name()) {
			p.folders = append(p.folders, entry.Name())
		}
		p.hasDats = p.hasDats || strings.EqualFold(entry.Name(), dat.PortalFile.String())
	}
}

// draw reports Enter in the path.
func (p *folderPicker) draw() (entered bool) {
	entered = ui.Field("folder", "A path", &p.typed, -ui.ButtonWidth("Up")-ui.Px(8))
	imgui.SameLine()
	if ui.Button("Up", "Goes to the folder above") {
		p.typed = filepath.Dir(p.folder())
	}
	if p.listed != p.folder() {
		p.list()
	}
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(5))
	imgui.BeginChildStrV("folders", ui.V(0, min(ui.Px(200), imgui.MainViewport().Size().Y/3)), imgui.ChildFlagsFrameStyle, 0)
	ui.Clipped(len(p.folders), imgui.TextLineHeightWithSpacing(), func(i int) {
		imgui.PushIDInt(int32(i))
		if ui.Choice(p.folders[i], p.typed == filepath.Join(p.listed, p.folders[i])) {
			p.typed = filepath.Join(p.listed, p.folders[i])
		}
		imgui.PopID()
	})
	if p.problem != nil {
		ui.Empty(p.problem.Error())
	} else if len(p.folders) == 0 {
		ui.Empty("There is nothing to choose in this folder.")
	}
	imgui.EndChild()
	imgui.PopStyleVar()
	if p.wants != nil {
		return entered
	}
	if p.hasDats {
		ui.Dot(ui.Good, ui.Ink, "This folder has "+dat.PortalFile.String())
	} else {
		ui.Dot(ui.Rule, ui.Muted, "This folder has no "+dat.PortalFile.String())
	}
	return entered
}
