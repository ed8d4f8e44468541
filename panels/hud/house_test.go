package hud

import "testing"

func TestAHouseIsBoughtAndOpenedByMouse(t *testing.T) {
	r := newRig(t)
	r.play("say @dwelling\nstep 5\nuse Cottage")
	r.click("Buy…")
	r.sees("Pay 100 Pennies for this cottage?")
	r.click("Buy")
	r.settle("house.owned")
	r.play("shut")
	r.click("House")
	r.settle("house.owned")
	r.sees("Pay it at the house's crystal")
	r.click("Guests")
	r.click("Open to all")
	r.settle("guests.open")
	r.click("Open to all")
	r.settle("!guests.open")
}

func TestTheJournalShowsATitleAndAsksBeforeAbandoning(t *testing.T) {
	r := newRig(t)
	r.play("say @addtitle 2\nsay @contract bestow 1\nwait contracts.count == 1")
	r.click("Contracts and titles")
	r.click("From")
	r.settle("true")
	if got, want := r.hud.arrow.place.Cell, r.host.Latest().Contracts.List[0].GiverAt.Cell; got != want {
		t.Errorf("the arrow leads to %v, want the giver's %v", got, want)
	}
	r.click("Abandon…")
	r.settle("contracts.count == 1")
	r.click("Abandon")
	r.settle("contracts.count == 0")
	r.click("Titles")
	r.click("Imp Bane")
	r.settle(`titles.shown == "Imp Bane"`)
}

func TestTheBarbersChoicesGoRound(t *testing.T) {
	r := newRig(t)
	r.play("say @barbershop\nwait barber.open")
	r.click("previous nose")
	r.click("Keep these looks")
	r.gave("barber nose 3", "barber done")
}

func TestAPieceIsMovedByTwoClicksAndOnlyByTheRules(t *testing.T) {
	r := newRig(t)
	r.play("say @chessboard\nstep 5\nuse Chess Board\nwait chess.my_turn")
	for _, square := range []string{"e7", "e5", "e2", "e5", "g1", "f3"} {
		r.click(square)
	}
	r.gave("chess move g1f3")
}
