package feature

import (
	"fmt"
	"slices"
	"testing"

	"portalscope/net/msg"
)

func TestHandlersAreCalledInTheTablesOrder(t *testing.T) {
	var calls []string
	note := func(name string) Handler { return On(func(m *msg.Tell) { calls = append(calls, name+m.Text) }) }
	table := NewTable(
		Feature[int, int]{Receives: []Handler{note("a")}, Follows: []Handler{note("followed")}},
		Feature[int, int]{Receives: []Handler{note("b")}},
	)
	table.Receive(&msg.Tell{Speech: msg.Speech{Text: "!"}})
	table.Receive(&msg.Sound{})
	if want := []string{"a!", "b!"}; !slices.Equal(calls, want) {
		t.Errorf("got %q, want %q", calls, want)
	}
	if !table.Handles(&msg.Tell{}) || table.Handles(&msg.Sound{}) {
		t.Error("the table should handle a Tell, and no Sound")
	}
}

func TestAListIsWrittenOnlyWhenItsSliceIsAnother(t *testing.T) {
	written := 0
	write := ListOf("", "", func(v *[]int) []int { return *v }, func(place, n int) string {
		written++
		return fmt.Sprintln(place, n)
	}).Start()
	view := []int{7, 8}
	first := write(&view)
	if again := write(&view); again != first || written != 2 {
		t.Errorf("the same slice gave %q after %d lines", again, written)
	}
	view = []int{7, 9}
	if got := write(&view); got != "1 7\n2 9\n" || first != "1 7\n2 8\n" {
		t.Errorf("got %q and then %q", first, got)
	}
}
