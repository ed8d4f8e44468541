package apptest

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/world/sample/sampletest"
)

// Lines draws script lines from the words' own usage, so that a new word is drawn with no more work.
type Lines struct {
	*Play
	*rand.Rand
	dir string
}

// Lines returns a source of lines for this client. Any files that they name are in a temporary folder.
func (p *Play) Lines(random *rand.Rand) *Lines { return &Lines{p, random, p.t.TempDir()} }

// Words lists the language.
func (p *Play) Words() []script.Word { return p.table.Words() }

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
	return word.Name + " " + l.fill(word.Name, word.Usage)
}

func (l *Lines) fill(word, usage string) string {
	usage = strings.ReplaceAll(usage, "[CHOICE=VALUE ...]", "")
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
	now := l.Described()
	switch kind {
	case "N", "SLOT", "DX", "DY", "DZ":
		return fmt.Sprint(1 + l.IntN(2))
	case "FRAMES", "PERCENT", "MILLISECONDS", "DEGREES":
		return fmt.Sprint(l.IntN(20))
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
		return pick(l, sampletest.Content(l.t).Places...).Location.String()
	case "CELL", "RECORD", "LANDBLOCK":
		return pick(l, sampletest.Content(l.t).Places...).Location.Cell.String()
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
		return filepath.Join(l.dir, "drawn")
	case "PACK":
		return name(l, now.Inventory.Packs, func(p play.Pack) string { return p.Name })
	case "SPELL":
		return name(l, now.Magic.Book, func(s play.Spell) string { return s.Name })
	case "SKILL":
		return name(l, now.Character.Skills, func(s play.Stat) string { return s.Name })
	case "ITEM", "NAME", "OBJECT":
		return l.thing(word, kind, now)
	}
	l.t.Fatalf("the word %s takes a %s, which random play must be taught to draw", word, kind)
	return ""
}

func (l *Lines) thing(word, kind string, now *frame.Snapshot) string {
	item := func(i play.Item) string { return i.Name }
	switch {
	case word == "enter", word == "create", word == "delete", word == "restore":
		return pick(l, "Wanderer", "Rowan")
	case word == "raise":
		return name(l, now.Character.Attributes, func(s play.Stat) string { return s.Name })
	case word == "buy":
		return name(l, now.Vendor.Wares, func(w play.Ware) string { return w.Name })
	case word == "unequip":
		return name(l, now.Inventory.Equipped, item)
	case kind == "ITEM", word == "drop", l.IntN(4) == 0:
		return name(l, play.Contents(now.Inventory.Packs), item)
	}
	var near []frame.Object
	for _, o := range now.Entities.Objects {
		if o.Position.Cell != 0 && now.Player.Body.Position.OffsetTo(o.Position).Len() < 15 {
			near = append(near, o)
		}
	}
	return name(l, near, func(o frame.Object) string { return o.Name })
}

func name[T any](l *Lines, among []T, of func(T) string) string {
	if len(among) == 0 {
		return "Nothing"
	}
	return `"` + of(pick(l, among...)) + `"`
}

func pick[T any](l *Lines, from ...T) T { return from[l.IntN(len(from))] }
