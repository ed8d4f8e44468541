package panels

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
)

const messageFilterHelp = `Every word must be found in a message: in its kind, opcode, object, or any field's name or value.
A word after a minus must not be: s2c -updateposition
Also try: c2s, unknown, malformed, teleport_seq=2`

// siftedAtOnce is how many messages of a long list the filter gets through in a frame.
const siftedAtOnce = 250

// messageList is the Network panel's list of messages, and the one that is open.
type messageList struct {
	filter string
	held   []frame.Message // shown in place of the snapshot's, so that the rows keep still
	chosen *messageRow
	reveal bool
	// Decoding is kept by message number, in more slots than a snapshot has messages.
	decoded  [4096]*messageRow
	passed   []frame.Message
	sifted   sieve
	unsifted []frame.Message
	followed int // the frame to which a file's list was last scrolled
}

// sieve is what a list of passing messages was made from.
type sieve struct {
	filter string
	newest *frame.Message
}

// messageRow is a message as people read it.
type messageRow struct {
	frame.Message
	kind    msg.Kind
	name    string
	object  world.ObjectID
	problem string // "unknown" or "malformed"
	text    string
	words   string // all that a filter searches, in lower case
}

func describeMessage(m frame.Message) *messageRow {
	row := &messageRow{Message: m, kind: msg.KindOf(m.Dir, m.Data)}
	row.name = row.kind.Name()
	if m.Dir == msg.S2C {
		row.object, _ = msg.Subject(m.Data)
	}
	var leaves []string
	switch decoded, err := msg.Decode(m.Dir, m.Data); {
	case err != nil:
		row.problem, row.text = "malformed", err.Error()
	case !row.kind.Known():
		row.problem, row.text = "unknown", fmt.Sprintf("unknown kind: %v, %s", row.kind, ui.Count(len(m.Data), "byte"))
	default:
		var words, places []string
		eachLeaf(msg.Fields(decoded), func(f msg.Field) {
			leaves = append(leaves, f.Name+"="+f.Value)
			switch f.Name {
			case "name", "sender_name", "text", "message":
				words = append(words, f.Value)
			case "cell", "origin":
				places = append(places, f.Value)
			}
		})
		gist := slices.Concat(words, places)
		if notice, ok := msg.Notice(decoded); ok {
			gist = []string{notice}
		} else if len(gist) == 0 {
			gist = slices.DeleteFunc(slices.Clone(leaves), isEnvelopeField)
		}
		row.text = fieldText(strings.Join(gist[:min(len(gist), 8)], "  "))
	}
	row.words = strings.ToLower(fmt.Sprintln(m.Dir, row.kind, row.object, row.problem, row.text, leaves))
	return row
}

func isEnvelopeField(leaf string) bool {
	name, _, _ := strings.Cut(leaf, "=")
	return name == "guid" || name == "order" || name == "player"
}

func eachLeaf(f msg.Field, visit func(msg.Field)) {
	for _, child := range f.Children {
		if len(child.Children) == 0 {
			visit(child)
		}
		eachLeaf(child, visit)
	}
}

// fieldText fits a value on one line. The control character marks a handle for private text.
func fieldText(value string) string {
	const longest = 200
	if len(value) > longest {
		value = strings.ToValidUTF8(value[:longest], "") + "..."
	}
	return strings.NewReplacer("\x7f", "", "\n", " ", "\r", "").Replace(value)
}

func (r *messageRow) is(m frame.Message) bool {
	return r != nil && r.Number == m.Number && r.Frame == m.Frame && bytes.Equal(r.Data, m.Data)
}

func (l *messageList) row(m frame.Message) *messageRow {
	slot := &l.decoded[m.Number%len(l.decoded)]
	if !(*slot).is(m) {
		*slot = describeMessage(m)
	}
	return *slot
}

// sift returns the messages that pass the filter, oldest first. A file's long list
// takes several calls, so that the window does not stall.
func (l *messageList) sift(all []frame.Message) []frame.Message {
	terms := strings.Fields(strings.ToLower(l.filter))
	if len(terms) == 0 || len(all) == 0 {
		l.sifted, l.unsifted = sieve{}, nil
		return all
	}
	if now := (sieve{l.filter, &all[len(all)-1]}); now != l.sifted {
		l.sifted, l.passed, l.unsifted = now, l.passed[:0], all
	}
	share := len(l.unsifted)
	if len(all) > len(l.decoded) {
		share = min(share, siftedAtOnce)
	}
	for _, m := range l.unsifted[:share] {
		words := l.row(m).words
		fails := func(term string) bool {
			word, banned := strings.CutPrefix(term, "-")
			return word != "" && strings.Contains(words, word) == banned
		}
		if !slices.ContainsFunc(terms, fails) {
			l.passed = append(l.passed, m)
		}
	}
	l.unsifted = l.unsifted[share:]
	return l.passed
}

// listed is a file's messages, unless that list ran out of room before the frame that is shown.
func listed(now *frame.Snapshot, ofFile []frame.Message) (all []frame.Message, whole bool) {
	recent := now.Server.Messages
	if len(ofFile) == 0 || len(recent) > 0 && recent[len(recent)-1].Number > ofFile[len(ofFile)-1].Number {
		return recent, false
	}
	return ofFile, true
}

// upTo counts the messages up to the end of a frame.
func upTo(messages []frame.Message, number int) int {
	return sort.Search(len(messages), func(i int) bool { return messages[i].Frame > number })
}

// find sets the filter, and opens the last message so far that passes it.
func (l *messageList) find(now *frame.Snapshot, filter string) {
	l.filter, l.held, l.chosen = filter, nil, nil
	if passed := l.sift(now.Server.Messages); filter != "" && len(passed) > 0 {
		l.chosen, l.reveal = l.row(passed[len(passed)-1]), true
	}
}

// open shows one message among its neighbours.
func (l *messageList) open(now *frame.Snapshot, m frame.Message) {
	l.filter, l.held, l.chosen, l.reveal = "", now.Server.Messages, l.row(m), true
}

func (l *messageList) draw(c *Context) {
	server := &c.Now.Server
	ui.Field("filter", "Filter: teleport, c2s, -motion, 0x50000001", &l.filter, -ui.ButtonWidth("Hold")-ui.Px(22))
	ui.Tip(messageFilterHelp)
	imgui.SameLine()
	if hold := l.held != nil; ui.Checkbox("Hold", &hold, "Keeps the list still while play goes on. Opening a message turns it on.") {
		if l.held = nil; hold {
			l.held = server.Messages
		}
	}
	all, whole := listed(c.Now, c.Messages)
	if l.held != nil && !whole {
		all = l.held
	}
	passed := l.sift(all)
	ui.With(ui.Small, func() {
		ui.Dim(fmt.Sprintf("%d of the %s %d%s", len(passed), pick(whole, "file's", "last"), len(all), pick(len(l.unsifted) > 0, ", so far", "")))
		l.offerProblem(server.Unknown, "unknown", ui.Warn)
		l.offerProblem(server.Malformed, "malformed", ui.Bad)
	})

	list := func() { l.drawRows(c, all, passed) }
	if chosen := l.chosen; chosen != nil {
		ui.Halves(list, func() { l.drawMessage(c, chosen) })
		return
	}
	// Under the name that Halves gives it, so that opening a message keeps the list's place.
	if imgui.BeginChildStrV("list", ui.V(0, max(imgui.ContentRegionAvail().Y, ui.RowsHeight(3))), 0, 0) {
		list()
	}
	imgui.EndChild()
}

func (l *messageList) offerProblem(n int, problem string, color ui.Color) {
	if n > 0 {
		imgui.SameLine()
		ui.Chip(color, fmt.Sprint(n, " ", problem))
		ui.Name(problem)
		if ui.Tip("Since the start. Click to list those that are still kept."); imgui.IsItemClicked() {
			l.filter = problem
		}
	}
}

func (l *messageList) drawRows(c *Context, all, passed []frame.Message) {
	if len(passed) == 0 {
		ui.Empty(pick(len(all) == 0, "Nothing has been sent or received yet.", "No message passes the filter."))
		return
	}
	table := ui.Table{ID: "messages", Rows: len(passed), Columns: []ui.Column{
		{Title: "Frame", Fit: "00000", Right: true, Help: "The newest is first. Those after the frame that is shown are grey."},
		{Title: "Dir", Fit: "s2c", Help: "s2c is from the server, and c2s to it"},
		{Title: "Kind", Fit: "AutonomousPositi"},
		{Title: "Object", Fit: "0x00000000", Help: "That the message is about"},
		{Title: "Text"},
	}}
	// In a narrow panel the text is worth more than the id.
	narrow := imgui.ContentRegionAvail().X < ui.Px(470)
	if narrow {
		table.Columns = slices.Delete(table.Columns, 3, 4)
	}
	if i := slices.IndexFunc(passed, l.chosen.is); l.reveal && i >= 0 {
		table.Reveal = len(passed) - i
	}
	if c.Messages != nil && l.followed != c.Now.Frame && l.held == nil && table.Reveal == 0 {
		table.Reveal = len(passed) - upTo(passed, c.Now.Frame) + 1
	}
	l.reveal, l.followed = false, c.Now.Frame
	table.Draw(func(i int) {
		row := l.row(passed[len(passed)-1-i])
		color := map[string]ui.Color{"unknown": ui.Warn, "malformed": ui.Bad}[row.problem]
		if color != 0 {
			ui.Tint(color)
		} else if c.Messages != nil && row.Frame == c.Now.Frame {
			ui.Tint(ui.Accent)
		}
		if ui.Row(l.chosen.is(row.Message)) {
			l.chosen, l.held = row, all
			if c.Host.Paused() { // reading a message must not stop play
				c.seek(row.Frame)
			}
		}
		if row.problem == "" {
			ui.ValueRow(fmt.Sprintf("%s(%q)", pick(row.Dir == msg.S2C, "received", "sent"), row.name))
		}
		ui.Right(ui.Muted, strconv.Itoa(row.Frame))
		ui.Name(fmt.Sprint("message ", row.Number))
		ui.Next()
		ui.Code([...]ui.Color{msg.S2C: ui.Teal, msg.C2S: ui.Good}[row.Dir], row.Dir.String())
		ui.Next()
		ui.Colored(cmp.Or(color, pick(row.Frame > c.Now.Frame, ui.Muted, ui.Ink)), row.name)
		if !narrow {
			if ui.Next(); row.object != 0 {
				c.objectLink(row.object)
			}
		}
		ui.Next()
		ui.Colored(cmp.Or(color, ui.Muted), row.text)
	})
}

func (l *messageList) drawMessage(c *Context, row *messageRow) {
	ui.Heading(row.kind.String(), "")
	c.frameLink(row.Frame)
	imgui.SameLine()
	ui.Wrapped(ui.Muted, fmt.Sprintf("Message %d, %s, queue %d", row.Number, ui.Count(len(row.Data), "byte"), msg.QueueOf(row.Dir, row.Data)))
	var fields msg.Field
	if decoded, err := msg.Decode(row.Dir, row.Data); err == nil && row.problem == "" {
		fields = msg.Fields(decoded)
		if ui.Button("Copy JSON", "Copies the fields, as portalctl capture prints them") {
			text, _ := json.Marshal(fields) // a field tree always marshals
			imgui.SetClipboardText(string(text))
		}
		imgui.SameLine()
	}
	copyButton("Copy hex", "Copies the bytes, opcode included", hex.EncodeToString(row.Data))
	imgui.SameLine()
	if ui.Button("Close", "Closes this message, and lets the list move again") {
		l.chosen, l.held = nil, nil
	}
	if row.problem != "" {
		ui.Wrapped(ui.Warn, row.text)
	}
	if imgui.BeginTableV("fields", 2, imgui.TableFlagsSizingStretchSame|imgui.TableFlagsNoSavedSettings, ui.V(0, 0), 0) {
		drawFieldTree(c, fields)
		imgui.EndTable()
	}
	ui.Heading("Bytes", "Private text is replaced by a handle before it gets here")
	drawHexDump(row.Data)
}

func drawFieldTree(c *Context, parent msg.Field) {
	for _, f := range parent.Children {
		if len(f.Children) == 0 {
			ui.Fact(f.Name, "")
			if cell := world.CellID(0); strings.Contains(f.Name, "cell") && cell.UnmarshalText([]byte(f.Value)) == nil && cell.Valid() {
				c.cellLink(cell)
			} else {
				ui.With(ui.Mono, func() { ui.Wrapped(ui.Ink, strings.ReplaceAll(f.Value, "\x7f", "")) })
			}
			continue
		}
		imgui.TableNextRow()
		ui.Next()
		var flags imgui.TreeNodeFlags
		if len(f.Children) <= 16 {
			flags = imgui.TreeNodeFlagsDefaultOpen
		}
		if imgui.TreeNodeExStrV(f.Name, flags) { // a field's name is ours, never the server's
			drawFieldTree(c, f)
			imgui.TreePop()
		} else {
			ui.Next()
			ui.Dim(ui.Count(len(f.Children), "field"))
		}
	}
}

func drawHexDump(data []byte) {
	ui.With(ui.Mono, func() {
		width := 16
		for width > 4 && ui.Measure("0").X*float32(7+4*width) > imgui.ContentRegionAvail().X {
			width /= 2
		}
		ui.Clipped((len(data)+width-1)/width, imgui.TextLineHeightWithSpacing(), func(i int) {
			line := data[i*width : min((i+1)*width, len(data))]
			letters := slices.Clone(line)
			for j, b := range letters {
				if b < ' ' || b > '~' {
					letters[j] = '.'
				}
			}
			ui.Dim(fmt.Sprintf("%04X", i*width))
			imgui.SameLine()
			ui.Text(fmt.Sprintf("%-*s", 3*width-1, fmt.Sprintf("% X", line)))
			imgui.SameLine()
			ui.Dim(string(letters))
		})
	})
}
