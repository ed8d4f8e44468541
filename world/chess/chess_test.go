package chess

import (
	"strings"
	"testing"
)

func played(t *testing.T, moves string) Position {
	t.Helper()
	p := Start
	for text := range strings.FieldsSeq(moves) {
		m, err := ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		p = p.After(m)
	}
	return p
}

func leaves(p Position, depth int) (n int) {
	if depth == 1 {
		return len(p.Moves())
	}
	for _, m := range p.Moves() {
		n += leaves(p.After(m), depth-1)
	}
	return n
}

// The counts are the published ones. The second position is full of castlings, pins and captures in passing.
func TestTheNumberOfGamesIsTheKnownOne(t *testing.T) {
	for p, want := range map[Position]int{Start: 8902, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": 97862} {
		if got := leaves(p, 3); got != want {
			t.Errorf("%s has %d games of three moves, want %d", p, got, want)
		}
	}
}

func TestAMoveDoesAllThatItImplies(t *testing.T) {
	for moves, want := range map[string]string{
		"e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1":           "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b",
		"e2e4 a7a6 e4e5 d7d5 e5d6":                     "rnbqkbnr/1pp1pppp/p2P4/8/8/8/PPPP1PPP/RNBQKBNR b",
		"h2h4 g7g5 h4g5 a7a6 g5g6 a6a5 g6g7 a5a4 g7h8": "rnbqkbnQ/1ppppp1p/8/8/p7/8/PPPPPPP1/RNBQKBNR b",
		"e2e4 f7f6 d1h5 a7a6 h5e8":                     "rnbqQbnr/1pppp1pp/p4p2/8/4P3/8/PPPP1PPP/RNB1KBNR b", // as ACE allows
		"e4e5":                                         string(Start),
	} {
		got := played(t, moves)
		if !strings.HasPrefix(string(got), want) {
			t.Errorf("%s gives %s, want %s", moves, got, want)
		}
		got.Choose() // which must not panic, even without a king
	}
}

func TestTheModestPlayerMatesAndTakes(t *testing.T) {
	for moves, want := range map[string]string{"f2f3 e7e5 g2g4": "d8h4", "e2e4 d7d5 d1g4": "c8g4"} {
		if got, _ := played(t, moves).Choose(); got.String() != want {
			t.Errorf("after %s it plays %v, want %s", moves, got, want)
		}
	}
	mated := played(t, "f2f3 e7e5 g2g4 d8h4")
	if _, moves := mated.Choose(); moves || !mated.Mated() {
		t.Error("the fool's mate is no mate")
	}
}

func TestOnlyTwoSquaresAreAMove(t *testing.T) {
	for _, text := range []string{"", "e2", "e2e9", "i2e4", "e2e4q", "é2e"} {
		if m, err := ParseMove(text); err == nil {
			t.Errorf("%q reads as %v", text, m)
		}
	}
	if m, _ := ParseMove("E2 - E4"); m != (Move{Square{4, 1}, Square{4, 3}}) {
		t.Errorf("got %+v", m)
	}
}
