package play

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

const (
	maxSteps = 1000 // of one order
	// ACE refuses some requests without a word. A use or a spell may play a long animation first.
	answerWithin  = 8 * time.Second
	useDoneWithin = 25 * time.Second
	// settleWithin bounds the wait, after an answer, for its objects and for the body's gesture.
	settleWithin = 2 * time.Second
	// ACE ends the use of a vendor at once, and opens the shop when the vendor has turned round.
	shopWithin = 4 * time.Second
	// ACE sends a place's objects about a second after a teleport, and a corpse when its creature has fallen.
	objectsWithin = 3 * time.Second
	corpseWithin  = 5 * time.Second
)

// work is the orders under way. A server takes one request at a time, so an order is a
// run of steps, each planned when the one before has been answered.
type work struct {
	Orders  []Order // the first is being carried out
	Step    step
	Steps   int
	Before  answer // that ended the step before
	Problem string
	Unsent  bool
}

// answer is the kind of message that ends a step.
type answer uint8

const (
	noAnswer answer = iota
	itemMoved
	useDone
	modeSet
	attackOver
	statRaised
	objectSent // no message: the step is tried again in each frame
	barFull    // no message: the attack bar has reached its power
)

// step is one request to the server.
type step struct {
	Awaits answer
	Item   world.ObjectID
	Vendor world.ObjectID // whose shop should open
	Spell  uint32
	Mode   Mode
	Again  bool // the order is not done with this step

	Answered, Failed bool
	Stooping         bool   // ACE moves an item with the body bent, and is busy until it has straightened
	Reason           string // the server's last word since the request
	Since            time.Duration
}

// request sends a message, and makes the order wait for its answer.
func (g *Game) request(m msg.GameAction, s step) error {
	g.send(m)
	s.Since = g.now()
	g.Work.Step = s
	return nil
}

// Leave forgets the orders under way, and a selection that stays behind, as a teleport begins.
func (g *Game) Leave() {
	g.interrupt()
	if _, standing := g.distance(g.Selection.ID); standing && g.Selection.ID != g.Me {
		g.selectObject(0)
	}
}

func (g *Game) interrupt() { g.Work = work{Problem: g.Work.Problem, Unsent: g.Work.Unsent} }

func (g *Game) walking() bool {
	me := g.objects.Me()
	return me != nil && me.Motion.Order.Kind != 0
}

// proceed takes the next step of the first order. An order that fails ends those behind it too.
func (g *Game) proceed() (err error) {
	w := &g.Work
	for w.Before, w.Step = w.Step.Awaits, (step{}); len(w.Orders) > 0 && w.Step.Awaits == noAnswer; {
		if w.Steps++; w.Steps > maxSteps {
			err = errors.New("the server's answers are getting nowhere")
		} else {
			err = g.plan(w.Orders[0])
		}
		if g.stillToCome(w.Orders[0], err) {
			w.Step, w.Steps, err = step{Awaits: objectSent, Again: true, Answered: true, Since: g.now()}, w.Steps-1, nil
		} else if err != nil {
			g.interrupt()
		} else if w.Step.Awaits == noAnswer {
			w.Orders, w.Steps = w.Orders[1:], 0
		}
	}
	return err
}

// stillToCome reports whether an order failed for want of an object that the server may be about to send.
func (g *Game) stillToCome(o Order, err error) bool {
	corpse := strings.Contains(strings.ToLower(o.What), "corpse")
	return errors.As(err, new(absent)) && (g.now() < g.ObjectsDue || corpse && g.now() < g.CorpseDue)
}

func (g *Game) work(behind bool) {
	w, s := &g.Work, &g.Work.Step
	if len(w.Orders) == 0 {
		return
	}
	if g.walking() && !s.Answered {
		s.Since = g.now() // the server's order to walk ends by itself
	}
	waited, patience := g.now()-s.Since, answerWithin
	if s.Awaits == useDone {
		patience = useDoneWithin
	}
	switch {
	case !s.Answered && waited >= patience:
		g.fail(s.Reason, "The server did not answer.")
	case !s.Answered, waited < settleWithin && (behind || !s.Failed && !g.settled()):
	case s.Vendor != 0 && s.Vendor != g.Shop.At.ID && s.Reason == "" && waited < shopWithin:
	case s.Failed:
		g.fail(s.Reason, "The server refused that.")
	default:
		if !s.Again {
			w.Orders, w.Steps = w.Orders[1:], 0
		}
		if err := g.proceed(); err != nil {
			g.fail("", Sentence(err.Error()))
			w.Unsent = true
		}
	}
}

// fail ends the orders. What the server said is in the chat already.
func (g *Game) fail(said, otherwise string) {
	if said == "" {
		g.alert(otherwise)
	}
	g.Work = work{Problem: cmp.Or(said, otherwise)}
}

// settled reports whether every item has been described, and the body is free for the next request.
func (g *Game) settled() bool {
	if me := g.objects.Me(); g.Work.Step.Stooping || me != nil && me.Motion.Animator.Busy() {
		return false
	}
	return !slices.ContainsFunc(g.Places, func(p place) bool { return g.objects.Object(p.Item) == nil })
}

// stoops are the reaches for an item, from the ground up.
var stoops = []msg.CommandIndex{0x18, 0x136, 0x137, 0x138, 0x139}

func (g *Game) hearAnswer(m msg.Message) {
	s := &g.Work.Step
	if s.Awaits == noAnswer {
		return
	}
	if notice, ok := msg.Notice(m); ok {
		s.Reason = notice
	}
	got := noAnswer
	switch m := m.(type) {
	case *msg.UpdateMotion:
		if m.GUID == g.Me {
			s.Stooping = slices.Contains(stoops, m.Forward)
		}
	case *msg.TransientString:
		s.Reason = m.Text
	case *msg.InventoryServerSaveFailed:
		const handedBack = 0x04CD // someone has looked at a gift and will speak of it, as quests often go
		if m.Code == handedBack {
			got = itemMoved
			break
		}
		got, s.Failed = itemMoved, s.Failed || s.Awaits == itemMoved || s.Awaits == useDone
		if m.Code != 0 && s.Reason == "" {
			s.Reason = m.Code.String()
			g.alert(s.Reason)
		}
	case *msg.UseDone:
		got, s.Failed = useDone, s.Failed || s.Awaits == useDone && m.Code != 0
	case *msg.PrivateUpdatePropertyInt:
		if m.Property == msg.PropertyCombatMode && s.Awaits == modeSet {
			got, s.Failed = modeSet, g.mode() != s.Mode
		}
	case *msg.PrivateUpdateAttribute, *msg.PrivateUpdateVital, *msg.PrivateUpdateSkill, *msg.PrivateUpdateSkillTraining:
		got = statRaised
	default:
		if s.Item != 0 && movedBy(m) == s.Item {
			got = itemMoved
		}
	}
	if got == s.Awaits && !s.Answered {
		s.Answered, s.Since = true, g.now()
	}
}

// movedBy is the item whose place or size a message changes, or 0.
func movedBy(m msg.Message) world.ObjectID {
	switch m := m.(type) {
	case *msg.InventoryPutObjInContainer:
		return m.Item
	case *msg.WieldObject:
		return m.Item
	case *msg.InventoryPutObjectIn3D:
		return m.Item
	case *msg.InventoryRemoveObject:
		return m.Item
	case *msg.SetStackSize:
		return m.GUID
	case *msg.ObjectDelete:
		return m.GUID
	}
	return 0
}
