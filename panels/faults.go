package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{"Faults", "Breaks loading, the server or the network on purpose, and brings back classic teleport bugs", newFaultsPanel})
}

// safeguards are the settings whose absence brings a bug back.
var safeguards = []struct{ label, setting, off string }{
	{"Priority lane", "priority_lane", "off"},
	{"Message budget", "message_budget", "0"},
	{"Hold", "hold", "off"},
}

var faultHeadings = map[script.FaultTarget]struct{ title, help string }{
	script.InBuilds:  {"Loading", "These strike the builds that are asked for from now on. Reload applies them to what is already loaded."},
	script.InServer:  {"Server", "Only the sandbox can be told to misbehave"},
	script.InPackets: {"Packets", "Between the client and the sandbox, each way"},
}

type faultsPanel struct {
	bugDemos
	forms   []faultForm
	grammar *script.Table // checks a line before it is given
}

// faultForm is one kind of fault, with an input for each word of its usage.
type faultForm struct {
	script.FaultKind
	inputs []faultInput
}

type faultInput struct {
	usage     string // such as "CELL", "root|mesh" or "[now]"
	value     string
	suggested string // the value is reset when this changes
}

func newFaultsPanel() view {
	p := &faultsPanel{grammar: script.NewTable(), bugDemos: bugDemos{all: loadBugDemos()}}
	for _, kind := range script.FaultKinds() {
		form := faultForm{FaultKind: kind}
		for usage := range strings.FieldsSeq(kind.Usage) {
			form.inputs = append(form.inputs, faultInput{usage: usage})
		}
		p.forms = append(p.forms, form)
	}
	return p
}

func (p *faultsPanel) Draw(c *Context) {
	if c.Host.Replaying() {
		ui.Empty("A recording cannot be changed. The console lists the faults that were injected while it was made.")
		return
	}
	p.drawDemos(c)
	ui.Heading("Safeguards", "Each is a setting. Turned off here, it is off for this run only.")
	drawSafeguards(c)
	ui.Heading("Injected", "Since the faults were last cleared, whichever frame is shown. Flood, withhold, vanish and correct strike once.")
	drawInjected(c)
	for _, target := range []script.FaultTarget{script.InBuilds, script.InServer, script.InPackets} {
		ui.Heading(faultHeadings[target].title, faultHeadings[target].help)
		if relayed := target == script.InPackets && c.Watching; target != script.InBuilds && c.Host.Live() && !relayed {
			ui.Wrapped(ui.Muted, "These need the sandbox.")
			continue
		}
		for i := range p.forms {
			if p.forms[i].Target == target {
				p.drawForm(c, &p.forms[i])
			}
		}
	}
}

func drawSafeguards(c *Context) {
	for i, guard := range safeguards {
		setting, _ := frame.FindSetting(guard.setting)
		flow(i, ui.ButtonWidth(guard.label)+ui.Px(12))
		if on := setting.Get(c.Now.Settings) != guard.off; ui.Checkbox(guard.label, &on, setting.Help) {
			c.Runf("set %s %s", guard.setting, pick(on, setting.Get(frame.DefaultSettings()), guard.off))
		}
	}
}

func drawInjected(c *Context) {
	faults := c.Host.Faults()
	for i, line := range faults {
		flow(i, ui.Measure(line).X+ui.Px(12))
		c.Sentence(ui.Bad, line)
	}
	if len(faults) == 0 {
		ui.Dim("No faults.")
	}
	ui.Disabled(len(faults) == 0, func() {
		c.button("Clear", "Ends every fault. What was built under one stays until it is reloaded.", "fault clear")
	})
	imgui.SameLine()
	c.button("Reload", "Builds the loaded landblocks again, with the faults that are now in force", "reload")
}

func (p *faultsPanel) drawForm(c *Context, form *faultForm) {
	line := "fault " + form.Name
	for i := range form.inputs {
		in := &form.inputs[i]
		if suggested := suggestFaultValue(c, in.usage); suggested != in.suggested {
			in.value, in.suggested = suggested, suggested
		}
		line = strings.TrimSpace(line + " " + in.value)
	}
	_, err := p.grammar.Parse(line)

	label := strings.ToUpper(form.Name[:1]) + form.Name[1:]
	var give bool
	help := form.Help + "\nIn the console: " + line
	ui.Disabled(err != nil, func() { give = ui.SizedButton(label, help, ui.V(ui.Px(88), 0)) })
	for i := range form.inputs {
		imgui.SameLineV(0, ui.Px(5))
		give = form.inputs[i].draw(fmt.Sprint(form.Name, " ", i+1)) || give
	}
	if width := ui.Measure(form.Help).X; err == nil {
		if imgui.SameLine(); imgui.ContentRegionAvail().X >= width {
			ui.Dim(form.Help)
		} else {
			imgui.NewLine()
		}
	}
	if err != nil {
		ui.Wrapped(ui.Warn, err.Error())
	} else if give {
		c.Run(line)
	}
}

// faultNumbers are the usages that stand for a number: what it starts as, and its unit.
var faultNumbers = map[string]struct{ start, unit string }{
	"FRAMES": {"150", "frames"}, "N": {"1000", "objects"}, "PERCENT": {"20", "%"}, "MILLISECONDS": {"100", "ms"},
	"SEED": {"1", ""}, "DX": {"2", ""}, "DY": {"0", ""}, "DZ": {"0", "m"},
}

// choices lists the words of a usage such as "root|mesh".
func (in *faultInput) choices() []string {
	if in.usage != strings.ToLower(in.usage) || !strings.Contains(in.usage, "|") {
		return nil
	}
	return strings.Split(in.usage, "|")
}

// suggestFaultValue fills an input from the selection, or else from where the player is.
func suggestFaultValue(c *Context, usage string) string {
	cell := cmp.Or(c.Selected.Cell, c.Now.Player.Cell)
	switch {
	case strings.HasPrefix(usage, "LANDBLOCK"):
		return c.chosenBlock().String()
	case usage == "RECORD" && c.Selected.Record != 0:
		return c.Selected.Record.String()
	case usage == "RECORD" && !cell.Indoors():
		return c.chosenBlock().Cell(0xFFFF).String() // its terrain
	case usage == "RECORD", usage == "CELL":
		return roomNear(c, cell).String()
	}
	if choices := (&faultInput{usage: usage}).choices(); choices != nil {
		return choices[0]
	}
	return faultNumbers[usage].start
}

// roomNear is a cell if it is a room, and else the first room of the chosen landblock.
func roomNear(c *Context, cell world.CellID) world.CellID {
	if cell.Indoors() {
		return cell
	}
	return c.chosenBlock().Room(0)
}

// draw reports Enter.
func (in *faultInput) draw(id string) (entered bool) {
	number, isNumber := faultNumbers[in.usage]
	switch word, optional := strings.CutPrefix(strings.TrimSuffix(in.usage, "]"), "["); {
	case optional:
		if on := in.value != ""; ui.Checkbox(word+"##"+id, &on, "") {
			in.value = pick(on, word, "")
		}
	case slices.Contains(in.choices(), in.value):
		imgui.SetNextItemWidth(ui.Px(76))
		if picked, ok := ui.Combo(id, in.value, in.choices()); ok {
			in.value = picked
		}
	case isNumber:
		entered = ui.Field(id, "", &in.value, ui.Px(52))
		if ui.Tip(in.usage); number.unit != "" {
			imgui.SameLineV(0, ui.Px(5))
			ui.Dim(number.unit)
		}
	default:
		entered = ui.Field(id, strings.ToLower(in.usage), &in.value, ui.Px(100))
		ui.Tip(strings.ReplaceAll(in.usage, "|", ", or ") + "\nIt follows the selection, or else the player.")
	}
	return entered
}
