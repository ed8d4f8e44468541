package frame

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// CoverStyle is how a transit looks.
type CoverStyle string

// The cover styles.
const (
	StyleTunnel CoverStyle = "tunnel"
	StyleRetail CoverStyle = "retail"
	StyleFade   CoverStyle = "fade"
	StyleNone   CoverStyle = "none"
)

// Announce is when LoginComplete is sent.
type Announce string

// The moments for LoginComplete.
const (
	AtMaterialise Announce = "materialise"
	AtAim         Announce = "aim"
)

// CameraMode is where the eye wants to be.
type CameraMode string

// The cameras.
const (
	Chase       CameraMode = "chase"
	FirstPerson CameraMode = "first_person"
	Overhead    CameraMode = "overhead"
)

// FloodRoot is the cell from which visibility is worked out.
type FloodRoot string

// The roots. Only the viewer is right; the other is there to show why.
const (
	RootViewer FloodRoot = "viewer"
	RootPlayer FloodRoot = "player"
)

// Settings are the choices that change what a frame computes or shows. They reach
// Step as commands, so a recording holds them.
type Settings struct {
	NearRadius      int
	FarRadius       int
	ApplyBudget     int
	MessageBudget   int
	PriorityLane    bool
	Hold            bool
	Cover           CoverStyle
	LoginComplete   Announce
	Camera          CameraMode
	CameraCollision bool
	FloodRoot       FloodRoot
	Hour            int
	RenderScale     int
	AntiAliasing    int
	UploadBudget    int
}

// ServerHour is the Hour at which the sky follows the server's clock.
const ServerHour = -1

// DefaultSettings are the settings before any is changed.
func DefaultSettings() Settings {
	return Settings{
		NearRadius: 4, FarRadius: 8, ApplyBudget: 64, MessageBudget: 100, PriorityLane: true, Hold: true,
		Cover: StyleTunnel, LoginComplete: AtMaterialise, Camera: Chase, CameraCollision: true, FloodRoot: RootViewer,
		Hour: ServerHour, RenderScale: 100, AntiAliasing: 0, UploadBudget: 8,
	}
}

// Setting describes one of the Settings by the name that scripts and the settings file use.
type Setting struct {
	Name     string
	Help     string
	Choices  []string // empty for a whole number from Min to Max
	Min, Max int
	get      func(*Settings) string
	set      func(*Settings, string)
}

// AllSettings lists every setting.
func AllSettings() []Setting { return slices.Clone(settings) }

var settings = []Setting{
	number("near_radius", "Landblocks each way that are loaded whole", 1, 12, func(s *Settings) *int { return &s.NearRadius }),
	number("far_radius", "Landblocks each way whose terrain is loaded", 1, 25, func(s *Settings) *int { return &s.FarRadius }),
	number("apply_budget", "Builds applied in one frame, besides the priority lane; 0 is no limit", 0, 1000, func(s *Settings) *int { return &s.ApplyBudget }),
	number("message_budget", "Messages about other objects handled in one frame; 0 is no limit", 0, 10_000, func(s *Settings) *int { return &s.MessageBudget }),
	toggle("priority_lane", "Build and apply the destination first, and the rest nearest first", func(s *Settings) *bool { return &s.PriorityLane }),
	toggle("hold", "Wait for the destination to load before placing the player", func(s *Settings) *bool { return &s.Hold }),
	choice("cover", "What hides the world during a teleport", func(s *Settings) *CoverStyle { return &s.Cover }, StyleTunnel, StyleRetail, StyleFade, StyleNone),
	choice("login_complete", "When the server is told that the player has arrived", func(s *Settings) *Announce { return &s.LoginComplete }, AtMaterialise, AtAim),
	choice("camera", "Where the eye is", func(s *Settings) *CameraMode { return &s.Camera }, Chase, FirstPerson, Overhead),
	toggle("camera_collision", "Stop the eye at walls; when off, the player's cell stands in for the viewer's", func(s *Settings) *bool { return &s.CameraCollision }),
	choice("flood_root", "The cell in which the portal flood starts; player brings back the doorway void", func(s *Settings) *FloodRoot { return &s.FloodRoot }, RootViewer, RootPlayer),
	number("hour", "The hour of the day that the sky shows; -1 follows the server", ServerHour, 23, func(s *Settings) *int { return &s.Hour }),
	number("render_scale", "The viewport's resolution, in percent", 25, 200, func(s *Settings) *int { return &s.RenderScale }),
	number("anti_aliasing", "Samples for each pixel; 0 is off", 0, 8, func(s *Settings) *int { return &s.AntiAliasing }),
	number("upload_budget", "Mebibytes sent to the graphics card in one frame", 1, 256, func(s *Settings) *int { return &s.UploadBudget }),
}

// FindSetting looks a setting up by name.
func FindSetting(name string) (Setting, bool) {
	i := slices.IndexFunc(settings, func(s Setting) bool { return strings.EqualFold(s.Name, name) })
	if i < 0 {
		return Setting{}, false
	}
	return settings[i], true
}

// Get returns the setting's value as text that Set takes.
func (d Setting) Get(s Settings) string { return d.get(&s) }

// IsToggle reports whether the setting is just on or off.
func (d Setting) IsToggle() bool { return slices.Equal(d.Choices, onOff) }

// Set changes the setting in s, or says which values it takes.
func (d Setting) Set(s *Settings, value string) error {
	value = strings.ToLower(strings.Trim(value, `"' `))
	if spelling, ok := spellings[value]; ok && slices.Contains(d.Choices, spelling) {
		value = spelling
	}
	if len(d.Choices) > 0 {
		if !slices.Contains(d.Choices, value) {
			return fmt.Errorf("%s is one of %s, not %.40q", d.Name, strings.Join(d.Choices, ", "), value)
		}
	} else if n, err := strconv.Atoi(value); err != nil || n < d.Min || n > d.Max {
		return fmt.Errorf("%s is a whole number from %d to %d, not %.40q", d.Name, d.Min, d.Max, value)
	}
	d.set(s, value)
	return nil
}

var (
	onOff     = []string{"on", "off"}
	spellings = map[string]string{
		"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off", "materialize": "materialise",
	}
)

func number(name, help string, lowest, highest int, field func(*Settings) *int) Setting {
	return Setting{
		Name: name, Help: help, Min: lowest, Max: highest,
		get: func(s *Settings) string { return strconv.Itoa(*field(s)) },
		set: func(s *Settings, value string) { *field(s), _ = strconv.Atoi(value) },
	}
}

func toggle(name, help string, field func(*Settings) *bool) Setting {
	return Setting{
		Name: name, Help: help, Choices: onOff,
		get: func(s *Settings) string {
			if *field(s) {
				return "on"
			}
			return "off"
		},
		set: func(s *Settings, value string) { *field(s) = value == "on" },
	}
}

func choice[T ~string](name, help string, field func(*Settings) *T, choices ...T) Setting {
	d := Setting{
		Name: name, Help: help,
		get: func(s *Settings) string { return string(*field(s)) },
		set: func(s *Settings, value string) { *field(s) = T(value) },
	}
	for _, c := range choices {
		d.Choices = append(d.Choices, string(c))
	}
	return d
}

// Check says which of the settings, if any, has a value that Set would not have taken.
func (s Settings) Check() error {
	for _, d := range settings {
		if err := d.Set(new(Settings), d.Get(s)); err != nil {
			return err
		}
	}
	return nil
}
