package plain_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"portalscope/world/kit/plain"
)

type item struct {
	Name  string
	Parts []int
}

type state struct {
	Items  []item
	Held   *item
	Hands  [2]item
	Chests []*item
	Lines  []item `plain:"log"`
}

func full() state {
	one := func() item { return item{"apple", []int{1, 2}} }
	return state{[]item{one()}, new(one()), [2]item{one(), one()}, []*item{new(one()), nil}, append(make([]item, 0, 8), one())}
}

func TestACopyDoesNotChangeWithItsOriginal(t *testing.T) {
	original := full()
	kept := plain.Copy(original)
	for _, it := range []*item{&original.Items[0], original.Held, &original.Hands[1], original.Chests[0]} {
		it.Name, it.Parts[0] = "core", 9
	}
	if !reflect.DeepEqual(kept, full()) {
		t.Errorf("the copy became %+v", kept)
	}
}

func TestTwoCopiesOfALogGrowApart(t *testing.T) {
	original := full()
	other := plain.Copy(original)
	if &other.Lines[0] != &original.Lines[0] {
		t.Error("the log was copied")
	}
	original.Lines = append(original.Lines, item{Name: "first"})
	other.Lines = append(other.Lines, item{Name: "second"})
	if got := original.Lines[1].Name; got != "first" {
		t.Errorf("the original's new entry is %q", got)
	}
}

func TestWhatNoFileCouldHoldIsRefused(t *testing.T) {
	type (
		hidden struct{ count int }
		chain  struct{ Next *chain }
	)
	for want, take := range map[string]func(){
		".Deep.count cannot be part of a checkpoint: it is not exported": func() { plain.Copy(struct{ Deep []hidden }{[]hidden{{count: 1}}}) },
		".ByID cannot be part of a checkpoint: it is a map":              func() { plain.Copy(struct{ ByID map[int]int }{}) },
		"it is a func":       func() { plain.Copy(struct{ Then func() }{}) },
		"it contains itself": func() { plain.Copy(chain{}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			take()
		}()
	}
}

func TestSizeCountsASharedLogOnce(t *testing.T) {
	const entries, each = 100, 8000 // bytes
	live := state{Lines: make([]item, 0, 2*entries)}
	add := func(n int) {
		for range n {
			live.Lines = append(live.Lines, item{Parts: make([]int, each/8)})
		}
	}
	add(entries)
	first := plain.Copy(live)
	add(1)
	live.Lines = live.Lines[1:]
	second := plain.Copy(live)
	if got := plain.Size(&second, nil); got < entries*each || got > entries*each*5/4 {
		t.Errorf("alone it weighs %d", got)
	}
	if got := plain.Size(&second, &first); got < each || got > 2*each {
		t.Errorf("after the first it weighs %d", got)
	}
}
