package msg

import "portalscope/world"

// Square is a square of a chess board.
type Square struct{ X, Y int32 }

// Values of MoveResponse.Result. A good one is positive, and may have the flags; ACE has more bad ones.
const (
	MovedToEmpty    = 0x1
	MovedToOccupied = 0x2
	MoveChecks      = 0x400
	MoveMates       = 0x800
	MovePromotes    = 0x1000

	MoveInvalid  = -1
	MoveNoPiece  = -102
	MoveNotYours = -103
	MoveOffBoard = -104
)

// Values of a Team that are no side.
const (
	NoTeam   = -1 // there is no seat, or the game is drawn
	NoWinner = -2 // the game ended before it began
)

// MoveFromTo is the Type of an OpponentTurn that has both squares. ACE sends no other.
const MoveFromTo = 5

// Keys of a player's record at chess, among the Ints.
const (
	PropertyChessRank   = 181
	PropertyChessGames  = 182
	PropertyChessWins   = 183
	PropertyChessLosses = 184
)

// ChessJoin asks for a side at a board.
type ChessJoin struct {
	Action `number:"0x0269"`
	Board  world.ObjectID
	Team   int32
}

// ChessQuit leaves the game.
type ChessQuit struct {
	Action `number:"0x026A"`
}

// ChessMove moves a piece.
type ChessMove struct {
	Action   `number:"0x026B"`
	From, To Square
}

// ChessMovePass passes.
type ChessMovePass struct {
	Action `number:"0x026D"`
}

// ChessStalemate offers a draw, or takes the offer back.
type ChessStalemate struct {
	Action  `number:"0x026E"`
	Offered bool
}

// JoinGameResponse gives the player a side, or refuses with -1.
type JoinGameResponse struct {
	Event `number:"0x0281"`
	Board world.ObjectID
	Team  int32
}

// StartGame names the side that moves first.
type StartGame struct {
	Event `number:"0x0282"`
	Board world.ObjectID
	Team  int32
}

// MoveResponse judges a ChessMove.
type MoveResponse struct {
	Event  `number:"0x0283"`
	Board  world.ObjectID
	Result int32
}

// OpponentStalemate passes on an offer of a draw.
type OpponentStalemate struct {
	Event   `number:"0x0285"`
	Board   world.ObjectID
	Team    int32
	Offered bool
}

// GameOver names the winning side.
type GameOver struct {
	Event `number:"0x028C"`
	Board world.ObjectID
	Team  int32
}

// OpponentTurn is the other side's move. Its type says which of the last three fields it has.
type OpponentTurn struct {
	Event
	Board      world.ObjectID
	Team, Type int32
	Opponent   world.ObjectID
	From, To   Square
	Piece      world.ObjectID
}

func (m *OpponentTurn) wire(c *codec) {
	const toSquare, selectedPiece = 4, 6
	m.begin(c, 0x0284)
	u32(c, &m.Board)
	each(c, u32, &m.Team, &m.Type)
	u32(c, &m.Opponent)
	switch m.Type {
	case toSquare:
		declared(c, &m.To)
	case MoveFromTo:
		each(c, declared, &m.From, &m.To)
	case selectedPiece:
		u32(c, &m.Piece)
	}
}
