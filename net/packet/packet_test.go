package packet

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"portalscope/net/internal/wiretest"
)

type word uint32

func (w *word) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 0, 32)
	*w = word(n)
	return err
}

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(string(text))
	return err
}

func TestConformanceVectorsFromACE(t *testing.T) {
	var vectors struct {
		Isaac []struct {
			Seed  word
			Words map[int][]word `json:"words_from"`
		}
		Hash32 []struct {
			Hex  hexBytes
			Hash word
		}
		Packets []struct {
			What                string
			Sequence            uint32
			Flags               word
			ID, Time, Iteration uint16
			Key                 word     `json:"isaac_key"`
			Datagram            hexBytes `json:"datagram_hex"`
			Fragments           []struct {
				Sequence            uint32
				ID                  word
				Count, Index, Queue uint16
				Data                hexBytes `json:"data_hex"`
			}
		}
	}
	if err := json.Unmarshal(wiretest.File(t, "vectors.json"), &vectors); err != nil {
		t.Fatal(err)
	}
	if len(vectors.Isaac) == 0 || len(vectors.Hash32) == 0 || len(vectors.Packets) == 0 {
		t.Fatal("vectors are missing")
	}
	for _, v := range vectors.Isaac {
		for from, words := range v.Words {
			keys := NewKeys(uint32(v.Seed))
			for range from {
				keys.Next()
			}
			for i, want := range words {
				if got := keys.Next(); got != uint32(want) {
					t.Errorf("seed %08X word %d is %08X, want %08X", v.Seed, from+i, got, want)
				}
			}
		}
	}
	for _, v := range vectors.Hash32 {
		if got := hash(v.Hex); got != uint32(v.Hash) {
			t.Errorf("hash of %x is %08X, want %08X", v.Hex, got, v.Hash)
		}
	}
	for _, v := range vectors.Packets {
		var p Packet
		if key, err := p.Parse(v.Datagram); err != nil || key != uint32(v.Key) {
			t.Errorf("%s: key %08X, %v; want %08X", v.What, key, err, v.Key)
		}
		p.Sequence, p.Flags, p.ID, p.Time, p.Iteration, p.Fragments = v.Sequence, Flags(v.Flags), v.ID, v.Time, v.Iteration, nil
		for _, f := range v.Fragments {
			p.Fragments = append(p.Fragments, Fragment{f.Sequence, uint32(f.ID), f.Count, f.Index, f.Queue, f.Data})
		}
		if got := p.Append(nil, uint32(v.Key)); !bytes.Equal(got, v.Datagram) {
			t.Errorf("%s: wrote %x, want %x", v.What, got, v.Datagram)
		}
	}
}

func TestConformanceRecordedDatagramsAreWrittenBackExactly(t *testing.T) {
	for _, name := range append([]string{"retail-client", "retail-handshake"}, wiretest.FromACE...) {
		for _, d := range wiretest.Datagrams(t, name) {
			var p Packet
			key, err := p.Parse(d.Data)
			if err != nil || key != 0 && !p.Flags.Has(Keyed) {
				t.Fatalf("%s frame %d: key %08X, %v", name, d.Frame, key, err)
			}
			if got := p.Append([]byte("x"), key)[1:]; !bytes.Equal(got, d.Data) {
				t.Fatalf("%s frame %d (%v):\n got %x\nwant %x", name, d.Frame, p.Flags, got, d.Data)
			}
		}
	}
}

func TestConformanceRetailHandshakeVerifies(t *testing.T) {
	var toServer, toClient *KeyWindow
	keyed := 0
	for _, d := range wiretest.Datagrams(t, "retail-handshake") {
		var p Packet
		key, _ := p.Parse(d.Data)
		if p.Flags.Has(ConnectRequest) {
			toServer, toClient = NewKeyWindow(p.Offer.ClientSeed), NewKeyWindow(p.Offer.ServerSeed)
		}
		right, wrong := toServer, toClient
		if d.To.Port() == 50000 {
			right, wrong = wrong, right
		}
		if p.Flags.Has(Keyed) {
			keyed++
			if !right.Accepts(p.Sequence, key) || wrong.Accepts(p.Sequence, key) {
				t.Errorf("frame %d does not verify under its own seed alone", d.Frame)
			}
		}
	}
	if keyed != 13 {
		t.Errorf("%d keyed packets, want 13", keyed)
	}
}

func everyHeader() Packet {
	return Packet{
		Sequence: 9, ID: 3, Time: 4, Iteration: 1, Flags: 0x0F7FFF07 &^ LoginRequest,
		ServerSwitch: [8]byte{1, 7: 2}, LogonServer: [16]byte{3, 15: 4}, Referral: [32]byte{5, 31: 6},
		Requested: []uint32{7, 8}, Rejected: []uint32{9}, Ack: 10, WorldCookie: 11, Offer: Offer{12, 13, 14, 15, 16},
		Cookie: 17, Error: ErrorCode{18, 8}, DisconnectError: ErrorCode{19, 8}, Command: [2]uint32{1, 20},
		GameTime: 21, EchoRequest: 22, Echo: Echo{23, 24}, Flow: FlowReport{25, 26},
		Fragments: []Fragment{{1, 2, 2, 1, 9, []byte("odd")}, {2, 2, 1, 0, 9, []byte("second")}},
	}
}

func TestEveryOptionalHeader(t *testing.T) {
	want := everyHeader()
	datagram := want.Append(nil, 0xC0FFEE)
	if size := 20 + 8 + 16 + 32 + 12 + 8 + 4 + 8 + 32 + 8 + 8 + 8 + 8 + 8 + 4 + 8 + 6 + 19 + 22; len(datagram) != size {
		t.Errorf("%d bytes, want %d", len(datagram), size)
	}
	var got Packet
	if key, err := got.Parse(datagram); err != nil || key != 0xC0FFEE {
		t.Fatalf("key %X, %v", key, err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMalformedPacketsAreRefused(t *testing.T) {
	fragment := func(f Fragment) []byte {
		return (&Packet{Flags: HasFragments, Fragments: []Fragment{f}}).Append(nil, 0)
	}
	edit := func(p Packet, at int, b byte) []byte {
		datagram := p.Append(nil, 0)
		datagram[at] = b
		return datagram
	}
	for want, datagram := range map[string][]byte{
		"3 bytes where 20":  {1, 2, 3},
		"24 bytes where 25": edit(Packet{Flags: Ack}, 16, 5),
		"unknown flags":     edit(Packet{}, 7, 0x10),
		"4 bytes left over": edit(Packet{Flags: Ack}, 5, 0),
		"past the end":      edit(Packet{Flags: RequestRetransmit, Requested: []uint32{2}}, 23, 0xFF),
		"with 449 bytes":    fragment(Fragment{Count: 1, Data: make([]byte, 449)}),
		"fragment 2 of 2":   fragment(Fragment{Count: 2, Index: 2}),
	} {
		if _, err := new(Packet).Parse(datagram); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestWithoutPassword(t *testing.T) {
	login := Packet{Flags: LoginRequest, Login: Login{"1802", AuthPassword, 5, "name:hunter2", Secret("hunter2")}}
	datagram := login.Append(nil, 0)
	var got Packet
	key, err := got.Parse(WithoutPassword(datagram))
	if want := (Login{"1802", AuthPassword, 5, "name", nil}); err != nil || key != 0 || !cmp.Equal(got.Login, want) {
		t.Errorf("got %+v, key %X, %v", got.Login, key, err)
	}
	if bytes.Contains(WithoutPassword(datagram[:len(datagram)-1]), []byte("hunter")) {
		t.Error("a damaged login kept its password")
	}
	login.Login.Account = "name"
	if text := fmt.Sprintf("%v %+v %#v %s", login, login, login, login.Login.Secret); strings.Count(text, "[password]") != 4 {
		t.Errorf("printed as %s", text)
	}
}

func TestKeyWindowUnderLossReorderingAndKeylessPackets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys, window := NewKeys(77), NewKeyWindow(77)
	var sent [][2]uint32
	for sequence := uint32(FirstSequence); sequence < 40000; sequence++ {
		if random.IntN(20) == 0 {
			continue // a reject takes a number and no key
		}
		if key := keys.Next(); random.IntN(5) != 0 && (sequence < 20000 || sequence > 22000) {
			sent = append(sent, [2]uint32{sequence, key})
		}
	}
	for i := 0; i+50 < len(sent); i += 50 {
		batch := sent[i : i+50]
		random.Shuffle(len(batch), func(a, b int) { batch[a], batch[b] = batch[b], batch[a] })
	}
	for i, s := range sent {
		if i%2000 == 0 && (window.Accepts(s[0], s[1]^4) || window.Accepts(s[0]+30000, s[1]) || window.Accepts(0, s[1])) {
			t.Fatalf("packet %d was accepted when damaged", s[0])
		}
		if !window.Accepts(s[0], s[1]) {
			t.Fatalf("packet %d was refused", s[0])
		}
	}
	if len(window.recent) > 2*keysKept {
		t.Errorf("the window holds %d keys", len(window.recent))
	}
}

func TestAssembler(t *testing.T) {
	var a Assembler[int]
	for _, f := range []Fragment{
		{Count: 3, Index: 2, Data: []byte("c")},
		{Count: 3, Index: 2, Data: []byte("repeat")},
		{Count: 4, Index: 1, Data: []byte("other count")},
		{Count: 3, Index: 0, Data: []byte("aaa")},
	} {
		if _, complete := a.Add(1, f); complete {
			t.Fatalf("complete after %q", f.Data)
		}
	}
	if got, _ := a.Add(1, Fragment{Count: 3, Index: 1, Data: []byte("bb")}); string(got) != "aaabbc" || a.Len() != 0 || a.Bytes() != 0 {
		t.Errorf("got %q, leaving %d messages and %d bytes", got, a.Len(), a.Bytes())
	}
	if a.Add(2, Fragment{Count: 65535}); a.Bytes() == 0 || a.Bytes() > 1024 {
		t.Errorf("a promise of 65535 fragments costs %d bytes", a.Bytes())
	}
}

func FuzzParse(f *testing.F) {
	all := everyHeader()
	f.Add(all.Append(nil, 1))
	f.Add((&Packet{Flags: LoginRequest, Login: Login{"1802", AuthPassword, 5, "name", Secret("word")}}).Append(nil, 0))
	f.Fuzz(func(t *testing.T, datagram []byte) {
		WithoutPassword(datagram)
		var first, second Packet
		key, err := first.Parse(datagram)
		if err != nil {
			return
		}
		again, err := second.Parse(first.Append(nil, key))
		if diff := cmp.Diff(first, second, cmpopts.EquateEmpty(), cmpopts.EquateNaNs()); err != nil || again != key || diff != "" {
			t.Fatalf("written and read again: key %X for %X, %v\n%s", again, key, err, diff)
		}
	})
}
