package shell

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/setting"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// The tabs of the settings window.
const (
	displayTab  = "Display"
	soundTab    = "Sound"
	controlsTab = "Controls"
	chatTab     = "Chat"
	keysTab     = "Keys"
	engineTab   = "Engine"
)

var settingsTabs = slices.Concat([]string{displayTab, soundTab, controlsTab, chatTab}, hud.SettingsTabs(), []string{keysTab, pluginsTab, engineTab})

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
	if !w.open || !w.focused || w.keyEditor.isLearning() || w.keyEditor.choosing && w.tab == keysTab || imgui.CurrentIO().WantTextInput() || !justPressed(imgui.KeyEscape) && !justPressed(imgui.KeyGamepadFaceRight) {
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
	places := map[string]int{}
	rows := slice.Filter(home.AllSettings(), func(row home.Setting) bool {
		its, place, _ := labelOf(row)
		places[row.Name] = place
		return its == tab
	})
	slices.SortStableFunc(rows, func(a, b home.Setting) int { return places[a.Name] - places[b.Name] })
	if tab == engineTab {
		ui.Wrapped(ui.Warn, "For developers. Some of these bring bugs back on purpose; a player needs none of them.")
	}
	imgui.BeginChildStrV("rows", ui.V(0, 0), 0, imgui.WindowFlagsNoNavInputs) // the tabs stay while these scroll
	defer imgui.EndChild()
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
	tab, _, label := labelOf(row)
	ui.Text(label.title)
	ui.Tip("In the console: set " + row.Name + " VALUE")
	imgui.SetCursorPosY(imgui.CursorPosY() - ui.Px(4))
	ui.Note(label.help)
	ui.Next()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-ui.ButtonWidth("Reset")-ui.Px(8), ui.Px(60)))
	switch {
	case row.IsToggle():
		on := was == "on"
		changed = ui.Checkbox("##"+row.Name, &on, "")
		value = setting.OnOff(on)
	case len(row.Choices) > 0:
		value, changed = drawChoices(row, was)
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
		if tab == soundTab || row.Name == "brightness" {
			w.prefer(row, value) // it is heard or seen during the drag
		}
	}
	if was != usual {
		imgui.SameLine()
		if ui.Button("Reset##"+row.Name, "Back to "+cmp.Or(choiceTitles[usual], usual)) {
			return usual, true
		}
	}
	return value, changed
}

func drawChoices(row home.Setting, chosen string) (value string, changed bool) {
	title := func(choice string) string { return cmp.Or(choiceTitles[choice], choice) }
	picked, changed := ui.Combo(row.Name, title(chosen), slice.Map(row.Choices, title))
	return slice.First(row.Choices, func(choice string) bool { return title(choice) == picked }), changed
}
