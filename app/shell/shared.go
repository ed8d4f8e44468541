package shell

import (
	"fmt"

	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/panels"
)

// shared is what every part of the window may look at, and its ways of asking for things.
// A part has this, its own state, and pointers to the few other parts that it needs.
type shared struct {
	panels.Context
	host     *host.Host // nil until a world is open
	table    *script.Table
	prefs    home.Preferences
	scripted bool // the user's own settings, keys and layouts are neither read nor written
	news     news

	report func(error) // tells the user how one of their own lines ended
	keyFor func(line string) string
	masked func() bool // this frame is drawn for a bug file
}

// give runs another line as part of a word.
func (s *shared) give(session *script.Session, format string, args ...any) (script.Wait, error) {
	action, err := s.table.Parse(fmt.Sprintf(format, args...))
	if err != nil {
		return nil, err
	}
	return action(session)
}

// keep saves a setting, except for a script.
func (s *shared) keep(key, value string) error {
	if s.scripted {
		return nil
	}
	return s.Folders.SaveSetting(key, value)
}
