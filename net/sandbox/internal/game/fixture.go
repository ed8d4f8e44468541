package game

import (
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// The kinds of fixture: things that an @command makes, and that stay. Each is also the name of its prop.
const (
	dwellingKind spawn.Kind = "Dwelling" // unseen; it tells clients who may enter
	crystalKind  spawn.Kind = "Crystal"
	hookKind     spawn.Kind = "Hook"
	storageKind  spawn.Kind = "Storage"
	boardKind    spawn.Kind = "Chess Board"
	pieceKind    spawn.Kind = "White Pawn"
)

// Fixture is what a Loose has if that is its role.
type Fixture struct {
	Kind   spawn.Kind
	Owner  world.ObjectID    // of a dwelling
	Access *msg.Restrictions // likewise
}

// hookable is what the sandbox's hooks take. Its items have no hook type, so its hooks ask for none.
const hookable = msg.ItemMeleeWeapon | msg.ItemMissileWeapon | msg.ItemCaster | msg.ItemArmor | msg.ItemGem | msg.ItemMisc

func (ct *content) addFixtures(lib *land.Library) {
	const storageSize, container = 24, msg.UsableViewed | msg.UsableRemote
	ct.fixtures = map[spawn.Kind]*template{}
	for kind, w := range map[spawn.Kind]msg.Weenie{
		dwellingKind: {ItemType: msg.ItemMisc, Usable: msg.UsableNo},
		crystalKind:  {ItemType: msg.ItemMisc, Usable: msg.UsableRemote, UseRadius: 3},
		hookKind:     {ItemType: msg.ItemContainer, Usable: container, UseRadius: 3, ItemCapacity: 1, HookItemTypes: hookable},
		storageKind:  {ItemType: msg.ItemContainer, Usable: container, UseRadius: 2, ItemCapacity: storageSize},
		boardKind:    {ItemType: msg.ItemGameBoard, Usable: msg.UsableRemote, UseRadius: 6.5},
		pieceKind:    {ItemType: msg.ItemMisc, Usable: msg.UsableNo},
	} {
		t := newTemplate(lib, spawn.Object{Name: string(kind), Kind: kind, Model: ct.prop(string(kind))})
		w.WCID, w.DescriptionFlags = 1, immovable
		if w.ItemCapacity > 0 {
			w.DescriptionFlags |= msg.IsOpenable
		}
		t.description.Weenie, t.description.State = w, fixed|msg.StateEthereal
		ct.fixtures[kind] = t
	}
}

// prop is the content's model of that name, or else some small thing.
func (ct *content) prop(name string) spawn.Model {
	if prop, ok := slice.Find(ct.Props, func(p spawn.Prop) bool { return p.Name == name }); ok {
		return prop.Model
	}
	return ct.flotsam.Model
}

func (l *Loose) is(kind spawn.Kind) bool {
	return l != nil && l.Role == fixture && l.Fixture.Kind == kind
}

func (f *Fixture) describe(m *msg.ObjectCreate) {
	m.HouseOwner, m.Restrictions = f.Owner, f.Access
	if m.State&msg.StateNoDraw != 0 || f.Kind == pieceKind { // 32 names would hide the game
		m.DescriptionFlags |= msg.IsUIHidden
	}
}

// fix adds a fixture that looks like the prop of its name. Clients get it when they next look round.
func (ts *things) fix(id world.ObjectID, kind spawn.Kind, name string, at world.Position) *Loose {
	body := Body{ID: id, Position: at, State: ts.content.fixtures[kind].description.State}
	return ts.add(&Loose{Thing: Thing{Body: body}, Role: fixture, Fixture: Fixture{Kind: kind}, Name: name, Model: ts.content.prop(name)})
}

// before is a place on the floor, so many metres to the right of a player and ahead.
func (p player) before(right, ahead float32) world.Position {
	at := p.Position
	if there := p.base.ground.follow(at, at.Origin.Add(at.Rot.Unit().Rotate(world.V(right, ahead, 0)))); p.base.ground.judge(there) == Valid {
		return there
	}
	return at
}
