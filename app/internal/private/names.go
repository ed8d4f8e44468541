package private

import (
	"regexp"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
)

// keptNames is the longest lists of friends and of squelches that the client keeps, together.
const keptNames = 2000

// hideName hides a name on one of the player's lists. It has the same handle each time, which outlasts the chat's.
func (p *Table) hideName(name string) string {
	if name == "" || p.forgetful {
		return p.hide(name)
	}
	known := secret{text: name}
	if i := p.indexOfName(name); i >= 0 {
		known.number, known.typed = p.names[i].number, p.names[i].typed
		p.names = slices.Delete(p.names, i, i+1)
	} else {
		p.count++
		known.number = p.count
	}
	p.names = append(p.names[max(len(p.names)+1-keptNames, 0):], known)
	return known.handle("")
}

func (p *Table) indexOfName(name string) int {
	return slices.IndexFunc(p.names, func(s secret) bool { return play.SamePlayer(s.text, name) })
}

// hideTypedName gives a listed name the handle that it has in the list, so that Step can find it there.
func (p *Table) hideTypedName(name string) string {
	i := p.indexOfName(name)
	if i < 0 {
		return p.hideTyped(name)
	}
	p.names[i].typed = true
	return p.names[i].handle("")
}

// namesAFriend has the chat commands whose private words are such a name.
var namesAFriend = []string{"friends", "friends_add", "friends_remove"}

var privateOrders = slices.DeleteFunc(play.Words(), func(w play.Word) bool { return !w.Private })

func (p *Table) hideOrder(c frame.Command) frame.Command {
	private := slices.ContainsFunc(privateOrders, func(w play.Word) bool { return w.Verb == c.Order.Verb })
	if private && play.IDIn(c.Order.What) == 0 {
		c.Order.What = p.hideTypedName(p.disown(c.Order.What))
	}
	return c
}

// aboutAList matches what ACE and the sandbox say of a name on such a list.
var aboutAList = regexp.MustCompile(`^(.+?)(( has been (added to|removed from) your friends list| has (come on|gone off)line| not found|` +
	`('s account)? (has been|is already|is not) (un)?squelched( on the \w+ channel)?)\.)$`)

// hideInSocialLine hides the message of the day, an officer's reason or a listed name, and reports whether the line has one.
func (p *Table) hideInSocialLine(line string) (hidden string, found bool) {
	if text, author, ok := msg.CutMotd(line); ok {
		return msg.MotdLine(p.hideMotd(text), unmarked(author)), true
	}
	if reason, ok := strings.CutPrefix(line, msg.ChatBoot); ok {
		return msg.ChatBoot + p.hide(reason), true
	}
	if parts := aboutAList.FindStringSubmatch(line); parts != nil {
		return p.hide(parts[1]) + parts[2], true
	}
	return "", false
}

// hideMotd keeps the text for as long as it is the newest.
func (p *Table) hideMotd(text string) string {
	hidden := p.hide(text)
	if text != "" && !p.forgetful {
		p.motd = secret{number: p.count, text: text}
	}
	return hidden
}

// Reserve keeps the handles in a game from a recording from being given to other text.
func (p *Table) Reserve(game *play.State) {
	p.reserve(game.Allegiance.Motd)
	for _, friend := range game.Friends {
		p.reserve(friend.Name)
	}
	for _, squelch := range game.Squelches.List {
		p.reserve(squelch.Name)
	}
}
