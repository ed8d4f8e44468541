package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/trial"
	"portalscope/world/dat"
	"portalscope/world/kit/panics"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// wellKnown are tried first, where a world has them: towns, the busiest dungeons, and the largest.
var wellKnown = []string{"Holtburg", "Shoushi", "Yaraq", "Training Academy", "Town Network", "Marketplace", "Ancient Caves"}

// lackedByTheGame is a mesh that two of its models name, and that its files never had.
const lackedByTheGame dat.ID = 0x01004E29

// choosePlaces picks a few, each in a landblock of its own.
func choosePlaces(named []spawn.Place, set *dat.Set) (places []spawn.Place) {
	const most = 10
	var candidates []spawn.Place
	for _, name := range wellKnown {
		if place, ok := slice.Find(named, func(p spawn.Place) bool { return p.Name == name }); ok {
			candidates = append(candidates, place)
		}
	}
	areas, _ := set.StarterAreas() // if it is damaged, that has been said
	for _, area := range areas {
		if len(area.Locations) > 0 {
			start := spawn.Place{Name: fmt.Sprintf("the start at %.30s", area.Name)}
			start.Location.Position, start.Location.HasHeight = area.Locations[0], true
			candidates = append(candidates, start)
		}
	}
	for _, place := range append(candidates, named...) {
		near := func(p spawn.Place) bool { return p.Location.Cell.Landblock() == place.Location.Cell.Landblock() }
		if len(places) < most && !slices.ContainsFunc(places, near) {
			places = append(places, place)
		}
	}
	return places
}

// visitPlaces plays the whole client in the sandbox, as a script would.
func (r *Report) visitPlaces(ctx context.Context, set *dat.Set, progress Progress) {
	rig, err := host.OpenRig(set.Dir(), nil)
	if err != nil {
		r.Add(Problem, placesCheck, "Play cannot start: %v.", err)
		return
	}
	defer rig.Close()
	own, _ := spawn.Load(set.Dir()) // the rig has read it
	places := choosePlaces(rig.Content.Places, set)
	var reached []string
	var faults []land.Fault
	for i, place := range places {
		progress(float64(i)/float64(len(places)), "Arriving at "+place.Name)
		now, err := arrive(ctx, rig, place)
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			reached = append(reached, place.Name)
			for _, fault := range now.Stream.Records {
				slice.Intern(&faults, fault)
			}
			continue
		}
		// Where we take a place to be in the game, other files need have nothing.
		status := Problem
		if r.Files != Retail && slices.Contains(rig.Content.Places, place) && !slices.Contains(own.Places, place) {
			status = Note
		}
		r.Add(status, placesCheck, "Arriving at %.40s (%v) fails: %v", place.Name, place.Location.Cell, err)
	}
	faults = slices.DeleteFunc(faults, func(f land.Fault) bool { return f.Missing && f.Record == lackedByTheGame })
	if len(faults) > 0 {
		r.Add(Note, placesCheck, "Round those places, %s.", listed(slice.Map(faults, briefly), ", ", 4))
	}
	if len(reached) > 0 {
		r.Add(OK, placesCheck, "Arrived, stood and looked round at %s.", listed(reached, ", ", len(reached)))
	} else if len(places) == 0 {
		r.Add(Note, placesCheck, "The files name no place to arrive at.")
	}
}

func briefly(f land.Fault) string {
	if f.Missing {
		return f.String()
	}
	return fmt.Sprintf("%s %v is damaged", f.Kind, f.Record)
}

// arrive returns a frame in which the player has come to rest there.
func arrive(ctx context.Context, rig *host.Rig, place spawn.Place) (now *frame.Snapshot, err error) {
	defer panics.Into(&err, "it panicked")
	t, err := trial.Open(rig, false)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	t.LogIn(ctx)
	if !t.Over {
		t.Bugs = nil // a bad start is a place of its own
	}
	for _, line := range []string{"check void", "teleport " + place.Location.String(), "arrive", "step 60", "face 120", "step 15", "face 240", "step 15"} {
		t.Do(ctx, line)
	}
	now = t.Host.Described()
	switch {
	case now.Teleport.Outcome != "ready" && now.Teleport.Sentence != "":
		return nil, fmt.Errorf("the teleport was %s. %s", now.Teleport.Outcome, now.Teleport.Sentence)
	case len(t.Bugs) > 0:
		return nil, errors.New(t.Bugs[0].String())
	case now.Teleport.Outcome != "ready" || now.Player.Cell.Landblock().Distance(place.Location.Cell.Landblock()) > 1:
		return nil, fmt.Errorf("the player ends in %v instead", now.Player.Cell)
	case !now.Player.Grounded:
		return nil, fmt.Errorf("the player finds no floor, and is at %v in %v", now.Player.Pos, now.Player.Cell)
	}
	return now, nil
}
