package shell

import (
	"fmt"
	"slices"

	"portalscope/app/script"
	"portalscope/panels"
)

// layoutWords are those of the lines that the docks give to a bug file.
var layoutWords = []string{"arrange", "panel"}

// viewLines is what a bug file keeps of the window.
func (g *gui) viewLines() []string {
	return slices.Concat(g.docks.lines(), g.panels.View(&g.Context))
}

// takeUp gives a world that has just opened the investigation of its file, or else the usual tracks.
func (g *gui) takeUp() {
	g.panels.Forget()
	for _, line := range g.news.lines {
		line.frame = 0 // it was another run's
	}
	words := panels.ViewWords()
	if !g.layoutChosen {
		words = append(words, layoutWords...)
	}
	g.layoutChosen = false
	if g.host.Replaying() {
		for _, err := range script.Restore(g.table, g.commands.console.Session, words...) {
			g.news.add(warningLine, fmt.Sprintf("A part of the file's view is left out: %v", err))
		}
	}
	if len(g.host.Tracks()) == 0 {
		g.report(g.commands.console.Run("plot default"))
	}
}
