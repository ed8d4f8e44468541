package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/argument"
	"portalscope/app/internal/plaintext"
	"portalscope/world/entity"
)

// handWords stand in for the keys, the mouse, the window and the clock, so that a script can repeat any run.
var handWords = []Word{
	{"hold", "KEY...|none [FRAMES]", "Holds keys for that many frames, or until the next hold: forward, backward, turn_left, turn_right, " +
		"step_left, step_right, walk, jump, stop, autorun; stand, crouch, sit and lie act at once", parseHold},
	{"look", "[reset] [SWING [TILT [ZOOM]]]", "Moves the camera by degrees and notches, in one frame", parseLook},
	{"turn", "DEGREES", "Turns as the mouse does, clockwise, in one frame", parseTurn},
	{"frametime", "[MILLISECONDS]", "Makes every frame that long; alone, ends that", parseFrameTime},
	{"viewport", "[WIDTH HEIGHT]", "Makes every frame as for a viewport of that size; alone, ends that", parseViewport},
}

// keys are in the order in which HoldLine writes them.
var keys = []struct {
	name string
	in   func(*entity.Controls) *bool
}{
	{"forward", func(c *entity.Controls) *bool { return &c.Forward }},
	{"backward", func(c *entity.Controls) *bool { return &c.Backward }},
	{"turn_left", func(c *entity.Controls) *bool { return &c.TurnLeft }},
	{"turn_right", func(c *entity.Controls) *bool { return &c.TurnRight }},
	{"step_left", func(c *entity.Controls) *bool { return &c.StepLeft }},
	{"step_right", func(c *entity.Controls) *bool { return &c.StepRight }},
	{"walk", func(c *entity.Controls) *bool { return &c.Walk }},
	{"jump", func(c *entity.Controls) *bool { return &c.Jump }},
	{"stop", func(c *entity.Controls) *bool { return &c.Stop }},
	{"autorun", func(c *entity.Controls) *bool { return &c.Autorun }},
}

// postures are by entity.Posture.
var postures = []string{"none", "stand", "crouch", "sit", "lie"}

// HoldLine is the line that holds some keys. The mouse's turn is not among them.
func HoldLine(controls entity.Controls) string {
	words := []string{"hold"}
	for _, key := range keys {
		if *key.in(&controls) {
			words = append(words, key.name)
		}
	}
	if int(controls.Posture) < len(postures) && (controls.Posture != 0 || len(words) == 1) {
		words = append(words, postures[controls.Posture])
	}
	return strings.Join(words, " ")
}

func parseKeys(words []string) (controls entity.Controls, err error) {
	var names []string
	for _, key := range keys {
		names = append(names, key.name)
	}
	names = append(names, postures...)
	for _, word := range words {
		switch i := slices.Index(names, word); {
		case i < 0:
			return controls, fmt.Errorf("%.40q is not one of %s%s", word, strings.Join(names, ", "), plaintext.Suggest(word, names))
		case i < len(keys):
			*keys[i].in(&controls) = true
		default:
			controls.Posture = entity.Posture(i - len(keys))
		}
	}
	return controls, nil
}

func parseHold(args string) (action Action, err error) {
	words, frames := fields(strings.ToLower(args)), 0
	if n := len(words); n > 1 && strings.Trim(words[n-1], "-.0123456789") == "" {
		if frames, err = argument.Count(words[n-1], "FRAMES", 1, maxSteps); err != nil {
			return nil, err
		}
		words = words[:n-1]
	}
	if len(words) == 0 {
		return nil, errUsage
	}
	controls, err := parseKeys(words)
	return standIn(func(_ *Session, scripted *host.Scripted) Wait {
		scripted.Hands.Controls, scripted.HeldFor = controls, frames
		return func(*frame.Snapshot) (bool, error) { return scripted.HeldFor == 0, nil }
	}), err
}

// standIn is the action of a word that changes the causes of new frames, of which a recording has none.
func standIn(change func(*Session, *host.Scripted) Wait) Action {
	return func(s *Session) (Wait, error) {
		if s.Host.Replaying() {
			return nil, host.ErrReplaying
		}
		return change(s, s.Host.Scripted()), nil
	}
}

func nextFrame(s *Session) Wait {
	given := s.Host.Latest().Frame
	return func(now *frame.Snapshot) (bool, error) { return now.Frame != given, nil }
}

func parseLook(args string) (action Action, err error) {
	const most = 3600
	words := fields(strings.ToLower(args))
	look := frame.Look{Reset: len(words) > 0 && words[0] == "reset"}
	if look.Reset {
		words = words[1:]
	}
	parts := []*float32{&look.Swing, &look.Tilt, &look.Zoom}
	if len(words) == 0 && !look.Reset || len(words) > len(parts) {
		return nil, errUsage
	}
	for i, word := range words {
		if *parts[i], err = parseNumber(word, []string{"SWING", "TILT", "ZOOM"}[i], -most, most); err != nil {
			return nil, err
		}
	}
	return standIn(func(s *Session, scripted *host.Scripted) Wait {
		scripted.Hands.Look = look
		return nextFrame(s)
	}), nil
}

func parseTurn(args string) (Action, error) {
	if len(fields(args)) != 1 {
		return nil, errUsage
	}
	degrees, err := parseNumber(fields(args)[0], "DEGREES", -3600, 3600)
	return standIn(func(s *Session, scripted *host.Scripted) Wait {
		scripted.Hands.Controls.MouseTurn = degrees
		return nextFrame(s)
	}), err
}

func parseFrameTime(args string) (Action, error) {
	const shortest, longest = 0.001, 10_000 // milliseconds
	words := fields(strings.ToLower(args))
	if len(words) > 1 {
		return nil, errUsage
	}
	var elapsed time.Duration
	if len(words) == 1 {
		text := strings.TrimSuffix(words[0], "ms")
		ms, err := strconv.ParseFloat(text, 64) // a float32 would lose the nanoseconds
		if err != nil || !(ms >= shortest && ms <= longest) {
			return nil, fmt.Errorf("MILLISECONDS is a number from %v to %v, not %.40q", shortest, longest, text)
		}
		elapsed = time.Duration(math.Round(ms * float64(time.Millisecond)))
	}
	return func(s *Session) (Wait, error) {
		if s.Host.Live() || s.Host.Replaying() {
			return nil, errors.New("only the sandbox's time can be changed")
		}
		s.Host.Scripted().FrameTime = elapsed
		return nil, nil
	}, nil
}

func parseViewport(args string) (action Action, err error) {
	const most = 16384 // pixels
	words := fields(args)
	var size frame.Size
	switch len(words) {
	case 0:
	case 2:
		if size.Width, err = argument.Count(words[0], "WIDTH", 1, most); err == nil {
			size.Height, err = argument.Count(words[1], "HEIGHT", 1, most)
		}
	default:
		return nil, errUsage
	}
	return standIn(func(_ *Session, scripted *host.Scripted) Wait {
		scripted.Hands.Viewport = size
		return nil
	}), err
}
