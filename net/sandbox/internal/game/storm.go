package game

import "portalscope/net/msg"

// storms come only on request, as on ACE.
type storms struct {
	*base
	teleports *teleports
}

func (f *storms) register(t *table) {
	t.command("portalstorm", "@portalstorm N: a portal storm brews (0), is imminent (1), strikes (2) or dies down (3)", f.raise)
}

func (f *storms) raise(p player, _, level string) {
	switch level {
	case "0":
		p.send(&msg.MiscPortalStormBrewing{Extent: 0.4})
	case "1":
		p.send(&msg.MiscPortalStormImminent{Extent: 0.6})
	case "2":
		p.send(&msg.MiscPortalStorm{})
		f.teleports.send(p, f.content.start)
	case "3":
		p.send(&msg.MiscPortalstormSubsided{})
	default:
		p.say("A portal storm's level is 0, 1, 2 or 3.")
	}
}
