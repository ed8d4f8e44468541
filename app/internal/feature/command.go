package feature

import "strings"

// Command is a line of chat that the client answers itself. The names are the retail client's.
type Command struct {
	Names []string // its name, and then the short forms
	Usage string   // its arguments; those that may be left out start with [
	Help  string
	Run   func(arguments string) error
	// Private returns the ending of the arguments that no file may hold.
	Private func(arguments string) string
	Topic   string // the word after /help that lists it; empty for none
}

// Slash is a command whose arguments are all private.
func Slash(names []string, usage, help string, run func(arguments string) error) Command {
	return Command{Names: names, Usage: usage, Help: help, Run: run, Private: func(all string) string { return all }}
}

// Bare is a command that has no arguments and cannot fail. Spaces part its names.
func Bare(names, help string, run func()) Command {
	return Slash(strings.Fields(names), "", help, func(string) error {
		run()
		return nil
	})
}

// Hiding is the command with only some of its arguments private.
func (c Command) Hiding(private func(arguments string) string) Command {
	c.Private = private
	return c
}

func (c Command) String() string { return strings.TrimSpace("/" + c.Names[0] + " " + c.Usage) }
