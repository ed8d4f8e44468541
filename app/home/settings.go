package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"portalscope/app/frame"
	"portalscope/app/internal/document"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/setting"
)

// The keys of the settings file, besides the names of frame.Settings and of Preferences.
const (
	KeyDats   = "dats"
	KeyLayout = "layout"
)

// Settings is the content of settings.toml.
type Settings struct {
	Dats        string // the folder of DAT files; empty for the sample world
	Layout      string // the layout to open in; empty for the default
	Client      frame.Settings
	Preferences Preferences
}

// DefaultSettings are what an empty file gives. The camera looks over the shoulder, as that of scripts does not.
func DefaultSettings() Settings {
	s := Settings{Client: frame.DefaultSettings(), Preferences: DefaultPreferences()}
	s.Client.CameraShoulder = 55
	return s
}

// Setting describes one field of the Settings.
type Setting = setting.Row[Settings]

// AllSettings lists the preferences and then the client's settings.
func AllSettings() (all []Setting) {
	for _, p := range preferences {
		all = append(all, setting.Within(p, func(s *Settings) *Preferences { return &s.Preferences }))
	}
	for _, c := range frame.AllSettings() {
		all = append(all, setting.Within(setting.Row[frame.Settings](c), func(s *Settings) *frame.Settings { return &s.Client }))
	}
	return all
}

// SettingsFile is the path of settings.toml.
func (f Folders) SettingsFile() string { return filepath.Join(f.Config, "settings.toml") }

func (f Folders) settings() document.File {
	return document.File{Path: f.SettingsFile(), Version: 1, Comment: `Portalscope's settings. Type "set" in the console to list them all.`}
}

// LoadSettings always returns usable settings, and a sentence for each thing that was wrong.
// A mistake costs only its own line, and the file stays as it is. Only a file that holds
// nothing like a setting is set aside.
func (f Folders) LoadSettings() (s Settings, problems []string) {
	s = DefaultSettings()
	problems = f.settings().Read(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			d.Fault(e.Line, s.take(e.Key, e.Value))
		}
		for _, t := range d.Tables {
			d.Fault(t.Line, fmt.Errorf("settings stand under no header, so those under [%.40s] are not used", t.Name))
		}
	})
	return s, problems
}

func (s *Settings) take(key, value string) (err error) {
	if row, ok := setting.Find(AllSettings(), key); ok {
		return row.Set(s, value)
	}
	switch strings.ToLower(key) {
	case KeyDats:
		s.Dats, err = Path(value)
	case KeyLayout:
		s.Layout = value
	case "password":
		err = errors.New("a password is never read from a file: take it out, and let the login screen keep it in the keyring")
	default:
		known := append([]string{KeyDats, KeyLayout}, setting.Names(AllSettings())...)
		err = fmt.Errorf("there is no setting %.40q%s", key, plaintext.Suggest(key, known))
	}
	return err
}

// Path reads a path as people type or paste one: perhaps in quotes, or starting at ~.
func Path(text string) (string, error) {
	text = strings.Trim(strings.TrimSpace(text), `"`)
	if strings.ContainsFunc(text, unicode.IsControl) { // as "C:\turbine" has, in TOML
		return "", errors.New("the path has a control character; a Windows path needs each backslash doubled, or / instead")
	}
	if text == "~" || strings.HasPrefix(text, "~/") || strings.HasPrefix(text, `~\`) {
		dir, err := os.UserHomeDir()
		return filepath.Join(dir, text[1:]), err
	}
	return text, nil
}

// SaveSetting changes one value in settings.toml and leaves the rest of the file, comments
// included, as its owner wrote it. It refuses to touch a file with a line that is not TOML.
func (f Folders) SaveSetting(key, value string) error {
	literal, err := literalOf(key, value)
	if err != nil {
		return err
	}
	if err := f.settings().Change(func(d *document.Document) { d.Set(d.Top, key, literal) }); err != nil {
		return fmt.Errorf("%s was not saved: %w", key, err)
	}
	return nil
}

func literalOf(key, value string) (document.Literal, error) {
	s := DefaultSettings()
	if err := s.take(key, value); err != nil {
		return "", err
	}
	switch row, ok := setting.Find(AllSettings(), key); {
	case !ok:
		return document.Text(value), nil
	case row.IsToggle():
		return document.Literal(strconv.FormatBool(row.Get(s) == "on")), nil
	case len(row.Choices) == 0:
		return document.Literal(row.Get(s)), nil
	default:
		return document.Text(row.Get(s)), nil
	}
}
