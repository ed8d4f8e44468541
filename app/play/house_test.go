package play

import (
	"math"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

const crystal, board, note, bigNote world.ObjectID = 0x70000001, 0x70000002, 0x80007001, 0x80007002

// atCrystal has 500 coins, two notes of 100 and one of 1,000.
func atCrystal(t *testing.T, terms msg.HouseProfile) *rig {
	r := newRig(t)
	purse := carried(coins, msg.Weenie{Name: "Pyreal", ItemType: msg.ItemMoney, StackSize: 500, MaxStackSize: 1000, Value: 500})
	purse.WCID, terms.Crystal = msg.CoinClass, crystal
	r.hear(&msg.UpdateObject{Object: purse.Object}, standing(crystal, 1, msg.Weenie{Name: "Villa"}), &msg.HouseStatus{},
		carried(note, msg.Weenie{Name: "Note", ItemType: msg.ItemNote, StackSize: 2, Value: 200, Container: me}),
		carried(bigNote, msg.Weenie{Name: "Big Note", ItemType: msg.ItemNote, Value: 1000, Container: me}), &terms)
	return r
}

func inCoins(amount, paid uint32) []msg.Payment {
	return []msg.Payment{{Amount: amount, Paid: paid, WCID: msg.CoinClass, Name: "Pyreal"}}
}

func TestAHouseIsPaidForWithNoMoreStacksThanItTakes(t *testing.T) {
	for price, want := range map[uint32][]world.ObjectID{500: {coins}, 501: {coins, note}, 701: {coins, note, bigNote}} {
		r := atCrystal(t, msg.HouseProfile{Flags: msg.HouseForSale, Price: inCoins(price, 0)})
		equal(t, "the warning of notes", r.View().House.Terms.Price[0].InNotes, price > 500)
		r.do(Order{Verb: ManageHouse, What: "buy"}).sends(&msg.BuyHouse{Crystal: crystal, Items: want})
	}
	atCrystal(t, msg.HouseProfile{Flags: msg.HouseForSale, Price: inCoins(1701, 0)}).refuses(Order{Verb: ManageHouse, What: "buy"}, "you have 1700")
	atCrystal(t, msg.HouseProfile{Price: inCoins(1, 0)}).refuses(Order{Verb: ManageHouse, What: "buy"}, "not for sale")
}

func TestRentIsPaidAsFarAsItCanBe(t *testing.T) {
	writs := msg.Payment{Amount: 2, WCID: 11710, Name: "Writ"}
	r := atCrystal(t, msg.HouseProfile{Owner: other, Rent: append(inCoins(900, 400), writs)})
	r.do(Order{Verb: ManageHouse, What: "rent"}).sends(&msg.RentHouse{Crystal: crystal, Items: []world.ObjectID{coins}})
	atCrystal(t, msg.HouseProfile{Owner: other, RentFree: true, Rent: inCoins(900, 0)}).refuses(Order{Verb: ManageHouse, What: "rent"}, "is paid")
}

func TestARefusedPurchaseFailsAtOnce(t *testing.T) {
	r := atCrystal(t, msg.HouseProfile{Flags: msg.HouseForSale}).do(Order{Verb: ManageHouse, What: "buy"})
	equal(t, "the problem", r.hear(&msg.WeenieErrorWithString{Code: 0x0488, Text: "35"}).Action.Problem, "This dwelling needs a level above 35.")
}

func TestANewPeriodOfRentIsUnpaid(t *testing.T) {
	const day = 24 * 3600
	r := newRig(t)
	equal(t, "paid at first", r.hear(&msg.HouseData{Type: msg.Apartment, Rent: inCoins(5, 5)}).House.RentPaid, true)
	house := r.hear(&msg.UpdateRentTime{RentPaidAt: day}).House
	equal(t, "paid later", house.RentPaid, false)
	equal(t, "when it is due", house.RentDue, 91*day)
	equal(t, "paid again", r.hear(&msg.UpdateRentPayment{Rent: inCoins(5, 5)}).House.RentPaid, true)
}

func TestAHookTakesOnlyItsOwnKind(t *testing.T) {
	const floor, wall = 1, 2
	r := newRig(t)
	r.hear(standing(other, 1, msg.Weenie{Name: "Hook", DescriptionFlags: msg.IsStuck, HookType: wall, HookItemTypes: math.MaxUint32}),
		carried(note, msg.Weenie{Name: "Rug", ItemType: msg.ItemMisc, HookType: floor, Container: me}),
		carried(bigNote, msg.Weenie{Name: "Plaque", ItemType: msg.ItemMisc, HookType: floor | wall, Container: me}), &msg.ViewContents{Container: other})
	r.refuses(Order{Verb: Move, What: "Rug", With: "Hook"}, "does not go on that hook")
	r.do(Order{Verb: Move, What: "Plaque", With: "Hook"}).sends(&msg.PutItemInContainer{Item: bigNote, Container: other})
}

func TestEachHouseCommandSendsItsAction(t *testing.T) {
	for _, c := range []struct {
		command, arguments string
		want               msg.Message
	}{
		{"guest", "add Ash Grey", &msg.AddPermanentGuest{Name: "Ash Grey"}},
		{"guest", "REMOVE Ash", &msg.RemovePermanentGuest{Name: "Ash"}},
		{"guest", "remove_all", &msg.RemoveAllPermanentGuests{}},
		{"guest", "add_allegiance", &msg.ModifyAllegianceGuestPermission{Allowed: true}},
		{"guest", "show", &msg.RequestFullGuestList{}},
		{"guest", "add", nil},
		{"storage", "add", nil},
		{"storage", "add -all", &msg.AddAllStoragePermission{}},
		{"storage", "remove -all", &msg.RemoveAllStoragePermission{}},
		{"storage", "remove Ash", &msg.ChangeStoragePermission{Name: "Ash"}},
		{"storage", "remove_allegiance", &msg.ModifyAllegianceStoragePermission{}},
		{"boot", "Ash", &msg.BootSpecificHouseGuest{Name: "Ash"}},
		{"boot", "-all", &msg.BootEveryone{}},
		{"hooks", "off", &msg.SetHooksVisibility{}},
		{"hooks", "maybe", nil},
		{"available", "MANSION", &msg.ListAvailableHouses{Type: msg.Mansion}},
		{"available", "house", nil},
	} {
		r := newRig(t)
		for _, command := range r.Commands() {
			if command.Names[0] == "house "+c.command {
				equal(t, c.command+" "+c.arguments+" is refused", command.Run(c.arguments) != nil, c.want == nil)
			}
		}
		if c.want == nil {
			r.sends()
		} else {
			r.sends(c.want)
		}
	}
}

func TestAContractsTimesMayBeNonsense(t *testing.T) {
	for _, seconds := range []float64{math.NaN(), math.Inf(1), -5, 9.2e11} {
		v := newRig(t).hear(&msg.SendClientContractTracker{Contract: msg.Contract{ID: 7, Stage: msg.ContractDone, DoneIn: seconds, RepeatsIn: seconds}})
		if c := v.Contracts.List[0]; c.Name != "Contract 7" || !c.Done || c.Left != 0 || c.RepeatsIn != 0 {
			t.Errorf("%v s gives %+v", seconds, c)
		}
	}
}

func TestAContractIsAvailableAgainWhenItsTimeIsUp(t *testing.T) {
	r := newRig(t)
	equal(t, "at first", r.hear(&msg.SendClientContractTracker{Contract: msg.Contract{ID: 7, Stage: msg.ContractDone, RepeatsIn: 2}}).Contracts.List[0].Status, "Done")
	equal(t, "later", r.wait(3 * time.Second).Contracts.List[0].Status, "Available")
}

func opponentMoves(fromX, fromY, toX, toY int32) msg.Message {
	return &msg.OpponentTurn{Board: board, Type: msg.MoveFromTo, From: msg.Square{X: fromX, Y: fromY}, To: msg.Square{X: toX, Y: toY}}
}

func TestAMatedPlayerResignsSinceACEWouldWait(t *testing.T) {
	r := newRig(t)
	r.hear(&msg.JoinGameResponse{Board: board}, &msg.StartGame{Board: board})
	moved := &msg.MoveResponse{Board: board, Result: msg.MovedToEmpty}
	r.do(Order{Verb: PlayChess, With: "move", What: "f2f3"}).hear(moved, opponentMoves(4, 6, 4, 4))
	r.do(Order{Verb: PlayChess, With: "move", What: "g2g4"}).collect()
	r.sent = nil
	equal(t, "in check", r.hear(moved, opponentMoves(3, 7, 7, 3)).Chess.Check, true)
	r.sends(&msg.ChessQuit{})
	equal(t, "the result", r.hear(&msg.GameOver{Board: board, Team: 1}).Chess.Result, "lost")
}

func TestAMoveThatIsRefusedOrSenselessChangesNothing(t *testing.T) {
	r := newRig(t)
	start := r.hear(&msg.JoinGameResponse{Board: board}, &msg.StartGame{Board: board}).Chess.Pieces
	v := r.do(Order{Verb: PlayChess, With: "move", What: "e2e4"}).hear(&msg.MoveResponse{Board: board, Result: msg.MoveInvalid})
	equal(t, "the order failed", v.Action.Problem != "", true)
	v = r.hear(opponentMoves(-1, 9, 99, 0), opponentMoves(4, 4, 4, 5), &msg.MoveResponse{Board: board, Result: msg.MovedToEmpty})
	equal(t, "the pieces", v.Chess.Pieces, start)
}
