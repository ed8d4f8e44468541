package msg

import "portalscope/world"

// Square is a square of a chess board.
type Square struct{ X, Y int32 }

func square(c *codec, m *Square) { each(c, u32, &m.X, &m.Y) }

// ChessJoin asks for a side at a board.
type ChessJoin struct {
	Action
	Board world.ObjectID
	Team  int32
}

func (m *ChessJoin) wire(c *codec) {
	m.begin(c, 0x0269)
	u32(c, &m.Board)
	u32(c, &m.Team)
}

// ChessQuit leaves the game.
type ChessQuit struct{ Action }

func (m *ChessQuit) wire(c *codec) { m.begin(c, 0x026A) }

// ChessMove moves a piece.
type ChessMove struct {
	Action
	From, To Square
}

func (m *ChessMove) wire(c *codec) {
	m.begin(c, 0x026B)
	each(c, square, &m.From, &m.To)
}

// ChessMovePass passes.
type ChessMovePass struct{ Action }

func (m *ChessMovePass) wire(c *codec) { m.begin(c, 0x026D) }

// ChessStalemate offers a draw, or takes the offer back.
type ChessStalemate struct {
	Action
	Offered bool
}

func (m *ChessStalemate) wire(c *codec) {
	m.begin(c, 0x026E)
	bool32(c, &m.Offered)
}

// JoinGameResponse gives the player a side, or refuses with -1.
type JoinGameResponse struct {
	Event
	Board world.ObjectID
	Team  int32
}

func (m *JoinGameResponse) wire(c *codec) {
	m.begin(c, 0x0281)
	u32(c, &m.Board)
	u32(c, &m.Team)
}

// StartGame names the side that moves first.
type StartGame struct {
	Event
	Board world.ObjectID
	Team  int32
}

func (m *StartGame) wire(c *codec) {
	m.begin(c, 0x0282)
	u32(c, &m.Board)
	u32(c, &m.Team)
}

// MoveResponse judges a ChessMove.
type MoveResponse struct {
	Event
	Board  world.ObjectID
	Result int32
}

func (m *MoveResponse) wire(c *codec) {
	m.begin(c, 0x0283)
	u32(c, &m.Board)
	u32(c, &m.Result)
}

// OpponentStalemate passes on an offer of a draw.
type OpponentStalemate struct {
	Event
	Board   world.ObjectID
	Team    int32
	Offered bool
}

func (m *OpponentStalemate) wire(c *codec) {
	m.begin(c, 0x0285)
	u32(c, &m.Board)
	u32(c, &m.Team)
	bool32(c, &m.Offered)
}

// GameOver names the winning side.
type GameOver struct {
	Event
	Board world.ObjectID
	Team  int32
}

func (m *GameOver) wire(c *codec) {
	m.begin(c, 0x028C)
	u32(c, &m.Board)
	u32(c, &m.Team)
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
	const toSquare, fromTo, selectedPiece = 4, 5, 6
	m.begin(c, 0x0284)
	u32(c, &m.Board)
	each(c, u32, &m.Team, &m.Type)
	u32(c, &m.Opponent)
	switch m.Type {
	case toSquare:
		square(c, &m.To)
	case fromTo:
		each(c, square, &m.From, &m.To)
	case selectedPiece:
		u32(c, &m.Piece)
	}
}
