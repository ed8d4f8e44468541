package plugin

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// deed is what the word plugin does to one, with the rest of its line.
type deed struct {
	usage string
	do    func(p *Plugin, rest string, out io.Writer) error
}

var deeds = map[string]deed{
	"on":     {"", func(p *Plugin, _ string, _ io.Writer) error { return p.turn(true) }},
	"off":    {"", func(p *Plugin, _ string, _ io.Writer) error { return p.turn(false) }},
	"allow":  {" WHAT", func(p *Plugin, what string, _ io.Writer) error { return p.answer(what, true) }},
	"refuse": {" WHAT", func(p *Plugin, what string, _ io.Writer) error { return p.answer(what, false) }},
	"forget": {"", func(p *Plugin, _ string, _ io.Writer) error { return p.choose(func(c *choices) { clear(c.answers) }) }},
	"press":  {" KEY", func(p *Plugin, key string, _ io.Writer) error { return p.press(key) }},
	"click":  {" BUTTON", func(p *Plugin, button string, _ io.Writer) error { return p.click(button) }},
	"copy": {"", func(p *Plugin, _ string, out io.Writer) error {
		path, err := p.copyOut()
		if err == nil {
			fmt.Fprintln(out, "Saved", path)
		}
		return err
	}},
}

// Word is how the user, and so the settings, the panes and the keys, work the plug-ins. They do not have it themselves.
func Word(set func() *Set) script.Word {
	usage := "[" + strings.Join(slices.Sorted(maps.Keys(deeds)), "|") + " NAME ...]"
	return script.Word{Name: "plugin", Usage: usage, Help: "Switches a plug-in, or answers or works it; alone, lists them", Parse: func(args string) (script.Action, error) {
		if args == "" {
			return func(session *script.Session) (script.Wait, error) { return nil, set().list(session.Out) }, nil
		}
		verb, rest := argument.Cut(args)
		name, rest := argument.Cut(rest)
		d, known := deeds[strings.ToLower(verb)]
		if !known {
			return nil, argument.ErrUsage
		}
		if name == "" || (rest == "" || rest[0] == '#') != (d.usage == "") {
			return nil, fmt.Errorf("write it as: plugin %s NAME%s", verb, d.usage)
		}
		return func(session *script.Session) (script.Wait, error) {
			set().scan()
			p, err := set().find(name)
			if err == nil {
				err = d.do(p, rest, session.Out)
			}
			return nil, err
		}, nil
	}}
}

func (s *Set) list(out io.Writer) error {
	for _, p := range s.all {
		state := map[bool]string{true: "on", false: "off"}[p.on]
		if p.Problem != "" {
			state = "stopped"
		}
		if _, err := fmt.Fprintf(out, "%-12s %-8s %.200s\n", p.Name, state, cmp.Or(p.Problem, p.Summary())); err != nil {
			return err
		}
	}
	return nil
}

// turn also starts one that has stopped again.
func (p *Plugin) turn(on bool) error {
	err := p.choose(func(c *choices) { c.on = on })
	if p.run == nil || !on {
		p.restart()
	}
	return err
}

func (p *Plugin) answer(what string, yes bool) error {
	return p.choose(func(c *choices) {
		for _, word := range argument.Plain(strings.ToLower(what)) {
			if word == "tells" {
				c.tells = yes
			} else {
				c.answers[Permission(word)] = yes
			}
		}
	})
}

func (p *Plugin) press(name string) error {
	name, err := p.set.options.Key(name)
	if err != nil {
		return err
	}
	key, found := slice.Find(p.Keys(), func(k Key) bool { return k.Name == name })
	if !found {
		return fmt.Errorf("%s has no key %s", p.Name, name)
	}
	return p.callForUser(key.fn)
}

// click takes a button's label, or its row's number from 1.
func (p *Plugin) click(button string) error {
	for i, row := range p.Pane() {
		if row.Kind == Button && (button == strconv.Itoa(i+1) || strings.EqualFold(button, row.Label)) {
			p.run.pane.due = 0
			return p.callForUser(row.fn)
		}
	}
	return fmt.Errorf("the pane of %s has no button %.40q", p.Name, button)
}
