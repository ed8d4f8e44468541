package home

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
)

const (
	settingsVersion = 1
	maxSettingsSize = 1 << 20
)

// The keys of the settings file, besides the names of frame.Settings.
const (
	KeyDats   = "dats"
	KeyLayout = "layout"
)

// Settings is the content of settings.toml.
type Settings struct {
	Dats   string // the folder of DAT files; empty for the sample world
	Layout string // the layout to open in; empty for the default
	Client frame.Settings
}

// SettingsFile is the path of settings.toml.
func (f Folders) SettingsFile() string { return filepath.Join(f.Config, "settings.toml") }

// LoadSettings always returns usable settings, and a sentence for each thing that
// was wrong. A mistake in one value costs only that value. A file that is not TOML
// is set aside, and the defaults stand in.
func (f Folders) LoadSettings() (s Settings, problems []string) {
	s = Settings{Client: frame.DefaultSettings()}
	path := f.SettingsFile()
	text, values, err := readSettings(path)
	var unreadable *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s, nil
	case errors.As(err, &unreadable):
		return s, []string{fmt.Sprintf("The default settings are in use: %v.", err)}
	case err != nil:
		problem := fmt.Sprintf("%s is damaged (%v), so the default settings are in use", path, err)
		if aside, err := SetAside(path); err == nil {
			problem += "; it was kept as " + filepath.Base(aside)
		}
		return s, []string{problem + "."}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := s.take(key, fmt.Sprint(values[key])); err != nil {
			problems = append(problems, fmt.Sprintf("%s, line %d: %v", path, lineOf(text, key), err))
		}
	}
	return s, problems
}

func (s *Settings) take(key, value string) error {
	switch key {
	case "version":
		if value != strconv.Itoa(settingsVersion) {
			return fmt.Errorf("this build knows version %d, not %.20s, and reads what it can", settingsVersion, value)
		}
	case KeyDats:
		s.Dats = value
	case KeyLayout:
		s.Layout = value
	default:
		if setting, ok := frame.FindSetting(key); ok {
			return setting.Set(&s.Client, value)
		}
		known := []string{KeyDats, KeyLayout}
		for _, setting := range frame.AllSettings() {
			known = append(known, setting.Name)
		}
		return fmt.Errorf("there is no setting %.40q%s", key, plaintext.Suggest(key, known))
	}
	return nil
}

func readSettings(path string) (text string, values map[string]any, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	if text, err = plaintext.Read(file, maxSettingsSize); err != nil {
		return "", nil, err
	}
	err = toml.Unmarshal([]byte(text), &values)
	var syntax *toml.DecodeError
	if errors.As(err, &syntax) {
		line, _ := syntax.Position()
		err = fmt.Errorf("line %d: %w", line, err)
		if lines := strings.Split(text, "\n"); line <= len(lines) && strings.Contains(lines[line-1], `:\`) {
			err = fmt.Errorf("%w; a Windows path needs each backslash doubled, or / instead", err)
		}
	}
	return text, values, err
}

// assignment matches the line that sets key, with its value as the second group.
func assignment(key string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^([ \t]*["']?` + regexp.QuoteMeta(key) + `["']?[ \t]*=[ \t]*)("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^#\s]*)`)
}

func lineOf(text, key string) int {
	at := max(0, strings.Index(text, "["+key))
	if m := assignment(key).FindStringIndex(text); m != nil {
		at = m[0]
	}
	return 1 + strings.Count(text[:at], "\n")
}

var tableHeader = regexp.MustCompile(`(?m)^[ \t]*\[|\z`)

// SaveSetting changes one value in settings.toml and leaves the rest of the file,
// comments included, as its owner wrote it. It refuses to touch a damaged file.
func (f Folders) SaveSetting(key, value string) error {
	path := f.SettingsFile()
	text, _, err := readSettings(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = fmt.Sprintf("# Portalscope's settings. Type \"set\" in the console to list them all.\nversion = %d\n", settingsVersion)
	} else if err != nil {
		return fmt.Errorf("%s was not saved to %s: %w", key, path, err)
	}
	literal, err := tomlLiteral(key, value)
	if err != nil {
		return err
	}
	end := tableHeader.FindStringIndex(text)[0]
	top, tables := text[:end], text[end:]
	if m := assignment(key).FindStringSubmatchIndex(top); m != nil {
		top = top[:m[4]] + literal + top[m[5]:]
	} else {
		top = strings.TrimSuffix(top, "\n") + "\n" + key + " = " + literal + "\n"
	}
	if err := toml.Unmarshal([]byte(top+tables), new(map[string]any)); err != nil {
		return fmt.Errorf("%s was not saved: change it by hand in %s", key, path)
	}
	return WriteFile(path, []byte(top+tables))
}

func tomlLiteral(key, value string) (string, error) {
	if setting, ok := frame.FindSetting(key); ok {
		var s frame.Settings
		if err := setting.Set(&s, value); err != nil {
			return "", err
		}
		value = setting.Get(s)
		if setting.IsToggle() {
			return strconv.FormatBool(value == "on"), nil
		}
		if len(setting.Choices) == 0 {
			return value, nil
		}
	}
	line, err := toml.Marshal(map[string]string{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = ")), err
}
