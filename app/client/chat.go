package client

import (
	"cmp"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
)

type chat struct {
	Lines   []frame.Line `plain:"log"`
	Count   int
	Last    string // the newest line that is no tell
	Company company
}

// company is whom the character that is being played can talk to.
type company struct {
	Teller, Told     string         // the last player who sent a tell, and the last who was sent one
	Follower, Vassal string         // the last to speak on the monarch's channel, and on the patron's
	ToldCreature     world.ObjectID // if the last tell went to one that is no player
	Rooms            msg.SetTurbineChatChannels
	Deaf             uint32 // see released.go
	Requests         uint32 // lines sent to rooms
	UseEnded         bool   // the last notice was a UseDone
}

// playerName is the name by which a tell reaches a speaker, or empty if that is no other player.
func (c *Client) playerName(s msg.Speech) string {
	if s.Sender < msg.FirstPlayerID || s.Sender >= msg.FirstStaticID || c.isMe(s.Sender) {
		return ""
	}
	return strings.TrimRight(s.SenderName, "^&") // the marks of an Olthoi
}

func (c *Client) isMe(id world.ObjectID) bool { return id != 0 && id == c.objects.Player().ID }

func (c *Client) chatFeature() unit {
	system := func(text string, alert bool) { c.addHeard(frame.Line{Type: msg.ChatSystem, Text: text, Alert: alert}) }
	return unit{
		Receives: []feature.Handler{
			feature.On(c.rangedSpeech), feature.On(c.gestured), feature.On(c.told),
			feature.On(func(m *msg.HearSpeech) { c.addSpeech(m.ChatType, "", m.Speech) }),
			feature.On(func(m *msg.EmoteText) { c.addEmote(m.Speech) }),
			feature.On(func(m *msg.ServerMessage) {
				c.addHeard(frame.Line{Type: m.ChatType, Text: m.Text, Private: m.ChatType == msg.ChatOutgoingTell})
			}),
			feature.On(func(m *msg.QueryAgeResponse) { c.inform("You have played for " + m.Age + ".") }),
			feature.On(func(m *msg.PopupString) { system(m.Text, true) }),
			feature.On(func(m *msg.TransientString) { system(m.Text, true) }),
			feature.OnNotice(c.noticed),
		},
		Commands: c.chatCommands(),
		Views: []func(*frame.Snapshot){func(s *frame.Snapshot) {
			s.Chat = frame.Chat{Last: c.Chat.Last, Count: c.Chat.Count, Lines: c.Chat.Lines, ReplyTo: c.Chat.Company.Teller}
		}},
	}
}

// noticed tells a refusal once, though ACE may give its code both alone and at the end of the
// use, and refuses a taken name twice.
func (c *Client) noticed(m msg.Message, sentence string) {
	const together = time.Second / 4
	_, ends := m.(*msg.UseDone)
	_, aboutName := m.(*msg.CharacterCreateResponse)
	if (ends || aboutName) && len(c.Chat.Lines) > 0 {
		last := c.Chat.Lines[len(c.Chat.Lines)-1]
		if last.Text == sentence && c.Time-last.Time < together && !c.Chat.Company.UseEnded {
			return
		}
	}
	c.Chat.Company.UseEnded = ends
	c.addHeard(frame.Line{Type: msg.ChatSystem, Text: sentence, Alert: !aboutRooms(m)})
}

func (c *Client) gestured(m *msg.SoulEmote) {
	gesture := m.Speech
	if mine, ok := c.game.OwnGesture(m.Text); ok && c.isMe(m.Sender) {
		gesture.SenderName, gesture.Text = "You", mine
	}
	c.addEmote(gesture)
}

// rangedSpeech gives a speaker whose place is unknown the benefit of the doubt.
func (c *Client) rangedSpeech(m *msg.HearRangedSpeech) {
	me, o := c.objects.Me(), c.objects.Object(m.Sender)
	if me == nil || o == nil || o.Position().Cell == 0 || !(me.Position().OffsetTo(o.Position()).Len() > m.Range) {
		c.addSpeech(m.ChatType, "", m.Speech)
	}
}

func (c *Client) addSpeech(kind msg.ChatType, prefix string, s msg.Speech) {
	speaker := s.SenderName + " says"
	if c.isMe(s.Sender) {
		speaker = "You say"
	}
	c.addHeard(frame.Line{Type: kind, From: c.playerName(s), Text: prefix + quote(speaker, s.Text)})
}

func (c *Client) addEmote(s msg.Speech) {
	if !strings.HasPrefix(s.Text, "'") {
		s.Text = " " + s.Text
	}
	c.addLine(frame.Line{Type: msg.ChatEmote, From: c.playerName(s), Text: s.SenderName + s.Text})
}

func (c *Client) told(m *msg.Tell) {
	from, speaker := c.playerName(m.Speech), m.SenderName+" tells you"
	if c.isMe(m.Sender) {
		speaker = "You think"
	}
	c.Chat.Company.Teller = cmp.Or(from, c.Chat.Company.Teller) // a shopkeeper's greeting does not take the reply
	c.addLine(frame.Line{Type: m.ChatType, From: from, Text: quote(speaker, m.Text), Private: true})
}

func quote(speaker, words string) string { return speaker + `, "` + words + `"` }

func (c *Client) inform(text string) { c.addLine(frame.Line{Type: msg.ChatSystem, Text: text}) }

func (c *Client) alert(text string) {
	c.addLine(frame.Line{Type: msg.ChatSystem, Text: text, Alert: true})
}

// addHeard adds a line in which the host may have hidden some words. The rest of it is public.
func (c *Client) addHeard(line frame.Line) {
	if !line.Private && chatline.HasHandle(line.Text) {
		line.Private = true
		c.Chat.Last = strings.TrimSpace(strings.ReplaceAll(line.Text, chatline.HandleMark, ""))
	}
	c.addLine(line)
}

func (c *Client) addLine(line frame.Line) {
	line.Frame, line.Time, line.Text = c.Now.Frame, c.Time, strings.TrimSpace(line.Text)
	c.Chat.Count++
	c.Chat.Lines = frame.Append(c.Chat.Lines, keptLines, line)
	if !line.Private {
		c.Chat.Last = line.Text
	}
}
