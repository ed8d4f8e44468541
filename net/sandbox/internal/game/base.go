package game

import (
	"cmp"
	"errors"
	"fmt"

	"portalscope/world"
	"portalscope/world/spawn"
)

// base is what every feature is handed.
type base struct {
	*Clock
	content    *content
	rules      *rules
	ground     *ground
	tasks      *tasks
	clients    *clients
	things     *things
	characters *Roster
	stats      *Stats
	table      *table
	audit      *auditor
}

func newBase(config Config, state *State) (*base, error) {
	b := &base{Clock: &state.Clock, characters: &state.Roster, stats: &state.Stats, table: newTable()}
	b.audit = &auditor{base: b, state: state, on: config.Audit}
	b.ground = newGround(config.Library, b.Clock)
	start, err := startOf(config, b.ground)
	if err != nil {
		return nil, fmt.Errorf("the sandbox needs to be told where to start: %w", err)
	}
	b.content = newContent(cmp.Or(config.Content, &spawn.Content{}), start, b.ground)
	b.rules = readRules(config.Library.Set(), b.content.Spells)
	b.tasks = &tasks{b.Clock, &state.Schedule}
	b.clients = &clients{b.Clock, &state.Connections, b.ground}
	settlers := &residents{&state.Settlements, b.Clock, b.content.Residents, b.ground, b.clients, b.tasks, map[world.LandblockID]*roll{}}
	b.things = &things{&state.Objects, b.content, b.tasks, b.clients, settlers}
	return b, nil
}

func startOf(config Config, ground *ground) (world.Position, error) {
	if config.Start != nil {
		return ground.resolve(*config.Start), nil
	}
	areas, err := config.Library.Set().StarterAreas()
	if err != nil {
		return world.Position{}, err
	}
	for _, area := range areas {
		if len(area.Locations) > 0 {
			return area.Locations[0], nil
		}
	}
	return world.Position{}, errors.New("the DAT files have no starter area")
}

// player needs a session whose character is in the world.
func (b *base) player(s *Session) player {
	return player{s.Player, s, b.characters.find(s.Player.ID), b}
}

// online finds a character that is in the world, wherever it is.
func (b *base) online(id world.ObjectID) (p player, ok bool) {
	s := b.clients.playing(id)
	if s == nil {
		return p, false
	}
	return b.player(s), true
}

// allOnline leaves out the characters that are not in the world.
func (b *base) allOnline(ids []world.ObjectID) (players []player) {
	for _, id := range ids {
		if p, ok := b.online(id); ok {
			players = append(players, p)
		}
	}
	return players
}

// tell gives a line to a character, if it is in the world.
func (b *base) tell(id world.ObjectID, text string) {
	if p, ok := b.online(id); ok {
		p.say(text)
	}
}

// ignore counts a message that is of no use at this moment.
func (b *base) ignore() { b.stats.Ignored++ }
