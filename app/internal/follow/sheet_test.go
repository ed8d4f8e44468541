package follow_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/frame"
	game "portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/world/worldtest"
)

// statement is a line of a capture's .jsonl file: what ACE's own objects held as it built a message.
type statement struct {
	Name, Dir, Sha256 string
	Server            struct {
		GUID, Item          uint32
		Name                string
		StackSize           int `json:"stack_size"`
		Level, Property     int
		Value               json.RawMessage
		Vitals              []struct{ ID, Current int }
		Inventory, Equipped []uint32
	}
}

// ledger follows those statements. It shares no code with the client, and where a line
// leaves a value out, it takes it from its place in the message's bytes.
type ledger struct {
	me uint32
	figures
	held   map[uint32]uint32 // the container of each item that has one
	worn   map[uint32]bool
	names  map[uint32]string
	stacks map[uint32]int
	spells map[uint32]bool // by spell and layer
}

type figures struct {
	Vitals                [3]int
	Level, Burden, Deaths int
	Experience, Unspent   int64
	Enchanted             int
}

func newLedger() *ledger {
	return &ledger{held: map[uint32]uint32{}, worn: map[uint32]bool{}, names: map[uint32]string{}, stacks: map[uint32]int{}, spells: map[uint32]bool{}}
}

func (l *ledger) take(s statement, data []byte) {
	word := func(at int) uint32 { return binary.LittleEndian.Uint32(data[at:]) }
	const body = 16 // of a game event
	switch v := s.Server; s.Name {
	case "CharacterLogOff", "CharacterList":
		*l = *newLedger()
	case "PlayerDescription":
		*l = *newLedger()
		l.me, l.Level, l.Burden = word(4), v.Level, -1
		for _, vital := range v.Vitals {
			l.Vitals[vital.ID/2] = vital.Current
		}
		for _, id := range v.Inventory {
			l.held[id] = l.me
		}
		for _, id := range v.Equipped {
			l.held[id], l.worn[id] = l.me, true
		}
	case "ObjectCreate":
		l.names[v.GUID], l.stacks[v.GUID] = v.Name, max(v.StackSize, 1)
	case "SetStackSize":
		l.stacks[word(5)] = int(word(9))
	case "InventoryPutObjInContainer":
		l.me, l.held[word(body)], l.worn[word(body)] = word(4), word(body+4), false
	case "WieldObject":
		l.me, l.held[word(body)], l.worn[word(body)] = word(4), word(4), true
	case "InventoryPutObjectIn3D":
		delete(l.held, v.Item)
	case "InventoryRemoveObject", "ObjectDelete":
		delete(l.held, word(4))
	case "PrivateUpdateAttribute2ndLevel":
		l.Vitals[word(5)/2-1] = int(word(9))
	case "PrivateUpdatePropertyInt":
		if figure := map[uint32]*int{5: &l.Burden, 25: &l.Level, 43: &l.Deaths}[word(5)]; figure != nil {
			*figure = int(word(9))
		}
	case "PrivateUpdatePropertyInt64":
		if figure := map[int]*int64{1: &l.Experience, 2: &l.Unspent}[v.Property]; figure != nil {
			_ = json.Unmarshal(v.Value, figure) // a failure leaves a figure that will not match
		}
	case "MagicUpdateEnchantment":
		l.spells[word(body)] = true
	case "MagicDispelEnchantment", "MagicRemoveEnchantment":
		delete(l.spells, word(body))
	}
	l.Enchanted = len(l.spells)
}

// belongings describes what the player has, by id.
func (l *ledger) belongings() map[uint32]string {
	all := map[uint32]string{}
	for id, container := range l.held {
		if container == l.me || l.held[container] == l.me {
			all[id] = describeItem(l.names[id], l.stacks[id], l.worn[id])
		}
	}
	return all
}

func describeItem(name string, count int, worn bool) string {
	if name == "" || strings.HasPrefix(name, "0x") {
		name, count = "undescribed", 1
	}
	return fmt.Sprintf("%d %s, worn %v", count, name, worn)
}

func shown(s *frame.Snapshot) (figures, map[uint32]string) {
	all := map[uint32]string{}
	for _, item := range append(game.Contents(s.Inventory.Packs), s.Inventory.Equipped...) {
		all[uint32(item.ID)] = describeItem(item.Name, item.Count, item.WornAt != 0)
	}
	c := s.Character
	return figures{[3]int{s.Vitals.Health, s.Vitals.Stamina, s.Vitals.Mana}, c.Level, s.Inventory.Burden, c.Deaths, c.Experience, c.Unspent, s.Magic.Enchanted}, all
}

// Every frame of every capture that has a .jsonl file is compared, not only the last.
func TestConformanceACaptureLeavesTheInventoryVitalsAndLevelThatItStates(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(worldtest.Conformance(t, "wire"), "*.jsonl"))
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".jsonl")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			statements := map[string]statement{}
			for text := range bytes.Lines(read(t, path)) {
				var s statement
				if must(t, json.Unmarshal(text, &s)); s.Dir == "s2c" {
					statements[s.Sha256] = s
				}
			}
			if compared := compareFrames(t, conformancePlay(t, name).frames, statements); compared == 0 {
				t.Error("the player never has anything")
			}
		})
	}
}

func compareFrames(t *testing.T, frames []*frame.Snapshot, statements map[string]statement) (compared int) {
	l, read := newLedger(), 0
	for _, s := range frames {
		for _, m := range s.Server.Messages {
			if m.Number > read && m.Dir == msg.S2C {
				sum := sha256.Sum256(m.Data)
				l.take(statements[hex.EncodeToString(sum[:])], m.Data)
			}
			read = max(read, m.Number)
		}
		if s.Entities.Backlog > 0 || s.Login.Stage == frame.Offline {
			continue
		}
		want, wantItems := l.figures, l.belongings()
		got, gotItems := shown(s)
		if want.Burden < 0 {
			want.Burden = got.Burden // the line of a login leaves it out
		}
		if got != want || !maps.Equal(gotItems, wantItems) {
			t.Fatalf("frame %d has\n%+v %v\nand the capture states\n%+v %v", s.Frame, got, gotItems, want, wantItems)
		}
		if len(wantItems) > 0 {
			compared++
		}
	}
	return compared
}

// These are copied from play.jsonl, in case the ledger and the client share a mistake.
func TestConformanceThePlayCaptureEndsAsItsStoryGoes(t *testing.T) {
	t.Parallel()
	var last, fighting, looting *frame.Snapshot
	for _, s := range conformancePlay(t, "play").frames {
		if s.Login.Stage == frame.InWorld {
			last = s
		}
		if s.Combat.Attacking && s.Target.Health > 0 {
			fighting = s
		}
		if s.Container.ID != 0 && looting == nil {
			looting = s
		}
	}
	if fighting == nil || fighting.Target.Name != "Straw Drudge" || fighting.Target.Health != 0.43333334 || fighting.Combat.Mode != game.Melee {
		t.Errorf("the fight: %+v", fighting)
	}
	if looting == nil || looting.Container.Name != "Corpse of Straw Drudge" || looting.Container.Count != 1 {
		t.Errorf("the loot: %+v", looting)
	}
	c, inv, v := last.Character, last.Inventory, last.Vitals
	got := fmt.Sprintln(c.Level, c.Experience, c.Credits, c.Deaths, c.Vitae, "|", inv.Count, inv.Worn, inv.Coins, inv.Burden, "|", v.Health, v.Stamina, v.Mana, v.MaxStamina, last.Combat.Kills)
	if want := "2 1522 45 1 3 | 8 4 500 610 | 22 47 9 58 1\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	chat := fmt.Sprint(last.Chat.Lines)
	for text, want := range map[string]bool{`[General] You say, "Hello, channel"`: true, "You wave.": true, "Corin Ashby tells you": true, "Heard you": false} {
		if strings.Contains(chat, text) != want {
			t.Errorf("%q is in the chat: %v", text, !want)
		}
	}
}
