package shell

import (
	"strings"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/document"
	"portalscope/layouts"
)

// loadPreferences gives a script only the DAT folder, so that it runs the same for everyone.
func (b *bench) loadPreferences() home.Settings {
	b.keys = defaultKeymap()
	if b.scripted && b.options.World.Dats != "" {
		return home.DefaultSettings()
	}
	settings, problems := b.options.Folders.LoadSettings()
	if b.scripted {
		settings = home.Settings{Dats: settings.Dats, Client: frame.DefaultSettings(), Preferences: home.DefaultPreferences()}
	} else {
		b.desk.store = &layouts.Store{Dir: b.options.Folders.Layouts()}
		problems = append(problems, b.keys.load(b.options.Folders, b.table)...)
	}
	for _, problem := range problems {
		b.warn(problem)
	}
	return settings
}

// lineOfSetting is for a mistake that only the window can tell.
func lineOfSetting(folders home.Folders, key string) (line int) {
	document.File{Path: folders.SettingsFile()}.Read(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			if strings.EqualFold(e.Key, key) {
				line = e.Line
			}
		}
	})
	return line
}

// keep saves a setting, except for a script.
func (b *bench) keep(key, value string) error {
	if b.scripted {
		return nil
	}
	return b.options.Folders.SaveSetting(key, value)
}
