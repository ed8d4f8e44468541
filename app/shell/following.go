package shell

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/net/relay"
	"portalscope/panels/ui"
)

// following is the choice among the players of a capture or a relay.
type following struct {
	*shared
	worlds      *worlds
	connections []host.Connection // as of this frame
}

func (f *following) relay() *host.Relay { return f.worlds.opened.Watch }

func (f *following) update() {
	f.connections = f.host.Connections()
	if f.relay() == nil {
		return
	}
	for _, sentence := range f.relay().TakeNews() {
		f.news.add(logLine, sentence)
		f.news.toasts.add(logLine, sentence)
	}
}

// followed is the latest connection of those that are followed.
func (f *following) followed() (c host.Connection, ok bool) {
	for _, c := range slices.Backward(f.connections) {
		if c.Followed {
			return c, true
		}
	}
	return c, false
}

// awaited says what a watching window is waiting for, or nothing.
func (f *following) awaited() string {
	if !f.host.Watching() {
		return ""
	}
	r := f.relay()
	c, ok := f.followed()
	switch who := f.worlds.opened.Follow; {
	case ok && c.Gone:
		return fmt.Sprintf("%s has left. If that account comes back, it is followed again.", titleOf(c))
	case ok:
		return ""
	case who != "":
		return fmt.Sprintf("Waiting for %.40s to come through %v, on the way to %v.", who, r.Address(), r.Server())
	}
	return fmt.Sprintf("Waiting for a player. Point a client at %v, and its traffic is passed on to %v.", r.Address(), r.Server())
}

func (f *following) parseFollow(who string) (script.Action, error) {
	return func(*script.Session) (script.Wait, error) { return nil, f.follow(who) }, nil
}

func (f *following) follow(who string) error {
	options := f.worlds.opened
	switch {
	case f.worlds.commands.runner != nil:
		return errors.New("a script stays with the player that it began with: choose that with --follow")
	case f.host.Replaying() && len(f.connections) > 0:
		if !slices.ContainsFunc(f.connections, func(c host.Connection) bool { return c.Is(who) }) {
			return fmt.Errorf("the capture has no connection or character %.40q", who)
		}
		options.Recording = host.FileOf(options.Recording) + "#" + who
	case options.Watch == nil:
		return errors.New("only a capture or a relay has players to choose among")
	default:
		options.Recording, options.Follow = "", who
		if f.host.Watching() {
			options.Settings = f.host.Latest().Settings
		}
	}
	if f.host.Recorded() {
		f.news.warn("What --record writes ends here, since a recording has one player.")
	}
	f.worlds.want(options)
	return nil
}

func titleOf(c host.Connection) string {
	if len(c.Characters) == 0 {
		return fmt.Sprint("Connection ", c.Number)
	}
	return ui.Shorten(oneLine(c.Name()), 40)
}

// drawChooser goes on the toolbar's line, if there is a choice to make.
func (f *following) drawChooser() {
	if !f.host.Watching() && len(f.connections) < 2 {
		return
	}
	imgui.SameLineV(0, ui.Px(12))
	imgui.AlignTextToFramePadding()
	ui.Dim("Following")
	imgui.SameLineV(0, ui.Px(6))
	title := "nobody yet"
	if c, ok := f.followed(); ok {
		title = titleOf(c)
	}
	imgui.SetNextItemWidth(ui.Px(150))
	if !imgui.BeginComboV("##following", strings.ReplaceAll(title, "#", ""), imgui.ComboFlagsHeightLargest) {
		ui.Name("following")
		ui.Tip(ui.Count(len(f.connections), "connection") + " to choose from")
		return
	}
	defer imgui.EndCombo()
	imgui.Dummy(ui.V(ui.Px(560), 0))
	if r := f.relay(); f.host.Watching() {
		ui.Note(fmt.Sprintf("From %v to %v%s", r.Address(), r.Server(), describeImpairments(r.Impairments())))
	}
	if len(f.connections) == 0 {
		ui.Dim("No client has connected.")
		return
	}
	f.drawConnections()
}

func (f *following) drawConnections() {
	const mostRows = 12
	table := ui.Table{ID: "connections", Rows: len(f.connections), Height: ui.RowsHeight(min(len(f.connections), mostRows)), Columns: []ui.Column{
		{Title: "No.", Fit: "0000"}, {Title: "Characters"}, {Title: "State", Fit: "never in the world"},
		{Title: "Time", Fit: "000:00 to 000:00"}, {Title: "Messages", Fit: "Messages", Right: true},
	}}
	if imgui.IsWindowAppearing() {
		table.Reveal = 1 + slices.IndexFunc(f.connections, func(c host.Connection) bool { return c.Followed })
	}
	table.Draw(func(i int) {
		c := f.connections[i]
		if ui.Row(c.Followed) {
			f.Runf("follow %d", c.Number)
			imgui.CloseCurrentPopup()
		}
		ui.Name(fmt.Sprint("connection ", c.Number))
		ui.Code(ui.Muted, strconv.Itoa(c.Number))
		ui.Next()
		ui.Text(ui.Shorten(cmp.Or(oneLine(strings.Join(c.Characters, ", ")), "unnamed"), 60))
		if c.File != "" {
			imgui.SameLine()
			ui.Dim(ui.Shorten(path.Base(c.File), 60))
			ui.Tip(c.File)
		}
		ui.Next()
		color, state := f.stateOf(c)
		ui.Dot(color, ui.Ink, state)
		ui.Next()
		ui.Dim(minutes(c.From) + " to " + minutes(c.To))
		ui.Next()
		ui.Right(ui.Muted, strconv.Itoa(c.Messages))
	})
}

func (f *following) stateOf(c host.Connection) (ui.Color, string) {
	switch watching := f.host.Watching(); {
	case c.Gone:
		return ui.Muted, "gone"
	case watching && c.InWorld:
		return ui.Good, "in the world"
	case watching:
		return ui.Warn, "at the login"
	case c.Entered:
		return ui.Good, "plays"
	}
	return ui.Muted, "never in the world"
}

func minutes(d time.Duration) string {
	seconds := int(max(d, 0).Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// describeImpairments continues a sentence.
func describeImpairments(i relay.Impairments) (text string) {
	for n, share := range []float64{i.Drop, i.Duplicate, i.Reorder} {
		if share > 0 {
			text += fmt.Sprintf(", %.3g%% %s", 100*share, []string{"lost", "doubled", "reordered"}[n])
		}
	}
	if i.Delay > 0 {
		text += fmt.Sprintf(", %v late", i.Delay)
	}
	if i.Jitter > 0 {
		text += fmt.Sprintf(", up to %v of jitter", i.Jitter)
	}
	return text
}
