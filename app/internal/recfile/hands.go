package recfile

import (
	"portalscope/app/frame"
	"portalscope/world/entity"
)

// hands is frame.Hands with numbers for names, since a mouse changes it in every frame.
type hands struct {
	Keys      uint32         `cbor:"1,keyasint,omitempty"` // a bit for each of switches
	Posture   entity.Posture `cbor:"2,keyasint,omitempty"`
	MouseTurn float32        `cbor:"3,keyasint,omitempty"`
	Swing     float32        `cbor:"4,keyasint,omitempty"`
	Tilt      float32        `cbor:"5,keyasint,omitempty"`
	Zoom      float32        `cbor:"6,keyasint,omitempty"`
	Width     int            `cbor:"7,keyasint,omitempty"`
	Height    int            `cbor:"8,keyasint,omitempty"`
}

// switches lists what is on or off. Files hold their places: add new ones at the end.
func switches(h *frame.Hands) [11]*bool {
	c := &h.Controls
	return [...]*bool{
		&c.Forward, &c.Backward, &c.TurnLeft, &c.TurnRight, &c.StepLeft, &c.StepRight,
		&c.Walk, &c.Stop, &c.Autorun, &c.Jump, &h.Look.Reset,
	}
}

func handsOf(h frame.Hands) hands {
	packed := hands{
		Posture: h.Controls.Posture, MouseTurn: h.Controls.MouseTurn,
		Swing: h.Look.Swing, Tilt: h.Look.Tilt, Zoom: h.Look.Zoom,
		Width: h.Viewport.Width, Height: h.Viewport.Height,
	}
	for bit, on := range switches(&h) {
		if *on {
			packed.Keys |= 1 << bit
		}
	}
	return packed
}

func (packed hands) unpack() frame.Hands {
	h := frame.Hands{
		Controls: entity.Controls{Posture: packed.Posture, MouseTurn: packed.MouseTurn},
		Look:     frame.Look{Swing: packed.Swing, Tilt: packed.Tilt, Zoom: packed.Zoom},
		Viewport: frame.Size{Width: packed.Width, Height: packed.Height},
	}
	for bit, on := range switches(&h) {
		*on = packed.Keys&(1<<bit) != 0
	}
	return h
}
