// Package play owns the game as a player sees it: the character, its belongings, the
// selection, shops, combat and magic, and the making of a new character.
//
// A Game is fed the server's messages (Receive), the player's orders (Do) and time (Step).
// It runs inside the client's Step, so it reads no clock or file. It keeps no copy of the
// objects or of the character sheet, which are the entity.World's.
package play

import (
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/entity/sheet"
)

// State is what a Game remembers. It is plain data, and its slices are replaced and
// never written to, so assignment copies it.
type State struct {
	Me      world.ObjectID
	Options uint32         // the character's switches, as the server keeps them
	Died    world.Position // where the character last died outdoors

	Places []place // of what the player has, and of what is in the open container
	Open   visit
	Shop   shop
	Quick  [QuickSlots]world.ObjectID

	Spells, SpellBar []uint32

	Selection selection
	Appraisal appraisal
	Questions []question
	Fight     fight
	Work      work

	ObjectsDue, CorpseDue time.Duration // until when an order waits for them
}

// Game is a State with what it is about.
type Game struct {
	*State
	rules   *Rules
	objects *entity.World
	out     Output

	view     View
	revision int     // of the sheet that the view shows
	stale    section // what else of the view is out of date
}

// section is a part of the View that is built only when it has changed.
type section uint8

const (
	items section = 1 << iota
	spells
	examined
	everything = items | spells | examined
)

// Output is what a Game has to say, in order.
type Output struct {
	Send  []msg.GameAction // for the server; the caller numbers them
	Lines []Line
}

// Line is a line for the chat.
type Line struct {
	Type  msg.ChatType
	Text  string
	Alert bool // it says why something failed
}

// New returns a Game that works on state. With nil rules it knows no names or costs.
func New(state *State, rules *Rules, objects *entity.World) *Game {
	if rules == nil {
		rules = new(Rules)
	}
	return &Game{State: state, rules: rules, objects: objects, revision: -1, stale: everything}
}

// Take returns the output since the last call.
func (g *Game) Take() Output {
	out := g.out
	g.out = Output{}
	return out
}

// Receive takes any message from the server, after the entity.World has.
func (g *Game) Receive(m msg.Message) {
	if event, ok := m.(msg.GameEvent); ok && g.Me == 0 {
		g.Me, g.stale = event.EventHeader().Player, everything
	}
	if m, ok := m.(*msg.PlayerDescription); ok {
		*g.State = State{Me: m.Player, Options: m.Options.Options1}
		g.stale = everything
	}
	g.hearDeath(m)
	g.hearItems(m)
	g.hearShop(m)
	g.hearMagic(m)
	g.hearCombat(m)
	g.hearSelection(m)
	g.hearQuestion(m)
	g.hearAnswer(m)
}

// Step goes on with the player's orders, and lets go of what has gone or is left behind.
// Behind says that messages about objects are waiting, which an answer may have overtaken.
func (g *Game) Step(behind bool) {
	if g.objects.Player().Frozen {
		g.ObjectsDue = g.now() + objectsWithin
	}
	g.watchSelection()
	g.watchVisits()
	g.watchFight()
	g.work(behind)
}

// View is the game as it stands. What has not changed is shared with earlier views.
func (g *Game) View() View {
	v, s := &g.view, g.sheet()
	if s.Revision != g.revision {
		g.revision = s.Revision
		v.Character, v.Magic.Enchantments = g.describeCharacter(), g.describeEnchantments()
		v.Inventory.Burden, v.Inventory.Capacity = s.Load()
	}
	if g.stale&items != 0 {
		g.describeItems(v)
	}
	if g.stale&spells != 0 {
		v.Magic.Book, v.Magic.Bar = g.describeBook(), g.describeSpells(g.SpellBar)
	}
	if g.stale&examined != 0 {
		v.Examined = g.describeAppraisal()
	}
	g.stale = 0

	v.Vitals = g.describeVitals(v.Character.Vitals)
	v.Character.Dead = g.dead()
	v.Magic.Known, v.Magic.Enchanted, v.Magic.Clock = len(v.Magic.Book), len(v.Magic.Enchantments), g.now()
	v.Magic.Casting = g.Work.Step.Spell
	v.Target, v.Combat, v.Dialog = g.describeTarget(), g.describeCombat(), g.describeDialog()
	v.Action = Action{Busy: len(g.Work.Orders) > 0, Problem: g.Work.Problem, Unsent: g.Work.Unsent}
	return *v
}

func (g *Game) sheet() *sheet.Sheet { return &g.objects.Player().Sheet }
func (g *Game) now() time.Duration  { return g.objects.Now() }
func (g *Game) dead() bool          { return g.sheet().Known && g.sheet().Vitals[0].Current == 0 }

func (g *Game) send(m msg.GameAction) { g.out.Send = append(g.out.Send, m) }

func (g *Game) say(kind msg.ChatType, text string) {
	g.out.Lines = append(g.out.Lines, Line{Type: kind, Text: text})
}

func (g *Game) alert(text string) {
	g.out.Lines = append(g.out.Lines, Line{Type: msg.ChatSystem, Text: text, Alert: true})
}

// distance is from the player to an object that stands in the world.
func (g *Game) distance(id world.ObjectID) (metres float32, ok bool) {
	me, o := g.objects.Me(), g.objects.Object(id)
	if me == nil || o == nil || o.Position().Cell == 0 || me.Position().Cell == 0 {
		return 0, false
	}
	return me.Position().OffsetTo(o.Position()).Len(), true
}
