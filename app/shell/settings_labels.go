package shell

import (
	"cmp"
	"strings"

	"portalscope/app/home"
)

// label is a setting in a player's words. Without a help it has the setting's own.
type label struct{ name, title, help string }

// settingsOn places the settings that players change, in order. All others are on the engine's tab.
var settingsOn = map[string][]label{
	displayTab: {
		{"fullscreen", "Full screen", ""},
		{"ui_scale", "Interface size", "Of text, buttons and panes, in percent"},
		{"brightness", "Brightness", "Above 100 lifts what is dark, such as dungeons and nights"},
		{"field_of_view", "Field of view", "Wider shows more, and makes it smaller"},
		{"far_radius", "View distance", "How far the land is drawn, in steps of 192 m"},
		{"near_radius", "Detail distance", "How far trees and buildings are drawn, in steps of 192 m"},
		{"render_scale", "Picture sharpness", "In percent; less is faster"},
		{"anti_aliasing", "Smooth edges", "More is smoother and slower; 0 is off"},
		{"background_fps", "Speed in the background", "Frames a second while another window is in use"},
		{"cover", "Portal effect", "What you see while you travel"},
		{"hour", "Time of day", "The hour that the sky shows; -1 follows the game"},
		{"fine_detail", "Fine detail", "The grain of ground and walls, and glows in the sky"},
		{"auto_quality", "Plainer when slow", "With no graphics card, speed comes before sharpness"},
	},
	soundTab: {
		{"volume", "Volume", ""}, {"effects_volume", "Effects", ""}, {"ambience_volume", "Surroundings", ""}, {"interface_volume", "Portals, buttons and notices", ""},
		{"mute_in_background", "Silent in the background", "While another window is in use"},
	},
	controlsTab: {
		{"mouse_speed", "Look speed", "How fast the mouse and a gamepad turn the view, in percent"},
		{"invert_look", "Invert looking up and down", "Pushing the mouse or the stick away looks down"},
		{"camera", "Camera", "Where you see from"},
		{"camera_shoulder", "Look over the shoulder", "Centimetres to the right, so that you do not hide what is ahead"},
		{"gamepad", "Use a gamepad", "Its buttons are on the Keys tab"},
		{"reconnect", "Reconnect", "Log in again when the connection is lost"},
	},
	chatTab: {
		{"chat_timestamps", "Time stamps", ""}, {"chat_stays", "Always show the chat", ""}, {"chat_log", "Keep a log", ""},
	},
}

// choiceTitles are a player's words for the choices of those settings.
var choiceTitles = map[string]string{
	"chase": "Behind you", "first_person": "First person", "overhead": "From above",
	"tunnel": "Tunnel", "retail": "As in the original", "fade": "Fade to black", "none": "None",
	"auto": "With a graphics card", "on": "On", "off": "Off",
}

// labelOf gives a setting's tab and label. One of the engine's goes by its name.
func labelOf(row home.Setting) (tab string, place int, l label) {
	for tab, labels := range settingsOn {
		for i, l := range labels {
			if l.name == row.Name {
				return tab, i, label{l.name, l.title, cmp.Or(l.help, row.Help)}
			}
		}
	}
	return engineTab, 0, label{row.Name, strings.ToUpper(row.Name[:1]) + strings.ReplaceAll(row.Name[1:], "_", " "), row.Help}
}
