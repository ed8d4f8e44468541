package shell

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/layouts"
	"portalscope/panels"
	"portalscope/render"
	"portalscope/world/zone"
)

// gui is the window's content: all that needs ImGui and no GL. It joins the parts, none of which knows it.
type gui struct {
	shared
	commands   commands
	worlds     worlds
	docks      docks
	panels     *panels.Set
	console    console
	keys       keyboard
	view       viewport
	hud        hudLayer
	menus      menuBar
	toolbar    toolbar
	following  following
	settings   settingsWindow
	regression regressionCard
	bug        bugCard
	doctor     doctorCard
	shots      screenshots
	tour       tourOffer
	plugins    plugins
	tests      tests
	project    projectWatch
	memory     memory
	diary      diary
	savedAt    time.Time // those two

	layoutChosen bool // on the command line, and so over that of the first file
}

// assemble gives each part what it may touch.
func assemble(options Options) *gui {
	g := &gui{panels: panels.NewSet(), layoutChosen: options.Layout != ""}
	s := &g.shared
	g.shared = shared{
		Context:  panels.Context{Folders: options.Folders, Run: g.commands.run, Failed: g.news.panelFailed},
		scripted: options.Script != "", news: news{notes: options.Notes},
		report: g.commands.report, keyFor: g.keys.keymap.keyFor, masked: g.shots.masked,
	}
	g.commands = commands{shared: s, out: options.Out, tellPlayer: g.hud.tellPlayer}
	g.worlds = worlds{shared: s, docks: &g.docks, commands: &g.commands, view: &g.view, tests: &g.tests}
	g.docks = docks{shared: s, unsaved: map[string]*layouts.Saved{}}
	g.console = console{shared: s, docks: &g.docks, commands: &g.commands, panels: g.panels, complete: g.complete}
	g.keys = keyboard{shared: s, view: &g.view}
	g.view = viewport{shared: s, docks: &g.docks, hud: &g.hud, shots: &g.shots, names: true}
	g.hud = hudLayer{shared: s, docks: &g.docks, diary: &g.diary}
	g.memory, g.diary.shared = memory{shared: s, hud: &g.hud}, s
	g.menus = menuBar{shared: s, docks: &g.docks, hud: &g.hud, view: &g.view}
	g.settings = settingsWindow{shared: s, docks: &g.docks, hud: &g.hud, nextWorld: &g.worlds.opened.Settings}
	g.settings.keyEditor.keys = &g.keys
	g.plugins = plugins{shared: s, keys: &g.keys}
	g.hud.plugins, g.settings.plugins, g.project.shared = &g.plugins, &g.plugins, s
	g.tests = tests{shared: s, commands: &g.commands, worlds: &g.worlds, shots: &g.shots}
	g.plugins.open()
	g.following = following{shared: s, worlds: &g.worlds}
	g.toolbar.following, g.view.following = &g.following, &g.following
	g.regression = regressionCard{shared: s, commands: &g.commands}
	g.doctor.shared = s
	g.toolbar.shared, g.shots.shared, g.tour.shared, g.bug.shared = s, s, s, s

	for _, p := range g.panels.All() {
		g.docks.add(p.Name, p.Help, func() { p.Draw(&g.Context) })
	}
	g.docks.add(consoleWindow, "The log, chat, and a line for commands", func() { g.news.guard(consoleWindow, g.console.draw) })
	parse := func(line string) (script.Action, error) { return g.table.Parse(line) }
	g.table = script.NewTable(slices.Concat(g.words(), g.plugins.words(), g.panels.Words(), g.hud.Words(parse))...)
	return g
}

// attach starts to play in a world that the shell has opened.
func (g *gui) attach(h *host.Host, picture *imgui.TextureRef, driver string) {
	g.host, g.view.picture = h, picture
	g.Host, g.Zones, g.Driver, g.Watching = h, h.Zones(), driver, h.Watching()
	g.news.startWorld()
	g.hud.ForgetIcons()
	g.commands.attach(g.shots.bugPicture, g.viewLines)
	g.plugins.set.Attach(h, g.worlds.opened.World.Server)
	g.tests.attach()
	g.takeUp()
	g.worlds.attach()
}

// detach ends play, and returns the host for the shell to close.
func (g *gui) detach() *host.Host {
	h := g.host
	g.diary.close()
	g.memory.save()
	g.diary.heard, g.memory.restored = 0, false
	g.worlds.lobby.Detach()
	g.commands.detach()
	g.tests.detach()
	g.plugins.set.Attach(nil, "")
	g.project.of = nil
	if h != nil && (h.Replaying() || g.worlds.opened.Recording != "") {
		g.news.lines = nil // a file's console holds only what is about that file
	}
	g.Render = render.Stats{}
	g.host, g.regression.asking, g.view.looking = nil, false, false
	g.bug = bugCard{shared: &g.shared}
	g.doctor.close()
	return h
}

// frame is one frame of the interface, with the game's frame in the middle of it.
func (g *gui) frame() {
	if g.worlds.covered {
		g.docks.age++
	} else {
		g.docks.restore()
	}
	g.view.preparePointer()
	imgui.NewFrame()
	defer imgui.Render()
	defer g.news.guard("Settings", g.settings.draw)
	hands := g.readHands()
	if g.host == nil {
		g.commands.giveQueued()
		g.plugins.update()
		g.worlds.beginLobby()
		g.worlds.drawCover()
		return
	}
	g.console.tick()
	g.commands.giveQueued()
	g.memory.steer(&hands)
	if g.Viewport.TakeHands {
		g.update(frame.Hands{Viewport: hands.Viewport})
	} else {
		g.update(hands)
	}
	g.commands.advance()
	g.tests.advance()
	g.plugins.update()
	g.project.update()
	g.news.take(g.host)
	g.diary.update(time.Now())
	g.following.update()
	g.tour.offer(g.docks.bare)
	g.toolbar.count(imgui.CurrentIO().DeltaTime(), g.host.StepTook())

	g.Zones.Begin(zone.Panels)
	c := &g.Context
	c.Now, c.History = g.host.Shown(), g.host.History()
	c.Messages = g.host.FileMessages()
	wasCovered := g.worlds.covered
	covers := g.worlds.beginLobby()
	if covers || wasCovered { // the docks are restored between frames
		g.worlds.drawCover()
		return
	}
	g.host.Mask(g.masked())
	g.worlds.dropExplainedToasts()
	c.Viewport = g.view.compose(c.Now, g.host.Library(), hands)
	if g.docks.bare && !c.Bare && g.host.Live() && !g.host.Watching() && g.host.Paused() {
		g.Run("resume") // the workbench was put away, and the server has played on
	}
	c.Bare = g.docks.bare
	g.panels.Begin(c)
	if g.docks.bare {
		g.news.guard("Viewport", g.view.drawBare)
	} else {
		g.news.guard("Menu", g.menus.draw)
		g.news.guard("Toolbar", g.toolbar.draw)
		g.docks.draw(func() { g.news.guard("Viewport", g.view.draw) })
	}
	g.worlds.drawScreens()
	g.regression.draw()
	g.bug.draw()
	g.doctor.draw()
	g.plugins.drawQuestion()
	g.host.Mask(false)
	g.memory.note()
	g.saveNowAndThen()
}

// saveNowAndThen bounds what a crash loses of the HUD's layout and of the map.
func (g *gui) saveNowAndThen() {
	const every = 20 * time.Second
	if time.Since(g.savedAt) > every {
		g.savedAt = time.Now()
		g.memory.save()
		g.diary.save()
	}
}

// padPlays reports whether a gamepad's sticks are for the game, and not for a screen or a card that needs the pointer.
func (g *gui) padPlays() bool { return g.host != nil && !g.asking() && !g.hud.WantsKeys() }

// readHands gives the keys to the game, unless a part of the window wants them.
func (g *gui) readHands() frame.Hands {
	hands := frame.Hands{Viewport: g.view.pixels()}
	if g.settings.takesEscape() {
		return hands
	}
	if g.host != nil && !g.typing() && !g.asking() {
		g.keys.readForGame(&hands)
		return hands
	}
	if !g.settings.keyEditor.isLearning() {
		g.keys.readForWindow(g.typing())
	}
	g.keys.release()
	g.view.looking = false
	return hands
}

// asking reports whether a card or a screen of the lobby waits for an answer.
func (g *gui) asking() bool {
	return g.worlds.lobby.HasKeys() || g.worlds.recording.asking || g.regression.asking || g.bug.asking
}

// typing reports whether the keyboard is wanted for something other than bound keys.
func (g *gui) typing() bool {
	return imgui.CurrentIO().WantTextInput() || g.console.wantsKeys() || g.hud.WantsKeys() || g.settings.keyEditor.isLearning()
}

func (g *gui) title() string {
	if g.host == nil {
		return "Portalscope"
	}
	if g.host.Replaying() {
		return oneLine(filepath.Base(g.host.Opened())) + " - Portalscope"
	}
	login := &g.host.Latest().Login
	subject := login.Character + " on " + login.World
	if login.Character == "" {
		subject = string(login.Stage)
	}
	if g.host.Watching() {
		subject = "Watching: " + subject
	}
	return oneLine(subject) + " - Portalscope"
}
