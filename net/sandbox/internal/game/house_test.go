package game_test

import (
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// owner has bought the cottage at the start.
func owner(t *testing.T) *client {
	c := arena(t)
	c.say("@dwelling")
	c.use("Cottage")
	var all []world.ObjectID
	for _, item := range c.character().Items {
		all = append(all, item.ID, item.ID) // naming a stack twice does not double it
	}
	only[*msg.HouseData](t, c.send(&msg.BuyHouse{Crystal: c.objects["Cottage"], Items: all}))
	return c
}

func TestAHouseCannotBeHadForNothing(t *testing.T) {
	c := arena(t)
	c.say("@dwelling")
	expect(t, c.send(&msg.BuyHouse{Crystal: c.objects["Cottage"]}), "")
	expect(t, c.send(&msg.AddPermanentGuest{Name: "Wanderer"}), "WeenieError:47F")
}

func TestAStrangerIsPutOutUnlessTheHouseIsOpen(t *testing.T) {
	ann := owner(t)
	ann.send(&msg.SetOpenHouseStatus{Open: true})
	bob := join(t, ann.g, "b")
	if got := every[*msg.PlayerTeleport](bob.wait(time.Second)); len(got) != 0 {
		t.Fatal("a visitor was put out of an open house")
	}
	if got := every[*msg.ViewContents](append(bob.use("Storage"), bob.use("Hook")...)); len(got) != 0 {
		t.Error("a visitor has opened the storage or the hook")
	}
	ann.send(&msg.SetOpenHouseStatus{})
	only[*msg.PlayerTeleport](t, bob.wait(time.Second))
}

func TestTwoPlayChessToAMate(t *testing.T) {
	ann := arena(t)
	bob := join(t, ann.g, "b")
	ann.say("@chessboard")
	bob.take()
	ann.use("Chess Board")
	if seat := only[*msg.JoinGameResponse](t, bob.use("Chess Board")); seat.Team != 1 {
		t.Fatalf("the second player has side %d", seat.Team)
	}
	move := func(c *client, fromX, fromY, toX, toY int32) []msg.Message {
		c.take()
		return c.send(&msg.ChessMove{From: msg.Square{X: fromX, Y: fromY}, To: msg.Square{X: toX, Y: toY}})
	}
	expect(t, move(bob, 4, 6, 4, 4), "")
	for want, got := range map[int32][]msg.Message{
		msg.MoveOffBoard: move(ann, 0, 0, 0, 8), msg.MoveNoPiece: move(ann, 4, 4, 4, 5), msg.MoveNotYours: move(ann, 4, 6, 4, 4), msg.MoveInvalid: move(ann, 4, 1, 4, 4),
	} {
		if result := only[*msg.MoveResponse](t, got).Result; result != want {
			t.Errorf("got the result %d, want %d", result, want)
		}
	}
	move(ann, 5, 1, 5, 2)
	move(bob, 4, 6, 4, 4)
	move(ann, 6, 1, 6, 3)
	last := move(bob, 3, 7, 7, 3)
	if result := only[*msg.MoveResponse](t, last).Result; result != msg.MovedToEmpty|msg.MoveChecks|msg.MoveMates {
		t.Errorf("the mate's result is 0x%X", result)
	}
	if over := only[*msg.GameOver](t, last); over.Team != 1 || len(every[*msg.ObjectDelete](last)) != 32 {
		t.Errorf("side %d won, and %d men were cleared away", over.Team, len(every[*msg.ObjectDelete](last)))
	}
}
