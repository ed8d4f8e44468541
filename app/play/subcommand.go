package play

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// subcommand is one form of a chat command, such as "officer remove" of /allegiance.
type subcommand struct {
	words string // that choose it; those with a | between them mean the same
	usage string // of what follows them
	run   func(rest string) error
	// private gives the ending of the rest that no file may hold. Without it all is public.
	private func(rest string) string
}

func (s subcommand) secret() subcommand {
	s.private = func(rest string) string { return rest }
	return s
}

// match takes the subcommand's words off the arguments.
func (s subcommand) match(arguments string) (rest string, ok bool) {
	rest = arguments
	for choices := range strings.FieldsSeq(s.words) {
		var word string
		word, rest = chatline.CutWord(rest)
		if !slices.Contains(strings.Split(choices, "|"), word) {
			return "", false
		}
	}
	return rest, (rest == "") == (s.usage == "")
}

// sends is a subcommand that has nothing after its words. The message is made anew, since it is numbered when sent.
func (g *core) sends(words string, message func() msg.GameAction) subcommand {
	return g.sendsText(words, "", func(string) msg.GameAction { return message() })
}

func (g *core) sendsText(words, usage string, message func(text string) msg.GameAction) subcommand {
	return subcommand{words: words, usage: usage, run: func(text string) error {
		g.send(message(msg.SafeEnding(text)))
		return nil
	}}
}

// compound is a command that runs the first of its forms that fits, or else lists those that might have been meant.
func compound(names, usage, help string, forms ...subcommand) feature.Command {
	spellings := strings.Fields(names)
	choose := func(arguments string) (form subcommand, rest string, ok bool) {
		for _, form := range forms {
			if rest, ok := form.match(arguments); ok {
				return form, rest, true
			}
		}
		return form, "", false
	}
	run := func(arguments string) error {
		form, rest, ok := choose(arguments)
		if !ok {
			first, _ := chatline.CutWord(arguments)
			return fmt.Errorf("write it as: %s", listForms(spellings[0], first, forms))
		}
		return form.run(rest)
	}
	return feature.Slash(spellings, usage, help, run).Hiding(func(arguments string) string {
		form, rest, ok := choose(arguments)
		switch {
		case !ok:
			return afterKnownWord(arguments, forms)
		case form.private == nil:
			return ""
		}
		return form.private(rest)
	})
}

func (s subcommand) startsWith(word string) bool {
	first, _ := argument.Cut(s.words)
	return word != "" && slices.Contains(strings.Split(first, "|"), word)
}

// afterKnownWord is all of a faulty line but a first word that decides how the fault is explained.
func afterKnownWord(arguments string, forms []subcommand) string {
	first, rest := chatline.CutWord(arguments)
	if slices.ContainsFunc(forms, func(s subcommand) bool { return s.startsWith(first) }) {
		return rest
	}
	return arguments
}

// listForms writes out the forms that start with a word, or all if none does.
func listForms(name, first string, forms []subcommand) string {
	narrow := slices.ContainsFunc(forms, func(s subcommand) bool { return s.startsWith(first) })
	var lines []string
	for _, form := range forms {
		if !narrow || form.startsWith(first) {
			lines = append(lines, strings.Join(strings.Fields("/"+name+" "+form.words+" "+form.usage), " "))
		}
	}
	return strings.Join(lines, "; ")
}
