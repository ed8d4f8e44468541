package sandbox

import (
	"math"
	"testing"

	"portalscope/world/dat"
)

func TestTheClockStartsInDaylightWhateverTheCalendar(t *testing.T) {
	const day = 7620
	for zero := -2.0 * day; zero < 2*day; zero += 333 {
		start := daylight(&dat.Calendar{ZeroTimeOfYear: zero, DayLength: day})
		if part := math.Mod(start+zero+2*day, day) / day; start < 0 || start >= day || part < 0.399 || part > 0.601 {
			t.Errorf("with zero at %v the clock starts at %v, which is %.2f of the day", zero, start, part)
		}
	}
	if start := daylight(&dat.Calendar{}); start != 0 {
		t.Errorf("with no days the clock starts at %v", start)
	}
}
