package play

import (
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// Permit lets the player What loot one of the player's corpses, or not, as With says: add or remove.
const Permit Verb = "permit"

// permitsFeature has no state, since a server tells of permits only in chat.
type permitsFeature struct{ *core }

func newPermits(base *core) unit {
	g := &permitsFeature{base}
	type action = msg.GameAction
	return unit{
		Words: []Word{
			{Verb: Permit, Usage: "add|remove [PLAYER]", Help: "Lets a player loot one of the player's corpses within the hour, or takes that back",
				form: form{leading("add", "remove"), anyName}, do: g.permit},
		},
		Commands: []feature.Command{
			compound("permit", "add|remove NAME", "Lets a player loot one of your corpses, or takes that back",
				g.sendsText("add", "NAME", func(name string) action { return &msg.AddPlayerPermission{Name: name} }),
				g.sendsText("remove", "NAME", func(name string) action { return &msg.RemovePlayerPermission{Name: name} })),
			compound("consent", "on|off|who|clear|remove NAME", "Accepts such permits or not, lists those that you hold, or gives them up",
				g.consent("on", "You accept permits to loot corpses."), g.consent("off", "You no longer accept permits to loot corpses."),
				g.sends("who", func() action { return &msg.DisplayPlayerConsentList{} }),
				g.sends("clear", func() action { return &msg.ClearPlayerConsentList{} }),
				g.sendsText("remove", "NAME", func(name string) action { return &msg.RemoveFromPlayerConsentList{Name: name} })),
		},
	}
}

func (g *permitsFeature) consent(word, said string) subcommand {
	return subcommand{words: word, run: func(string) error {
		g.options.set(msg.OptionAcceptCorpsePermits, word == "on")
		g.say(msg.ChatSystem, said)
		return nil
	}}
}

func (g *permitsFeature) permit(o Order) error {
	name, err := g.playerName(o.What)
	switch {
	case err != nil:
		return err
	case o.With == "add":
		return g.requests.attempt(&msg.AddPlayerPermission{Name: name})
	}
	return g.requests.attempt(&msg.RemovePlayerPermission{Name: name})
}
