package panels

import (
	"errors"
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
	"portalscope/world"
)

// tour is a card over the viewport that plants the slow apply and leads the way to it.
// It only gives lines that the user could type.
type tour struct {
	open     bool
	step     int
	started  bool // this step's lines have been given
	transits int  // how many there had been by then
	home     world.Position
	settings frame.Settings // the user's own, to be put back
	planted  bool
}

type tourStep struct {
	title, button string
	text          func(*Context) string
	lines         func(*tour, *Context) []string
	done          func(*tour, *Context) bool
}

func tourText(text string) func(*Context) string { return func(*Context) string { return text } }

func tourArrived(p *tour, c *Context) bool {
	return c.Now.Teleport.Count > p.transits && !c.Now.Teleport.InTransit
}

func tourStopped(_ *tour, c *Context) bool { return c.Host.Paused() && !c.Host.Searching() }

func tourAtOnce(*tour, *Context) bool { return true }

var tourSteps = []tourStep{
	{
		"Trace a bug", "Plant it and teleport",
		tourText("Portalscope can explain and repeat every frame. To see how, let it plant a real bug in its own streaming, and then find the cause. Watch how long the tunnel lasts."),
		func(p *tour, c *Context) []string {
			p.home, p.settings, p.planted = c.Now.Player.Body.Position, c.Now.Settings, true
			// Half the window is ahead of the destination. This takes about 3 s at any frame rate.
			const ahead, wanted = 17 * 17 / 2, 3 * time.Second
			budget := 1 + ahead*min(c.Now.Elapsed, time.Second/10)/wanted
			return []string{
				"resume", "set priority_lane off", fmt.Sprintf("set apply_budget %d", int(budget)), "set hold on", "set far_radius 8",
				"teleport " + furthestPlace(c).String(),
			}
		},
		tourArrived,
	},
	{
		"The symptom", "Go back to the bad frame",
		func(c *Context) string {
			marks := &c.Now.Teleport.Current.Marks
			return fmt.Sprintf("That teleport took %s, as if the town were slow to load. But an invariant broke on the way, and every frame is recorded. So set a breakpoint on it and run backwards.",
				ui.Millis(marks[frame.StageControl].At-marks[frame.StageMessage].At))
		},
		func(*tour, *Context) []string {
			return []string{"break apply", "reverse", "panel Streaming", "panel Teleport"}
		},
		tourStopped,
	},
	{
		"The cause", "Mend it and teleport back",
		func(c *Context) string {
			return fmt.Sprintf("Every panel now shows frame %d. The Teleport panel's waterfall has a short build and then %d frames of waiting in the outbox, where Streaming shows %d more landblocks. The town was not slow to build: it was standing in a queue.",
				c.Now.Frame, c.Now.Teleport.OutboxFrames, c.Now.Stream.Outbox)
		},
		func(p *tour, c *Context) []string {
			return append(p.unplant(c), "resume", "teleport "+p.home.String())
		},
		tourArrived,
	},
	{
		"Mended", "Ask the whole run",
		func(c *Context) string {
			return c.Now.Teleport.Sentence + "\n\nSo far each panel has explained one frame. The qa layout answers when."
		},
		func(*tour, *Context) []string { return []string{"layout qa", "plot default", "changes teleport.phase"} },
		tourAtOnce,
	},
	{
		"The timeline", "Go to the phase's last change",
		tourText("Each lane below is an expression over the whole run. The slow teleport is the long Holding, over a hill of stream.outbox. " +
			"Right-click a value in any panel to plot it, or click a room to see when it was drawn, and why not."),
		func(*tour, *Context) []string { return []string{"last teleport.phase"} },
		tourStopped,
	},
	{
		"Keep what you found", "Bookmark it and finish",
		tourText("Findings lists every such change. Bookmark the frames that matter, and save a bug file: it opens on anyone's machine as you left it. " +
			"The Faults panel has more bugs to plant."),
		func(*tour, *Context) []string { return []string{"mark The mended teleport ends", "resume"} },
		tourAtOnce,
	},
}

// firstTimelineStep is the first in the qa layout, where the card must leave the Timeline free.
const firstTimelineStep = 4

// unplant undoes whatever the tour has changed.
func (p *tour) unplant(c *Context) (lines []string) {
	if !p.planted {
		return nil
	}
	p.planted = false
	for _, name := range []string{"priority_lane", "apply_budget", "hold", "far_radius"} {
		setting, _ := frame.FindSetting(name)
		lines = append(lines, "set "+name+" "+setting.Get(p.settings))
	}
	for i, point := range c.Host.Breakpoints() {
		if point.Text == "apply" {
			return append(lines, fmt.Sprint("unbreak ", i+1))
		}
	}
	return lines
}

// furthestPlace is an outdoor place so far away that all of it has to be loaded, or else nowhere.
func furthestPlace(c *Context) (best world.Position) {
	const beyondTheWindow = 20
	here, furthest := c.Now.Player.Cell.Landblock(), beyondTheWindow
	for _, place := range c.Host.Places() {
		if d := place.Location.Cell.Landblock().Distance(here); place.Location.Cell.Outdoors() && d > furthest {
			best, furthest = place.Location.Position, d
		}
	}
	return best
}

func (p *tour) word() script.Word {
	return script.Word{Name: "tour", Help: "Leads from the symptom of a planted bug to its cause", Parse: script.NoArguments(func(s *script.Session) (script.Wait, error) {
		if len(s.Host.Places()) == 0 {
			return nil, errors.New(`the tour needs the sample world: type "open sample" first`)
		}
		p.open = true
		return nil, nil
	})}
}

func (p *tour) draw(c *Context) {
	if p.started && tourSteps[p.step].done(p, c) {
		p.step, p.started = p.step+1, false
	}
	if p.step == len(tourSteps) || len(c.Host.Places()) == 0 {
		*p = tour{}
	}
	if !p.open {
		return
	}
	screen, down := imgui.MainViewport(), float32(0.66)
	if p.step >= firstTimelineStep {
		down = 0.48
	}
	imgui.SetNextWindowPosV(ui.V(screen.WorkCenter().X, screen.WorkPos().Y+screen.WorkSize().Y*down), imgui.CondAlways, ui.V(0.5, 0.8))
	imgui.SetNextWindowSize(ui.V(ui.Px(460), 0))
	imgui.BeginV("Tour", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoNav)
	p.drawStep(c)
	imgui.End()
}

func (p *tour) drawStep(c *Context) {
	step := tourSteps[p.step]
	ui.With(ui.Large, func() { ui.Text(step.title) })
	imgui.SameLine()
	ui.Dim(fmt.Sprintf("%d of %d", p.step+1, len(tourSteps)))
	if p.started {
		ui.Wrapped(ui.Muted, "Watch the panels.")
	} else {
		ui.Wrapped(ui.Ink, step.text(c))
	}
	imgui.Spacing()

	var lines []string
	ui.Disabled(p.started || !c.inWorld() || p.step == 0 && furthestPlace(c).Cell == 0 || c.Now.Teleport.InTransit && !c.Host.Paused(), func() {
		if ui.Primary(step.button, "") {
			lines, p.started, p.transits = step.lines(p, c), true, c.Now.Teleport.Count
		}
	})
	ui.Beside(ui.ButtonWidth("Leave the tour"))
	if p.step < len(tourSteps)-1 && ui.Button("Leave the tour", "It stays in the Help menu") {
		lines = append(p.unplant(c), "resume")
		*p = tour{}
	}
	for _, line := range lines {
		c.Run(line)
	}
}
