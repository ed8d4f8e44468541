package hunt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/audit"
	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/project"
	"portalscope/app/internal/shrink"
	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/world"
)

// forbidden is what must never be true in the sandbox, besides what the invariants say.
var forbidden = []struct{ name, expression string }{
	{"link", `login.stage == "Offline"`}, // no network that a hunt draws is bad enough to excuse it
	{"link", `server.malformed > 0`},
	{"refused", `server.refusals > 0`},
	{"landscape", `player.seen_outside && stream.collapsed && !teleport.in_transit`},
}

// ground is what all the runs of a hunt share. It is never changed.
type ground struct {
	rig  *host.Rig
	seed uint64
	root *checkpoint    // after the setup
	home world.Position // where that leaves the player
	// homely is how many runs in a hundred stay near home.
	homely int

	blocks []roomsOf        // the landblocks with rooms, or this shard's part of them
	places []world.Location // that the sandbox names, or has objects at

	words    []script.Word   // that are drawn from their usage
	settings []frame.Setting // that are drawn
	actions  []project.Entry
	faulty   bool // the setup has faults, which no run may clear
}

type roomsOf struct {
	block world.LandblockID
	count int
}

// prepare plays the setup, and lists what there is to see.
func (h *hunt) prepare(ctx context.Context) error {
	lines, err := h.firstLines()
	if err != nil {
		return err
	}
	g := &ground{rig: h.rig, seed: h.Seed, words: drawnWords(), settings: drawnSettings(h.Setup)}
	g.actions = project.Current().All(project.Action)
	g.faulty = slices.ContainsFunc(h.Setup, func(line string) bool { word, _ := trial.Word(line); return word == "fault" })
	for _, place := range h.rig.Content.Places {
		g.places = append(g.places, place.Location)
	}
	for _, object := range h.rig.Content.Objects {
		g.places = append(g.places, object.Location)
	}
	bugs, err := h.setUp(ctx, g, lines)
	if err != nil {
		return err
	}
	if g.blocks, err = h.listRooms(ctx); err != nil {
		return err
	}
	h.ground, h.steering = g, newSteering(g)
	return h.findings.judge(ctx, 0, g.root.lines, bugs)
}

// firstLines are those of every run.
func (h *hunt) firstLines() ([]string, error) {
	lines := shrink.WithFirst(h.Setup, "check all")
	if h.Start != "" {
		at, err := world.ParseLocation(h.Start)
		if err != nil {
			return nil, fmt.Errorf("--start: %w", err)
		}
		lines = append(lines, script.Line(frame.Command{Verb: frame.DoTeleport, Location: at}), "arrive")
	}
	if h.When == "" {
		for _, f := range forbidden {
			lines = append(lines, "never "+f.expression)
		}
		for _, invariant := range project.Current().All(project.Invariant) {
			lines = append(lines, "never "+invariant.Broken())
		}
		return lines, nil
	}
	point, err := script.When(h.When)
	if err != nil {
		return nil, fmt.Errorf("--when: %w", err)
	}
	h.findings.when = point.Text
	if _, isInvariant := check.Find(frame.Check(point.Text)); isInvariant || point.Text == "all" {
		return lines, nil
	}
	return append(lines, "never "+point.Text), nil
}

// setUp plays the first lines. An invariant that they break is a finding, and any other failure an error.
func (h *hunt) setUp(ctx context.Context, g *ground, lines []string) ([]trial.Bug, error) {
	t, err := trial.Open(h.rig, trial.Chooses(lines))
	if err != nil {
		return nil, err
	}
	defer t.Close()
	t.Until = func(bug trial.Bug) bool { return bug.Kind != trial.Broken }
	t.LogIn(ctx)
	login := t.Host.Latest().Player.Body.Position
	for _, line := range lines {
		if word, _ := trial.Word(line); word != "quit" {
			t.Do(ctx, line)
		}
	}
	if t.Host.Latest().Teleport.InTransit {
		t.Do(ctx, "arrive")
	}
	now := t.Host.Latest()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case t.Over && len(t.Lines) == 0:
		return nil, fmt.Errorf("the login fails: %s", t.Bugs[len(t.Bugs)-1].Sentence)
	case t.Over:
		return nil, fmt.Errorf("the setup fails at %.80q: %s", t.Lines[len(t.Lines)-1], t.Bugs[len(t.Bugs)-1].Sentence)
	case now.Login.Stage != frame.InWorld:
		return nil, fmt.Errorf("the setup leaves the player outside the world: %s", now.Login.Status)
	case h.Start != "" && now.Teleport.Outcome != frame.Ready && !g.faulty && now.Settings.Hold:
		return nil, fmt.Errorf("--start: the player cannot stand there: %s", strings.TrimSuffix(now.Teleport.Problem, "."))
	}
	g.root, g.home = checkpointOf(t), now.Player.Body.Position
	switch g.homely = 10; {
	case h.Near:
		g.homely = 100
	case h.Start != "" || login.OffsetTo(g.home).Len() > 1:
		g.homely = 75
	}
	return t.Bugs, nil
}

// listRooms gives each shard its own landblocks, if there are enough to go round.
func (h *hunt) listRooms(ctx context.Context) (blocks []roomsOf, err error) {
	const enough = 8 // for each shard
	targets, err := audit.Rooms(ctx, h.rig.Library.Set())
	for _, target := range targets {
		if id := target.Cell.Landblock(); len(blocks) == 0 || blocks[len(blocks)-1].block != id {
			blocks = append(blocks, roomsOf{block: id})
		}
		last := &blocks[len(blocks)-1]
		last.count = max(last.count, target.Cell.RoomIndex()+1)
	}
	if len(blocks) < enough*h.Shards {
		return blocks, err
	}
	var own []roomsOf
	for i := h.Shard; i < len(blocks); i += h.Shards {
		own = append(own, blocks[i])
	}
	return own, err
}
