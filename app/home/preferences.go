package home

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Preferences are the choices that belong to a user's machine. Unlike frame.Settings they
// never reach Step, so no recording holds them.
type Preferences struct {
	Fullscreen bool
	UIScale    int // percent of what suits the display
	MouseSpeed int // percent
	InvertLook bool
	Reconnect  bool

	// The volumes are in percent, and Volume scales the others.
	Volume, EffectsVolume, AmbienceVolume, InterfaceVolume int
	MuteInBackground                                       bool
}

// DefaultPreferences are the preferences before any is changed.
func DefaultPreferences() Preferences {
	return Preferences{
		UIScale: 100, MouseSpeed: 100, Reconnect: true,
		Volume: 80, EffectsVolume: 100, AmbienceVolume: 100, InterfaceVolume: 100, MuteInBackground: true,
	}
}

// Preference describes one of the Preferences by its name in the settings file.
type Preference struct {
	Name, Help string
	Min, Max   int // of a percentage; both are zero for a toggle
	number     func(*Preferences) *int
	toggle     func(*Preferences) *bool
}

var preferences = []Preference{
	toggle("fullscreen", "Fill the display", func(p *Preferences) *bool { return &p.Fullscreen }),
	percent("ui_scale", "The size of text and widgets, in percent of what suits the display", 50, 300, func(p *Preferences) *int { return &p.UIScale }),
	percent("mouse_speed", "How far the mouse turns the view, in percent", 10, 300, func(p *Preferences) *int { return &p.MouseSpeed }),
	toggle("invert_look", "Pushing the mouse away looks down", func(p *Preferences) *bool { return &p.InvertLook }),
	toggle("reconnect", "While the workbench is put away, log in again when the connection is lost", func(p *Preferences) *bool { return &p.Reconnect }),
	percent("volume", "The volume of all sound, in percent", 0, 100, func(p *Preferences) *int { return &p.Volume }),
	percent("effects_volume", "The volume of creatures, spells and things, in percent", 0, 100, func(p *Preferences) *int { return &p.EffectsVolume }),
	percent("ambience_volume", "The volume of the landscape, in percent", 0, 100, func(p *Preferences) *int { return &p.AmbienceVolume }),
	percent("interface_volume", "The volume of portals and notices, in percent", 0, 100, func(p *Preferences) *int { return &p.InterfaceVolume }),
	toggle("mute_in_background", "Be silent while another window has the keyboard", func(p *Preferences) *bool { return &p.MuteInBackground }),
}

func toggle(name, help string, field func(*Preferences) *bool) Preference {
	return Preference{Name: name, Help: help, toggle: field}
}

func percent(name, help string, lowest, highest int, field func(*Preferences) *int) Preference {
	return Preference{Name: name, Help: help, Min: lowest, Max: highest, number: field}
}

// AllPreferences lists every preference.
func AllPreferences() []Preference { return slices.Clone(preferences) }

// FindPreference looks a preference up by name.
func FindPreference(name string) (Preference, bool) {
	i := slices.IndexFunc(preferences, func(p Preference) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return Preference{}, false
	}
	return preferences[i], true
}

// IsToggle reports whether the preference is just on or off.
func (d Preference) IsToggle() bool { return d.toggle != nil }

// Get returns the preference's value as text that Set takes.
func (d Preference) Get(p Preferences) string {
	switch {
	case !d.IsToggle():
		return strconv.Itoa(*d.number(&p))
	case *d.toggle(&p):
		return "on"
	}
	return "off"
}

// Set changes the preference in p, or says which values it takes.
func (d Preference) Set(p *Preferences, value string) error {
	value = strings.ToLower(strings.Trim(value, `"' %`))
	switch n, err := strconv.Atoi(value); {
	case d.IsToggle() && slices.Contains([]string{"on", "true", "yes", "1"}, value):
		*d.toggle(p) = true
	case d.IsToggle() && slices.Contains([]string{"off", "false", "no", "0"}, value):
		*d.toggle(p) = false
	case d.IsToggle():
		return fmt.Errorf("%s is one of on, off, not %.40q", d.Name, value)
	case err != nil || n < d.Min || n > d.Max:
		return fmt.Errorf("%s is a whole number from %d to %d, in percent, not %.40q", d.Name, d.Min, d.Max, value)
	default:
		*d.number(p) = n
	}
	return nil
}
