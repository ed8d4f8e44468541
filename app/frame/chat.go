package frame

import (
	"time"

	"portalscope/net/msg"
)

// Chat is what has been said.
type Chat struct {
	Last  string `json:"last" is:"prose" doc:"The newest public line"`
	Count int    `json:"count" doc:"Lines so far"`

	Lines   []Line `json:"-"` // the newest, oldest first
	ReplyTo string `json:"-"` // the last player who sent a tell
}

// Line is one line of chat.
type Line struct {
	Frame   int
	Time    time.Duration // the Snapshot's
	Type    msg.ChatType
	From    string // another player who said it, to whom a tell can go
	Text    string // whole, with the speaker and the channel
	Private bool   // its words are a handle, which only the host can reveal
	Alert   bool   // a refusal or a notice, which also belongs over the view
}

// LineKind groups the servers' many chat types as a reader tells them apart.
type LineKind uint8

// The kinds.
const (
	LineSystem LineKind = iota
	LineSpeech
	LineEmote
	LineTell
	LineFellowship
	LineAllegiance
	LineRoom // General, Trade, LFG, Roleplay, Society and the staff's channels
	LineHit  // by the player
	LineHurt // of the player
	LineMagic
	LineAdvancement
)

// Kind gives a line its colour.
func (l Line) Kind() LineKind {
	switch l.Type {
	case msg.ChatSpeech:
		return LineSpeech
	case msg.ChatEmote:
		return LineEmote
	case msg.ChatTell, msg.ChatOutgoingTell, msg.ChatAdminTell:
		return LineTell
	case msg.ChatFellowship:
		return LineFellowship
	case msg.ChatAllegiance, msg.ChatSocial, msg.ChatSocialSent:
		return LineAllegiance
	case msg.ChatGeneral, msg.ChatTrade, msg.ChatLFG, msg.ChatRoleplay, msg.ChatSociety, msg.ChatChannelHeard, msg.ChatChannelSent:
		return LineRoom
	case msg.ChatCombat, msg.ChatCombatSelf:
		return LineHit
	case msg.ChatCombatEnemy:
		return LineHurt
	case msg.ChatMagic, msg.ChatSpellcasting:
		return LineMagic
	case msg.ChatAdvancement:
		return LineAdvancement
	}
	return LineSystem
}

// ChatTab is a selection of the chat's lines, named as it is shown.
type ChatTab string

// ChatTabs lists the tabs in order.
var ChatTabs = []ChatTab{"All", "Local", "Tells", "Group", "Channels", "Combat"}

// Shows reports whether a line belongs on the tab.
func (t ChatTab) Shows(l Line) bool {
	switch kind := l.Kind(); t {
	case "Local":
		return kind == LineSpeech || kind == LineEmote
	case "Tells":
		return kind == LineTell
	case "Group":
		return kind == LineFellowship || kind == LineAllegiance
	case "Channels":
		return kind == LineRoom
	case "Combat":
		return kind == LineHit || kind == LineHurt || kind == LineMagic
	}
	return true
}
