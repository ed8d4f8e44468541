package client

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// readiness says what stands between the player and the destination.
func (c *Client) readiness() frame.Readiness {
	if !c.Arrival.Current.Marks[frame.StageAim].Reached() {
		return frame.Readiness{Terms: []frame.Term{{Name: "destination", Detail: "the server has not said where to"}}}
	}
	to := c.Arrival.Current.Destination
	r := frame.Readiness{Terms: []frame.Term{{Name: "destination", Met: true, Detail: to.String()}}}
	if c.Arrival.Current.Outcome == frame.Refused {
		return r
	}
	resident := c.blockTerm("landblock", to.Cell.Landblock())
	ground := frame.Term{Name: "cell", Detail: fmt.Sprintf("cell %v comes with its landblock", to.Cell)}
	if resident.Met {
		r.Impossible = c.whyImpossible(to.Cell)
		ground.Met, ground.Detail = r.Impossible == "", r.Impossible
		if ground.Met {
			ground.Detail = fmt.Sprintf("cell %v is hydrated", to.Cell)
		}
	}
	r.Terms = append(r.Terms, resident, ground, c.neighboursTerm(), c.modelsTerm(to))
	return r
}

func (c *Client) blockTerm(name string, id world.LandblockID) frame.Term {
	slot, _ := c.Loading.Window.Slot(id)
	if slot.Resident == stream.Whole {
		return frame.Term{Name: name, Met: true, Detail: fmt.Sprintf("landblock %v is resident", id)}
	}
	return frame.Term{Name: name, Detail: fmt.Sprintf("landblock %v is still %v", id, slot.Timing().Stage())}
}

func (c *Client) whyImpossible(cell world.CellID) string {
	id := cell.Landblock()
	block := c.store.Blocks.Block(id)
	slot, _ := c.Loading.Window.Slot(id)
	switch index := cell.RoomIndex(); {
	case slot.Failure != "":
		return fmt.Sprintf("landblock %v could not be built: %s", id, slot.Failure)
	case block.Empty() && len(block.Faults) == 0:
		return fmt.Sprintf("the DAT files have no landblock %v", id)
	case !cell.Valid():
		return fmt.Sprintf("cell %v is neither a land cell nor a room", cell)
	case cell.Outdoors() && block.Terrain == nil:
		return fmt.Sprintf("the terrain of landblock %v is missing or unreadable", id)
	case cell.Outdoors():
		return ""
	case index >= len(block.Rooms):
		return fmt.Sprintf("there is no room %v: landblock %v has %d rooms", cell, id, len(block.Rooms))
	case block.Rooms[index].State != land.RoomLoaded:
		return fmt.Sprintf("room %v is %v", cell, block.Rooms[index].State)
	}
	return ""
}

// neighboursTerm and modelsTerm make everything solid nearby solid from the first frame.
func (c *Client) neighboursTerm() frame.Term {
	for _, id := range laneFor(c.Arrival.Current.Destination)[1:] {
		if term := c.blockTerm("neighbours", id); !term.Met {
			return term
		}
	}
	return frame.Term{Name: "neighbours", Met: true, Detail: fmt.Sprintf("all ground within %d m is resident", surroundings)}
}

func (c *Client) modelsTerm(to world.Position) frame.Term {
	for _, asset := range c.Loading.Window.Assets {
		if !asset.Applied && c.neededNear(asset.Job.Asset, to) {
			return frame.Term{Name: "models", Detail: fmt.Sprintf("record %v, of the player or an object nearby, is still loading", asset.Job.Asset)}
		}
	}
	return frame.Term{Name: "models", Met: true, Detail: "the player and the known objects nearby have their shapes"}
}

func (c *Client) neededNear(record dat.ID, to world.Position) bool {
	for o := range c.objects.All() {
		uses := o.Setup == record || o.MotionTable == record
		if uses && (o.ID == c.objects.Player().ID || to.OffsetTo(o.Position()).Len() < surroundings) {
			return true
		}
	}
	return false
}
