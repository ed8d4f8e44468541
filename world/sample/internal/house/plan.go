// Package house owns the sample world's buildings: from a short plan it makes the
// shell, the rooms inside it and their furniture. As in the game, each doorway,
// window and stairwell is a thin room of its own, and all share the building's frame.
package house

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/material"
)

type vec = geom.Vec

// Measures that all houses share, in metres.
const (
	bay        = 2.0
	wall       = 0.3
	roomHeight = 3.2
	storey     = roomHeight + 0.25
	jetty      = 0.35 // how far a framed upper storey overhangs, front and back

	windowWidth, windowHeight, sill = 1.0, 1.2, 1.1

	stairWidth          = 1.4
	stairFoot, stairTop = -2.2, 2.4 // every stair climbs toward the back
)

// What a bay of a wall holds. Any other letter is blank wall.
const (
	door   = 'D'
	window = 'w' // an opening
	glazed = 'g' // looks like a window, but is no portal
)

// Storey is one floor's outside.
type Storey struct {
	// Each wall has a letter a bay, from left to right as seen from outside. Stairs
	// run along the sides, so those have no openings.
	Front, Back, Sides string
	Walling            geom.Material
	Framed             bool // half-timbered
}

// Plan describes a house whose front faces -Y. The ground floor has a main room
// and, in the last two bays, a side room. Stairs need four bays of depth.
type Plan struct {
	Storeys    []Storey // one or two
	Roof       geom.Material
	Thatched   bool
	GableFront bool
	Dormers    int
	Shutters   material.Dye
	Cellar     bool
	Tower      bool
}

func (p Plan) width() float64 { return bay * float64(len(p.Storeys[0].Front)) }
func (p Plan) depth() float64 { return bay * float64(len(p.Storeys[0].Sides)) }
func (p Plan) eaves() float64 { return storey * float64(len(p.Storeys)) }

// overhang is how far a storey's front and back stand out from the ground floor's.
func (p Plan) overhang(level int) float64 {
	if level > 0 && p.Storeys[level].Framed {
		return jetty
	}
	return 0
}

// facade is one wall of one storey. In its frame X runs along the wall from its
// middle, Y goes into the house and Z rises from the floor.
type facade struct {
	Storey
	frame     geom.Frame
	bays      string
	length    float64
	thickness float64
	level     int
	overhung  bool // by the eaves, or by the storey above
	stairs    bool // climb along its inside
}

func (p Plan) facades() []facade {
	var out []facade
	for level, s := range p.Storeys {
		z, over := storey*float64(level), p.overhang(level)
		x, y := float64(p.width()/2), float64(p.depth()/2)+over
		top := level == len(p.Storeys)-1
		ends, sides := top && !p.GableFront || !top && p.overhang(level+1) > 0, top && p.GableFront
		out = append(out,
			facade{s, geom.At(0, -y, z), s.Front, 2 * x, wall + over, level, ends, false},
			facade{s, geom.At(0, y, z).Facing(180), s.Back, 2 * x, wall + over, level, ends, false},
			facade{s, geom.At(-x, 0, z).Facing(90), s.Sides, 2 * y, wall, level, sides, !top},
			facade{s, geom.At(x, 0, z).Facing(270), s.Sides, 2 * y, wall, level, sides, false})
	}
	return out
}

// middle is the X of the middle of a bay.
func (f facade) middle(index int) float64 {
	return bay * (float64(index) + 0.5 - float64(float64(len(f.bays))/2))
}

// edge is the X at which a bay starts. The outer bays take up any overhang.
func (f facade) edge(index int) float64 {
	switch index {
	case 0:
		return -f.length / 2
	case len(f.bays):
		return f.length / 2
	}
	return f.middle(index) - bay/2
}
