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
	AccountUnreadable CharacterErrorCode = 0x03
	ServerDown        CharacterErrorCode = 0x04
	DeleteFailed      CharacterErrorCode = 0x06
	AccountInvalid    CharacterErrorCode = 0x09
	NoSuchAccount     CharacterErrorCode = 0x0A
	EnterFailed       CharacterErrorCode = 0x0B
	CharacterInWorld  CharacterErrorCode = 0x0D
	CharacterNotOwned CharacterErrorCode = 0x0F
	ServerFull        CharacterErrorCode = 0x15
)

func (c CharacterErrorCode) String() string { return lookUp(characterErrorWords, c, "character error") }

var characterErrorWords = map[CharacterErrorCode]string{
	AccountInUse:      "This account is already logged in. Try again in a few seconds.",
	AccountUnreadable: "The server could not read this account.",
	ServerDown:        "The server has disconnected.",
	0x05:              "The server could not log the character off.",
	DeleteFailed:      "The server could not delete the character.",
	0x08:              "The server has disconnected.",
	AccountInvalid:    "The account name is not valid.",
	NoSuchAccount:     "The server has no such account.",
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
	ServerFull:        "The server is full or closed.",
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
