package game

import (
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// channel is a room of TurbineChat.
type channel struct {
	name   string
	option msg.CharacterOption // for listening
}

var (
	// channels are those that every character can be in.
	channels = []channel{{"General", msg.OptionHearGeneral}, {"Trade", msg.OptionHearTrade}, {"LFG", msg.OptionHearLFG}}
	// allegianceChannel has its monarch's id for a number.
	allegianceChannel = channel{"Allegiance", msg.OptionHearAllegiance}
)

const firstChannel = uint32(msg.RoomGeneral)

func (p player) channels() []channel {
	if p.base.characters.monarch(p.char) == nil {
		return channels
	}
	return append([]channel{allegianceChannel}, channels...)
}

func announceChannels(p player, change msg.ErrorCode) {
	for _, c := range p.channels() {
		if p.char.has(c.option) {
			c.announce(p, change)
		}
	}
}

func (c channel) announce(p player, change msg.ErrorCode) {
	p.send(&msg.WeenieErrorWithString{Code: change, Text: c.name})
	sendRooms(p)
}

func sendRooms(p player) {
	p.send(&msg.SetTurbineChatChannels{
		Allegiance: uint32(p.base.characters.monarchOf(p.ID)), General: firstChannel, Trade: firstChannel + 1, LFG: firstChannel + 2,
	})
}

// channelling carries what is said in the rooms, and on the older channels of fellowships and allegiances.
type channelling struct {
	*base
	fellowships *fellowships
}

func (f *channelling) register(t *table) {
	on(t.inWorld, f.speakInRoom)
	on(t.inWorld, f.speak)
}

// listeners are those in a room, if the player can speak there.
func (f *channelling) listeners(p player, room uint32) (heard []player, kind uint32) {
	if i := room - firstChannel; i < uint32(len(channels)) {
		return slices.DeleteFunc(slice.Map(f.clients.inWorld(), f.player), func(other player) bool {
			return !other.char.has(channels[i].option) || !other.hears(p, msg.ChatEverything)
		}), room
	}
	monarch := f.characters.monarch(p.char)
	if monarch == nil || room != uint32(monarch.ID) || monarch.Realm.gags(p.ID, f.Now) {
		return nil, 0
	}
	return slices.DeleteFunc(f.allOnline(idsOf(f.characters.branch(monarch))), func(other player) bool {
		return !other.char.has(allegianceChannel.option) || monarch.Realm.gags(other.ID, f.Now) || !other.hears(p, msg.ChatAllegiance)
	}), uint32(msg.RoomAllegiance)
}

func (f *channelling) speakInRoom(p player, m *msg.TurbineChat) {
	listeners, kind := f.listeners(p, m.Room)
	if m.Type != msg.ChannelRequest || kind == 0 {
		f.ignore()
		return
	}
	routing := [5]uint32{1, 0xB00B5, 1, 0xB00B5}
	for _, listener := range listeners {
		listener.send(&msg.TurbineChat{
			Type: msg.ChannelLine, Dispatch: 1, Routing: routing, Room: m.Room, Channel: kind, SenderName: p.Name, Sender: p.ID, Text: m.Text,
		})
	}
	p.send(&msg.TurbineChat{
		Type: msg.ChannelResponse, Dispatch: 1, Routing: routing, Context: m.Context, Response: msg.RoomByNumber, Method: msg.RoomByNumber,
	})
}

// speak gives the speaker a copy that has no name, except of a broadcast.
func (f *channelling) speak(p player, m *msg.ChatChannel) {
	channel, text := msg.ChannelID(m.Channel), strings.TrimSpace(m.Text)
	audience, refusal := f.audience(p, channel)
	if refusal != 0 {
		p.notice(refusal)
		return
	}
	kind := msg.ChatAllegiance
	if channel == msg.ChannelFellowship {
		kind = msg.ChatFellowship
	}
	for _, listener := range f.allOnline(audience) {
		heardOn := channel
		if channel == msg.ChannelCoVassals && listener.ID == p.char.Oath.Patron {
			heardOn = msg.ChannelPatron
		}
		if (listener.ID != p.ID || channel == msg.ChannelAllegiance) && listener.hears(p, kind) {
			listener.send(&msg.ChannelBroadcast{Channel: uint32(heardOn), SenderName: p.Name, Text: text})
		}
	}
	if channel != msg.ChannelAllegiance {
		p.send(&msg.ChannelBroadcast{Channel: m.Channel, Text: text})
	}
}

func (f *channelling) audience(p player, channel msg.ChannelID) (ids []world.ObjectID, refusal msg.ErrorCode) {
	const allegiances = msg.ChannelVassals | msg.ChannelPatron | msg.ChannelMonarch | msg.ChannelCoVassals | msg.ChannelAllegiance
	r := f.characters
	band, monarch, patron := f.fellowships.of(p.ID), r.monarch(p.char), r.patronOf(p.char)
	switch {
	case channel == msg.ChannelFellowship && band == nil:
		return nil, msg.NoFellowship
	case channel == msg.ChannelFellowship:
		ids = band.Members
	case channel&allegiances != 0 && monarch == nil:
		return nil, msg.NoAllegiance
	case channel == msg.ChannelVassals:
		ids = idsOf(r.vassalsOf(p.char))
	case channel == msg.ChannelPatron && patron != nil:
		ids = []world.ObjectID{patron.ID}
	case channel == msg.ChannelCoVassals && patron != nil:
		ids = append(idsOf(r.vassalsOf(patron)), patron.ID)
	case channel == msg.ChannelMonarch:
		ids = []world.ObjectID{monarch.ID}
	case channel == msg.ChannelAllegiance && monarch != p.char && monarch.Realm.level(p.ID) < speaker:
		return nil, msg.NoAuthority
	case channel == msg.ChannelAllegiance:
		ids = idsOf(r.branch(monarch))
	}
	if len(ids) == 0 {
		return nil, msg.ChannelBarred
	}
	return ids, 0
}
