package schema

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"iter"
	"math"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world"
)

// Result is all that a frame gave.
type Result struct {
	*frame.Snapshot
	Sent    [][]byte
	Asked   []stream.Job
	Objects iter.Seq2[world.ObjectID, world.Position]
}

// The Extras that other packages look for.
const (
	Broken = "checks.broken"
	Sent   = "server.sent"
	Asked  = "stream.asked"
)

// extra is a value that a recording holds and a trace does not.
type extra struct {
	Field
	// start returns what takes the value, which may remember the frame before.
	start func() func(Result) Value
}

var extras = []extra{
	list("inventory.items", "Each stack in a pack", func(r Result) []play.Pack { return r.Inventory.Packs }, packLines),
	list("inventory.equipped", "Each item worn or wielded", func(r Result) []play.Item { return r.Inventory.Equipped }, wornLine),
	list("inventory.quick", "The quick bar", func(r Result) []play.Item { return r.Inventory.Quick }, quickLine),
	list("container.items", "Each stack in the open container", func(r Result) []play.Pack { return r.Container.Packs }, packLines),
	list("vendor.wares", "What the open shop sells", func(r Result) []play.Ware { return r.Vendor.Wares }, wareLine),
	list("character.attributes", "Each with its ranks", func(r Result) []play.Stat { return r.Character.Attributes }, statLine),
	list("character.vitals", "Each maximum with its ranks", func(r Result) []play.Stat { return r.Character.Vitals }, statLine),
	list("character.skills", "Each with its ranks and training", func(r Result) []play.Stat { return r.Character.Skills }, statLine),
	list("magic.book", "The spells known", func(r Result) []play.Spell { return r.Magic.Book }, spellLine),
	list("magic.bar", "The favourite spells", func(r Result) []play.Spell { return r.Magic.Bar }, spellLine),
	list("magic.enchantments", "The spells in force", func(r Result) []play.Enchantment { return r.Magic.Enchantments }, enchantmentLine),
	{Field{Name: Broken, Kind: List, Meaning: "The invariants that broke in this frame"}, always(broken)},
	{Field{Name: Sent, Kind: List, Meaning: "The kind and a digest of each message sent in this frame", Clock: true}, always(sent)},
	{Field{Name: Asked, Kind: Digest, Meaning: "The builds asked for in this frame, in any order"}, always(asked)},
	{Field{Name: "entities.places", Kind: Digest, Meaning: "Where every object is", Clock: true}, places},
}

// Extras lists the values that a recording holds and a trace does not.
func Extras() (fields []Field) {
	for _, e := range extras {
		fields = append(fields, e.Field)
	}
	return fields
}

// Sampler takes the values of one frame after another. The zero value is ready.
type Sampler struct {
	row    Row
	extras []func(Result) Value
}

// Take returns a value for each of the Columns. The next call overwrites them.
func (s *Sampler) Take(r Result) Row {
	for _, e := range extras[len(s.extras):] {
		s.extras = append(s.extras, e.start())
	}
	s.row = s.row[:0]
	for i := range Fields {
		s.row = s.row.add(&Fields[i], Fields[i].In(r.Snapshot))
	}
	for _, take := range s.extras {
		s.row = append(s.row, take(r))
	}
	return s.row
}

func always(take func(Result) Value) func() func(Result) Value {
	return func() func(Result) Value { return take }
}

// list writes its lines only when the snapshot has another slice, since none is ever changed.
func list[T any](name, meaning string, of func(Result) []T, lines func(place int, item T) string) extra {
	return extra{Field{Name: name, Kind: List, Meaning: meaning}, func() func(Result) Value {
		var last []T
		var value Value
		return func(r Result) Value {
			now := of(r)
			if len(now) == len(last) && (len(now) == 0 || &now[0] == &last[0]) {
				return value
			}
			var text strings.Builder
			for i, item := range now {
				text.WriteString(lines(i+1, item))
			}
			last, value = now, Value{Text: text.String()}
			return value
		}
	}}
}

// These lines are compared across builds, so their wording is part of the format.

func itemName(item play.Item) string { return fmt.Sprintf("%d %q %v", item.Count, item.Name, item.ID) }

func packLines(_ int, pack play.Pack) string {
	var text strings.Builder
	fmt.Fprintf(&text, "pack %v\n", pack.ID)
	for _, item := range pack.Items {
		fmt.Fprintf(&text, "%s in %v\n", itemName(item), pack.ID)
	}
	return text.String()
}

func wornLine(_ int, item play.Item) string {
	return fmt.Sprintf("%s at 0x%X\n", itemName(item), uint32(item.WornAt))
}

func quickLine(slot int, item play.Item) string {
	if item.ID == 0 {
		return ""
	}
	return fmt.Sprintf("%v in slot %d\n", item.ID, slot)
}

func wareLine(_ int, ware play.Ware) string {
	return fmt.Sprintf("%q %v, stock %d\n", ware.Name, ware.ID, ware.Stock)
}

func statLine(_ int, s play.Stat) string {
	return fmt.Sprintf("number %d at %d, base %d, ranks %d, training %d\n", s.ID, s.Current, s.Base, s.Ranks, uint32(s.Training))
}

func spellLine(_ int, s play.Spell) string { return fmt.Sprintf("spell %d\n", s.ID) }

func enchantmentLine(place int, e play.Enchantment) string { return spellLine(place, e.Spell) }

func broken(r Result) (v Value) {
	for _, violation := range slices.Backward(r.Broken) {
		if violation.Frame != r.Frame {
			break
		}
		v.Text = string(violation.Check) + "\n" + v.Text
	}
	return v
}

func sent(r Result) (v Value) {
	for _, data := range r.Sent {
		v.Text += SentLine(data) + "\n"
	}
	return v
}

// SentLine names a client's message and digests it. An action's serial number is left out,
// so that one more report of a position does not change every message after it.
func SentLine(data []byte) string {
	const opcodeAndSerial = 8
	kind := msg.KindOf(msg.C2S, data)
	if kind.Opcode == msg.OpGameAction {
		data = data[min(len(data), opcodeAndSerial):]
	}
	return fmt.Sprintf("%s %08x", kind.Name(), crc32.ChecksumIEEE(data))
}

func asked(r Result) (v Value) {
	for _, job := range r.Asked {
		what := binary.LittleEndian.AppendUint32([]byte{byte(job.Kind)}, uint32(job.Block))
		v.Number += int64(uint16(crc32.ChecksumIEEE(binary.LittleEndian.AppendUint32(what, uint32(job.Asset)))))
	}
	return v
}

// places keeps 16 bits: it changes in most frames, and a difference that lasts is soon seen.
func places() func(Result) Value {
	var data []byte
	return func(r Result) Value {
		data = data[:0]
		for id, at := range r.Objects {
			data = binary.LittleEndian.AppendUint32(data, uint32(id))
			data = binary.LittleEndian.AppendUint32(data, uint32(at.Cell))
			for _, f := range [...]float32{at.Origin.X, at.Origin.Y, at.Origin.Z} {
				data = binary.LittleEndian.AppendUint32(data, uint32(FloatValue(f).Number))
			}
		}
		return Value{Number: int64(crc32.ChecksumIEEE(data) & math.MaxUint16)}
	}
}
