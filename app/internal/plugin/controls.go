package plugin

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portalscope/app/client"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/star"
	"portalscope/world/kit/slice"
)

// Names are what plug-ins have that tests do not.
var Names = []string{"data", "characters", "key", "button", "bar", "clock"}

func (p *Plugin) builtins() starlark.StringDict {
	return starlark.StringDict{
		"data": p.run.data, "characters": star.Builtin("characters", p.characters), "key": star.Builtin("key", p.addKey),
		"button": star.Builtin("button", newButton), "bar": star.Builtin("bar", newBar), "clock": star.Builtin("clock", clock),
	}
}

func (p *Plugin) characters(c star.Call) (starlark.Value, error) {
	if err := c.Unpack(); err != nil {
		return nil, err
	}
	star.Charge(c.Thread, limits.Steps/10) // it reads files
	who, all := p.run.who, starlark.NewDict(0)
	if who == (character{}) {
		return all, nil
	}
	kept, err := p.set.store.others(p.Name, who)
	kept[who.Name] = p.run.data
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		err = errors.Join(err, all.SetKey(starlark.String(name), kept[name]))
	}
	return all, err
}

// Key is one that a plug-in would like. It has it unless the user or an earlier plug-in does.
type Key struct {
	Name string
	Line string // that it gives
	fn   starlark.Callable
}

func (p *Plugin) addKey(c star.Call) (starlark.Value, error) {
	const most = 32
	var name string
	var fn *starlark.Function
	if err := c.Unpack("name", &name, "function", &fn); err != nil {
		return nil, err
	}
	name, err := p.set.options.Key(name)
	switch {
	case err != nil:
		return nil, err
	case len(p.run.keys) == most:
		return nil, fmt.Errorf("a plug-in can have at most %d", most)
	}
	p.run.keys = append(p.run.keys, Key{name, fmt.Sprintf("plugin press %s %s", p.Name, name), fn})
	return nil, nil
}

// Keys lists those of a plug-in that is running.
func (p *Plugin) Keys() []Key {
	if p.run == nil {
		return nil
	}
	return p.run.keys
}

// Command is a chat command of a plug-in's.
type Command struct{ Name, Help string }

// Commands lists those of a plug-in that is running, each with its slash.
func (p *Plugin) Commands() (all []Command) {
	if p.run == nil {
		return nil
	}
	for _, hook := range slices.Sorted(maps.Keys(p.run.hooks)) {
		if name, ok := strings.CutPrefix(hook, commandPrefix); ok {
			all = append(all, Command{"/" + name, p.run.hooks[hook].Summary()})
		}
	}
	return all
}

// isFree reports whether a chat command is unknown. A plug-in that had /tell or /passwd would read what follows them.
func isFree(name string) bool {
	slashed := "/" + name
	firstWord := func(command string) bool { return strings.HasPrefix(command+" ", slashed+" ") }
	return name != "" && name != "sudo" && client.PrivateWords(slashed+" x") == len("/") && !slices.ContainsFunc(client.ChatCommands(), firstWord)
}

// Hear takes a line that the user has typed, if it is a plug-in's command. With an @ it is always the server's.
func (s *Set) Hear(text string) (taken bool, err error) {
	name, rest, _ := chatline.CutCommand(text)
	if !strings.HasPrefix(strings.TrimSpace(text), "/") {
		return false, nil
	}
	p := slice.First(s.all, func(p *Plugin) bool { return p.run != nil && p.run.has(commandPrefix+name) })
	if p == nil {
		err := s.whyStopped("/" + name)
		return err != nil, err
	}
	fn := p.run.hooks[commandPrefix+name]
	return true, p.callForUser(fn.Function, []starlark.Value{starlark.String(rest)}[:fn.NumParams()]...)
}

// whyStopped is nil unless a command is that of a plug-in which has stopped.
func (s *Set) whyStopped(command string) error {
	for _, p := range s.all {
		if p.Problem != "" && slices.ContainsFunc(p.commands, func(c Command) bool { return c.Name == command }) {
			return fmt.Errorf("the plug-in %s has stopped: %s", p.Name, p.Problem)
		}
	}
	return nil
}

// callForUser has a function called in the next frame.
func (p *Plugin) callForUser(fn starlark.Callable, args ...starlark.Value) error {
	if !p.run.started {
		return fmt.Errorf("%s plays only while a character is in the world", p.Name)
	}
	p.run.call(fn, args...)
	return nil
}
