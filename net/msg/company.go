package msg

import (
	"regexp"
	"strings"
)

// The notices of fellowships and allegiances.
const (
	AlreadySworn      ErrorCode = 0x040B
	IgnoresFellowship ErrorCode = 0x0417
	NotTheLeader      ErrorCode = 0x041D
	FellowshipFull    ErrorCode = 0x041E
	NoMansion         ErrorCode = 0x0480
	OathIgnored       ErrorCode = 0x048E
	FellowshipOpened  ErrorCode = 0x050B
	FellowshipClosed  ErrorCode = 0x050C
	NewLeader         ErrorCode = 0x050D
	LeadershipPassed  ErrorCode = 0x050E
	MessageBlocked    ErrorCode = 0x051F
	NoAuthority       ErrorCode = 0x0535
	NoHometown        ErrorCode = 0x054C
)

// MaxFellows is the size of a full fellowship.
const MaxFellows = 9

// The Change of a FellowshipUpdateFellow.
const (
	FellowJoined = 1
	FellowVitals = 3
)

// The Change of a FriendsListUpdate.
const (
	FriendsListed = 0
	FriendAdded   = 1
	FriendRemoved = 2
	FriendMoved   = 4 // came online, or went offline
)

// The Flags of a Member.
const (
	MemberOnline   = 0x01
	MemberHasAge   = 0x04
	MemberHasLevel = 0x08
	MemberPassesUp = 0x10
)

// The Operation of a DoAllegianceLockAction.
const (
	LockOff = iota + 1
	LockOn
	LockToggle
	LockCheck
	LockListApproved
	LockClearApproved
)

// The Operation of a DoAllegianceHouseAction.
const (
	MansionStatus = iota + 1
	MansionOpen
	MansionClose
	MansionStorageOpen
	MansionStorageClose
)

// OfficerTitles are the usual names of the levels of officer, from 1.
var OfficerTitles = [...]string{"Speaker", "Seneschal", "Castellan"}

// ChatKind is a type of line that can be squelched, with the retail client's name for it.
type ChatKind struct {
	Type ChatType
	Name string
}

// Squelchable lists them.
var Squelchable = []ChatKind{
	{ChatSpeech, "Speech"}, {ChatTell, "Tell"}, {ChatCombat, "Combat"}, {ChatMagic, "Magic"}, {ChatEmote, "Emote"},
	{0x10, "Appraisal"}, {ChatSpellcasting, "Spellcasting"}, {ChatAllegiance, "Allegiance"}, {ChatFellowship, "Fellowship"},
	{ChatCombatEnemy, "Combat_Enemy"}, {ChatCombatSelf, "Combat_Self"}, {ChatRecall, "Recall"}, {0x18, "Craft"}, {0x19, "Salvaging"},
}

// Mask is the type's part in the first word of a Squelch's Mask.
func (t ChatType) Mask() uint32 {
	if t == ChatEverything {
		return ^uint32(0)
	}
	return 1 << t
}

// ACE leaves an allegiance's officers and its message of the day out of its updates, and tells them only in lines of chat.
const (
	NoMotd          = "Your allegiance has not set a message of the day."
	MotdCleared     = "Your message of the day has been cleared."
	OfficersHeading = "Allegiance Officers:" // then a line for each, "NAME (TITLE)", the monarch first
)

// ChatBoot comes before the reason for which an officer has put the player out of the allegiance's room.
const ChatBoot = "You have been booted from Allegiance chat "

var motdLine = regexp.MustCompile(`(?s)^"(.*)" -- (.*)$`)

// MotdLine is how ACE tells the message of the day.
func MotdLine(text, author string) string { return `"` + text + `" -- ` + author }

// CutMotd reads a MotdLine.
func CutMotd(line string) (text, author string, ok bool) {
	parts := motdLine.FindStringSubmatch(line)
	if parts == nil {
		return "", "", false
	}
	return parts[1], strings.TrimSpace(parts[2]), true
}
