package star

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/app/play"
	"portalscope/app/sight"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Snapshot is a frame as a value.
func Snapshot(s *frame.Snapshot) starlark.Value { return Of(s) }

// liveGame is whatever frame the player has when it is asked.
type liveGame struct{ *Player }

func (g liveGame) frame() record                            { return Snapshot(g.now(false)).(record) }
func (g liveGame) Attr(name string) (starlark.Value, error) { return g.frame().Attr(name) }
func (g liveGame) AttrNames() []string                      { return g.frame().AttrNames() }
func (g liveGame) String() string                           { return g.frame().String() }
func (liveGame) Type() string                               { return "game" }
func (liveGame) Freeze()                                    {}
func (liveGame) Truth() starlark.Bool                       { return true }
func (liveGame) Hash() (uint32, error)                      { return 0, errors.New("the game cannot be a key") }

// derived are members that are worked out, by their names.
type derived map[string]func(owner any) any

func derivedOf(t reflect.Type) derived {
	switch reflect.Zero(t).Interface().(type) {
	case frame.Snapshot:
		return derived{"time": func(s any) any { return s.(frame.Snapshot).Time }}
	case play.Inventory:
		return derived{"items": func(i any) any { return play.Contents(i.(play.Inventory).Packs) }}
	case play.Container:
		return derived{"items": func(c any) any { return play.Contents(c.(play.Container).Packs) }}
	case play.Item:
		return derived{"kind": func(item any) any { return itemKind(item.(play.Item).Type) }}
	case play.Magic:
		return derived{"enchantments": func(m any) any { return enchantmentsOf(m.(play.Magic)) }}
	case play.Examined:
		return derived{"facts": func(e any) any { return factsOf(e.(play.Examined)) }}
	}
	return nil
}

type enchantment struct {
	play.Spell
	Timed, Surpassed bool
	Left             time.Duration
}

func enchantmentsOf(magic play.Magic) []enchantment {
	return slice.Map(magic.Enchantments, func(e play.Enchantment) enchantment {
		return enchantment{e.Spell, e.Timed, e.Surpassed, magic.Left(e)}
	})
}

// factsOf has the thing's own facts, and not those that only what is worn has.
func factsOf(e play.Examined) map[string]any {
	facts := map[string]any{}
	for _, f := range e.Facts {
		if f.Value == "" {
			continue
		}
		if earlier := facts[f.Label]; earlier != nil {
			facts[f.Label] = fmt.Sprint(earlier, ", ", f.Value)
		} else {
			facts[f.Label] = numberOrText(f.Value)
		}
	}
	return facts
}

func numberOrText(text string) any {
	digits := strings.ReplaceAll(text, ",", "")
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	if x, err := strconv.ParseFloat(digits, 64); err == nil && strings.Contains(digits, ".") { // Nan and Inf are names
		return x
	}
	return text
}

// The item types that only this file names.
const (
	itemJewelry   msg.ItemType = 0x8
	itemComponent msg.ItemType = 0x1000
	itemWritable  msg.ItemType = 0x2000
	itemKey       msg.ItemType = 0x4000
)

type kind[Bits any] struct {
	name string
	bits Bits
}

var itemKinds = []kind[msg.ItemType]{
	{"weapon", msg.ItemMeleeWeapon | msg.ItemMissileWeapon}, {"caster", msg.ItemCaster}, {"armour", msg.ItemArmor}, {"clothing", msg.ItemClothing},
	{"jewelry", itemJewelry}, {"gem", msg.ItemGem}, {"money", msg.ItemMoney | msg.ItemNote}, {"food", msg.ItemFood},
	{"component", itemComponent}, {"book", itemWritable}, {"key", itemKey}, {"container", msg.ItemContainer},
}

var objectKinds = []kind[msg.DescriptionFlags]{
	{"player", msg.IsPlayer}, {"vendor", msg.IsVendor}, {"corpse", msg.IsCorpse},
	{"door", msg.IsDoor}, {"portal", msg.IsPortal}, {"lifestone", msg.IsLifestone},
}

// Kinds lists what an item or an object can be.
func Kinds() []string {
	return slices.Concat(
		slice.Map(itemKinds, func(k kind[msg.ItemType]) string { return k.name }), []string{"other"},
		slice.Map(objectKinds, func(k kind[msg.DescriptionFlags]) string { return k.name }), []string{"monster", "npc"})
}

func itemKind(t msg.ItemType) string {
	return cmp.Or(slice.First(itemKinds, func(k kind[msg.ItemType]) bool { return k.bits&t != 0 }).name, "other")
}

// KindOf is one of the Kinds.
func KindOf(o *frame.Object) string {
	flagged, found := slice.Find(objectKinds, func(k kind[msg.DescriptionFlags]) bool { return k.bits&o.Flags != 0 })
	switch {
	case found:
		return flagged.name
	case o.Type&msg.ItemCreature == 0:
		return itemKind(o.Type)
	case o.Flags&msg.IsAttackable != 0:
		return "monster"
	}
	return "npc"
}

// object is one of the server's, as it was in a frame.
type object struct {
	ID                world.ObjectID
	Name, Kind        string
	Wcid              uint32
	Cell              world.CellID
	Pos               world.Vec3
	Heading, Distance float32
	Holder            world.ObjectID
}

func describe(now *frame.Snapshot, o *frame.Object) object {
	at := sight.Place(now, o)
	return object{o.ID, o.Name, KindOf(o), o.Class, at.Cell, at.Origin, at.Rot.Heading(), sight.Distance(now, o), o.Holder}
}

// Object is one of a frame's objects as a value.
func Object(now *frame.Snapshot, o *frame.Object) starlark.Value { return Of(describe(now, o)) }

// Stands reports whether an object is in the world by itself, and is not the player.
func Stands(now *frame.Snapshot, o *frame.Object) bool { return o.Holder == 0 && o.ID != now.Player.ID }

func (p *Player) objects(c Call) (starlark.Value, error) {
	var wanted string
	if err := c.Unpack("kind?", &wanted); err != nil {
		return nil, err
	}
	if wanted != "" && !slices.Contains(Kinds(), wanted) {
		return nil, fmt.Errorf("there is no kind %.40q%s", wanted, plaintext.Suggest(wanted, Kinds()))
	}
	now := p.now(true)
	var found []object
	for i := range now.Entities.Objects {
		if o := &now.Entities.Objects[i]; Stands(now, o) && (wanted == "" || KindOf(o) == wanted) {
			found = append(found, describe(now, o))
		}
	}
	Charge(c.Thread, uint64(len(now.Entities.Objects)))
	slices.SortStableFunc(found, func(a, b object) int { return cmp.Compare(a.Distance, b.Distance) })
	return Of(found), nil
}

func (p *Player) object(c Call) (starlark.Value, error) {
	var what starlark.Value
	if err := c.Unpack("name", &what); err != nil {
		return nil, err
	}
	name, err := lineOf(starlark.Tuple{what})
	if err != nil {
		return nil, err
	}
	Charge(c.Thread, expressionSteps)
	now := p.now(true)
	if o := sight.Find(now, name); o != nil {
		return Object(now, o), nil
	}
	return nil, nil
}
