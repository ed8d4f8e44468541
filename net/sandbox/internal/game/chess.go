package game

import (
	"math"
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/chess"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

const (
	maxBoards  = 16
	seatWait   = 10 * time.Second // for a second player, whose place the sandbox then takes
	thinkTime  = time.Second
	boardLeash = 40 // metres from the board, beyond which a player has given up

	firstChessRank = 1400
)

// Tournament is the games of chess under way.
type Tournament struct{ Matches []*Match }

// Match is one game.
type Match struct {
	Board    world.ObjectID
	Sides    [2]world.ObjectID // 0 is a free seat, or once Begun the sandbox's
	Begun    bool
	Standing chess.Position
	Men      []Man
	Draws    [2]bool       // on offer
	Since    time.Duration // the last move, or the first seat taken
}

// Man is a piece as an object in the world.
type Man struct {
	ID    world.ObjectID
	Piece chess.Piece
	On    chess.Square
}

// ChessRecord is a character's.
type ChessRecord struct{ ChessGames, ChessWins, ChessLosses, ChessGain int }

type matches struct {
	*base
	*Tournament
	errands *errands
}

func (f *matches) register(t *table) {
	t.command("chessboard", "@chessboard: lay a chess board before you", f.lay)
	t.uses[boardKind] = func(p player, board *Thing, _ *template) {
		f.seat(p, board)
		p.send(&msg.UseDone{})
	}
	on(t.inWorld, f.join)
	on(t.abandoned, func(player, *msg.ChessJoin) {})
	on(t.inWorld, f.move)
	on(t.inWorld, f.offerDraw)
	on(t.inWorld, func(p player, _ *msg.ChessQuit) { f.quit(p) })
	t.leaving.add(f.quit)
	t.entered.add(func(p player) {
		if p.char.ChessGames > 0 {
			sendChessRecord(p)
		}
	})
	t.steps = append(t.steps, f.step)
}

func (f *matches) lay(p player, _, _ string) {
	if slice.Count(f.things.Loose, func(l *Loose) bool { return l.is(boardKind) }) >= maxBoards {
		p.say("There are enough boards.")
		return
	}
	at := p.before(0, 6)
	at.Rot = world.North() // ACE sets the pieces out by the compass
	f.things.show(f.things.fix(f.things.newID(), boardKind, string(boardKind), at))
}

func (f *matches) join(p player, m *msg.ChessJoin) {
	switch board, t := p.nearby(m.Board); {
	case board == nil || t.Kind != boardKind:
		f.ignore()
	case p.within(board, t, t.description.UseRadius):
		f.seat(p, board)
	default:
		f.errands.approach(p, board, t.description.UseRadius, m)
	}
}

func (f *matches) of(p player) (*Match, chess.Side) {
	for _, m := range f.Matches {
		if side := slices.Index(m.Sides[:], p.ID); side >= 0 {
			return m, chess.Side(side)
		}
	}
	return nil, 0
}

// tell reaches one side, if that is a player.
func (f *matches) tell(m *Match, side chess.Side, news msg.Message) {
	if s := f.clients.playing(m.Sides[side]); s != nil {
		s.send(news)
	}
}

func (f *matches) seat(p player, board *Thing) {
	m := slice.First(f.Matches, func(m *Match) bool { return m.Board == board.ID })
	if own, _ := f.of(p); own != nil || m != nil && m.Begun {
		p.send(&msg.JoinGameResponse{Board: board.ID, Team: msg.NoTeam})
		return
	}
	if m != nil {
		m.Sides[chess.Black] = p.ID
		p.send(&msg.JoinGameResponse{Board: m.Board, Team: int32(chess.Black)})
		f.begin(m)
		return
	}
	m = &Match{Board: board.ID, Sides: [2]world.ObjectID{p.ID}, Standing: chess.Start, Since: f.Now}
	f.Matches = append(f.Matches, m)
	f.arrange(m)
	p.sayf(msg.ChatBroadcast, "If nobody joins within %d s, the sandbox plays black.", seatWait/time.Second)
	p.send(&msg.JoinGameResponse{Board: m.Board, Team: int32(chess.White)})
}

func (f *matches) begin(m *Match) {
	m.Begun = true
	for side := range chess.Side(2) {
		f.tell(m, side, &msg.StartGame{Board: m.Board})
	}
}

func (f *matches) step() {
	for _, m := range slices.Clone(f.Matches) {
		switch waited := f.Now - m.Since; {
		case !m.Begun && waited >= seatWait:
			f.begin(m)
		case m.Begun && m.Sides[m.Standing.Turn()&1] == 0 && waited >= thinkTime:
			move, _ := m.Standing.Choose()
			f.make(m, move)
		}
		board, _ := f.things.find(m.Board)
		for _, id := range m.Sides {
			if s := f.clients.playing(id); s != nil && (board == nil || board.Position.OffsetTo(s.Player.Position).Len() > boardLeash) {
				f.quit(f.player(s))
			}
		}
	}
}

// move, like ACE, does not answer a player whose turn it is not.
func (f *matches) move(p player, request *msg.ChessMove) {
	m, side := f.of(p)
	if m == nil || !m.Begun || m.Standing.Turn() != side {
		f.ignore()
		return
	}
	move, pieces := chess.Move{From: chess.Square(request.From), To: chess.Square(request.To)}, m.Standing.Board()
	refusal := &msg.MoveResponse{Board: m.Board, Result: msg.MoveInvalid}
	switch {
	case !move.From.OnBoard() || !move.To.OnBoard():
		refusal.Result = msg.MoveOffBoard
	case pieces.At(move.From) == 0:
		refusal.Result = msg.MoveNoPiece
	case pieces.At(move.From).Side() != side:
		refusal.Result = msg.MoveNotYours
	case slices.Contains(m.Standing.Moves(), move):
		f.make(m, move)
		return
	}
	p.send(refusal)
}

func (f *matches) make(m *Match, move chess.Move) {
	before, men := m.Standing, len(m.Men)
	side, was := before.Turn(), before.Board()
	m.Standing, m.Since = before.After(move), f.Now
	f.arrange(m)
	is, mated := m.Standing.Board(), m.Standing.Mated()
	result := uint32(msg.MovedToEmpty)
	if len(m.Men) < men {
		result = msg.MovedToOccupied
	}
	result |= bit(before.Checks(move), msg.MoveChecks) | bit(mated, msg.MoveMates) | bit(was.At(move.From) != is.At(move.To), msg.MovePromotes)
	f.tell(m, side, &msg.MoveResponse{Board: m.Board, Result: int32(result)})
	f.tell(m, side.Other(), &msg.OpponentTurn{
		Board: m.Board, Team: int32(side), Type: msg.MoveFromTo, Opponent: m.Sides[side], From: msg.Square(move.From), To: msg.Square(move.To),
	})
	if mated {
		f.finish(m, int32(side))
	} else if len(m.Standing.Moves()) == 0 {
		f.finish(m, msg.NoTeam)
	}
}

// arrange moves, makes and destroys the men, until they stand as the position says.
func (f *matches) arrange(m *Match) {
	pieces := m.Standing.Board()
	inPlace := func(man Man) bool { return man.On.OnBoard() && pieces.At(man.On) == man.Piece }
	spare := slices.DeleteFunc(slices.Clone(m.Men), inPlace)
	m.Men = slice.Filter(m.Men, inPlace)
	for i := range int32(64) {
		square := chess.Square{X: i % 8, Y: i / 8}
		man := Man{Piece: pieces.At(square), On: square}
		if man.Piece == 0 || slices.ContainsFunc(m.Men, func(other Man) bool { return other.On == square }) {
			continue
		}
		if j := slices.IndexFunc(spare, func(other Man) bool { return other.Piece == man.Piece }); j >= 0 {
			man.ID = spare[j].ID
			spare = slices.Delete(spare, j, j+1)
		}
		m.Men = append(m.Men, f.stand(m, man))
	}
	f.clear(spare)
}

// stand puts a man on its square, and makes it if it is new.
func (f *matches) stand(m *Match, man Man) Man {
	board, _ := f.things.find(m.Board)
	if board == nil {
		return man
	}
	const middle = 3.5
	at := f.ground.locate(board.Position, board.Position.Origin.Add(world.V(float32(man.On.X)-middle, float32(man.On.Y)-middle, 0)))
	name := "White "
	if man.Piece.Side() == chess.Black {
		name, at.Rot = "Black ", world.Quat{Z: 1}
	}
	if l := f.things.loose(man.ID); l != nil {
		l.Position = at
		f.clients.sendPosition(&l.Body)
		return man
	}
	man.ID = f.things.newID()
	f.things.show(f.things.fix(man.ID, pieceKind, name+man.Piece.Kind(), at))
	return man
}

func (f *matches) clear(men []Man) {
	for _, man := range men {
		if l := f.things.loose(man.ID); l != nil {
			f.things.destroy(l)
		}
	}
}

// offerDraw has the sandbox accept only when it has fewer men.
func (f *matches) offerDraw(p player, offer *msg.ChessStalemate) {
	m, side := f.of(p)
	if m == nil || !m.Begun {
		return
	}
	m.Draws[side] = offer.Offered
	ahead := 2*slice.Count(m.Men, func(man Man) bool { return man.Piece.Side() == side }) > len(m.Men)
	if offer.Offered && (m.Draws[side.Other()] || m.Sides[side.Other()] == 0 && ahead) {
		f.finish(m, msg.NoTeam)
		return
	}
	f.tell(m, side.Other(), &msg.OpponentStalemate{Board: m.Board, Team: int32(side), Offered: offer.Offered})
}

func (f *matches) quit(p player) {
	if m, side := f.of(p); m != nil && m.Begun {
		f.finish(m, int32(side.Other()))
	} else if m != nil {
		f.finish(m, msg.NoWinner)
	}
}

func (f *matches) finish(m *Match, winner int32) {
	f.Matches = slices.DeleteFunc(f.Matches, func(other *Match) bool { return other == m })
	f.clear(m.Men)
	var records [2]*ChessRecord
	for side, id := range m.Sides {
		records[side] = new(ChessRecord)
		if c := f.characters.find(id); c != nil {
			records[side] = &c.ChessRecord
		}
	}
	if winner >= 0 {
		records[winner].beat(records[1-winner])
	}
	for side, id := range m.Sides {
		f.tell(m, chess.Side(side), &msg.GameOver{Board: m.Board, Team: winner})
		if s := f.clients.playing(id); s != nil && winner != msg.NoWinner {
			records[side].ChessGames++
			sendChessRecord(f.player(s))
		}
	}
}

// beat moves both ranks by Elo's rule, with ACE's factor.
func (r *ChessRecord) beat(loser *ChessRecord) {
	const factor = 50
	expected := 1 / (1 + pmath.Pow(10, float64(loser.ChessGain-r.ChessGain)/400))
	gain := pmath.Int(math.Round(factor * (1 - expected)))
	r.ChessWins, r.ChessGain = r.ChessWins+1, r.ChessGain+gain
	loser.ChessLosses, loser.ChessGain = loser.ChessLosses+1, loser.ChessGain-gain
}

func sendChessRecord(p player) {
	p.sendInt(msg.PropertyChessGames, p.char.ChessGames)
	p.sendInt(msg.PropertyChessWins, p.char.ChessWins)
	p.sendInt(msg.PropertyChessLosses, p.char.ChessLosses)
	p.sendInt(msg.PropertyChessRank, firstChessRank+p.char.ChessGain)
}
