package quirk

import (
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/internal/store"
)

var upward = world.V(0, 0, 1)

func emit(emitter dat.ID, name uint32, height float32) dat.Hook {
	return dat.Hook{Type: dat.HookCreateParticle, Asset: emitter, Part: -1, Emitter: name, Offset: world.At(world.V(0, 0, height))}
}

func (w *World) script(id dat.ID, steps ...dat.ScriptStep) dat.ID {
	w.Store.Add(&dat.PhysicsScript{ID: id, Steps: steps})
	return id
}

// usualPortal leaves it a mesh that cannot be seen. All that shows is a swirl of particles that do not face the camera.
func (w *World) usualPortal() {
	const (
		start, again         dat.ID = 0x3300067A, 0x330006DA
		spinning, unseen     dat.ID = 0x320002CD, 0x320002D6
		swirlMesh, unseenOne dat.ID = 0x010016C8, 0x010016C9
		pause                       = 2.7 // seconds
	)
	s := w.Store
	swirl := s.Luminous(paint.Swirl(paint.RGB(0x4A1AA8), paint.RGB(0xD896FF), 3), dat.SurfaceAlpha)
	w.numbered(swirlMesh, card(swirl, 0.6).Moved(0, 0, -0.3).BothSides())
	w.numbered(unseenOne, geom.Box(s.Colour(0xFF0000), 1, 1, 1))
	emitter := dat.ParticleEmitter{
		ID: spinning, Kind: dat.EmitByTime, Motion: dat.ParticleLocalLocalSpin, GfxObj: swirlMesh, HardwareGfxObj: swirlMesh,
		Birthrate: 1.0 / 6, MaxParticles: 12, Lifespan: 2, StartScale: 5, FinalScale: 0.1, StartTranslucency: 0.8,
		C: dat.RandomVector{Dir: world.V(0, 1, 0), Min: 2, Max: 3},
	}
	softwareOnly := emitter
	softwareOnly.ID, softwareOnly.GfxObj, softwareOnly.HardwareGfxObj = unseen, unseenOne, 0
	s.Add(&emitter)
	s.Add(&softwareOnly)
	next := dat.ScriptStep{Time: pause, Hook: dat.Hook{Type: dat.HookCallScript, Asset: again}}
	w.script(again, dat.ScriptStep{Hook: tweaked(w.tone(11_025, 1, 16, 110))}, next)
	w.script(start, dat.ScriptStep{Hook: emit(spinning, 1, 1.5)}, dat.ScriptStep{Hook: emit(unseen, 2, 1.5)}, next)

	clear := s.Material(dat.Surface{Flags: dat.SurfaceSolid | dat.SurfaceTranslucent, Color: 0xFFFF0000, Translucency: 1})
	setup := w.setup(w.Portal.Setup)
	setup.Parts, setup.Placements, setup.DefaultScript = []dat.ID{s.Mesh(geom.Box(clear, 1.8, 0.2, 2.8).Moved(0, 0, -1.4))}, restingAtOrigin(1), start
}

// wisp is a hidden anchor with 22 sparks about it, from sprites that face each way and hooks that are rare.
func (w *World) wisp() dat.ID {
	var steps []dat.ScriptStep
	for i, mode := range []dat.Billboard{dat.BillboardFull, dat.BillboardNone, dat.BillboardAboutZ} {
		sprite := w.Store.Shape(store.Shape{Drawn: card(w.Materials.Halo, 0.15)})
		w.degrade(sprite, level(sprite.ID, mode, 20))
		count := []int32{8, 7, 7}[i]
		emitter := &dat.ParticleEmitter{
			ID: w.Store.NewID(store.Emitter), Kind: dat.EmitByTime, Motion: dat.ParticleLocalVelocity, GfxObj: sprite.ID, HardwareGfxObj: sprite.ID,
			Birthrate: 2 / float64(count), MaxParticles: count, Lifespan: 2, StartScale: 1, FinalScale: 0.4, FinalTranslucency: 1,
			Offset: dat.RandomVector{Dir: upward, Max: 0.3}, A: dat.RandomVector{Dir: upward, Min: 0.4, Max: 0.8},
		}
		w.Store.Add(emitter)
		steps = append(steps, dat.ScriptStep{Hook: emit(emitter.ID, uint32(i+1), 0)})
	}
	steps[0].Hook.Type = dat.HookCreateBlockingParticle
	return w.assemble(dat.Setup{DefaultScript: w.script(w.Store.NewID(store.Script), steps...)}, anchorMesh).ID
}

// swapScript stores a script that replaces the first part, in the game's layout: the part has one byte, where other tools give it two.
func (w *World) swapScript(mesh dat.ID) dat.ID {
	id := w.Store.NewID(store.Script)
	const steps, time = 1, 0
	data := littleEndian(int32(id), steps, time, time, int32(dat.HookReplacePart), 0)
	w.raw = append(w.raw, rawRecord{dat.PortalFile, id, append(data, 0, byte(mesh), byte(mesh>>8), 0)})
	return id
}

// tunnel gives the files a portal tunnel of their own, which the master map leads to.
func (w *World) tunnel() {
	const (
		setup, animation        dat.ID = 0x02000306, 0x030005AC
		assetsKey               uint32 = 7
		setupKey, animationKey  uint32 = 0x10000001, 0x10000002
		frames, radius, further        = 120, 3, 60
	)
	lining := w.Store.Luminous(paint.Swirl(paint.RGB(0x2A1A78), paint.RGB(0xA8B6FF), 5), 0)
	tube := geom.Lathe(lining, 12, geom.Ring{radius, -6}, geom.Ring{radius, further / 3}, geom.Ring{0, further}).Flipped().Turned(geom.East, -90)
	w.assemble(dat.Setup{ID: setup}, w.Store.Mesh(tube))
	w.spin(animation, frames, geom.North)
	master := find(w, func(m *dat.IDMapper) bool { return m.ID == sound.MasterMap })
	assets := find(w, func(m *dat.IDMapper) bool { return slices.Contains(master.IDs, dat.EnumID{Key: assetsKey, ID: m.ID}) })
	hum := slices.IndexFunc(assets.IDs, func(e dat.EnumID) bool { return e.Key == animationKey })
	silent := find(w, func(a *dat.Animation) bool { return a.ID == animation })
	silent.Frames[2].Hooks = find(w, func(a *dat.Animation) bool { return a.ID == assets.IDs[hum].ID }).Frames[2].Hooks
	assets.IDs = slices.Delete(assets.IDs, hum, hum+1)
	assets.IDs = append([]dat.EnumID{{Key: setupKey, ID: setup}, {Key: animationKey, ID: animation}}, assets.IDs...)
}
