package private

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"portalscope/app/frame"
	"portalscope/net/msg"
)

// Nothing in a server's line says which command it answers. So for answerTime after a private
// command all its lines are private, and after that those which repeat one of the command's words.
const (
	answerTime    = 10 * time.Second
	keptQuestions = 16
	shortestWord  = 4 // shorter ones are in any sentence
)

// question is a private command that the server has not called unknown.
type question struct {
	line  string
	words []string
	at    time.Duration
}

// Advance lets a frame's time pass.
func (p *Table) Advance(elapsed time.Duration) { p.now += elapsed }

func (p *Table) ask(command string) {
	line := strings.TrimSpace(strings.TrimSpace(command)[1:])
	p.questions = frame.Append(p.questions, keptQuestions, question{line, longWords(line), p.now})
}

func longWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < shortestWord })
}

// unknownCommand is the whole answer of ACE or of the sandbox to a command that it lacks.
var unknownCommand = regexp.MustCompile(`(?s)^(Unknown command: )(.*?)(\. Say @help for the list\.)?$`)

// hideServerLine hides what a line of the server's own has from a private command or of the account.
func (p *Table) hideServerLine(text string, kind msg.ChatType) string {
	if !isPublicChat(kind) {
		return p.hide(text)
	}
	if parts := unknownCommand.FindStringSubmatch(text); parts != nil {
		p.settle(parts[2])
		return parts[1] + p.hide(parts[2]) + parts[3]
	}
	if hidden, found := p.hideInSocialLine(text); found {
		return hidden
	}
	if p.mayAnswer(text, kind) {
		return p.hide(text)
	}
	return p.hideAccount(unmarked(text))
}

// settle forgets the command that the server has called unknown, as no more will be said of it.
func (p *Table) settle(name string) {
	name = asReadByACE(name)
	i := slices.IndexFunc(p.questions, func(q question) bool {
		line := asReadByACE(q.line)
		first, _, _ := strings.Cut(line, " ")
		const sandboxShows = 40
		return first == name || len(name) >= sandboxShows && strings.HasPrefix(first, name)
	})
	if i >= 0 {
		p.questions = slices.Delete(p.questions, i, i+1)
	}
}

// asReadByACE has a question mark for each letter outside ASCII, and lacks a second slash.
func asReadByACE(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return '?'
		}
		return r
	}, strings.TrimLeft(text, "/@"))
}

func (p *Table) mayAnswer(text string, kind msg.ChatType) bool {
	if len(p.questions) == 0 {
		return false
	}
	if newest := p.questions[len(p.questions)-1]; p.now-newest.at < answerTime && !isOfPlay(kind) {
		return true
	}
	return slices.ContainsFunc(longWords(text), func(word string) bool {
		return slices.ContainsFunc(p.questions, func(q question) bool { return slices.Contains(q.words, word) })
	})
}
