package follow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/net/capture"
	"portalscope/world/kit/slice"
)

// connection is one of a capture's.
type connection struct {
	identity
	messages []capture.Message
	// Places in the file, as packet numbers, since timestamps can be wrong.
	first, last int
}

func (c *connection) add(m capture.Message) {
	c.first, c.last = cmp.Or(c.first, m.Frame), m.Frame
	c.messages = append(c.messages, m)
	putInOrder(c.messages)
}

// putInOrder moves the last message before those that its sender sent after it, and
// gives it their time: a resent message belongs where it was first sent.
func putInOrder(messages []capture.Message) {
	const reach, within = 2000, 20 * time.Second
	last := len(messages) - 1
	m, to := messages[last], last
	for i := last - 1; i >= max(0, last-reach) && m.Time-messages[i].Time < within; i-- {
		if messages[i].Dir != m.Dir {
			continue
		}
		if ahead := int32(messages[i].Sequence - m.Sequence); ahead <= 0 || ahead > reach {
			break
		}
		to = i
	}
	m.Time, m.Frame = messages[to].Time, messages[to].Frame
	copy(messages[to+1:], messages[to:last])
	messages[to] = m
}

// connectionsIn sorts one capture's messages by their connections, and learns who each is.
func connectionsIn(messages []capture.Message) (all []*connection) {
	byIndex := map[int]*connection{}
	for _, m := range messages {
		if byIndex[m.Conn] == nil {
			byIndex[m.Conn] = &connection{identity: identity{Connection: Connection{Number: m.Conn, File: m.File}}}
			all = append(all, byIndex[m.Conn])
		}
		byIndex[m.Conn].add(m)
	}
	for _, c := range all {
		for _, m := range c.messages {
			c.see(m)
		}
	}
	return all
}

// playersOf lists the connections that enter the world, in the order in which they do.
func playersOf(all []*connection) []*connection {
	players := slices.DeleteFunc(slices.Clone(all), func(c *connection) bool { return c.entered == 0 })
	slices.SortStableFunc(players, func(a, b *connection) int { return a.entered - b.entered })
	return players
}

// consider lists one capture's connections, and keeps them if the one that is wanted is the first such.
func (p *plan) consider(all []*connection, gameTime float64) {
	for _, c := range all {
		p.Connections = append(p.Connections, c.Connection)
	}
	if p.found || len(all) == 0 {
		return
	}
	candidates := slices.Concat(playersOf(all), all)
	if i := slices.IndexFunc(candidates, func(c *connection) bool { return c.Is(p.who) }); i >= 0 {
		p.first, p.beside, p.gameTime, p.found = candidates[i], all, gameTime, true
	} else if p.first == nil {
		p.first, p.beside, p.gameTime = all[max(0, slices.IndexFunc(all, func(c *connection) bool { return c.listed }))], all, gameTime
	}
}

// choose fills the cues from the connection that is wanted, and from those of its account
// that enter the world afterwards.
func (p *plan) choose() error {
	var later []*connection
	switch players := playersOf(p.beside); {
	case !p.found && p.who != "":
		return fmt.Errorf("it has no connection or character %.40q, but %s", p.who, listOf(p.Connections))
	case !p.found:
		p.note("No player enters the world in this capture.")
	case p.first.entered == 0:
		p.note("Connection %d never enters the world.", p.first.Number)
	default:
		later = players[slices.Index(players, p.first)+1:]
	}

	visits, followed := []connection{*p.first}, map[int]bool{p.first.Number: true}
	account := p.first.account
	for _, next := range later {
		visit := &visits[len(visits)-1]
		known := account != "" && next.account != ""
		switch {
		case next.midway && next.player != 0 && next.player == visit.player:
			// The retail servers handed a player on to one another.
			visit.messages, visit.last = slices.Concat(visit.messages, next.messages), max(visit.last, next.last)
			slices.SortStableFunc(visit.messages, func(a, b capture.Message) int { return a.Frame - b.Frame })
		case known && strings.EqualFold(account, next.account), !known && next.first > visit.last:
			visit.messages = slices.DeleteFunc(visit.messages, func(m capture.Message) bool { return m.Frame > next.entered })
			visits, account = append(visits, *next), cmp.Or(account, next.account)
		default:
			continue
		}
		followed[next.Number] = true
	}
	for i := range visits {
		if i > 0 {
			p.cues = append(p.cues, cue{captured: p.cues[len(p.cues)-1].captured})
		}
		p.cues = append(p.cues, p.cuesOf(&visits[i])...)
	}
	for i := range p.Connections {
		p.Connections[i].Followed = followed[p.Connections[i].Number]
	}
	p.first, p.beside = nil, nil
	p.noteLeftOut()
	return nil
}

func (p *plan) cuesOf(c *connection) []cue {
	cues := slice.Map(c.messages, cueOf)
	if c.midway {
		return p.makeUpLogin(cues, c.player)
	}
	return cues
}

func (p *plan) noteLeftOut() {
	var others, outside []Connection
	for _, c := range p.Connections {
		switch {
		case c.Followed:
		case c.Entered:
			others = append(others, c)
		default:
			outside = append(outside, c)
		}
	}
	if len(others) > 0 {
		p.note("Connections left out because they are another player's: %s. To follow one, add #%d or the like to the file's name.", listOf(others), others[0].Number)
	}
	if len(outside) > 0 {
		p.note("Connections left out because they never enter the world: %s.", listOf(outside))
	}
}

func listOf(connections []Connection) string {
	const named = 10
	var names []string
	for _, c := range connections[:min(len(connections), named)] {
		name := fmt.Sprint(c.Number)
		if len(c.Characters) > 0 {
			name += fmt.Sprintf(" (%.40s)", c.Characters[0])
		}
		names = append(names, name)
	}
	if len(connections) > named {
		names = append(names, fmt.Sprintf("and %d more", len(connections)-named))
	}
	return strings.Join(names, ", ")
}
