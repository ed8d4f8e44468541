// Package private keeps the account name, the words of tells and passwords typed
// into chat out of Step, and so out of every recording. Step sees a handle in their place.
package private

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/net/msg"
)

// keptPrivate is twice as many texts as the chat has lines.
const keptPrivate = 1000

// Table holds the text that the handles stand for. The zero value is ready.
type Table struct {
	account string
	texts   []string // the newest, oldest first
	count   int
}

const accountHandle = "{account}"

// A handle starts with a control character, which a server's public text cannot
// use to have a private one repeated: only private lines and our own are revealed.
var handle = regexp.MustCompile("\x7f\\{private (\\d{1,9})\\}")

func (p *Table) hide(text string) string {
	p.texts = frame.Append(p.texts, keptPrivate, text)
	p.count++
	return fmt.Sprintf("\x7f{private %d}", p.count)
}

func (p *Table) reveal(text string) string {
	return handle.ReplaceAllStringFunc(text, func(found string) string {
		number, _ := strconv.Atoi(handle.FindStringSubmatch(found)[1])
		if i := number - 1 - (p.count - len(p.texts)); i >= 0 && i < len(p.texts) {
			return p.texts[i]
		}
		return found[1:]
	})
}

// Reveal is a chat line's text with its private words put back.
func (p *Table) Reveal(line frame.Line) string {
	if !line.Private {
		return line.Text
	}
	return p.reveal(line.Text)
}

// HideCommand swaps the private words of a chat line for a handle.
func (p *Table) HideCommand(c frame.Command) frame.Command {
	switch at := client.PrivateWords(c.Text); {
	case c.Verb != frame.DoSay || at == len(c.Text):
	case utf8.RuneCountInString(c.Text) > client.MaxSpeech: // Step refuses it, which a short handle would prevent
		c.Text = c.Text[:at] + strings.Repeat(".", client.MaxSpeech)
	default:
		c.Text = c.Text[:at] + p.hide(c.Text[at:])
	}
	return c
}

var privateKinds = map[msg.Kind]bool{
	kindOf(msg.S2C, &msg.CharacterList{}): true, kindOf(msg.S2C, &msg.Tell{}): true, kindOf(msg.S2C, &msg.ServerMessage{}): true,
	kindOf(msg.C2S, &msg.CharacterEnterWorld{}): true, kindOf(msg.C2S, &msg.CharacterCreate{}): true,
	kindOf(msg.C2S, &msg.TellRequest{}): true, kindOf(msg.C2S, &msg.Talk{}): true, kindOf(msg.C2S, &msg.CharacterDeleteRequest{}): true,
	kindOf(msg.C2S, &msg.TalkDirect{}): true,
}

func kindOf(dir msg.Dir, m msg.Message) msg.Kind { return msg.KindOf(dir, msg.Encode(m)) }

// HideMessage swaps the private text of a server's message for handles.
func (p *Table) HideMessage(data []byte) []byte {
	if !privateKinds[msg.KindOf(msg.S2C, data)] {
		return data
	}
	decoded, _ := msg.Decode(msg.S2C, data)
	switch m := decoded.(type) {
	case *msg.CharacterList:
		p.account, m.Account = m.Account, accountHandle
	case *msg.Tell:
		m.Text = p.hide(m.Text)
	case *msg.ServerMessage:
		if m.ChatType != msg.ChatOutgoingTell {
			return data
		}
		m.Text = p.hide(m.Text)
	default:
		const header = 16 // enough for Step to count it as malformed, and too little for any words
		return data[:min(len(data), header)]
	}
	return msg.Encode(decoded)
}

// HideSent swaps the private text of a recorded client's message for handles.
func (p *Table) HideSent(data []byte) []byte {
	if !privateKinds[msg.KindOf(msg.C2S, data)] {
		return data
	}
	decoded, _ := msg.Decode(msg.C2S, data)
	switch m := decoded.(type) {
	case *msg.CharacterEnterWorld:
		m.Account = accountHandle
	case *msg.CharacterCreate:
		m.Account = accountHandle
	case *msg.CharacterDeleteRequest:
		m.Account = accountHandle
	case *msg.TellRequest:
		m.Text = p.hide(m.Text)
	case *msg.TalkDirect:
		m.Text = p.hide(m.Text)
	case *msg.Talk:
		at := client.PrivateWords(m.Text)
		if at == len(m.Text) {
			return data
		}
		m.Text = m.Text[:at] + p.hide(m.Text[at:])
	default:
		const opcode = 4 // a name can start right after it
		return data[:min(len(data), opcode)]
	}
	return msg.Encode(decoded)
}

// RevealMessage puts the private text into a message for the server.
func (p *Table) RevealMessage(data []byte) []byte {
	if !privateKinds[msg.KindOf(msg.C2S, data)] {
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
	case *msg.TellRequest:
		m.Text = msg.SafeEnding(p.reveal(m.Text))
	case *msg.TalkDirect:
		m.Text = msg.SafeEnding(p.reveal(m.Text))
	case *msg.Talk:
		m.Text = msg.SafeEnding(p.reveal(m.Text))
	default:
		return data
	}
	return msg.Encode(decoded)
}
