package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/argument"
	"portalscope/app/internal/setting"
	"portalscope/app/script"
)

func (w *settingsWindow) parseSettings(tab string) (script.Action, error) {
	i := slices.IndexFunc(settingsTabs, func(name string) bool { return strings.EqualFold(name, tab) })
	if i < 0 && tab != "" {
		return nil, fmt.Errorf("%.40q is not one of %s", tab, strings.ToLower(strings.Join(settingsTabs, ", ")))
	}
	return atOnce(func() {
		w.open, w.raise = !w.open || i >= 0 && w.tab != settingsTabs[i], true
		if i >= 0 {
			w.turnTo = settingsTabs[i]
		}
		w.docks.age = 0 // a screenshot waits for the window
	}), nil
}

// parseSet stands in for the word that every program has, and knows the preferences too.
func (w *settingsWindow) parseSet(args string) (script.Action, error) {
	rows, value, err := setting.ParseSet(home.AllSettings(), strings.Replace(args, "=", " ", 1))
	if err != nil {
		return nil, err
	}
	if value != "" {
		return w.change(rows[0], value)
	}
	return func(s *script.Session) (script.Wait, error) {
		setting.Show(s.Out, rows, w.current())
		return nil, nil
	}, nil
}

func (w *settingsWindow) parseKeep(args string) (script.Action, error) {
	words := argument.Plain(args)
	if len(words) != 2 {
		return nil, argument.ErrUsage
	}
	row, err := setting.Lookup(home.AllSettings(), words[0])
	if err != nil {
		return nil, err
	}
	change, err := w.change(row, words[1])
	return func(s *script.Session) (script.Wait, error) {
		next := home.Settings{Client: *w.nextWorld}
		_ = row.Set(&next, words[1]) // change has checked the value
		*w.nextWorld = next.Client
		wait, err := change(s)
		return wait, errors.Join(err, w.keep(row.Name, words[1]))
	}, err
}

// change sets a preference at once. A setting of the client goes to it as a command, so that it is recorded.
func (w *settingsWindow) change(row home.Setting, value string) (script.Action, error) {
	if _, ofClient := frame.FindSetting(row.Name); !ofClient {
		return atOnce(func() {
			w.prefer(row, value)
			w.docks.age = 0
		}), row.Set(new(home.Settings), value)
	}
	set, err := script.NewTable().Parse("set " + row.Name + " " + value)
	return func(s *script.Session) (script.Wait, error) {
		if s.Host == nil {
			return nil, nil
		}
		return set(s)
	}, err
}

// prefer takes a value that is known to suit the row.
func (w *settingsWindow) prefer(row home.Setting, value string) {
	all := w.current()
	_ = row.Set(&all, value)
	w.prefs = all.Preferences
}
