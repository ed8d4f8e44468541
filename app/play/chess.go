package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/chess"
)

// PlayChess does With: join the board What, make the move What, offer a draw, retract that, or resign.
const PlayChess Verb = "chess"

// The phases of a game of chess.
const (
	ChessWaiting = "waiting"
	ChessPlaying = "playing"
	ChessOver    = "over"
)

// Chess is the game that the player has joined, if Board is not 0.
type Chess struct {
	Board    world.ObjectID `json:"board" doc:"That the player has joined, or 0"`
	Phase    string         `json:"phase" doc:"One of waiting, playing and over"`
	Side     string         `json:"side" doc:"The player's: white or black"`
	MyTurn   bool           `json:"my_turn" doc:"The player is to move"`
	Moves    int            `json:"moves" doc:"Made by both sides"`
	Position string         `json:"position" doc:"In Forsyth-Edwards notation"`
	Result   string         `json:"result" doc:"One of won, lost, drawn and cancelled"`

	Pieces          chess.Board  `json:"-"`
	Legal           []chess.Move `json:"-"` // for the player, now
	Last            chess.Move   `json:"-"` // or the player's own, while the server has yet to make it
	Pending, Check  bool         `json:"-"`
	Offered, Facing bool         `json:"-"` // a draw, by the player and to the player
	Opponent        string       `json:"-"`
	Rank, Won, Lost int          `json:"-"`
}

// match is one game. A server sends only the moves, so the position is worked out here.
type match struct {
	Board, Opponent world.ObjectID
	Phase, Result   string
	Side            chess.Side
	Position        chess.Position
	Moves           int
	Last, Asked     chess.Move // Asked is zero unless a move awaits its answer
	Check           bool
	Offered, Facing bool
}

type chessFeature struct {
	*core
	match *match
}

func newChess(base *core, state *match) unit {
	g := &chessFeature{base, state}
	base.chess = g
	type key struct {
		match
		revision int
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.seated), feature.On(g.started), feature.On(g.judged), feature.On(g.opposed), feature.On(g.offered), feature.On(g.ended),
		},
		Follows: []feature.Handler{
			feature.On(func(m *msg.ChessMove) { state.Asked = chess.Move{From: chess.Square(m.From), To: chess.Square(m.To)} }),
			feature.On(func(m *msg.ChessStalemate) { state.Offered = m.Offered }),
		},
		Words: []Word{
			{Verb: PlayChess, Usage: "join|move|draw|retract|resign [BOARD|MOVE]", Help: "Sits at a board, makes a move such as e2e4, offers a draw or takes that back, or gives up",
				form: form{leading("join", "move", "draw", "retract", "resign"), chessSubject}, do: g.play},
		},
		Views: []func(*View){cached(base, func() key { return key{*state, g.revision()} }, func(v *View) { v.Chess = g.describe() })},
	}
}

var chessSubject = part{read: anyName.read, write: anyName.write}.where(func(o *Order) bool {
	return o.With == "join" || (o.What != "") == (o.With == "move")
})

func (g *chessFeature) seatedAt(board world.ObjectID) bool {
	return board != 0 && board == g.match.Board && g.match.Phase != ChessOver
}

func (g *chessFeature) myTurn() bool {
	m := g.match
	return m.Phase == ChessPlaying && m.Position.Turn() == m.Side
}

// close forgets a game that is over. One that is not goes on, whether or not its pane shows.
func (g *chessFeature) close() {
	if g.match.Phase == ChessOver {
		*g.match = match{}
	}
}

func (g *chessFeature) seated(m *msg.JoinGameResponse) {
	side := chess.Side(m.Team)
	if side != chess.White && side != chess.Black {
		g.refused("Both sides of that board are taken.")
		return
	}
	*g.match = match{Board: m.Board, Phase: ChessWaiting, Side: side, Position: chess.Start}
	g.say(msg.ChatSystem, fmt.Sprintf("You play %v.", side))
	g.work.answer(chessAnswered, false)
}

func (g *chessFeature) refused(why string) {
	g.alert(why)
	g.work.noteReason(why)
	g.work.answer(chessAnswered, true)
}

func (g *chessFeature) started(m *msg.StartGame) {
	if g.seatedAt(m.Board) {
		g.match.Phase = ChessPlaying
		g.say(msg.ChatSystem, "The game of chess has begun. White moves first.")
	}
}

func (g *chessFeature) judged(m *msg.MoveResponse) {
	if !g.seatedAt(m.Board) {
		return
	}
	asked := g.match.Asked
	g.match.Asked = chess.Move{}
	if m.Result <= 0 {
		g.refused(fmt.Sprintf("The server does not allow that move (%d).", m.Result))
		return
	}
	g.advance(asked)
	g.work.answer(chessAnswered, false)
}

func (g *chessFeature) advance(move chess.Move) {
	m := g.match
	if next := m.Position.After(move); next != m.Position {
		m.Position, m.Check, m.Last, m.Moves = next, m.Position.Checks(move), move, m.Moves+1
	}
}

// opposed also ends a game in which the player has no move, since ACE would wait for one for ever.
func (g *chessFeature) opposed(m *msg.OpponentTurn) {
	if !g.seatedAt(m.Board) || m.Type != msg.MoveFromTo {
		return
	}
	g.match.Opponent = m.Opponent
	g.advance(chess.Move{From: chess.Square(m.From), To: chess.Square(m.To)})
	switch position := g.match.Position; {
	case !g.myTurn() || len(position.Moves()) > 0:
		g.say(msg.ChatSystem, fmt.Sprintf("Your opponent moves %v.%s", g.match.Last, strings.TrimRight(given(g.match.Check, "Check!"), "\n")))
	case position.Mated():
		g.say(msg.ChatSystem, "Checkmate.")
		g.send(&msg.ChessQuit{})
	default:
		g.say(msg.ChatSystem, "Stalemate: you have no move, and offer a draw.")
		g.offer(true)
	}
}

func (g *chessFeature) offer(draw bool) {
	g.match.Offered = draw
	g.send(&msg.ChessStalemate{Offered: draw})
}

func (g *chessFeature) offered(m *msg.OpponentStalemate) {
	if !g.seatedAt(m.Board) {
		return
	}
	g.match.Facing = m.Offered
	if m.Offered {
		g.say(msg.ChatSystem, "Your opponent offers a draw.")
	} else {
		g.say(msg.ChatSystem, "Your opponent takes back the offer of a draw.")
	}
}

func (g *chessFeature) ended(over *msg.GameOver) {
	if !g.seatedAt(over.Board) {
		return
	}
	m := g.match
	switch over.Team {
	case int32(m.Side):
		m.Result = "won"
	case int32(m.Side.Other()):
		m.Result = "lost"
	case msg.NoTeam:
		m.Result = "drawn"
	default:
		m.Result = "cancelled"
	}
	m.Phase, m.Asked = ChessOver, chess.Move{}
	g.say(msg.ChatSystem, "The game of chess is "+m.Result+".")
	g.work.answer(chessAnswered, false)
}

func (g *chessFeature) play(o Order) error {
	answered, seated := step{Awaits: chessAnswered}, g.seatedAt(g.match.Board)
	switch {
	case o.With == "join" && seated: // ACE would give the same player both sides
		return errors.New("you are in a game already")
	case o.With == "join":
		board, err := g.findObject(o.What, inWorld)
		if err != nil {
			return err
		}
		if board.Type&msg.ItemGameBoard == 0 {
			return fmt.Errorf("%s is no chess board", board.Name)
		}
		return g.work.request(&msg.ChessJoin{Board: board.ID, Team: msg.NoTeam}, answered)
	case !seated:
		return errors.New("you are in no game of chess; use a board first")
	case o.With == "resign":
		return g.work.request(&msg.ChessQuit{}, answered)
	case g.match.Phase != ChessPlaying:
		return errors.New("the game has not begun")
	case o.With == "move":
		return g.move(o.What)
	}
	g.offer(o.With == "draw")
	return nil
}

// move is held to the rules here, since ACE lets a king be left in check.
func (g *chessFeature) move(text string) error {
	move, err := chess.ParseMove(text)
	switch {
	case err != nil:
		return err
	case !g.myTurn():
		return errors.New("it is not your turn")
	case !slices.Contains(g.match.Position.Moves(), move):
		return fmt.Errorf("%v is not a legal move", move)
	}
	g.match.Asked = move
	return g.work.request(&msg.ChessMove{From: msg.Square(move.From), To: msg.Square(move.To)}, step{Awaits: chessAnswered})
}

func (g *chessFeature) describe() Chess {
	m, s := g.match, g.sheet()
	if m.Board == 0 {
		return Chess{}
	}
	c := Chess{
		Board: m.Board, Phase: m.Phase, Side: m.Side.String(), MyTurn: g.myTurn(), Moves: m.Moves, Position: string(m.Position), Result: m.Result,
		Pieces: m.Position.Board(), Last: m.Last, Check: m.Check, Offered: m.Offered, Facing: m.Facing,
		Rank: s.Int(msg.PropertyChessRank), Won: s.Int(msg.PropertyChessWins), Lost: s.Int(msg.PropertyChessLosses),
	}
	if opponent := g.weenie(m.Opponent); opponent.DescriptionFlags&msg.IsPlayer != 0 {
		c.Opponent = opponent.Name
	}
	if m.Asked != (chess.Move{}) {
		c.Pending, c.Last, c.Pieces = true, m.Asked, m.Position.After(m.Asked).Board()
	} else if c.MyTurn {
		c.Legal = m.Position.Moves()
	}
	return c
}
