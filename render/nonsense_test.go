package render

import (
	"strings"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/mangletest"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
	"portalscope/world/worldtest"
)

// Records that decode and make no sense may give any picture, but no panic, hang or GL error.
func TestNonsenseInTheFiles(t *testing.T) {
	drawNonsense(t, sampletest.Dir(t), sampletest.Content(t).Places)
}

func TestConformanceNonsenseInTheFiles(t *testing.T) {
	drawNonsense(t, worldtest.Conformance(t, "world"), nil)
}

// drawNonsense looks round the start, which both worlds share, and now and then round another place.
func drawNonsense(t *testing.T, from string, places []spawn.Place) {
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		at := sampletest.Place(t, "Alderbrook")
		if m.One(3) && places != nil {
			at = mangletest.Pick(m, places...).Location.Position
		}
		dats := m.World(t, from)
		if !hasRegion(t, dats) {
			return
		}
		r := newRig(t, dats)
		r.scene.Camera.Width, r.scene.Camera.Height = 48, 27
		r.load(at.Cell.Landblock(), 0, 1)
		r.scene.Figures = r.everyModel(m, at)
		for range 4 {
			r.stand(at.Cell.Landblock(), at.Origin.Add(world.V(0, -2, 2)), toward(float64(m.IntN(360)), -8))
			r.scene.Clock, r.scene.Cover.Tunnel = time.Duration(m.IntN(1e6))*time.Millisecond, m.One(8)
			r.scene.Day, r.scene.TimeOfDay = Date(r.lib.Region(), m.Float64()*1e9)
			_, stats := r.shoot()
			for _, fault := range stats.Faults {
				if strings.Contains(fault.Cause, "panicked") {
					t.Error(fault)
				}
			}
		}
	})
}

func hasRegion(t *testing.T, dats string) bool {
	set, err := dat.Open(dats)
	must(t, err)
	defer set.Close()
	_, err = land.NewLibrary(set, land.Options{})
	return err == nil
}

// everyModel stands each Setup near a place, in a look and with an effect that are chosen blindly.
func (r *rig) everyModel(m *mangletest.Mangler, at world.Position) (figures []land.Figure) {
	ids := map[string][]dat.ID{"PhysicsScript": {0}}
	for e := range r.lib.Set().Entries(dat.PortalFile) {
		ids[e.Type()] = append(ids[e.Type()], e.ID)
	}
	for i, id := range ids["Setup"] {
		f := land.Figure{ID: world.ObjectID(i + 1), Position: at, Scale: mangletest.Pick[float32](m, 1, 1, 0.001, 1000)}
		f.Model, _ = r.lib.Model(id) // nil is drawn as a marker
		f.Position.Origin = at.Origin.Add(world.V(10*m.Float32()-5, 10*m.Float32()-5, 0))
		f.Effects = []land.Effect{{Script: mangletest.Pick(m, ids["PhysicsScript"]...), Age: 3 * m.Float32()}}
		m.Change(&f.Look, m.IntN(6))
		figures = append(figures, f)
	}
	return figures
}
