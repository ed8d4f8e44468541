// Package private keeps whatever is not known to be public out of Step, and so out of every
// recording: account names, tells, closed channels, unknown commands and the answers to them.
// Step sees a handle in place of text that is shown or sent later, and a placeholder for the rest.
package private

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
)

const (
	// keptPrivate allows for several handles to each line that the chat keeps.
	keptPrivate = 4000

	placeholder   = "{private}"
	accountHandle = "{account}"
)

// Table holds the text that the handles stand for. The zero value is ready.
type Table struct {
	secrets []secret // the newest, oldest first
	count   int      // the highest number that a handle has had
	told    secret   // the name in the last tell, which /retell may use at any later time

	names []secret // on the lists of friends and squelches
	motd  secret

	account    string // as the server spells it, once it has
	characters []string
	questions  []question
	now        time.Duration

	forgetful bool // it gives the placeholder, and no handle
}

type secret struct {
	number int
	text   string
	typed  bool // only what the user typed is ever sent
}

// handle matches one. The dots make it as much too long for a room as its text is.
var handle = regexp.MustCompile(chatline.HandleMark + `\{private (\d{1,9})\.*\}`)

func numberOf(found string) int {
	number, _ := strconv.Atoi(handle.FindStringSubmatch(found)[1]) // nine digits cannot fail
	return number
}

func (p *Table) keep(text string, typed bool) string {
	if p.forgetful {
		return placeholder
	}
	p.count++
	p.secrets = frame.Append(p.secrets, keptPrivate, secret{p.count, text, typed})
	padding := ""
	if typed && !chatline.FitsRoom(text) {
		padding = strings.Repeat(".", chatline.MaxRoomLine)
	}
	return secret{number: p.count}.handle(padding)
}

func (s secret) handle(padding string) string {
	return fmt.Sprintf("%s{private %d%s}", chatline.HandleMark, s.number, padding)
}

// hide swaps text that has come from elsewhere for a handle.
func (p *Table) hide(text string) string {
	if text == "" {
		return ""
	}
	return p.keep(text, false)
}

func (p *Table) find(number int) (secret, bool) {
	for i := len(p.secrets) - 1; i >= 0; i-- {
		if p.secrets[i].number == number {
			return p.secrets[i], true
		}
	}
	if i := slices.IndexFunc(p.names, func(s secret) bool { return s.number == number }); i >= 0 {
		return p.names[i], true
	}
	if p.motd.number == number && number != 0 {
		return p.motd, true
	}
	return p.told, p.told.typed && p.told.number == number
}

// reserve keeps the numbers of a recording's handles from being given to other text.
func (p *Table) reserve(text string) {
	const mostCount = 100_000_000 // leaves the table enough numbers of nine digits
	for _, found := range handle.FindAllString(text, -1) {
		p.count = max(p.count, min(numberOf(found), mostCount))
	}
}

// Adopt makes the table that of a client from a recording, which has already been told of
// the account, and whose chat has handles that must not be given to other text.
func (p *Table) Adopt(account string, chat []frame.Line) {
	p.account = account
	for _, line := range chat {
		p.reserve(line.Text)
	}
}

// Reveal is a chat line's text with its private words put back.
func (p *Table) Reveal(line frame.Line) string {
	if !line.Private {
		return line.Text
	}
	return handle.ReplaceAllStringFunc(line.Text, func(found string) string {
		s, ok := p.find(numberOf(found))
		if !ok {
			return fmt.Sprintf("{private %d}", numberOf(found))
		}
		return s.text
	})
}

// ScrubSent returns a client's message with a placeholder for all that is private in it.
func ScrubSent(data []byte) []byte { return (&Table{forgetful: true}).HideSent(data) }

// ScrubReceived returns a server's message with a placeholder for all that is private in it.
// It knows of no command, so of a command's answers it finds only the echo of an unknown one.
func ScrubReceived(data []byte) []byte { return (&Table{forgetful: true}).HideMessage(data) }
