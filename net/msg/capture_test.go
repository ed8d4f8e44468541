package msg_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"portalscope/net/capture"
	"portalscope/net/internal/wiretest"
	"portalscope/net/msg"
	"portalscope/world/worldtest"
)

// recorded is a captured message and what another parser found in it.
type recorded struct {
	dir  msg.Dir
	data []byte

	Name            string
	Queue           msg.Queue
	Order           *uint32
	Server, Decoded map[string]any
}

var captures = append([]string{"retail-client"}, wiretest.FromACE...)

func readCapture(t testing.TB, name string) []recorded {
	t.Helper()
	messages, err := capture.ReadFile(worldtest.Conformance(t, "wire", name+".pcap"))
	if err != nil {
		t.Fatal(err)
	}
	all := make([]recorded, len(messages))
	var lines *json.Decoder
	if name != "retail-handshake" {
		lines = json.NewDecoder(bytes.NewReader(wiretest.File(t, name+".jsonl")))
	}
	for i, m := range messages {
		if lines != nil {
			if err := lines.Decode(&all[i]); err != nil {
				t.Fatal(err)
			}
		}
		all[i].data, all[i].dir = m.Data, m.Dir
	}
	return all
}

// cutShort is the one message that the captures have wrong on purpose: a jump with neither ending.
func (r recorded) cutShort() bool { return r.Name == "Jump" && len(r.data) == 12+24 }

func TestConformanceCapturedMessagesHaveTheRecordedValues(t *testing.T) {
	compared := 0
	for _, name := range captures {
		for i, r := range readCapture(t, name) {
			m, err := msg.Decode(r.dir, r.data)
			if r.cutShort() != (err != nil) {
				t.Errorf("%s line %d: error %v", name, i+1, err)
			}
			if got, queue := msg.Name(r.dir, r.data), msg.QueueOf(r.dir, r.data); got != r.Name || queue != r.Queue {
				t.Errorf("%s line %d: %s on queue %d, want %s on %d", name, i+1, got, queue, r.Name, r.Queue)
			}
			if err != nil {
				continue
			}
			got := fieldsOf(t, m)
			if text, ok := got["text"].(string); ok {
				got["text_length"], got["text_sha256"] = float64(len([]rune(text))), wiretest.Sum([]byte(text))
			}
			wants := []map[string]any{r.Server, r.Decoded}
			if r.Order != nil {
				wants = append(wants, map[string]any{"order": float64(*r.Order)})
			}
			for _, want := range wants {
				compared += len(want)
				if diff := differ(got, want); diff != "" {
					t.Errorf("%s line %d: %s%s", name, i+1, r.Name, diff)
				}
			}
			if id, ok := msg.Subject(r.data); r.dir == msg.S2C && r.Queue == msg.QueueWorld && got["guid"] != nil && (!ok || float64(id) != got["guid"]) {
				t.Errorf("%s line %d: the subject of %s is %v, want %v", name, i+1, r.Name, id, got["guid"])
			}
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d values were compared", compared)
	}
}

func fieldsOf(t testing.TB, m msg.Message) (fields map[string]any) {
	t.Helper()
	text, err := json.Marshal(msg.Fields(m))
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	if err != nil {
		t.Fatalf("%T: %v", m, err)
	}
	return fields
}

// differ says where got lacks something of want. Ids in hexadecimal equal their numbers.
func differ(got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		members, _ := got.(map[string]any)
		for key := range want {
			if diff := differ(members[key], want[key]); diff != "" {
				return "." + key + diff
			}
		}
		return ""
	case []any:
		if list, ok := got.([]any); ok && len(list) == len(want) {
			for i := range want {
				if diff := differ(list[i], want[i]); diff != "" {
					return fmt.Sprintf("[%d]%s", i, diff)
				}
			}
			return ""
		}
	case float64:
		if text, ok := got.(string); ok && strings.HasPrefix(text, "0x") {
			id, _ := strconv.ParseUint(text, 0, 32)
			got = float64(id)
		}
		whole := want == float64(int64(want))
		if n, ok := got.(float64); ok && (n == want || !whole && float32(n) == float32(want)) {
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf(" is %v, want %v", got, want)
}

func TestConformanceCapturedMessagesEncodeToTheSameBytes(t *testing.T) {
	for _, name := range append(captures, "retail-handshake") {
		for i, r := range readCapture(t, name) {
			m, err := msg.Decode(r.dir, r.data)
			if r.cutShort() {
				continue
			} else if err != nil {
				t.Fatalf("%s line %d: %v", name, i+1, err)
			}
			if got := msg.Encode(m); !bytes.Equal(got, r.data) {
				t.Errorf("%s line %d: %s\n got %x\nwant %x", name, i+1, r.Name, got, r.data)
			}
		}
	}
}
