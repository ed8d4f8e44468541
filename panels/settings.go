package panels

import (
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
)

func init() {
	register(kind{"Settings", "Streaming, teleport, camera and picture settings, which are kept between runs", func() view { return new(settingsPanel) }})
}

type settingsPanel struct {
	dragging string // the setting whose slider is held, and has not been given yet
	dragged  int
}

func (p *settingsPanel) Draw(c *Context) {
	if c.Host.Paused() {
		ui.Wrapped(ui.Warn, "Paused: these are the shown frame's settings. A change shows from the next new frame.")
	}
	ui.Facts("settings", 1, func() {
		for _, setting := range frame.AllSettings() {
			imgui.TableNextRow()
			ui.Next()
			imgui.AlignTextToFramePadding()
			ui.Text(strings.ToUpper(setting.Name[:1]) + strings.ReplaceAll(setting.Name[1:], "_", " "))
			ui.Tip(setting.Help + "\nIn the console: set " + setting.Name + " VALUE")
			ui.Next()
			if value, changed := p.drawSetting(setting, setting.Get(c.Now.Settings)); changed {
				c.Runf("keep %s %s", setting.Name, value)
			}
		}
	})
	ui.Wrapped(ui.Muted, "Ctrl+click a slider to type its value. Changes are kept in "+c.Folders.SettingsFile())
}

func (p *settingsPanel) drawSetting(setting frame.Setting, current string) (value string, changed bool) {
	usual := setting.Get(frame.DefaultSettings())
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-ui.ButtonWidth("Reset")-ui.Px(8), ui.Px(60)))
	switch {
	case setting.IsToggle():
		on := current == "on"
		changed = ui.Checkbox("##"+setting.Name, &on, "")
		value = pick(on, "on", "off")
	case len(setting.Choices) > 0:
		value, changed = ui.Combo(setting.Name, current, setting.Choices)
	default:
		n, _ := strconv.Atoi(current)
		if p.dragging == setting.Name {
			n, p.dragging = p.dragged, ""
		}
		changed = ui.Slider(setting.Name, &n, setting.Min, setting.Max)
		if imgui.IsItemActive() {
			p.dragging, p.dragged = setting.Name, n
		}
		value = strconv.Itoa(n)
	}
	ui.Tip(setting.Help)
	if current != usual {
		imgui.SameLine()
		if ui.Button("Reset##"+setting.Name, "Back to "+usual) {
			return usual, true
		}
	}
	return value, changed
}
