package game

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/plain"
	"portalscope/world/spawn"
)

// Checkpoint returns a copy of everything that changes.
func (g *Game) Checkpoint() *State { return plain.Copy(g.state) }

// Restore goes back to a checkpoint, which stays usable. It fails, and changes nothing,
// for one of another world. A world that has only grown since is the same world.
func (g *Game) Restore(state *State) error {
	if state == nil || !g.fits(state) {
		return fmt.Errorf("the checkpoint is not of this world, whose %s has %d objects, %d items and %d spells",
			spawn.FileName, len(g.templates), len(g.classes), len(g.content.Spells))
	}
	g.state = plain.Copy(state)
	g.addNewContent()
	return nil
}

func (g *Game) fits(state *State) bool {
	if state.Classes > len(g.classes) || state.Spells > len(g.content.Spells) {
		return false
	}
	if state.Placed < 0 || state.Placed > min(len(g.templates), len(state.Things)) {
		return false
	}
	// A flood's objects take the ids after the content's, which new content would need.
	return state.Placed == len(g.templates) || state.Placed == len(state.Things)
}

// addNewContent places the content's objects that the state does not have yet.
func (g *Game) addNewContent() {
	st := g.state
	for i := st.Placed; i < len(g.templates); i++ {
		t := g.templates[i]
		thing := t.place(world.ObjectID(firstThingID + i))
		if t.Kind == spawn.Item {
			g.restock(&thing, t)
		}
		st.Things = append(st.Things, thing)
	}
	st.Placed, st.Classes, st.Spells = len(g.templates), len(g.classes), len(g.content.Spells)
}
