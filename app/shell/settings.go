package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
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

var settingsTabs = slices.Concat([]string{displayTab, soundTab, controlsTab}, hud.SettingsTabs(), []string{keysTab, engineTab})

// settingsOn places the settings that players change. All others are on the engine's tab.
var settingsOn = map[string][]string{
	displayTab:  {"fullscreen", "ui_scale", "render_scale", "anti_aliasing", "near_radius", "far_radius", "cover", "hour"},
	soundTab:    {"volume", "effects_volume", "ambience_volume", "interface_volume", "mute_in_background"},
	controlsTab: {"mouse_speed", "invert_look", "camera", "reconnect"},
}

// settingsWindow floats over whatever else is shown: the workbench, the bare world or the login screen.
type settingsWindow struct {
	keyEditor
	open, raise bool
	focused     bool   // in the last frame
	tab         string // the one in front
	turnTo      string

	dragging string // the setting whose slider is held, and has not been given yet
	dragged  int
}

// takesEscape closes the window on Escape, and reports whether it did.
func (w *settingsWindow) takesEscape() bool {
	if !w.open || !w.focused || w.isLearning() || imgui.CurrentIO().WantTextInput() || !justPressed(imgui.KeyEscape) {
		return false
	}
	w.open = false
	return true
}

// knob is a setting or a preference, as the window shows it.
type knob struct {
	name, help, value, usual string
	choices                  []string
	isToggle                 bool
	min, max                 int
}

func (b *bench) knobs() (all []knob) {
	client := b.opened.Settings
	if b.host != nil {
		client = b.host.Settings()
	}
	for _, p := range home.AllPreferences() {
		all = append(all, knob{p.Name, p.Help, p.Get(b.prefs), p.Get(home.DefaultPreferences()), nil, p.IsToggle(), p.Min, p.Max})
	}
	for _, s := range frame.AllSettings() {
		all = append(all, knob{s.Name, s.Help, s.Get(client), s.Get(frame.DefaultSettings()), s.Choices, s.IsToggle(), s.Min, s.Max})
	}
	return all
}

func tabOf(name string) string {
	for tab, names := range settingsOn {
		if slices.Contains(names, name) {
			return tab
		}
	}
	return engineTab
}

func (b *bench) drawSettings() {
	w, screen := &b.settings, imgui.MainViewport()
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
	dialog.Tabs(settingsTabs, w.turnTo, b.drawSettingsTab)
	w.turnTo = ""
	imgui.End()
}

func (b *bench) drawSettingsTab(tab string) {
	b.settings.tab = tab
	switch {
	case tab == keysTab:
		b.drawKeys()
	case slices.Contains(hud.SettingsTabs(), tab):
		b.drawHUDTab(tab)
	default:
		b.drawKnobs(tab)
	}
}

func (b *bench) drawKnobs(tab string) {
	knobs := slices.DeleteFunc(b.knobs(), func(k knob) bool { return tabOf(k.name) != tab })
	slices.SortStableFunc(knobs, func(a, b knob) int {
		return slices.Index(settingsOn[tab], a.name) - slices.Index(settingsOn[tab], b.name)
	})
	dialog.Grid(tab, 0, 8, []float32{58, 42}, func() {
		for _, k := range knobs {
			if value, changed := b.drawKnob(k); changed {
				b.run("keep " + k.name + " " + value)
			}
		}
	})
	imgui.Spacing()
	if b.host != nil && b.host.Paused() {
		ui.Wrapped(ui.Warn, "Paused: a change to the world or its picture shows from the next new frame.")
	}
	ui.With(ui.Small, func() {
		ui.Wrapped(ui.Muted, "Ctrl+click a slider to type its value. Changes are kept in "+b.options.Folders.SettingsFile())
	})
}

// settingsRow starts a row, and leaves the cursor where its widget goes.
func settingsRow(label, help string) {
	imgui.TableNextRow()
	ui.Next()
	imgui.AlignTextToFramePadding()
	ui.Text(label)
	ui.Tip(help)
	ui.Next()
}

func (b *bench) drawKnob(k knob) (value string, changed bool) {
	w := &b.settings
	imgui.TableNextRow()
	ui.Next()
	ui.Text(strings.NewReplacer("_", " ", "Ui_", "UI ", "Fullscreen", "Full screen", "Anti_", "Anti-").Replace(strings.ToUpper(k.name[:1]) + k.name[1:]))
	ui.Tip("In the console: set " + k.name + " VALUE")
	imgui.SetCursorPosY(imgui.CursorPosY() - ui.Px(4))
	ui.With(ui.Small, func() { ui.Wrapped(ui.Muted, k.help) })
	ui.Next()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-ui.ButtonWidth("Reset")-ui.Px(8), ui.Px(60)))
	switch {
	case k.isToggle:
		on := k.value == "on"
		changed = ui.Checkbox("##"+k.name, &on, "")
		if value = "off"; on {
			value = "on"
		}
	case len(k.choices) > 0:
		value, changed = ui.Combo(k.name, k.value, k.choices)
	default:
		n, _ := strconv.Atoi(k.value)
		if w.dragging == k.name {
			n, w.dragging = w.dragged, ""
		}
		changed = ui.Slider(k.name, &n, k.min, k.max)
		if value = strconv.Itoa(n); imgui.IsItemActive() {
			w.dragging, w.dragged = k.name, n
		}
		if p, ok := home.FindPreference(k.name); ok && tabOf(k.name) == soundTab {
			_ = p.Set(&b.prefs, value) // it is heard during the drag, and the slider keeps it in range
		}
	}
	if k.value != k.usual {
		imgui.SameLine()
		if ui.Button("Reset##"+k.name, "Back to "+k.usual) {
			return k.usual, true
		}
	}
	return value, changed
}
