package game

import (
	"cmp"
	"slices"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

// content is the world's objects, items and spells as they are described to clients. It never changes.
type content struct {
	*spawn.Content
	start          world.Position
	templates      []*template // for each of Objects
	classes        []*class    // for each of Items
	player, corpse *template
	flotsam        *template // what floods are made of
	fixtures       map[spawn.Kind]*template
}

// newContent also gives the ground the player's shape.
func newContent(from *spawn.Content, start world.Position, ground *ground) *content {
	ct, lib, model := &content{Content: from, start: start}, ground.lib, from.Player
	if model.Setup == 0 {
		model = human(lib.Set())
	}
	ct.player = newTemplate(lib, spawn.Object{Kind: spawn.Creature, Model: model})
	d := &ct.player.description
	d.DescriptionFlags |= msg.IsPlayer
	d.RadarColor, d.ItemCapacity, d.ContainerCapacity = 0, mainPackSize, packSlots
	ct.corpse = newTemplate(lib, spawn.Object{Kind: corpseKind})
	ct.corpse.description.Usable, ct.corpse.description.ItemCapacity = msg.UsableViewed|msg.UsableRemote, mainPackSize
	for i, item := range from.Items {
		ct.classes = append(ct.classes, newClass(lib, i, item))
	}
	if body, err := lib.Model(model.Setup); err == nil {
		ground.shape = physics.ShapeOf(body, ct.player.Scale)
	}

	flotsam := spawn.Model{Setup: model.Setup, Scale: 0.2}
	for _, object := range from.Objects {
		t := newTemplate(lib, object)
		t.home = ground.resolve(object.Location)
		t.route = append(slices.Clone(object.Patrol), t.home.Origin)
		if object.Kind == spawn.Item {
			flotsam = object.Model
		}
		ct.templates = append(ct.templates, t)
	}
	ct.flotsam = newTemplate(lib, spawn.Object{Name: "Flotsam", Kind: spawn.Item, Model: flotsam})
	ct.addFixtures(lib)
	return ct
}

// human is the body of the first heritage and gender, or the retail files' where CharGen has none.
func human(set *dat.Set) spawn.Model {
	model := spawn.Model{Setup: 0x02000001, MotionTable: 0x09000001, Scale: 1}
	table, err := set.CharGen()
	if err != nil {
		return model
	}
	first := ^uint64(0)
	for _, h := range table.Heritages {
		for _, body := range h.Genders {
			if order := uint64(h.Key)<<32 | uint64(body.Key); order < first && body.Setup != 0 {
				first = order
				model = spawn.Model{Setup: body.Setup, MotionTable: body.MotionTable, Scale: float32(body.Scale) / 100}
				model.SoundTable, model.EffectTable = body.SoundTable, body.ScriptTable
			}
		}
	}
	return model
}

func (ct *content) class(item Item) *class { return ct.classes[item.Class] }

// held reports whether others see an item in its owner's hands.
func (ct *content) held(item Item) bool {
	return item.Worn != 0 && itemTraits[ct.class(item).item.Type].hold != 0
}

func (ct *content) listing(items []Item, container world.ObjectID) (list []msg.Content) {
	for _, item := range items {
		if item.Container == container {
			list = append(list, msg.Content{GUID: item.ID, Slot: ct.class(item).slot()})
		}
	}
	return list
}

// inTheWay reports whether something worn keeps an item from being worn too.
func (ct *content) inTheWay(c *Character, item Item) bool {
	wanted := &ct.class(item).description
	return slices.ContainsFunc(c.Items, func(worn Item) bool {
		both := worn.Worn | wanted.ValidLocations
		switch {
		case worn.Worn == 0:
			return false
		case wanted.Priority != 0:
			return ct.class(worn).description.Priority&wanted.Priority != 0
		}
		return both == worn.Worn || both&^weaponSlots == 0 || both == shieldSlot|bowSlot || both == shieldSlot|wandSlot
	})
}

// dressed is a character's model with what it wears, armour over clothes.
func (ct *content) dressed(c *Character) spawn.Model {
	m := c.Model
	layered := slices.SortedStableFunc(slices.Values(c.Items), func(a, b Item) int { return cmp.Compare(a.Worn, b.Worn) })
	for _, item := range layered {
		if worn := ct.class(item).item.Worn; item.Worn != 0 {
			m.Look = spawn.Look{
				Palette: cmp.Or(m.Look.Palette, worn.Palette), SubPalettes: slices.Concat(m.Look.SubPalettes, worn.SubPalettes),
				Textures: slices.Concat(m.Look.Textures, worn.Textures), Parts: slices.Concat(m.Look.Parts, worn.Parts),
			}
		}
	}
	return m
}

func (ct *content) weigh(items ...Item) int {
	return slice.Sum(items, func(item Item) int { return ct.class(item).item.Burden * item.Count })
}

func (ct *content) coins(c *Character) (coins int) {
	for _, item := range c.Items {
		if ct.class(item).is(spawn.Coin) {
			coins += item.Count
		}
	}
	return coins
}

// gap is the distance between a player, whose feet are at offset from a thing's, and that thing.
func (ct *content) gap(offset world.Vec3, t *template) float32 {
	across := max(offset.Flat().Len()-ct.player.radius-t.radius, 0)
	up := max(offset.Z-t.height, -offset.Z-ct.player.height, 0)
	return world.V(across, 0, up).Len()
}

func (ct *content) templateOf(l *Loose) *template {
	switch {
	case l.Role == corpse:
		return ct.corpse
	case l.Role == fixture && ct.fixtures[l.Fixture.Kind] != nil:
		return ct.fixtures[l.Fixture.Kind]
	case l.Role == lying && len(l.Items) > 0:
		return ct.class(l.Items[0]).template
	}
	return ct.flotsam
}

func (ct *content) describeLoose(l *Loose) *msg.ObjectCreate {
	t := *ct.templateOf(l)
	if l.Role == lying {
		t.description.Weenie = ct.class(l.Items[0]).describeOne(l.Items[0])
	} else {
		t.wear(l.Model)
		t.description.Name = l.Name
	}
	m := t.describe(&l.Body)
	if l.Role == fixture {
		l.Fixture.describe(m)
	}
	if l.Role == missile {
		const inFlight = 52
		m.Placement, m.Velocity, m.DescriptionFlags = inFlight, l.Flight.Velocity, msg.IsStuck|msg.IsUIHidden
	}
	return m
}

// describeItem is for an item that is in a container, or worn by its owner.
func (ct *content) describeItem(item Item, owner world.ObjectID) *msg.ObjectCreate {
	c := ct.class(item)
	m := &msg.ObjectCreate{Object: c.description}
	m.GUID, m.Weenie, m.Sequences.Position = item.ID, c.describeOne(item), item.Moves
	m.Container = item.Container
	if item.Worn != 0 {
		m.Wielder, m.WieldedLocation = owner, item.Worn
		if traits := itemTraits[c.item.Type]; traits.hold != 0 {
			m.Parent, m.Placement = msg.Attachment{GUID: owner, Location: traits.hold}, traits.placement
		}
	}
	return m
}

func (ct *content) describePlayer(p player) *msg.ObjectCreate {
	c, t := p.char, *ct.player
	t.wear(ct.dressed(c))
	m := t.describe(&p.Body)
	m.Name, m.Monarch = p.Name, p.base.characters.monarchOf(p.ID)
	if p.LiteKiller {
		m.DescriptionFlags |= msg.IsPKLite
	}
	for _, item := range c.Items {
		if ct.held(item) {
			m.Children = append(m.Children, msg.Attachment{GUID: item.ID, Location: itemTraits[ct.class(item).item.Type].hold})
		}
	}
	return m
}

func (ct *content) showContents(p player, items []Item, container world.ObjectID) {
	p.send(&msg.ViewContents{Container: container, Contents: ct.listing(items, container)})
	for _, item := range contentsOf(items, container) {
		p.send(ct.describeItem(item, 0))
	}
}
