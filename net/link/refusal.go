package link

import (
	"encoding/binary"
	"fmt"
	"strings"

	"portalscope/net/msg"
)

// ACE has no farewell packet: it sends one of these messages and falls silent.
const (
	opAccountBoot    = 0xF7DC
	opAccountBanned  = 0xF7C1
	opCharacterError = 0xF659
)

// Ending reports whether a message from the server ends the connection, and
// why. Most character errors do so only in place of the character list.
func Ending(message []byte, first bool) (Status, bool) {
	if len(message) < opcodeSize {
		return Status{}, false
	}
	switch binary.LittleEndian.Uint32(message) {
	case opAccountBoot, opAccountBanned, opCharacterError:
	default:
		return Status{}, false
	}
	decoded, _ := msg.Decode(msg.S2C, message)
	switch m := decoded.(type) {
	case *msg.AccountBoot:
		words := serverWords(m.Text)
		return Status{Closed, bootReason(words), words}, true
	case *msg.AccountBanned:
		return Status{Closed, Refused, ban(m)}, true
	case *msg.CharacterError:
		switch m.Code {
		case msg.AccountInUse:
			return Status{Closed, AccountInUse, ""}, true
		case msg.ServerDown:
			return Status{Closed, PeerClosed, "it is shutting down"}, true
		case msg.AccountUnreadable:
			return Status{Closed, Refused, "it could not save the character"}, true
		case msg.ServerFull:
			return Status{Closed, ServerFull, ""}, first
		case msg.AccountInvalid:
			return Status{Closed, Refused, "the account name or kind of login is not valid"}, first
		case msg.NoSuchAccount:
			return Status{Closed, Refused, "there is no such account"}, first
		}
		return Status{Closed, Refused, fmt.Sprintf("error %d", uint32(m.Code))}, first
	}
	return Status{}, false
}

func ban(m *msg.AccountBanned) string {
	text := "the account is banned for good"
	if m.Seconds > 0 {
		text = "the account is banned for another " + span(int(m.Seconds))
	}
	if words := serverWords(m.Text); words != "" {
		return text + ": " + words
	}
	return text
}

// span words a number of seconds in its two largest units.
func span(seconds int) string {
	var parts []string
	for _, unit := range []struct {
		name    string
		seconds int
	}{{"day", 24 * 3600}, {"hour", 3600}, {"minute", 60}, {"second", 1}} {
		n := seconds / unit.seconds
		seconds %= unit.seconds
		if n == 1 {
			parts = append(parts, "1 "+unit.name)
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, unit.name))
		}
	}
	return strings.Join(parts[:min(len(parts), 2)], " and ")
}

// serverWords makes one short printable line of a text that was written to continue a sentence.
func serverWords(text string) string {
	const maxLetters = 400
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r >= 0x7F && r <= 0xA0 }), " ")
	return fmt.Sprintf("%.*s", maxLetters, strings.TrimPrefix(strings.TrimPrefix(text, "because "), "- "))
}

// bootReason goes by the wording, since the message has no code. Operators can
// reword the DAT notices; then the reason is Refused and their words explain.
func bootReason(words string) Reason {
	words = " " + strings.ToLower(words)
	switch {
	case strings.Contains(words, " dat file") || strings.Contains(words, " data file") || strings.Contains(words, " dats"):
		return DATMismatch
	case strings.Contains(words, "password entered"):
		return WrongPassword
	case strings.Contains(words, "correct version"):
		return WrongVersion
	}
	return Refused
}
