package frame

import (
	"cmp"

	"portalscope/app/internal/setting"
	"portalscope/world/kit/slice"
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
	FieldOfView     int
	CameraShoulder  int
}

// ServerHour is the Hour at which the sky follows the server's clock.
const ServerHour = -1

// UsualFieldOfView is the original client's.
const UsualFieldOfView = 90

// DefaultSettings are the settings before any is changed.
func DefaultSettings() Settings {
	return Settings{
		NearRadius: 4, FarRadius: 8, ApplyBudget: 64, MessageBudget: 100, PriorityLane: true, Hold: true,
		Cover: StyleTunnel, LoginComplete: AtMaterialise, Camera: Chase, CameraCollision: true, FloodRoot: RootViewer,
		Hour: ServerHour, RenderScale: 100, AntiAliasing: 0, UploadBudget: 8, FieldOfView: UsualFieldOfView,
	}
}

// Setting describes one of the Settings by the name that scripts and the settings file use.
// It has a Name, a Help, and Choices or else a Min and a Max.
type Setting settingRow

type settingRow = setting.Row[Settings]

var settings = []settingRow{
	setting.Number("near_radius", "Landblocks each way that are loaded whole", 1, 12, func(s *Settings) *int { return &s.NearRadius }),
	setting.Number("far_radius", "Landblocks each way whose terrain is loaded", 1, 25, func(s *Settings) *int { return &s.FarRadius }),
	setting.Number("apply_budget", "Builds applied in one frame, besides the priority lane; 0 is no limit", 0, 1000, func(s *Settings) *int { return &s.ApplyBudget }),
	setting.Number("message_budget", "Messages about other objects handled in one frame; 0 is no limit", 0, 10_000, func(s *Settings) *int { return &s.MessageBudget }),
	setting.Toggle("priority_lane", "Build and apply the destination first, and the rest nearest first", func(s *Settings) *bool { return &s.PriorityLane }),
	setting.Toggle("hold", "Wait for the destination to load before placing the player", func(s *Settings) *bool { return &s.Hold }),
	setting.Choice("cover", "What hides the world during a teleport", func(s *Settings) *CoverStyle { return &s.Cover }, StyleTunnel, StyleRetail, StyleFade, StyleNone),
	setting.Choice("login_complete", "When the server is told that the player has arrived", func(s *Settings) *Announce { return &s.LoginComplete }, AtMaterialise, AtAim),
	setting.Choice("camera", "Where the eye is", func(s *Settings) *CameraMode { return &s.Camera }, Chase, FirstPerson, Overhead),
	setting.Number("camera_shoulder", "Centimetres to the right at which the chase camera stands; 0 is the original's", -100, 100, func(s *Settings) *int { return &s.CameraShoulder }),
	setting.Number("field_of_view", "About how many degrees the picture spans from side to side", 60, 130, func(s *Settings) *int { return &s.FieldOfView }),
	setting.Toggle("camera_collision", "Stop the eye at walls; when off, the player's cell stands in for the viewer's", func(s *Settings) *bool { return &s.CameraCollision }),
	setting.Choice("flood_root", "The cell in which the portal flood starts; player brings back the doorway void", func(s *Settings) *FloodRoot { return &s.FloodRoot }, RootViewer, RootPlayer),
	setting.Number("hour", "The hour of the day that the sky shows; -1 follows the server", ServerHour, 23, func(s *Settings) *int { return &s.Hour }),
	setting.Number("render_scale", "The viewport's resolution, in percent", 25, 200, func(s *Settings) *int { return &s.RenderScale }),
	setting.Number("anti_aliasing", "Samples for each pixel; 0 is off", 0, 8, func(s *Settings) *int { return &s.AntiAliasing }),
	setting.Number("upload_budget", "Mebibytes sent to the graphics card in one frame", 1, 256, func(s *Settings) *int { return &s.UploadBudget }),
}

// AllSettings lists every setting.
func AllSettings() []Setting {
	return slice.Map(settings, func(s setting.Row[Settings]) Setting { return Setting(s) })
}

// FindSetting looks a setting up by name.
func FindSetting(name string) (Setting, bool) {
	s, ok := setting.Find(settings, name)
	return Setting(s), ok
}

// Get returns the setting's value as text that Set takes.
func (d Setting) Get(s Settings) string { return settingRow(d).Get(s) }

// IsToggle reports whether the setting is just on or off.
func (d Setting) IsToggle() bool { return settingRow(d).IsToggle() }

// Set changes the setting in s, or says which values it takes.
func (d Setting) Set(s *Settings, value string) error { return settingRow(d).Set(s, value) }

// Check says which of the settings, if any, has a value that Set would not have taken.
func (s Settings) Check() error {
	s.FieldOfView = cmp.Or(s.FieldOfView, UsualFieldOfView) // settings that were written without it
	for _, d := range settings {
		if err := d.Set(new(Settings), d.Get(s)); err != nil {
			return err
		}
	}
	return nil
}
