package shell

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/app/shell/internal/lobby"
	"portalscope/layouts"
	"portalscope/panels"
)

// bench is the workbench without its window: all that needs ImGui and no GL.
type bench struct {
	options  Options
	scripted bool // the user's own settings, keys and layouts are neither read nor written

	// wanted is a world that the shell is to open, and opened the last that it was asked for.
	wanted *host.Options
	opened host.Options
	host   *host.Host // nil until a world is open

	leaving  bool            // the shell is to close the world
	progress *lobby.Progress // while a world is being opened
	inWindow bool            // what goes wrong is now put right in the window, and does not end the program
	covered  bool            // a screen of the lobby fills the window

	table    *script.Table
	commands *script.Console
	queued   []string       // lines to give before the next frame
	script   *script.Script // the one from the command line, until it ends
	runner   *script.Runner
	pasted   *script.Runner // lines that were pasted into the console together
	shots    []*shot

	panels  *panels.Set
	context panels.Context
	desk    desk
	console console
	toasts  toasts
	keys    keymap
	view    viewport
	hud     headsUp
	lobby   lobby.Lobby
	timing  timing

	prefs      home.Preferences
	settings   settingsWindow
	recording  recordingChoice
	regression regressionCard
	toured     bool // the tour has been offered, or need not be

	faulty   []string // the guarded parts that have panicked
	finished bool
	failure  error
}

// newBench reports what is wrong with the options before any window opens.
func newBench(options Options) (*bench, error) {
	b := &bench{options: options, scripted: options.Script != "", panels: panels.NewSet()}
	b.context = panels.Context{Folders: options.Folders, Run: b.run, Failed: b.panelFailed}
	b.view.names = true
	b.desk = desk{warn: b.warn, unsaved: map[string]*layouts.Saved{}}
	b.addWindows()
	b.table = script.NewTable(slices.Concat(b.words(), b.panels.Words(), b.hudWords())...)

	settings := b.loadPreferences()
	b.prefs = settings.Preferences
	b.prefs.Fullscreen = b.prefs.Fullscreen && options.Size == frame.Size{}
	if options.Recording != "" {
		if err := host.CheckRecording(options.Recording); err != nil {
			return nil, err
		}
		settings.Layout = recordingLayout
	}
	if options.Launched {
		settings.Layout, b.inWindow = layouts.Player, true
	}
	layout, err := layouts.Find(cmp.Or(options.Layout, settings.Layout, layouts.Default))
	if err != nil && options.Layout == "" {
		b.warn(fmt.Sprintf("%s, line %d: %v", options.Folders.SettingsFile(), lineOfSetting(options.Folders, home.KeyLayout), err))
		layout, err = layouts.Find(layouts.Default)
	}
	if err != nil {
		return nil, err
	}
	b.desk.choose(layout)
	choose := options.World.Server != "" && options.World.Character == ""
	if b.scripted {
		if b.script, err = b.table.Load(options.Script); err != nil {
			return nil, err
		}
		choose = b.script.Chooses
	}
	b.lobby = lobby.Lobby{Shell: doorway{b}, Folders: options.Folders, Private: b.scripted, Dats: datsFor(&options, settings.Dats)}
	options.World = b.withSavedServer(options.World)
	options.World.Dats = cmp.Or(options.World.Dats, b.lobby.Dats)
	b.start(host.Options{
		World: options.World, Settings: settings.Client, Realtime: true, Choose: choose,
		Record: options.Record, Recording: options.Recording, Blackbox: !b.scripted, Goodbyes: options.Folders.Goodbyes(),
	})
	return b, nil
}

func (b *bench) addWindows() {
	for _, p := range b.panels.All() {
		b.desk.add(p.Name, p.Help, func() { p.Draw(&b.context) })
	}
	b.desk.add(consoleWindow, "The log, chat, and a line for commands", func() { b.guard(consoleWindow, b.drawConsole) })
}

func (b *bench) want(options host.Options) { b.wanted, b.opened = &options, options }

// attach starts to play in a world that the shell has opened.
func (b *bench) attach(h *host.Host, picture *imgui.TextureRef, driver string) {
	b.host, b.view.picture = h, picture
	b.context.Host, b.context.Driver = h, driver
	b.console.startWorld()
	b.hud.ForgetIcons()
	session := &script.Session{Host: h, Out: &b.console, Picture: b.bugPicture}
	b.commands = &script.Console{Table: b.table, Session: session}
	if b.script != nil {
		b.runner = b.script.Start(&script.Session{Host: h, Out: io.MultiWriter(b.options.Out, &b.console), Picture: b.bugPicture})
	}
	// A second world must not overwrite the files of the first.
	b.opened.Record, b.opened.World.Capture = "", ""
	b.inWindow = true
	b.lobby.Opened()
}

// detach ends play, and returns the host for the shell to close.
func (b *bench) detach() *host.Host {
	h := b.host
	b.lobby.Detach()
	b.regression.asking = false
	b.host, b.commands, b.runner, b.pasted, b.queued, b.view.looking = nil, nil, nil, nil, nil, false
	return h
}

// frame is one frame of the interface, with the game's frame in the middle of it.
func (b *bench) frame() {
	if b.covered {
		b.desk.age++
	} else {
		b.desk.restore()
	}
	b.view.preparePointer()
	imgui.NewFrame()
	defer imgui.Render()
	defer b.guard("Settings", b.drawSettings)
	if b.host == nil {
		if !b.settings.takesEscape() {
			b.readWindowKeys()
		}
		b.giveQueued()
		b.beginLobby()
		b.drawCover()
		return
	}
	hands := b.readHands()
	b.console.tick()
	b.giveQueued()
	if b.context.Viewport.TakeHands {
		b.host.Update(frame.Hands{Viewport: hands.Viewport})
	} else {
		b.host.Update(hands)
	}
	b.advance()
	b.takeNews(b.host.Latest())
	b.offerTour()
	b.timing.add(imgui.CurrentIO().DeltaTime(), b.host.StepTook())

	c := &b.context
	c.Now, c.History = b.host.Shown(), b.host.History()
	if wasCovered := b.covered; b.beginLobby() || wasCovered { // the desk is restored between frames
		b.drawCover()
		return
	}
	b.host.Mask(b.masked())
	b.dropExplainedToasts()
	c.Viewport = b.view.compose(c.Now, b.host.Library(), hands)
	c.Bare = b.desk.bare
	b.panels.Begin(c)
	if b.desk.bare {
		b.guard("Viewport", b.drawBare)
	} else {
		b.guard("Menu", b.drawMenus)
		b.guard("Toolbar", b.drawToolbar)
		b.desk.draw(func() { b.guard("Viewport", b.drawViewport) })
	}
	b.guard("Login", b.lobby.Draw)
	b.recording.draw(b)
	b.regression.draw(b)
	b.host.Mask(false)
}

// run gives a line before the next frame, so that nothing changes under the panels as they draw.
func (b *bench) run(line string) { b.queued = append(b.queued, line) }

func (b *bench) giveQueued() {
	lines := b.queued
	b.queued = nil
	for _, line := range lines {
		if b.host != nil {
			b.report(b.commands.Run(line))
		} else if needsNoWorld(line) {
			_, err := b.give(&script.Session{Out: &b.console}, "%s", line)
			b.report(err)
		}
	}
}

func (b *bench) advance() {
	for _, err := range b.commands.Advance() {
		b.report(err)
	}
	if b.pasted != nil {
		if done, err := b.pasted.Advance(); done {
			b.pasted = nil
			b.report(err)
		}
	}
	if b.runner != nil {
		if done, err := b.runner.Advance(); done {
			b.runner, b.script = nil, nil
			if b.finished = err != nil; !errors.Is(err, script.ErrQuit) {
				b.failure = err
			}
			b.leaveBugFile(err)
		}
	}
}

func (b *bench) title() string {
	if b.host == nil {
		return "Portalscope"
	}
	login := &b.host.Latest().Login
	subject := login.Character + " on " + login.World
	if login.Character == "" {
		subject = string(login.Stage)
	}
	return oneLine(subject) + " - Portalscope"
}
