package hud

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

func init() {
	register(kind{
		Name: "journal", New: func() view { return new(journal) }, Order: 70,
		Pages:  []Page{{"contracts", "", "Contracts"}, titlesTab: {"titles", "", "Titles"}},
		Button: "Contracts and titles", Glyph: glyph{{3, 1.5, 13, 1.5, 13, 14.5, 3, 14.5, 3, 1.5}, {5.5, 5, 10.5, 5}, {5.5, 8, 10.5, 8}, {5.5, 11, 8.5, 11}},
	})
}

const titlesTab, journalPitch = 1, 28

// journal is how the contracts and the titles are being read.
type journal struct {
	tab      int
	contract uint32
	search   string
}

func (v *journal) frontTab() *int { return &v.tab }
func (v *journal) forget()        { *v = journal{} }

func (*journal) measure(*HUD) (string, imgui.Vec2) { return "Journal", ui.V(paneWidth(), px(340)) }

func (v *journal) draw(h *HUD, r ui.Rect) {
	tabs(cutTop(&r, 28), &v.tab, "Contracts", "Titles")
	cutTop(&r, 8)
	if v.tab == titlesTab {
		v.drawTitles(h, r)
	} else {
		v.drawContracts(h, r)
	}
}

func (v *journal) drawTitles(h *HUD, r ui.Rect) {
	if h.now.Titles.Count == 0 {
		nothing(r, "You have earned no title yet.")
		return
	}
	searchField(cutTop(&r, 28), "Find a title", &v.search)
	cutTop(&r, 6)
	small.write(cutBottom(&r, 20), flushLeft, faded, "Click the one that others should see.")
	titles := slice.Filter(h.now.Titles.List, func(t play.Title) bool { return matches(t.Name, v.search) })
	rows("titles", r, len(titles), px(journalPitch), func(i int, row ui.Rect) {
		title := titles[i]
		t := press(title.Name, row, "")
		paintRow(row, t, title.Shown)
		if mark := cutLeft(&row, 28); title.Shown {
			tickGlyph.paint(mark, 14, gold)
		}
		plain.write(row, flushLeft, ink, title.Name)
		if t.Clicked {
			h.run("title %d", title.ID)
		}
	})
}

func (v *journal) drawContracts(h *HUD, r ui.Rect) {
	all := h.now.Contracts.List
	if len(all) == 0 {
		nothing(r, "You have taken on no contract.")
		return
	}
	chosen := max(slices.IndexFunc(all, func(c play.Contract) bool { return c.Key == v.contract }), 0)
	rows("contracts", cutTop(&r, journalPitch*min(float32(len(all)), 4.5)+1), len(all), px(journalPitch), func(i int, row ui.Rect) {
		c, color := &all[i], faded
		t := press(c.Name, row, "")
		paintRow(row, t, i == chosen)
		if t.Clicked {
			v.contract = c.Key
		}
		if c.Done {
			color = ui.Good
		}
		cutLeft(&row, 8)
		cutRight(&row, 8)
		small.write(cutRight(&row, min(small.width(c.Status), 130)), flushRight, color, c.Status)
		plain.write(row, flushLeft, ink, c.Name)
	})
	cutTop(&r, 6)
	rule(r)
	cutTop(&r, 8)
	h.drawContract(r, &all[chosen])
}

func (h *HUD) drawContract(r ui.Rect, c *play.Contract) {
	if button("Abandon…", cutBottom(&r, 28), ordinary, "") {
		h.askToConfirm("Abandon", "Give up the contract "+c.Name+"?", fmt.Sprint("abandon ", c.Key))
	}
	cutBottom(&r, 6)
	var facts []contractFact
	add := func(name, value string, at world.Position) {
		if place := at.MapText(1); place != "" && value != "" {
			value += ", at " + place
		} else if value == "" {
			value = place
		}
		if value != "" {
			facts = append(facts, contractFact{name, value, at})
		}
	}
	add("From", c.Giver, c.GiverAt)
	add("Where", "", c.Area)
	add("Back to", c.Taker, c.TakerAt)
	if c.Left > 0 {
		add("Time left", span(c.Left), world.Position{})
	}
	if c.RepeatsIn > 0 {
		add("Again in", span(c.RepeatsIn), world.Position{})
	}
	text := ui.Shorten(c.Description, longestText)
	scroll("contract", r, plain.height(r.Width()-px(11), text)+px(float32(6+20*len(facts))), func(r ui.Rect) {
		plain.paragraph(&r, ink, text)
		cutTop(&r, 6)
		for _, fact := range facts {
			h.drawContractFact(cutTop(&r, 20), fact)
		}
	})
}

// contractFact is a line about a contract, and the place that it names, if any.
type contractFact struct {
	name, value string
	at          world.Position
}

func (h *HUD) drawContractFact(r ui.Rect, fact contractFact) {
	if fact.at.Check() == nil {
		t := press(fact.name, r, "Click for an arrow.")
		paintRow(r, t, false)
		if t.Clicked {
			h.run("arrow %v", fact.at)
		}
	}
	small.write(cutLeft(&r, 64), flushLeft, faded, fact.name)
	small.write(r, flushLeft, ink, fact.value)
}
