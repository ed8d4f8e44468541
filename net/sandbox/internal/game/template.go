package game

import (
	"cmp"
	"math"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

const corpseKind spawn.Kind = "corpse"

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

	solid     = msg.StateGravity | msg.StateReportCollisions
	fixed     = msg.StateGravity | msg.StateIgnoreCollisions
	npc       = solid | fixed | msg.StateReportAsEnvironment | msg.StateEdgeSlide
	immovable = msg.IsStuck | msg.IsAttackable
)

// kindTraits gives each kind the values that ACE sends for such an object.
var kindTraits = map[spawn.Kind]struct {
	state     msg.PhysicsState
	itemType  msg.ItemType
	flags     msg.DescriptionFlags
	useRadius float32        // zero for what cannot be used
	blip      msg.RadarColor // zero for what the radar does not show
}{
	spawn.Portal:    {solid | msg.StateEthereal | msg.StateLightingOn, msg.ItemPortal, msg.IsPortal | immovable, 0.5, msg.RadarPurple},
	spawn.Door:      {msg.StateReportCollisions | msg.StateIgnoreCollisions, msg.ItemMisc, msg.IsDoor | immovable, 2, 0},
	spawn.Lifestone: {fixed, msg.ItemLifestone, msg.IsLifestone | immovable, 3, msg.RadarBlue},
	spawn.NPC:       {npc, msg.ItemCreature, msg.IsStuck, 3, msg.RadarYellow},
	spawn.Vendor:    {npc, msg.ItemCreature, msg.IsStuck | msg.IsVendor, 3, msg.RadarYellow},
	spawn.Creature:  {solid, msg.ItemCreature, immovable, 0, msg.RadarGold},
	spawn.Item:      {fixed | msg.StateEthereal, msg.ItemMisc, immovable, 0, 0},
	spawn.Scenery:   {fixed, msg.ItemMisc, immovable, 0, 0},
	corpseKind:      {solid | fixed | msg.StateEthereal, msg.ItemContainer, msg.IsCorpse | msg.IsOpenable | immovable, 2, 0},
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
	t.wear(object.Model)
	if kind.blip != 0 {
		t.description.RadarColor, t.description.RadarBehavior = uint8(kind.blip), uint8(msg.RadarAlways)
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
	d.Scale = m.Scale
	if m.Scale == 1 {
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
