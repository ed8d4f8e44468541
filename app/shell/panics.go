package shell

import (
	"fmt"
	"runtime/debug"

	"portalscope/app/frame"
)

// update makes the game's frame. A panic stops play there and leaves the tape to be looked
// through, which is what the workbench is for. Under a script it ends the program.
func (g *gui) update(hands frame.Hands) {
	if g.commands.script != nil {
		g.host.Update(hands)
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			g.news.panicked(g.host.Halt(cause), debug.Stack())
		}
	}()
	g.host.Update(hands)
}

// surviveRenderer is deferred round a drawing. After a panic it pauses on that frame, and has a new renderer made for the others.
func (s *shell) surviveRenderer() {
	g := s.gui
	if g.commands.script != nil {
		return
	}
	cause := recover()
	if cause == nil {
		return
	}
	s.undrawable, s.library = g.Now, nil
	g.host.Show(g.Now.Frame)
	g.news.panicked(fmt.Sprintf("Drawing frame %d panicked, so it is not shown: %v", g.Now.Frame, g.host.Crashed(cause)), debug.Stack())
}

// panicked puts the stack in the console too, as the terminal may be out of sight.
func (n *news) panicked(sentence string, stack []byte) {
	_, _ = n.Write(stack) // it cannot fail
	n.panelFailed(sentence, stack)
}
