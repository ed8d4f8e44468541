package sound

import (
	"portalscope/world/dat"
	"portalscope/world/land"
)

// runSky plays the scripts of the sky's objects, which are how the files keep the sound of rain and thunder.
func (d *director) runSky() {
	sky := d.now.Sky(&d.region.Calendar)
	day := d.region.Sky.Day(sky.Day)
	if day != d.scripts.day && day != nil {
		d.scripts.day, d.scripts.sky = day, make([]*source, min(len(day.Objects), maxSources))
	}
	for i, s := range d.scripts.sky {
		object := &day.Objects[i]
		if _, up := object.Progress(sky.TimeOfDay); !up || sky.NoWeather && object.Properties&dat.SkyWeather != 0 {
			d.scripts.sky[i] = nil
			continue
		}
		if s == nil {
			setup := d.bank.setup(object.GfxObj)
			s = &source{table: setup.DefaultSoundTable, bus: ambienceBus}
			d.scripts.sky[i] = s
			d.startScript(s, setup.DefaultScript, d.clock())
		}
		s.at = d.now.View.Camera.Position
		d.runSource(s)
	}
}

// runTunnel plays the hooks of the tunnel's animation for as long as it shows.
func (d *director) runTunnel() {
	cover := d.now.View.Cover
	switch {
	case cover.Tunnel && d.tunnel == nil:
		d.tunnel = &source{bus: tunnelBus}
		d.tunnel.repeat(d.bank.tunnel(), d.clock()-cover.Clock.Seconds())
	case !cover.Tunnel && d.tunnel != nil:
		d.tunnel = nil
		d.mixer.stop(tunnelBus)
	}
	if d.tunnel != nil {
		d.tunnel.at = d.now.View.Camera.Position
		d.runSource(d.tunnel)
	}
}

// round is the sounds of a land.Loop.
type round struct {
	steps   []dat.ScriptStep
	seconds float64
}

func soundsIn(l land.Loop) round { return round{noisySteps(l.Hooks()), max(l.Seconds, leastCall)} }

func (s *source) repeat(l round, began float64) {
	for i := range l.steps {
		s.await(pendingHook{due: began + l.steps[i].Time, hook: &l.steps[i].Hook, every: l.seconds})
	}
}
