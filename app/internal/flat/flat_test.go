package flat_test

import (
	"reflect"
	"runtime"
	"testing"

	"portalscope/app/internal/flat"
)

type item struct {
	Name  string
	Parts []int
}

type state struct {
	Flag    bool
	Items   []item
	Held    *item
	Hands   [2]item
	Chests  []*item
	Numbers [3]float32
	Bytes   [][]byte
	Nothing []struct{}
	Last    uint16
}

func TestStateComesBackWhole(t *testing.T) {
	one := item{"apple", []int{1, 2}}
	original := state{
		true, []item{one}, &one, [2]item{one, one}, []*item{&one, nil}, [3]float32{1, -2, 3}, [][]byte{{1}, nil, {2, 3}}, make([]struct{}, 2), 7,
	}
	data := flat.Append(nil, &original)
	back := flat.Read[state](data)
	clear(data)
	runtime.GC()
	if !reflect.DeepEqual(*back, original) {
		t.Errorf("got  %+v\nwant %+v", *back, original)
	}
}

func TestAMapIsRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("its pointer was copied as bytes, where the collector cannot see it")
		}
	}()
	flat.Append(nil, &struct{ Counts map[int]int }{})
}
