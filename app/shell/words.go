package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/argument"
	"portalscope/app/script"
)

// words are the commands that need a window.
func (g *gui) words() []script.Word {
	word := func(name, usage, help string, parse func(string) (script.Action, error)) script.Word {
		return script.Word{Name: name, Usage: usage, Help: help, Parse: parse}
	}
	last := len(settingsTabs) - 1
	tabs := strings.ToLower(strings.Join(settingsTabs[:last], ", ") + " and " + settingsTabs[last])
	return []script.Word{
		word("screenshot", "[FILE]", "Saves the window as PNG, once everything in view is drawn", g.shots.parseScreenshotOrDefault),
		word("layout", "NAME", "Changes the layout; reset puts this one back as it was built", script.OneText(g.docks.parseLayout)),
		word("arrange", "DOCKS", "Lays the panels out for this run, as in: bottom 0.4 of Viewport: Timeline, Console", g.docks.parseArrange),
		word("panel", "NAME", "Opens a panel and brings it to the front", script.OneText(g.docks.parsePanel(g.docks.show))),
		word("close", "NAME", "Closes a panel", script.OneText(g.docks.parsePanel(g.docks.hide))),
		word("forward", "[N]", "Pauses, and lets N frames pass", g.commands.parseForward),
		word("toggle", "WHAT", "Switches pause, workbench, fullscreen, hud, names, pointer, first_person or overhead", script.OneText(g.parseToggle)),
		word("interact", "", "Uses the selection, or else the nearest usable object", script.NoArguments(g.view.interact)),
		word("chat", "[TEXT]", "Gives the keyboard to the chat box or the console, with TEXT in it", g.parseChat),
		word("settings", "[TAB]", "Opens or closes the settings window; its tabs are "+tabs, g.settings.parseSettings),
		word("set", "[NAME [VALUE]]", "Changes a setting for this run, or shows one or all", g.settings.parseSet),
		word("keep", "NAME VALUE", "Is set, and also saves the setting for later runs", g.settings.parseKeep),
		word("bind", "KEY [LINE]", "Makes a key give a line, or with none, nothing; reset brings the usual keys back", g.keys.parseBind),
		word("keymap", "[FILE]", "Takes keys from a .keymap file of the original client; with none, asks", g.settings.parseKeymap),
		word("exit", "", "Is quit, but first asks a player who is in the world", script.NoArguments(g.hud.exit)),
		word("open", "[DIR]", "Starts again on a folder of DAT files; sample is the sample world; with none, asks", g.worlds.parseOpen),
		word("login", "", "Shows the login screen", script.NoArguments(atOnce(g.worlds.showLogin))),
		word("replay", "[FILE]", "Leaves the world to look at a recording or a capture; with none, asks", g.worlds.parseReplay),
		word("follow", "WHO", "Turns to another player of the capture or the relay, by character or connection number", script.OneText(g.following.parseFollow)),
		word("report", "[FROM TO]", "Asks for a note, and saves a bug file with it, of these frames if any are given", g.bug.parseReport),
		word("versus", "", "Asks for a second recording, and compares this run with it", script.NoArguments(atOnce(g.worlds.askForSecond))),
		word("regression", "[FILE [EXPR|CHECK]]", "Saves a bug file with a condition, as a test for portalctl verify; alone, asks", g.regression.parseRegression),
		word("doctor", "", "Checks the DAT files and the graphics driver, for a report that can be sent to us", script.NoArguments(g.doctor.start)),
		word("reconnect", "", "Starts again on the same world, or leaves a recording for it", script.NoArguments(g.worlds.reopen(nil))),
	}
}

// needsNoWorld reports whether a line concerns only the window.
func needsNoWorld(line string) bool {
	word, args := argument.Cut(strings.ToLower(line))
	return slices.Contains([]string{"settings", "keep", "bind", "keymap", "screenshot", "plugin", "quit", "exit"}, word) || word == "toggle" && args == "fullscreen"
}

func (g *gui) parseChat(text string) (script.Action, error) {
	text = strings.Trim(text, `"`)
	return atOnce(func() {
		if !g.hud.takeKeyboard(text) {
			g.console.takeKeyboard(text)
		}
	}), nil
}

// atOnce is the action of a word that neither waits nor fails.
func atOnce(do func()) script.Action {
	return func(*script.Session) (script.Wait, error) {
		do()
		return nil, nil
	}
}

func (g *gui) toggles() map[string]script.Action {
	camera := func(mode frame.CameraMode) script.Action {
		return func(s *script.Session) (script.Wait, error) {
			if s.Host.Settings().Camera == mode {
				return g.give(s, "%s", g.cameraLine(frame.Chase))
			}
			return g.give(s, "%s", g.cameraLine(mode))
		}
	}
	return map[string]script.Action{
		"pause": atOnce(func() { g.host.SetPaused(!g.host.Paused()) }),
		"fullscreen": func(s *script.Session) (script.Wait, error) {
			return g.give(s, "keep fullscreen %t", !g.prefs.Fullscreen)
		},
		"names":                   atOnce(func() { g.view.names = !g.view.names }),
		"pointer":                 atOnce(g.togglePointer),
		"hud":                     atOnce(g.hud.toggle),
		"workbench":               atOnce(g.docks.toggleBare),
		string(frame.FirstPerson): camera(frame.FirstPerson),
		string(frame.Overhead):    camera(frame.Overhead),
	}
}

func (g *gui) parseToggle(what string) (script.Action, error) {
	toggles := g.toggles()
	if action := toggles[strings.ToLower(what)]; action != nil {
		return action, nil
	}
	return nil, fmt.Errorf("%.40q is not one of %s", what, strings.Join(slices.Sorted(maps.Keys(toggles)), ", "))
}

func (g *gui) togglePointer() {
	pad := &g.keys.pad
	if pad.pointing = !pad.pointing; pad.pointing {
		g.hud.Notify("The left stick moves the pointer, A clicks and X right-clicks. " + g.keyFor("toggle pointer") + " plays again.")
	}
}
