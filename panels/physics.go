package panels

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/physics"
	"portalscope/world"
)

func init() {
	register(kind{"Physics", "What the body stands on and touches, and each step of its last sweep", func() view {
		return &physicsPanel{collisionOverlay: collisionOverlay{reach: 8}}
	}})
}

type physicsPanel struct{ collisionOverlay }

func (p *physicsPanel) Draw(c *Context) {
	if !c.inWorld() {
		ui.Empty("There is no body until the player is in the world.")
		return
	}
	p.drawSwitches(c)
	drawBodyFacts(c)
	ui.Heading("Last sweep", "The newest that tried to move the body. It is cut into steps no longer than the body's radius.")
	drawSweepHistory(c)
	if sweep := &c.Now.Player.Sweep; len(sweep.Steps) == 0 {
		ui.Dim("The body has not tried to move.")
	} else {
		c.Sentence(ui.Ink, sweepSentence(c.Now))
		drawSweepSteps(c, sweep)
	}
}

func slopeDegrees(normalZ float32) float64 {
	return math.Acos(float64(min(max(normalZ, -1), 1))) * 180 / math.Pi
}

func drawBodyFacts(c *Context) {
	player := &c.Now.Player
	body, contact := &player.Body, &player.Body.Contact
	ui.Facts("body", 1, func() {
		ui.ValueFact("Body", "Its cell is the one that holds the centre of its lowest sphere", "player.cell")
		c.placeText(body.Position)

		ui.ValueFact("Contact", "The surface that it rests or slides on", "player.grounded")
		switch {
		case player.Still:
			ui.Chip(ui.Warn, "held still")
		case body.Grounded():
			ui.Chip(ui.Good, "standing")
		case contact.Touching():
			ui.Chip(ui.Warn, "sliding")
		default:
			ui.Chip(ui.Violet, "in the air")
		}
		if contact.Touching() {
			imgui.SameLine()
			ui.Text(fmt.Sprintf("on %v in", contact.Surface))
			imgui.SameLine()
			c.cellLink(contact.Cell)
			ui.Fact("Plane", "Its normal and its distance from the landblock's origin")
			ui.Text(fmt.Sprintf("%s,  d %.2f", vectorText(contact.Plane.N), contact.Plane.D))
			ui.Fact("Slope", "")
			ui.Text(fmt.Sprintf("%.1f°", slopeDegrees(contact.Plane.N.Z)))
			imgui.SameLine()
			ui.Dim(fmt.Sprintf("walkable up to %.1f°", slopeDegrees(physics.WalkableZ)))
		}
		if body.Velocity != (world.Vec3{}) {
			ui.ValueFact("Velocity", "Of a jump, a fall or a skid, in metres a second. Walking is motion from the animation, and not in it.", "player.velocity")
			ui.Text(vectorText(body.Velocity))
		}
		if body.Sliding != (world.Vec3{}) {
			ui.Fact("Against", "The level part of the normal of what it last ran into. The next sweep is turned along it.")
			ui.Text(vectorText(body.Sliding))
		}

		ui.Fact("Touches", "Every cell that its spheres reach into. It collides with what any of them holds.")
		for i, cell := range player.Cells {
			flow(i, ui.Px(80))
			c.cellLink(cell)
		}
		if len(player.Cells) == 0 {
			ui.Colored(ui.Warn, "no loaded cell")
		}
	})
}

// obstructs tells a hit that was in the body's way from the ground that it merely follows.
func obstructs(h physics.Hit) bool { return h.While == "moving" && h.Effect != "adjusted" }

func sweepColor(sweep *physics.Trace) ui.Color {
	switch {
	case slices.ContainsFunc(sweep.Hits, obstructs):
		return ui.Bad
	case len(sweep.Steps) > 0 && !sweep.Steps[len(sweep.Steps)-1].Contact.Touching():
		return ui.Violet
	}
	return ui.Good
}

// freshSweep is the sweep that a frame of the history made, or nil if it kept an older one.
func freshSweep(history []*frame.Snapshot, i int) *physics.Trace {
	sweep := &history[i].Player.Sweep
	if i == 0 || len(sweep.Steps) == 0 {
		return nil
	}
	if before := &history[i-1].Player.Sweep; before.From == sweep.From && before.Offset == sweep.Offset {
		return nil
	}
	return sweep
}

func drawSweepHistory(c *Context) {
	c.plotHistory(ui.Bars{
		ID: "sweeps", Size: ui.V(0, ui.Px(30)), Floor: 0.1,
		Value: func(i int) float32 {
			if sweep := freshSweep(c.History, i); sweep != nil {
				return sweep.Offset.Len()
			}
			return 0
		},
		Color: func(i int) ui.Color { return sweepColor(&c.History[i].Player.Sweep) },
		Tip: func(i int) string {
			text := "No new sweep."
			if freshSweep(c.History, i) != nil {
				text = sweepSentence(c.History[i])
			}
			return fmt.Sprintf("Frame %d. %s\nRed was obstructed, violet in the air. Click to pause here.", c.History[i].Frame, text)
		},
	})
}

func sweepSentence(now *frame.Snapshot) string {
	sweep := &now.Player.Sweep
	moved := sweep.Steps[len(sweep.Steps)-1].End.Sub(sweep.From.Origin).Len()
	text := fmt.Sprintf("Asked for %.3f m and moved %.3f m, in %s.", sweep.Offset.Len(), moved, ui.Count(len(sweep.Steps), "step"))
	if sweep.Offset == (world.Vec3{}) {
		text = fmt.Sprintf("A placement, which moved the body %.3f m.", moved)
	}
	if i := slices.IndexFunc(sweep.Hits, obstructs); i >= 0 {
		text += " In the way: " + hitSubject(now, sweep.Hits[i]) + "."
	}
	return text + pick(sweep.Truncated, " Only part of it was recorded.", "")
}

func hitSubject(now *frame.Snapshot, h physics.Hit) string {
	switch object := now.Entities.Find(h.Object); {
	case object != nil:
		return object.Name + " " + h.Object.String()
	case h.Object != 0:
		return fmt.Sprint("object ", h.Object)
	case h.Model != 0:
		return fmt.Sprint(h.What, " ", h.Model)
	}
	return fmt.Sprint(h.What, " ", h.Cell)
}

// drawSweepSteps lists each step, and under it what it hit.
func drawSweepSteps(c *Context, sweep *physics.Trace) {
	var rows []func()
	for i, step := range sweep.Steps {
		rows = append(rows, func() { drawSweepStep(c, i, step) })
		// A step that is wedged tries the same things many times over.
		times := map[physics.Hit]int{}
		for _, hit := range sweep.Hits {
			like := hit
			if like.At, like.Normal = (world.Vec3{}), (world.Vec3{}); hit.Step != i {
				continue
			}
			if times[like]++; times[like] == 1 {
				rows = append(rows, func() { drawSweepHit(c, hit, times[like]) })
			}
		}
	}
	ui.Table{ID: "steps", Rows: len(rows), Columns: []ui.Column{
		{Title: "Step", Fit: "00", Help: "Under each step is what it hit. Point at a row for its figures."},
		{Title: "What happened"},
		{Title: "Where, or what", Fit: "0x00000000"},
	}}.Draw(func(i int) { rows[i]() })
}

func drawSweepStep(c *Context, i int, step physics.Step) {
	ui.Code(ui.Muted, strconv.Itoa(i+1))
	ui.Next()
	if step.Accepted {
		ui.Text(fmt.Sprintf("moved %.3f m, %s", step.End.Sub(step.From).Len(), pick(step.Contact.Touching(), "on "+step.Contact.Surface.String(), "in the air")))
	} else {
		ui.Colored(ui.Bad, "refused")
	}
	ui.Tip(fmt.Sprintf("From %s\nAimed at %s\nEnded at %s", vectorText(step.From), vectorText(step.Aim), vectorText(step.End)))
	ui.Next()
	c.cellLink(step.Cell)
}

func drawSweepHit(c *Context, hit physics.Hit, times int) {
	color, what := ui.Muted, hit.What
	if obstructs(hit) {
		color = ui.Bad
	}
	if object := c.Now.Entities.Find(hit.Object); object != nil {
		what = object.Name
	}
	ui.Next()
	ui.Dot(color, color, fmt.Sprintf("%s: %s while %s", what, hit.Effect, hit.While)+pick(times > 1, fmt.Sprintf(" ×%d", times), ""))
	ui.Tip(fmt.Sprintf("%s, in cell %v\nThe body was then at %s\nNormal %s", hitSubject(c.Now, hit), hit.Cell, vectorText(hit.At), vectorText(hit.Normal)))
	switch ui.Next(); {
	case hit.Object != 0:
		c.objectLink(hit.Object)
	case hit.Model != 0:
		c.recordLink(hit.Model)
	default:
		c.cellLink(hit.Cell)
	}
}
