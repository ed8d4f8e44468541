package follow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/world"
)

// connection is one of a capture's, and what its messages say about it.
type connection struct {
	index    int
	messages []capture.Message
	// Places in the file, as packet numbers, since timestamps can be wrong.
	first, last int
	entered     int // the first sign of a player in the world, or 0

	account string
	player  world.ObjectID
	midway  bool // it was in the world before the capture began
	listed  bool // it got as far as the character list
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

// survey reads as far as the player's first appearance.
func (c *connection) survey() {
	login := false
	for _, captured := range c.messages {
		inWorld := false
		switch m := cueOf(captured).decode().(type) {
		case *msg.CharacterList:
			c.account, c.listed = m.Account, true
		case *msg.CharacterEnterWorld:
			c.account = m.Account
		case *msg.PlayerDescription:
			login = true
		case *msg.PlayerCreate:
			c.player, c.midway, c.entered = m.GUID, c.midway && !login, cmp.Or(c.entered, captured.Frame)
			return
		case msg.GameEvent:
			c.player = cmp.Or(c.player, m.EventHeader().Player)
			inWorld = m.EventHeader().Player != 0
		case msg.GameAction, *msg.UpdatePosition, *msg.UpdateMotion, *msg.ObjectCreate, *msg.PlayerTeleport, *msg.HearSpeech:
			inWorld = true
		}
		if c.midway && c.listed {
			return
		}
		if inWorld && c.entered == 0 && !c.listed {
			c.entered, c.midway = captured.Frame, true
		}
	}
}

// choose fills the cues from the first connection that enters the world, and from those
// of its account that enter it afterwards.
func (p *plan) choose() {
	all := p.connections()
	players := slices.DeleteFunc(slices.Clone(all), func(c *connection) bool { return c.entered == 0 })
	slices.SortStableFunc(players, func(a, b *connection) int { return a.entered - b.entered })
	if len(players) == 0 {
		p.note("No player enters the world in this capture.")
		players = all[max(0, slices.IndexFunc(all, func(c *connection) bool { return c.listed })):][:1]
	}

	visits, followed := []connection{*players[0]}, map[int]bool{players[0].index: true}
	account := players[0].account
	for _, next := range players[1:] {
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
		followed[next.index] = true
	}
	for i := range visits {
		if i > 0 {
			p.cues = append(p.cues, cue{captured: p.cues[len(p.cues)-1].captured})
		}
		p.cues = append(p.cues, p.cuesOf(&visits[i])...)
	}
	p.noteLeftOut(slices.DeleteFunc(all, func(c *connection) bool { return followed[c.index] }))
}

func (p *plan) connections() (all []*connection) {
	byIndex := map[int]*connection{}
	for _, m := range p.messages {
		if byIndex[m.Conn] == nil {
			byIndex[m.Conn] = &connection{index: m.Conn}
			all = append(all, byIndex[m.Conn])
		}
		byIndex[m.Conn].add(m)
	}
	p.messages = nil
	for _, c := range all {
		c.survey()
	}
	return all
}

func (p *plan) cuesOf(c *connection) []cue {
	cues := make([]cue, len(c.messages))
	for i, m := range c.messages {
		cues[i] = cueOf(m)
	}
	if c.midway {
		return p.makeUpLogin(cues, c.player)
	}
	return cues
}

func (p *plan) noteLeftOut(connections []*connection) {
	const named = 10
	var others, outside []string
	for _, c := range connections {
		if c.entered != 0 {
			others = append(others, fmt.Sprint(c.index))
		} else {
			outside = append(outside, fmt.Sprint(c.index))
		}
	}
	list := func(why string, numbers []string) {
		if len(numbers) > named {
			numbers = append(numbers[:named], fmt.Sprintf("and %d more", len(numbers)-named))
		}
		if len(numbers) > 0 {
			p.note("Connections left out because %s: %s.", why, strings.Join(numbers, ", "))
		}
	}
	list("they are another player's", others)
	list("they never enter the world", outside)
}
