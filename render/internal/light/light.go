// Package light chooses the point lights of a frame, and of each thing drawn in it. It uses no GL.
package light

import (
	"cmp"
	"math"
	"slices"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// The limits on lights.
const (
	PerFrame = 48
	PerThing = 8
)

// Place says what a light can shine on. Nothing casts a shadow, so this keeps
// a hearth from lighting the street.
type Place uint8

// The places.
const (
	Indoors Place = 1 << iota
	Outdoors
)

// Light is a point light. At distance d it gives Color times p / (p + Linear*d + Square*d*d),
// where p is its Intensity, falling to nothing at its Range.
type Light struct {
	Pos            world.Vec3
	Range          float32
	Color          world.Vec3
	Intensity      float32
	Linear, Square float32
	Place          Place
	Room           world.CellID // that it is in; with none it shines in any
	Cone           Cone
}

// Cone narrows a light. Toward a unit vector v it has the share Axis·v + Bias of its strength, held within 0 and 1.
// The zero value shines all round.
type Cone struct {
	Axis world.Vec3
	Bias float32
}

// coneOf is a spotlight's, whose outer third is its soft edge.
func coneOf(l *dat.Light, frame world.Frame) Cone {
	if l.Key != dat.SpotLight || !(l.ConeAngle > 0.01 && l.ConeAngle <= math.Pi) {
		return Cone{}
	}
	half := float64(l.ConeAngle) / 2
	edge := math.Cos(half)
	steepness := float32(1 / (math.Cos(half*2/3) - edge))
	axis := frame.Rot.Rotate(l.Frame.Rot.Unit().Forward())
	if !axis.Finite() {
		return Cone{}
	}
	return Cone{axis.Scale(steepness), -float32(edge) * steepness}
}

// shinesIn reports whether it lights a room, which takes the lamps of the rooms that it can see.
func (l *Light) shinesIn(room *land.Room) bool {
	return room == nil || l.Room == 0 || l.Room == room.ID || slices.Contains(room.Visible, l.Room)
}

// RGB splits a colour into channels from 0 to 1.
func RGB(c dat.Color) world.Vec3 {
	n := c.NRGBA()
	return world.V(float32(n.R), float32(n.G), float32(n.B)).Scale(1.0 / 255)
}

// Of returns a light of a model that stands at a frame in a cell. It fails for one that gives no light.
func Of(l *dat.Light, frame world.Frame, scale float32, cell world.CellID) (Light, bool) {
	const reach = 1.3 // times the falloff
	pos := frame.ToOuter(l.Frame.Origin.Scale(scale))
	place, room := Outdoors, world.CellID(0)
	if cell.Indoors() {
		place, room = Indoors, cell
	}
	return Light{
		Pos: pos, Range: min(l.Falloff*reach, world.BlockSize), Color: RGB(l.Color),
		Intensity: min(l.Intensity, 1e4), Square: 1.1, Place: place, Room: room, Cone: coneOf(l, frame),
	}, l.Intensity > 0 && l.Falloff > 0 && pos.Finite()
}

// Lantern is the white light that hangs above the player.
func Lantern(feet world.Vec3, place Place) Light {
	return Light{Pos: feet.Add(world.Vec3{Z: 2}), Range: 15, Color: world.V(1, 1, 1), Intensity: 2.25, Linear: 0.8, Place: place}
}

// Set names up to PerThing lights of a Table, a byte each from the lowest, counted from 1.
type Set uint64

// Table is the lights of one frame.
type Table struct {
	Lights []Light
	places Place
}

// Reset empties the table.
func (t *Table) Reset() { t.Lights = t.Lights[:0] }

// Add offers a light.
func (t *Table) Add(l Light) { t.Lights = append(t.Lights, l) }

// Keep drops all but the lights nearest a point, and leaves those nearest first.
// The farthest are dimmed, so that none pops in or out as the point moves.
func (t *Table) Keep(near world.Vec3) {
	distance := func(l *Light) float32 { return l.Pos.Sub(near).LenSq() }
	slices.SortStableFunc(t.Lights, func(a, b Light) int { return cmp.Compare(distance(&a), distance(&b)) })
	if len(t.Lights) > PerFrame {
		edge := max(distance(&t.Lights[PerFrame]), 1)
		t.Lights = t.Lights[:PerFrame]
		for i := range t.Lights {
			l := &t.Lights[i]
			l.Color = l.Color.Scale(min(3*(1-distance(l)/edge), 1))
		}
	}
	t.places = 0
	for i := range t.Lights {
		t.places |= t.Lights[i].Place
	}
}

// Reaching returns the lights that shine on a box; of too many, those that reach deepest into it. The room may be nil.
func (t *Table) Reaching(box world.Box, place Place, room *land.Room) Set {
	if t.places&place == 0 {
		return 0
	}
	var chosen [PerThing]uint8
	var scores [PerThing]float32
	n := 0
	for i := range t.Lights {
		l := &t.Lights[i]
		lo, hi := box.Min.Sub(l.Pos), l.Pos.Sub(box.Max)
		if lo.X > l.Range || hi.X > l.Range || lo.Y > l.Range || hi.Y > l.Range || l.Place != place {
			continue
		}
		if world.V(max(lo.X, hi.X, 0), max(lo.Y, hi.Y, 0), max(lo.Z, hi.Z, 0)).LenSq() >= l.Range*l.Range || !l.shinesIn(room) {
			continue
		}
		score, at := l.Pos.Sub(box.Center()).LenSq()/(l.Range*l.Range), n
		if n < PerThing {
			n++
		} else if at = slices.Index(scores[:], slices.Max(scores[:])); at < 0 || score >= scores[at] {
			continue
		}
		chosen[at], scores[at] = uint8(i+1), score
	}
	var set Set
	for i, number := range chosen[:n] {
		set |= Set(number) << (8 * i)
	}
	return set
}
