package msg

// RadarColor is a value of Weenie.RadarColor. Zero leaves the choice to the client.
type RadarColor uint8

// The colours of a blip.
const (
	RadarBlue        RadarColor = 0x01
	RadarGold        RadarColor = 0x02
	RadarWhite       RadarColor = 0x03
	RadarPurple      RadarColor = 0x04
	RadarRed         RadarColor = 0x05
	RadarPink        RadarColor = 0x06
	RadarGreen       RadarColor = 0x07
	RadarYellow      RadarColor = 0x08
	RadarCyan        RadarColor = 0x09
	RadarBrightGreen RadarColor = 0x10
)

// RadarBehavior is a value of Weenie.RadarBehavior: when an object has a blip.
type RadarBehavior uint8

// The behaviours.
const (
	RadarUnstated RadarBehavior = iota
	RadarNever
	RadarWhileMoving
	RadarWhileAttacking
	RadarAlways
)
