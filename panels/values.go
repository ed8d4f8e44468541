package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/panels/ui"
)

// offerValue is the part of a menu that asks the whole run about an expression.
func (c *Context) offerValue(expression string) {
	ui.Code(ui.Muted, ui.Shorten(expression, 48))
	if ui.Choice("Plot it", false) {
		c.plot(expression)
	}
	c.offerChanges(expression)
}

func (c *Context) offerChanges(expression string) {
	c.choice("Break when it changes", fmt.Sprintf("break changed(%s)", expression))
	c.choice("Go to its last change", "last "+expression)
	c.choice("Go to its next change", "next "+expression)
	if ui.Choice("Copy the expression", false) {
		imgui.SetClipboardText(expression)
	}
}

// offerDrawn is offerValue for a room or an object.
func (c *Context) offerDrawn(id string) {
	if ui.Choice("Plot when it is drawn", false) {
		c.plot(whyTrack(id))
	}
	c.choice("Break when it vanishes", fmt.Sprintf("break prev(drawn(%s)) && !drawn(%[1]s)", id))
	c.choice("Go to when it last came or went", fmt.Sprintf("last drawn(%s)", id))
}

// drawnState is the state of a why track in which there is nothing to explain.
const drawnState = "drawn"

func isWhyTrack(expression string) bool { return strings.HasPrefix(expression, "why(") }

func whyTrack(id string) string { return "why(" + id + ")" }

func (c *Context) plot(expression string) {
	c.Run("plot " + expression)
	c.Run("panel Timeline")
}

// seek pauses on a frame, unless that is what is shown already.
func (c *Context) seek(number int) {
	if number != c.Now.Frame || !c.Host.Paused() {
		c.Runf("seek %d", number)
	}
}

// frameLink shows a frame's number. A click goes there.
func (c *Context) frameLink(number int) {
	if clicked, _ := ui.Link(fmt.Sprint("frame ", number), number == c.Now.Frame); clicked {
		c.seek(number)
	}
}
