package panels

import (
	"regexp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
)

var idInText = regexp.MustCompile(`0x[0-9A-F]{8}\b`)

// Sentence is ui.Wrapped with each id in the text made a link.
func (c *Context) Sentence(color ui.Color, text string) {
	if !idInText.MatchString(text) {
		ui.Wrapped(color, text)
		return
	}
	space := ui.Measure(" ").X
	imgui.BeginGroup()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.V(space, ui.Px(1)))
	for i, word := range strings.Fields(text) {
		at, width := idInText.FindStringIndex(word), ui.Measure(word).X
		if at != nil {
			ui.With(ui.Mono, func() { width = ui.Measure(word).X })
		}
		if i > 0 {
			ui.Beside(width)
		}
		if at == nil {
			ui.Colored(color, word)
			continue
		}
		ui.Colored(color, word[:at[0]])
		imgui.SameLineV(0, 0)
		c.anyLink(word[at[0]:at[1]])
		imgui.SameLineV(0, 0)
		ui.Colored(color, word[at[1]:])
	}
	imgui.PopStyleVar()
	imgui.EndGroup()
}

// anyLink tells objects, records and cells apart by what is known of the id.
func (c *Context) anyLink(text string) {
	var id dat.ID
	_ = id.UnmarshalText([]byte(text)) // the pattern has checked it
	object, cell := world.ObjectID(id), world.CellID(id)
	switch {
	case object == c.Selected.Object || c.Now.Entities.Find(object) != nil || sight.FindAbsent(c.Now, object) != nil:
		c.ObjectLink(object)
	case cell.Valid() && (cell.Landblock().Y() != 0 || c.Now.View.Blocks.Block(cell.Landblock()) != nil):
		c.CellLink(cell) // the second byte of a portal file's ids is zero
	default:
		c.RecordLink(id)
	}
}
