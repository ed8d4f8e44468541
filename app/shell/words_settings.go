package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/script"
)

func (b *bench) parseSettings(tab string) (script.Action, error) {
	i := slices.IndexFunc(settingsTabs, func(name string) bool { return strings.EqualFold(name, tab) })
	if i < 0 && tab != "" {
		return nil, fmt.Errorf("%.40q is not one of %s", tab, strings.ToLower(strings.Join(settingsTabs, ", ")))
	}
	return atOnce(func() {
		w := &b.settings
		w.open, w.raise = !w.open || i >= 0 && w.tab != settingsTabs[i], true
		if i >= 0 {
			w.turnTo = settingsTabs[i]
		}
		b.desk.age = 0 // a screenshot waits for the window
	}), nil
}

// parseSet adds the preferences to the word that every program has.
func (b *bench) parseSet(args string) (script.Action, error) {
	words := strings.Fields(strings.Replace(args, "=", " ", 1))
	show := func(s *script.Session, p home.Preference) {
		fmt.Fprintf(s.Out, "%-17s %-12s %s\n", p.Name, p.Get(b.prefs), p.Help)
	}
	p, isPreference := home.FindPreference(strings.Join(words[:min(len(words), 1)], ""))
	switch {
	case !isPreference:
		set, err := script.NewTable().Parse("set " + args)
		return func(s *script.Session) (script.Wait, error) {
			for _, p := range home.AllPreferences() {
				if len(words) == 0 {
					show(s, p)
				}
			}
			return set(s)
		}, err
	case len(words) == 1:
		return func(s *script.Session) (script.Wait, error) {
			show(s, p)
			return nil, nil
		}, nil
	case len(words) > 2 && words[2][0] != '#':
		return nil, errors.New("write it as: set [NAME [VALUE]]")
	}
	return func(*script.Session) (script.Wait, error) {
		b.desk.age = 0
		return nil, p.Set(&b.prefs, words[1])
	}, p.Set(new(home.Preferences), words[1])
}

func (b *bench) parseKeep(args string) (script.Action, error) {
	words := strings.Fields(args)
	if len(words) != 2 {
		return nil, errors.New("write it as: keep NAME VALUE")
	}
	set, err := b.parseSet(args)
	return func(s *script.Session) (wait script.Wait, err error) {
		setting, ofClient := frame.FindSetting(words[0])
		if ofClient {
			err = setting.Set(&b.opened.Settings, words[1]) // for the next world
		}
		if !ofClient || s.Host != nil {
			wait, err = set(s)
		}
		return wait, errors.Join(err, b.keep(strings.ToLower(words[0]), words[1]))
	}, err
}
