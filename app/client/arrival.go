package client

import (
	"cmp"
	"fmt"
	"time"

	"portalscope/app/frame"
	"portalscope/app/teleport"
	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/entity"
)

// noticeableLift is the least rise onto the ground, in metres, that is worth a line in the log.
const noticeableLift = 0.1

func (c *Client) beginTransit(cause frame.Cause) {
	c.Arrival.Begin(cause, c.Now, c.Config.Settings.Cover)
	c.Session.TeleportBy = 0
	c.game.Leave()
}

func (c *Client) aim(e entity.Event) {
	switch {
	case e.Cause == entity.Login:
		c.Session.Stage = frame.InWorld
		c.beginTransit(frame.ByLogin)
	case e.Cause == entity.Unannounced, !c.Arrival.InTransit:
		c.beginTransit(frame.ByTeleport)
	}
	c.carryOut(c.Arrival.Aim(c.landblockThatHolds(e.To), c.Now, c.Config.Settings.LoginComplete))
}

// landblockThatHolds settles which landblock an outdoor destination is in before anything
// is loaded, so that the body is never placed against one that the hold did not wait for.
func (c *Client) landblockThatHolds(to world.Position) world.Position {
	const onTheEdge, inset = 1, 0.01 // metres; some real portals lead to y = 192 exactly
	named := to.Cell.Landblock()
	cell, onGrid := named.OutdoorCellAt(to.Origin)
	if !to.Cell.Outdoors() || to.Check() != nil || onGrid && cell.Landblock() == named {
		return to
	}
	inside := to.Origin
	inside.X, inside.Y = min(max(inside.X, inset), world.BlockSize-inset), min(max(inside.Y, inset), world.BlockSize-inset)
	if !onGrid || inside.Sub(to.Origin).Len() <= onTheEdge {
		to.Origin = inside
		return to
	}
	c.warn("The server named landblock %v, but the point %v lies in %v, so the player goes there.", named, to.Origin, cell.Landblock())
	to.Cell, to.Origin = cell, to.In(cell.Landblock())
	return to
}

func (c *Client) stepArrival(dt time.Duration) {
	if !c.Arrival.InTransit {
		return
	}
	if c.Arrival.Phase != frame.Placing || c.Arrival.Current.Marks[frame.StagePlaced] == c.Now {
		c.Readiness = c.readiness()
	}
	if c.Arrival.Phase == frame.Holding {
		c.markLoading()
	}
	c.carryOut(c.Arrival.Step(dt, c.Now, c.Readiness, c.Config.Settings.Hold))
}

// markLoading copies the destination's build onto the timeline.
func (c *Client) markLoading() {
	t := &c.Arrival.Current
	aimed := t.Marks[frame.StageAim]
	slot, _ := c.Loading.Window.Slot(t.Destination.Cell.Landblock())
	if slot.Resident != stream.Whole || t.Marks[frame.StageQueued].Reached() {
		timing := slot.Timing()
		for i, at := range []frame.Moment{timing.Queued, timing.Started, timing.Built, timing.Applied} {
			if at.Reached() && at.At < aimed.At {
				at = aimed // it was already on its way
			}
			c.Arrival.Mark(frame.StageQueued+frame.Stage(i), at)
		}
	}
	if slot.Resident == stream.Whole && c.Readiness.Impossible == "" {
		c.Arrival.Mark(frame.StageHydrated, c.Now)
	}
}

func (c *Client) carryOut(orders teleport.Orders) {
	if orders.Recentre {
		c.Loading.Lane = laneFor(c.Arrival.Current.Destination)
		c.wantWorld()
	}
	if orders.Ended {
		c.driver.place()
	}
	if orders.LoginComplete {
		c.send(&msg.LoginComplete{})
	}
	if orders.Materialise && c.driver.placed() {
		c.objects.Resume()
	}
}

func (c user) place() {
	t := &c.Arrival.Current
	switch {
	case t.Outcome == frame.Ready:
		if err := c.setDown(c.scene.Arrive); err != nil {
			c.Arrival.Fail("the body does not fit at the destination: " + err.Error())
		}
	case t.Outcome == frame.Late && t.Marks[frame.StageAim].Reached() && t.Destination.Check() == nil:
		c.objects.Await(t.Destination)
		t.Landed, c.Camera.Placed = t.Destination, false
	}
	if t.Outcome == frame.Impossible {
		_ = c.setDown(c.scene.Rescue) // with no terrain either, the body stays, as the warning says
	}
	if t.Outcome == frame.Ready {
		return
	}
	then := "The player stays still, and reports no position until the next teleport."
	if t.Outcome == frame.Late && t.Landed.Cell != 0 {
		then = "The player waits there for the ground."
	} else if t.Landed.Cell != 0 {
		then = fmt.Sprintf("The player stands on the terrain at %v %v.", t.Landed.Cell, t.Landed.Origin)
	}
	c.warn("%s %s", teleport.Explain(*t, frame.Readiness{}, c.Now), then)
}

func (c *Client) setDown(place func(*physics.Body, world.Position) (physics.Arrival, error)) error {
	t, body := &c.Arrival.Current, c.objects.Body()
	placed, err := place(&body, t.Destination)
	if err != nil {
		return err
	}
	c.objects.Arrive(body)
	t.Landed, t.Lift, c.Camera.Placed = body.Position, placed.Lift, false
	if placed.Forced {
		c.warn("There is no free spot near %v %v, so the player was put there regardless, and may be stuck.", t.Landed.Cell, t.Landed.Origin)
	}
	if t.Outcome != frame.Ready {
		return nil
	}
	if claimed, found := t.Destination.Cell, t.Landed.Cell; claimed != found && (claimed.Indoors() || found.Indoors()) {
		c.warn("The server named cell %v, but the point lies in %v, so the player stands there.", claimed, found)
	}
	if t.Lift > noticeableLift {
		c.note("The destination was under the ground, so the player was lifted by %.2f m.", t.Lift)
	}
	return nil
}

// settled reports on a body whose ground came after it did.
func (c *Client) settled(e entity.Event) {
	if e.Problem != "" {
		c.warn("The ground came, but the player cannot stand at %v: %s.", e.From, e.Problem)
	}
	if e.From.Cell != e.To.Cell {
		c.Camera.Placed = false
	}
}

// watchHidden speaks up when the server keeps the player hidden, as in portal space, outside any transit.
func (c user) watchHidden() {
	const patience = 5 * time.Second
	s, me := &c.Session, c.objects.Me()
	if me == nil || me.State&msg.StateHidden == 0 || c.Arrival.InTransit {
		s.HiddenSince, s.HiddenFor = 0, 0
		return
	}
	s.HiddenSince, s.HiddenFor = cmp.Or(s.HiddenSince, c.Now.Frame), s.HiddenFor+c.elapsed
	if s.HiddenFor >= patience && s.HiddenFor-c.elapsed < patience {
		c.warn("The server has hidden the player since frame %d, as in portal space, but no teleport is under way. "+
			"The client waits for it to start one or to show the player; a recall or a new login should end this.", s.HiddenSince)
	}
}
