package game

import (
	"cmp"
	"math"
	"slices"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// firstThingID starts the range that ACE gives to objects placed in the world.
const firstThingID = 0x70000000

// template is the part of an object that never changes.
type template struct {
	spawn.Object
	description    msg.Object // without what Body holds
	radius, height float32
	walkSpeed      float32
	home           world.Position
	route          []world.Vec3 // the patrol, ending where it began
}

// The physics states of a player.
const (
	inPortalSpace = msg.StateEdgeSlide | msg.StateGravity | msg.StateHidden | msg.StateIgnoreCollisions
	inTheWorld    = msg.StateEdgeSlide | msg.StateGravity | msg.StateReportCollisions
)

const (
	restingPlacement = uint32(dat.PlacementResting)

	blueBlip, goldBlip, purpleBlip, yellowBlip = 1, 2, 4, 8
	alwaysOnRadar                              = 4
)

// kindTraits gives each kind the values that ACE sends for such an object.
var kindTraits = map[spawn.Kind]struct {
	state     msg.PhysicsState
	itemType  msg.ItemType
	flags     msg.DescriptionFlags
	useRadius float32 // zero for what cannot be used
	blip      uint8   // zero for what the radar does not show
}{
	spawn.Portal:    {0xC0C, msg.ItemPortal, msg.IsPortal | msg.IsStuck | msg.IsAttackable, 0.5, purpleBlip},
	spawn.Door:      {0x18, msg.ItemMisc, msg.IsDoor | msg.IsStuck | msg.IsAttackable, 2, 0},
	spawn.Lifestone: {0x410, msg.ItemLifestone, msg.IsLifestone | msg.IsStuck | msg.IsAttackable, 3, blueBlip},
	spawn.NPC:       {0x600418, msg.ItemCreature, msg.IsStuck, 3, yellowBlip},
	spawn.Vendor:    {0x600418, msg.ItemCreature, msg.IsStuck | msg.IsVendor, 3, yellowBlip},
	spawn.Creature:  {0x408, msg.ItemCreature, msg.IsStuck | msg.IsAttackable, 0, goldBlip},
	spawn.Item:      {0x414, msg.ItemMisc, msg.IsStuck | msg.IsAttackable, 0, 0},
	spawn.Scenery:   {0x410, msg.ItemMisc, msg.IsStuck | msg.IsAttackable, 0, 0},
	corpseKind:      {0x41C, msg.ItemContainer, msg.IsCorpse | msg.IsOpenable | msg.IsStuck | msg.IsAttackable, 2, 0},
}

func (g *Game) populate(lib *land.Library) {
	model := g.content.Player
	if model.Setup == 0 {
		model = human(lib.Set())
	}
	g.player = newTemplate(lib, spawn.Object{Kind: spawn.Creature, Model: model})
	d := &g.player.description
	d.DescriptionFlags, d.RadarColor, d.ItemCapacity, d.ContainerCapacity = d.DescriptionFlags|msg.IsPlayer, 0, mainPackSize, packSlots
	g.corpse = newTemplate(lib, spawn.Object{Kind: corpseKind})
	g.corpse.description.Usable, g.corpse.description.ItemCapacity = usableOpened, mainPackSize
	for i, item := range g.content.Items {
		g.classes = append(g.classes, newClass(lib, i, item))
	}
	if body, err := lib.Model(model.Setup); err == nil {
		g.ground.shape = physics.ShapeOf(body, g.player.Scale)
	}

	litter := spawn.Model{Setup: model.Setup, Scale: 0.2}
	for _, object := range g.content.Objects {
		t := newTemplate(lib, object)
		t.home = g.ground.resolve(object.Location)
		t.route = append(slices.Clone(object.Patrol), t.home.Origin)
		if object.Kind == spawn.Item {
			litter = object.Model
		}
		g.templates = append(g.templates, t)
	}
	g.litter = newTemplate(lib, spawn.Object{Name: "Flotsam", Kind: spawn.Item, Model: litter})
	g.addNewContent()
}

// place makes the object as it first stands in the world.
func (t *template) place(id world.ObjectID) Thing {
	pose := msg.Ready
	if t.Kind == spawn.Door {
		pose = msg.Off
	}
	return Thing{Body: Body{ID: id, Position: t.home, State: t.description.State, Movement: standing(pose)}}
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
				model = spawn.Model{Setup: body.Setup, MotionTable: body.MotionTable, Scale: float32(body.Scale) / 100, SoundTable: body.SoundTable, EffectTable: body.ScriptTable}
			}
		}
	}
	return model
}

// newTemplate does without a model that cannot be read: the client is the one to report that.
func newTemplate(lib *land.Library, object spawn.Object) *template {
	object.Scale = cmp.Or(object.Scale, 1)
	kind := kindTraits[object.Kind]
	t := &template{Object: object, radius: 0.5, height: 2}
	t.description = msg.Object{
		Physics: msg.Physics{State: kind.state},
		Weenie:  msg.Weenie{Name: object.Name, WCID: 1, ItemType: kind.itemType, DescriptionFlags: kind.flags, Usable: msg.UsableNo},
	}
	if t.wear(object.Model); kind.blip != 0 {
		t.description.RadarColor, t.description.RadarBehavior = kind.blip, alwaysOnRadar
	}
	if kind.useRadius > 0 {
		t.description.Usable, t.description.UseRadius = msg.UsableRemote, kind.useRadius
	}
	if model, err := lib.Model(object.Setup); err == nil {
		t.measure(model)
	}
	if len(object.Patrol) > 0 || object.Damage > 0 {
		t.walkSpeed = walkSpeed(lib, object.MotionTable) * object.Scale
	}
	return t
}

// wear gives a template the looks of a model.
func (t *template) wear(m spawn.Model) {
	d := &t.description
	t.Model, d.Appearance, d.Icon = m, appearance(m.Look), msg.DataID(m.Icon)
	d.Setup, d.MotionTable = msg.DataID(m.Setup), msg.DataID(m.MotionTable)
	d.SoundTable, d.EffectTable = msg.DataID(m.SoundTable), msg.DataID(m.EffectTable)
	if d.Scale = m.Scale; m.Scale == 1 {
		d.Scale = 0
	}
}

// measure fits an upright cylinder to the model.
func (t *template) measure(model *land.Model) {
	if model.HasPhysicsBSP {
		t.description.State |= msg.StateHasPhysicsBSP
	}
	var radius, height float32
	for _, s := range model.Spheres {
		radius, height = max(radius, s.Radius), max(height, s.Center.Z+s.Radius)
	}
	for _, c := range model.CylSpheres {
		radius, height = max(radius, c.Radius), max(height, c.Height)
	}
	if model.Setup != nil {
		radius, height = max(radius, model.Setup.Radius), max(height, model.Setup.Height)
	}
	t.radius = cmp.Or(radius, model.Bounds.Max.Sub(model.Bounds.Min).Flat().Len()/2) * t.Scale
	t.height = max(height, model.Bounds.Max.Z) * t.Scale
}

// outermost keeps as many changes of looks as a message can count. Clothes may add up to more.
func outermost[T any](changes []T) []T { return changes[max(len(changes)-math.MaxUint8, 0):] }

func appearance(look spawn.Look) msg.Appearance {
	a := msg.Appearance{Palette: msg.DataID(look.Palette)}
	for _, s := range outermost(look.SubPalettes) {
		a.Subpalettes = append(a.Subpalettes, msg.Subpalette{ID: msg.DataID(s.Palette), Offset: uint8(s.Offset / 8), Length: uint8(s.Length / 8)})
	}
	for _, t := range outermost(look.Textures) {
		a.Textures = append(a.Textures, msg.TextureSwap{Part: t.Part, Old: msg.DataID(t.Old), New: msg.DataID(t.New)})
	}
	for _, p := range outermost(look.Parts) {
		a.Parts = append(a.Parts, msg.PartSwap{Part: p.Part, Model: msg.DataID(p.Model)})
	}
	return a
}

func (t *template) describe(b *Body) *msg.ObjectCreate {
	m := &msg.ObjectCreate{Object: t.description}
	m.GUID, m.Position, m.State, m.Sequences = b.ID, b.sentPosition(), b.State, b.Sequences
	m.PhysicsFlags |= msg.HasPosition
	if t.MotionTable != 0 {
		m.Movement = &b.Movement
	} else {
		m.Placement = restingPlacement
	}
	return m
}

func (g *Game) describePlayer(p *Player) *msg.ObjectCreate {
	c, t := g.character(p.ID), *g.player
	t.wear(g.dressed(c))
	m := t.describe(&p.Body)
	m.Name = p.Name
	for _, item := range c.Items {
		if g.held(item) {
			m.Children = append(m.Children, msg.Attachment{GUID: item.ID, Location: itemTraits[g.class(item).item.Type].hold})
		}
	}
	return m
}

// thing finds an object that is not a player.
func (g *Game) thing(id world.ObjectID) (*Thing, *template) {
	if id >= firstMadeID {
		if l := g.loose(id); l != nil {
			return &l.Thing, g.templateOf(l)
		}
	}
	i := int64(id) - firstThingID
	if i < 0 || i >= int64(len(g.state.Things)) {
		return nil, nil
	}
	if i < int64(len(g.templates)) {
		return &g.state.Things[i], g.templates[i]
	}
	return &g.state.Things[i], g.litter
}
