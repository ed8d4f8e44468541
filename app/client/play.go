package client

import (
	"errors"

	"portalscope/app/frame"
	"portalscope/app/internal/feature"
	"portalscope/app/play"
	"portalscope/net/msg"
)

// maxCues is the most sounds that begin in one frame; nobody could tell more apart.
const maxCues = 64

// WithRules gives a new or restored client the DAT files' tables. Like all that comes
// from those files, they are no part of its state, and so of no recording.
func (c *Client) WithRules(rules *play.Rules) *Client {
	c.rules = rules
	c.bindGame()
	c.describeGame(c.last)
	return c
}

func (c *Client) bindGame() { c.game = play.New(&c.Play, c.rules, c.objects) }

func (c *Client) order(o play.Order) error {
	if c.Arrival.InTransit && o.Verb == play.Use {
		return errors.New("nothing can be used during a teleport")
	}
	defer c.drainGame()
	return c.game.Do(o)
}

// gameFeature is the client's side of package play.
func (c *Client) gameFeature() unit {
	sound := func(m msg.Message) {
		if c.Session.playing() {
			c.cue(play.MessageCue(c.objects, m))
		}
	}
	return unit{
		Receives: []feature.Handler{feature.OnAny(sound, &msg.Sound{}, &msg.AdminEnvirons{})},
		Views:    []func(*frame.Snapshot){c.describeGame},
	}
}

func (c *Client) cue(cue play.Cue, audible bool) {
	if audible && len(c.cues) < maxCues {
		c.cues = append(c.cues, cue)
	}
}

func (c *Client) drainGame() {
	out := c.game.Take()
	for _, action := range out.Send {
		c.send(action)
	}
	for _, line := range out.Lines {
		c.addHeard(frame.Line{Type: line.Type, Text: line.Text, Alert: line.Alert})
	}
}

func (c *Client) describeGame(s *frame.Snapshot) {
	v := c.game.View()
	s.Shopping, s.Salvage, s.Cursor, s.Components = v.Shopping, v.Salvage, v.Cursor, v.Components
	s.Vitals, s.Character, s.Inventory, s.Container, s.Vendor = v.Vitals, v.Character, v.Inventory, v.Container, v.Vendor
	s.Target, s.Examined, s.Dialog, s.Combat, s.Magic, s.Action = v.Target, v.Examined, v.Dialog, v.Combat, v.Magic, v.Action
	s.House, s.Guests, s.Titles, s.Contracts, s.Barber, s.Storm, s.Chess = v.House, v.Guests, v.Titles, v.Contracts, v.Barber, v.Storm, v.Chess
	s.Trade, s.Fellowship, s.Allegiance, s.Friends, s.Squelches = v.Trade, v.Fellowship, v.Allegiance, v.Friends, v.Squelches
	s.Options, s.Sounds = v.Options, c.cues
}
