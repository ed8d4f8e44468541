package msg_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"portalscope/net/msg"
	"portalscope/world/worldtest"
)

func TestConformanceRetailMessagesDecodeWholeOnTheirQueues(t *testing.T) {
	for _, name := range []string{"login-walk-jump", "teleport-arrival", "house-trade", "constructed-not-recorded"} {
		text, err := os.ReadFile(worldtest.Conformance(t, "retail-messages", name+".txt"))
		if err != nil || len(text) == 0 {
			t.Fatalf("%s is empty: %v", name, err)
		}
		for line := range strings.Lines(string(text)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			var (
				index, seconds, way string
				dir                 msg.Dir
				queue               msg.Queue
				data                []byte
			)
			if _, err := fmt.Sscanf(line, "%s %s %s %d %x", &index, &way, &seconds, &queue, &data); err != nil || dir.UnmarshalText([]byte(way)) != nil {
				t.Fatalf("%s: %.60q: %v", name, line, err)
			}
			kind := msg.KindOf(dir, data)
			m, err := msg.Decode(dir, data)
			switch {
			case err != nil || !kind.Known():
				t.Errorf("%s %s: %v, error %v", name, index, kind, err)
			case !bytes.Equal(msg.Encode(m), data):
				t.Errorf("%s %s: %v\n got %x\nwant %x", name, index, kind, msg.Encode(m), data)
			case msg.QueueOf(dir, data) != queue:
				t.Errorf("%s %s: %v is on queue %d, want %d", name, index, kind, msg.QueueOf(dir, data), queue)
			}
		}
	}
}

func TestTheRarerKindsHaveTheirFieldsInOrder(t *testing.T) {
	const action, ann = "b1f7000000000000", "0300416e6e000000"
	for _, c := range []struct {
		dir  msg.Dir
		hex  string
		want msg.Message
	}{
		{msg.C2S, "d9f70000020000500000000000000000", &msg.CharacterRestore{GUID: 0x50000002}},
		{msg.C2S, "d9f7000002000050", &msg.CharacterRestore{GUID: 0x50000002, Short: true}},
		{msg.C2S, "cdf7000001000000" + ann, &msg.FriendsOld{Command: 1, Name: "Ann"}},
		{msg.C2S, action + "3b000000" + ann + "02000000", &msg.SetAllegianceOfficer{Name: "Ann", Level: 2}},
		{msg.C2S, action + "3c00000002000000" + ann, &msg.SetAllegianceOfficerTitle{Level: 2, Title: "Ann"}},
		{msg.C2S, action + "a0020000" + ann + "02006e6f", &msg.AllegianceChatBoot{Name: "Ann", Reason: "no"}},
		{msg.C2S, action + "77020000" + ann + "01000000", &msg.BreakAllegianceBoot{Name: "Ann", WholeAccount: true}},
		{msg.S2C, "c2f700000102", &msg.ClientLogonServer{Body: []byte{1, 2}}},
		{msg.S2C, "db010000011a000000", &msg.PrivateRemovePropertyInstanceID{Removal: msg.Removal{Seq: 1, Property: 26}}},
		{msg.S2C, "d2010000010500008007000000", &msg.PublicRemovePropertyInt{PublicRemoval: msg.PublicRemoval{Seq: 1, GUID: 0x80000005, Property: 7}}},
	} {
		data, _ := hex.DecodeString(c.hex)
		got, err := msg.Decode(c.dir, data)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %v\n%s", c.hex, err, diff)
		}
		if again := msg.Encode(c.want); !bytes.Equal(again, data) {
			t.Errorf("%T is written as %x, want %s", c.want, again, c.hex)
		}
	}
}
