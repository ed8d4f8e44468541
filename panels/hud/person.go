package hud

import (
	"fmt"
	"slices"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// person is another player, who need not be in sight.
type person struct {
	id   world.ObjectID
	name string
}

// personAt has no id unless the object is another player.
func (h *HUD) personAt(id world.ObjectID) person {
	if o := h.now.Entities.Find(id); o != nil && o.Flags&msg.IsPlayer != 0 && id != h.now.Player.ID {
		return person{id, o.Name}
	}
	return person{}
}

func (h *HUD) selectedPerson() person { return h.personAt(h.now.Target.ID) }

func (h *HUD) inSight(id world.ObjectID) bool { return isPlaced(h.now.Entities.Find(id)) }

func (h *HUD) startTell(name string) { h.StartTyping("/tell " + name + ", ") }

// touchPerson makes a row select its player, or else open their menu, as the right button always does.
func (h *HUD) touchPerson(list string, r ui.Rect, who person) ui.Touch {
	t, isMe := ui.Sense(fmt.Sprint(list, who.id), r), who.id == h.now.Player.ID
	ui.Name(list + " " + who.name)
	paintRow(r, t, who.id == h.now.Target.ID)
	switch {
	case t.Clicked && isMe:
		h.run("target me")
	case t.Clicked && h.inSight(who.id):
		h.run("target %v", who.id)
	case (t.Clicked || t.Asked) && !isMe:
		h.openPersonMenu(who)
	}
	return t
}

func (h *HUD) openPersonMenu(who person) {
	h.openPopup(who.name, func() {
		h.offerMeeting(who)
		h.offerFellowship(who)
		h.offerAllegiance(who)
		h.offerLists(who)
	})
}

func (h *HUD) offerMeeting(who person) {
	near := h.inSight(who.id)
	if !h.c.Quiet && ui.Choice("Send a tell", false) {
		h.startTell(who.name)
	}
	h.offer(near, "Examine", "examine %v", who.id)
	h.offer(near && !h.now.Trade.Open, "Open a trade", "trade %v", who.id)
	h.offer(near, "Point the arrow", "arrow %v", who.id)
}

func (h *HUD) offerFellowship(who person) {
	near, inCharge := h.inSight(who.id), h.leadsFellowship() && h.now.Fellowship.Has(who.id)
	if near && h.now.Fellowship.Count == 0 && ui.Choice("Found a fellowship with them", false) {
		h.run("fellowship create %s", asArgument(h.now.Login.Character+"'s fellowship"))
		h.run("recruit %v", who.id)
	}
	h.offer(near && h.mayRecruit(who), "Recruit into the fellowship", "recruit %v", who.id)
	h.offer(inCharge, "Make leader", "leader %v", who.id)
	h.offer(inCharge, "Expel from the fellowship", "expel %v", who.id)
}

func (h *HUD) offerAllegiance(who person) {
	tie := h.tieTo(who)
	if h.inSight(who.id) && h.maySwearTo(who) && ui.Choice("Swear allegiance…", false) {
		h.askToSwear(who)
	}
	for i, title := range msg.OfficerTitles {
		h.offer(h.isMonarch() && tie != "", "Appoint as "+title, "say /allegiance officer set %d %s", i+1, who.name)
	}
	if (tie == play.Patron || tie == play.Vassal) && ui.Choice("Break allegiance…", false) {
		h.askToConfirm("Break it", fmt.Sprintf("Break with your %s %s?", tie, who.name), fmt.Sprint("renounce ", who.id))
	}
}

func (h *HUD) offerLists(who person) {
	friend := slices.ContainsFunc(h.now.Friends.List, func(f play.Friend) bool { return f.ID == who.id })
	h.offer(!friend, "Add to friends", "befriend %s", asArgument(who.name))
	h.offer(friend, "Remove from friends", "unfriend %v", who.id)
	squelch, squelched := slice.Find(h.now.Squelches.List, func(s play.Squelch) bool { return s.ID == who.id })
	h.offer(!squelched, "Squelch", "squelch %v", who.id)
	if squelched && ui.Choice("Hear again", false) {
		h.unsquelch(squelch)
	}
	// A permit's name is not hidden in a recording, so it is not offered for one who is only on the private list of friends.
	if (h.inSight(who.id) || h.now.Fellowship.Has(who.id) || h.tieTo(who) != "") && ui.Choice("Permit to loot my corpse…", false) {
		h.askToConfirm("Permit", "Let "+who.name+" take all that is on one of your corpses, within the hour?", "permit add "+asArgument(who.name))
	}
}
