package land

import (
	"context"
	"errors"
	"fmt"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/zone"
)

// Build builds a landblock. It fails only when ctx ends: a record that is missing or
// damaged becomes a Fault, and a landblock that does not exist an empty Block.
func (l *Library) Build(ctx context.Context, id world.LandblockID, detail Detail) (*Block, error) {
	return l.BuildWith(ctx, id, detail, Sabotage{})
}

// BuildWith builds a landblock with faults put in on purpose. No other build is affected.
func (l *Library) BuildWith(ctx context.Context, id world.LandblockID, detail Detail, sabotage Sabotage) (*Block, error) {
	if detail != Far && detail != Near {
		return nil, fmt.Errorf("landblock %v: cannot build at detail %v", id, detail)
	}
	if l.blocks == nil || !sabotage.none() {
		return l.build(ctx, id, detail, sabotage)
	}
	return cached(l.blocks, key{detail.String(), dat.ID(id)}, l.blockSize, func() (*Block, error) {
		return l.build(context.WithoutCancel(ctx), id, detail, sabotage) // others may be waiting for it
	})
}

// blockSize estimates what a landblock keeps alive. A room keeps the whole record that its shape is from.
func (l *Library) blockSize(b *Block) int64 {
	const terrain, room, static = 8 << 10, 2 << 10, 512 // bytes, with what physics derives
	size := int64(terrain + room*len(b.Rooms) + static*(len(b.Statics)+len(b.Scenery)))
	counted := map[dat.ID]bool{}
	for i := range b.Rooms {
		if s := b.Rooms[i].Structure; s != nil && !counted[s.Environment] {
			shapes, _ := l.environment(s.Environment) // the room was built from it
			size, counted[s.Environment] = size+shapes.size(), true
		}
	}
	return size
}

func (l *Library) build(ctx context.Context, id world.LandblockID, detail Detail, sabotage Sabotage) (*Block, error) {
	b := builder{
		ctx: ctx, watch: zone.WatchOf(ctx), lib: sabotage.library(l), block: &Block{ID: id, Detail: detail},
		models: map[dat.ID]*Model{}, environments: map[dat.ID]loadedEnvironment{}, surfaces: map[dat.ID]bool{},
	}
	if id.OnGrid() && ctx.Err() == nil {
		b.build()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	b.watch.Begin(zone.Other)
	sabotage.strip(b.block)
	b.block.Faults = b.faults.list
	if l.prepare != nil {
		b.watch.Begin(zone.Collision)
		l.prepare(b.block)
	}
	return b.block, nil
}

// builder is the state of one build. It remembers the assets that it has used, so the
// block shares them however small the cache is, and rooms do not queue for its lock.
type builder struct {
	ctx     context.Context
	watch   *zone.Watch // or nil
	lib     *Library
	block   *Block
	faults  faultList
	builtOn []world.CellID // land cells with a building
	spent   int            // of maxPlaced

	models       map[dat.ID]*Model
	environments map[dat.ID]loadedEnvironment
	surfaces     map[dat.ID]bool // whether each is textured
}

type loadedEnvironment struct {
	structures environment
	err        error
}

func (b *builder) build() {
	info := b.readLandblock()
	if b.block.Detail == Far {
		return
	}
	if info != nil {
		b.furnish(info)
	}
	if b.block.Terrain != nil {
		b.watch.Begin(zone.Scenery)
		b.scatterScenery()
	}
}

// readLandblock sets the terrain and the dungeon flag, and returns the info record if it was needed and sound.
func (b *builder) readLandblock() *dat.LandBlockInfo {
	id := b.block.ID
	b.watch.Begin(zone.Reading)
	record, terrainErr := b.lib.source.LandBlock(id)
	flat := true
	if terrainErr == nil {
		b.watch.Begin(zone.Terrain)
		b.block.Terrain = newTerrain(id, record, &b.lib.region.Heights)
		flat = record.Height == [len(record.Height)]uint8{}
		if !record.HasInfo || b.block.Detail == Far && !flat {
			return nil
		}
	}
	// Rooms do not depend on the terrain, so they are looked for without it too.
	b.watch.Begin(zone.Reading)
	info, err := b.lib.source.LandBlockInfo(id)
	mayNotExist := terrainErr != nil && errors.Is(err, dat.ErrNotFound)
	if mayNotExist && errors.Is(terrainErr, dat.ErrNotFound) {
		return nil
	}
	b.faults.ok(kindLandBlock, dat.LandBlockID(id), terrainErr)
	if mayNotExist || !b.faults.ok(kindInfo, dat.LandBlockInfoID(id), err) {
		return nil
	}
	// The game's far north-west has an island at height zero, with rooms that are no dungeon.
	island := id.X() < 0x08 && id.Y() > 0xF7
	b.block.Dungeon = flat && !island && info.NumCells > 0 && len(info.Buildings) == 0
	return info
}

func (b *builder) furnish(info *dat.LandBlockInfo) {
	block := b.block
	b.watch.Begin(zone.Buildings)
	for i := range info.Buildings {
		if b.ctx.Err() != nil {
			return
		}
		b.addBuilding(i, &info.Buildings[i])
	}
	for i, object := range info.Objects {
		if frame, cell, ok := b.outdoorPlace("object", i, object.Frame); ok && b.ctx.Err() == nil {
			if model := b.model(object.Model); model != nil {
				block.Statics = append(block.Statics, place(model, cell, frame, 1))
			}
		}
	}
	if len(info.Restrictions) > 0 {
		block.Restrictions = make(map[world.CellID]world.ObjectID, len(info.Restrictions))
		for _, r := range info.Restrictions {
			block.Restrictions[r.Cell] = r.Object
		}
	}
	if info.NumCells > world.MaxRooms {
		b.faults.damaged(kindInfo, dat.LandBlockInfoID(block.ID), "it claims %d rooms, and a landblock has numbers for %d", info.NumCells, world.MaxRooms)
		return
	}
	block.Rooms = make([]Room, b.countRooms(int(info.NumCells)))
	for first := 0; first < len(block.Rooms) && b.ctx.Err() == nil; first += roomsAtOnce {
		b.addRooms(first, min(roomsAtOnce, len(block.Rooms)-first))
	}
}

// countRooms goes on past the landblock's own count, which is too low in 38 of the game's. The game loads rooms by id.
func (b *builder) countRooms(count int) int {
	for count < world.MaxRooms && b.ctx.Err() == nil {
		if _, err := b.lib.set.Find(dat.CellFile, dat.ID(b.block.ID.Room(count))); err != nil {
			break
		}
		count++
	}
	return count
}

// roomsAtOnce are read before any of them is built, so that timing the two apart costs little.
const roomsAtOnce = 8

func (b *builder) addRooms(first, count int) {
	var records [roomsAtOnce]*dat.EnvCell
	var errs [roomsAtOnce]error
	b.watch.Begin(zone.Reading)
	for i := 0; i < count && b.spent <= maxPlaced; i++ {
		if b.ctx.Err() != nil {
			return
		}
		records[i], errs[i] = b.lib.source.EnvCell(b.block.ID.Room(first + i))
	}
	b.watch.Begin(zone.Rooms)
	for i := range count {
		b.block.Rooms[first+i] = b.buildRoom(b.block.ID.Room(first+i), records[i], errs[i])
	}
}

// outdoorPlace checks where the info record puts something. Like the server, it leaves
// out what has its origin in another landblock.
func (b *builder) outdoorPlace(what string, index int, stored world.Frame) (world.Frame, world.CellID, bool) {
	frame, sound := soundFrame(stored)
	if !sound {
		b.faults.damaged(kindInfo, dat.LandBlockInfoID(b.block.ID), "the position of %s %d is not a finite number", what, index)
	}
	cell, inside := b.landCell(frame.Origin)
	return frame, cell, sound && inside
}

// landCell is the outdoor cell under a point, if that is in this landblock.
func (b *builder) landCell(p world.Vec3) (world.CellID, bool) {
	cell, ok := b.block.ID.OutdoorCellAt(p)
	return cell, ok && cell.Landblock() == b.block.ID
}

func (b *builder) cells(numbers []uint16) []world.CellID {
	return slice.Map(numbers, b.block.ID.Cell)
}

// model returns a model to be placed once, or nil after noting why not. Id 0 is an empty slot, not a fault.
func (b *builder) model(id dat.ID) *Model {
	if !b.afford(0) {
		return nil
	}
	if model := b.loadModel(id); model != nil && b.afford(model.placingCost()) {
		return model
	}
	return nil
}

func (b *builder) loadModel(id dat.ID) *Model {
	model, known := b.models[id]
	if known || id == 0 {
		return model
	}
	kind := kindSetup
	if id.IsGfxObj() {
		kind = kindGfxObj
	}
	before := b.watch.Begin(zone.Models)
	model, err := b.lib.Model(id)
	b.watch.Begin(before)
	if b.faults.ok(kind, id, err) {
		b.faults.add(model.Faults...)
	}
	b.models[id] = model
	return model
}

func (b *builder) environment(id dat.ID) (environment, error) {
	env, known := b.environments[id]
	if !known {
		before := b.watch.Begin(zone.Models)
		env.structures, env.err = b.lib.environment(id)
		b.watch.Begin(before)
		b.faults.ok(kindEnvironment, id, env.err)
		b.environments[id] = env
	}
	return env.structures, env.err
}

// textured counts an unreadable surface as textured: the renderer shows a stand-in, not a hole.
func (b *builder) textured(id dat.ID) bool {
	textured, known := b.surfaces[id]
	if !known {
		surface, err := b.lib.surface(id)
		textured = !b.faults.ok(kindSurface, id, err) || surface.Textured()
		b.surfaces[id] = textured
	}
	return textured
}
