package game

import (
	"fmt"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
)

// earshot is how far speech carries, in metres.
const earshot = 96

const help = "@teleloc LOCATION or @tele LOCATION: go there\n" +
	"@telepoi NAME: go to a named place; without a name, list them\n" +
	"@myloc: where the server thinks you are\n" +
	"@die: die, and return at your lifestone"

// say sends a line of the server's own.
func (s *Session) say(text string) { s.send(&msg.ServerMessage{Text: text}) }

// sendNearby reaches a player and those within earshot.
func (g *Game) sendNearby(p *Player, m msg.Message) {
	for _, s := range g.state.Sessions {
		if s.Player == p || g.knows(s, &p.Body) && p.Position.OffsetTo(s.Player.Position).Len() <= earshot {
			s.send(m)
		}
	}
}

func (p *Player) speech(text string) msg.Speech {
	return msg.Speech{Text: text, SenderName: p.Name, Sender: p.ID}
}

func (g *Game) chat(s *Session, m msg.Message) (handled bool) {
	p := s.Player
	switch m := m.(type) {
	case *msg.Talk:
		if line, ok := strings.CutPrefix(m.Text, "@"); ok {
			g.command(s, line)
		} else {
			g.sendNearby(p, &msg.HearSpeech{Speech: p.speech(strings.TrimSpace(m.Text)), ChatType: msg.ChatSpeech})
		}
	case *msg.Emote:
		g.sendNearby(p, &msg.EmoteText{Speech: p.speech(strings.TrimSpace(m.Text))})
	case *msg.SoulEmoteRequest:
		g.sendNearby(p, &msg.SoulEmote{Speech: p.speech(strings.TrimSpace(m.Text))})
	case *msg.TellRequest:
		tell(s, g.playerNamed(strings.TrimSpace(m.TargetName)), strings.TrimSpace(m.Text))
	case *msg.TalkDirect:
		tell(s, g.playing(m.Target), strings.TrimSpace(m.Text))
	case *msg.ChatChannel:
		s.send(&msg.WeenieError{Code: refuseChannel(m.Channel)})
	case *msg.TurbineChat:
		return g.speakInChannel(s, m)
	default:
		return false
	}
	return true
}

func (g *Game) playerNamed(name string) *Session {
	for _, s := range g.state.Sessions {
		if s.Player != nil && strings.EqualFold(s.Player.Name, name) {
			return s
		}
	}
	return nil
}

func tell(from, to *Session, text string) {
	if to == nil {
		from.send(&msg.WeenieError{Code: msg.NoSuchPlayer})
		return
	}
	if to != from {
		from.send(&msg.ServerMessage{Text: "You tell " + to.Player.Name + `, "` + text + `"`, ChatType: msg.ChatOutgoingTell})
	}
	to.send(&msg.Tell{Speech: from.Player.speech(text), Target: to.Player.ID, ChatType: msg.ChatTell})
}

func (g *Game) command(s *Session, line string) {
	word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	rest = strings.TrimSpace(rest)
	switch strings.ToLower(word) {
	case "teleloc", "tele":
		to, err := world.ParseLocation(rest)
		if err != nil {
			s.say(fmt.Sprintf("@%s: %v", word, err))
			return
		}
		g.teleport(s, g.ground.resolve(to))
	case "telepoi":
		if to, ok := g.content.Place(rest); ok {
			g.teleport(s, g.ground.resolve(to))
		} else {
			s.say(g.listPlaces(rest))
		}
	case "myloc":
		s.say("Location: " + s.Player.Position.String())
	case "die":
		g.hero(s).giveUpLife()
	case "help", "acehelp":
		s.say(help)
	default:
		s.say(fmt.Sprintf("Unknown command: %.40s. Say @help for the list.", word))
	}
}

func (g *Game) listPlaces(asked string) string {
	if len(g.content.Places) == 0 {
		return "This world has no named places."
	}
	names := make([]string, len(g.content.Places))
	for i, p := range g.content.Places {
		names[i] = p.Name
	}
	list := "The places are: " + strings.Join(names, ", ") + "."
	if asked == "" || strings.EqualFold(asked, "list") {
		return list
	}
	return fmt.Sprintf("There is no place called %.40q. %s", asked, list)
}

// channelNames are the channels that every character is in. ACE numbers them from 2.
var channelNames = []string{"General", "Trade", "LFG"}

const firstChannel = 2

func (s *Session) announceChannels(change msg.ErrorCode) {
	for _, name := range channelNames {
		s.send(&msg.WeenieErrorWithString{Code: change, Text: name})
		s.send(&msg.SetTurbineChatChannels{General: firstChannel, Trade: firstChannel + 1, LFG: firstChannel + 2})
	}
}

// refuseChannel is ACE's answer on the older channels, to one who has no fellowship, allegiance or rank.
func refuseChannel(channel uint32) msg.ErrorCode {
	const (
		fellowship, allegiances               = 0x800, 0x03007000
		noFellowship, barred    msg.ErrorCode = 0x050F, 0x0423
	)
	switch {
	case channel == fellowship:
		return noFellowship
	case channel&allegiances != 0:
		return msg.NoAllegiance
	}
	return barred
}

func (g *Game) speakInChannel(s *Session, m *msg.TurbineChat) (handled bool) {
	if m.Type != msg.ChannelRequest || m.Room-firstChannel >= uint32(len(channelNames)) {
		return false
	}
	routing := [5]uint32{1, 0xB00B5, 1, 0xB00B5}
	for _, listener := range g.state.Sessions {
		if listener.Player != nil {
			listener.send(&msg.TurbineChat{
				Type: msg.ChannelLine, Dispatch: 1, Routing: routing, Room: m.Room, Channel: m.Room,
				SenderName: s.Player.Name, Sender: s.Player.ID, Text: m.Text,
			})
		}
	}
	s.send(&msg.TurbineChat{Type: msg.ChannelResponse, Dispatch: 1, Routing: routing, Context: m.Context, Response: 2, Method: 2})
	return true
}
