package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
)

const (
	maxOrders = 64
	maxSteps  = 1000 // of one order
	// ACE refuses some requests without a word. A use or a spell may play a long animation first.
	answerWithin  = 8 * time.Second
	useDoneWithin = 25 * time.Second
	// settleWithin bounds the wait, after an answer, for its objects and for the body's gesture.
	settleWithin = 2 * time.Second
	// ACE changes stance only when the last change has played, and goes by way of peace.
	stanceWithin = 3 * time.Second
	// ACE sets a fighter to melee 50 ms after putting a weapon away, which would undo a request made sooner.
	disarmTakes = 200 * time.Millisecond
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

// step is one request to the server.
type step struct {
	Awaits answer
	Item   world.ObjectID
	Vendor world.ObjectID // whose shop should open
	Spell  uint32
	Mode   Mode // that was asked for, or that the server has yet to take up with a new weapon
	Again  bool // the order is not done with this step

	Answered, Failed bool
	Stooping         bool   // ACE moves an item with the body bent, and is busy until it has straightened
	Disarming        bool   // a fighter is putting away a weapon or a shield
	Walked, Blocked  bool   // the server ordered a walk; it stopped short
	Reason           string // the server's last word since the request
	Since            time.Duration
}

// Cancel ends the attack, and forgets waiting orders.
const Cancel Verb = "cancel"

// Action is how the player's orders stand.
type Action struct {
	Busy    bool   `json:"busy" doc:"An order is under way"`
	Problem string `json:"problem" is:"prose" doc:"Why the last one failed"`

	Unsent bool `json:"-"` // the Problem was found here, and is not the server's answer
}

type workFeature struct {
	*core
	*work
	objectsDue, corpseDue *time.Duration
}

func newWork(base *core, state *work, objectsDue, corpseDue *time.Duration) unit {
	g := &workFeature{base, state, objectsDue, corpseDue}
	base.work = g
	return unit{
		Receives: []feature.Handler{
			feature.OnNotice(func(_ msg.Message, sentence string) { g.noteReason(sentence) }),
			feature.On(func(m *msg.TransientString) { g.noteReason(m.Text) }),
			feature.On(func(m *msg.UseDone) { g.answer(useDone, g.Step.Failed || m.Code != 0) }),
			feature.On(func(*msg.KillerNotification) { *g.corpseDue = g.now() + corpseWithin }),
			feature.On(g.saveFailed),
			feature.On(g.watchStoop),
		},
		Words: []Word{
			{Verb: Cancel, Help: "Ends the attack, and forgets the orders that are waiting",
				form: form{choice("")}, do: g.cancel, atOnce: true},
		},
		Step: g.watch,
		Views: []func(*View){func(v *View) {
			v.Action = Action{Busy: len(g.Orders) > 0, Problem: g.Problem, Unsent: g.Unsent}
		}},
	}
}

func (g *workFeature) word(verb Verb) Word {
	if i := slices.IndexFunc(g.table.Words, func(w Word) bool { return w.Verb == verb }); i >= 0 {
		return g.table.Words[i]
	}
	return Word{do: func(Order) error { return fmt.Errorf("this build has no order %.40q", verb) }}
}

func (g *workFeature) do(o Order) error {
	if g.Step.Awaits == objectSent && len(g.Orders) == 1 {
		g.interrupt() // the player has thought of something else
	}
	if len(g.Orders) == 0 {
		g.Problem, g.Unsent = "", false
	}
	word := g.word(o.Verb)
	if word.atOnce {
		err := word.do(o)
		if len(g.Orders) > 0 || !g.stillToCome(o, err) {
			return err
		}
	}
	if word.givesWay && len(g.Orders) == 1 && g.Orders[0].Verb == o.Verb && g.walking() {
		g.interrupt()
	}
	if len(g.Orders) == maxOrders {
		return fmt.Errorf("%d orders are already waiting", maxOrders)
	}
	if word.hammered && len(g.Orders) > 1 && g.Orders[len(g.Orders)-1] == o {
		return nil
	}
	g.Orders = append(slices.Clip(g.Orders), g.pin(word, o))
	if len(g.Orders) > 1 {
		return nil
	}
	return g.proceed()
}

// pin puts the selection in for an empty name, since it may change while the order waits.
func (g *workFeature) pin(word Word, o Order) Order {
	for _, p := range slices.Backward(word.form) {
		if id := g.selection.id(); id != 0 && p.selects != nil && *p.selects(&o) == "" {
			*p.selects(&o) = id.String()
			break
		}
	}
	return o
}

// pinTo makes the order under way name its item by id from now on.
func (g *workFeature) pinTo(item world.ObjectID) {
	g.Orders = slices.Clone(g.Orders)
	g.Orders[0].What = item.String()
}

func (g *workFeature) cancel(Order) error {
	g.combat.stopAttack()
	g.Orders, g.Step.Again = slices.Clip(g.Orders[:min(len(g.Orders), 1)]), false
	return nil
}

// forget drops the orders of a verb that are waiting their turn, and reports whether there were any.
func (g *workFeature) forget(verb Verb) bool {
	is := func(o Order) bool { return o.Verb == verb }
	if len(g.Orders) < 2 || !slices.ContainsFunc(g.Orders[1:], is) {
		return false
	}
	g.Orders = slices.Concat(g.Orders[:1], slices.DeleteFunc(slices.Clone(g.Orders[1:]), is))
	return true
}

// request sends a message, and makes the order wait for its answer.
func (g *workFeature) request(m msg.GameAction, s step) error {
	g.send(m)
	g.await(s)
	return nil
}

func (g *workFeature) await(s step) {
	s.Since = g.now()
	g.Step = s
}

// again says that the step just taken, whose error it passes on, is not the order's last.
func (g *workFeature) again(err error) error {
	g.Step.Again = true
	return err
}

func (g *workFeature) current() step { return g.Step }

// previous is what ended the step before in the same order, or noAnswer in its first.
func (g *workFeature) previous() answer {
	if g.Steps == 1 {
		return noAnswer
	}
	return g.Before
}

// answer ends the step, if this is what it awaits.
func (g *workFeature) answer(got answer, refused bool) {
	s := &g.Step
	if s.Awaits != got {
		return
	}
	s.Failed = refused || s.Blocked && got == useDone
	if !s.Answered {
		s.Answered, s.Since = true, g.now()
	}
}

// moved takes word that an item's place or size has changed.
func (g *workFeature) moved(item world.ObjectID) {
	if item != 0 && item == g.Step.Item {
		g.answer(itemMoved, g.Step.Failed)
	}
}

// reached takes word of the combat mode.
func (g *workFeature) reached(mode Mode) {
	if g.Step.Awaits == itemMoved && g.Step.Mode == mode {
		g.Step.Mode = ""
	}
}

func (g *workFeature) noteReason(text string) {
	if g.Step.Awaits != noAnswer && !g.Step.Blocked {
		g.Step.Reason = text
	}
}

func (g *workFeature) saveFailed(m *msg.InventoryServerSaveFailed) {
	s := &g.Step
	if m.Code == msg.HandedBack {
		g.answer(itemMoved, s.Failed)
		return
	}
	g.answer(itemMoved, true)
	s.Failed = s.Failed || s.Awaits == useDone
	if s.Awaits != noAnswer && m.Code != 0 && s.Reason == "" {
		s.Reason = m.Code.String()
		g.alert(s.Reason)
	}
}

var stoops = []msg.Command{msg.Pickup, msg.Pickup5, msg.Pickup10, msg.Pickup15, msg.Pickup20}

func (g *workFeature) watchStoop(m *msg.UpdateMotion) {
	if g.Step.Awaits != noAnswer && m.GUID == g.me() {
		g.Step.Stooping = slices.ContainsFunc(stoops, func(c msg.Command) bool { return c.Index() == m.Forward })
	}
}

func (g *workFeature) interrupt() { *g.work = work{Problem: g.Problem, Unsent: g.Unsent} }

func (g *workFeature) walking() bool {
	me := g.objects.Me()
	return me != nil && me.Motion.Order.Kind != 0
}

// proceed takes the next step of the first order. An order that fails ends those behind it too.
func (g *workFeature) proceed() error {
	g.Before, g.Step = g.Step.Awaits, step{}
	for len(g.Orders) > 0 && g.Step.Awaits == noAnswer {
		err := g.plan(g.Orders[0])
		switch {
		case g.stillToCome(g.Orders[0], err):
			g.await(step{Awaits: objectSent, Again: true, Answered: true})
			g.Steps--
		case err != nil:
			g.interrupt()
			return err
		case g.Step.Awaits == noAnswer:
			g.Orders, g.Steps = g.Orders[1:], 0
		}
	}
	return nil
}

func (g *workFeature) plan(o Order) error {
	g.Steps++
	if g.Steps > maxSteps {
		return errors.New("the server's answers are getting nowhere")
	}
	word := g.word(o.Verb)
	if !word.atOnce && g.dead() {
		return errors.New("that cannot be done while dead")
	}
	return word.do(o)
}

// stillToCome reports whether an order failed for want of an object that the server may be about to send.
func (g *workFeature) stillToCome(o Order, err error) bool {
	corpse := strings.Contains(strings.ToLower(o.What), "corpse")
	return errors.As(err, new(absent)) && (g.now() < *g.objectsDue || corpse && g.now() < *g.corpseDue)
}

// watch goes on with the orders when the step under way is over.
func (g *workFeature) watch() {
	if g.objects.Player().Frozen {
		*g.objectsDue = g.now() + objectsWithin
	}
	s := &g.Step
	switch {
	case len(g.Orders) == 0 || s.Answered && g.settling():
		return
	case !s.Answered:
		g.watchSilence()
	case s.Failed:
		g.fail(s.Reason, g.refusal())
	default:
		if !s.Again {
			g.Orders, g.Steps = g.Orders[1:], 0
		}
		if err := g.proceed(); err != nil {
			g.fail("", Sentence(err.Error()))
			g.Unsent = true
		}
	}
}

func (g *workFeature) watchSilence() {
	s, patience := &g.Step, answerWithin
	if g.walking() {
		s.Since, s.Walked = g.now(), true // the server's order to walk ends by itself
	} else if s.Walked && !s.Blocked && g.objects.Player().Blocked() {
		s.Blocked, s.Reason = true, "The way is blocked."
		g.alert(s.Reason)
		g.objects.GiveUpApproach() // or the server would answer late, in the middle of another order
	}
	if s.Blocked {
		patience = settleWithin
	} else if s.Awaits == useDone || s.Awaits == chessAnswered { // ACE's pieces walk, and fight
		patience = useDoneWithin
	}
	if g.now()-s.Since >= patience {
		g.fail(s.Reason, "The server did not answer.")
	}
}

// refusal words a step's failure for which the server gave no reason.
func (g *workFeature) refusal() string {
	done := map[Verb]string{
		Take: "picked up", Drop: "dropped", Give: "given", Move: "moved", Split: "split", Merge: "merged",
		Equip: "equipped", Unequip: "taken off", Salvage: "salvaged",
	}[g.Orders[0].Verb]
	if done == "" || g.description(g.Step.Item) == nil {
		return "The server refused that."
	}
	return fmt.Sprintf("%s cannot be %s.", g.inventory.item(g.Step.Item).Name, done)
}

// fail ends the orders. What the server said is in the chat already.
func (g *workFeature) fail(said, otherwise string) {
	if said == "" {
		g.alert(otherwise)
	}
	*g.work = work{Problem: cmp.Or(said, otherwise)}
}

// settling reports whether an answered step still waits: for its objects, for the body to be free, or for its shop.
func (g *workFeature) settling() bool {
	s, me := &g.Step, g.objects.Me()
	waited, busy := g.now()-s.Since, s.Stooping || me != nil && me.Motion.Animator.Busy()
	if waited < settleWithin && (g.behind || !s.Failed && (busy || g.inventory.undescribed())) {
		return true
	}
	if s.Disarming && !s.Failed && waited < disarmTakes {
		return true
	}
	rearming := s.Awaits == itemMoved && s.Mode != "" && !s.Failed
	passing := s.Awaits == modeSet && s.Failed && s.Reason == ""
	if waited < stanceWithin && (rearming || passing) {
		return true
	}
	return s.Vendor != 0 && s.Vendor != g.vendor.id() && s.Reason == "" && waited < shopWithin
}
