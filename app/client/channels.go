package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/app/internal/plaintext"
	"portalscope/app/play"
	"portalscope/net/msg"
)

// room is a channel of TurbineChat, whose number the server gives at login.
type room struct {
	name   string
	words  []string // the commands that speak in it
	kind   msg.RoomKind
	lines  msg.ChatType
	option msg.CharacterOption // for listening; 0 if it has none
	number func(*roomNumbers) uint32
}

type roomNumbers = msg.SetTurbineChatChannels

var rooms = []room{
	{"General", []string{"general", "cg"}, msg.RoomGeneral, msg.ChatGeneral, msg.OptionHearGeneral,
		func(r *roomNumbers) uint32 { return r.General }},
	{"Trade", []string{"trade", "ct"}, msg.RoomTrade, msg.ChatTrade, msg.OptionHearTrade,
		func(r *roomNumbers) uint32 { return r.Trade }},
	{"LFG", []string{"lfg", "clfg"}, msg.RoomLFG, msg.ChatLFG, msg.OptionHearLFG,
		func(r *roomNumbers) uint32 { return r.LFG }},
	{"Roleplay", []string{"roleplay", "crp"}, msg.RoomRoleplay, msg.ChatRoleplay, msg.OptionHearRoleplay,
		func(r *roomNumbers) uint32 { return r.Roleplay }},
	{"Allegiance", []string{"a", "guild", "gu"}, msg.RoomAllegiance, msg.ChatAllegiance, msg.OptionHearAllegiance,
		func(r *roomNumbers) uint32 { return r.Allegiance }},
	{"Society", []string{"society", "soc"}, msg.RoomSociety, msg.ChatSociety, msg.OptionHearSociety,
		func(r *roomNumbers) uint32 { return r.Society }},
	{"Olthoi", []string{"olthoi", "o"}, msg.RoomOlthoi, msg.ChatAllegiance, 0,
		func(r *roomNumbers) uint32 { return r.Olthoi }},
}

// channel is one of the older channels, which have fixed numbers.
type channel struct {
	name   string
	words  []string
	number msg.ChannelID
	lines  msg.ChatType
	// On a channel that goes one way, a listener knows the speaker as this.
	speaker string
}

var channels = []channel{
	{"Fellowship", []string{"fellowship", "f", "fellow", "fellows", "group", "g", "party"}, msg.ChannelFellowship, msg.ChatFellowship, ""},
	{"Vassals", []string{"vassals", "v", "vassal"}, msg.ChannelVassals, msg.ChatSocial, "patron"},
	{"Patron", []string{"patron", "p"}, msg.ChannelPatron, msg.ChatSocial, "vassal"},
	{"Monarch", []string{"monarch", "m"}, msg.ChannelMonarch, msg.ChatSocial, "follower"},
	{"Co-Vassals", []string{"covassals", "c", "covassal", "co-vassals"}, msg.ChannelCoVassals, msg.ChatSocial, ""},
	{"Allegiance Broadcast", []string{"ab"}, msg.ChannelAllegiance, msg.ChatSocial, ""},
	{"Abuse", []string{"abuse"}, msg.ChannelAbuse, msg.ChatChannelHeard, ""},
	{"Admin", []string{"admin", "ad"}, msg.ChannelAdmin, msg.ChatChannelHeard, ""},
	{"Audit", []string{"audit", "au"}, msg.ChannelAudit, msg.ChatChannelHeard, ""},
	{"Advocate 1", []string{"advocate", "av", "av1", "advocate1"}, msg.ChannelAdvocate1, msg.ChatChannelHeard, ""},
	{"Advocate 2", []string{"advocate2", "av2"}, msg.ChannelAdvocate2, msg.ChatChannelHeard, ""},
	{"Advocate 3", []string{"advocate3", "av3"}, msg.ChannelAdvocate3, msg.ChatChannelHeard, ""},
	{"Sentinel", []string{"sentinel", "sent"}, msg.ChannelSentinel, msg.ChatChannelHeard, ""},
}

func (c *Client) channelsFeature() unit {
	join := func(name, help string, on bool) feature.Command {
		listen := func(channel string) error { return c.listen(channel, on) }
		return feature.Slash([]string{name}, "CHANNEL", help, listen).Hiding(privateOfChannelName)
	}
	speaking := func(name string, words []string, speak func(*Client, string) error) feature.Command {
		cmd := feature.Slash(words, "TEXT", "Speaks on the "+name+" channel", func(text string) error { return speak(c, text) })
		cmd.Topic = "channels"
		return cmd
	}
	all := commands{join("join", "Listens to a channel", true), join("leave", "Stops listening to it", false)}
	for _, r := range rooms {
		all = append(all, speaking(r.name, r.words, r.speak).Hiding(r.private))
	}
	for _, ch := range channels {
		all = append(all, speaking(ch.name, ch.words, ch.speak))
	}
	return unit{Commands: all, Receives: []feature.Handler{
		feature.On(c.roomLine), feature.On(c.channelLine),
		feature.On(func(m *roomNumbers) { c.Chat.Company.Rooms = *m }),
	}}
}

func (r room) speak(c *Client, text string) error {
	number := r.number(&c.Chat.Company.Rooms)
	switch {
	case number == 0:
		return fmt.Errorf("the server has given this character no %s channel", r.name)
	case r.option != 0 && !c.game.Option(r.option): // ACE would pass the line on to all but its speaker
		return fmt.Errorf("you are not on the %s channel; say /join %s first", r.name, r.words[0])
	case !chatline.FitsRoom(text):
		return fmt.Errorf("a line on the %s channel may have at most %d letters", r.name, chatline.MaxRoomLine)
	}
	c.Chat.Company.Requests++
	c.send(&msg.TurbineChat{
		Type: msg.ChannelRequest, Dispatch: msg.RoomByNumber, Response: msg.RoomByNumber, Method: msg.RoomByNumber,
		Routing: [5]uint32{1}, Context: c.Chat.Company.Requests,
		Room: number, Text: text, Sender: c.objects.Player().ID, Channel: uint32(r.kind),
	})
	return nil
}

func (r room) private(text string) string {
	if chatline.IsOpenRoom(uint32(r.kind)) {
		return ""
	}
	return text
}

func (ch channel) speak(c *Client, text string) error {
	c.send(&msg.ChatChannel{Channel: uint32(ch.number), Text: msg.SafeEnding(text)})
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
			c.game.SetOption(r.option, on)
			return nil
		}
	}
	for _, ch := range channels {
		switch {
		case ch.lines != msg.ChatChannelHeard || !called(ch.name, ch.words):
			continue
		case on:
			c.send(&msg.AddChannel{Channel: uint32(ch.number)})
		default:
			c.send(&msg.RemoveChannel{Channel: uint32(ch.number)})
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

func (c *Client) roomLine(m *msg.TurbineChat) {
	if m.Type == msg.ChannelResponse && m.Result != 0 {
		c.alert(fmt.Sprintf("The channel did not take your line (error 0x%08X).", m.Result))
	}
	if m.Type != msg.ChannelLine {
		return
	}
	// A capture that starts midway lacks the rooms' numbers, but a line also says what kind its room is.
	kind := msg.RoomKind(m.Channel)
	if kind >= msg.RoomCelestialHand && kind <= msg.RoomRadiantBlood {
		kind = msg.RoomSociety
	}
	i := slices.IndexFunc(rooms, func(r room) bool { return m.Room != 0 && r.number(&c.Chat.Company.Rooms) == m.Room })
	if i < 0 {
		i = slices.IndexFunc(rooms, func(r room) bool { return r.kind == kind })
	}
	r := room{name: fmt.Sprint("Room ", m.Room), lines: msg.ChatChannelHeard}
	if i >= 0 {
		r = rooms[i]
	}
	c.addSpeech(r.lines, "["+r.name+"] ", msg.Speech{Text: m.Text, SenderName: m.SenderName, Sender: m.Sender})
}

func (c *Client) channelLine(m *msg.ChannelBroadcast) {
	ch := channel{name: fmt.Sprintf("Channel 0x%X", m.Channel), lines: msg.ChatChannelHeard}
	if i := slices.IndexFunc(channels, func(ch channel) bool { return uint32(ch.number) == m.Channel }); i >= 0 {
		ch = channels[i]
	}
	switch company := &c.Chat.Company; ch.number {
	case msg.ChannelMonarch:
		company.Follower = cmp.Or(m.SenderName, company.Follower)
	case msg.ChannelPatron:
		company.Vassal = cmp.Or(m.SenderName, company.Vassal)
	}
	line := frame.Line{Type: ch.lines, From: m.SenderName}
	switch {
	case msg.ChannelID(m.Channel) == msg.ChannelFellowshipNews:
		line = frame.Line{Type: msg.ChatFellowship, Text: m.Text}
	case m.SenderName == "" || play.SamePlayer(m.SenderName, c.Session.Character.Name):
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
