package play

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"portalscope/net/msg"
	"portalscope/physics"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
	"portalscope/world/entity/sheet"
	"portalscope/world/land"
)

const (
	frame = time.Second / 60

	me world.ObjectID = 0x50000001

	might, bolt, storm = 2, 27, 1783
	swords, healing    = 44, 21
)

// The things of the tests, which have no models.
const (
	coins world.ObjectID = 0x80000001 + iota
	bread
	sword
	bow
	arrows
	shield
	wand
	kit
	sack
	gem // in the sack
	rat
	wolf
	smith
	chest
	loot
	other
)

var testRules = &Rules{
	materials: []dat.EnumName{{Key: 15, Name: "Black_Opal"}, {Key: 60, Name: "Gold"}},
	Skills: []dat.Skill{
		{Key: healing, Name: "Healing", TrainCost: 6, SpecializeCost: 10, UsableFrom: 2, Formula: dat.Formula{Times1: 1, Divisor: 1, Attribute1: sheet.Focus}},
		{Key: swords, Name: "Heavy Weapons", TrainCost: 6, SpecializeCost: 12, UsableFrom: 1, Formula: dat.Formula{Times1: 1, Divisor: 2, Attribute1: sheet.Strength}},
	},
	Experience: dat.ExperienceTable{
		Attributes: []uint32{0, 110, 277, 501}, Vitals: []uint32{0, 73, 183}, Trained: []uint32{0, 58, 138}, Levels: []uint64{0, 0, 1000, 2777},
	},
	Poses: dat.PoseTable{
		Commands: []dat.PoseCommand{{Typed: "bows", Gesture: "BowDeepState"}, {Typed: "bow", Gesture: "BowDeepState"}, {Typed: "doh", Gesture: "SmackHead"}},
		Emotes:   []dat.PoseEmote{{Gesture: "SmackHead", Mine: "smack your head.", Theirs: "smacks %p head."}},
	},
	spells: []dat.Spell{
		{Key: might, Name: "Might", Flags: dat.SpellOnSelf | dat.SpellBeneficial, Order: 3, Formula: [8]uint32{1, 7, 26, 42, 0x3C}},
		{Key: bolt, Name: "Bolt", Order: 1, Formula: [8]uint32{2, 7, 26, 42, 0x37}},
		{Key: storm, Name: "Storm", Order: 2, Formula: [8]uint32{110, 7, 26, 42, 0x3A}},
	},
}

// rig is a Game whose server is the test.
type rig struct {
	*Game
	objects *entity.World
	t       *testing.T
	keys    entity.Controls
	behind  bool
	sent    []msg.Message
	lines   []Line
}

func spot(x float32) world.Position {
	return world.Position{Cell: 0xA9B40001, Frame: world.At(world.V(x, 10, 0))}
}

func carried(id world.ObjectID, w msg.Weenie) *msg.ObjectCreate {
	w.WCID = uint32(len(w.Name))
	return &msg.ObjectCreate{Object: msg.Object{GUID: id, Weenie: w}}
}

// standing is an object some metres from the player.
func standing(id world.ObjectID, metres float32, w msg.Weenie) *msg.ObjectCreate {
	m := carried(id, w)
	m.Position = spot(1 + metres)
	return m
}

func monster(id world.ObjectID, name string, metres float32) *msg.ObjectCreate {
	return standing(id, metres, msg.Weenie{Name: name, ItemType: msg.ItemCreature, DescriptionFlags: msg.IsAttackable})
}

func number(key uint32, value int32) msg.Message {
	return &msg.PrivateUpdatePropertyInt{Update: msg.Update[int32]{Property: key, Value: value}}
}

func inMode(bit int32) msg.Message { return number(msg.PropertyCombatMode, bit) }

func putIn(item, container world.ObjectID) msg.Message {
	return &msg.InventoryPutObjInContainer{Item: item, Container: container}
}

func wielded(item world.ObjectID, at Slots) msg.Message {
	return &msg.WieldObject{Item: item, Location: uint32(at)}
}

func description() *msg.PlayerDescription {
	m := &msg.PlayerDescription{Event: msg.Event{Player: me}}
	for _, on := range []msg.CharacterOption{msg.OptionAutoRepeat, msg.OptionAutoTarget} {
		on.Set(&m.Options.Options1, &m.Options.Options2, true)
	}
	for id, start := range []uint32{100, 60, 70, 80, 10, 20} {
		m.Attributes = append(m.Attributes, msg.Attribute{ID: uint32(id + 1), Start: start})
	}
	for i, current := range []uint32{30, 60, 20} {
		m.Vitals = append(m.Vitals, msg.Vital{Attribute: msg.Attribute{ID: uint32(2*i + 1)}, Current: current})
	}
	for id := coins; id <= kit; id++ {
		m.Inventory = append(m.Inventory, msg.Content{GUID: id})
	}
	m.Inventory = append(m.Inventory, msg.Content{GUID: sack, Slot: 1})
	m.Ints.Set(msg.PropertyLevel, 1)
	m.Ints.Set(msg.PropertyCredits, 6)
	m.Int64s.Set(msg.PropertySpareXP, 300)
	m.Skills.Set(swords, msg.Skill{Training: msg.Trained, Version: 1})
	for _, id := range []uint32{might, bolt, storm} {
		m.Spells.Set(id, 2)
	}
	return m
}

func newRig(t *testing.T) *rig {
	scene := physics.NewScene(land.Resident{})
	objects := entity.New(func(dat.ID) (entity.Asset, bool) { return entity.Asset{}, true }, scene)
	block := &land.Block{ID: 0xA9B4, Detail: land.Near}
	scene.AddBlock(block)
	objects.SetResident(land.Resident{}.With(block))
	r := &rig{Game: New(new(State), testRules, objects), objects: objects, t: t}
	r.hear(description(), &msg.PlayerCreate{GUID: me},
		standing(me, 0, msg.Weenie{Name: "Al", ItemType: msg.ItemCreature, DescriptionFlags: msg.IsPlayer, ItemCapacity: 9}),
		carried(coins, msg.Weenie{Name: "Pyreal", ItemType: msg.ItemMoney, StackSize: 500, MaxStackSize: 1000, Value: 500}),
		carried(bread, msg.Weenie{Name: "Bread", ItemType: 0x20, StackSize: 3, MaxStackSize: 10, Value: 15, Usable: 8}),
		carried(sword, msg.Weenie{Name: "Iron Sword", ItemType: 1, ValidLocations: uint32(MeleeWeapon), Value: 100}),
		carried(bow, msg.Weenie{Name: "Bow", ValidLocations: uint32(MissileWeapon), AmmoType: 1}),
		carried(arrows, msg.Weenie{Name: "Arrow", ValidLocations: uint32(Ammunition), AmmoType: 1}),
		carried(shield, msg.Weenie{Name: "Buckler", ValidLocations: uint32(Shield)}),
		carried(wand, msg.Weenie{Name: "Wand", ValidLocations: uint32(Held), Usable: 0x200004}),
		carried(kit, msg.Weenie{Name: "Kit", DescriptionFlags: 0x10000, Usable: 0x220008}),
		carried(sack, msg.Weenie{Name: "Sack", ItemType: msg.ItemContainer, ItemCapacity: 2}),
		&msg.ViewContents{Container: sack, Contents: []msg.Content{{GUID: gem}}},
		carried(gem, msg.Weenie{Name: "Gem", Container: sack}),
		monster(wolf, "Wolf", 9), monster(rat, "Rat", 3),
		standing(smith, 2, msg.Weenie{Name: "Smith", ItemType: msg.ItemCreature, DescriptionFlags: msg.IsVendor}),
		standing(chest, 1, msg.Weenie{Name: "Chest", ItemType: msg.ItemContainer, DescriptionFlags: msg.IsStuck, Usable: 0x30, ItemCapacity: 10}),
	)
	r.placePlayer(0)
	r.ObjectsDue = 0
	r.sent = nil
	return r
}

func (r *rig) placePlayer(metres float32) {
	body := r.objects.Body()
	body.Position, body.Contact = spot(1+metres), physics.Contact{Surface: physics.Terrain, Plane: world.Plane{N: world.V(0, 0, 1)}}
	r.objects.Arrive(body)
	r.objects.Resume()
}

// hear delivers messages through the codec, and lets a frame pass.
func (r *rig) hear(messages ...msg.Message) View {
	r.t.Helper()
	for _, m := range messages {
		if event, ok := m.(msg.GameEvent); ok {
			event.EventHeader().Player = me
		}
		decoded, err := msg.Decode(msg.S2C, msg.Encode(m))
		if err != nil {
			r.t.Fatal(err)
		}
		r.objects.Receive(decoded)
		r.Receive(decoded)
	}
	return r.wait(frame)
}

func (r *rig) wait(d time.Duration) View {
	for ; d > 0; d -= frame {
		r.objects.Step(frame, r.keys)
		r.Step(r.behind)
		r.collect()
	}
	return r.View()
}

// View fails if a cached part is not what a new Game would build.
func (r *rig) View() View {
	r.t.Helper()
	got, want := r.Game.View(), New(r.State, testRules, r.objects).View()
	if diff := cmp.Diff(want, got); diff != "" {
		r.t.Errorf("the view is out of date (-want +got):\n%s", diff)
	}
	return got
}

func (r *rig) collect() {
	out := r.Take()
	for _, m := range out.Send {
		r.sent = append(r.sent, m)
	}
	r.lines = append(r.lines, out.Lines...)
}

func (r *rig) do(o Order) *rig {
	r.t.Helper()
	if err := r.Do(o); err != nil {
		r.t.Fatalf("%+v: %v", o, err)
	}
	return r
}

// sends fails unless exactly these have been sent since it was last called.
func (r *rig) sends(want ...msg.Message) *rig {
	r.t.Helper()
	if r.collect(); !reflect.DeepEqual(r.sent, want) {
		r.t.Fatalf("sent %s, want %s", spell(r.sent), spell(want))
	}
	r.sent = nil
	return r
}

func spell(messages []msg.Message) string {
	var all []string
	for _, m := range messages {
		all = append(all, fmt.Sprintf("%T%+v", m, m))
	}
	return "[" + strings.Join(all, " ") + "]"
}

// refuses fails unless an order is refused with these words, and nothing is sent.
func (r *rig) refuses(o Order, words string) {
	r.t.Helper()
	if err := r.Do(o); err == nil || !strings.Contains(err.Error(), words) {
		r.t.Errorf("%+v gave %v, want %q", o, err, words)
	}
	r.sends()
}

func names(items []Item) string {
	var all []string
	for _, item := range items {
		all = append(all, item.Name)
	}
	return strings.Join(all, ", ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
