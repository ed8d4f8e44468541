package private

import (
	"bytes"
	"strings"

	"portalscope/app/internal/chatline"
	"portalscope/net/msg"
)

// HideSent takes the private text out of a recorded client's message.
func (p *Table) HideSent(data []byte) []byte {
	return rewrite(msg.C2S, data, func(m msg.Message, e *edit) {
		switch m := m.(type) {
		case *msg.Emote, *msg.SoulEmoteRequest, *msg.SetInscription:
			return
		case *msg.CharacterEnterWorld:
			e.set(&m.Account, accountHandle)
		case *msg.CharacterCreate:
			e.set(&m.Account, accountHandle)
		case *msg.CharacterDeleteRequest:
			e.set(&m.Account, accountHandle)
		case *msg.Talk:
			e.set(&m.Text, p.hideTalk(m.Text))
		case *msg.TurbineChat:
			p.hideRoom(m, e)
		default:
			e.blank(m)
		}
	})
}

func (p *Table) hideTalk(text string) string {
	words := chatline.PrivateOfServerCommand(text)
	if words == "" {
		return unmarked(text)
	}
	p.ask(text)
	return text[:chatline.Start(text, words)] + p.hide(words)
}

// RevealMessage puts the private text into a message for the server.
func (p *Table) RevealMessage(data []byte) []byte {
	if !bytes.Contains(data, []byte(chatline.HandleMark)) && !namesAccount[msg.KindOf(msg.C2S, data)] {
		return data
	}
	decoded, _ := msg.Decode(msg.C2S, data)
	switch m := decoded.(type) {
	case *msg.CharacterEnterWorld:
		m.Account = p.account
	case *msg.CharacterCreate:
		m.Account = p.account
	case *msg.CharacterDeleteRequest:
		m.Account = p.account
	case *msg.Talk:
		m.Text = p.revealTalk(m.Text)
	case *msg.TellRequest:
		p.keepTold(m.TargetName)
		m.TargetName = p.revealTyped(m.TargetName)
		m.Text = msg.SafeEnding(p.revealTyped(m.Text))
	case *msg.TalkDirect:
		m.Text = msg.SafeEnding(p.revealTyped(m.Text))
	case *msg.ChatChannel:
		m.Text = msg.SafeEnding(p.revealTyped(m.Text))
	case *msg.BookModifyPage:
		m.Text = msg.SafeEnding(p.revealTyped(m.Text))
	case *msg.SetAfkMessage:
		m.Text = msg.SafeEnding(p.revealTyped(m.Text))
	case *msg.ModifyCharacterSquelch:
		m.Name = p.revealTyped(m.Name)
	case *msg.AddPermanentGuest:
		m.Name = p.revealGuest(m.Name)
	case *msg.RemovePermanentGuest:
		m.Name = p.revealGuest(m.Name)
	case *msg.ChangeStoragePermission:
		m.Name = p.revealGuest(m.Name)
	case *msg.BootSpecificHouseGuest:
		m.Name = p.revealGuest(m.Name)
	case *msg.ModifyAccountSquelch:
		m.Name = msg.SafeEnding(p.revealTyped(m.Name))
	case *msg.AddFriend:
		m.Name = msg.SafeEnding(p.revealTyped(m.Name))
	case *msg.SetMotd:
		m.Text = msg.SafeEnding(p.revealTyped(m.Text))
	case *msg.AllegianceChatBoot:
		m.Reason = msg.SafeEnding(p.revealTyped(m.Reason))
	case *msg.TurbineChat:
		m.Text = p.revealTyped(m.Text)
		m.Size, m.BodySize = 0, 0 // which has them counted again
	default:
		return data
	}
	return msg.Encode(decoded)
}

// revealGuest also hides the server's answer, which repeats the name.
func (p *Table) revealGuest(name string) string {
	name = p.revealTyped(name)
	p.ask("/" + name)
	return name
}

var namesAccount = kindsOf(msg.C2S, &msg.CharacterEnterWorld{}, &msg.CharacterCreate{}, &msg.CharacterDeleteRequest{})

// revealTalk turns a command whose words are lost into one that no server has, lest it run with other arguments.
func (p *Table) revealTalk(text string) string {
	if !chatline.HasHandle(text) {
		return text
	}
	lost := !p.hasTyped(text)
	text = msg.SafeEnding(p.revealTyped(text))
	if !strings.HasPrefix(text, "@") {
		return text
	}
	if lost {
		text = "@" + placeholder
	}
	p.ask(text)
	return text
}

func (p *Table) hasTyped(text string) bool {
	for _, found := range handle.FindAllString(text, -1) {
		s, ok := p.find(numberOf(found))
		if !ok || !s.typed {
			return false
		}
	}
	return true
}

func (p *Table) revealTyped(text string) string {
	p.reserve(text)
	return handle.ReplaceAllStringFunc(text, func(found string) string {
		s, ok := p.find(numberOf(found))
		if !ok || !s.typed {
			return placeholder
		}
		return s.text
	})
}

func (p *Table) keepTold(name string) {
	found := handle.FindString(name)
	if found == "" {
		return
	}
	s, ok := p.find(numberOf(found))
	if ok {
		p.told = s
	}
}
