package home

import (
	"portalscope/app/internal/setting"
	"portalscope/world/kit/slice"
)

// Preference describes one of the Preferences, as frame.Setting does one of the frame.Settings.
type Preference preference

// AllPreferences lists every preference.
func AllPreferences() []Preference {
	return slice.Map(preferences, func(p preference) Preference { return Preference(p) })
}

// FindPreference looks a preference up by name.
func FindPreference(name string) (Preference, bool) {
	p, ok := setting.Find(preferences, name)
	return Preference(p), ok
}

// IsToggle reports whether the preference is just on or off.
func (d Preference) IsToggle() bool { return preference(d).IsToggle() }

// Get returns the preference's value as text that Set takes.
func (d Preference) Get(p Preferences) string { return preference(d).Get(p) }

// Set changes the preference in p, or says which values it takes.
func (d Preference) Set(p *Preferences, value string) error { return preference(d).Set(p, value) }
