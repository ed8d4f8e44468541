package host

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
)

// viewSettings change only how a frame is seen, so they can be tried on one that is past.
var viewSettings = []string{"camera", "camera_collision", "flood_root", "hour", "render_scale", "anti_aliasing", "upload_budget"}

// trial is the settings that are being tried on a recording, as the commands that would set them.
type trial []frame.Command

func (t trial) apply(settings *frame.Settings) {
	for _, c := range t {
		setting, _ := frame.FindSetting(c.Text)
		_ = setting.Set(settings, c.Value) // Try has checked it
	}
}

// Try shows a recording's frames with another value for a setting of the view. The
// recording is not changed, and searches still see it as it was.
func (h *Host) Try(setting frame.Setting, value string) error {
	if !slices.Contains(viewSettings, setting.Name) {
		return fmt.Errorf("%w; only these settings can be tried on it: %s", ErrReplaying, strings.Join(viewSettings, ", "))
	}
	if !h.Replaying() {
		return h.Do(frame.Command{Verb: frame.DoSet, Text: setting.Name, Value: value})
	}
	if err := setting.Set(new(frame.Settings), value); err != nil {
		return err
	}
	h.trial = slices.DeleteFunc(h.trial, func(c frame.Command) bool { return c.Text == setting.Name })
	h.trial = append(h.trial, frame.Command{Verb: frame.DoSet, Text: setting.Name, Value: value})
	h.show(h.Shown().Frame)
	return nil
}

// Settings are those of the newest frame, or in a recording those of the frame that is shown.
func (h *Host) Settings() frame.Settings {
	if h.Replaying() {
		return h.Shown().Settings
	}
	return h.latest.Settings
}
