package panels

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/sight"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

func init() {
	register(kind{"Objects", "Every id that the server has spoken of, its status, and an inspector for the selected one", func() view {
		return &objectsPanel{wanted: objectQuery{status: anyStatus, nearest: true}, reasons: map[world.ObjectID]vis.Reason{}}
	}})
}

const anyStatus = "any status"

type objectsPanel struct {
	wanted, listed objectQuery
	rows           []objectRow
	reasons        map[world.ObjectID]vis.Reason // of the rows that have been in view since they were listed
	revealed       world.ObjectID
}

// objectQuery is what the rows are made from.
type objectQuery struct {
	text, status string
	nearest      bool
	frame        int
}

type objectRow struct {
	id       world.ObjectID
	name     string
	status   entity.Status
	distance float32 // negative for one that is nowhere
	updated  time.Duration
}

func (p *objectsPanel) Draw(c *Context) {
	if e := &c.Now.Entities; len(e.Objects)+len(e.Absent) == 0 {
		ui.Empty("The server has sent no objects yet.")
		return
	}
	ui.Halves(func() { p.drawList(c) }, func() { inspectObject(c) })
}

func (p *objectsPanel) list(c *Context) {
	// While time runs, a few times a second is as fast as a list can be read.
	const every = time.Second / 5
	if p.wanted.frame = c.Now.Frame; !c.Host.Paused() && len(c.Now.Entities.Objects)+len(c.Now.Entities.Absent) > 50 {
		p.wanted.frame = -1 - int(c.Now.Time/every)
	}
	if p.wanted == p.listed {
		return
	}
	p.listed, p.rows = p.wanted, p.rows[:0]
	clear(p.reasons)
	text := strings.ToLower(strings.TrimSpace(p.wanted.text))
	add := func(row objectRow) {
		if (p.wanted.status == anyStatus || p.wanted.status == row.status.String()) &&
			(text == "" || strings.Contains(strings.ToLower(row.name+" "+row.id.String()), text)) {
			p.rows = append(p.rows, row)
		}
	}
	for _, a := range c.Now.Entities.Absent {
		add(objectRow{a.ID, a.Name, a.Status, -1, a.Updated})
	}
	for i := range c.Now.Entities.Objects {
		o := &c.Now.Entities.Objects[i]
		row := objectRow{o.ID, o.Name, o.Status, -1, o.Updated}
		if sight.Place(c.Now, o).Cell != 0 {
			row.distance = sight.Distance(c.Now, o)
		}
		add(row)
	}
	slices.SortFunc(p.rows, func(a, b objectRow) int {
		switch {
		case (a.distance < 0) != (b.distance < 0):
			return cmp.Compare(b.distance, a.distance)
		case p.wanted.nearest:
			return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.id, b.id))
		}
		return cmp.Compare(a.id, b.id)
	})
}

func (p *objectsPanel) drawList(c *Context) {
	ui.Field("filter", "Name or id", &p.wanted.text, -ui.Px(214))
	statuses := []string{anyStatus}
	for status := range entity.Present + 1 {
		statuses = append(statuses, (entity.Present - status).String())
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(ui.Px(118))
	if status, ok := ui.Combo("status", p.wanted.status, statuses); ok {
		p.wanted.status = status
	}
	imgui.SameLine()
	ui.Checkbox("Nearest", &p.wanted.nearest, "Sorts by distance from the player, and not by id")
	p.list(c)
	n := c.Now.Entities.Counts
	ui.Note(fmt.Sprintf("%d listed. %d created, %d repeated, %d deleted, %d expired; %s for unknown ids.",
		len(p.rows), n.Created, n.Repeated, n.Deleted, n.Expired, ui.Count(n.Unknown, "update")))

	table := ui.Table{ID: "objects", Rows: len(p.rows), Columns: []ui.Column{
		{Title: "Id", Fit: "0x00000000"}, {Title: "Name"},
		{Title: "Status", Help: "Whether it is drawn, or why not", Fit: "behind a portal"},
		{Title: "m", Help: "Metres from the player", Fit: "999", Right: true},
		{Title: "Age", Help: "Since the server last spoke of it. A quiet object is not deleted.", Fit: "9.9 s", Right: true},
	}}
	if id := c.Selected.Object; id != p.revealed {
		p.revealed, table.Reveal = id, 1+slices.IndexFunc(p.rows, func(row objectRow) bool { return row.id == id })
	}
	table.Draw(func(i int) { p.drawRow(c, &p.rows[i]) })
}

func (p *objectsPanel) drawRow(c *Context, row *objectRow) {
	c.row(row.id == c.Selected.Object, "select object %v", row.id)
	if imgui.IsItemActive() {
		p.revealed = row.id // it is in view already
	}
	c.objectLink(row.id)
	ui.Next()
	ui.Text(row.name)
	ui.Next()
	if p.reasons[row.id] == "" {
		p.reasons[row.id] = sight.Object(c.Now, row.id).Reason
	}
	ui.Colored(reasonColor(p.reasons[row.id]), string(p.reasons[row.id]))
	if ui.Next(); row.distance >= 0 {
		ui.Right(ui.Muted, pick(row.distance < 999.5, fmt.Sprintf("%.0f", row.distance), "far"))
	}
	ui.Next()
	ui.Right(ui.Muted, updateAge(c.Now, row.updated))
}

func updateAge(now *frame.Snapshot, updated time.Duration) string {
	switch age := now.Entities.Clock - updated; {
	case age < 9950*time.Millisecond:
		return fmt.Sprintf("%.1f s", age.Seconds())
	case age < 10*time.Minute:
		return fmt.Sprintf("%.0f s", age.Seconds())
	case age < 10*time.Hour:
		return fmt.Sprintf("%.0f m", age.Minutes())
	default:
		return fmt.Sprintf("%.0f h", age.Hours())
	}
}

func inspectObject(c *Context) {
	id := c.Selected.Object
	if id == 0 {
		ui.Empty("Select an object here, on the map or in the viewport.")
		return
	}
	answer, o := sight.Object(c.Now, id), c.Now.Entities.Find(id)
	c.Sentence(ui.Ink, answer.Sentence)
	if o == nil {
		return
	}
	ui.Facts("object", 1, func() {
		ui.Fact("Status", "What the server's messages have made of it")
		ui.Text(fmt.Sprintf("%v, last updated %s ago", o.Status, updateAge(c.Now, o.Updated)))
		if o.Holder != 0 {
			ui.Fact("Held by", "")
			c.objectLink(o.Holder)
		}
		if at := sight.Place(c.Now, o); at.Cell != 0 {
			ui.Fact("Cell", "")
			c.cellLink(at.Cell)
			ui.Fact("At", "Metres east, north and up in the cell's landblock, and its heading")
			ui.Text(fmt.Sprintf("%s, facing %.0f°", shortPosition(at.Origin), at.Rot.Heading()))
		}
		ui.Fact("Class", "The number of its weenie in the server's database")
		ui.Text(fmt.Sprint(o.Class))
		recordFact(c, "Model", o.Setup)
		recordFact(c, "Motions", o.MotionTable)
		ui.Fact("Physics", "")
		ui.Wrapped(ui.Ink, physicsStateText(uint32(o.State)))
		ui.Fact("Flags", "Its description's flags, and how it can be used")
		ui.Code(ui.Ink, fmt.Sprintf("0x%X, usable 0x%X", uint32(o.Flags), o.Usable))
		ui.Fact("Sequences", "Each orders one kind of update: an older one is dropped")
		s := o.Seq
		ui.Wrapped(ui.Ink, fmt.Sprintf("instance %d, position %d, movement %d, state %d, vector %d, teleport %d, control %d, forced %d, visual %d",
			s.Instance, s.Position, s.Movement, s.State, s.Vector, s.Teleport, s.ServerControl, s.ForcePosition, s.Visual))
		if figure := sight.FindFigure(c.Now, id); figure != nil {
			inspectFigure(c, figure)
		}
	})
}

func recordFact(c *Context, label string, ids ...dat.ID) {
	ids = slices.Compact(slices.DeleteFunc(ids, func(id dat.ID) bool { return id == 0 }))
	for i, id := range ids {
		if i == 0 {
			ui.Fact(label, "")
		} else {
			ui.Beside(ui.Px(84))
		}
		c.recordLink(id)
	}
}

func inspectFigure(c *Context, f *land.Figure) {
	ui.Fact("Figure", "As it is handed to the renderer")
	ui.Wrapped(ui.Ink, fmt.Sprintf("%s, scale %.2f, %.0f%% see-through", ui.Count(len(f.Model.Parts), "part"), f.Scale, f.Translucency*100))
	patches := slice.Map(f.Look.SubPalettes, func(sub land.SubPalette) dat.ID { return sub.Palette })
	recordFact(c, "Palettes", append([]dat.ID{f.Look.Palette}, patches...)...)
	recordFact(c, "Textures", slice.Map(f.Look.Textures, func(swap land.TextureSwap) dat.ID { return swap.New })...)
	recordFact(c, "Parts", slice.Map(f.Look.Parts, func(swap land.PartSwap) dat.ID { return swap.GfxObj })...)
	recordFact(c, "Effects", slice.Map(f.Effects, func(effect land.Effect) dat.ID { return effect.Script })...)
}

// physicsStateNames are the bits of a msg.PhysicsState, lowest first.
var physicsStateNames = [32]string{
	"static", "", "ethereal", "reports collisions", "ignores collisions", "no draw", "missile", "pushable", "aligns to path", "path clipped",
	"gravity", "lit", "particle emitter", "", "hidden", "scripted collision", "physics tree", "inelastic", "default animation",
	"default script", "cloaked", "collides as environment", "slides on edges", "sledding", "frozen",
}

func physicsStateText(state uint32) string {
	var names []string
	for ; state != 0; state &= state - 1 {
		bit := bits.TrailingZeros32(state)
		names = append(names, cmp.Or(physicsStateNames[bit], fmt.Sprint("bit ", bit)))
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
