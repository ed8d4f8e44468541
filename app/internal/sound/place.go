package sound

import (
	"math"

	"portalscope/world"
)

// The original client's rules.
const (
	fullRange = 5   // metres within which a sound is centred and at its full volume
	quietest  = -50 // decibels; anything softer is not played
	widestPan = 15  // decibels that the far ear loses when a sound is straight to one side
	earshot   = 95  // metres at which the loudest sound falls below quietest
)

// place says how loud a sound is in each ear, from its offset to a listener with a
// compass heading. Like the original it works in whole decibels, and walls do not matter.
func place(offset world.Vec3, heading, volume float32) (g gains, audible bool) {
	const slack = 1e-4 // keeps a float32's error from rounding a whole decibel to the next
	distance := float64(offset.Len())
	gain, pan := float64(volume), 0.0
	if !(distance < fullRange) {
		gain *= fullRange * fullRange / (distance * distance)
		if offset.Flat() != (world.Vec3{}) {
			pan = math.Trunc((widestPan + slack) * math.Sin(float64(offset.Heading()-heading)*math.Pi/180))
		}
	}
	level := math.Ceil(20*math.Log10(min(gain, 1)) - slack)
	if !(level >= quietest) || math.IsNaN(pan) {
		return g, false
	}
	factor := func(decibels float64) float32 { return float32(math.Pow(10, decibels/20)) }
	return gains{factor(level - max(pan, 0)), factor(level + min(pan, 0))}, true
}
