package panels

import (
	"cmp"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/world"
)

// objectLog is what the server has said of one object, and where the object has been. Each
// frame is given first to list, which needs only its input, and later to follow.
type objectLog struct {
	id      world.ObjectID
	name    string
	entries []logEntry
	lines   []logLine // of the entries that have been explained
	trail   []trailPoint

	explained int // entries whose changes are known
	reached   int // entries that follow has seen arrive
	queued    int // messages about any other object than the player, which all wait in one line
	last      frame.Object
	lastList  *frame.Object     // identifies the list of objects that last is from
	told      map[string]string // the values that the client does not keep, as last sent
}

// logEntry is one message.
type logEntry struct {
	frame   int
	data    []byte
	turn    int // its place in the line, or 0 if it did not wait there
	applied int // the frame in which its changes showed
	changes []objectChange
	gave    world.Position // the position in it, if there is one
}

// logLine is a row of the table: one change of an entry, or all of an entry that has none.
type logLine struct{ entry, change int }

type trailPoint struct {
	frame int
	at    world.Position // with no cell while the object is nowhere
}

func (l *objectLog) list(number int, messages [][]byte) {
	for _, data := range messages {
		if id, ok := msg.Subject(data); ok && id == l.id {
			l.entries = append(l.entries, logEntry{frame: number, data: data})
		}
	}
}

// follow takes a whole frame, and the messages that it received.
func (l *objectLog) follow(now *frame.Snapshot, messages [][]byte) {
	for _, data := range messages {
		id, ok := msg.Subject(data)
		waits := ok && id != now.Player.ID
		if waits {
			l.queued++
		}
		if !ok || id != l.id {
			continue
		}
		if waits {
			l.entries[l.reached].turn = l.queued
		}
		l.reached++
	}
	if objects := now.Entities.Objects; len(objects) > 0 {
		if l.lastList == &objects[0] {
			return // a crowd is not listed in every frame
		}
		l.lastList = &objects[0]
	}
	is := objectIn(now, l.id)
	l.name = cmp.Or(is.Name, l.name)
	l.extendTrail(now.Frame, is.Position)
	if l.id == now.Player.ID {
		is.Position = now.Server.Position // messages move this, and the player moves the body
	}
	if l.last.ID == 0 && now.Frame > 1 {
		l.last = is // nothing is known of the frame before
	}
	due := l.explained
	for due < l.reached && l.entries[due].turn <= l.queued-now.Entities.Backlog {
		due++
	}
	if due > l.explained {
		l.explain(due, now.Frame, &is)
	}
	l.last = is
}

// explain gives each change since the last frame to the newest of the due entries that can have made it.
func (l *objectLog) explain(until, number int, is *frame.Object) {
	due := l.entries[l.explained:until]
	decoded := make([]msg.Message, len(due))
	changes := objectChanges(&l.last, is)
	for i := range slices.Backward(due) {
		decoded[i], _ = msg.Decode(msg.S2C, due[i].data) // a malformed one changes nothing
		mine := aspectsOf(decoded[i]) &^ dropped(decoded[i], &l.last, is)
		changes = slices.DeleteFunc(changes, func(c objectChange) bool {
			if c.aspect&mine != 0 {
				due[i].changes = append(due[i].changes, c)
			}
			return c.aspect&mine != 0
		})
	}
	for i := range due {
		e := &due[i]
		e.applied, e.gave = number, positionIn(decoded[i])
		if told, ok := l.tell(decoded[i], e.data); ok && len(e.changes) == 0 {
			e.changes = []objectChange{told}
		}
		for change := range max(len(e.changes), 1) {
			l.lines = append(l.lines, logLine{l.explained + i, change})
		}
	}
	l.explained = until
}

// dropped is the aspects in which an update was out of date. There the object has only gone on by itself.
func dropped(m msg.Message, was, is *frame.Object) (stale aspect) {
	switch m.(type) {
	case *msg.UpdatePosition, *msg.PositionAndMovement, *msg.UpdateMotion:
		if was.Seq.Position == is.Seq.Position {
			stale |= ofPosition | ofVelocity
		}
		if was.Seq.Movement == is.Seq.Movement {
			stale |= ofMotion
		}
	}
	return stale
}

// tell notes a property or the health that a message sets, and reports whether that differs from the last that was sent.
func (l *objectLog) tell(m msg.Message, data []byte) (c objectChange, differs bool) {
	if m == nil {
		return c, false
	}
	for _, f := range msg.Fields(m).Children {
		switch f.Name {
		case "property":
			c.name = strings.TrimPrefix(msg.Name(msg.S2C, data), "PublicUpdateProperty") + " " + f.Value
		case "value":
			c.is = f.Value
		case "health":
			c.name, c.is = f.Name, f.Value
		}
	}
	if c.name == "" || c.is == "" {
		return c, false
	}
	if l.told == nil {
		l.told = map[string]string{}
	}
	c.aspect, c.was = ofProperty, cmp.Or(l.told[c.name], "not sent")
	l.told[c.name] = c.is
	return c, c.was != c.is
}

func positionIn(m msg.Message) (at world.Position) {
	switch m := m.(type) {
	case *msg.ObjectCreate:
		at = m.Position
	case *msg.UpdateObject:
		at = m.Position
	case *msg.UpdatePosition:
		at = m.Position
	case *msg.PositionAndMovement:
		at = m.Position
	}
	if at.Check() != nil {
		return world.Position{}
	}
	return at
}

func (l *objectLog) extendTrail(number int, at world.Position) {
	const stride = 0.2 // metres
	if n := len(l.trail); n > 0 {
		if last := l.trail[n-1].at; last.Cell == at.Cell && last.Origin.Sub(at.Origin).Len() < stride {
			return
		}
	}
	l.trail = append(l.trail, trailPoint{number, at})
}

// rows counts the lines, and a row for each entry that is still to be explained.
func (l *objectLog) rows() int { return len(l.lines) + len(l.entries) - l.explained }

func (l *objectLog) row(i int) logLine {
	if i < len(l.lines) {
		return l.lines[i]
	}
	return logLine{entry: l.explained + i - len(l.lines)}
}
