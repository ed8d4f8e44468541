package stream

import (
	"cmp"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/enum"
)

// hysteresis is how many landblocks beyond its window one is kept, so that pacing
// along a border loads nothing.
const hysteresis = 2

// Shape is how much of the world around the centre is wanted.
type Shape uint8

// The shapes of the window.
const (
	Closed    Shape = iota // nothing: there is no player
	Open                   // the near and far windows
	Collapsed              // only the centre: the player's room is not seen from outside
	Undecided              // bound for a room that is not yet loaded: ask only for the centre, and drop only what Open would
)

func (s Shape) String() string { return enum.Name(s, "closed", "open", "collapsed", "undecided") }

// Want is what the client needs loaded.
type Want struct {
	Shape     Shape
	Centre    world.LandblockID
	Near, Far int // radii in landblocks
}

// kindFor is what a landblock should be, given what it is or is about to be.
func (w Want) kindFor(id world.LandblockID, current Kind) Kind {
	distance := id.Distance(w.Centre)
	switch {
	case w.Shape == Closed, w.Shape == Collapsed && distance > 0:
		return Nothing
	case distance == 0:
		return Whole
	}
	allowed := w.kindWithin(distance - hysteresis)
	if w.Shape == Undecided && allowed != Nothing {
		return current
	}
	if w.Shape == Undecided {
		return Nothing
	}
	return max(w.kindWithin(distance), min(current, allowed))
}

func (w Want) kindWithin(distance int) Kind {
	switch {
	case distance <= w.Near:
		return Whole
	case distance <= w.Far:
		return Terrain
	}
	return Nothing
}

// Slot is one landblock of the window.
type Slot struct {
	ID       world.LandblockID
	Resident Kind      // Nothing until the first build is applied
	Loaded   Timing    // of the resident build
	Failure  string    // why the resident build is empty
	Sabotage *Sabotage // of the resident build
	Pending  Job       // no ticket when none is under way
	Progress Timing    // of the pending job
}

// Timing is that of the pending job, or else of the resident build.
func (s *Slot) Timing() Timing {
	if s.Pending.Ticket != 0 {
		return s.Progress
	}
	return s.Loaded
}

func (s *Slot) target() Kind {
	if s.Pending.Ticket != 0 {
		return s.Pending.Kind
	}
	return s.Resident
}

// Asset is a record that a server object needs.
type Asset struct {
	Job      Job
	Applied  bool
	Sabotage *Sabotage
}

// Window is the wanted set and how far each part of it has come. It is plain data.
// Its slices are replaced and never changed, so a copy of it stays true.
type Window struct {
	Want       Want
	Slots      []Slot  // in id order
	Assets     []Asset // in id order
	LastTicket Ticket
}

// Slot finds a landblock's slot.
func (w *Window) Slot(id world.LandblockID) (Slot, bool) {
	if i, ok := w.slotIndex(id); ok {
		return w.Slots[i], true
	}
	return Slot{}, false
}

func (w *Window) slotIndex(id world.LandblockID) (int, bool) {
	return slices.BinarySearchFunc(w.Slots, id, func(s Slot, id world.LandblockID) int { return cmp.Compare(s.ID, id) })
}

func (w *Window) assetIndex(id dat.ID) (int, bool) {
	return slices.BinarySearchFunc(w.Assets, id, func(a Asset, id dat.ID) int { return cmp.Compare(a.Job.Asset, id) })
}

// Recentre makes the window what is wanted: one step and a jump across the world are
// the same operation. It adds to orders, and returns the resident landblocks that are now dropped.
func (w *Window) Recentre(want Want, now Moment, orders *Orders) (dropped []world.LandblockID) {
	if want == w.Want {
		return nil
	}
	w.Want = want
	slots := slices.Clone(w.Slots)
	if radius := max(want.Near, want.Far); want.Shape != Closed {
		for dx := -radius; dx <= radius; dx++ {
			for dy := -radius; dy <= radius; dy++ {
				id, onGrid := want.Centre.Neighbour(dx, dy)
				if _, known := w.slotIndex(id); onGrid && !known && want.kindFor(id, Nothing) != Nothing {
					slots = append(slots, Slot{ID: id})
				}
			}
		}
	}
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Compare(a.ID, b.ID) })

	w.Slots = slots[:0]
	for _, slot := range slots {
		kind := want.kindFor(slot.ID, max(slot.Resident, slot.target()))
		if kind != slot.target() {
			w.cancel(&slot, orders)
			if kind != Nothing && kind != slot.Resident {
				w.request(&slot, kind, now, orders)
			}
		}
		if kind != Nothing {
			w.Slots = append(w.Slots, slot)
		} else if slot.Resident != Nothing {
			dropped = append(dropped, slot.ID)
		}
	}
	return dropped
}

func (w *Window) cancel(slot *Slot, orders *Orders) {
	if slot.Pending.Ticket != 0 {
		orders.Cancel = append(orders.Cancel, slot.Pending.Ticket)
		slot.Pending = Job{}
	}
}

func (w *Window) request(slot *Slot, kind Kind, now Moment, orders *Orders) {
	w.LastTicket++
	slot.Pending, slot.Progress = Job{Ticket: w.LastTicket, Kind: kind, Block: slot.ID}, Timing{Queued: now}
	orders.Start = append(orders.Start, slot.Pending)
}

// Reload builds every landblock of the window again. Each stays as it is until its new build is applied.
func (w *Window) Reload(now Moment, orders *Orders) {
	w.Slots = slices.Clone(w.Slots)
	for i := range w.Slots {
		slot := &w.Slots[i]
		kind := slot.target()
		w.cancel(slot, orders)
		w.request(slot, kind, now, orders)
	}
}

// WantAsset asks for a record, unless it was asked for before.
func (w *Window) WantAsset(id dat.ID, orders *Orders) {
	i, known := w.assetIndex(id)
	if known {
		return
	}
	w.LastTicket++
	job := Job{Ticket: w.LastTicket, Kind: Record, Asset: id}
	w.Assets = slices.Insert(slices.Clip(w.Assets), i, Asset{Job: job})
	orders.Start = append(orders.Start, job)
}

// DropAssets forgets the applied assets that are not in use, and returns their ids.
func (w *Window) DropAssets(inUse func(dat.ID) bool) (dropped []dat.ID) {
	var kept []Asset
	for _, asset := range w.Assets {
		if asset.Applied && !inUse(asset.Job.Asset) {
			dropped = append(dropped, asset.Job.Asset)
		} else {
			kept = append(kept, asset)
		}
	}
	w.Assets = kept
	return dropped
}

// Take notes a frame's events, and returns the applied ones that are still wanted.
// The result of a job that was cancelled or replaced is discarded here.
func (w *Window) Take(events []Event) (applied []Event) {
	if len(events) == 0 {
		return nil
	}
	w.Slots, w.Assets = slices.Clone(w.Slots), slices.Clone(w.Assets)
	for _, e := range events {
		done := e.Timing.Stage() == Applied
		if i, ok := w.slotIndex(e.Job.Block); ok && w.Slots[i].Pending == e.Job {
			slot := &w.Slots[i]
			slot.Progress = e.Timing
			if done {
				*slot = Slot{ID: slot.ID, Resident: e.Job.Kind, Loaded: e.Timing, Failure: e.Result.Failure, Sabotage: e.Sabotage}
				applied = append(applied, e)
			}
		} else if i, ok := w.assetIndex(e.Job.Asset); ok && done && w.Assets[i].Job == e.Job {
			w.Assets[i].Applied, w.Assets[i].Sabotage = true, e.Sabotage
			applied = append(applied, e)
		}
	}
	return applied
}

// Counts is how many landblocks are at each point of the way.
type Counts struct {
	Queued, Building, Outbox int
	Resident, Whole          int
}

// Count sums the slots up.
func (w *Window) Count() (c Counts) {
	for i := range w.Slots {
		slot := &w.Slots[i]
		switch slot.Timing().Stage() {
		case Queued:
			c.Queued++
		case Building:
			c.Building++
		case InOutbox:
			c.Outbox++
		}
		if slot.Resident != Nothing {
			c.Resident++
		}
		if slot.Resident == Whole {
			c.Whole++
		}
	}
	return c
}

// Applied lists the builds that are resident, without their results.
func (w *Window) Applied() (events []Event) {
	for _, slot := range w.Slots {
		if slot.Resident != Nothing {
			events = append(events, Event{Job: Job{Kind: slot.Resident, Block: slot.ID}, Sabotage: slot.Sabotage})
		}
	}
	for _, asset := range w.Assets {
		if asset.Applied {
			events = append(events, Event{Job: asset.Job, Sabotage: asset.Sabotage})
		}
	}
	return events
}

// Pending lists the jobs that are under way.
func (w *Window) Pending() (jobs []Job) {
	for _, slot := range w.Slots {
		if slot.Pending.Ticket != 0 {
			jobs = append(jobs, slot.Pending)
		}
	}
	for _, asset := range w.Assets {
		if !asset.Applied {
			jobs = append(jobs, asset.Job)
		}
	}
	return jobs
}
