// Package cases answers self-contained physics questions about a world, such as "where
// does this walk end?". They are what portalctl sweep reads, and the form in which
// another engine's answers are compared with ours.
package cases

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

const humanSetup dat.ID = 0x02000001

const (
	maxCount  = 100_000 // steps or ticks in one case
	maxBlocks = 1024    // kept loaded between cases
)

// Case is one question. The body in it is a human who faces north, and every cell is loaded.
type Case struct {
	ID       json.RawMessage `json:"id"`
	Op       string          `json:"op"` // place, walk, fall, eye, ground or scenery
	Cell     *world.CellID   `json:"cell"`
	Pos      *world.Vec3     `json:"pos"`
	Step     *world.Vec3     `json:"step"`     // walk
	Velocity *world.Vec3     `json:"velocity"` // fall
	To       *world.Vec3     `json:"to"`       // eye
	Dt       float32         `json:"dt"`       // fall
	Count    int             `json:"count"`    // walk, fall
}

// Answer has the fields that its case's operation gives.
type Answer struct {
	OK       *bool        `json:"ok,omitzero"`
	Cell     world.CellID `json:"cell,omitzero"`
	Pos      *world.Vec3  `json:"pos,omitzero"`
	Grounded *bool        `json:"grounded,omitzero"`
	Objects  []Scenery    `json:"objects,omitzero"`
}

// Scenery is one generated object.
type Scenery struct {
	Model dat.ID
	Pos   world.Vec3
}

// MarshalJSON writes [model, x, y, z].
func (s Scenery) MarshalJSON() ([]byte, error) {
	return json.Marshal([]any{s.Model, s.Pos.X, s.Pos.Y, s.Pos.Z})
}

// UnmarshalJSON reads [model, x, y, z].
func (s *Scenery) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&s.Model, &s.Pos.X, &s.Pos.Y, &s.Pos.Z})
}

// Runner answers cases, loading the landblocks that they need.
type Runner struct {
	library *land.Library
	human   physics.Shape
	scene   *physics.Scene
	blocks  map[world.LandblockID]*land.Block
}

// NewRunner uses the files' human, or a stand-in of the same size if they have none.
func NewRunner(library *land.Library) (*Runner, error) {
	r := &Runner{library: library, human: physics.StandIn()}
	if model, err := library.Model(humanSetup); err == nil {
		r.human = physics.ShapeOf(model, 1)
	} else if !errors.Is(err, dat.ErrNotFound) {
		return nil, err
	}
	return r, nil
}

// Answer runs a case. No case affects another.
func (r *Runner) Answer(ctx context.Context, c Case) (Answer, error) {
	if err := c.check(); err != nil {
		return Answer{}, err
	}
	if r.scene == nil || len(r.blocks) > maxBlocks {
		r.scene, r.blocks = physics.NewScene(land.Resident{}), map[world.LandblockID]*land.Block{}
	}
	if c.Op == "scenery" {
		return r.scenery(ctx, c.Cell.Landblock())
	}
	at := world.Position{Cell: *c.Cell, Frame: world.At(*c.Pos)}
	if err := r.loadAround(ctx, at); err != nil {
		return Answer{}, err
	}
	body := physics.NewBody(0, r.human)
	switch c.Op {
	case "place":
		if r.scene.Place(&body, at) != nil {
			return Answer{OK: new(false)}, nil
		}
		return Answer{OK: new(true), Cell: body.Position.Cell, Pos: &body.Position.Origin}, nil
	case "walk":
		if err := r.scene.Place(&body, at); err != nil {
			return Answer{}, err
		}
		return r.repeat(ctx, &body, c.Count, func() (physics.Result, error) { return r.scene.Sweep(&body, *c.Step) })
	case "fall":
		body.Position, body.Velocity = at, *c.Velocity
		return r.repeat(ctx, &body, c.Count, func() (physics.Result, error) { return r.scene.Tick(&body, world.Vec3{}, c.Dt) })
	case "eye":
		if !r.scene.Loaded(at.Cell) {
			return Answer{}, noSuchCell(at.Cell)
		}
		eye, err := r.scene.Eye(at, at.Origin, *c.To)
		return Answer{Cell: eye.Cell, Pos: &eye.Origin}, err
	}
	height, _, ok := r.scene.Ground(at.Cell.Landblock(), at.Origin)
	if !ok {
		return Answer{}, fmt.Errorf("there is no terrain at %v of landblock %v", at.Origin, at.Cell.Landblock())
	}
	return Answer{Pos: new(world.V(at.Origin.X, at.Origin.Y, height))}, nil
}

func noSuchCell(id world.CellID) error { return fmt.Errorf("the files have no cell %v", id) }

func (c *Case) check() error {
	needs := func(name string, v *world.Vec3) error {
		if v == nil {
			return fmt.Errorf("op %q needs %q", c.Op, name)
		}
		return nil
	}
	var err error
	switch c.Op {
	case "scenery", "place", "ground":
	case "walk":
		err = needs("step", c.Step)
	case "fall":
		err = needs("velocity", c.Velocity)
	case "eye":
		err = needs("to", c.To)
	default:
		return fmt.Errorf("unknown op %.40q: want place, walk, fall, eye, ground or scenery", c.Op)
	}
	switch {
	case c.Cell == nil:
		return fmt.Errorf(`op %q needs "cell"`, c.Op)
	case c.Count < 0 || c.Count > maxCount:
		return fmt.Errorf("count %d is not from 0 to %d", c.Count, maxCount)
	case err == nil && c.Op != "scenery":
		return needs("pos", c.Pos)
	}
	return err
}

func (r *Runner) repeat(ctx context.Context, body *physics.Body, count int, move func() (physics.Result, error)) (Answer, error) {
	if !r.scene.Loaded(body.Position.Cell) {
		return Answer{}, noSuchCell(body.Position.Cell)
	}
	for range count {
		if _, err := move(); err != nil {
			return Answer{}, err
		}
		if err := r.loadAround(ctx, body.Position); err != nil {
			return Answer{}, err
		}
	}
	return Answer{Cell: body.Position.Cell, Pos: &body.Position.Origin, Grounded: new(body.Grounded())}, nil
}

func (r *Runner) scenery(ctx context.Context, id world.LandblockID) (Answer, error) {
	if err := r.load(ctx, id); err != nil {
		return Answer{}, err
	}
	objects := []Scenery{}
	for _, s := range r.blocks[id].Scenery {
		objects = append(objects, Scenery{s.Model.ID, s.Frame.Origin})
	}
	return Answer{Objects: objects}, nil
}

// loadAround loads the landblock that a position is in, and its neighbours.
func (r *Runner) loadAround(ctx context.Context, at world.Position) error {
	center := at.Cell.Landblock()
	if cell, ok := center.OutdoorCellAt(at.Origin); ok && !at.Cell.Indoors() {
		center = cell.Landblock()
	}
	for i := range 9 {
		if id, ok := center.Neighbour(i/3-1, i%3-1); ok {
			if err := r.load(ctx, id); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (r *Runner) load(ctx context.Context, id world.LandblockID) error {
	if r.blocks[id] != nil {
		return nil
	}
	block, err := r.library.Build(ctx, id, land.Near)
	if err == nil {
		r.blocks[id] = block
		r.scene.AddBlock(block)
	}
	return err
}
