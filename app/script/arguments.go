package script

import (
	"errors"
	"strings"

	"portalscope/app/internal/argument"
)

// errUsage makes the table answer with the word's usage.
var errUsage = argument.ErrUsage

// The words' short names for package argument.
var cutWord, fields, parseNumber = argument.Cut, argument.Plain, argument.Number

// Fields splits the arguments of a word that takes no names: any space parts them, and any # starts a comment.
func Fields(args string) []string { return argument.Plain(args) }

// NoArguments is the Parse of a word that takes none.
func NoArguments(action Action) func(string) (Action, error) {
	return func(args string) (Action, error) {
		if len(fields(args)) > 0 {
			return nil, errors.New("this command takes no arguments")
		}
		return action, nil
	}
}

// OneText is the Parse of a word whose argument is the rest of the line, which may be quoted.
func OneText(parse func(text string) (Action, error)) func(string) (Action, error) {
	return func(args string) (Action, error) {
		for _, quotes := range [][2]string{{`"`, `"`}, {"“", "”"}} {
			inner, opened := strings.CutPrefix(args, quotes[0])
			if inner, closed := strings.CutSuffix(inner, quotes[1]); opened && closed {
				args = inner
			}
		}
		if args == "" {
			return nil, errUsage
		}
		return parse(args)
	}
}

func parseCount(text, what string, highest int) (int, error) {
	return argument.Count(text, what, 0, highest)
}
