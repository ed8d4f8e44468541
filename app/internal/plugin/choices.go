package plugin

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/internal/document"
	"portalscope/world/kit/slice"
)

// choices are what the user has decided about a plug-in.
type choices struct {
	on, tells bool
	answers   map[Permission]bool
}

func (s *Set) choicesOf(name string) *choices {
	if s.choices[name] == nil {
		s.choices[name] = &choices{answers: map[Permission]bool{}}
	}
	return s.choices[name]
}

func (s *Set) choicesFile() document.File {
	return document.File{
		Path: filepath.Join(s.options.Home, "plugins.toml"), Version: 1,
		Comment: "Which of Portalscope's plug-ins are on, and what each may do.",
	}
}

func (s *Set) loadChoices() {
	if s.options.Passing {
		return
	}
	problems := s.choicesFile().Read(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			d.Fault(e.Line, errors.New("a choice stands under its plug-in's name, such as [loot]"))
		}
		for _, t := range d.Tables {
			for _, e := range t.Entries {
				d.Fault(e.Line, s.choicesOf(strings.ToLower(t.Name)).take(e))
			}
		}
	})
	for _, problem := range problems {
		s.options.Warn(problem)
	}
}

func (c *choices) take(e document.Entry) (err error) {
	key, value := strings.ToLower(e.Key), e.Value
	if e.IsList {
		value = strings.Join(e.List, " ")
	}
	switch key {
	case "on":
		c.on, err = strconv.ParseBool(value)
	case "tells":
		c.tells, err = strconv.ParseBool(value)
	case "allowed", "refused":
		for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(value), ",", " ")) {
			yes, answered := c.answers[Permission(word)]
			c.answers[Permission(word)] = key == "allowed" && (yes || !answered)
		}
	default:
		return fmt.Errorf("%.40q is not one of on, tells, allowed, refused", key)
	}
	if err != nil {
		return fmt.Errorf("%s is true or false, not %.40q", key, value)
	}
	return nil
}

// Answered lists the permissions that the user has given, or those refused.
func (p *Plugin) Answered(yes bool) []Permission {
	return slice.Filter(slices.Sorted(maps.Keys(p.answers)), func(asked Permission) bool { return p.answers[asked] == yes })
}

// choose changes a choice, and saves only that, since another window may have made others.
func (p *Plugin) choose(change func(*choices)) error {
	change(p.choices)
	if p.set.options.Passing {
		return nil
	}
	err := p.set.choicesFile().Change(func(d *document.Document) {
		table := slice.First(d.Tables, func(t *document.Table) bool { return strings.EqualFold(t.Name, p.Name) })
		if table == nil {
			table = d.AddTable("[" + string(document.Text(p.Name)) + "]")
		}
		stored := &Plugin{choices: &choices{answers: map[Permission]bool{}}}
		for _, e := range table.Entries {
			_ = stored.take(e) // it was reported when the file was read
		}
		change(stored.choices)
		list := func(yes bool) document.Literal {
			return document.Text(strings.Join(slice.Map(stored.Answered(yes), func(p Permission) string { return string(p) }), " "))
		}
		d.Set(table, "on", document.Literal(strconv.FormatBool(stored.on)))
		d.Set(table, "tells", document.Literal(strconv.FormatBool(stored.tells)))
		d.Set(table, "allowed", list(true))
		d.Set(table, "refused", list(false))
	})
	if err != nil {
		return fmt.Errorf("the choice was not saved: %w", err)
	}
	return nil
}
