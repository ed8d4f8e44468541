package shell

import (
	"errors"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/script"
)

// These keep a slip of the hand from costing a player their character.

// freezing are the lines of the workbench's keys that take the picture or the hands away from the game.
var freezing = []string{"toggle pause", "forward", "back", "forward 10", "back 10", "fly"}

// playing reports whether the workbench is put away over a game that this window plays.
func (s *shared) playing() bool {
	return s.host != nil && s.Bare && !s.host.Replaying() && !s.host.Watching()
}

// giveKey gives a key's line. In the player's layout Escape ends a pause, and none begins while a server plays on.
func (k *keyboard) giveKey(line string) {
	if !k.playing() {
		k.Run(line)
		return
	}
	switch paused := k.host.Paused(); {
	case paused && line == "dismiss":
		k.Run("resume")
	case line == "dismiss" && k.Viewport.Scene.Observer != nil:
		k.Run("fly off")
	case !paused && k.host.Live() && slices.Contains(freezing, line):
		k.report(errNoPause)
	default:
		k.Run(line)
	}
}

var errNoPause = errors.New("a server cannot be paused, so that key acts only in the workbench")

// exit quits, but first asks a player who is in the world: on a server, in the player's layout, or in a fight.
func (h *hudLayer) exit(*script.Session) (script.Wait, error) {
	if h.host == nil || h.failed || h.host.Replaying() || h.host.Watching() {
		return nil, script.ErrQuit
	}
	now := h.host.Latest()
	inFight := now.Combat.Mode != "" && now.Combat.Mode != play.Peace
	// The question is the HUD's, which shows only in a frame that is in the world.
	if now.Login.Stage != frame.InWorld || h.host.Shown().Login.Stage != frame.InWorld || !h.host.Live() && !h.Bare && !inFight {
		return nil, script.ErrQuit
	}
	h.AskToQuit()
	return nil, nil
}
