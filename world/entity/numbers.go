package entity

import (
	"math"
	"time"

	"portalscope/world"
	"portalscope/world/pmath"
)

const degreesPerRadian = 180 / math.Pi

// turnBetween is the short way from one heading to another, in degrees clockwise.
func turnBetween(from, to float32) float32 {
	return float32(math.Remainder(float64(to)-float64(from), 360))
}

// alongPath is the rotation that points a missile along its velocity.
func alongPath(v world.Vec3) world.Quat {
	pitch := pmath.Atan2(float64(v.Z), float64(v.Flat().Len()))
	return world.Facing(v.Heading()).Mul(world.AxisAngle(world.V(1, 0, 0), float32(pitch)))
}

func seconds(d time.Duration) float32 { return float32(d) / float32(time.Second) }

func abs(f float32) float32 { return max(f, -f) }

func finite(f float32) bool { return abs(f) <= math.MaxFloat32 }

// axis is 1, -1 or 0 for a pair of opposed switches.
func axis(plus, minus bool) float32 {
	switch {
	case plus == minus:
		return 0
	case plus:
		return 1
	}
	return -1
}
