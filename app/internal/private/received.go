package private

import (
	"slices"

	"portalscope/app/internal/chatline"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// HideMessage takes the private text out of a server's message.
func (p *Table) HideMessage(data []byte) []byte {
	return rewrite(msg.S2C, data, func(m msg.Message, e *edit) {
		if !isPublic(m) && !p.hideInChat(m, e) && !p.hideInRecords(m, e) {
			e.blank(m)
		}
	})
}

// isPublic lists the kinds whose text is the world's own, or the names of things and characters in it.
func isPublic(m msg.Message) bool {
	switch m.(type) {
	case *msg.ObjectCreate, *msg.UpdateObject, *msg.ServerName, *msg.CharacterCreateResponse,
		*msg.EmoteText, *msg.SoulEmote, *msg.ChannelIndex, *msg.QueryAgeResponse, *msg.CharacterConfirmationRequest,
		*msg.AttackerNotification, *msg.DefenderNotification, *msg.EvasionAttackerNotification, *msg.EvasionDefenderNotification,
		*msg.VictimNotification, *msg.KillerNotification, *msg.PlayerKilled,
		*msg.ApproachVendor, *msg.HouseProfile, *msg.HouseData, *msg.UpdateRentPayment, *msg.FellowshipUpdateFellow:
		return true
	}
	return false
}

// hideInChat deals with what becomes a line of chat, and reports whether m does.
func (p *Table) hideInChat(m msg.Message, e *edit) bool {
	switch m := m.(type) {
	case *msg.HearSpeech:
		p.hideSpeech(&m.Speech, isPublicChat(m.ChatType), e)
	case *msg.HearRangedSpeech:
		p.hideSpeech(&m.Speech, isPublicChat(m.ChatType), e)
	case *msg.Tell:
		p.hideSpeech(&m.Speech, false, e)
	case *msg.ChannelBroadcast:
		e.set(&m.SenderName, unmarked(m.SenderName))
		e.set(&m.Text, p.hide(m.Text))
	case *msg.TurbineChat:
		p.hideRoom(m, e)
	case *msg.ServerMessage:
		e.set(&m.Text, p.hideServerLine(m.Text, m.ChatType))
	case *msg.PopupString:
		e.set(&m.Text, p.hideServerLine(m.Text, msg.ChatSystem))
	case *msg.TransientString:
		e.set(&m.Text, p.hideServerLine(m.Text, msg.ChatSystem))
	case *msg.WeenieErrorWithString:
		e.set(&m.Text, p.hideNotice(m))
	case *msg.AccountBoot:
		e.set(&m.Text, p.hideReason(m.Text))
	case *msg.AccountBanned:
		e.set(&m.Text, p.hideReason(m.Text))
	default:
		return false
	}
	return true
}

// isPublicChat lists the types of line that are said in the open, or that the game says of itself.
func isPublicChat(t msg.ChatType) bool {
	switch t {
	case msg.ChatBroadcast, chatAllChannels, msg.ChatSpeech, msg.ChatEmote, msg.ChatSystem, chatHelp, msg.ChatWorldBroadcast,
		msg.ChatGeneral, msg.ChatTrade, msg.ChatLFG, msg.ChatRoleplay:
		return true
	}
	return isOfPlay(t)
}

// isOfPlay lists the types of line that come of playing, and not of a command.
func isOfPlay(t msg.ChatType) bool {
	switch t {
	case msg.ChatCombat, msg.ChatCombatEnemy, msg.ChatCombatSelf, msg.ChatMagic, msg.ChatSpellcasting,
		msg.ChatAdvancement, msg.ChatRecall, chatAppraisal, msg.ChatCraft, msg.ChatSalvaging:
		return true
	}
	return false
}

const (
	chatAllChannels msg.ChatType = 0x01
	chatHelp        msg.ChatType = 0x0F
	chatAppraisal   msg.ChatType = 0x10
)

func (p *Table) hideSpeech(s *msg.Speech, public bool, e *edit) {
	e.set(&s.SenderName, unmarked(s.SenderName))
	if public {
		e.set(&s.Text, unmarked(s.Text))
	} else {
		e.set(&s.Text, p.hide(s.Text))
	}
}

func (p *Table) hideRoom(m *msg.TurbineChat, e *edit) {
	s := msg.Speech{SenderName: m.SenderName, Text: m.Text}
	p.hideSpeech(&s, chatline.IsOpenRoom(m.Room) && chatline.IsOpenRoom(m.Channel), e)
	m.SenderName, m.Text = s.SenderName, s.Text
	e.blank(&m.RoomName)
	m.Size, m.BodySize = 0, 0 // which has them counted again
}

// publicNotices are the codes whose text is a name or a number of the game's. Not among them
// are ACE's echo of whom a blocked tell was for (0x051F), and a player's away message (0x055E).
var publicNotices = []msg.ErrorCode{
	0x001E, 0x002B, 0x0051, 0x0052, 0x0053, 0x0054, 0x03EF, 0x046A, 0x0488, 0x048B, 0x04C6, 0x04C9, 0x04CB, 0x04CE,
	0x04D1, 0x04D2, 0x04D4, 0x04D5, 0x04D6, 0x04D7, 0x04D8, 0x04D9, 0x04DA, 0x04E8, 0x04E9, 0x04EA,
	0x04F6, 0x04F7, 0x04F8, 0x04F9, 0x04FA, 0x04FF, 0x050B, 0x050C, 0x050D, 0x050E, 0x0510, 0x0514, 0x0515, 0x0518,
	msg.EnteredChannel, msg.LeftChannel, 0x0547, 0x054D, 0x0551, 0x055A, 0x055B, 0x055C, 0x058A,
}

func (p *Table) hideNotice(m *msg.WeenieErrorWithString) string {
	if slices.Contains(publicNotices, m.Code) {
		return unmarked(m.Text)
	}
	return p.hide(m.Text)
}

// hideInRecords deals with the kinds that have private fields among public ones, and reports whether m is one.
func (p *Table) hideInRecords(m msg.Message, e *edit) bool {
	switch m := m.(type) {
	case *msg.CharacterList:
		p.account = m.Account
		p.characters = slice.Map(m.Characters, func(c msg.Character) string { return c.Name })
		e.set(&m.Account, accountHandle)
	case *msg.PlayerDescription:
		blankProperties(&m.Strings, e)
	case *msg.IdentifyObjectResponse:
		blankProperties(&m.Strings, e)
	case *msg.PrivateUpdatePropertyString:
		blankProperty(m.Property, &m.Value, e)
	case *msg.PublicUpdatePropertyString:
		blankProperty(m.Property, &m.Value, e)
	case *msg.BookDataResponse:
		for i := range m.Pages {
			p.hidePage(&m.Pages[i], e)
		}
	case *msg.BookPageDataResponse:
		p.hidePage(&m.Page, e)
	case *msg.GetInscriptionResponse:
		e.blank(&m.ScribeAccount)
	case *msg.UpdateHAR:
		for i := range m.Guests.Entries {
			name := &m.Guests.Entries[i].Value.Name
			e.set(name, p.hide(*name))
		}
	case *msg.ClientLogonServer:
		e.changed, m.Body = true, nil // what it holds is not known
	case *msg.FriendsListUpdate:
		for i := range m.Friends {
			e.set(&m.Friends[i].Name, p.hideName(m.Friends[i].Name))
		}
	case *msg.SetSquelchDB:
		e.blank(&m.Accounts)
		e.blank(&m.Global)
		for i := range m.Characters.Entries {
			name := &m.Characters.Entries[i].Value.Name
			e.set(name, p.hideName(*name))
		}
	case *msg.FellowshipFullUpdate:
		e.set(&m.Name, unmarked(m.Name)) // its founder may write anything, and the chat repeats it
	case *msg.AllegianceUpdate:
		e.set(&m.Allegiance.Motd, p.hideMotd(m.Allegiance.Motd))
	case *msg.AllegianceInfoResponse:
		e.blank(&m.Allegiance.Motd)
	default:
		return false
	}
	return true
}

// hidePage leaves the world's own books public. What a player has written may be a letter.
func (p *Table) hidePage(page *msg.Page, e *edit) {
	e.blank(&page.AuthorAccount)
	if page.Author >= msg.FirstPlayerID && page.Author < msg.FirstStaticID {
		e.set(&page.Text, p.hide(page.Text))
	} else {
		e.set(&page.Text, unmarked(page.Text))
	}
}

// publicProperties are the text properties that anyone may learn by examining: names, titles, descriptions and
// inscriptions. Not among them are the accounts of a scribe (23) and of a house's owner (41), and the away message (46).
var publicProperties = []uint32{
	1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 24, 25, 35, 36, 38, 39, 40, 42, 43, 47, 52,
}

func blankProperties(table *msg.Table[string], e *edit) {
	for i := range table.Entries {
		blankProperty(table.Entries[i].Key, &table.Entries[i].Value, e)
	}
}

func blankProperty(key uint32, value *string, e *edit) {
	if !slices.Contains(publicProperties, key) {
		e.blank(value)
	}
}
