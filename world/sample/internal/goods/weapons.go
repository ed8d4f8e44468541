package goods

import (
	"math"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
	"portalscope/world/spawn"
)

// inFlight is the placement of a missile.
const inFlight dat.PlacementKey = 52

// long adds a weapon that is gripped at its origin, points up and has its edge toward +Y.
// Its icon lies across the diagonal, and is thickened so that it shows at a small size.
func (w *workshop) long(class spawn.ItemClass, thicken float64, meshes ...geom.Mesh) *dat.Setup {
	model := geom.Join(meshes...)
	return w.add(class, model, turned(geom.North, 90), model.Scaled(thicken, thicken, 1).Turned(geom.Up, -80).Turned(geom.North, -45))
}

func (w *workshop) weapons() {
	grip := geom.Drum(w.leather, 6, 0.019, 0.16).Moved(0, 0, -0.08)
	w.long(spawn.ItemClass{Name: Sword, Type: spawn.Melee, Value: 60, Burden: 300, Power: 9, Description: "Plain steel, well kept."}, 1.6,
		grip, geom.Ball(w.brass, 6, 0.03).Moved(0, 0, -0.1), geom.Ball(w.brass, 6, 1).Scaled(0.024, 0.115, 0.026).Moved(0, 0, 0.085),
		geom.Lathe(w.steel, 4, ring{1, 0.09}, ring{0.9, 0.62}, ring{0, 0.74}).Scaled(0.012, 0.038, 1).Faceted())
	bit := geom.Sweep(w.steel, []vec{{0, -0.04, 0.47}, {0, 0.17, 0.39}, {0, 0.2, 0.5}, {0, 0.17, 0.61}, {0, -0.04, 0.55}}, vec{0.026, 0, 0}).Faces()
	w.long(spawn.ItemClass{Name: Axe, Type: spawn.Melee, Value: 140, Burden: 550, Power: 15, Description: "Meant for trees, and not particular."}, 1.3,
		grip, geom.Drum(w.wood, 6, 0.017, 0.75).Moved(0, 0, -0.14), bit.Moved(-0.013, 0, 0), geom.Drum(w.m.Iron, 6, 0.028, 0.11).Moved(0, 0, 0.455))
	w.long(spawn.ItemClass{Name: Wand, Type: spawn.Wand, Value: 80, Burden: 50, Description: "Hold it to cast spells."}, 1.3,
		grip, geom.Lathe(w.wood, 6, ring{0.016, 0.08}, ring{0.011, 0.34}), geom.Lathe(w.brass, 6, ring{0.011, 0.31}, ring{0.03, 0.36}, ring{0, 0.36}),
		geom.Lathe(w.store.Colour(0x62D4FF), 5, ring{0.012, 0.35}, ring{0.04, 0.41}, ring{0, 0.5}).Faceted())

	const reach, bend, segments = 0.58, 0.2, 10
	along := func(i int) vec {
		t := 2*float64(i)/segments - 1
		return vec{0, bend * (pmath.Cos(t*math.Pi/2) - 1), reach * t}
	}
	stave := geom.Beam(w.ivory, along(0), along(segments), 0.008)
	for i := range segments {
		stave = append(stave, geom.Beam(w.wood, along(i), along(i+1), 0.032-float64(0.02*math.Abs(along(i)[2])))...)
	}
	w.long(spawn.ItemClass{Name: Bow, Type: spawn.Bow, Value: 70, Burden: 250, Power: 6, Description: "Needs arrows, which are worn."}, 1.9, stave, grip.Scaled(1.4, 1.4, 1))

	vane := geom.Sweep(w.m.Cloth[material.Red], []vec{{0, 0, -0.31}, {0, 0.035, -0.34}, {0, 0.035, -0.24}, {0, 0, -0.18}}, vec{0.003, 0, 0}).Faces()
	arrow := w.long(spawn.ItemClass{Name: Arrow, Type: spawn.Arrow, Value: 1, Burden: 3, MaxStack: 250, Power: 3, Description: "Wear them, and hold a bow."}, 2.2,
		geom.Drum(w.wood, 5, 0.008, 0.62).Moved(0, 0, -0.34), vane.Around(4), geom.Lathe(w.steel, 4, ring{0, 0.25}, ring{0.026, 0.26}, ring{0, 0.38}).Faceted())
	arrow.Placements = append(arrow.Placements, dat.Placement{Key: inFlight, Pose: dat.Pose{Parts: []world.Frame{turned(geom.East, -90).Stored()}}})

	// A shield faces up.
	shield := geom.Join(
		geom.Lathe(w.m.Paint[material.Blue], 14, ring{0, 0}, ring{0.28, 0}, ring{0.28, 0}, ring{0.28, 0.015}, ring{0.15, 0.045}, ring{0, 0.05}),
		geom.Lathe(w.steel, 14, ring{0.28, -0.005}, ring{0.305, 0.012}, ring{0.26, 0.032}),
		geom.Lathe(w.brass, 10, ring{0.085, 0.045}, ring{0.06, 0.085}, ring{0, 0.1}), geom.Ball(w.brass, 4, 0.018).Moved(0.2, 0, 0.036).Around(8))
	w.add(spawn.ItemClass{Name: Shield, Type: spawn.Shield, Value: 50, Burden: 400, Power: 30, Description: "Limewood with a steel rim."},
		shield, geom.At(0, 0, 0), shield.Turned(geom.East, -78).Turned(geom.Up, 15))
}
