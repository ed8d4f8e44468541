package game

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/net/msg"
)

// chat carries what players say, and runs their commands.
type chat struct{ *base }

func (f *chat) register(t *table) {
	on(t.inWorld, f.talk)
	on(t.inWorld, func(p player, m *msg.Emote) { p.sendNearby(&msg.EmoteText{Speech: p.speech(m.Text)}) })
	on(t.inWorld, func(p player, m *msg.SoulEmoteRequest) { p.sendNearby(&msg.SoulEmote{Speech: p.speech(m.Text)}) })
	on(t.inWorld, func(p player, m *msg.TellRequest) { tell(p, f.clients.named(strings.TrimSpace(m.TargetName)), m.Text) })
	on(t.inWorld, f.tellByID)
	on(t.inWorld, func(p player, m *msg.ChatChannel) {
		p.send(&msg.WeenieError{Code: refuseChannel(msg.ChannelID(m.Channel))})
	})
	on(t.inWorld, f.speakInChannel)
	t.command("help acehelp", "", f.help)
}

func (p *Player) speech(text string) msg.Speech {
	return msg.Speech{Text: strings.TrimSpace(text), SenderName: p.Name, Sender: p.ID}
}

func (f *chat) talk(p player, m *msg.Talk) {
	line, isCommand := strings.CutPrefix(m.Text, "@")
	if !isCommand {
		p.sendNearby(&msg.HearSpeech{Speech: p.speech(m.Text), ChatType: msg.ChatSpeech})
		return
	}
	name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	for _, c := range f.table.commands {
		if slices.Contains(c.names, strings.ToLower(name)) {
			c.run(p, name, strings.TrimSpace(rest))
			return
		}
	}
	p.say(fmt.Sprintf("Unknown command: %.40s. Say @help for the list.", name))
}

func (f *chat) help(p player, _, _ string) {
	var lines []string
	for _, c := range f.table.commands {
		if c.help != "" {
			lines = append(lines, c.help)
		}
	}
	p.say(strings.Join(lines, "\n"))
}

// tellByID reaches any creature nearby, as on ACE, though only a player hears it.
func (f *chat) tellByID(p player, m *msg.TalkDirect) {
	if _, t := p.nearby(m.Target); t != nil && t.description.ItemType&msg.ItemCreature != 0 {
		p.sayf(msg.ChatOutgoingTell, `You tell %s, "%s"`, t.Name, strings.TrimSpace(m.Text))
		return
	}
	tell(p, f.clients.playing(m.Target), m.Text)
}

func tell(from player, to *Session, text string) {
	if to == nil {
		from.send(&msg.WeenieError{Code: msg.NoSuchPlayer})
		return
	}
	speech := from.speech(text)
	if to != from.session {
		from.sayf(msg.ChatOutgoingTell, `You tell %s, "%s"`, to.Player.Name, speech.Text)
	}
	to.Player.answerIfAway(from)
	to.send(&msg.Tell{Speech: speech, Target: to.Player.ID, ChatType: msg.ChatTell})
}

type channel struct {
	name   string
	option msg.CharacterOption // for listening
}

// channels are those that every character can be in.
var channels = []channel{{"General", msg.OptionHearGeneral}, {"Trade", msg.OptionHearTrade}, {"LFG", msg.OptionHearLFG}}

const firstChannel = uint32(msg.RoomGeneral)

func announceChannels(p player, change msg.ErrorCode) {
	for _, c := range channels {
		if p.char.has(c.option) {
			c.announce(p, change)
		}
	}
}

func (c channel) announce(p player, change msg.ErrorCode) {
	p.send(&msg.WeenieErrorWithString{Code: change, Text: c.name})
	p.send(&msg.SetTurbineChatChannels{General: firstChannel, Trade: firstChannel + 1, LFG: firstChannel + 2})
}

// refuseChannel is ACE's answer on the older channels, to one who has no fellowship, allegiance or rank.
func refuseChannel(channel msg.ChannelID) msg.ErrorCode {
	const allegiances = msg.ChannelVassals | msg.ChannelPatron | msg.ChannelMonarch | msg.ChannelCoVassals | msg.ChannelAllegiance
	switch {
	case channel == msg.ChannelFellowship:
		return msg.NoFellowship
	case channel&allegiances != 0:
		return msg.NoAllegiance
	}
	return msg.ChannelBarred
}

func (f *chat) speakInChannel(p player, m *msg.TurbineChat) {
	if m.Type != msg.ChannelRequest || m.Room-firstChannel >= uint32(len(channels)) {
		f.ignore()
		return
	}
	routing := [5]uint32{1, 0xB00B5, 1, 0xB00B5}
	for _, listener := range f.clients.inWorld() {
		if !f.player(listener).char.has(channels[m.Room-firstChannel].option) {
			continue
		}
		listener.send(&msg.TurbineChat{
			Type: msg.ChannelLine, Dispatch: 1, Routing: routing, Room: m.Room, Channel: m.Room,
			SenderName: p.Name, Sender: p.ID, Text: m.Text,
		})
	}
	p.send(&msg.TurbineChat{
		Type: msg.ChannelResponse, Dispatch: 1, Routing: routing, Context: m.Context, Response: msg.RoomByNumber, Method: msg.RoomByNumber,
	})
}
