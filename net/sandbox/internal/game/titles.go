package game

import (
	"slices"
	"strconv"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// TitleState is what a character may be called, and is.
type TitleState struct {
	Titles     []uint32
	ShownTitle uint32
}

type titles struct{ *base }

func (f *titles) register(t *table) {
	on(t.inWorld, func(p player, m *msg.TitleSet) { f.grant(p, m.Title, true) }) // earned or not, as on ACE
	t.command("addtitle", "@addtitle N: earn that title of the DAT files", func(p player, _, number string) {
		id, _ := strconv.ParseUint(number, 10, 32)
		if !f.grant(p, uint32(id), false) {
			p.say("The DAT files have no such title.")
		}
	})
}

func (s *TitleState) listTitles() *msg.CharacterTitle {
	return &msg.CharacterTitle{Version: 1, Shown: s.ShownTitle, Titles: s.Titles}
}

func (f *titles) grant(p player, id uint32, show bool) (exists bool) {
	known, _ := f.ground.lib.Set().Titles() // files without them have none to give
	if _, exists = slice.Find(known, func(t dat.EnumName) bool { return t.Key == id }); !exists {
		return false
	}
	isNew := !slices.Contains(p.char.Titles, id)
	if isNew || show && p.char.ShownTitle != id {
		p.send(&msg.UpdateTitle{Title: id, Show: show})
	}
	if isNew {
		p.char.Titles = append(p.char.Titles, id)
		p.send(&msg.TransientString{Text: "You have earned a title."})
	}
	if show {
		p.char.ShownTitle = id
	}
	return true
}
