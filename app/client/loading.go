package client

import (
	"slices"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

const (
	// surroundings is how near a destination, in metres, another landblock or a server
	// object must be for the arrival to wait for it too.
	surroundings = 12
	// maxFaults bounds the faulty records that are reported one by one.
	maxFaults = 1000
	// forgetEvery is how often the models of objects that have gone are let go.
	forgetEvery = 10 * time.Second
)

// loading is the client's side of streaming.
type loading struct {
	Window    stream.Window
	Lane      []world.LandblockID
	Applied   []frame.Applied `plain:"log"`
	Faults    []land.Fault
	Forgotten time.Duration // when unused models were last let go
}

// applyBuilds takes in finished builds. The workers did the work: each is a pointer swap here.
func (c *Client) applyBuilds(events []stream.Event) {
	applied := c.Loading.Window.Take(events)
	if len(applied) == 0 {
		return
	}
	c.store.Apply(applied)
	for _, e := range applied {
		if e.Job.ForBlock() {
			c.scene.AddBlock(e.Result.Block)
			c.Loading.Applied = frame.Append(c.Loading.Applied, keptBuilds, frame.Applied{Job: e.Job, Timing: e.Timing})
		}
		switch failure := e.Result.Failure; {
		case failure != "" && e.Job.ForBlock():
			c.warn("Landblock %v could not be built: %s.", e.Job.Block, failure)
		case failure != "":
			c.reportFault(land.Fault{Record: e.Job.Asset, Kind: "record", Cause: failure})
		}
		for _, fault := range e.Result.Faults() {
			c.reportFault(fault)
		}
	}
	c.objects.SetResident(c.store.Blocks)
}

func (c *Client) reportFault(fault land.Fault) {
	l := &c.Loading
	known := func(f land.Fault) bool { return f.Record == fault.Record && f.Kind == fault.Kind }
	if len(l.Faults) == maxFaults || slices.ContainsFunc(l.Faults, known) {
		return
	}
	l.Faults = append(l.Faults, fault)
	c.warn("%s", play.Sentence(fault.String()))
	if len(l.Faults) == maxFaults {
		c.warn("%d records are faulty, and no more will be listed. Run portalctl dat verify on these files.", maxFaults)
	}
}

// wantWorld centres streaming on where the player is, or is bound for.
func (c *Client) wantWorld() {
	l, settings := &c.Loading, &c.Config.Settings
	want := stream.Want{}
	if cell := c.centre(); cell != 0 {
		want = stream.Want{Shape: c.shapeFor(cell), Centre: cell.Landblock(), Near: settings.NearRadius, Far: settings.FarRadius}
	}
	if dropped := l.Window.Recentre(want, c.Now, &c.out.Orders); len(dropped) > 0 {
		c.store.DropBlocks(dropped)
		for _, id := range dropped {
			c.scene.RemoveBlock(id)
		}
		c.objects.SetResident(c.store.Blocks)
	}
	if !c.Arrival.InTransit {
		l.Lane = nil
	}
	c.out.Orders.Focus = c.Focus()

	if c.Time-l.Forgotten >= forgetEvery {
		l.Forgotten = c.Time
		inUse := c.objects.InUse()
		c.store.DropAssets(l.Window.DropAssets(func(id dat.ID) bool {
			_, found := slices.BinarySearch(inUse, id)
			return found
		}))
	}
}

// Focus is the order in which the client wants its builds.
func (c *Client) Focus() stream.Focus {
	l, settings := &c.Loading, &c.Config.Settings
	return stream.Focus{Centre: l.Window.Want.Centre, Lane: l.Lane, InTurn: !settings.PriorityLane, Budget: settings.ApplyBudget}
}

func (c *Client) centre() world.CellID {
	if c.Arrival.Phase == frame.Holding {
		return c.Arrival.Current.Destination.Cell
	}
	if at, _ := c.objects.Where(); at.Cell.Valid() {
		return at.Cell
	}
	return 0
}

// shapeFor collapses the window for a room that is not seen from outside. Nothing else
// about a dungeon is special.
func (c *Client) shapeFor(cell world.CellID) stream.Shape {
	if cell.Outdoors() {
		return stream.Open
	}
	if !c.whole(cell.Landblock()) {
		return stream.Undecided
	}
	if room := c.store.Blocks.Room(cell); room != nil && !room.SeenOutside {
		return stream.Collapsed
	}
	return stream.Open
}

func (c *Client) whole(id world.LandblockID) bool {
	block := c.store.Blocks.Block(id)
	return block != nil && block.Detail == land.Near
}

// laneFor lists a destination's landblock and, outdoors, the neighbours within reach of it.
func laneFor(destination world.Position) []world.LandblockID {
	home := destination.Cell.Landblock()
	lane := []world.LandblockID{home}
	if !destination.Cell.Outdoors() {
		return lane
	}
	side := func(metres float32) int {
		switch {
		case metres < surroundings:
			return -1
		case metres > world.BlockSize-surroundings:
			return 1
		}
		return 0
	}
	dx, dy := side(destination.Origin.X), side(destination.Origin.Y)
	for _, offset := range [][2]int{{dx, 0}, {0, dy}, {dx, dy}} {
		if id, ok := home.Neighbour(offset[0], offset[1]); ok && !slices.Contains(lane, id) {
			lane = append(lane, id)
		}
	}
	return lane
}
