package actor

import (
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
	"portalscope/world/sample/internal/store"
	"portalscope/world/spawn"
)

// Sheep stores a sheep that grazes and trots.
func (p *People) Sheep() spawn.Model {
	s := p.store
	const neck, firstLeg = 1, 2
	wool, hide := s.Textured(paint.Fleece(), 0.7), s.Colour(0x3D3532)
	ear := geom.Ball(hide, 4, 1).Scaled(0.08, 0.025, 0.035)
	meshes := []geom.Mesh{
		geom.Join(geom.Lathe(wool, 9, ring{0, -0.55}, ring{0.22, -0.48}, ring{0.33, -0.25}, ring{0.33, 0.2}, ring{0.24, 0.44}, ring{0, 0.52}).Turned(geom.East, -90),
			geom.Ball(wool, 5, 0.08).Moved(0, -0.56, 0.06)),
		geom.Join(geom.Ball(wool, 7, 1).Scaled(0.16, 0.24, 0.17).Moved(0, 0.14, 0.05),
			geom.Ball(hide, 7, 1).Scaled(0.095, 0.17, 0.1).Turned(geom.East, -25).Moved(0, 0.38, 0.05), ear.Moved(-0.15, 0.3, 0.11), ear.Moved(0.15, 0.3, 0.11)),
	}
	r := rig{store: s, bones: []bone{{-1, vec{}}, {0, vec{0, 0.38, 0.06}}}, soles: map[int]vec{}}
	for i, hip := range []vec{{-0.15, 0.28, -0.18}, {0.15, 0.28, -0.18}, {0.15, -0.3, -0.18}, {-0.15, -0.3, -0.18}} {
		r.bones, r.soles[firstLeg+i] = append(r.bones, bone{0, hip}), vec{0, 0, -0.42}
		meshes = append(meshes, geom.Lathe(hide, 5, ring{0.04, -0.42}, ring{0.033, -0.25}, ring{0.06, 0}))
	}
	graze := func(t float64) pose {
		p := r.rest()
		p.joints[neck] = joint{pitch: (-62 + float64(4*wave(9*t))) * paint.Ramp(0.08, 0.22, min(t, 1-t)), yaw: 10 * wave(t)}
		return p
	}
	trot := func(t float64) pose {
		p := r.rest()
		for i := range 4 {
			p.joints[firstLeg+i].pitch = 32 * wave(t+float64(float64(i)/2))
		}
		p.joints[neck].pitch = 4 * wave(2*t)
		return p
	}
	t := newTable(s.NewID(store.MotionTable), ready)
	t.steerable()
	t.cycle(ready, r.animate(210, vec{}, graze))
	t.cycle(walkForward, r.animate(12, walkVelocity, trot))
	t.cycle(runForward, r.animate(10, runVelocity, trot))
	t.cycle(turnRight, r.animate(24, vec{}, trot))
	down := r.rest().with(func(j []joint) { j[0].roll, j[neck].pitch = 88, -20 })
	down.lift = 0.16
	t.dying(r, through(r.rest(), down, down))
	s.Add(t.MotionTable)
	setup := r.assemble(dat.Setup{DefaultScriptTable: p.effects, DefaultSoundTable: p.voices.Sheep, StepUp: 0.4, StepDown: 1, Spheres: []world.Sphere{{Center: world.V(0, 0, 0.5), Radius: 0.5}}}, meshes, r.rest())
	return spawn.Model{Setup: setup.ID, MotionTable: t.ID, Scale: 1}
}
