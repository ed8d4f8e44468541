package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

const (
	radarRange = 75     // metres within which nearest, next and previous look
	autoTarget = 0x2000 // of State.Options: an attacker is selected if nothing is
)

type selection struct {
	ID        world.ObjectID
	Health    float32
	HasHealth bool
	Watched   bool // the server has been asked for its health
}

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
func (g *Game) nearby(kind func(*entity.Object) bool) []*entity.Object {
	type sighted struct {
		*entity.Object
		status entity.Status
		metres float32
	}
	var seen []sighted
	for o := range g.objects.All() {
		metres, standing := g.distance(o.ID)
		if !standing || o.ID == g.Me {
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
	objects := make([]*entity.Object, len(seen))
	for i, s := range seen {
		objects[i] = s.Object
	}
	return objects
}

func (g *Game) choose(what string) error {
	way, noun, _ := strings.Cut(strings.ToLower(what), " ")
	kind, isKind := kinds[noun]
	if what == "" || same(what, "none") {
		g.selectObject(0)
		return nil
	}
	if !isKind || way != "nearest" && way != "next" && way != "previous" {
		item, err := g.findObject(what, inWorld, inContainer, inPacks, onBody, inShop)
		if err == nil {
			g.selectObject(item.ID)
		}
		return err
	}
	all := g.nearby(kind)
	if len(all) == 0 {
		return absent{fmt.Errorf("there is no %s nearby", cmp.Or(noun, "object"))}
	}
	at := slices.IndexFunc(all, func(o *entity.Object) bool { return o.ID == g.Selection.ID })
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
func (g *Game) selectObject(id world.ObjectID) {
	if id == g.Selection.ID {
		return
	}
	creature := id != 0 && g.weenie(id).ItemType&msg.ItemCreature != 0
	if creature {
		g.send(&msg.QueryHealth{GUID: id})
	} else if g.Selection.Watched {
		g.send(&msg.QueryHealth{})
	}
	g.Selection = selection{ID: id, Watched: creature}
}

func (g *Game) watchSelection() {
	if id := g.Selection.ID; id != 0 && g.objects.Object(id) == nil && g.Shop.ware(id) == nil {
		g.selectObject(0)
	}
}

func (g *Game) hearSelection(m msg.Message) {
	switch m := m.(type) {
	case *msg.UpdateHealth:
		if s := &g.Selection; m.GUID == s.ID && m.Health >= 0 {
			s.Health, s.HasHealth = min(m.Health, 1), true
		}
	case *msg.IdentifyObjectResponse:
		if a := &g.Appraisal; m.GUID == a.ID {
			a.Answer, g.stale = m, g.stale|examined
		}
	case *msg.BookDataResponse:
		g.appraise(m.Book)
		g.Appraisal.Book = m
	case *msg.PrivateUpdatePropertyInstanceID:
		const attacker = 11
		if m.Property == attacker && g.Options&autoTarget != 0 && g.Selection.ID == 0 && g.objects.Object(m.Value) != nil {
			g.selectObject(m.Value)
		}
	}
}

func (g *Game) describeTarget() Target {
	s := g.Selection
	if s.ID == 0 {
		return Target{}
	}
	t := Target{ID: s.ID, Name: g.rules.nameOf(g.weenie(s.ID)), Health: s.Health, HasHealth: s.HasHealth, Creature: s.Watched}
	t.Distance, _ = g.distance(s.ID)
	if o := g.objects.Object(s.ID); o != nil {
		t.Attackable = attackable(o) && s.ID != g.Me
	}
	return t
}
