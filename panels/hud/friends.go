package hud

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

func (h *HUD) drawFriends(r ui.Rect, typed *string) {
	all := &h.now.Friends
	if name, ok := h.submitted(cutBottom(&r, 28), "Add", "A character's name", typed); ok {
		h.run("befriend %s", asArgument(name))
	}
	cutBottom(&r, 4)
	h.drawOptions(&r, msg.OptionAppearOffline)
	if all.Count == 0 {
		nothing(r, "Add a friend to see when they play.")
		return
	}
	small.write(cutTop(&r, 20), flushLeft, faded, fmt.Sprintf("%d of %d online", all.Online, all.Count))
	friends := h.friendsInOrder()
	rows("friends", r, len(friends), px(personPitch), func(i int, row ui.Rect) {
		f := friends[i]
		if button("Remove", cutRight(&row, 70).Inset(px(2)), ordinary, "") {
			h.run("unfriend %v", f.ID)
		}
		if f.Online && button("Tell", cutRight(&row, 50).Inset(px(2)), ordinary.onlyIf(!h.c.Quiet), "") {
			h.startTell(f.Name)
		}
		h.touchPerson("friend", row, person{f.ID, f.Name})
		color := paintPresence(cutLeft(&row, 20), f.Online)
		plain.write(row, flushLeft, color, f.Name)
	})
}

// friendsInOrder has their names revealed, and those who are playing first.
func (h *HUD) friendsInOrder() []play.Friend {
	friends := slice.Map(h.now.Friends.List, func(f play.Friend) play.Friend {
		f.Name = h.reveal(f.Name)
		return f
	})
	place := map[bool]int{false: 1}
	slices.SortStableFunc(friends, func(a, b play.Friend) int {
		return cmp.Or(place[a.Online]-place[b.Online], strings.Compare(a.Name, b.Name))
	})
	return friends
}

func (h *HUD) drawSquelches(r ui.Rect, typed *string) {
	all := &h.now.Squelches
	if name, ok := h.submitted(cutBottom(&r, 28), "Squelch", "Whom to stop hearing", typed); ok {
		h.run("squelch %s", asArgument(name))
	}
	cutBottom(&r, 6)
	if all.Filtered != "" {
		small.write(cutBottom(&r, 22), flushLeft, faded, "Filtered from everyone: "+all.Filtered)
	}
	if all.Count == 0 {
		nothing(r, "You have squelched nobody.")
		return
	}
	rows("squelches", r, len(all.List), px(personPitch), func(i int, row ui.Rect) {
		s := all.List[i]
		if button("Hear", cutRight(&row, 56).Inset(px(2)), ordinary, "Takes the squelch off") {
			h.unsquelch(s)
		}
		cutRight(&row, 6)
		extent := "(" + strings.ToLower(s.Extent()) + ")"
		small.write(cutRight(&row, min(small.width(extent), 110)), flushRight, faded, extent)
		plain.write(row, flushLeft, ink, h.reveal(s.Name))
	})
}

func (h *HUD) unsquelch(s play.Squelch) {
	if s.Account {
		h.run("say /unsquelch -account %s", h.reveal(s.Name))
	} else {
		h.run("unsquelch %v", s.ID)
	}
}
