package game

import "portalscope/net/msg"

// A feature is one part of the rules, in one file. It changes only its own state, and
// reaches the rest through the base and the parts that it is handed.
type feature interface {
	// register names the messages, jobs, commands and moments that it acts on.
	register(t *table)
}

// features lists them all. Those that act at the same moment do so in this order.
func (g *Game) features(config Config) []feature {
	b := g.base
	g.faults = &faults{b}
	var ( // those that others are handed
		sight     = &sight{b}
		roster    = &roster{b, config.Start != nil}
		errands   = &errands{b}
		vitals    = &vitals{b}
		stances   = &stances{b}
		packs     = &packs{b, stances}
		cooldowns = &cooldowns{b}
		teleports = &teleports{b, g.faults}
		portals   = &portals{b, teleports}
		death     = &death{b, vitals, packs, stances, teleports}

		invitations = &invitations{b, map[msg.Confirmation]offer{}}
		fellowships = &fellowships{b, &g.state.FellowshipState, invitations}
		allegiances = &allegiances{b, errands, invitations, vitals}
		shares      = &shares{b, vitals, fellowships, allegiances}
		permits     = &permits{b, fellowships}

		creatures = &creatures{b, vitals, death, shares}
		missiles  = &missiles{b, creatures}
		corpses   = &corpses{b, permits}
		guests    = &guests{b, &g.state.Estates, teleports, b.characters.monarchOf}
		stores    = &stores{b, guests, corpses}
	)
	g.login = &login{b, roster, sight, packs}
	g.movement = &movement{base: b, errands: errands, portals: portals}
	return []feature{
		g.login, roster, errands, stances, packs, teleports, portals, death, creatures, missiles,
		&patrols{b, &g.state.NextPatrol, creatures},
		sight,
		g.movement,
		&recalls{b, stances, teleports, guests},
		&chat{b},
		&using{b, errands, cooldowns},
		&doors{b},
		lifestones{},
		&food{vitals, packs},
		&giving{b, errands, shares, packs},
		&combat{b, errands, vitals, packs, stances, creatures, missiles},
		corpses,
		&shops{b, packs},
		&trading{b, errands, packs},
		&magic{b, errands, vitals, missiles, packs},
		vitals,
		&carrying{b, errands, packs},
		&appraisal{b},
		&conjuring{b, packs},
		&salvaging{b, packs},
		&tools{b, errands, vitals, packs},
		&tinkering{b, packs},
		&manaStones{b, packs},
		&writing{b},
		cooldowns,
		&luminance{b},
		&spending{b},
		&shortcuts{b},
		&options{b},
		&patches{b, config.Library.Set(), config.Iterations, config.Patches},
		&houses{b, &g.state.Estates, packs, guests, stores}, guests, stores,
		&presence{b},
		&titles{b},
		&contracts{b},
		&barbers{b, packs},
		&storms{b, teleports},
		&matches{b, &g.state.Tournament, errands},
		invitations, fellowships, allegiances, permits,
		&realms{b, allegiances, guests},
		&friends{b},
		&squelches{b},
		&channelling{b, fellowships},
		&companion{b, &g.state.CompanionState, roster, teleports, sight, fellowships, g.Receive},
	}
}
