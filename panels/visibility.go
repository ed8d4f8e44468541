package panels

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{"Visibility", "Why the selection is or is not drawn, and a second camera to look at the flood with", func() view { return new(visibilityPanel) }})
}

type visibilityPanel struct {
	observer observer
	outlined bool
	without  [len(floodMarks)]bool
	picking  *vis.Point // asked for by the word pick

	asked, complaint string
}

func (p *visibilityPanel) Words() []script.Word {
	return []script.Word{
		{Name: "fly", Usage: "[on|off]", Help: "Freezes the viewer and starts the second camera, or ends both", Parse: p.parseFly},
		{Name: "observe", Usage: observeUsage, Help: "Looks at what the viewer sees through a second camera", Parse: func(args string) (script.Action, error) {
			return p.observer.parse(args, func(on bool) { p.outlined = on })
		}},
		{Name: "outline", Usage: "[KIND] on|off", Help: "Draws the flood over the world, or one kind of it: " + strings.Join(floodMarkNames(), ", "), Parse: p.parseOutline},
		{Name: "pick", Usage: "X Y", Help: "Selects what is at a point of the viewport, in percent from its top left", Parse: p.parsePick},
	}
}

func floodMarkNames() []string {
	return slice.Map(floodMarks[:], func(mark floodMark) string { return mark.name })
}

func (p *visibilityPanel) parseFly(args string) (script.Action, error) {
	how := strings.Join(plainWords(args), " ")
	if how != "" && how != "on" && how != "off" {
		return nil, errors.New("write it as: fly [on|off]")
	}
	return func(s *script.Session) (script.Wait, error) {
		view, verb := &s.Host.Shown().View, frame.DoFreeze
		switch {
		case how == "off" || how == "" && p.away(s.Host.Shown(), s.Host.Paused()):
			p.observer.on, verb = false, frame.DoThaw
		case view.Flood == nil:
			return nil, errors.New("nothing is being drawn")
		default:
			p.observer.takeIn(view, false)
		}
		p.outlined, p.observer.parked = p.observer.on, false
		if s.Host.Do(frame.Command{Verb: verb}) != nil {
			s.Host.SetPaused(p.observer.on) // a recording takes no commands, but a pause holds its viewer as well
			return nil, nil
		}
		given := s.Host.Latest().Frame
		return func(now *frame.Snapshot) (bool, error) { return now.Frame > given || s.Host.Paused(), nil }, nil
	}, nil
}

// away reports whether there is anything for "fly off" to end. A thaw does not show until time runs again.
func (p *visibilityPanel) away(now *frame.Snapshot, paused bool) bool {
	return p.observer.on || now.Viewer.Frozen && !paused
}

func (p *visibilityPanel) parseOutline(args string) (script.Action, error) {
	words := plainWords(args)
	last, mark := len(words)-1, -1
	if last == 1 {
		mark = slices.Index(floodMarkNames(), words[0])
	}
	if last != 0 && mark < 0 || words[last] != "on" && words[last] != "off" {
		return nil, fmt.Errorf("write it as: outline [%s] on|off", strings.Join(floodMarkNames(), "|"))
	}
	return func(*script.Session) (script.Wait, error) {
		on := words[last] == "on"
		if mark >= 0 {
			p.without[mark] = !on
		}
		p.outlined = on || p.outlined && mark >= 0
		return nil, nil
	}, nil
}

func (p *visibilityPanel) parsePick(args string) (script.Action, error) {
	at, ok := plainNumbers(plainWords(args), 100)
	if !ok || len(at) != 2 || at[0] < 0 || at[1] < 0 {
		return nil, errors.New("write it as: pick X Y, each from 0 to 100")
	}
	return func(*script.Session) (script.Wait, error) {
		p.picking = &vis.Point{X: at[0]/50 - 1, Y: 1 - at[1]/50}
		// The selection is given as lines in the next frame, and the panels take one more to fit it.
		frames := 3
		return func(*frame.Snapshot) (bool, error) { frames--; return frames < 0, nil }, nil
	}, nil
}

func (p *visibilityPanel) Always(c *Context) {
	p.observer.work(c, imgui.CurrentIO().DeltaTime())
	if at := p.picking; at != nil {
		p.picking = nil
		selectUnder(c, *at, 0)
	} else if at := c.Viewport.Click; at != nil && !c.Bare {
		selectUnder(c, *at, c.Selected.Object)
	}
	if c.Viewport.Scene.Flood == nil || !p.outlined {
		return
	}
	sketch := newFloodSketch(c)
	for i, mark := range slices.Backward(floodMarks[:]) {
		if !p.without[i] {
			mark.draw(sketch)
		}
	}
	if answer, ok := selectedAnswer(c); ok {
		sketch.trail(answer)
	}
	if f := sight.FindFigure(c.Now, c.Selected.Object); f != nil {
		bounds := world.Box{Min: f.Model.Bounds.Min.Scale(f.Scale), Max: f.Model.Bounds.Max.Scale(f.Scale)}
		sketch.box(f.Position.Cell.Landblock(), Pen{Line: ui.White, OnTop: true}, f.Position.Frame, bounds)
	}
}

// selectUnder selects what is at a point of the picture, unless the click has already chosen an object by its name.
func selectUnder(c *Context, at vis.Point, named world.ObjectID) {
	hit, ok := sight.Pick(c.Now, c.Viewport.Eye(), at)
	if o := c.Now.Entities.Find(named); o != nil {
		hit = sight.Hit{Object: named, Record: o.Setup}
	} else if c.Run("select none"); !ok {
		return
	}
	if hit.Record != 0 {
		c.Runf("select record %v", hit.Record)
	}
	if hit.Object != 0 {
		c.Runf("select object %v", hit.Object)
	} else {
		c.Runf("select cell %v", hit.Cell)
	}
}

// selectedAnswer explains whichever of an object and a cell was selected last.
func selectedAnswer(c *Context) (sight.Answer, bool) {
	switch s := c.Selected; {
	case s.Object != 0 && (s.Cell == 0 || !s.CellLast):
		return sight.Object(c.Now, s.Object), true
	case s.Cell != 0:
		return sight.Cell(c.Now, s.Cell), true
	}
	return sight.Answer{}, false
}

func reasonColor(reason vis.Reason) ui.Color {
	switch reason {
	case vis.ReasonDrawn:
		return ui.Good
	case vis.ReasonClippedAway, vis.ReasonBehindPortal, vis.ReasonNotListed, vis.ReasonOutOfView, vis.ReasonOutOfRange, sight.Carried:
		return ui.Muted
	case vis.ReasonNoMesh, sight.Hidden, sight.Deleted, sight.Expired:
		return ui.Warn
	}
	return ui.Bad
}

func (p *visibilityPanel) Draw(c *Context) {
	if c.Now.View.Flood == nil {
		ui.Empty("There is nothing to explain until the world is drawn.")
		return
	}
	p.drawCameras(c)
	p.drawOutlines(c)
	ui.Heading("Why can't I see this?", "")
	answer, selected := selectedAnswer(c)
	if ui.Field("ask", "A cell id, or an object's name or id", &p.asked, -ui.ButtonWidth("Clear")-ui.Px(8)) {
		p.ask(c)
	}
	imgui.SameLine()
	if ui.Button("Clear", "Selects nothing") {
		p.asked, p.complaint = "", ""
		c.Run("select none")
	}
	if p.complaint != "" {
		ui.Wrapped(ui.Warn, p.complaint)
	}
	if selected {
		drawAnswer(c, answer)
	} else {
		ui.Wrapped(ui.Muted, "Click anything in the viewport, a room on the map, or an id in any panel.")
	}
}

func (p *visibilityPanel) ask(c *Context) {
	answer, err := sight.Explain(c.Now, strings.TrimSpace(p.asked))
	switch p.complaint = ""; {
	case err != nil:
		p.complaint = err.Error() + "."
	case answer.Object != 0:
		c.Runf("select object %v", answer.Object)
	default:
		c.Runf("select cell %v", answer.Cell)
	}
}

func (p *visibilityPanel) drawCameras(c *Context) {
	observing := p.observer.on
	if p.away(c.Now, c.Host.Paused()) {
		if ui.Primary("Back to the viewer", "Thaws the viewer and looks through it again (fly off)") {
			c.Run("fly off")
		}
	} else if ui.Primary("Freeze and fly", "Keeps the viewer where it is, and looks at what it sees through a second camera (fly)") {
		c.Run("fly on")
	}
	ui.Beside(ui.ButtonWidth("From above"))
	c.button("From above", "Puts the second camera over the flood, with north up (observe above)", "observe above")
	ui.Beside(ui.ButtonWidth("Frozen") + ui.Px(16))
	c.switchBox("Frozen", c.Now.Viewer.Frozen, "The viewer stays where it is while the game goes on (freeze)", "freeze")
	if !observing {
		return
	}
	ui.Checkbox("Keys move the player", &p.observer.parked, "Thaw the viewer too, and walk, to watch the flood change")
	if !p.observer.parked {
		ui.Note("W, S and the wheel fly; A, D and the right button turn; Z and C slide; Space and Q rise and sink.")
	}
	if left, _ := ui.Link(p.observer.line(), false); left {
		imgui.SetClipboardText(p.observer.line())
	}
	ui.Tip("Click to copy the line that puts the second camera here")
}

func (p *visibilityPanel) drawOutlines(c *Context) {
	c.switchBox("Outline the flood", p.outlined, "In the viewer's picture or the second camera's (outline on)", "outline")
	if !p.outlined {
		return
	}
	for i, mark := range floodMarks {
		flow(i, ui.ButtonWidth(mark.name)+ui.Px(16))
		c.switchBox(mark.name, !p.without[i], mark.help, "outline "+mark.name)
	}
	ui.Legend(depthLegend()...)
	ui.Legend(verdictLegend()...)
}

func verdictLegend() []ui.Key {
	return []ui.Key{
		{Color: verdictColor(vis.Passed), Text: "passed"}, {Color: verdictColor(vis.ClippedAway), Text: "clipped away"},
		{Color: verdictColor(vis.FacesAway), Text: "faces away"}, {Color: verdictColor(vis.NotListed), Text: "not listed or loaded"},
	}
}

func drawAnswer(c *Context, answer sight.Answer) {
	ui.Chip(reasonColor(answer.Reason), string(answer.Reason))
	if answer.Object == 0 && c.Now.View.Blocks.Room(answer.Cell) != nil {
		imgui.SameLine()
		if left, _ := ui.Link("record", false); left {
			c.Runf("select record %v", dat.ID(answer.Cell))
			c.Run("panel Records")
		}
		ui.Tip("Shows the room's record in the DAT files")
	}
	c.Sentence(ui.Ink, answer.Sentence)
	if len(answer.Path) == 0 {
		return
	}
	ui.Heading("Path from the root", "The portals from the flood's root toward it. If one stopped the flood, it is the last.")
	const id = "0x00000000"
	ui.Table{ID: "path", Rows: len(answer.Path), Height: ui.RowsHeight(len(answer.Path)) + ui.Px(12), Columns: []ui.Column{
		{Title: "From", Fit: id}, {Title: "By", Help: "The portal's number in its room or building", Fit: "00", Right: true}, {Title: "To", Fit: id}, {Title: "Verdict"},
	}}.Draw(func(i int) {
		step := answer.Path[i]
		c.cellLink(step.From)
		ui.Next()
		ui.Right(ui.Ink, strconv.Itoa(step.Portal))
		ui.Next()
		drawBeyond(c, step.To)
		ui.Next()
		ui.Colored(verdictColor(step.Verdict), step.Verdict.String())
	})
}

// drawBeyond shows where a portal leads.
func drawBeyond(c *Context, to world.CellID) {
	if to == 0 {
		ui.Text("outdoors")
	} else {
		c.cellLink(to)
	}
}
