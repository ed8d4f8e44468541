package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/plaintext"
	"portalscope/net/msg"
)

// room is a channel of TurbineChat, whose number the server gives at login.
type room struct {
	name   string
	words  []string // the commands that speak in it
	kind   uint32   // as the wire names it
	lines  msg.ChatType
	option uint32 // the character's switch for listening; 0 if it has none
	bit    uint32 // that switch among the second set of options; 0 if it is not there
	number func(*msg.SetTurbineChatChannels) uint32
}

var rooms = []room{
	{"General", []string{"general", "cg"}, 2, msg.ChatGeneral, 0x23, 0x100, func(r *msg.SetTurbineChatChannels) uint32 { return r.General }},
	{"Trade", []string{"trade", "ct"}, 3, msg.ChatTrade, 0x24, 0x200, func(r *msg.SetTurbineChatChannels) uint32 { return r.Trade }},
	{"LFG", []string{"lfg", "clfg"}, 4, msg.ChatLFG, 0x25, 0x400, func(r *msg.SetTurbineChatChannels) uint32 { return r.LFG }},
	{"Roleplay", []string{"roleplay", "crp"}, 5, msg.ChatRoleplay, 0x26, 0x800, func(r *msg.SetTurbineChatChannels) uint32 { return r.Roleplay }},
	{"Allegiance", []string{"a", "guild", "gu"}, 1, msg.ChatAllegiance, 0x1B, 0, func(r *msg.SetTurbineChatChannels) uint32 { return r.Allegiance }},
	{"Society", []string{"society", "soc"}, 6, msg.ChatSociety, 0x2E, 0x80000, func(r *msg.SetTurbineChatChannels) uint32 { return r.Society }},
	{"Olthoi", []string{"olthoi", "o"}, 10, msg.ChatAllegiance, 0, 0, func(r *msg.SetTurbineChatChannels) uint32 { return r.Olthoi }},
}

// channel is one of the older channels, which have fixed numbers.
type channel struct {
	name   string
	words  []string
	number uint32
	lines  msg.ChatType
	// On a channel that goes one way, a listener knows the speaker as this.
	speaker string
}

var channels = []channel{
	{"Fellowship", []string{"fellowship", "f", "fellow", "fellows", "group", "g", "party"}, 0x800, msg.ChatFellowship, ""},
	{"Vassals", []string{"vassals", "v", "vassal"}, 0x1000, msg.ChatSocial, "patron"},
	{"Patron", []string{"patron", "p"}, 0x2000, msg.ChatSocial, "vassal"},
	{"Monarch", []string{"monarch", "m"}, 0x4000, msg.ChatSocial, "follower"},
	{"Co-Vassals", []string{"covassals", "c", "covassal", "co-vassals"}, 0x1000000, msg.ChatSocial, ""},
	{"Allegiance Broadcast", []string{"ab"}, 0x2000000, msg.ChatSocial, ""},
	{"Abuse", []string{"abuse"}, 0x1, msg.ChatChannelHeard, ""},
	{"Admin", []string{"admin", "ad"}, 0x2, msg.ChatChannelHeard, ""},
	{"Audit", []string{"audit", "au"}, 0x4, msg.ChatChannelHeard, ""},
	{"Advocate 1", []string{"advocate", "av", "av1", "advocate1"}, 0x8, msg.ChatChannelHeard, ""},
	{"Advocate 2", []string{"advocate2", "av2"}, 0x10, msg.ChatChannelHeard, ""},
	{"Advocate 3", []string{"advocate3", "av3"}, 0x20, msg.ChatChannelHeard, ""},
	{"Sentinel", []string{"sentinel", "sent"}, 0x200, msg.ChatChannelHeard, ""},
}

func (r room) speak(c *Client, text string) error {
	const byNumber = 2
	number := r.number(&c.Chat.Company.Rooms)
	switch {
	case number == 0:
		return fmt.Errorf("the server has given this character no %s channel", r.name)
	case c.Chat.Company.Deaf&r.bit != 0: // ACE would pass the line on to all but its speaker
		return fmt.Errorf("you are not on the %s channel; say /join %s first", r.name, r.words[0])
	case !chatline.FitsRoom(text):
		return fmt.Errorf("a line on the %s channel may have at most %d letters", r.name, chatline.MaxRoomLine)
	}
	c.Chat.Company.Requests++
	c.send(&msg.TurbineChat{
		Type: msg.ChannelRequest, Dispatch: byNumber, Routing: [5]uint32{1}, Context: c.Chat.Company.Requests, Response: byNumber, Method: byNumber,
		Room: number, Text: text, Sender: c.objects.Player().ID, Channel: r.kind,
	})
	return nil
}

func (r room) private(text string) string {
	if chatline.IsOpenRoom(r.kind) {
		return ""
	}
	return text
}

func (ch channel) speak(c *Client, text string) error {
	c.send(&msg.ChatChannel{Channel: ch.number, Text: msg.SafeEnding(text)})
	return nil
}

// listen joins or leaves a room, or one of the staff's channels.
func (c *Client) listen(name string, on bool) error {
	var names []string
	called := func(title string, words []string) bool {
		names = append(names, title)
		return strings.EqualFold(title, name) || slices.Contains(words, strings.ToLower(name))
	}
	for _, r := range rooms {
		if r.option != 0 && called(r.name, r.words) {
			c.send(&msg.SetSingleCharacterOption{Option: r.option, Value: on})
			if c.Chat.Company.Deaf |= r.bit; on {
				c.Chat.Company.Deaf &^= r.bit
			}
			return nil
		}
	}
	for _, ch := range channels {
		switch {
		case ch.lines != msg.ChatChannelHeard || !called(ch.name, ch.words):
			continue
		case on:
			c.send(&msg.AddChannel{Channel: ch.number})
		default:
			c.send(&msg.RemoveChannel{Channel: ch.number})
		}
		return nil
	}
	if chatline.HasHandle(name) {
		return errors.New("there is no channel of that name to join or leave")
	}
	return fmt.Errorf("there is no channel %.40q to join or leave%s", name, plaintext.Suggest(name, names))
}

// privateOfChannelName leaves a channel's name public, and a near miss of one too.
func privateOfChannelName(name string) string {
	var titles, words []string
	for _, r := range rooms {
		titles, words = append(titles, r.name), append(words, r.words...)
	}
	for _, ch := range channels {
		titles, words = append(titles, ch.name), append(words, ch.words...)
	}
	if slices.Contains(words, strings.ToLower(name)) || plaintext.Suggest(name, titles) != "" {
		return ""
	}
	return name
}

func (c *Client) hearRoom(m *msg.TurbineChat) {
	if m.Type == msg.ChannelResponse && m.Result != 0 {
		c.alert(fmt.Sprintf("The channel did not take your line (error 0x%08X).", m.Result))
	}
	if m.Type != msg.ChannelLine {
		return
	}
	// A capture that starts midway lacks the rooms' numbers, but a line also says what kind its room is.
	const society, lastSociety = 6, 9
	kind := m.Channel
	if kind > society && kind <= lastSociety {
		kind = society
	}
	i := slices.IndexFunc(rooms, func(r room) bool { return m.Room != 0 && r.number(&c.Chat.Company.Rooms) == m.Room })
	if i < 0 {
		i = slices.IndexFunc(rooms, func(r room) bool { return r.kind == kind })
	}
	r := room{name: fmt.Sprint("Room ", m.Room), lines: msg.ChatChannelHeard}
	if i >= 0 {
		r = rooms[i]
	}
	c.hearSpeech(r.lines, "["+r.name+"] ", msg.Speech{Text: m.Text, SenderName: m.SenderName, Sender: m.Sender})
}

func (c *Client) hearChannel(m *msg.ChannelBroadcast) {
	const fellowshipNews = 0x4000000
	ch := channel{name: fmt.Sprintf("Channel 0x%X", m.Channel), lines: msg.ChatChannelHeard}
	if i := slices.IndexFunc(channels, func(ch channel) bool { return ch.number == m.Channel }); i >= 0 {
		ch = channels[i]
	}
	line := frame.Line{Type: ch.lines, From: m.SenderName}
	switch {
	case m.Channel == fellowshipNews:
		line = frame.Line{Type: msg.ChatFellowship, Text: m.Text}
	case m.SenderName == "" || sameCharacter(m.SenderName, c.Session.Character.Name):
		line.From, line.Text = "", quote("["+ch.name+"] You say", m.Text)
	case ch.speaker != "":
		line.Text = quote("Your "+ch.speaker+" "+m.SenderName+" says to you", m.Text)
	default:
		line.Text = quote("["+ch.name+"] "+m.SenderName+" says", m.Text)
	}
	c.addHeard(line)
}

// aboutRooms reports whether a notice is of joining or leaving one, as every login has several.
func aboutRooms(m msg.Message) bool {
	notice, ok := m.(*msg.WeenieErrorWithString)
	return ok && (notice.Code == msg.EnteredChannel || notice.Code == msg.LeftChannel)
}
