package dat

import (
	"math"

	"portalscope/world/pmath"
)

// The bits of SkyObject.Properties.
const (
	SkyInFront = 0x1 // drawn over the land, and not behind it
	SkyWeather = 0x4 // rain, snow or thunder, which a player may turn off
	SkyAtEye   = 0x8 // weather that stays at the height of the eye
)

// Date turns the server's clock into a count of days and a fraction of the day.
func (c *Calendar) Date(serverSeconds float64) (day int, fraction float32) {
	days := (serverSeconds + c.ZeroTimeOfYear) / float64(c.DayLength)
	if !(math.Abs(days) < 1e9) {
		return 0, 0.5
	}
	whole := math.Floor(days)
	return int(c.ZeroYear)*int(c.DaysPerYear) + pmath.Int(whole), float32(days - whole)
}

// Day is the kind of day that every client picks for a count of days, or nil if there are none.
func (s *Sky) Day(day int) *DayGroup {
	if len(s.Days) == 0 {
		return nil
	}
	dice := uint32(day)*0x6A42FDB2 + 0x8ABE1652
	return &s.Days[uint64(dice)*uint64(len(s.Days))>>32]
}

// Progress is how far the object has come on its way at a fraction of the day, and whether it is up then.
func (o *SkyObject) Progress(fraction float32) (share float32, up bool) {
	span, since := o.EndTime-o.BeginTime, fraction-o.BeginTime
	if span == 0 {
		return 0, true
	}
	if span < 0 {
		span++
	}
	if since < 0 {
		since++
	}
	return since / span, since <= span
}
