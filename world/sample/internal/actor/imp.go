package actor

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/spawn"
)

// Monsters stores a horned creature on people's skeleton, and returns it small and large.
func (p *People) Monsters() (imp, troll spawn.Model) {
	hide, fur, horn := p.cloth[paint.Trousers], p.cloth[paint.Hair], p.cloth[paint.Linen]
	spike := func(radius, length float64) geom.Mesh {
		return geom.Lathe(horn, 5, ring{radius, 0}, ring{0.7 * radius, 0.5 * length}, ring{0, length})
	}
	blob := func(m geom.Material, x, y, z float64) geom.Mesh { return geom.Ball(m, 8, 1).Scaled(x, y, z) }
	meshes := make([]geom.Mesh, humanBones)
	meshes[pelvis] = geom.Join(blob(fur, 0.25, 0.21, 0.22).Moved(0, 0, -0.04),
		geom.Lathe(hide, 5, ring{0.05, 0}, ring{0.03, 0.3}, ring{0.06, 0.4}, ring{0, 0.58}).Turned(geom.East, 115).Moved(0, -0.15, -0.05))
	meshes[chest] = geom.Join(blob(hide, 0.25, 0.23, 0.25).Moved(0, 0.03, 0.13), blob(fur, 0.3, 0.22, 0.2).Moved(0, -0.06, 0.35))
	for i := range 3 {
		spine := spike(0.045, 0.2).Turned(geom.East, 50+float64(20*i))
		meshes[chest] = append(meshes[chest], spine.Moved(0, -0.2, 0.45-float64(0.14*float64(i)))...)
	}
	meshes[head] = geom.Join(blob(hide, 0.19, 0.19, 0.17).Moved(0, 0.1, 0.12), blob(hide, 0.15, 0.12, 0.08).Moved(0, 0.21, 0.03),
		blob(hide, 0.04, 0.07, 0.045).Moved(0, 0.3, 0.11), blob(fur, 0.13, 0.17, 0.08).Moved(0, 0.06, 0.25))
	pupil := p.store.Colour(0x181210)
	for _, s := range sides {
		out := -s.outward
		meshes[head] = geom.Join(meshes[head],
			geom.Ball(p.cloth[paint.Brass], 6, 0.042).Moved(0.075*out, 0.245, 0.165), geom.Ball(pupil, 4, 0.02).Moved(0.075*out, 0.278, 0.165),
			blob(fur, 0.065, 0.03, 0.02).Turned(geom.North, -25*out).Moved(0.075*out, 0.255, 0.205),
			spike(0.02, 0.1).Moved(0.085*out, 0.295, 0.02), spike(0.045, 0.24).Turned(geom.North, 28*out).Moved(0.1*out, 0.12, 0.23),
			geom.Lathe(hide, 5, ring{0.03, 0}, ring{0.07, 0.07}, ring{0, 0.26}).Scaled(1, 0.35, 1).Turned(geom.North, 75*out).Moved(0.16*out, 0.07, 0.13))
		meshes[s.leg] = blob(fur, 0.125, 0.14, 0.29).Moved(0.03*out, 0, -0.21)
		meshes[s.leg+1] = blob(hide, 0.075, 0.085, 0.26).Moved(0.02*out, 0, -0.2)
		meshes[s.leg+2] = blob(hide, 0.09, 0.14, 0.06).Moved(0.02*out, 0.04, -0.03)
		meshes[s.arm] = blob(hide, 0.085, 0.095, 0.22).Moved(0.05*out, 0, -0.12)
		meshes[s.arm+1] = blob(hide, 0.08, 0.08, 0.19).Moved(0.05*out, 0, -0.13)
		meshes[s.arm+2] = blob(hide, 0.065, 0.085, 0.09).Moved(0.05*out, 0, -0.07)
		for claw := -1.0; claw <= 1; claw++ {
			x := float64(0.02*out) + float64(0.045*claw)
			meshes[s.leg+3] = append(meshes[s.leg+3], spike(0.022, 0.11).Turned(geom.East, -90).Moved(x, 0.02, 0)...)
			meshes[s.arm+2] = append(meshes[s.arm+2], spike(0.02, 0.13).Turned(geom.East, 180).Moved(0.05*out, 0.045*claw, -0.12)...)
		}
	}
	setup := humanRig(p.store).assemble(p.build(0, p.voices.Imp), meshes, standing(0))
	coat := func(scale float32, hide, fur uint32) spawn.Model {
		look := spawn.Look{Palette: p.palette, SubPalettes: []spawn.SubPalette{p.dye(paint.Trousers, hide), p.dye(paint.Hair, fur)}}
		return spawn.Model{Setup: setup.ID, MotionTable: humanMotion, Scale: scale, Look: look, Icon: p.portrait(meshes[head], look)}
	}
	imp, troll = coat(0.68, 0xA8503C, 0x45283A), coat(1.3, 0x7F8F80, 0x4A7034)
	troll.SoundTable = p.voices.Troll
	return imp, troll
}
