package sample

import (
	"fmt"

	"portalscope/world/sample/internal/landscape"
)

// Weather is what falls from the sky.
type Weather string

// The kinds of weather.
const (
	Rain Weather = "rain"
	Snow Weather = "snow"
)

// WriteInWeather is Write with a sky in which every day has that weather. The usual world's sky is as it
// was first released, and has none.
func WriteInWeather(dir string, weather Weather, progress Progress) error {
	if weather != Rain && weather != Snow {
		return fmt.Errorf("the weather is %s or %s, not %q", Rain, Snow, weather)
	}
	return changed(func(b *builder) { b.region.Sky.Days = landscape.Overcast(b.store, weather == Snow) }).replace(dir, progress)
}
