// Package panels owns the workbench's panels, one to a file. A panel reads a snapshot
// and emits lines of the command language. It holds no game state: only what the user
// has typed into it or how its map is zoomed.
package panels

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// kind is a panel as its file registers it.
type kind struct {
	Name string // its title, by which layouts and the word panel know it
	Help string // what it shows, in a line
	New  func() view
}

var registry []kind

// register is called from the init function of each panel's file.
func register(k kind) { registry = append(registry, k) }

// view draws the inside of a panel's window, in each frame in which that is visible.
type view interface{ Draw(c *Context) }

// always is a view that also works while hidden or closed, such as one whose overlay
// stays switched on. Always is called once a frame, before any Draw.
type always interface{ Always(c *Context) }

// speaker is a view that adds words to the language, so that scripts and keys can work it.
// Words is called once, before the first frame.
type speaker interface{ Words() []script.Word }

// Panel is one panel of a Set.
type Panel struct {
	Name, Help string

	view    view
	failure string // why it has stopped
	links   linkMenu
}

// Set is every panel, and the selection that they share.
type Set struct {
	panels   []*Panel
	selected Selection
	links    linkMenu // of the windows that are not panels
	tour     tour
	lens     lens
}

// NewSet makes one of each panel.
func NewSet() *Set {
	s := new(Set)
	s.panels = slice.Map(registry, func(k kind) *Panel { return &Panel{Name: k.Name, Help: k.Help, view: k.New()} })
	slices.SortFunc(s.panels, func(a, b *Panel) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return s
}

// All lists the panels by name.
func (s *Set) All() []*Panel { return s.panels }

// Words lists what the panels add to the command language.
func (s *Set) Words() []script.Word {
	words := append(s.lens.words(), s.selectWord(), s.tour.word())
	for _, p := range s.panels {
		if v, ok := p.view.(speaker); ok {
			words = append(words, v.Words()...)
		}
	}
	return words
}

// Begin starts the panels' frame, between ImGui's NewFrame and the first Draw.
func (s *Set) Begin(c *Context) {
	c.Selected, c.lens = s.selected, &s.lens
	for _, p := range s.panels {
		if v, ok := p.view.(always); ok && p.failure == "" {
			p.guard(c, func() { v.Always(c) })
		}
	}
	c.outlineSelection()
	s.tour.draw(c)
}

// Draw fills the current window. A panel that panics is stopped, and the rest go on.
func (p *Panel) Draw(c *Context) {
	if p.failure != "" {
		ui.Wrapped(ui.Bad, p.failure)
		if ui.Button("Try again", "Draws this panel again") {
			p.failure = ""
		}
		return
	}
	p.guard(c, func() { p.links.around(c, func() { p.view.Draw(c) }) })
}

func (p *Panel) guard(c *Context, draw func()) {
	ui.Guard(draw, func(cause any) {
		p.failure = fmt.Sprintf("The %s panel failed in frame %d and was stopped: %v", p.Name, c.Now.Frame, cause)
		c.Failed(p.failure, debug.Stack())
	})
}
