// Package batch gathers a frame's meshes into as few draw calls as it can, in the
// order in which they must be drawn. It uses no GL.
package batch

import (
	"cmp"
	"slices"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/light"
	"portalscope/world"
)

// Instance places one mesh, as the GPU reads it.
type Instance struct {
	Origin    world.Vec3 // from the eye
	Materials float32    // where its own begin in List.Materials
	Rot       world.Quat
	Scale     world.Vec3
	Opacity   float32
	Lights    light.Set
	Scroll    [2]uint16 // of its textures, in 65,536ths
	Sun       float32   // the share of sunlight that reaches it
}

// Draw is one draw call.
type Draw struct {
	*asset.Batch
	From, Instances int  // in List.Instances
	Scrolls         bool // its texture moves, so it repeats whatever its polygons say
	Fading          bool // solid, but drawn blended because it is fading in or out
}

// Pass is the draws of one part of the scene.
type Pass struct {
	Solid   []Draw // near to far, so that hidden pixels are not shaded
	Blended []Draw // far to near
}

// List collects one pass at a time. Its slices are reused from frame to frame.
type List struct {
	Instances []Instance
	Materials []asset.Material
	// SolidOnly makes Add skip what blends. It is for something in a doorway that an earlier pass has drawn already.
	SolidOnly bool

	frame, round uint64
	groups       []group
	order        []int
	blended      []loose
}

// group is the instances of one batch whose order does not matter.
type group struct {
	Draw
	nearest   float32
	instances []Instance
}

type loose struct {
	batch    *asset.Batch
	distance float32
	instance Instance
}

// Reset starts a frame.
func (l *List) Reset() {
	l.Instances, l.Materials = l.Instances[:0], l.Materials[:0]
	l.frame++
	l.round++
}

// fineRange is how near a mesh must be for its lamplight to be worth more vertices, in metres.
const fineRange = 30

// Add draws a skin. It fills in the instance's Materials.
func (l *List) Add(skin *asset.Skin, in *Instance, distance float32) {
	l.paint(skin, in)
	batches := skin.Plain
	if in.Lights != 0 && distance < fineRange {
		batches = skin.Fine
	}
	for _, b := range batches {
		if l.SolidOnly && (b.Blend >= asset.Translucent || in.Opacity < 1) {
			continue
		}
		if b.Blend == asset.Translucent || in.Opacity < 1 && b.Blend != asset.Additive {
			item := loose{b, distance, *in}
			if b.Blend == asset.Translucent && underfoot(b, in) {
				item.distance = decals + skin.Mesh.Bounds.Radius
			}
			l.blended = append(l.blended, item)
			continue
		}
		if b.Round != l.round {
			b.Stamp = asset.Stamp{Round: l.round, Index: len(l.groups)}
			l.open(Draw{Batch: b}, distance)
		}
		g := &l.groups[b.Index]
		g.instances, g.nearest = append(g.instances, *in), min(g.nearest, distance)
	}
}

// decals is a distance beyond all others. Those that are sorted there go largest first.
const decals = 1 << 14

// underfoot reports whether a batch lies flat below the eye, as a shadow does. Whatever else
// blends stands on it, so all of its kind can be drawn first, and together.
func underfoot(b *asset.Batch, in *Instance) bool {
	const level = 0.99
	return b.Underfoot && in.Origin.Z < 0 && in.Rot.Rotate(world.V(0, 0, 1)).Z > level
}

// Now appends the draws of a skin with materials of the caller's, outside any pass.
func (l *List) Now(draws []Draw, skin *asset.Skin, materials []asset.Material, instances ...Instance) []Draw {
	d := Draw{From: len(l.Instances), Instances: len(instances)}
	for _, in := range instances {
		in.Materials = float32(len(l.Materials))
		d.Fading, d.Scrolls = d.Fading || in.Opacity < 1, d.Scrolls || in.Scroll != [2]uint16{}
		l.Instances = append(l.Instances, in)
	}
	l.Materials = append(l.Materials, materials...)
	for _, d.Batch = range skin.Plain {
		draws = append(draws, d)
	}
	return draws
}

func (l *List) paint(skin *asset.Skin, in *Instance) {
	if skin.Round != l.frame {
		skin.Stamp = asset.Stamp{Round: l.frame, Index: len(l.Materials)}
		l.Materials = append(l.Materials, skin.Materials...)
	}
	in.Materials = float32(skin.Index)
}

func (l *List) open(d Draw, distance float32) {
	l.groups = slices.Grow(l.groups, 1)[:len(l.groups)+1]
	g := &l.groups[len(l.groups)-1]
	g.Draw, g.nearest, g.instances = d, distance, g.instances[:0]
}

// Flush turns what was added since the last Flush into a pass.
func (l *List) Flush(p *Pass) {
	p.Solid, p.Blended = p.Solid[:0], p.Blended[:0]
	for _, i := range l.sorted(len(l.blended), func(a, b int) int { return cmp.Compare(l.blended[b].distance, l.blended[a].distance) }) {
		item := &l.blended[i]
		if last := len(p.Blended) - 1; last >= 0 && p.Blended[last].Batch == item.batch {
			p.Blended[last].Instances++
		} else {
			p.Blended = append(p.Blended, Draw{Batch: item.batch, From: len(l.Instances), Instances: 1, Fading: item.batch.Blend < asset.Translucent})
		}
		l.Instances = append(l.Instances, item.instance)
	}
	for _, i := range l.sorted(len(l.groups), func(a, b int) int {
		return cmp.Or(cmp.Compare(l.groups[a].Blend, l.groups[b].Blend), cmp.Compare(l.groups[a].nearest, l.groups[b].nearest))
	}) {
		g := &l.groups[i]
		g.From, g.Instances = len(l.Instances), len(g.instances)
		l.Instances = append(l.Instances, g.instances...)
		if g.Blend == asset.Additive {
			p.Blended = append(p.Blended, g.Draw) // sums need no order
		} else {
			p.Solid = append(p.Solid, g.Draw)
		}
	}
	l.groups, l.blended = l.groups[:0], l.blended[:0]
	l.round++
}

// sorted orders the numbers below n; equals keep the order in which they were added.
func (l *List) sorted(n int, compare func(a, b int) int) []int {
	l.order = l.order[:0]
	for i := range n {
		l.order = append(l.order, i)
	}
	slices.SortFunc(l.order, func(a, b int) int { return cmp.Or(compare(a, b), a-b) })
	return l.order
}
