package msg

import (
	"fmt"
	"strings"
	"time"
)

// Notice puts into a sentence any message that refuses something or tells the player
// something by number. It returns false for other messages, and for the codes that
// servers send only as signals.
func Notice(m Message) (string, bool) {
	switch m := m.(type) {
	case *WeenieError:
		return m.Code.String(), !m.Code.silent()
	case *UseDone:
		return m.Code.String(), !m.Code.silent()
	case *WeenieErrorWithString:
		if format, ok := wordsWithName[m.Code]; ok {
			return fmt.Sprintf(format, m.Text), true
		}
		return fmt.Sprintf("%v (%s)", m.Code, m.Text), true
	case *CharacterError:
		return m.Code.String(), true
	case *CharacterCreateResponse:
		return m.Response.String(), m.Response != CreateOK
	case *AccountBoot:
		return withReason("The server ended the connection", m.Text), true
	case *AccountBanned:
		if m.Seconds <= 0 {
			return withReason("This account is banned", m.Text), true
		}
		return withReason(fmt.Sprint("This account is banned for another ", time.Duration(m.Seconds)*time.Second), m.Text), true
	}
	return "", false
}

// withReason ends a sentence with a server's words, which ACE starts with " because" or " - ".
func withReason(start, reason string) string {
	reason = strings.Trim(reason, " \n-.")
	switch {
	case reason == "":
		return start + "."
	case strings.HasPrefix(reason, "because "):
		return start + " " + reason + "."
	}
	return start + ": " + reason + "."
}

func lookUp[K ~uint32](known map[K]string, code K, what string) string {
	if w, ok := known[code]; ok {
		return w
	}
	return fmt.Sprintf("The server answered with %s 0x%04X.", what, uint32(code))
}

// CharacterErrorCode is the reason in a CharacterError.
type CharacterErrorCode uint32

// Some character errors.
const (
	AccountInUse      CharacterErrorCode = 0x01
	DeleteFailed      CharacterErrorCode = 0x06
	EnterFailed       CharacterErrorCode = 0x0B
	CharacterInWorld  CharacterErrorCode = 0x0D
	CharacterNotOwned CharacterErrorCode = 0x0F
)

func (c CharacterErrorCode) String() string { return lookUp(characterErrorWords, c, "character error") }

var characterErrorWords = map[CharacterErrorCode]string{
	AccountInUse:      "This account is already logged in. Try again in a few seconds.",
	0x03:              "The server could not read this account.",
	0x04:              "The server has disconnected.",
	0x05:              "The server could not log the character off.",
	DeleteFailed:      "The server could not delete the character.",
	0x08:              "The server has disconnected.",
	0x09:              "The account name is not valid.",
	0x0A:              "The server has no such account.",
	EnterFailed:       "The character could not enter the world.",
	0x0C:              "A test account's character cannot enter the world.",
	CharacterInWorld:  "One of this account's characters is still in the world. Try again shortly.",
	0x0E:              "The server could not find the character's account.",
	CharacterNotOwned: "That character does not belong to this account.",
	0x10:              "That character is still in the world. Try again shortly.",
	0x11:              "That character is too old for this server.",
	0x12:              "That character's saved data is damaged.",
	0x13:              "The server of the character's starting place is down.",
	0x14:              "The server could not place the character. Try again shortly.",
	0x15:              "The server is full or closed.",
	0x17:              "The character is being saved. Try again shortly.",
	0x18:              "The account's subscription has run out.",
}

// CreateResult is the answer in a CharacterCreateResponse.
type CreateResult uint32

// Some answers.
const (
	CreateOK         CreateResult = 1
	CreateNameInUse  CreateResult = 3
	CreateNameBanned CreateResult = 4
	CreateCorrupt    CreateResult = 5
)

func (r CreateResult) String() string { return lookUp(createWords, r, "creation result") }

var createWords = map[CreateResult]string{
	CreateOK:         "The character was created.",
	2:                "The server is still working on the last request.",
	CreateNameInUse:  "That name is taken.",
	CreateNameBanned: "That name is not allowed.",
	CreateCorrupt:    "The server refused the character's details.",
	6:                "The server's database is down.",
	7:                "This account may not create an administrator.",
}

// ErrorCode is the number of a refusal or notice in the game. Zero is success.
type ErrorCode uint32

// Some codes.
const (
	TooBusy         ErrorCode = 0x001D
	ActionCancelled ErrorCode = 0x0036
	ObjectGone      ErrorCode = 0x0037
	Teleported      ErrorCode = 0x003C // follows every portal
	KilledYourself  ErrorCode = 0x004A
	NoAllegiance    ErrorCode = 0x0414
	NoHouse         ErrorCode = 0x047F
	MovedTooFar     ErrorCode = 0x0498
	NoLifestone     ErrorCode = 0x049E
	TeleportedAgain ErrorCode = 0x04A7
	EnteredChannel  ErrorCode = 0x051B
	ChatEnabled     ErrorCode = 0x051D // follows every login
	NoSuchPlayer    ErrorCode = 0x052B
	RecallsBarred   ErrorCode = 0x055D
	OnlyPK          ErrorCode = 0x055F
	OnlyPKLite      ErrorCode = 0x0560
)

func (c ErrorCode) String() string { return lookUp(errorWords, c, "code") }

func (c ErrorCode) silent() bool {
	const leftTheWorld = 0x003B
	return c == 0 || c == Teleported || c == ChatEnabled || c == leftTheWorld
}

var errorWords = map[ErrorCode]string{
	0:               "Done.",
	TooBusy:         "You are too busy.",
	0x0024:          "You cannot jump in the air.",
	0x0026:          "That is not a command.",
	0x0029:          "That cannot be picked up.",
	0x002A:          "You are carrying too much.",
	ActionCancelled: "The action was cancelled.",
	ObjectGone:      "That is no longer there.",
	0x0038:          "There is no such object.",
	0x0039:          "You cannot get there.",
	0x003A:          "You cannot do that while dead.",
	0x003B:          "You left the world.",
	Teleported:      "You teleported.",
	0x003D:          "You charged too far.",
	0x003E:          "You are too tired.",
	0x0048:          "You cannot jump from this position.",
	0x0049:          "You are carrying too much to jump.",
	KilledYourself:  "You killed yourself.",
	0x03EE:          "The container is closed.",
	0x03F0:          "That does not go there.",
	0x03F3:          "Something else is worn there.",
	0x03F7:          "You are too tired to attack.",
	0x03F8:          "You have no ammunition left.",
	0x03FE:          "You do not know that spell.",
	0x03FF:          "The spell cannot be cast on that.",
	0x0400:          "You lack components for that spell.",
	0x0401:          "You have too little mana.",
	0x0402:          "The spell fizzled.",
	0x0403:          "The spell's target is gone.",
	0x0406:          "The target is out of range.",
	0x0407:          "That spell cannot be cast outdoors.",
	0x0408:          "That spell cannot be cast indoors.",
	0x040A:          "You are not ready to cast.",
	NoAllegiance:    "You are not in an allegiance.",
	0x0420:          "Your level is too low.",
	0x0421:          "Your level is too high.",
	0x0426:          "That item is attuned to you.",
	0x043A:          "You must leave combat to trade.",
	0x043D:          "That portal cannot be linked to.",
	0x043E:          "You solved this quest too recently.",
	0x043F:          "You have solved this quest too often.",
	0x045C:          "Player killers may not use that portal.",
	0x045D:          "Only player killers may use that portal.",
	0x0468:          "Your skill is too low.",
	0x0474:          "That portal needs a quest that you have not finished.",
	NoHouse:         "You do not own a house.",
	0x0480:          "Your monarch owns no mansion or villa.",
	0x0481:          "Your monarch's house is not a mansion or villa.",
	0x0482:          "Your monarch has closed the mansion to the allegiance.",
	0x0493:          "There is no such character.",
	MovedTooFar:     "You moved too far, so the recall failed.",
	0x0499:          "That is not a place to teleport to.",
	0x049B:          "You failed to link with the lifestone.",
	0x049C:          "You moved too far to link with the lifestone.",
	0x049D:          "You are linked with the lifestone.",
	NoLifestone:     "You must link with a lifestone before recalling to it.",
	0x049F:          "The recall to the lifestone failed.",
	0x04A0:          "You failed to link with the portal.",
	0x04A1:          "You are linked with the portal.",
	0x04A2:          "The recall to the portal failed.",
	0x04A3:          "You must link with a portal before recalling to it.",
	0x04A4:          "You failed to summon the portal.",
	0x04A5:          "You must link with a portal before summoning it.",
	0x04A6:          "The teleport failed.",
	TeleportedAgain: "You teleported too recently.",
	0x04AA:          "Players may not use that portal.",
	0x04AB:          "Your level is too low for that portal.",
	0x04AC:          "Your level is too high for that portal.",
	0x04AD:          "That portal cannot be recalled to.",
	0x04AE:          "That portal cannot be summoned.",
	0x04AF:          "That is already unlocked.",
	0x04B2:          "The key does not fit.",
	0x04C4:          "Only the house's guests may use that portal.",
	0x04CC:          "You fought another player too recently.",
	0x04EB:          "You cannot do that in the air.",
	0x04F3:          "Lite player killers may not use that portal.",
	0x0502:          "The lifestone protects you.",
	0x0503:          "The portal's energy protects you.",
	0x0505:          "You are too close to your lifestone.",
	0x0506:          "You cannot do that during a trade.",
	0x050F:          "You are not in a fellowship.",
	ChatEnabled:     "Chat channels are on.",
	0x0529:          "The trade is complete.",
	NoSuchPlayer:    "That person is not available.",
	0x054C:          "Your allegiance has no hometown.",
	0x0550:          "The target is out of range.",
	RecallsBarred:   "You cannot recall until you have left the training academy.",
	OnlyPK:          "Only player killers may do that.",
	OnlyPKLite:      "Only lite player killers may do that.",
	0x058D:          "You cannot use that item.",
	0x0591:          "You may not use that portal with a vitae penalty.",
	0x0592:          "Your character is too new for that portal.",
	0x0593:          "Olthoi can recall only to a lifestone.",
}

var wordsWithName = map[ErrorCode]string{
	0x001E:         "%s is too busy to accept gifts.",
	0x002B:         "%s cannot carry any more.",
	0x03EF:         "%s is not accepting gifts.",
	0x046A:         "%s has no use for that.",
	0x04FA:         "%s is not a valid target.",
	0x04FF:         "%s is at full health.",
	EnteredChannel: "You joined the %s channel.",
	0x051C:         "You left the %s channel.",
	0x051E:         "%s will not get your message.",
	0x051F:         "Your message was blocked: %s",
	0x0547:         "You must wait %s before speaking again.",
	0x054D:         "The %s is in use.",
	0x0551:         "You are not listening to the %s channel.",
	0x055E:         "%s",
}
