package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
)

func (c *Client) create(request []byte) error {
	m, err := msg.Decode(msg.C2S, request)
	create, ok := m.(*msg.CharacterCreate)
	switch s := &c.Session; {
	case !ok:
		return errors.Join(errors.New("that is no request for a character"), err)
	case s.Stage != frame.Choosing:
		return errNotChoosing
	case strings.ContainsFunc(create.Name, func(r rune) bool { return r > '~' }):
		return errors.New("the name has a character outside ASCII, which ACE misreads")
	default:
		s.Stage, s.Problem = frame.Creating, ""
		create.Account, create.Slot = s.Account, uint32(len(s.Characters))
		c.send(create)
		return nil
	}
}

// created takes the answer to a creation or a restoration.
func (c *Client) created(m *msg.CharacterCreateResponse) {
	s := &c.Session
	if s.Stage != frame.Creating && s.Stage != frame.Restoring {
		return // ACE refuses a taken name twice
	}
	s.Stage = frame.Choosing
	if m.Response != msg.CreateOK {
		c.refuse(play.Sentence(m.Response.String()))
		return
	}
	s.Characters = slices.Clone(s.Characters)
	if i := slices.IndexFunc(s.Characters, func(row msg.Character) bool { return row.GUID == m.GUID }); i >= 0 {
		s.Characters[i] = m.Character
	} else {
		s.Characters = append(s.Characters, m.Character)
	}
}

// deleteOrRestore asks for a character's deletion, which a server puts off for a while, or takes that back.
func (c *Client) deleteOrRestore(name string, restore bool) error {
	s := &c.Session
	if s.Stage != frame.Choosing {
		return errNotChoosing
	}
	slot := slices.IndexFunc(s.Characters, func(row msg.Character) bool {
		return play.SamePlayer(row.Name, name) && row.DeleteIn != 0 == restore
	})
	switch {
	case slot < 0 && restore:
		return fmt.Errorf("no character named %.40q is waiting to be deleted", name)
	case slot < 0:
		return fmt.Errorf("the account has no character named %.40q", name)
	case restore:
		s.Stage = frame.Restoring
		c.send(&msg.CharacterRestore{GUID: s.Characters[slot].GUID})
	default:
		s.Stage = frame.Deleting
		c.send(&msg.CharacterDeleteRequest{Account: s.Account, Slot: uint32(slot)})
	}
	s.Problem = ""
	return nil
}
