package msg

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portalscope/net/internal/wiretest"
	"portalscope/world"
)

// fill gives every field a value that is not zero, so that every optional one is written.
func fill(r *rand.Rand, v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[Recall](), strings.HasSuffix(v.Type().Name(), "Flags"):
	case v.Type() == reflect.TypeFor[world.ObjectID]():
		v.SetUint(0x80000000 + r.Uint64N(1000))
	case v.Type() == reflect.TypeFor[DataID]():
		v.SetUint(uint64(iconBase) + 1 + r.Uint64N(0xFFFF))
	case v.CanUint():
		v.SetUint(2 + r.Uint64N(200))
	case v.CanInt():
		v.SetInt(2 + r.Int64N(200))
	case v.CanFloat():
		v.SetFloat(float64(2+r.IntN(200)) + 0.25)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString("é" + strings.Repeat("x", r.IntN(5)))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(r, v.Elem())
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if !strings.Contains(v.Type().Field(i).Name, "Flags") {
				fill(r, v.Field(i))
			}
		}
		makeConsistent(r, v.Addr().Interface())
	default:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 4, 4))
		}
		for i := range v.Len() {
			fill(r, v.Index(i))
		}
	}
}

// makeConsistent mends the fields that choose a layout.
func makeConsistent(r *rand.Rand, part any) {
	switch p := part.(type) {
	case *Movement:
		p.Type = []MovementType{Interpreted, MoveToObject, MoveToPosition, TurnToObject, TurnToHeading}[r.IntN(5)]
	case *TurbineChat:
		p.Type, p.Method = uint32(1+2*r.IntN(3)), uint32(1+r.IntN(2))
	case *Iterations:
		*p = IterationsUpTo(p.File, int32(r.IntN(5)))
	case *Content:
		p.Slot %= 3
	case *Restrictions:
		p.Version = 0x10000002
	case *CharacterRestore:
		p.Short = r.IntN(2) == 0
	case *Jump:
		p.Short = r.IntN(2) == 0
	case *CharacterCreateResponse:
		p.Response = CreateOK
	case *PlayerDescription:
		for i := range p.Attributes {
			p.Attributes[i].ID, p.Vitals[i].ID = uint32(i+1), uint32(2*i+1)
		}
		p.Vitals = p.Vitals[:3]
	}
}

type sample struct {
	kind Kind
	m    Message
}

// samples is a filled message of every kind.
func samples(seed uint64) (all []sample) {
	r := rand.New(rand.NewPCG(seed, 0))
	for _, g := range catalogue {
		for _, info := range g.kinds {
			m := info.make()
			kind := KindOf(g.dir, Encode(m))
			fill(r, reflect.ValueOf(m).Elem())
			all = append(all, sample{kind, m})
		}
	}
	return all
}

func TestNoTwoStructsClaimOneKind(t *testing.T) {
	if n := len(samples(0)); n != len(kinds) {
		t.Errorf("%d structs have %d kinds", n, len(kinds))
	}
}

func TestEveryKindRoundTrips(t *testing.T) {
	for seed := range uint64(10) {
		untouched := samples(seed)
		for i, s := range samples(seed) {
			data := Encode(s.m)
			if !reflect.DeepEqual(s.m, untouched[i].m) {
				t.Errorf("encoding changed the %v", s.kind)
			}
			m, err := Decode(s.kind.Dir, data)
			if err != nil {
				t.Fatal(err)
			}
			if again := Encode(m); !bytes.Equal(again, data) || reflect.TypeOf(m) != reflect.TypeOf(s.m) {
				t.Errorf("%v as %T:\n got %x\nwant %x", s.kind, m, again, data)
			}
			endsInBytes := slices.Contains([]string{"SetCharacterOptions", "PlayerDescription", "ClientLogonServer"}, s.kind.Name())
			if _, err := Decode(s.kind.Dir, append(data, 1, 2, 3, 4)); err == nil && !endsInBytes {
				t.Errorf("%v takes four bytes too many", s.kind)
			}
		}
	}
}

func TestEveryOptionalFieldOfAnObjectIsKept(t *testing.T) {
	sent := &ObjectCreate{}
	fill(rand.New(rand.NewPCG(1, 0)), reflect.ValueOf(sent).Elem())
	sent.Movement, sent.Autonomous = nil, false // a movement takes the placement's place
	m, err := Decode(S2C, Encode(sent))
	if err != nil {
		t.Fatal(err)
	}
	got := m.(*ObjectCreate)
	const allButMovement = 0x7FFFF &^ HasMovement &^ 0x400
	if got.WeenieFlags != 0xFFFFFFFF || got.WeenieFlags2 != 0xF || got.PhysicsFlags != allButMovement {
		t.Errorf("flags %X, %X and %X leave some field out", got.WeenieFlags, got.WeenieFlags2, got.PhysicsFlags)
	}
	got.WeenieFlags, got.WeenieFlags2, got.PhysicsFlags, got.DescriptionFlags = 0, 0, 0, 0
	if !reflect.DeepEqual(got, sent) {
		t.Errorf("\n got %+v\nwant %+v", got, sent)
	}
}

func TestSubjectIsTheMessagesOwnObject(t *testing.T) {
	for _, s := range samples(1) {
		id, ok := Subject(Encode(s.m))
		if s.kind.Dir == C2S || !ok {
			continue
		}
		v := reflect.ValueOf(s.m).Elem()
		names := []string{"GUID", "Child", "Item", "Container", "Vendor"}
		name := names[slices.IndexFunc(names, func(name string) bool { return v.FieldByName(name).IsValid() })]
		if want := v.FieldByName(name).Interface(); id != want {
			t.Errorf("%v is about %v, want its %s, %v", s.kind, id, name, want)
		}
	}
}

func TestConformancePackedNumbersAndTextMatchACE(t *testing.T) {
	var vectors struct {
		Packed []struct {
			Value world.ObjectID // which reads hexadecimal
			Hex   string
		} `json:"packed_dword"`
		Texts []struct{ Text, Hex string } `json:"string16"`
	}
	if err := json.Unmarshal(wiretest.File(t, "vectors.json"), &vectors); err != nil || len(vectors.Packed) == 0 || len(vectors.Texts) == 0 {
		t.Fatalf("no vectors: %v", err)
	}
	for _, v := range vectors.Packed {
		checkVector(t, uint32(v.Value), v.Hex, packed)
	}
	for _, v := range vectors.Texts {
		checkVector(t, v.Text, v.Hex, text)
	}
}

func checkVector[T comparable](t *testing.T, value T, want string, move func(*codec, *T)) {
	t.Helper()
	w := codec{writing: true}
	move(&w, &value)
	var back T
	move(&codec{buf: w.buf}, &back)
	if got := hex.EncodeToString(w.buf); !strings.EqualFold(got, want) || back != value {
		t.Errorf("%v is %s and reads as %v, want %s", value, got, back, want)
	}
}

// FuzzDecode checks that whatever decodes has fields to show, and an encoding that is a fixed point.
func FuzzDecode(f *testing.F) {
	for _, s := range samples(2) {
		f.Add(s.kind.Dir == C2S, Encode(s.m))
	}
	f.Fuzz(func(t *testing.T, toServer bool, data []byte) {
		dir := bitIf(toServer, C2S)
		Subject(data)
		m, err := Decode(dir, data)
		if err != nil {
			return
		}
		if _, err := json.Marshal(Fields(m)); err != nil {
			t.Fatal(err)
		}
		first := Encode(m)
		if m, err = Decode(dir, first); err != nil {
			t.Fatalf("its own encoding is refused: %v", err)
		}
		if second := Encode(m); !bytes.Equal(first, second) {
			t.Fatalf("encoded as\n%x and then as\n%x", first, second)
		}
	})
}
