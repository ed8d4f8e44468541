package msg

import "portalscope/world"

// ChatType is the class of a line, which gives it its colour.
type ChatType uint32

// Some chat types.
const (
	ChatBroadcast      ChatType = 0x00
	ChatEverything     ChatType = 0x01 // stands for every type in a squelch
	ChatSpeech         ChatType = 0x02
	ChatTell           ChatType = 0x03
	ChatOutgoingTell   ChatType = 0x04 // a ServerMessage that repeats the words of one's own tell
	ChatSystem         ChatType = 0x05
	ChatCombat         ChatType = 0x06
	ChatMagic          ChatType = 0x07
	ChatChannelHeard   ChatType = 0x08
	ChatChannelSent    ChatType = 0x09
	ChatSocial         ChatType = 0x0A
	ChatSocialSent     ChatType = 0x0B
	ChatEmote          ChatType = 0x0C
	ChatAdvancement    ChatType = 0x0D
	ChatSpellcasting   ChatType = 0x11
	ChatAllegiance     ChatType = 0x12
	ChatFellowship     ChatType = 0x13
	ChatWorldBroadcast ChatType = 0x14
	ChatCombatEnemy    ChatType = 0x15
	ChatCombatSelf     ChatType = 0x16
	ChatRecall         ChatType = 0x17
	ChatGeneral        ChatType = 0x1B
	ChatTrade          ChatType = 0x1C
	ChatLFG            ChatType = 0x1D
	ChatRoleplay       ChatType = 0x1E
	ChatAdminTell      ChatType = 0x1F
	ChatSociety        ChatType = 0x20
)

// Talk is speech, or a server command when it starts with @.
type Talk struct {
	Action `number:"0x0015"`
	Text   string
}

// TellRequest speaks privately to a player by name.
type TellRequest struct {
	Action           `number:"0x005D"`
	Text, TargetName string
}

// TalkDirect speaks privately to an object.
type TalkDirect struct {
	Action `number:"0x0032"`
	Text   string
	Target world.ObjectID
}

// Emote describes what the player does, in the player's own words.
type Emote struct {
	Action `number:"0x01DF"`
	Text   string
}

// SoulEmoteRequest is the words that go with a gesture.
type SoulEmoteRequest struct {
	Action `number:"0x01E1"`
	Text   string
}

// Speech is a line and who said it.
type Speech struct {
	Text, SenderName string
	Sender           world.ObjectID
}

func emote(c *codec, s *Speech) {
	u32(c, &s.Sender)
	each(c, text, &s.SenderName, &s.Text)
}

// HearSpeech is something said nearby.
type HearSpeech struct {
	Speech
	ChatType ChatType
}

func (m *HearSpeech) wire(c *codec) { simple(c, 0x02BB, m) }

// HearRangedSpeech is speech that the client shows only within a range.
type HearRangedSpeech struct {
	Speech
	Range    float32
	ChatType ChatType
}

func (m *HearRangedSpeech) wire(c *codec) { simple(c, 0x02BC, m) }

// EmoteText is someone's Emote.
type EmoteText struct{ Speech }

func (m *EmoteText) wire(c *codec) {
	c.opcode(0x01E0)
	emote(c, &m.Speech)
}

// SoulEmote is the words of someone's gesture.
type SoulEmote struct{ Speech }

func (m *SoulEmote) wire(c *codec) {
	c.opcode(0x01E2)
	emote(c, &m.Speech)
}

// Tell is private speech from a player or a creature.
type Tell struct {
	Event `number:"0x02BD"`
	Speech
	Target   world.ObjectID
	ChatType ChatType
	Secret   uint32
}

// ServerMessage is a line of the server's own.
type ServerMessage struct {
	Text     string
	ChatType ChatType
}

func (m *ServerMessage) wire(c *codec) { simple(c, 0xF7E0, m) }

// PopupString is a notice for a dialog box.
type PopupString struct {
	Event `number:"0x0004"`
	Text  string
}

// TransientString is a notice shown briefly over the view.
type TransientString struct {
	Event `number:"0x02EB"`
	Text  string
}

// WeenieError is a refusal or a notice, by number.
type WeenieError struct {
	Event `number:"0x028A"`
	Code  ErrorCode `json:"error"`
}

// WeenieErrorWithString is a WeenieError whose words have a gap for a name.
type WeenieErrorWithString struct {
	Event `number:"0x028B"`
	Code  ErrorCode `json:"error"`
	Text  string
}

// SafeEnding adds a space to a line that ends outside ASCII. ACE reads a client's text
// as UTF-8, and drops the whole message if its last byte looks like the start of a letter.
func SafeEnding(line string) string {
	if line != "" && line[len(line)-1] >= 0x80 {
		return line + " "
	}
	return line
}
