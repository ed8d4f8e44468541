package frame

import (
	"slices"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/world/dat"
)

// Sky is the moment and the weather that a frame shows, and sounds like.
type Sky struct {
	Day       int
	TimeOfDay float32 // 0 is midnight and 0.5 is noon
	NoWeather bool
}

// Sky goes by the server's clock, the setting of the hour, and the character's options.
func (s *Snapshot) Sky(calendar *dat.Calendar) (sky Sky) {
	chosen := func(id msg.CharacterOption) bool {
		return slices.ContainsFunc(s.Options, func(o play.Option) bool { return o.ID == id && o.On })
	}
	sky.Day, sky.TimeOfDay = calendar.Date(s.View.ServerTime)
	sky.NoWeather = chosen(msg.OptionNoWeather)
	switch {
	case s.Settings.Hour != ServerHour:
		sky.TimeOfDay = float32(s.Settings.Hour) / 24
	case chosen(msg.OptionAlwaysDay):
		sky.TimeOfDay = 0.5
	}
	return sky
}
