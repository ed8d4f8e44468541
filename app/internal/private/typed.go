package private

import (
	"slices"
	"strings"
	"unicode/utf8"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/app/play"
)

// HideCommand swaps the private words of a chat line for handles, in such a way that Step
// takes or refuses the line as it would the original. Described gives the client's last frame.
//
// The line may come from a recording. Its handles then stay, and never stand for any text.
func (p *Table) HideCommand(c frame.Command, described func() *frame.Snapshot) frame.Command {
	if c.Verb == frame.DoPlay && c.Order.Verb == play.Write {
		c.Order.With = p.hideTyped(p.disown(c.Order.With))
	}
	if c.Verb == frame.DoInform { // a plug-in may repeat a tell, or what it keeps of other characters
		c.Text = p.hide(c.Text)
	}
	if c.Verb == frame.DoPlay {
		return p.hideOrder(c)
	}
	if c.Verb != frame.DoSay {
		return c
	}
	c.Text = p.disown(c.Text)
	name, rest, _ := chatline.CutCommand(c.Text)
	isTell := slices.Contains(chatline.TellWords, name)
	at := client.PrivateWords(c.Text)
	if isTell {
		at = chatline.Start(c.Text, rest)
	}
	if at == len(c.Text) {
		return c
	}

	now := described()
	public, hidden := c.Text[:at], strings.TrimSpace(c.Text[at:])
	switch {
	case tooLong(c.Text): // Step refuses it, which a short handle would prevent
		c.Text = public + strings.Repeat(".", client.MaxSpeech)
		return c
	case isTell:
		hidden = p.hideTell(hidden, now)
	case slices.Contains(namesAFriend, name):
		hidden = p.hideTypedName(hidden)
	default:
		hidden = p.hideTyped(hidden)
	}
	if tooLong(public + hidden) { // hundreds of spaces left no room for a handle
		public = strings.Join(strings.Fields(public), " ") + " "
	}
	c.Text = public + hidden
	return c
}

func tooLong(line string) bool {
	return utf8.RuneCountInString(strings.TrimSpace(line)) > client.MaxSpeech
}

// hideTell leaves what stands before the comma only if the server has shown it to be a name.
func (p *Table) hideTell(arguments string, now *frame.Snapshot) string {
	name, words, addressed := chatline.CutAddress(arguments, now.Target.Name)
	if !addressed {
		return p.hideTyped(arguments)
	}
	if !isKnownName(name, now) {
		name = p.hideTyped(name)
	}
	return name + ", " + p.hideTyped(words)
}

func isKnownName(name string, now *frame.Snapshot) bool {
	return strings.EqualFold(name, now.Target.Name) ||
		slices.ContainsFunc(now.Entities.Objects, func(o frame.Object) bool { return strings.EqualFold(name, o.Name) }) ||
		slices.ContainsFunc(now.Chat.Lines, func(l frame.Line) bool { return strings.EqualFold(name, l.From) })
}

func (p *Table) hideTyped(text string) string {
	if handle.FindString(text) == text { // it is empty, or hidden already
		return text
	}
	return p.keep(text, true)
}

// disown sees to it that no handle in a line from outside stands for text of this table, now or later.
func (p *Table) disown(text string) string {
	p.reserve(text)
	return handle.ReplaceAllStringFunc(text, func(found string) string {
		_, taken := p.find(numberOf(found))
		if taken {
			return strings.Replace(found, handle.FindStringSubmatch(found)[1], "0", 1)
		}
		return found
	})
}
