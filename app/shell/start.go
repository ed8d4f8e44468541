package shell

import (
	"cmp"
	"fmt"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/document"
	"portalscope/app/internal/login"
	"portalscope/app/shell/internal/lobby"
	"portalscope/app/suite"
	"portalscope/layouts"
)

// newGUI reports what is wrong with the options before any window opens.
func newGUI(options Options) (*gui, error) {
	g := assemble(options)
	settings := g.loadPreferences(options)
	g.prefs = settings.Preferences
	g.prefs.Fullscreen = g.prefs.Fullscreen && options.Size == frame.Size{}
	if options.Recording != "" {
		if err := host.CheckRecording(options.Recording); err != nil {
			return nil, err
		}
		settings.Layout = layoutFor(options.Recording)
	}
	if options.Watch != nil && settings.Layout == layouts.Player {
		settings.Layout = layouts.Default // that one hides the workbench
	}
	if options.Launched {
		settings.Layout, g.worlds.inWindow = layouts.Player, true
	}
	layout, err := layouts.Find(cmp.Or(options.Layout, settings.Layout, layouts.Default))
	if err != nil && options.Layout == "" {
		g.news.warn(fmt.Sprintf("%s, line %d: %v", options.Folders.SettingsFile(), lineOfSetting(options.Folders, home.KeyLayout), err))
		layout, err = layouts.Find(layouts.Default)
	}
	if err != nil {
		return nil, err
	}
	g.docks.choose(layout)
	choose := options.World.Server != "" && options.World.Character == ""
	if suite.Is(options.Script) {
		if err := g.tests.read(options); err != nil {
			return nil, err
		}
		choose = false
	} else if g.scripted {
		g.commands.script, err = g.table.Load(options.Script)
		if err != nil {
			return nil, err
		}
		choose = g.commands.script.Chooses
	}
	g.worlds.lobby = lobby.Lobby{Shell: &g.worlds, Folders: options.Folders, Private: g.scripted, Dats: datsFor(&options, settings.Dats)}
	options.World = g.withSavedServer(options.World)
	options.World.Dats = cmp.Or(options.World.Dats, g.worlds.lobby.Dats)
	g.worlds.start(host.Options{
		ReuseFigures: true,
		World:        options.World, Settings: settings.Client, Realtime: true, InTown: !g.scripted, Choose: choose,
		Record: options.Record, Recording: options.Recording, Blackbox: !g.scripted, Goodbyes: options.Folders.Goodbyes(),
		Watch: options.Watch, Follow: options.Follow, Lint: true,
	})
	return g, nil
}

// datsFor chooses the files of the first world. For a launcher they are where the original client's would be.
func datsFor(options *Options, inSettings string) string {
	if options.World.Dats != "" || !options.Launched {
		return cmp.Or(options.World.Dats, inSettings)
	}
	if dir := cmp.Or(login.DatsAtHand(), inSettings); dir != "" {
		return dir
	}
	return cmp.Or(login.FindDats()...)
}

// withSavedServer gives a server of the command line the files and the version that it was saved with.
func (g *gui) withSavedServer(world host.World) host.World {
	if world.Server == "" || g.scripted {
		return world
	}
	book, _ := login.Load(g.Folders) // the login screen reports its mistakes
	if saved := book.Find(world.Server); saved != nil {
		world.Dats, world.ClientVersion = cmp.Or(world.Dats, saved.Dats), cmp.Or(world.ClientVersion, saved.ClientVersion)
	}
	return world
}

// loadPreferences gives a script only the DAT folder, so that it runs the same for everyone.
func (g *gui) loadPreferences(options Options) home.Settings {
	g.keys.keymap = defaultKeymap()
	forScript := home.Settings{Client: frame.DefaultSettings(), Preferences: home.DefaultPreferences()}
	if options.Layout == layouts.Player {
		forScript = home.DefaultSettings() // with the camera that a player has
	}
	if g.scripted && options.World.Dats != "" {
		return forScript
	}
	settings, problems := g.Folders.LoadSettings()
	if g.scripted {
		forScript.Dats = settings.Dats
		settings = forScript
	} else {
		g.docks.store = &layouts.Store{Dir: g.Folders.Layouts()}
		problems = append(problems, g.keys.load(g.Folders, g.table)...)
		problems = append(problems, g.memory.load()...)
	}
	for _, problem := range problems {
		g.news.warn(problem)
	}
	return settings
}

// lineOfSetting is for a mistake that only the window can tell.
func lineOfSetting(folders home.Folders, key string) (line int) {
	document.File{Path: folders.SettingsFile()}.Read(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			if strings.EqualFold(e.Key, key) {
				line = e.Line
			}
		}
	})
	return line
}
