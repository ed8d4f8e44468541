package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
)

// Select makes What the selection: a name, none, or nearest, next or previous and a kind.
const Select Verb = "target"

const (
	radarRange = 75 // metres within which nearest, next and previous look
	// healthPatience is how long a script waits for a creature's health, which a server need not give.
	healthPatience = 2 * time.Second
)

// Target is the selection, if ID is not 0.
type Target struct {
	ID       world.ObjectID `json:"id" doc:"The selection, or 0"`
	Name     string         `json:"name" doc:"Its name"`
	Health   float32        `json:"health" doc:"From 0 to 1, once the server has said"`
	Distance float32        `json:"distance" unit:"m" doc:"From the player"`
	Mana     float32        `json:"mana" doc:"What is left in a carried item, from 0 to 1"`

	HasMana    bool `json:"-"`
	Creature   bool `json:"-"`
	HasHealth  bool `json:"-"`
	Attackable bool `json:"-"`
}

type selection struct {
	ID        world.ObjectID
	Health    float32
	HasHealth bool
	Watched   bool // the server has been asked for its health
	Mana      float32
	HasMana   bool
	Gauged    bool // it has been asked for its mana
}

type selectionFeature struct {
	*core
	selected *selection
}

func newSelection(base *core, state *selection) unit {
	g := &selectionFeature{base, state}
	base.selection = g
	measured := func(v View, waited time.Duration) bool {
		return !v.Target.Creature || v.Target.HasHealth || waited >= healthPatience
	}
	return unit{
		Receives: []feature.Handler{feature.On(g.healthChanged), feature.On(g.attacked), feature.On(g.manaTold), feature.On(func(*msg.UseDone) { g.gauge() })},
		Follows:  []feature.Handler{feature.On(func(m *msg.QueryHealth) { *state = selection{ID: m.GUID, Watched: m.GUID != 0} }), feature.On(g.followMana)},
		Words: []Word{
			{Verb: Select, Usage: "NAME|me|none|nearest|next|previous [KIND]",
				Help: "Selects a thing; the kinds are monster, player, fellow, npc, item and corpse",
				form: form{someName}, do: func(o Order) error { return g.choose(o.What) }, atOnce: true, until: measured},
		},
		Step:  g.watch,
		Views: []func(*View){func(v *View) { v.Target = g.describe() }},
	}
}

func (g *selectionFeature) id() world.ObjectID { return g.selected.ID }

func attackable(o *entity.Object) bool {
	return o.Type&msg.ItemCreature != 0 && o.Flags&msg.IsAttackable != 0
}

func isMonster(o *entity.Object) bool { return attackable(o) && o.Flags&msg.IsPlayer == 0 && !o.Dead() }

// kinds are what nearest, next and previous can be followed by.
var kinds = map[string]func(*entity.Object) bool{
	"":        func(*entity.Object) bool { return true },
	"monster": isMonster,
	"player":  func(o *entity.Object) bool { return o.Flags&msg.IsPlayer != 0 },
	"npc": func(o *entity.Object) bool {
		return o.Type&msg.ItemCreature != 0 && o.Flags&(msg.IsAttackable|msg.IsPlayer) == 0
	},
	"item":   func(o *entity.Object) bool { return portable(o.Weenie) },
	"corpse": func(o *entity.Object) bool { return o.Flags&msg.IsCorpse != 0 },
}

// nearby lists the objects that stand in the world, nearest first: those of a kind that
// can be seen and are within radar range, or with no kind all, those in view first.
func (g *core) nearby(kind func(*entity.Object) bool) []*entity.Object {
	type sighted struct {
		*entity.Object
		status entity.Status
		metres float32
	}
	var seen []sighted
	for o := range g.objects.All() {
		metres, standing := g.distance(o.ID)
		if !standing || o.ID == g.me() || g.leftBehind(o) {
			continue
		}
		status := g.objects.Sighting(o.ID).Status
		shown := status == entity.Present && o.Flags&msg.IsUIHidden == 0 && o.State&msg.StateMissile == 0
		if kind == nil || shown && metres <= radarRange && kind(o) {
			seen = append(seen, sighted{o, status, metres})
		}
	}
	slices.SortStableFunc(seen, func(a, b sighted) int {
		return cmp.Or(cmp.Compare(b.status, a.status), cmp.Compare(a.metres, b.metres))
	})
	return slice.Map(seen, func(s sighted) *entity.Object { return s.Object })
}

func (g *selectionFeature) choose(what string) error {
	way, noun, _ := strings.Cut(strings.ToLower(what), " ")
	kind, isKind := kinds[noun]
	if noun == "fellow" {
		kind, isKind = func(o *entity.Object) bool { return g.fellowship.has(o.ID) }, true
	}
	if what == "" || same(what, "none") {
		g.cursor.close()
		g.selectObject(0)
		return nil
	}
	if !isKind || way != "nearest" && way != "next" && way != "previous" {
		if g.cursor.ready() {
			return g.cursor.apply(what)
		}
		item, err := g.findObject(what, inWorld, inContainer, inPacks, onBody, inShop, inTrade)
		if err == nil {
			g.selectObject(item.ID)
		}
		return err
	}
	all := g.nearby(kind)
	if len(all) == 0 {
		return absent{fmt.Errorf("there is no %s nearby", cmp.Or(noun, "object"))}
	}
	at := slices.IndexFunc(all, func(o *entity.Object) bool { return o.ID == g.selected.ID })
	switch way {
	case "nearest":
		at = 0
	case "next":
		at++
	default:
		at = max(at, 0) - 1 + len(all)
	}
	g.selectObject(all[at%len(all)].ID)
	return nil
}

// selectObject tells the server whose health to report, or to report nobody's.
func (g *selectionFeature) selectObject(id world.ObjectID) {
	if id == g.selected.ID {
		return
	}
	creature := id != 0 && g.weenie(id).ItemType&msg.ItemCreature != 0
	if creature {
		g.send(&msg.QueryHealth{GUID: id})
	} else if g.selected.Watched {
		g.send(&msg.QueryHealth{})
	}
	w := g.weenie(id)
	gauged := id != 0 && g.inventory.within(id, g.me()) && (w.ValidLocations != 0 || w.UIEffects != 0) && w.MaxStackSize <= 1
	if g.selected.Gauged && !gauged {
		g.send(&msg.QueryItemMana{})
	}
	*g.selected = selection{ID: id, Watched: creature, Gauged: gauged}
	g.gauge()
	g.examination.follow(id)
}

// gauge asks for the mana of a carried item that may have some.
func (g *selectionFeature) gauge() {
	if g.selected.Gauged {
		g.send(&msg.QueryItemMana{GUID: g.id()})
	}
}

func (g *selectionFeature) followMana(m *msg.QueryItemMana) {
	if m.GUID != 0 && m.GUID != g.id() {
		*g.selected = selection{ID: m.GUID, Gauged: true}
	}
}

func (g *selectionFeature) manaTold(m *msg.QueryItemManaResponse) {
	if s := g.selected; m.GUID == s.ID {
		s.Mana, s.HasMana = min(finite(m.Mana), 1), m.Success
	}
}

// hostile reports whether a server lets the player harm a creature. Two players must be killers of one kind.
func (g *selectionFeature) hostile(o *entity.Object) bool {
	mine := g.weenie(g.me()).DescriptionFlags
	if !attackable(o) || o.ID == g.me() {
		return false
	}
	return o.Flags&msg.IsPlayer == 0 || o.Flags&mine&(msg.IsPK|msg.IsPKLite) != 0 || (o.Flags|mine)&msg.IsImpenetrable != 0
}

func (g *selectionFeature) watch() {
	if g.id() != 0 && (g.description(g.id()) == nil || g.leftBehind(g.objects.Object(g.id()))) {
		g.selectObject(0)
	}
}

// leftBehind reports whether an object is held only until it expires, in a landblock that the
// player cannot see into. One of the two has teleported, or walked far.
func (g *core) leftBehind(o *entity.Object) bool {
	me := g.objects.Me()
	if o == nil || me == nil || o.Position().Cell == 0 {
		return false
	}
	return o.Expires != 0 && o.Position().Cell.Landblock() != me.Position().Cell.Landblock()
}

// leave lets go of a selection that stands in the world.
func (g *selectionFeature) leave() {
	if _, standing := g.distance(g.id()); standing && g.id() != g.me() {
		g.selectObject(0)
	}
}

func (g *selectionFeature) healthChanged(m *msg.UpdateHealth) {
	if s := g.selected; m.GUID == s.ID && m.Health >= 0 {
		s.Health, s.HasHealth = min(m.Health, 1), true
	}
}

// attacked selects an attacker if nothing is selected.
func (g *selectionFeature) attacked(m *msg.PrivateUpdatePropertyInstanceID) {
	if m.Property == msg.PropertyAttacker && g.options.on(msg.OptionAutoTarget) && g.id() == 0 && g.objects.Object(m.Value) != nil {
		g.selectObject(m.Value)
	}
}

func (g *selectionFeature) describe() Target {
	s := g.selected
	if s.ID == 0 {
		return Target{}
	}
	t := Target{ID: s.ID, Name: g.rules.NameOf(g.weenie(s.ID)), Health: s.Health, HasHealth: s.HasHealth, Creature: s.Watched}
	t.Mana, t.HasMana = s.Mana, s.HasMana
	t.Distance, _ = g.distance(s.ID)
	if o := g.objects.Object(s.ID); o != nil {
		t.Attackable = g.hostile(o)
	}
	return t
}
