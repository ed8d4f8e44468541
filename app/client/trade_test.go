package client_test

import (
	"testing"

	"portalscope/app/internal/apptest"
)

func TestTwoClientsTrade(t *testing.T) {
	t.Parallel()
	address := apptest.Serve(t)
	ann, bob := apptest.Join(t, address, "ann"), apptest.Join(t, address, "bob")
	coins := ann.Latest().Inventory.Coins
	bob.Run("trade Wanderer\noffer 7 Penny\naccept")
	ann.Run(`wait trade.partner == "Wanderer 2" && trade.theirs == 1 && trade.partner_accepted` + "\noffer 3 Penny")
	bob.Run("wait trade.theirs == 1\nexpect !trade.accepted\naccept")
	ann.Run("wait trade.partner_accepted\naccept\nexpect inventory.coins == %d\nshut trade", coins+4)
	bob.Run("wait !trade.open\nexpect inventory.coins == %d", coins-4)
}
