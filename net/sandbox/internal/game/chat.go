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
	on(t.inWorld, func(p player, m *msg.Emote) { p.sayNearby(msg.ChatEmote, &msg.EmoteText{Speech: p.speech(m.Text)}) })
	on(t.inWorld, func(p player, m *msg.SoulEmoteRequest) {
		p.sayNearby(msg.ChatEmote, &msg.SoulEmote{Speech: p.speech(m.Text)})
	})
	on(t.inWorld, func(p player, m *msg.TellRequest) { tell(p, f.clients.named(strings.TrimSpace(m.TargetName)), m.Text) })
	on(t.inWorld, f.tellByID)
	t.command("help acehelp", "", f.help)
}

func (p *Player) speech(text string) msg.Speech {
	return msg.Speech{Text: strings.TrimSpace(text), SenderName: p.Name, Sender: p.ID}
}

func (f *chat) talk(p player, m *msg.Talk) {
	line, isCommand := strings.CutPrefix(m.Text, "@")
	if !isCommand {
		p.sayNearby(msg.ChatSpeech, &msg.HearSpeech{Speech: p.speech(m.Text), ChatType: msg.ChatSpeech})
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
	if !from.base.player(to).hears(from, msg.ChatTell) {
		from.send(&msg.WeenieErrorWithString{Code: msg.MessageBlocked, Text: to.Player.Name + " has you squelched."})
		return
	}
	to.Player.answerIfAway(from)
	to.send(&msg.Tell{Speech: speech, Target: to.Player.ID, ChatType: msg.ChatTell})
}
