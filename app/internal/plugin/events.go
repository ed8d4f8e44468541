package plugin

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/star"
)

// Hooks are the functions that a plug-in may have, and the parameter that each takes, if any.
var Hooks = map[string]string{
	"on_start": "", "on_frame": "", "on_second": "", "on_arrive": "", "on_chat": "line", "on_seen": "object", "on_open": "container", "pane": "",
}

const commandPrefix = "command_"

func (r *run) findHooks() error {
	r.hooks = map[string]star.Function{}
	for _, fn := range r.Functions("") {
		parameter, isHook := Hooks[fn.Short]
		command, isCommand := strings.CutPrefix(fn.Short, commandPrefix)
		switch {
		case isCommand && !isFree(strings.ToLower(command)):
			return r.Blame(fn.Function, fmt.Errorf("/%s is the game's own command", command))
		case isCommand && fn.NumParams() > 1:
			return r.Blame(fn.Function, fmt.Errorf("write it as: def %s(words)", fn.Short))
		case isHook && fn.NumParams() != min(len(parameter), 1):
			return r.Blame(fn.Function, fmt.Errorf("write it as: def %s(%s)", fn.Short, parameter))
		case isHook || isCommand:
			r.hooks[strings.ToLower(fn.Short)] = fn
		case strings.HasPrefix(fn.Short, "on_"):
			known := slices.Sorted(maps.Keys(Hooks))
			return r.Blame(fn.Function, fmt.Errorf("there is no event %s%s", fn.Short, plaintext.Suggest(fn.Short, known)))
		}
	}
	return nil
}

func (r *run) has(hook string) bool { return r.hooks[hook].Function != nil }

func (p *Plugin) wantsObjects() bool { return p.run != nil && p.run.has("on_seen") }

func (r *run) raise(hook string, args ...starlark.Value) {
	if r.has(hook) {
		r.call(r.hooks[hook].Function, args...)
	}
}

// tick is raise for an event that is left out while the last of its kind is still being handled.
func (r *run) tick(hook string) {
	if r.has(hook) && r.queueOf(r.hooks[hook].Function) == nil {
		r.raise(hook)
	}
}

func (p *Plugin) raiseEvents(before, now *frame.Snapshot) {
	r, first := p.run, !p.run.started
	if r.started = true; first {
		r.raise("on_start")
		// All that is there is new to it, but for what was said.
		before = &frame.Snapshot{Chat: now.Chat, Time: now.Time - time.Second}
	}
	if before.Teleport.InTransit && !now.Teleport.InTransit {
		r.raise("on_arrive")
	}
	if r.has("on_seen") {
		r.raiseSeen(before, now)
	}
	if r.has("on_chat") {
		p.raiseChat(now.Chat.Lines[max(0, len(now.Chat.Lines)-max(0, now.Chat.Count-before.Chat.Count)):])
	}
	// A container's items are described after it has opened.
	if open := now.Container; open.ID != r.opened && (open.ID == 0 || !now.Inventory.Partial && now.Entities.Backlog == 0) {
		if r.opened = open.ID; open.ID != 0 {
			r.raise("on_open", star.Of(open))
		}
	}
	if first || now.Time/time.Second != before.Time/time.Second {
		r.tick("on_second")
	}
	r.tick("on_frame")
}

func (r *run) raiseSeen(before, now *frame.Snapshot) {
	for i := range now.Entities.Objects {
		o := &now.Entities.Objects[i]
		if !star.Stands(now, o) {
			continue
		}
		if was := before.Entities.Find(o.ID); was == nil || !star.Stands(now, was) {
			r.raise("on_seen", star.Object(now, o))
		}
	}
}

// line is one of the chat's.
type line struct{ Text, Kind, Speaker string }

var lineKinds = map[frame.LineKind]string{
	frame.LineSystem: "system", frame.LineSpeech: "speech", frame.LineEmote: "emote", frame.LineTell: "tell",
	frame.LineFellowship: "fellowship", frame.LineAllegiance: "allegiance", frame.LineRoom: "room",
	frame.LineHit: "combat", frame.LineHurt: "combat", frame.LineMagic: "magic", frame.LineAdvancement: "advancement",
}

// confidences are the private lines that the user can let a plug-in see. The rest, such as a server's answers about an account, none ever does.
var confidences = []frame.LineKind{frame.LineTell, frame.LineFellowship, frame.LineAllegiance}

func (p *Plugin) raiseChat(fresh []frame.Line) {
	for _, l := range fresh {
		confided := slices.Contains(confidences, l.Kind())
		if confided && p.tells || !confided && !l.Private {
			p.run.raise("on_chat", star.Of(line{p.set.host.RevealToPlugin(l), lineKinds[l.Kind()], l.From}))
		}
	}
}
