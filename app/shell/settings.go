package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/setting"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
)

// The tabs of the settings window.
const (
	displayTab  = "Display"
	soundTab    = "Sound"
	controlsTab = "Controls"
	keysTab     = "Keys"
	engineTab   = "Engine"
)

var settingsTabs = slices.Concat([]string{displayTab, soundTab, controlsTab}, hud.SettingsTabs(), []string{keysTab, pluginsTab, engineTab})

// settingsOn places the settings that players change. All others are on the engine's tab.
var settingsOn = map[string][]string{
	displayTab:  {"fullscreen", "ui_scale", "render_scale", "anti_aliasing", "near_radius", "far_radius", "cover", "hour"},
	soundTab:    {"volume", "effects_volume", "ambience_volume", "interface_volume", "mute_in_background"},
	controlsTab: {"mouse_speed", "invert_look", "camera", "reconnect"},
}

// settingsWindow floats over whatever else is shown: the workbench, the bare world or the login screen.
type settingsWindow struct {
	*shared
	docks     *docks
	hud       *hudLayer
	plugins   *plugins
	nextWorld *frame.Settings // those with which the next world opens

	keyEditor   keyEditor
	open, raise bool
	focused     bool   // in the last frame
	tab         string // the one in front
	turnTo      string

	dragging string // the setting whose slider is held, and has not been given yet
	dragged  int
}

// takesEscape closes the window on Escape, and reports whether it did.
func (w *settingsWindow) takesEscape() bool {
	if !w.open || !w.focused || w.keyEditor.isLearning() || imgui.CurrentIO().WantTextInput() || !justPressed(imgui.KeyEscape) {
		return false
	}
	w.open = false
	return true
}

func (w *settingsWindow) current() home.Settings {
	if w.host == nil {
		return home.Settings{Client: *w.nextWorld, Preferences: w.prefs}
	}
	return home.Settings{Client: w.host.Settings(), Preferences: w.prefs}
}

func tabOf(name string) string {
	for tab, names := range settingsOn {
		if slices.Contains(names, name) {
			return tab
		}
	}
	return engineTab
}

func (w *settingsWindow) draw() {
	screen := imgui.MainViewport()
	if !w.open {
		return
	}
	size := ui.V(min(ui.Px(660), screen.Size().X), min(ui.Px(560), screen.Size().Y))
	if w.raise {
		imgui.SetNextWindowFocus()
	}
	if last := imgui.InternalFindWindowByName("Settings"); w.raise || last.CData == nil || last.Size() != size {
		imgui.SetNextWindowPosV(screen.Center(), 0, ui.V(0.5, 0.5))
	}
	imgui.SetNextWindowSize(size)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(16), ui.Px(12)))
	imgui.PushStyleColorU32(imgui.ColBorder, ui.Rule.Mix(ui.Muted, 0.35).U32())
	imgui.BeginV("Settings", &w.open, plainWindow|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	w.raise, w.focused = false, imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows)
	dialog.Tabs(settingsTabs, w.turnTo, w.drawTab)
	w.turnTo = ""
	imgui.End()
}

func (w *settingsWindow) drawTab(tab string) {
	w.tab = tab
	switch {
	case tab == pluginsTab:
		w.plugins.drawTab()
	case tab == keysTab:
		w.keyEditor.draw()
	case slices.Contains(hud.SettingsTabs(), tab):
		w.hud.drawTab(tab)
	default:
		w.drawRows(tab)
	}
}

func (w *settingsWindow) drawRows(tab string) {
	rows := slices.DeleteFunc(home.AllSettings(), func(row home.Setting) bool { return tabOf(row.Name) != tab })
	slices.SortStableFunc(rows, func(a, b home.Setting) int {
		return slices.Index(settingsOn[tab], a.Name) - slices.Index(settingsOn[tab], b.Name)
	})
	dialog.Grid(tab, 0, 8, []float32{58, 42}, func() {
		for _, row := range rows {
			if value, changed := w.drawRow(row); changed {
				w.Run("keep " + row.Name + " " + value)
			}
		}
	})
	imgui.Spacing()
	if w.host != nil && w.host.Paused() {
		ui.Wrapped(ui.Warn, "Paused: a change to the world or its picture shows from the next new frame.")
	}
	ui.Note("Ctrl+click a slider to type its value. Changes are kept in " + w.Folders.SettingsFile())
}

func (w *settingsWindow) drawRow(row home.Setting) (value string, changed bool) {
	was, usual := row.Get(w.current()), row.Get(home.DefaultSettings())
	imgui.TableNextRow()
	ui.Next()
	ui.Text(strings.NewReplacer("_", " ", "Ui_", "UI ", "Fullscreen", "Full screen", "Anti_", "Anti-").Replace(strings.ToUpper(row.Name[:1]) + row.Name[1:]))
	ui.Tip("In the console: set " + row.Name + " VALUE")
	imgui.SetCursorPosY(imgui.CursorPosY() - ui.Px(4))
	ui.Note(row.Help)
	ui.Next()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-ui.ButtonWidth("Reset")-ui.Px(8), ui.Px(60)))
	switch {
	case row.IsToggle():
		on := was == "on"
		changed = ui.Checkbox("##"+row.Name, &on, "")
		value = setting.OnOff(on)
	case len(row.Choices) > 0:
		value, changed = ui.Combo(row.Name, was, row.Choices)
	default:
		n, _ := strconv.Atoi(was)
		if w.dragging == row.Name {
			n, w.dragging = w.dragged, ""
		}
		changed = ui.Slider(row.Name, &n, row.Min, row.Max)
		value = strconv.Itoa(n)
		if imgui.IsItemActive() {
			w.dragging, w.dragged = row.Name, n
		}
		if tabOf(row.Name) == soundTab {
			w.prefer(row, value) // it is heard during the drag
		}
	}
	if was != usual {
		imgui.SameLine()
		if ui.Button("Reset##"+row.Name, "Back to "+usual) {
			return usual, true
		}
	}
	return value, changed
}
