package land

import (
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
)

// dice are the random numbers of one terrain corner. Scenery is stored nowhere: every
// client and the server derive it from these hashes, which must wrap at 32 bits.
// The hashes, and the rules that drop an object, were learned from ACE.
type dice struct{ x, y uint32 }

// What a roll decides. Each is added to the object's index in its scene.
const (
	rollPresence = 23399
	rollScale    = 32593
	rollX        = 45773
	rollHeading  = 63127
	rollY        = 72719
)

func fraction(hash uint32) float64 { return float64(hash) / (1 << 32) }

func (d dice) roll(what uint32, object int) float64 {
	return fraction(d.y*0x6C1AC587 - d.x*0x421BE3BD - (uint32(object)+what)*(d.x*d.y*0x5111BFEF+0x70892FB7))
}

func (d dice) scene(count int) int {
	return pmath.Int(float64(count) * fraction(d.y*(d.x*0x2A7F2B89+0x6C1AC587)-d.x*0x421BE3BD+0x7F8CDA01))
}

// offset is where an object stands relative to its corner. The whole scene takes the same quarter turns.
func (d dice) offset(o *dat.SceneObject, index int) (x, y float32) {
	x = float32(float64(o.Frame.Origin.X) + float64(d.roll(rollX, index)*float64(max(o.DisplaceX, 0))))
	y = float32(float64(o.Frame.Origin.Y) + float64(d.roll(rollY, index)*float64(max(o.DisplaceY, 0))))
	for range (d.y*0x6C1AC587 - d.x*(d.y*0x6F7BD965+0x421BE3BD) - 0x17FCEDFD) >> 30 {
		x, y = -y, x
	}
	return x, y
}

func (d dice) scale(o *dat.SceneObject, index int) float32 {
	if o.MinScale == o.MaxScale {
		return o.MaxScale
	}
	return float32(float64(o.MinScale) * pmath.Pow(float64(o.MaxScale/o.MinScale), d.roll(rollScale, index)))
}

func (d dice) rotation(o *dat.SceneObject, index int, ground world.Vec3) world.Quat {
	base := o.Frame.Rot.Unit()
	var heading float32
	switch {
	case o.Align != 0:
		const level = 0.0002
		if ground.Flat().Len() >= level {
			heading = ground.Neg().Heading()
		}
	case o.MaxRotation > 0:
		heading = float32(d.roll(rollHeading, index) * float64(o.MaxRotation))
	default:
		return base
	}
	// Turning keeps the rise of the forward axis, as a pitch, and loses any roll.
	pitch := float32(pmath.Atan(float64(base.Forward().Z)))
	return world.Facing(heading).Mul(world.AxisAngle(world.Vec3{X: 1}, pitch))
}

// scenesFor lists the scenes among which a terrain corner chooses.
func scenesFor(region *dat.Region, word dat.Terrain) []dat.ID {
	if word.Type() >= len(region.Terrains) {
		return nil
	}
	types := region.Terrains[word.Type()].SceneTypes
	if word.Scenery() >= len(types) {
		return nil
	}
	if i := int(types[word.Scenery()]); i >= 0 && i < len(region.Scenes) {
		return region.Scenes[i].Scenes
	}
	return nil
}

func (b *builder) scatterScenery() {
	for i, word := range b.block.Terrain.Words {
		scenes := scenesFor(b.lib.region, word)
		if len(scenes) == 0 || b.ctx.Err() != nil {
			continue
		}
		vx, vy := i/corners, i%corners
		var d dice
		d.x, d.y = globalCell(b.block.ID, vx, vy)
		id := scenes[d.scene(len(scenes))]
		scene, err := b.lib.scene(id)
		if !b.faults.ok(kindScene, id, err) {
			continue
		}
		for k := range scene.Objects {
			if s, ok := b.sceneObject(scene, k, d, b.block.Terrain.Vertex(vx, vy)); ok {
				b.block.Scenery = append(b.block.Scenery, s)
			}
		}
	}
}

// sceneObject places one object of a corner's scene, unless a rule drops it.
func (b *builder) sceneObject(scene *dat.Scene, index int, d dice, corner world.Vec3) (Static, bool) {
	o, terrain := &scene.Objects[index], b.block.Terrain
	if present := o.Weenie == 0 && d.roll(rollPresence, index) < float64(o.Frequency); !present {
		return Static{}, false
	}
	x, y := d.offset(o, index)
	x, y = x+corner.X, y+corner.Y
	cell, inside := b.landCell(world.V(x, y, 0))
	if !inside || terrain.onRoad(x, y) || slices.Contains(b.builtOn, cell) {
		return Static{}, false
	}
	ground := terrain.NormalAt(x, y)
	if ground.Z < o.MinSlope || ground.Z > o.MaxSlope {
		return Static{}, false
	}
	frame := world.Frame{Origin: world.V(x, y, terrain.HeightAt(x, y)), Rot: d.rotation(o, index, ground)}
	scale := d.scale(o, index)
	if usable := scale > 0 && scale <= math.MaxFloat32 && frame.Rot.Finite(); !usable {
		b.faults.damaged(kindScene, scene.ID, "object %d has scales %g to %g and turns up to %g degrees", index, o.MinScale, o.MaxScale, o.MaxRotation)
		return Static{}, false
	}
	model := b.model(o.Model)
	if model == nil || !staysInBlock(model, frame) {
		return Static{}, false
	}
	return place(model, cell, frame, scale), true
}

// staysInBlock reports whether the solid part of a model, unscaled, is clear of the landblock's edges.
func staysInBlock(m *Model, frame world.Frame) bool {
	clears := func(center world.Vec3, radius float32) bool {
		p := frame.ToOuter(center)
		return min(p.X, p.Y) >= radius && max(p.X, p.Y) < world.BlockSize-radius
	}
	if !m.HasPhysicsBSP && len(m.CylSpheres) > 0 {
		return !slices.ContainsFunc(m.CylSpheres, func(c dat.CylSphere) bool { return !clears(c.Origin, c.Radius) })
	}
	if m.HasPhysicsBSP || len(m.Spheres) > 0 {
		return clears(m.SortingSphere.Center, m.SortingSphere.Radius)
	}
	return true
}
