package shell

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/internal/plugin"
	"portalscope/app/internal/setting"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

const pluginsTab = "Plugins"

func (p *plugins) drawTab() {
	dialog.Grid(pluginsTab, imgui.TableFlagsBordersInnerH, 8, []float32{68, 32}, func() {
		for _, one := range p.set.All() {
			imgui.PushIDStr(one.Name)
			imgui.TableNextRow()
			ui.Next()
			p.drawAbout(one)
			ui.Next()
			p.drawChoices(one)
			imgui.PopID()
		}
	})
	imgui.Spacing()
	ui.Note("Servers have their own rules on plug-ins, and many forbid unattended play. Your own .star files go in " + p.set.Folder())
}

func (p *plugins) drawAbout(one *plugin.Plugin) {
	if on := one.On(); ui.Checkbox(pluginTitle(one.Name), &on, "") {
		p.Run(fmt.Sprintf("plugin %s %s", setting.OnOff(on), one.Name))
	}
	if cost := one.Cost(); cost > 0 {
		imgui.SameLine()
		ui.Dim(fmt.Sprintf("%.2f ms a frame", cost.Seconds()*1000))
	}
	if summary := one.Summary(); summary != "" {
		ui.Note(ui.Shorten(summary, 300))
	}
	for _, command := range one.Commands() {
		ui.Wrapped(ui.Ink, ui.Shorten(command.Name+"   "+command.Help, 200))
	}
	for _, key := range one.Keys() {
		c, _ := parseChord(key.Name)
		if line := p.keys.lineOrLent(c); line != key.Line {
			ui.Wrapped(ui.Warn, fmt.Sprintf("Its key, %s, is taken: %s", key.Name, describe(line)))
		} else {
			ui.Text("Key: " + key.Name)
		}
	}
	if one.Problem != "" {
		dialog.Notice(ui.Bad, one.Problem)
	}
}

func (p *plugins) drawChoices(one *plugin.Plugin) {
	give := func(label, help, verb string) {
		if ui.Button(label, help) {
			p.Run("plugin " + verb + " " + one.Name)
		}
	}
	if tells := one.SeesTells(); one.On() && ui.Checkbox("Sees tells", &tells, "Lets it read tells, and the chat of your fellowship and allegiance") {
		p.Run(fmt.Sprintf("plugin %s %s tells", map[bool]string{true: "allow", false: "refuse"}[tells], one.Name))
	}
	allowed, refused := joinPermissions(one.Answered(true)), joinPermissions(one.Answered(false))
	if allowed != "" {
		ui.Wrapped(ui.Good, "Allowed: "+allowed)
	}
	if refused != "" {
		ui.Wrapped(ui.Muted, "Refused: "+refused)
	}
	if allowed+refused != "" {
		give("Ask again", "Forgets your answers", "forget")
	}
	if one.Problem != "" {
		give("Start again", "Saving its file does that too", "on")
	}
	if one.Path == "" {
		give("Copy to edit", "Puts its file in your folder, where it takes this one's place", "copy")
	}
}

func joinPermissions(all []plugin.Permission) string {
	return strings.Join(slice.Map(all, func(p plugin.Permission) string { return string(p) }), ", ")
}
