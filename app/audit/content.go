package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"portalscope/app/internal/content"
	"portalscope/world"
	"portalscope/world/dat"
)

// Content is the check of statements, and of what they place.
const Content Check = "content"

// claim is what a folder of SQL files says of a target.
type claim struct {
	content.Instance
	name    string
	defined bool // its weenie
	model   dat.ID
}

// ContentTargets lists each placement and each portal destination of a folder of ACE's SQL files, sorted by landblock,
// and has a failure for each statement that cannot be read. With a landblock, only the targets in that one are listed.
func ContentTargets(ctx context.Context, dir, cacheDir string, only *world.LandblockID) (targets []Target, unread []Finding, err error) {
	folder, err := content.Open(ctx, dir, cacheDir)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range folder.Problems {
		unread = append(unread, Finding{Severity: Failure, Check: Content, Sentence: p.Why + ".", File: p.File, Line: p.Line})
	}
	known := map[uint32]*claim{}
	add := func(instances []content.Instance) {
		for _, in := range instances {
			if only != nil && in.Location.Cell.Landblock() != *only {
				continue
			}
			if known[in.Class] == nil {
				known[in.Class] = &claim{name: folder.Name(in.Class), defined: folder.Has(in.Class), model: folder.Model(in.Class)}
			}
			c := *known[in.Class]
			c.Instance = in
			targets = append(targets, Target{Location: in.Location, Line: in.Line, claim: &c})
		}
	}
	for _, block := range folder.Landblocks() {
		if ctx.Err() == nil && (only == nil || block == *only) {
			add(folder.Instances(block))
		}
	}
	add(folder.Destinations())
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(a.Cell.Landblock(), b.Cell.Landblock()) })
	return targets, unread, ctx.Err()
}

// attribute says whose a finding is.
func (c *claim) attribute(f *Finding) {
	what := "The destination of"
	if c.ID != 0 {
		what = fmt.Sprintf("Object %v,", c.ID)
	}
	name := ""
	if c.name != "" {
		name = fmt.Sprintf(" %.80q", c.name)
	}
	f.File, f.Class = c.File, c.Class
	f.Sentence = fmt.Sprintf("%s weenie %d%s: %s", what, c.Class, name, f.Sentence)
}

// visitPlacement asks only for a place that exists, since an object may hang on a wall or lie on a table.
func (in *inspector) visitPlacement() {
	const (
		sunk     = 0.25 // metres that an origin may be under its floor
		deep     = 2
		doorSill = 0.5 // and that it may stand outside its room, as doors do
	)
	at := in.target.Position
	if !in.target.claim.defined {
		in.find(Failure, Content, "No file defines it.")
	}
	if model := in.target.claim.model; model != 0 {
		if _, err := in.library.Set().Find(dat.PortalFile, model); err != nil {
			in.find(Note, Content, "The DAT files lack its model, %v.", model)
		}
	}
	if err := at.Check(); err != nil {
		in.find(Failure, Content, "Its place is unsound: %v.", err)
		return
	}
	if !in.checkCell(at.Cell) {
		return
	}
	if at.Cell.Outdoors() {
		under, _ := in.block.ID.OutdoorCellAt(at.Origin)
		height, water, known := in.scene.Ground(in.block.ID, at.Origin)
		if under.Landblock() != in.block.ID {
			in.find(Note, Content, "It lies in landblock %v, and not in its own.", under.Landblock())
		} else if depth := height - water - at.Origin.Z; known && depth > deep {
			in.find(Failure, Content, "It is %.1f m under the terrain.", depth)
		}
		return
	}
	point := at.Origin.Add(world.V(0, 0, sunk))
	found, held := in.scene.Locate(at.Cell, point)
	bounds := in.block.Room(at.Cell).Bounds
	nearest := world.V(min(max(point.X, bounds.Min.X), bounds.Max.X), min(max(point.Y, bounds.Min.Y), bounds.Max.Y), min(max(point.Z, bounds.Min.Z), bounds.Max.Z))
	switch away := point.Sub(nearest).Len(); {
	case found == at.Cell && held, away <= doorSill:
	case held && found.Indoors():
		in.find(Note, Content, "It lies in room %v, and not in %v.", found, at.Cell)
	default:
		in.find(Failure, Content, "It lies in no room, %.1f m from %v.", away, at.Cell)
	}
}
