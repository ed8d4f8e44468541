package panels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/teleport"
	"portalscope/panels/ui"
	"portalscope/world"
)

func init() {
	register(kind{"Teleport", "The arrival in progress, what it waits for, and where each teleport's time went", func() view { return new(teleportPanel) }})
}

type teleportPanel struct {
	typed    string
	chosen   int // the number of the earlier transit that the timeline shows; 0 for the newest
	newest   int // a new transit takes the timeline back
	exported string
	opened   bool // the build shows its parts
}

func (p *teleportPanel) Draw(c *Context) {
	p.drawLocationBox(c)
	t := &c.Now.Teleport
	if t.Count == 0 {
		ui.Empty("The first transit is the login. Its timeline will show here.")
		return
	}
	drawArrival(c)
	if t.Count != p.newest {
		p.newest, p.chosen = t.Count, 0
	}
	transits := append(slices.Clip(t.Earlier), t.Current)
	shown, sentence := t.Current, t.Sentence
	if i := slices.IndexFunc(t.Earlier, func(t frame.Transit) bool { return t.Number == p.chosen }); i >= 0 {
		shown = t.Earlier[i]
		sentence = teleport.Explain(shown, frame.Readiness{}, c.Now.Now())
	}
	ui.Heading(fmt.Sprintf("Timeline of %s %d", shown.Cause, shown.Number), "Wall-clock time and frames, from the server's message to the return of control")
	c.Sentence(sentenceColor(shown.Outcome), sentence)
	drawWaterfall(c, shown, c.Now.Now())
	p.drawBuild(c, shown)
	drawLanding(c, shown)
	p.drawTransits(c, transits, shown.Number)
}

func (p *teleportPanel) drawLocationBox(c *Context) {
	entered := ui.Field("location", "Paste a location", &p.typed, -ui.ButtonWidth("Go")-ui.Px(8))
	ui.Tip("The output of /loc, an @teleloc line, or map coordinates such as 42.1N, 33.6E. Text around it does no harm.")
	to, err := world.ParseLocation(p.typed)
	imgui.SameLine()
	ui.Disabled(err != nil, func() { entered = ui.Button("Go", "Asks the server to move the player there") || entered })
	switch {
	case strings.TrimSpace(p.typed) == "":
	case err != nil:
		ui.Wrapped(ui.Warn, err.Error())
	case entered:
		c.Run("teleport " + p.typed)
		p.typed = ""
	default:
		c.Sentence(ui.Muted, fmt.Sprintf("%v at %s  %s", to.Cell, shortPosition(to.Origin), to.MapText(1)))
	}
}

func outcomeColor(outcome frame.Outcome) ui.Color {
	switch outcome {
	case "":
		return ui.Accent
	case frame.Ready:
		return ui.Good
	case frame.Late:
		return ui.Warn
	case frame.Superseded:
		return ui.Muted
	}
	return ui.Bad
}

func sentenceColor(outcome frame.Outcome) ui.Color {
	if outcome == frame.Ready || outcome == "" {
		return ui.Ink
	}
	return outcomeColor(outcome)
}

func drawArrival(c *Context) {
	t := &c.Now.Teleport
	ui.Facts("arrival", 1, func() {
		ui.ValueFact("Phase", "Idle until a destination is named, Holding while it loads, and Placing until the cover has lifted", "teleport.phase")
		ui.Chip(pick(t.Phase == frame.Idle, ui.Muted, ui.Warn), string(t.Phase))
		imgui.SameLineV(0, ui.Px(14))
		ui.Dim("Cover")
		ui.Tip("What hides the world during a transit. It lifts on the same answer that ends the hold.")
		imgui.SameLine()
		ui.Chip(pick(t.Cover == frame.CoverOff, ui.Muted, ui.Violet), string(t.Cover))
		ui.Value("teleport.cover")

		ui.ValueFact("Destination", "As the server named it", "teleport.destination")
		c.cellLink(t.Destination)
		if t.Destination != 0 {
			at := shortPosition(t.Current.Destination.Origin)
			ui.Beside(ui.Measure(at).X)
			ui.Text(at)
		}

		ui.Fact("Deadline", "The frame time that is left before the player is placed regardless")
		if t.Remaining > 0 {
			ui.Code(ui.Warn, fmt.Sprintf("%4.1f s", t.Remaining.Seconds()))
			imgui.SameLine()
			ui.Meter(ui.Warn, float32(t.Remaining)/float32(teleport.Deadline))
		} else {
			ui.Dim(fmt.Sprintf("%g s, not running", teleport.Deadline.Seconds()))
		}

		ui.ValueFact("Readiness", "The hold ends when every term is met. Point at one for its detail.", "teleport.awaiting")
		drawTerms(t)
	})
}

func drawTerms(t *frame.Teleport) {
	if len(t.Readiness.Terms) == 0 {
		ui.Dim("nothing is awaited")
	}
	for i, term := range t.Readiness.Terms {
		dot, color, text := ui.Rule, ui.Muted, term.Name
		switch {
		case term.Met:
			dot, color = ui.Good, ui.Ink
		case term.Name == t.Awaiting:
			dot, color, text = ui.Warn, ui.Warn, term.Name+" (awaited)"
		case term.Detail == t.Readiness.Impossible:
			dot, color = ui.Bad, ui.Bad
		case t.Current.Outcome == frame.Late:
			dot, color = ui.Warn, ui.Warn
		}
		flow(i, ui.Measure(text).X+ui.Px(13))
		ui.Dot(dot, color, text)
		ui.Tip(pick(term.Met, "Met: ", "Not met: ") + term.Detail)
	}
}

var spanColors = map[teleport.SpanKind]ui.Color{teleport.ServerTime: ui.Teal, teleport.Loading: ui.Warn, teleport.Animation: ui.Violet}

// drawWaterfall puts each span's bar behind its name and figures, so that the whole width is the time axis.
func drawWaterfall(c *Context, t frame.Transit, now frame.Moment) {
	spans := teleport.Spans(t, now)
	start := t.Marks[frame.StageMessage]
	total := time.Duration(1)
	for _, s := range spans {
		total = max(total, s.To.At-start.At)
	}
	left, width := imgui.CursorScreenPos().X, imgui.ContentRegionAvail().X
	x := func(m frame.Moment) float32 {
		return left + (width-ui.Px(2))*min(max(float32(m.At-start.At)/float32(total), 0), 1)
	}
	list := imgui.WindowDrawList()
	sums := map[teleport.SpanKind]time.Duration{}
	for _, s := range spans {
		sums[s.Kind] += s.Duration()
		top := imgui.CursorScreenPos().Y - ui.Px(2)
		bottom, from := top+imgui.TextLineHeight()+ui.Px(4), x(s.From)
		to := max(x(s.To), from+ui.Px(2))
		list.AddRectFilled(ui.V(left, top), ui.V(left+width, bottom), ui.Ground.U32())
		list.AddRectFilled(ui.V(from, top), ui.V(to, bottom), spanColors[s.Kind].Alpha(0.26).U32())
		list.AddRectFilled(ui.V(from, bottom-ui.Px(2)), ui.V(to, bottom), spanColors[s.Kind].U32())
		imgui.BeginGroup()
		imgui.SetCursorPosX(imgui.CursorPosX() + ui.Px(6))
		ui.Text(s.Name + pick(s.Open, "...", ""))
		imgui.SameLine()
		ui.Right(ui.Ink, fmt.Sprintf("%s %3d f ", ui.Millis(s.Duration()), s.Frames()))
		imgui.EndGroup()
		ui.Name(s.Name)
		if imgui.IsItemClicked() {
			c.seek(s.From.Frame)
		}
		ui.LazyTip(func() string {
			return fmt.Sprintf("From frame %d to frame %d. Click to go to its start.\n\n%s", s.From.Frame, s.To.Frame, describeMarks(t))
		})
	}

	// A tick for each stage that has been reached.
	ruler := ui.RectAt(imgui.CursorScreenPos(), ui.V(width, ui.Px(5)))
	imgui.Dummy(ui.V(width, ruler.Height()))
	ui.LazyTip(func() string { return describeMarks(t) })
	for _, mark := range t.Marks {
		if mark.Reached() {
			list.AddRectFilled(ui.V(x(mark), ruler.Min.Y-ui.Px(1)), ui.V(x(mark)+ui.Px(1), ruler.Max.Y), ui.Muted.U32())
		}
	}
	var keys []ui.Key
	for _, kind := range []teleport.SpanKind{teleport.ServerTime, teleport.Loading, teleport.Animation} {
		keys = append(keys, ui.Key{Color: spanColors[kind], Text: fmt.Sprintf("%s %s", kind, ui.Millis(sums[kind]))})
	}
	ui.Legend(keys...)
}

// drawBuild opens the destination's build into its parts.
func (p *teleportPanel) drawBuild(c *Context, t frame.Transit) {
	build, begun := teleport.SplitBuild(t, c.Now.Now(), c.Zones)
	if !begun {
		return
	}
	clicked := ui.Branch(0, true, p.opened)
	ui.Text(build.Title())
	ui.Name("build")
	ui.Tip("Click for its parts")
	if clicked || imgui.IsItemClicked() {
		p.opened = !p.opened
	}
	if !p.opened {
		return
	}
	imgui.Indent()
	defer imgui.Unindent()
	for _, part := range build.LongestFirst() {
		at, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
		share := float32(part.Took) / float32(max(build.Took, 1))
		color := pick(part.Injected, ui.Bad, ui.Warn)
		ui.Fill(ui.RectAt(at, ui.V(max(width*share, ui.Px(1)), imgui.TextLineHeight())), color.Alpha(0.26), 0)
		ui.Colored(pick(part.Injected, ui.Bad, ui.Ink), part.Name)
		imgui.SameLine()
		ui.Right(ui.Ink, fmt.Sprintf("%s %3d %% ", ui.Millis(part.Took), int(share*100+0.5)))
	}
	if build.Lacking != "" {
		ui.Note(build.Lacking)
	}
}

func describeMarks(t frame.Transit) string {
	var lines []string
	for stage, mark := range t.Marks {
		if mark.Reached() {
			lines = append(lines, fmt.Sprintf("%v: frame %d, at %s", frame.Stage(stage), mark.Frame, ui.Millis(mark.At-t.Marks[frame.StageMessage].At)))
		}
	}
	return strings.Join(lines, "\n")
}

// drawLanding says so when the body was not put where the server said.
func drawLanding(c *Context, t frame.Transit) {
	if t.Landed.Cell != 0 && t.Landed.Cell != t.Destination.Cell {
		ui.Colored(ui.Warn, "Landed in another cell:")
		imgui.SameLine()
		c.cellLink(t.Landed.Cell)
	}
	const noticeable = 0.05
	if t.Lift > noticeable {
		ui.Colored(ui.Warn, fmt.Sprintf("Lifted %.2f m onto the ground.", t.Lift))
	}
}

func (p *teleportPanel) drawTransits(c *Context, transits []frame.Transit, shown int) {
	ui.Heading("Transits", "Newest first. Click one to see its timeline.")
	height := max(imgui.ContentRegionAvail().Y-imgui.FrameHeightWithSpacing(), ui.RowsHeight(min(len(transits), 3)))
	ui.Table{ID: "transits", Rows: len(transits), Height: height, Columns: []ui.Column{
		{Title: "No.", Fit: "000"},
		{Title: "Destination", Fit: "0x00000000"},
		{Title: "Outcome"},
		{Title: "Placed", Fit: "00.00 s", Right: true, Help: "From the server's message until the body was placed"},
	}}.Draw(func(i int) {
		t := transits[len(transits)-1-i]
		if ui.Row(t.Number == shown) {
			p.chosen = t.Number
		}
		ui.Code(ui.Muted, strconv.Itoa(t.Number))
		ui.Name(fmt.Sprint("transit ", t.Number))
		ui.Next()
		c.cellLink(t.Destination.Cell)
		ui.Next()
		ui.Colored(outcomeColor(t.Outcome), cmp.Or(string(t.Outcome), "under way"))
		ui.Next()
		if placed := t.Marks[frame.StagePlaced]; placed.Reached() {
			ui.Right(ui.Ink, ui.Millis(placed.At-t.Marks[frame.StageMessage].At))
		}
	})
	if ui.Button("Export", "Writes these transits and the recent frames' zones as Chrome trace JSON, for Perfetto or chrome://tracing") {
		p.exported = filepath.Join(c.Folders.Recordings(), time.Now().Format("teleports-20060102-150405.json"))
		c.Run("timeline " + p.exported)
	}
	if p.exported != "" {
		imgui.SameLine()
		copyButton("Copy its path", p.exported, p.exported)
	}
}
