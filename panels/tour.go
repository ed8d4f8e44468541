package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{"Tour", "Two minutes from the symptom of a planted bug to its cause", func() view { return new(tourPanel) }})
}

// tourPanel plants the slow apply and leads the way to it. It only gives lines that the user could type.
type tourPanel struct {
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
	lines         func(*tourPanel, *Context) []string
	done          func(*tourPanel, *Context) bool
}

func tourText(text string) func(*Context) string { return func(*Context) string { return text } }

func tourArrived(p *tourPanel, c *Context) bool {
	return c.Now.Teleport.Count > p.transits && !c.Now.Teleport.InTransit
}

var tourSteps = []tourStep{
	{
		"Hunt a bug", "Plant it and teleport",
		tourText("Portalscope can explain and repeat every frame. To see how, let it plant a real bug in its own streaming, and then find the cause. Watch how long the tunnel lasts."),
		func(p *tourPanel, c *Context) []string {
			p.home, p.settings, p.planted = c.Now.Player.Body.Position, c.Now.Settings, true
			return []string{"resume", "set priority_lane off", "set apply_budget 2", "set hold on", "set far_radius 8", "teleport " + furthestPlace(c).String()}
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
		func(*tourPanel, *Context) []string {
			return []string{"break apply", "reverse", "panel Streaming", "panel Teleport"}
		},
		func(_ *tourPanel, c *Context) bool { return c.Host.Paused() && !c.Host.Searching() },
	},
	{
		"The cause", "Mend it and teleport back",
		func(c *Context) string {
			return fmt.Sprintf("Every panel now shows frame %d. The Teleport panel's waterfall has a short build and then %d frames of waiting in the outbox, where Streaming shows %d more landblocks. The town was not slow to build: it was standing in a queue.",
				c.Now.Frame, c.Now.Teleport.OutboxFrames, c.Now.Stream.Outbox)
		},
		func(p *tourPanel, c *Context) []string {
			return append(p.unplant(c), "resume", "teleport "+p.home.String())
		},
		tourArrived,
	},
	{
		"Mended", "Finish",
		func(c *Context) string {
			return c.Now.Teleport.Sentence + "\n\nWhen you meet a bug of your own, save a bug file: it opens at that very frame on anyone's machine. The qa layout has the timeline, and the Faults panel more bugs to plant."
		},
		func(*tourPanel, *Context) []string { return []string{"close Tour"} },
		func(*tourPanel, *Context) bool { return true },
	},
}

// unplant undoes whatever the tour has changed.
func (p *tourPanel) unplant(c *Context) (lines []string) {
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

func (p *tourPanel) Draw(c *Context) {
	if p.step == 0 && !p.started && (c.Host.Live() || c.Host.Replaying() || c.inWorld() && furthestPlace(c).Cell == 0) {
		ui.Wrapped(ui.Muted, `The tour needs the sample world. Type "open sample" in the console.`)
		return
	}
	if p.started && tourSteps[p.step].done(p, c) {
		p.step, p.started = (p.step+1)%len(tourSteps), false
	}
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
	ui.Disabled(p.started || !c.inWorld() || c.Now.Teleport.InTransit && !c.Host.Paused(), func() {
		if ui.Primary(step.button, "") {
			lines, p.started, p.transits = step.lines(p, c), true, c.Now.Teleport.Count
		}
	})
	ui.Beside(ui.ButtonWidth("Leave the tour"))
	if p.step < len(tourSteps)-1 && ui.Button("Leave the tour", "It stays in the Panels menu") {
		lines = append(p.unplant(c), "resume", "close Tour")
		*p = tourPanel{}
	}
	for _, line := range lines {
		c.Run(line)
	}
}
