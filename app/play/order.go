package play

import (
	"errors"
	"fmt"
	"slices"
)

// Verb says what an Order does, and so which of its fields count.
type Verb string

// The verbs. An empty name stands for the selection.
const (
	Select   Verb = "target"   // What: a name, none, or nearest, next or previous and a kind
	Examine  Verb = "examine"  // What
	Use      Verb = "use"      // What, on With
	Take     Verb = "take"     // Count of What, or all
	Drop     Verb = "drop"     // Count of What
	Give     Verb = "give"     // Count of What to With
	Equip    Verb = "equip"    // What, on the side With
	Unequip  Verb = "unequip"  // What
	Move     Verb = "move"     // Count of What into the container With, at Slot
	Split    Verb = "split"    // Count of What
	Merge    Verb = "merge"    // Count of What into the stack With
	Buy      Verb = "buy"      // Count of What
	Sell     Verb = "sell"     // Count of What
	Shut     Verb = "shut"     // What: container, vendor, examination, or empty for all
	Stance   Verb = "combat"   // What: a Mode, or empty for the other of peace and war
	Aim      Verb = "aim"      // Power, Height
	Attack   Verb = "attack"   // What
	Cast     Verb = "cast"     // the spell What at With
	Cancel   Verb = "cancel"   // ends the attack, and forgets waiting orders
	Raise    Verb = "raise"    // What by Count ranks
	Train    Verb = "train"    // What
	Quick    Verb = "quick"    // uses Slot, or fills it with What
	SpellBar Verb = "spellbar" // With: add or remove the spell What
	Confirm  Verb = "confirm"  // What: yes or no
)

// Order is something that the player asks for. Things are named as a player would name
// them, or by id.
type Order struct {
	Verb       Verb
	What, With string
	Count      int // 0 is the whole of a stack, or one of what is bought or raised
	Slot       int // from 1; 0 is the first

	Height   Height // empty leaves it as it is
	Power    float32
	HasPower bool
}

const maxOrders = 64

// Do carries out an order, or says why it cannot be. One that needs an answer from the
// server waits for those before it; if it then fails, the chat and Action.Problem say why.
func (g *Game) Do(o Order) error {
	w := &g.Work
	if w.Step.Awaits == objectSent && len(w.Orders) == 1 {
		g.interrupt() // the player has thought of something else
	}
	if len(w.Orders) == 0 {
		w.Problem, w.Unsent = "", false
	}
	switch o.Verb {
	case Select, Examine:
		if err := g.look(o); len(w.Orders) > 0 || !g.stillToCome(o, err) {
			return err
		}
	case Shut:
		return g.shut(o.What)
	case Aim:
		return g.aim(o)
	case Cancel:
		g.stopAttack()
		w.Orders, w.Step.Again = slices.Clip(w.Orders[:min(len(w.Orders), 1)]), false
		return nil
	case Quick:
		return g.quick(o)
	case SpellBar:
		return g.favour(o)
	case Confirm:
		return g.confirm(o.What)
	}
	// A player who walks off to use something else has given up on the first.
	if len(w.Orders) == 1 && w.Orders[0].Verb == Use && o.Verb == Use && g.walking() {
		g.interrupt()
	}
	switch {
	case len(w.Orders) == maxOrders:
		return fmt.Errorf("%d orders are already waiting", maxOrders)
	case len(w.Orders) > 1 && w.Orders[len(w.Orders)-1] == o && (o.Verb == Cast || o.Verb == Attack):
		return nil // a key that is hammered
	}
	if w.Orders = append(slices.Clip(w.Orders), g.pin(o)); len(w.Orders) > 1 {
		return nil
	}
	return g.proceed()
}

// pin puts the selection in for an empty name, since it may change while the order waits.
func (g *Game) pin(o Order) Order {
	switch id := g.Selection.ID; {
	case id == 0:
	case o.What == "" && o.Verb != Stance:
		o.What = id.String()
	case o.With == "" && o.Verb == Give:
		o.With = id.String()
	}
	return o
}

func (g *Game) look(o Order) error {
	if o.Verb == Select {
		return g.choose(o.What)
	}
	return g.examine(o.What)
}

func (g *Game) plan(o Order) error {
	if o.Verb == Select || o.Verb == Examine {
		return g.look(o)
	}
	if g.dead() {
		return errors.New("that cannot be done while dead")
	}
	switch o.Verb {
	case Use:
		return g.use(o)
	case Take:
		return g.take(o)
	case Drop:
		return g.drop(o)
	case Give:
		return g.give(o)
	case Equip:
		return g.equip(o)
	case Unequip:
		return g.unequip(o)
	case Move, Split:
		return g.move(o)
	case Merge:
		return g.merge(o)
	case Buy:
		return g.buy(o)
	case Sell:
		return g.sell(o)
	case Stance:
		return g.stance(Mode(o.What))
	case Attack:
		return g.attack(o)
	case Cast:
		return g.cast(o)
	case Raise:
		return g.raise(o)
	case Train:
		return g.train(o)
	}
	return fmt.Errorf("this build has no order %.40q", o.Verb)
}
