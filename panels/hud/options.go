package hud

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
)

func init() {
	register(kind{
		Name: "options", New: func() view { return new(options) }, Order: 900, Place: inMiddle,
		Pages: []Page{{Name: "options", Help: "Character options"}}, SettingsTab: "Character",
	})
}

const optionPitch = 26

var tickGlyph = glyph{{3, 8.5, 6.5, 12, 13, 4.5}}

// options lists the switches that the server keeps for the character.
type options struct {
	search string
	listed []optionRow
}

// optionRow is an option, or the title of the group that it begins.
type optionRow struct {
	*play.Option
	isTitle bool
}

func (*options) measure(*HUD) (string, imgui.Vec2) { return "Character options", size(380, 412) }

func (v *options) forget() { v.search = "" }

func (v *options) draw(h *HUD, r ui.Rect) {
	top := cutTop(&r, 28)
	if button("Reset…", cutRight(&top, 72), ordinary, "") {
		h.askToConfirm("Reset", "Give every option the value that a new character has?", "resetoptions")
	}
	cutRight(&top, 6)
	searchField(top, "Find an option", &v.search)
	cutTop(&r, 6)
	v.sift(h.now.Options)
	if len(v.listed) == 0 {
		nothing(r, "No option has those words.")
		return
	}
	rows("options", r, len(v.listed), px(optionPitch), func(i int, area ui.Rect) {
		if row := v.listed[i]; row.isTitle {
			strong.write(area, flushLeft, gold, row.Group)
		} else {
			drawOption(h, row.Option, area)
		}
	})
}

func (v *options) sift(all play.Options) {
	v.listed = v.listed[:0]
	for i := range all {
		o := &all[i]
		if v.search != "" && !matches(o.Group+" "+o.Label+" "+o.Name, v.search) {
			continue
		}
		if n := len(v.listed); n == 0 || v.listed[n-1].Group != o.Group {
			v.listed = append(v.listed, optionRow{o, true})
		}
		v.listed = append(v.listed, optionRow{o, false})
	}
}

func drawOption(h *HUD, o *play.Option, r ui.Rect) {
	line := "option " + o.Name + " on"
	if o.On {
		line = "option " + o.Name + " off"
	}
	t := press(o.Label, r, "")
	paintRow(r, t, false)
	box := placed(cutLeft(&r, 28), middle, size(16, 16))
	color := leadingIf(o.On).paint(box, t)
	if o.On {
		tickGlyph.paint(box, 14, color)
	}
	plain.write(r, flushLeft, ink, o.Label)
	if t.Clicked {
		h.run("%s", line)
	}
}
