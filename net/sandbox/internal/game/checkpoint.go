package game

import (
	"fmt"

	"portalscope/world/kit/plain"
	"portalscope/world/spawn"
)

// Checkpoint returns a copy of everything that changes.
func (g *Game) Checkpoint() *State { return plain.Copy(g.state) }

// Restore goes back to a checkpoint, which stays usable. It fails, and changes nothing,
// for one of another world. A world that has only grown since is the same world.
func (g *Game) Restore(state *State) error {
	ct := g.base.content
	if state == nil || !ct.fits(state) {
		return fmt.Errorf("the checkpoint is not of this world, whose %s has %d objects, %d items and %d spells",
			spawn.FileName, len(ct.templates), len(ct.classes), len(ct.Spells))
	}
	*g.state = *plain.Copy(state)
	g.addNewContent()
	g.base.things.residents.dismissChanged()
	return nil
}

func (ct *content) fits(state *State) bool {
	if state.Classes > len(ct.classes) || state.Spells > len(ct.Spells) {
		return false
	}
	if state.Placed < 0 || state.Placed > min(len(ct.templates), len(state.Things)) {
		return false
	}
	// A flood's objects take the ids after the content's, which new content would need.
	return state.Placed == len(ct.templates) || state.Placed == len(state.Things)
}

func (g *Game) addNewContent() {
	g.base.things.placeContent()
	g.state.Classes, g.state.Spells = len(g.base.content.classes), len(g.base.content.Spells)
}
