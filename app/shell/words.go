package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/script"
	"portalscope/layouts"
)

// words are the commands that need a window.
func (b *bench) words() []script.Word {
	word := func(name, usage, help string, parse func(string) (script.Action, error)) script.Word {
		return script.Word{Name: name, Usage: usage, Help: help, Parse: parse}
	}
	last := len(settingsTabs) - 1
	tabs := strings.ToLower(strings.Join(settingsTabs[:last], ", ") + " and " + settingsTabs[last])
	return []script.Word{
		word("screenshot", "[FILE]", "Saves the window as PNG, once everything in view is drawn", b.parseScreenshotOrDefault),
		word("layout", "NAME", "Changes the layout; reset puts this one back as it was built", script.OneText(b.parseLayout)),
		word("panel", "NAME", "Opens a panel and brings it to the front", script.OneText(b.parsePanel(b.desk.show))),
		word("close", "NAME", "Closes a panel", script.OneText(b.parsePanel(b.desk.hide))),
		word("forward", "[N]", "Pauses, and lets N frames pass", b.parseForward),
		word("toggle", "WHAT", "Switches pause, workbench, fullscreen, hud, names, first_person or overhead", script.OneText(b.parseToggle)),
		word("interact", "", "Uses the selection, or else the nearest usable object", script.NoArguments(b.interact)),
		word("chat", "[TEXT]", "Gives the keyboard to the chat box or the console, with TEXT in it", b.parseChat),
		word("settings", "[TAB]", "Opens or closes the settings window; its tabs are "+tabs, b.parseSettings),
		word("set", "[NAME [VALUE]]", "Changes a setting for this run, or shows one or all", b.parseSet),
		word("keep", "NAME VALUE", "Is set, and also saves the setting for later runs", b.parseKeep),
		word("bind", "KEY [LINE]", "Makes a key give a line, or with none, nothing; reset brings the usual keys back", b.parseBind),
		word("open", "[DIR]", "Starts again on a folder of DAT files; sample is the sample world; with none, asks", b.parseOpen),
		word("login", "", "Shows the login screen", script.NoArguments(atOnce(b.showLogin))),
		word("replay", "[FILE]", "Leaves the world to look at a recording or a capture; with none, asks", b.parseReplay),
		word("regression", "[FILE [EXPR|CHECK]]", "Saves a bug file with a condition, as a test for portalctl verify; alone, asks", b.parseRegression),
		word("reconnect", "", "Starts again on the same world, or leaves a recording for it", script.NoArguments(b.reopen(nil))),
	}
}

// needsNoWorld reports whether a line concerns only the window.
func needsNoWorld(line string) bool {
	word, args, _ := strings.Cut(strings.ToLower(line), " ")
	return slices.Contains([]string{"settings", "keep", "bind", "screenshot", "quit"}, word) || word == "toggle" && args == "fullscreen"
}

func (b *bench) parseChat(text string) (script.Action, error) {
	return atOnce(func() { b.startTyping(strings.Trim(text, `"`)) }), nil
}

// atOnce is the action of a word that neither waits nor fails.
func atOnce(do func()) script.Action {
	return func(*script.Session) (script.Wait, error) {
		do()
		return nil, nil
	}
}

// give runs another line as part of a word.
func (b *bench) give(s *script.Session, format string, args ...any) (script.Wait, error) {
	action, err := b.table.Parse(fmt.Sprintf(format, args...))
	if err != nil {
		return nil, err
	}
	return action(s)
}

func (b *bench) parseLayout(name string) (script.Action, error) {
	if strings.EqualFold(name, "reset") {
		return func(*script.Session) (script.Wait, error) { return nil, b.desk.reset() }, nil
	}
	layout, err := layouts.Find(name)
	return func(*script.Session) (script.Wait, error) {
		b.desk.choose(layout)
		return nil, b.keep(home.KeyLayout, layout.Name)
	}, err
}

func (b *bench) parsePanel(do func(*deskWindow)) func(string) (script.Action, error) {
	return func(name string) (script.Action, error) {
		w, err := b.desk.find(name)
		return func(*script.Session) (script.Wait, error) {
			do(w)
			return func(*frame.Snapshot) (bool, error) { return b.desk.settled(), nil }, nil
		}, err
	}
}

func (b *bench) parseForward(args string) (script.Action, error) {
	step, err := b.table.Parse("step " + args)
	return func(s *script.Session) (script.Wait, error) {
		s.Host.SetPaused(true)
		return step(s)
	}, err
}

func (b *bench) toggles() map[string]script.Action {
	camera := func(mode frame.CameraMode) script.Action {
		return func(s *script.Session) (script.Wait, error) {
			if s.Host.Settings().Camera == mode {
				return b.give(s, "set camera %s", frame.Chase)
			}
			return b.give(s, "set camera %s", mode)
		}
	}
	return map[string]script.Action{
		"pause": atOnce(func() { b.host.SetPaused(!b.host.Paused()) }),
		"fullscreen": func(s *script.Session) (script.Wait, error) {
			return b.give(s, "keep fullscreen %t", !b.prefs.Fullscreen)
		},
		"names":                   atOnce(func() { b.view.names = !b.view.names }),
		"hud":                     atOnce(b.toggleHUD),
		"workbench":               atOnce(b.desk.toggleBare),
		string(frame.FirstPerson): camera(frame.FirstPerson),
		string(frame.Overhead):    camera(frame.Overhead),
	}
}

func (b *bench) parseToggle(what string) (script.Action, error) {
	toggles := b.toggles()
	if action := toggles[strings.ToLower(what)]; action != nil {
		return action, nil
	}
	return nil, fmt.Errorf("%.40q is not one of %s", what, strings.Join(slices.Sorted(maps.Keys(toggles)), ", "))
}

func (b *bench) interact(s *script.Session) (script.Wait, error) {
	if s.Host.Latest().Target.ID != 0 {
		return b.give(s, "use")
	}
	target := usableNear(s.Host.Latest(), b.context.Selected.Object)
	if target == nil {
		return nil, fmt.Errorf("there is nothing to use within %d m", reach)
	}
	return b.give(s, "use %v", target.ID)
}

// sampleWord stands for the sample world where a folder is asked for.
const sampleWord = "sample"

func (b *bench) parseOpen(args string) (script.Action, error) {
	if args == "" {
		return atOnce(func() { b.lobby.AskForFolder(b.opened.World.Dats, "") }), nil
	}
	return script.OneText(func(dir string) (script.Action, error) {
		if dir == sampleWord {
			dir = ""
		}
		return b.reopen(&dir), nil
	})(args)
}

// reopen starts again, on other DAT files if dats is not nil.
func (b *bench) reopen(dats *string) script.Action {
	return func(*script.Session) (script.Wait, error) {
		world := b.opened.World
		if dats != nil {
			world.Dats, world.Start = *dats, ""
		}
		return nil, doorway{b}.Open(world, b.opened.Choose)
	}
}

func (b *bench) showLogin() {
	b.lobby.LogIn(b.opened.World)
	b.desk.age = 0 // a screenshot waits for the screen
}
