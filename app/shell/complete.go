package shell

import (
	"maps"
	"slices"
	"strings"

	"portalscope/app/check"
	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/setting"
	"portalscope/app/script"
	"portalscope/layouts"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// complete extends a line as far as all its possible endings agree, and lists those.
func (g *gui) complete(line string) (completed string, choices []string) {
	done, partial, candidates := g.candidates(line)
	choices = slice.Filter(candidates, func(candidate string) bool {
		return len(candidate) >= len(partial) && strings.EqualFold(candidate[:len(partial)], partial)
	})
	slices.Sort(choices)
	switch choices = slices.Compact(choices); len(choices) {
	case 0:
		return line, nil
	case 1:
		return done + choices[0] + " ", choices
	}
	first, last, shared := []rune(choices[0]), []rune(choices[len(choices)-1]), 0
	for shared < min(len(first), len(last)) && first[shared] == last[shared] {
		shared++
	}
	if common := string(first[:shared]); len(common) > len(partial) {
		return done + common, choices
	}
	return line, choices
}

// candidates splits a line before the part that is being typed, and lists what that could be.
func (g *gui) candidates(line string) (done, partial string, candidates []string) {
	word, args, hasArgs := strings.Cut(line, " ")
	if !hasArgs {
		return "", line, slice.Map(g.table.Words(), func(w script.Word) string { return w.Name })
	}
	now := g.host.Shown()
	switch strings.ToLower(word) {
	case "recall":
		candidates = slice.Map(recalls, func(r recall) string { return r.word })
	case "layout":
		candidates = append(slice.Map(layouts.All(), func(l layouts.Layout) string { return l.Name }), "reset")
	case "panel", "close":
		candidates = slice.Map(g.docks.windows, func(w *dockWindow) string { return w.name })
	case "toggle":
		candidates = slices.Collect(maps.Keys(g.toggles()))
	case "settings":
		candidates = slice.Map(settingsTabs, strings.ToLower)
	case "fault":
		candidates = slice.Map(script.FaultKinds(), func(k script.FaultKind) string { return k.Name })
	case "allow", "check":
		candidates = slice.Map(check.All(), func(c check.Invariant) string { return string(c.Name) })
	case "use":
		candidates = slice.Map(now.Entities.Objects, func(o frame.Object) string { return o.Name })
	case "enter":
		candidates = slice.Map(now.Login.Characters, func(c msg.Character) string { return c.Name })
	case "set", "keep":
		name, value, hasValue := strings.Cut(args, " ")
		if row, ok := setting.Find(home.AllSettings(), name); ok && hasValue {
			return word + " " + name + " ", value, row.Choices
		}
		candidates = setting.Names(home.AllSettings())
	case "print", "expect", "wait":
		at := 1 + strings.LastIndexAny(line, " (![,")
		return line[:at], line[at:], script.SnapshotNames()
	}
	return word + " ", args, candidates
}
