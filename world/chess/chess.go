// Package chess gives the rules of chess to the client and the sandbox, over positions that are plain data.
package chess

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	rules "github.com/corentings/chess/v2"
)

// Position is a game's state in Forsyth-Edwards notation.
type Position string

// Start is how a game begins.
const Start Position = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// Side is a colour, numbered as the game's messages have it.
type Side int32

// The sides.
const (
	White Side = iota
	Black
)

// Other is the opposite side.
func (s Side) Other() Side { return 1 - s }

func (s Side) String() string {
	if s == Black {
		return "black"
	}
	return "white"
}

// Square is a file and a rank, each from 0. White's queen's rook starts at the zero Square.
type Square struct{ X, Y int32 }

// OnBoard reports whether there is such a square.
func (s Square) OnBoard() bool { return s.X >= 0 && s.X < 8 && s.Y >= 0 && s.Y < 8 }

func (s Square) String() string { return fmt.Sprintf("%c%d", 'a'+s.X, s.Y+1) }

// Move takes a piece from one square to another. Castling is the king's move, and a pawn always becomes a queen.
type Move struct{ From, To Square }

func (m Move) String() string { return m.From.String() + m.To.String() }

// ParseMove reads "e2e4", "e2 e4" or "E2-E4".
func ParseMove(text string) (Move, error) {
	bare := strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(text))
	if len(bare) == 4 {
		square := func(s string) Square { return Square{int32(s[0]) - 'a', int32(s[1]) - '1'} }
		if m := (Move{square(bare), square(bare[2:])}); m.From.OnBoard() && m.To.OnBoard() {
			return m, nil
		}
	}
	return Move{}, fmt.Errorf("%.20q is no move: write two squares, as in e2e4", text)
}

// Piece is a letter of KQRBNP, in lower case for black, or 0 for none.
type Piece byte

// Side is whose the piece is.
func (p Piece) Side() Side {
	if p >= 'a' {
		return Black
	}
	return White
}

// Kind is the piece's name, such as "Rook".
func (p Piece) Kind() string { return kinds[p.upper()].name }

func (p Piece) upper() Piece { return p &^ ('a' - 'A') }

var kinds = map[Piece]struct {
	name  string
	worth int // in hundredths of a pawn
}{'P': {"Pawn", 100}, 'N': {"Knight", 300}, 'B': {"Bishop", 310}, 'R': {"Rook", 500}, 'Q': {"Queen", 900}, 'K': {"King", 0}}

// Board is the pieces, by rank and then by file.
type Board [8][8]Piece

// At is the piece on a square that is on the board.
func (b *Board) At(s Square) Piece { return b[s.Y][s.X] }

// Board lays the position out.
func (p Position) Board() (b Board) {
	placement, _, _ := strings.Cut(string(p), " ")
	at := Square{0, 7}
	for _, letter := range []byte(placement) {
		switch {
		case letter == '/':
			at = Square{0, at.Y - 1}
		case letter <= '8':
			at.X += int32(letter - '0')
		case at.OnBoard():
			b[at.Y][at.X] = Piece(letter)
			at.X++
		}
	}
	return b
}

// Turn is the side that moves next.
func (p Position) Turn() Side {
	if strings.Contains(string(p), " b ") {
		return Black
	}
	return White
}

// reading guards the buffer that the library shares among all who read a position.
var reading sync.Mutex

// read gives the start in place of a position that makes no sense, as a damaged checkpoint's may.
func (p Position) read() *rules.Position {
	reading.Lock()
	defer reading.Unlock()
	pos := new(rules.Position)
	if pos.UnmarshalText([]byte(p)) != nil {
		return rules.StartingPosition()
	}
	return pos
}

func legalMoves(pos *rules.Position) []rules.Move {
	underpromotes := func(m rules.Move) bool { return m.Promo() != rules.NoPieceType && m.Promo() != rules.Queen }
	return slices.DeleteFunc(slices.Clone(pos.ValidMoves()), underpromotes)
}

func moveOf(m *rules.Move) Move {
	square := func(s rules.Square) Square { return Square{int32(s.File()), int32(s.Rank())} }
	return Move{square(m.S1()), square(m.S2())}
}

// Moves lists the legal ones.
func (p Position) Moves() (moves []Move) {
	for _, m := range legalMoves(p.read()) {
		moves = append(moves, moveOf(&m))
	}
	return moves
}

// Mated reports whether the side to move has lost.
func (p Position) Mated() bool { return p.read().Status() == rules.Checkmate }

// Checks reports whether a move attacks the other king.
func (p Position) Checks(m Move) bool {
	_, move := p.decode(m)
	return move != nil && move.HasTag(rules.Check)
}

// After is the position that a move leads to, be it legal or not: ACE lets a king be left in check.
// A move that starts on no piece, or leaves the board, changes nothing.
func (p Position) After(m Move) Position {
	pos, move := p.decode(m)
	if move == nil {
		return p
	}
	return Position(pos.Update(move).String())
}

func (p Position) decode(m Move) (*rules.Position, *rules.Move) {
	pos, board := p.read(), p.Board()
	if !m.From.OnBoard() || !m.To.OnBoard() || m.From == m.To || board.At(m.From) == 0 {
		return pos, nil
	}
	text := m.String()
	if board.At(m.From).upper() == 'P' && m.To.Y%7 == 0 {
		text += "q"
	}
	move, _ := rules.UCINotation{}.Decode(pos, text) // nil only for squares that are off the board
	return pos, move
}

// Choose is the move of a modest player, who sees one reply ahead. It is false if there is no move.
func (p Position) Choose() (best Move, ok bool) {
	pos, most := p.read(), 0
	for _, m := range legalMoves(pos) {
		if value := outlook(pos.Update(&m), pos.Turn()); !ok || value > most {
			best, most, ok = moveOf(&m), value, true
		}
	}
	return best, ok
}

// outlook is how a side stands after the other's best reply.
func outlook(pos *rules.Position, side rules.Color) int {
	const mate = 100_000
	replies := legalMoves(pos)
	if len(replies) == 0 {
		return map[rules.Method]int{rules.Checkmate: mate}[pos.Status()]
	}
	values := make([]int, len(replies))
	for i := range replies {
		next := pos.Update(&replies[i])
		values[i] = advantage(next.Board(), side)
		if replies[i].HasTag(rules.Check) && next.Status() == rules.Checkmate {
			values[i] = -mate
		}
	}
	return slices.Min(values)
}

// advantage counts material, and a little for each piece but the king that stands near the middle.
func advantage(board *rules.Board, side rules.Color) (sum int) {
	for square := rules.A1; square <= rules.H8; square++ {
		piece := board.Piece(square)
		if piece == rules.NoPiece || piece.Type() == rules.King {
			continue
		}
		x, y := int(square.File()), int(square.Rank())
		value := kinds[Piece(piece.Type().String()[0]).upper()].worth + min(x, 7-x)*min(y, 7-y)
		if piece.Color() != side {
			value = -value
		}
		sum += value
	}
	return sum
}
