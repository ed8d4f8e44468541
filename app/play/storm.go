package play

import (
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// Storm is a portal storm, by which a server clears a crowded place.
type Storm struct {
	Level int `json:"level" doc:"Of a portal storm: 0 none, 1 brewing, 2 imminent"`
}

// The levels of a Storm.
const (
	Calm = iota
	StormBrewing
	StormImminent
)

func newStorm(g *core, storm *Storm) unit {
	turn := func(level int, news string) {
		storm.Level = level
		g.alert(news)
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(func(*msg.MiscPortalStormBrewing) {
				turn(StormBrewing, "This place is too crowded. A portal storm is brewing.")
			}),
			feature.On(func(*msg.MiscPortalStormImminent) {
				turn(StormImminent, "A portal storm is about to strike. Leave, or it will send you elsewhere.")
			}),
			feature.On(func(*msg.MiscPortalStorm) { turn(Calm, "The portal storm has swept you away.") }),
			feature.On(func(*msg.MiscPortalstormSubsided) { turn(Calm, "The portal storm has died down.") }),
			feature.On(func(*msg.PlayerTeleport) { storm.Level = Calm }),
		},
		Views: []func(*View){func(v *View) { v.Storm = *storm }},
	}
}
