package home

import "portalscope/app/internal/setting"

// Preferences are the choices that belong to a user's machine. Unlike frame.Settings they
// never reach Step, so no recording holds them.
type Preferences struct {
	Fullscreen  bool
	UIScale     int // percent of what suits the display
	MouseSpeed  int // percent
	InvertLook  bool
	Reconnect   bool
	FineDetail  Detail
	AutoQuality bool

	// The volumes are in percent, and Volume scales the others.
	Volume, EffectsVolume, AmbienceVolume, InterfaceVolume int
	MuteInBackground                                       bool

	Brightness                         int // percent
	BackgroundFPS                      int
	Gamepad                            bool
	ChatTimeStamps, ChatStays, ChatLog bool
}

// Detail says whether to draw what only a graphics card can afford.
type Detail string

// The choices. DetailAuto is on with a graphics card.
const (
	DetailAuto Detail = "auto"
	DetailOn   Detail = "on"
	DetailOff  Detail = "off"
)

// DefaultPreferences are the preferences before any is changed.
func DefaultPreferences() Preferences {
	return Preferences{
		UIScale: 100, MouseSpeed: 100, Reconnect: true, Brightness: 100, BackgroundFPS: 20, Gamepad: true, FineDetail: DetailAuto, AutoQuality: true,
		Volume: 80, EffectsVolume: 100, AmbienceVolume: 100, InterfaceVolume: 100, MuteInBackground: true,
	}
}

type preference = setting.Row[Preferences]

var preferences = []preference{
	setting.Toggle("fullscreen", "Fill the display", func(p *Preferences) *bool { return &p.Fullscreen }),
	setting.Percent("ui_scale", "The size of text and widgets, in percent of what suits the display", 50, 300, func(p *Preferences) *int { return &p.UIScale }),
	setting.Percent("brightness", "How bright the picture's middle tones are, in percent", 50, 200, func(p *Preferences) *int { return &p.Brightness }),
	setting.Number("background_fps", "The most frames a second while another window has the keyboard", 5, 125, func(p *Preferences) *int { return &p.BackgroundFPS }),
	setting.Toggle("gamepad", "Listen to the first gamepad", func(p *Preferences) *bool { return &p.Gamepad }),
	setting.Toggle("chat_timestamps", "Show the time before each line", func(p *Preferences) *bool { return &p.ChatTimeStamps }),
	setting.Toggle("chat_stays", "Keep its tabs and older lines in view while it is not in use", func(p *Preferences) *bool { return &p.ChatStays }),
	setting.Toggle("chat_log", "Write all chat, tells too, to a file a day in the folder logs, beside the settings", func(p *Preferences) *bool { return &p.ChatLog }),
	setting.Choice("fine_detail", "The grain of the ground and of walls, and glows in the sky; auto is on with a graphics card",
		func(p *Preferences) *Detail { return &p.FineDetail }, DetailAuto, DetailOn, DetailOff),
	setting.Toggle("auto_quality", "With no graphics card, give up sharpness and distant trees to keep 30 frames a second; never in a pause, a script or a screenshot",
		func(p *Preferences) *bool { return &p.AutoQuality }),
	setting.Percent("mouse_speed", "How far the mouse turns the view, in percent", 10, 300, func(p *Preferences) *int { return &p.MouseSpeed }),
	setting.Toggle("invert_look", "Pushing the mouse away looks down", func(p *Preferences) *bool { return &p.InvertLook }),
	setting.Toggle("reconnect", "While the workbench is put away, log in again when the connection is lost", func(p *Preferences) *bool { return &p.Reconnect }),
	setting.Percent("volume", "The volume of all sound, in percent", 0, 100, func(p *Preferences) *int { return &p.Volume }),
	setting.Percent("effects_volume", "The volume of creatures, spells and things, in percent", 0, 100, func(p *Preferences) *int { return &p.EffectsVolume }),
	setting.Percent("ambience_volume", "The volume of the landscape and the weather, in percent", 0, 100, func(p *Preferences) *int { return &p.AmbienceVolume }),
	setting.Percent("interface_volume", "The volume of portals, buttons and notices, in percent", 0, 100, func(p *Preferences) *int { return &p.InterfaceVolume }),
	setting.Toggle("mute_in_background", "Be silent while another window has the keyboard", func(p *Preferences) *bool { return &p.MuteInBackground }),
}
