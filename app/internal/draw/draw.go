// Package draw makes script lines at random from the words' own usage, so that a new word is drawn with no more work.
package draw

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Lines is a source of lines for one client.
type Lines struct {
	*rand.Rand
	Host *host.Host
	// Place gives somewhere to go, or to strike with a fault.
	Place func() world.Location
	File  string // for the words that name one
}

var (
	optional    = regexp.MustCompile(`\[[^\[\]]*\]`)
	placeholder = regexp.MustCompile(`^[A-Z]+$`)
)

// For returns a line of a word, with arguments that often make sense in the newest frame.
func (l *Lines) For(word script.Word) string {
	switch word.Name {
	case "fault":
		kind := pick(l, script.FaultKinds()...)
		return "fault " + pick(l, "clear", kind.Name+" "+l.fill(kind.Name, kind.Usage))
	case "set":
		setting := pick(l, frame.AllSettings()...)
		if len(setting.Choices) == 0 {
			return fmt.Sprint("set ", setting.Name, " ", setting.Min+l.IntN(3))
		}
		return "set " + setting.Name + " " + pick(l, setting.Choices...)
	case "clip":
		return "clip " + l.fill("", "FROM TO FILE")
	case "bugfile":
		return "bugfile " + l.value("", "FILE")
	}
	return strings.TrimSpace(word.Name + " " + l.fill(word.Name, word.Usage))
}

func (l *Lines) fill(word, usage string) string {
	usage = strings.NewReplacer("[CHOICE=VALUE ...]", "", "...", "").Replace(usage)
	for optional.MatchString(usage) {
		usage = optional.ReplaceAllStringFunc(usage, func(part string) string { return pick(l, "", part[1:len(part)-1], part[1:len(part)-1]) })
	}
	var args []string
	for choices := range strings.FieldsSeq(usage) {
		arg := pick(l, strings.Split(choices, "|")...)
		if placeholder.MatchString(arg) {
			arg = l.value(word, arg)
		}
		args = append(args, arg)
	}
	return strings.Join(args, " ")
}

func (l *Lines) value(word, kind string) string {
	now := l.Host.Described()
	switch kind {
	case "N", "SLOT", "DX", "DY", "DZ", "ZOOM":
		return fmt.Sprint(1 + l.IntN(2))
	case "FRAMES", "PERCENT", "MILLISECONDS", "DEGREES", "SEED", "SWING", "TILT":
		return fmt.Sprint(1 + l.IntN(20))
	case "POWER", "FACTOR":
		return fmt.Sprint(float64(1+l.IntN(10)) / 10)
	case "TO":
		return fmt.Sprint(now.Frame)
	case "FRAME", "FROM":
		return fmt.Sprint(max(1, now.Frame-l.IntN(300)))
	case "X":
		return fmt.Sprint(now.Player.Pos.X + float32(l.IntN(9)-4))
	case "Y":
		return fmt.Sprint(now.Player.Pos.Y + float32(l.IntN(9)-4))
	case "LOCATION":
		return l.Place().String()
	case "CELL", "RECORD", "LANDBLOCK":
		return l.Place().Cell.String()
	case "PLACE":
		return pick(l, "lifestone", "marketplace")
	case "KIND":
		return pick(l, "monster", "npc", "item", "corpse")
	case "TEXT", "NOTE":
		return pick(l, "hello *wave*", "/tell Wanderer, psst", "/general anyone?", "/afk", "/clear", "/leave general", "/join general")
	case "EXPR":
		return pick(l, "player.grounded", "teleport.in_transit", "flood.void", "changed(player.cell)", `drawn("Lifestone")`)
	case "CHECK":
		return "apply"
	case "FILE":
		return l.File
	case "PLAYER":
		others := slice.Filter(now.Entities.Objects, func(o frame.Object) bool { return o.Flags&msg.IsPlayer != 0 && o.ID != now.Player.ID })
		return name(l, others, func(o frame.Object) string { return o.Name })
	case "PACK":
		return name(l, now.Inventory.Packs, func(p play.Pack) string { return p.Name })
	case "SPELL":
		return name(l, now.Magic.Book, func(s play.Spell) string { return s.Name })
	case "BAR":
		return fmt.Sprint(1 + l.IntN(play.SpellBars))
	case "COMPONENT":
		return name(l, now.Components.All, func(c play.Component) string { return c.Name })
	case "SKILL":
		return name(l, now.Character.Skills, func(s play.Stat) string { return s.Name })
	case "LINE":
		return "jump 1"
	case "KEY":
		return pick(l, "forward", "backward", "turn_left", "step_right", "jump", "sit")
	case "WIDTH", "HEIGHT":
		return fmt.Sprint(1 + l.IntN(2000))
	}
	return l.thing(word, kind, now) // whatever else a word takes is most likely named
}

func (l *Lines) thing(word, kind string, now *frame.Snapshot) string {
	item := func(i play.Item) string { return i.Name }
	switch {
	case word == "enter", word == "create", word == "delete", word == "restore":
		return pick(l, "Wanderer", "Rowan")
	case word == "raise":
		return name(l, now.Character.Attributes, func(s play.Stat) string { return s.Name })
	case word == "option":
		return strings.Trim(name(l, now.Options, func(o play.Option) string { return o.Name }), `"`)
	case word == "buy", word == "shoplist" && l.IntN(2) == 0:
		return name(l, now.Vendor.Wares, func(w play.Ware) string { return w.Name })
	case word == "take" && now.Container.Count > 0:
		return name(l, play.Contents(now.Container.Packs), item)
	case word == "unequip":
		return name(l, now.Inventory.Equipped, item)
	case kind == "ITEM", word == "drop", l.IntN(4) == 0:
		return name(l, play.Contents(now.Inventory.Packs), item)
	}
	near := slice.Filter(now.Entities.Objects, func(o frame.Object) bool {
		return o.Position.Cell != 0 && now.Player.Body.Position.OffsetTo(o.Position).Len() < 15
	})
	return name(l, near, func(o frame.Object) string { return o.Name })
}

func name[T any](l *Lines, among []T, of func(T) string) string {
	if len(among) == 0 {
		return "Nothing"
	}
	return `"` + of(pick(l, among...)) + `"`
}

func pick[T any](l *Lines, from ...T) T { return from[l.IntN(len(from))] }
