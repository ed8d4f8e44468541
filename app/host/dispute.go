package host

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/sandbox"
	"portalscope/world"
	"portalscope/world/entity"
)

// compareEvery is how many frames pass between comparisons with the sandbox.
const compareEvery = 60

// dispute says how the sandbox and the client differ, or returns "". They are compared
// only while nothing is on its way between them. The invariant agree judges how long it lasts.
func (h *Host) dispute() string {
	now := h.latest
	if now.Frame%compareEvery != 0 {
		return now.Server.Dispute
	}
	if now.Login.Stage != frame.InWorld || now.Teleport.InTransit || now.Entities.Backlog > 0 {
		return ""
	}
	held, quiet := h.sandbox.Belief(h.linkConfig.Account)
	if !quiet {
		return ""
	}
	now = h.client.Described()
	for _, compare := range []func(*frame.Snapshot, *sandbox.Belief) string{comparePosition, compareInventory, compareObjects} {
		if sentence := compare(now, &held); sentence != "" {
			return sentence
		}
	}
	return ""
}

func comparePosition(now *frame.Snapshot, held *sandbox.Belief) string {
	const near = 0.1 // metres
	at := now.Player.Body.Position
	if now.Player.Still || !now.Player.Grounded || at.OffsetTo(held.Position).Len() <= near {
		return ""
	}
	return fmt.Sprintf("The player stands at %v %v, and the sandbox has it at %v %v.", at.Cell, at.Origin, held.Position.Cell, held.Position.Origin)
}

func compareInventory(now *frame.Snapshot, held *sandbox.Belief) string {
	mine := map[world.ObjectID]sandbox.Possession{}
	var order []play.Item
	add := func(item play.Item, container world.ObjectID) {
		mine[item.ID] = sandbox.Possession{ID: item.ID, Count: item.Count, Container: container, Worn: uint32(item.WornAt)}
		order = append(order, item)
	}
	for _, item := range now.Inventory.Equipped {
		add(item, 0)
	}
	for _, pack := range now.Inventory.Packs {
		if pack.ID != now.Player.ID {
			add(pack.Item, now.Player.ID)
		}
		for _, item := range pack.Items {
			add(item, pack.ID)
		}
	}
	for _, theirs := range held.Items {
		ours, has := mine[theirs.ID]
		switch {
		case !has:
			return fmt.Sprintf("The sandbox gave the player item %v, which the client does not list.", theirs.ID)
		case ours != theirs:
			return fmt.Sprintf("The client has %v, and the sandbox has %v.", ours, theirs)
		}
		delete(mine, theirs.ID)
	}
	for _, item := range order {
		if _, extra := mine[item.ID]; extra {
			return fmt.Sprintf("The client lists %s (%v) among the player's items, and the sandbox does not.", item.Name, item.ID)
		}
	}
	return ""
}

func compareObjects(now *frame.Snapshot, held *sandbox.Belief) string {
	if now.Teleport.Outcome == frame.Refused {
		return "" // the server has put the player where the client cannot follow, and it has said so
	}
	known := map[world.ObjectID]bool{now.Player.ID: true}
	for _, id := range held.Objects {
		known[id] = true
		if now.Entities.Find(id) == nil {
			return fmt.Sprintf("The sandbox counts on the client to have object %v, and it has not.", id)
		}
	}
	for _, o := range now.Entities.Objects {
		if o.Status == entity.Present && o.Holder == 0 && !known[o.ID] && !o.InDoubt {
			return fmt.Sprintf("The client still shows %s (%v), which the sandbox has deleted or forgotten.", o.Name, o.ID)
		}
	}
	return ""
}
