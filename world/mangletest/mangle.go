// Package mangletest gives tests data that is well formed and makes no sense: records and
// messages that decode, with NaN for a place or a list gone. A fuzzer of bytes seldom
// gets that far. It is no part of the product's API.
package mangletest

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

var (
	runs      = flag.Int("runs", 2, "how many seeds each randomised test tries")
	firstSeed = flag.Int("first", 0, "the first of those seeds")
)

// Each runs a subtest for each seed that the flags -first and -runs ask for.
func Each(t *testing.T, test func(t *testing.T, m *Mangler)) {
	for seed := *firstSeed; seed < *firstSeed+*runs; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			test(t, &Mangler{Rand: rand.New(rand.NewPCG(uint64(seed), 7)), seen: map[reflect.Type][]uint64{}})
		})
	}
}

// Mangler changes values at random.
type Mangler struct {
	*rand.Rand
	seen  map[reflect.Type][]uint64 // ids and the like, which make more trouble than random numbers
	heard [2][][]byte               // messages, by direction
}

// One reports true once in n times.
func (m *Mangler) One(n int) bool { return m.IntN(n) == 0 }

// Pick returns one of some values.
func Pick[T any](m *Mangler, from ...T) T { return from[m.IntN(len(from))] }

const keptValues = 64

// Learn remembers the numbers in what target points at, to put them in the wrong places later.
func (m *Mangler) Learn(target any) { m.learn(reflect.ValueOf(target)) }

func (m *Mangler) learn(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		m.learn(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			m.learn(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		if v.Len() > 0 {
			m.learn(v.Index(m.IntN(v.Len())))
		}
	case reflect.Uint16, reflect.Uint32:
		if seen := m.seen[v.Type()]; len(seen) < keptValues {
			m.seen[v.Type()] = append(seen, v.Uint())
		} else if v.Uint() != 0 {
			seen[m.IntN(keptValues)] = v.Uint()
		}
	}
}

// Change makes n changes to the exported fields of what target points at.
func (m *Mangler) Change(target any, n int) {
	for range n {
		m.change(reflect.ValueOf(target).Elem())
	}
}

var (
	oddFloats = []float64{
		math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat32, -math.MaxFloat32, 1e19, -1e19, 1e9, -1e9, 4e4, -4e4, 900,
		0, 0, -1, 1, 1e-6, 1e-20, 1e-44, 192, 24,
	}
	oddInts  = []int64{0, 0, 1, -1, -2, 2, 3, 127, 128, 255, 256, 4096, 32767, 32768, 65535, 1 << 24, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64}
	oddTexts = []string{"", " ", "%s%n", "##", "\n\n", "\x00", "é€", "<Tell:IIDString:1:", "+", strings.Repeat("long ", 2000)}
)

func (m *Mangler) change(v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.CanFloat():
		v.SetFloat(Pick(m, Pick(m, oddFloats...), Pick(m, oddFloats...), -v.Float(), v.Float()*1000))
	case v.CanInt():
		v.SetInt(m.number(v.Int()))
	case v.CanUint() && len(m.seen[v.Type()]) > 0 && m.One(2):
		v.SetUint(Pick(m, m.seen[v.Type()]...))
	case v.CanUint():
		v.SetUint(uint64(m.number(int64(v.Uint()))))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.String:
		v.SetString(Pick(m, oddTexts...))
	case v.Kind() != reflect.Struct && m.One(10):
		v.SetZero()
	case v.Kind() == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		m.change(v.Elem())
	case v.Kind() == reflect.Struct && v.NumField() > 0:
		m.change(v.Field(m.IntN(v.NumField())))
	case v.Kind() == reflect.Array && v.Len() > 0:
		m.change(v.Index(m.IntN(v.Len())))
	case v.Kind() == reflect.Slice:
		m.changeList(v)
	}
}

func (m *Mangler) number(was int64) int64 {
	return Pick(m, Pick(m, oddInts...), Pick(m, oddInts...), was+1, was-1, was^1<<m.IntN(32), m.Int64N(40))
}

func (m *Mangler) changeList(v reflect.Value) {
	const longest = 300
	switch n := v.Len(); {
	case n == 0:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		for range 5 {
			m.change(v.Index(0))
		}
	case m.One(8):
		v.SetLen(m.IntN(n))
	case m.One(8):
		item := v.Index(m.IntN(n))
		for range Pick(m, 1, 1, max(0, longest-n)) {
			v.Set(reflect.Append(v, item))
		}
	default:
		m.change(v.Index(m.IntN(n)))
	}
}
