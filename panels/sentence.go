package panels

import (
	"regexp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
)

var idInText = regexp.MustCompile(`0x[0-9A-F]{8}\b`)

// longestWord is the most that Sentence can wrap. A text with a longer one is data, such as JSON, and has no links.
const longestWord = 48

// Sentence is ui.Wrapped with each id in the text made a link.
func (c *Context) Sentence(color ui.Color, text string) {
	if !idInText.MatchString(text) || slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(word) > longestWord }) {
		ui.Wrapped(color, text)
		return
	}
	imgui.BeginGroup()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, ui.V(ui.Measure(" ").X, ui.Px(1)))
	for line := range strings.Lines(text) {
		for i, word := range strings.Split(strings.TrimSuffix(line, "\n"), " ") {
			c.word(color, word, i == 0)
		}
	}
	imgui.PopStyleVar()
	imgui.EndGroup()
}

func (c *Context) word(color ui.Color, word string, first bool) {
	at, width := idInText.FindStringIndex(word), ui.Measure(word).X
	if at != nil {
		ui.With(ui.Mono, func() { width = ui.Measure(word).X })
	}
	if !first {
		ui.Beside(width)
	}
	if at == nil {
		ui.Colored(color, word)
		return
	}
	ui.Colored(color, word[:at[0]])
	imgui.SameLineV(0, 0)
	c.anyLink(word[at[0]:at[1]])
	imgui.SameLineV(0, 0)
	ui.Colored(color, word[at[1]:])
}

// WithLinks lets a window that is not a panel use Sentence and the links.
func (s *Set) WithLinks(c *Context, draw func()) {
	s.links.around(c, draw)
}

// anyLink tells objects, records and cells apart by what is known of the id.
func (c *Context) anyLink(text string) {
	var id dat.ID
	_ = id.UnmarshalText([]byte(text)) // the pattern has checked it
	object, cell := world.ObjectID(id), world.CellID(id)
	switch {
	case object == c.Selected.Object || c.Now.Entities.Find(object) != nil || sight.FindAbsent(c.Now, object) != nil:
		c.objectLink(object)
	case cell.Valid() && (cell.Landblock().Y() != 0 || c.Now.View.Blocks.Block(cell.Landblock()) != nil):
		c.cellLink(cell) // the second byte of a portal file's ids is zero
	default:
		c.recordLink(id)
	}
}
