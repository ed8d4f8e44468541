package hud

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/chess"
)

func init() {
	register(kind{
		Name: "chess", New: func() view { return new(chessBoard) }, Order: 75,
		Pages:   []Page{{"chess", "", "The game of chess"}},
		Subject: func(now *frame.Snapshot) world.ObjectID { return now.Chess.Board },
	})
}

const (
	lightSquare, darkSquare ui.Color = 0xD9C7A0FF, 0x8A6A48FF
	whiteMan, blackMan      ui.Color = 0xFAF6EAFF, 0x26222BFF
)

// chessBoard is the game as the player sees it, and the piece that is in hand.
type chessBoard struct {
	held    chess.Square
	holding bool
}

func (v *chessBoard) forget() { *v = chessBoard{} }

func (*chessBoard) measure(h *HUD) (string, imgui.Vec2) {
	title := "Chess"
	if h.now.Chess.Opponent != "" {
		title += " with " + h.now.Chess.Opponent
	}
	return title, ui.V(paneWidth(), paneWidth()-2*px(panePadding)+px(26+36))
}

func (v *chessBoard) draw(h *HUD, r ui.Rect) {
	game := &h.now.Chess
	if game.Board == 0 {
		nothing(r, "Use a chess board to play.")
		return
	}
	line := cutTop(&r, 26)
	if game.Rank != 0 {
		record := fmt.Sprintf("Rank %d, won %d, lost %d", game.Rank, game.Won, game.Lost)
		small.write(cutRight(&line, small.width(record)), flushRight, faded, record)
	}
	color := ink
	if game.MyTurn && !game.Pending {
		color = gold
	}
	strong.write(line, flushLeft, color, chessStatus(game))
	h.drawChessButtons(cutBottom(&r, 28), game)
	cutBottom(&r, 8)

	side := float32(int(min(r.Width(), r.Height()) / 8))
	board := placed(r, middle, ui.V(8*side, 8*side))
	v.holding = v.holding && len(game.Legal) > 0
	for i := range int32(64) {
		column, row := i%8, i/8
		square := chess.Square{X: column, Y: 7 - row}
		if game.Side == chess.Black.String() {
			square = chess.Square{X: 7 - column, Y: row}
		}
		area := ui.RectAt(board.Min.Add(ui.V(float32(column)*side, float32(row)*side)), ui.V(side, side))
		v.drawSquare(h, area, square)
		paintCoordinates(area, square, column == 0, row == 7)
	}
}

func chessStatus(game *play.Chess) string {
	switch {
	case game.Phase == play.ChessWaiting:
		return "Waiting for an opponent"
	case game.Phase == play.ChessOver:
		return cmp.Or(map[string]string{"won": "You won", "lost": "You lost", "drawn": "A draw"}[game.Result], "No game")
	case !game.MyTurn || game.Pending:
		return "Your opponent's move"
	case game.Check:
		return "Check. Your move"
	}
	return "Your move"
}

func (h *HUD) drawChessButtons(r ui.Rect, game *play.Chess) {
	switch game.Phase {
	case play.ChessOver:
		if button("Play again", r, leading, "") {
			h.run("chess join %v", game.Board)
		}
		return
	case play.ChessWaiting:
		if button("Leave", r, ordinary, "") {
			h.run("chess resign")
		}
		return
	}
	caption, line := "Offer a draw", "chess draw"
	if game.Offered {
		caption, line = "Take the offer back", "chess retract"
	} else if game.Facing {
		caption = "Accept the draw"
	}
	if captioned("draw", caption, column(r, 0, 2), leadingIf(game.Facing), "") {
		h.c.Run(line)
	}
	if button("Resign…", column(r, 1, 2), ordinary, "") {
		h.askToConfirm("Resign", "Give this game up as lost?", "chess resign")
	}
}

func shadeOf(s chess.Square) (own, other ui.Color) {
	if (s.X+s.Y)%2 == 0 {
		return darkSquare, lightSquare
	}
	return lightSquare, darkSquare
}

// drawSquare takes a click on a piece that can move, and then one on where it should go.
func (v *chessBoard) drawSquare(h *HUD, r ui.Rect, square chess.Square) {
	game, move := &h.now.Chess, chess.Move{From: v.held, To: square}
	reachable := v.holding && slices.Contains(game.Legal, move)
	movable := slices.ContainsFunc(game.Legal, func(m chess.Move) bool { return m.From == square })
	t := press(square.String(), r, "")
	ground, _ := shadeOf(square)
	if v.holding && v.held == square {
		ground = ground.Mix(blue, 0.55)
	} else if (game.Moves > 0 || game.Pending) && (game.Last.From == square || game.Last.To == square) {
		ground = ground.Mix(0xE8D040FF, 0.5)
	}
	if t.Hovered && (reachable || movable) {
		ground = ground.Mix(ui.White, 0.25)
	}
	ui.Fill(r, ground, 0)
	piece := game.Pieces.At(square)
	paintMan(r, piece)
	if list, mark := imgui.WindowDrawList(), blue.Mix(black, 0.25).U32(); reachable && piece == 0 {
		list.AddCircleFilled(r.Centre(), r.Width()/7, mark)
	} else if reachable {
		list.AddCircleV(r.Centre(), r.Width()*0.45, mark, 0, px(3))
	}
	switch {
	case t.Clicked && reachable:
		h.run("chess move %v", move)
		v.holding = false
	case t.Clicked:
		v.held, v.holding = square, movable && (!v.holding || v.held != square)
	}
}

func paintCoordinates(r ui.Rect, square chess.Square, rank, file bool) {
	_, color := shadeOf(square)
	face{ui.Bold, 9}.with(func() {
		name := square.String()
		if rank {
			ui.Paint(r.Min.Add(size(2, 0)), color, name[1:])
		}
		if file {
			ui.Paint(r.Max.Sub(ui.Measure(name[:1])).Sub(size(2, 0)), color, name[:1])
		}
	})
}

// men are the pieces' shapes on a glyph's grid, as convex parts. All stand on the same foot.
var men = map[string]glyph{
	"Pawn":   {{7, 7, 9, 7, 10.5, 13, 5.5, 13}, {8, 3.4, 9.5, 4, 10.1, 5.5, 9.5, 7, 8, 7.6, 6.5, 7, 5.9, 5.5, 6.5, 4}},
	"Rook":   {{5.7, 6, 10.3, 6, 11, 13, 5, 13}, {4.3, 4.4, 11.7, 4.4, 11.7, 6.4, 4.3, 6.4}, {4.3, 2.4, 5.9, 2.4, 5.9, 5, 4.3, 5}, {7.2, 2.4, 8.8, 2.4, 8.8, 5, 7.2, 5}, {10.1, 2.4, 11.7, 2.4, 11.7, 5, 10.1, 5}},
	"Knight": {{8.5, 3, 11, 4.6, 12, 8, 11.7, 13, 5, 13, 7.2, 7.6}, {7, 3.2, 9.5, 3.4, 9, 7, 4.2, 9, 3, 7.6}, {7.2, 1.5, 9, 3.6, 6.8, 4}},
	"Bishop": {{7, 8.5, 9, 8.5, 10.3, 13, 5.7, 13}, {8, 2.4, 10.3, 5.2, 10.7, 7.2, 9.6, 9.2, 6.4, 9.2, 5.3, 7.2, 5.7, 5.2}, {8, 1, 8.9, 1.9, 8, 2.8, 7.1, 1.9}},
	"Queen":  {{4.5, 8.5, 11.5, 8.5, 10.7, 13, 5.3, 13}, {2.4, 4, 7, 9, 4.6, 9.4}, {13.6, 4, 11.4, 9.4, 9, 9}, {5.7, 2.4, 8.2, 9, 5.6, 9}, {10.3, 2.4, 10.4, 9, 7.8, 9}},
	"King":   {{5, 5.6, 11, 5.6, 12.6, 7.4, 10.5, 13, 5.5, 13, 3.4, 7.4}, {7.3, 0.9, 8.7, 0.9, 8.7, 6, 7.3, 6}, {5.9, 2.2, 10.1, 2.2, 10.1, 3.6, 5.9, 3.6}},
}

var manFoot = []float32{4.6, 12.4, 11.4, 12.4, 12.4, 14.6, 3.6, 14.6}

// paintMan strokes every part before it fills any, which leaves only the outline of the whole.
func paintMan(r ui.Rect, piece chess.Piece) {
	if piece == 0 {
		return
	}
	body, edge := whiteMan, blackMan
	if piece.Side() == chess.Black {
		body, edge = blackMan, whiteMan.Alpha(0.7)
	}
	list, unit := imgui.WindowDrawList(), r.Width()/16
	trace := func(finish func()) {
		for _, part := range append(slices.Clip(men[piece.Kind()]), manFoot) {
			for i := 0; i < len(part); i += 2 {
				list.PathLineTo(r.Min.Add(ui.V(part[i], part[i+1]).Mul(unit)))
			}
			finish()
		}
	}
	trace(func() { list.PathStrokeV(edge.U32(), imgui.DrawFlagsClosed, px(2)) })
	trace(func() { list.PathFillConvex(body.U32()) })
}
