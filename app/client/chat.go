package client

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"portalscope/app/frame"
	"portalscope/net/msg"
)

const (
	maxSpeech = 1000 // letters in a line
	dieWithin = 10 * time.Second
)

type chat struct {
	Lines    []frame.Line
	Count    int
	Last     string        // the newest public line
	Teller   string        // whom a reply goes to
	DieUntil time.Duration // a second /die before then is meant
}

// recallCommands are the original client's slash commands and their short forms.
var recallCommands = map[string]string{
	"lifestone": "lifestone", "lif": "lifestone", "ls": "lifestone",
	"marketplace": "marketplace", "mar": "marketplace", "mp": "marketplace",
	"house recall": "house", "hor": "house", "hr": "house",
	"house mansion_recall": "mansion", "hom": "mansion", "hoa": "mansion",
	"allegiance hometown": "hometown", "alh": "hometown", "ah": "hometown",
	"pkarena": "pkarena", "pka": "pkarena",
	"pklarena": "pklarena", "pla": "pklarena",
}

// cutCommand splits "/name rest". People write / and @ interchangeably.
func cutCommand(text string) (name, rest string, ok bool) {
	if !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "@") {
		return "", "", false
	}
	name, rest, _ = strings.Cut(text[1:], " ")
	return strings.ToLower(name), strings.TrimSpace(rest), true
}

// PrivateWords returns where the private part of a chat line begins: the words of a
// tell, or the arguments of a server command that takes a password. Without one it
// returns the line's length.
func PrivateWords(text string) int {
	name, rest, _ := cutCommand(text)
	switch name {
	case "tell", "t", "send", "whisper", "w":
		_, words, found := strings.Cut(rest, ",")
		if found {
			rest = strings.TrimSpace(words)
		}
	case "reply", "r", "rp", "passwd", "accountcreate", "set-accountpassword":
	default:
		return len(text)
	}
	return len(strings.TrimRightFunc(text, unicode.IsSpace)) - len(rest)
}

func (c *Client) say(text string) error {
	if utf8.RuneCountInString(text) > maxSpeech {
		return fmt.Errorf("a line of chat may have at most %d letters", maxSpeech)
	}
	name, rest, isCommand := cutCommand(text)
	if !isCommand {
		c.send(&msg.Talk{Text: msg.SafeEnding(text)})
		return nil
	}
	if word, ok := recallCommands[strings.ToLower(strings.Join(strings.Fields(text[1:]), " "))]; ok {
		return c.recall(word)
	}
	switch name {
	case "loc":
		at, _ := c.objects.Where()
		c.addLine(msg.ChatSystem, "Your location is: "+at.String(), false)
	case "say", "s":
		c.send(&msg.Talk{Text: msg.SafeEnding(rest)})
	case "emote", "em", "e", "me":
		c.send(&msg.Emote{Text: msg.SafeEnding(rest)})
	case "tell", "t", "send", "whisper", "w":
		target, words, found := strings.Cut(rest, ",")
		if !found {
			return errors.New("write it as: /tell NAME, TEXT")
		}
		c.send(&msg.TellRequest{TargetName: strings.TrimSpace(target), Text: strings.TrimSpace(words)})
	case "reply", "r", "rp":
		if c.Chat.Teller == "" {
			return errors.New("nobody has sent you a tell")
		}
		c.send(&msg.TellRequest{TargetName: c.Chat.Teller, Text: rest})
	case "die":
		c.die()
	default:
		c.send(&msg.Talk{Text: msg.SafeEnding("@" + text[1:])})
	}
	return nil
}

func (c *Client) die() {
	if c.Time < c.Chat.DieUntil {
		c.Chat.DieUntil = 0
		c.send(&msg.Suicide{})
		return
	}
	c.Chat.DieUntil = c.Time + dieWithin
	c.addLine(msg.ChatSystem, fmt.Sprintf("Say /die again within %v if you really want your character to die.", dieWithin), false)
}

func (c *Client) hearChat(m msg.Message) {
	switch m := m.(type) {
	case *msg.HearSpeech:
		c.hearSpeech(m.ChatType, m.Speech)
	case *msg.HearRangedSpeech:
		c.hearSpeech(m.ChatType, m.Speech)
	case *msg.EmoteText:
		c.addLine(msg.ChatEmote, m.SenderName+" "+m.Text, false)
	case *msg.SoulEmote:
		c.addLine(msg.ChatEmote, m.SenderName+" "+m.Text, false)
	case *msg.Tell:
		c.Chat.Teller = m.SenderName
		c.addLine(m.ChatType, m.SenderName+` tells you, "`+m.Text+`"`, true)
	case *msg.ServerMessage:
		c.addLine(m.ChatType, m.Text, m.ChatType == msg.ChatOutgoingTell)
	case *msg.PopupString:
		c.addLine(msg.ChatSystem, m.Text, false)
	case *msg.TransientString:
		c.addLine(msg.ChatSystem, m.Text, false)
	default:
		if notice, ok := msg.Notice(m); ok {
			c.addLine(msg.ChatSystem, notice, false)
		}
	}
}

func (c *Client) hearSpeech(kind msg.ChatType, s msg.Speech) {
	speaker := s.SenderName + " says"
	if s.Sender == c.objects.Player().ID {
		speaker = "You say"
	}
	c.addLine(kind, speaker+`, "`+s.Text+`"`, false)
}

func (c *Client) addLine(kind msg.ChatType, text string, private bool) {
	text = strings.TrimSpace(text)
	c.Chat.Count++
	c.Chat.Lines = frame.Append(c.Chat.Lines, keptLines, frame.Line{Frame: c.Now.Frame, Time: c.Time, Type: kind, Text: text, Private: private})
	if !private {
		c.Chat.Last = text
	}
}

// sentence gives a clause a capital and a full stop.
func sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(clause[size:], ".") + "."
}
