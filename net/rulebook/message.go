package rulebook

import "portalscope/net/msg"

// Reported is the position in a client's message that ACE acts on, which a Jump's is not.
func Reported(m msg.Message) (report msg.Report, onGround, ok bool) {
	switch m := m.(type) {
	case *msg.AutonomousPosition:
		return m.Report, m.Contact, true
	case *msg.MoveToState:
		return m.Report, m.Contact, true
	}
	return report, false, false
}

// EndsBadly reports whether a client's message breaks TextEnding.
func EndsBadly(m msg.Message) bool {
	var text string
	switch m := m.(type) {
	case *msg.Talk:
		text = m.Text
	case *msg.Emote:
		text = m.Text
	case *msg.SoulEmoteRequest:
		text = m.Text
	case *msg.TellRequest:
		text = m.Text
	case *msg.TalkDirect:
		text = m.Text
	case *msg.ChatChannel:
		text = m.Text
	case *msg.SetAfkMessage:
		text = m.Text
	}
	return msg.SafeEnding(text) != text
}
