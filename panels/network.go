package panels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/net/link"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/entity"
)

func init() {
	register(kind{"Network", "The link's health, every message with its fields, and where the server thinks the player is", func() view { return new(networkPanel) }})
}

// The Network panel's tabs.
const (
	linkTab = iota
	messagesTab
	positionTab
	unhandledTab
)

var networkTabs = []string{linkTab: "Link", messagesTab: "Messages", positionTab: "Position", unhandledTab: "Unhandled"}

type networkPanel struct {
	tab      int
	messages messageList
}

func (p *networkPanel) Words() []script.Word {
	const usage = "link|position|unhandled|messages [FILTER]"
	return []script.Word{{Name: "network", Usage: usage, Help: "Turns the Network panel to a tab; a filter opens the newest message that passes it", Parse: func(args string) (script.Action, error) {
		args, _, _ = strings.Cut(args, " #")
		name, filter, _ := strings.Cut(strings.TrimSpace(args), " ")
		i := slices.IndexFunc(networkTabs, func(tab string) bool { return strings.EqualFold(tab, name) })
		if i < 0 || filter != "" && i != messagesTab {
			return nil, fmt.Errorf("write it as: network %s", usage)
		}
		return func(s *script.Session) (script.Wait, error) {
			if p.tab = i; i == messagesTab {
				p.messages.find(s.Host.Shown(), filter)
			}
			return nil, nil
		}, nil
	}}}
}

func (p *networkPanel) Draw(c *Context) {
	for i, name := range networkTabs {
		button := pick(i == p.tab, ui.Primary, ui.Button)
		if i > 0 {
			imgui.SameLineV(0, ui.Px(3))
		}
		if button(name, "") {
			p.tab = i
		}
	}
	[]func(*Context){linkTab: p.drawLink, messagesTab: p.messages.draw, positionTab: p.drawPosition, unhandledTab: drawUnhandled}[p.tab](c)
}

// linkSeries is one plot of the link's readings.
type linkSeries struct {
	title, help string
	color       ui.Color
	floor       float32
	format      func(float32) string
	value       func(before, now *frame.Reading) float32
}

var linkPlots = []linkSeries{
	{"Round trip", "Smoothed, from the link's echoes", ui.Teal, 0.05,
		func(s float32) string { return ui.Millis(time.Duration(float64(s) * float64(time.Second))) },
		func(_, now *frame.Reading) float32 { return float32(now.Stats.RoundTrip.Seconds()) }},
	{"Queue depth", "Messages not yet sent, packets not yet acknowledged, and messages held for a missing packet", ui.Violet, 10,
		func(n float32) string { return strconv.Itoa(int(n)) },
		func(_, now *frame.Reading) float32 {
			return float32(now.Stats.Queued + now.Stats.Unacked + now.Stats.Held)
		}},
	{"Loss", "Of about the last hundred packets, whichever way is worse", ui.Bad, 0.05, lossText,
		func(_, now *frame.Reading) float32 { return float32(max(now.Stats.In.Loss, now.Stats.Out.Loss)) }},
	{"Resends", "Packets that were sent again, both ways together", ui.Warn, 5,
		func(n float32) string { return fmt.Sprintf("%.0f/s", n) },
		perSecond(func(s *link.Stats) uint64 { return s.In.Resends + s.Out.Resends })},
	{"Received", "Bytes of UDP payload", ui.Accent, 1000, bandwidthText, perSecond(func(s *link.Stats) uint64 { return s.In.Bytes })},
	{"Sent", "Bytes of UDP payload", ui.Good, 1000, bandwidthText, perSecond(func(s *link.Stats) uint64 { return s.Out.Bytes })},
}

func lossText(share float32) string { return fmt.Sprintf("%.1f%%", 100*share) }

func bandwidthText(bytes float32) string {
	if bytes < 1000 {
		return fmt.Sprintf("%.0f B/s", bytes)
	}
	return fmt.Sprintf("%.1f kB/s", bytes/1000)
}

// perSecond is the rate at which a counter rose. One that fell belongs to a new connection.
func perSecond(counter func(*link.Stats) uint64) func(before, now *frame.Reading) float32 {
	return func(before, now *frame.Reading) float32 {
		from, to := counter(&before.Stats), counter(&now.Stats)
		if to < from || now.Time <= before.Time {
			return 0
		}
		return float32(float64(to-from) / (now.Time - before.Time).Seconds())
	}
}

func (*networkPanel) drawLink(c *Context) {
	s := &c.Now.Server
	ui.Chip([...]ui.Color{link.Connecting: ui.Warn, link.Connected: ui.Good, link.Closed: ui.Bad}[min(s.Link.State, link.Closed)], s.Link.State.String())
	imgui.SameLine()
	if s.Link.State == link.Closed {
		ui.Wrapped(ui.Bad, s.Link.Sentence())
	} else {
		ui.Dim(fmt.Sprintf("last heard %.1f s ago", s.Stats.Silence.Seconds()))
	}
	if len(s.Readings) < 2 {
		ui.Empty("The link has not been measured." + pick(c.Host.Replaying(), " A capture is played as messages, without its packets.", ""))
		return
	}
	room, columns := imgui.ContentRegionAvail(), 2
	if room.X > ui.Px(640) {
		columns = 3
	}
	rows := float32(len(linkPlots) / columns)
	size := ui.V((room.X-ui.Px(5)*float32(columns-1))/float32(columns), min(max((room.Y-ui.RowsHeight(2))/rows-ui.Px(6), ui.Px(40)), ui.Px(130)))
	for i, series := range linkPlots {
		if i%columns > 0 {
			imgui.SameLineV(0, ui.Px(5))
		}
		series.draw(c, size)
	}
	drawTrafficTotals(&s.Stats)
}

func (s linkSeries) draw(c *Context, size imgui.Vec2) {
	readings := c.Now.Server.Readings
	value := func(i int) float32 { return s.value(&readings[i], &readings[i+1]) }
	kept := func(i int) bool { return len(c.History) > 0 && readings[i+1].Frame >= c.History[0].Frame }
	i, picked := ui.Bars{
		ID: s.title, Caption: s.title + "  " + s.format(value(len(readings)-2)), Size: size, Count: len(readings) - 1, Slots: 60,
		Floor: s.floor, Format: s.format, Value: value, Color: func(int) ui.Color { return s.color },
		Tip: func(i int) string {
			r := &readings[i+1]
			return fmt.Sprintf("%s in frame %d, %.1f s ago\n%s.%s", s.format(value(i)), r.Frame, (c.Now.Time - r.Time).Seconds(), s.help, pick(kept(i), "\nClick to pause here.", ""))
		},
	}.Draw()
	// Only on the click: the plot ends at the shown frame, so it would run away under a drag.
	if picked && kept(i) && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		c.Runf("seek %d", readings[i+1].Frame)
	}
}

func drawTrafficTotals(stats *link.Stats) {
	ui.Table{ID: "totals", Rows: 2, Height: ui.RowsHeight(2) + ui.Px(12), Columns: []ui.Column{
		{Title: "Totals", Help: fmt.Sprintf("Since the login. %d datagrams were ignored as damaged, stray or out of the window.", stats.Ignored)},
		{Title: "Packets", Fit: "000000", Right: true},
		{Title: "Messages", Fit: "000000", Right: true},
		{Title: "Lost", Fit: "0000", Right: true},
		{Title: "Resent", Fit: "0000", Right: true},
	}}.Draw(func(i int) {
		t := [...]*link.Traffic{&stats.In, &stats.Out}[i]
		ui.Dim(pick(i == 0, "received", "sent"))
		ui.Tip(fmt.Sprintf("%d bytes, %d duplicates, %s lost of late", t.Bytes, t.Duplicates, lossText(float32(t.Loss))))
		for _, n := range []uint64{t.Packets, t.Messages, t.Lost, t.Resends} {
			ui.Next()
			ui.Right(ui.Ink, strconv.FormatUint(n, 10))
		}
	})
}

func (p *networkPanel) drawPosition(c *Context) {
	if !c.inWorld() {
		ui.Empty("There is no position until the player is in the world.")
		return
	}
	s, ours := &c.Now.Server, c.Now.Player.Body.Position
	figure := func(label string, n int, alarm ui.Color, help, expression string) ui.Figure {
		return ui.Figure{Label: label, Value: strconv.Itoa(n), Color: countColor(n, alarm), Help: help, Expression: expression}
	}
	ui.Figures("reports",
		figure("reported", s.Reports.Sent, ui.Ink, "Positions sent to the server", `sent("AutonomousPosition")`),
		figure("waiting", len(s.Reports.Pending), ui.Accent, "Sent, and not echoed yet", ""),
		figure("no echo", s.Unechoed, ui.Bad, "ACE refuses a position in silence: the missing echo is the only sign", "server.unechoed"),
		figure("corrected", s.Corrections, ui.Warn, "Times that the server forced a position on the player", "server.corrections"),
	)
	ui.Facts("positions", 1, func() {
		ui.ValueFact("Ours", "Where the client has the player", "player.pos")
		c.placeText(ours)
		ui.Fact("Server's", "The last position that the server gave for the player")
		c.placeText(s.Position)
		ui.Fact("Gap", "It grows while running, since a position is reported only about once a second")
		ui.Text(fmt.Sprintf("%.2f m", serverGap(c.Now)))
	})
	c.plotHistory(ui.Bars{
		ID: "gap", Caption: "Gap", Size: ui.V(0, ui.Px(44)), Floor: 1,
		Format: func(m float32) string { return fmt.Sprintf("%.1f m", m) },
		Value:  func(i int) float32 { return serverGap(c.History[i]) },
		Color:  func(int) ui.Color { return ui.Teal },
		Tip: func(i int) string {
			return fmt.Sprintf("%.2f m in frame %d\nClick to pause here.", serverGap(c.History[i]), c.History[i].Frame)
		},
	})
	if s.Corrections > 0 {
		p.drawCorrection(c, &s.Correction)
	}
	ui.Heading("Moves that got no echo", "The newest first. The server most likely refused them.")
	drawUnechoed(c, s.Reports.Unechoed)
}

// serverGap is how far the player is from where the server last said. In transit that means nothing.
func serverGap(s *frame.Snapshot) float32 {
	if s.Teleport.InTransit || s.Player.Cell == 0 || s.Server.Position.Cell == 0 {
		return 0
	}
	return s.Player.Body.Position.OffsetTo(s.Server.Position).Len()
}

// placeText shows a position's cell as a link, and its point to a centimetre.
func (c *Context) placeText(p world.Position) {
	if c.cellLink(p.Cell); p.Cell != 0 {
		point := vectorText(p.Origin)
		ui.Beside(ui.Measure(point).X)
		ui.Text(point)
	}
}

func (p *networkPanel) drawCorrection(c *Context, last *frame.Correction) {
	ui.Heading("Last correction", "It was applied once, and its sequence is echoed in every later report")
	ui.Facts("correction", 1, func() {
		ui.Fact("From", "Where the client had the player")
		c.placeText(last.From)
		ui.Fact("To", "Where the server put the player")
		c.placeText(last.To)
		ui.Fact("Moved", "")
		ui.Colored(ui.Warn, fmt.Sprintf("%.2f m in frame %d, forced sequence %d", last.From.OffsetTo(last.To).Len(), last.Cause.Frame, last.Seq))
		ui.Fact("Cause", "Click the message to see its fields")
		if left, _ := ui.Link(fmt.Sprintf("%s, message %d", describeMessage(last.Cause).name, last.Cause.Number), false); left {
			p.tab = messagesTab
			p.messages.open(c.Now, last.Cause)
		}
	})
}

func drawUnechoed(c *Context, reports []entity.Report) {
	if len(reports) == 0 {
		ui.Dim("None.")
		return
	}
	ui.Table{ID: "unechoed", Rows: len(reports), Columns: []ui.Column{
		{Title: "Sent", Fit: "000 s ago", Right: true},
		{Title: "Cell", Fit: "0x00000000"},
		{Title: "Point"},
	}}.Draw(func(i int) {
		report := reports[len(reports)-1-i]
		ui.Right(ui.Muted, fmt.Sprintf("%.0f s ago", (c.Now.Entities.Clock-report.At).Seconds()))
		ui.Next()
		c.cellLink(report.Position.Cell)
		ui.Next()
		ui.Text(vectorText(report.Position.Origin))
	})
}

func drawUnhandled(c *Context) {
	all := c.Now.Server.Unhandled
	if len(all) == 0 {
		ui.Empty("Portalscope has acted on every kind of message that it could read.")
		return
	}
	ui.Table{ID: "unhandled", Rows: len(all), Columns: []ui.Column{
		{Title: "Message", Help: "The server sent it, Portalscope can read it, and nothing acts on it"},
		{Title: "Count", Fit: "000000", Right: true},
	}}.Draw(func(i int) {
		ui.Text(all[i].Kind.String())
		ui.Next()
		ui.Right(ui.Ink, strconv.Itoa(all[i].Count))
	})
}
