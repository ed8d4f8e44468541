package sky

import (
	"math"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
)

const dome, sun, moon, rain, stars dat.ID = 1, 2, 3, 4, 5

var twoMoments = dat.Sky{Days: []dat.DayGroup{{
	Objects: []dat.SkyObject{
		{GfxObj: dome},
		{GfxObj: sun, BeginTime: 0.25, EndTime: 0.75, EndAngle: 180},
		{GfxObj: moon, BeginTime: 0.9, EndTime: 0.1, EndAngle: 180},
		{GfxObj: rain, Properties: dat.SkyWeather},
	},
	Times: []dat.SkyTime{
		{Begin: 0.25, SunBright: 1, SunHeading: 350, SunColor: 0xFFFF0000, FogMode: 1, FogFar: 1000, Changes: []dat.SkyChange{{Transparent: 0, Luminosity: 100}}},
		{Begin: 0.75, SunBright: 0, SunHeading: 10, SunColor: 0xFFFF0000, FogMode: 1, FogFar: 200, Changes: []dat.SkyChange{{GfxObj: stars, Transparent: 50, Luminosity: 20}}},
	},
}}}

func near(a, b world.Vec3) bool { return a.Sub(b).Len() < 1e-3 }

func TestNoonAndMidnightLieBetweenTheMoments(t *testing.T) {
	for _, c := range []struct {
		fraction      float32
		first, second dat.ID
	}{{0.5, dome, sun}, {0, stars, moon}, {-3, stars, moon}, {float32(math.NaN()), stars, moon}} {
		var s State
		s.Evaluate(&twoMoments, 0, c.fraction, dat.SkyWeather)
		if !near(s.ToSun, world.V(0, 1, 0)) || !near(s.Sun, world.V(0.5, 0, 0)) || s.FogFar != 600 {
			t.Errorf("at %g: %+v", c.fraction, s)
		}
		if !slices.Equal(s.Models, []dat.ID{dome, sun, moon, rain, stars}) {
			t.Errorf("the day has the models %v", s.Models)
		}
		if len(s.Objects) != 2 || s.Objects[0].Model != c.first || s.Objects[1].Model != c.second {
			t.Fatalf("at %g the objects are %+v", c.fraction, s.Objects)
		}
		if o := s.Objects[0]; !near(world.V(o.Opacity, o.Luminosity, 0), world.V(0.75, 0.6, 0)) || o.Diffuse >= 0 {
			t.Errorf("at %g the dome is %+v", c.fraction, o)
		}
		if o := s.Objects[1]; !near(o.Rot.Rotate(world.V(1, 0, 0)), world.V(0, 0, 1)) || o.Opacity != 1 || o.Luminosity >= 0 {
			t.Errorf("at %g, %+v is not overhead and as it was made", c.fraction, o)
		}
	}
}

func TestEveryKindOfDayComes(t *testing.T) {
	var sky dat.Sky
	for i := range 20 {
		sky.Days = append(sky.Days, dat.DayGroup{Objects: []dat.SkyObject{{GfxObj: dat.ID(i + 1)}}})
	}
	seen := map[dat.ID]bool{}
	for day := range 360 {
		var s State
		s.Evaluate(&sky, 3600+day, 0.5, 0)
		seen[s.Objects[0].Model] = true
	}
	if len(seen) != len(sky.Days) {
		t.Errorf("a year has %d kinds of day", len(seen))
	}
}

func TestARegionWithoutASkyIsLit(t *testing.T) {
	var s State
	if s.Evaluate(&dat.Sky{}, 0, 0, 0); s.Sun.X < 0.5 || s.ToSun.Z <= 0 {
		t.Errorf("got %+v", s)
	}
}

func TestDate(t *testing.T) {
	calendar := dat.Calendar{ZeroTimeOfYear: 3600, ZeroYear: 10, DayLength: 7620, DaysPerYear: 360}
	if day, fraction := calendar.Date(2*7620 + 210); day != 3602 || fraction != 0.5 {
		t.Errorf("got day %d at %g", day, fraction)
	}
	if _, fraction := new(dat.Calendar).Date(5); fraction != 0.5 {
		t.Errorf("a day of no length is at %g", fraction)
	}
}
