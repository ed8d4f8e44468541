package play

import (
	"cmp"
	"fmt"
	"slices"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// ShowTitle makes What the title that others see.
const ShowTitle Verb = "title"

const maxTitles = 2048 // the game has under 900

// Titles is what the character has earned the right to be called.
type Titles struct {
	Count int    `json:"count" doc:"That the character has earned"`
	Shown string `json:"shown" doc:"The one that others see"`

	List []Title `json:"-"` // by name
}

// Title is one of them.
type Title struct {
	ID    uint32
	Name  string
	Shown bool
}

type titles struct {
	Shown  uint32
	Earned []uint32
}

type titlesFeature struct {
	*core
	titles *titles
}

func newTitles(base *core, state *titles) unit {
	g := &titlesFeature{base, state}
	type key struct {
		shown  uint32
		earned feature.Identity[uint32]
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(func(m *msg.CharacterTitle) { *state = titles{m.Shown, m.Titles[:min(len(m.Titles), maxTitles)]} }),
			feature.On(g.granted),
		},
		Words: []Word{{Verb: ShowTitle, Usage: "TITLE", Help: "Chooses the title that others see", form: form{someName}, do: g.show}},
		Views: []func(*View){
			cached(base, func() key { return key{state.Shown, feature.Identify(state.Earned)} }, func(v *View) { v.Titles = g.describe() }),
		},
	}
}

func (g *titlesFeature) granted(m *msg.UpdateTitle) {
	if earned := g.titles.Earned; !slices.Contains(earned, m.Title) && len(earned) < maxTitles {
		g.titles.Earned = append(slices.Clip(earned), m.Title)
	}
	if m.Show {
		g.titles.Shown = m.Title
		g.work.answer(titleShown, false)
	}
}

// TitleName is what the title with a number reads as.
func (r *Rules) TitleName(id uint32) string {
	return cmp.Or(slice.First(r.titles, func(t dat.EnumName) bool { return t.Key == id }).Name, fmt.Sprint("Title ", id))
}

func (g *titlesFeature) describe() (t Titles) {
	for _, id := range g.titles.Earned {
		if id != 0 {
			t.List = append(t.List, Title{id, g.rules.TitleName(id), id == g.titles.Shown})
		}
	}
	slices.SortStableFunc(t.List, func(a, b Title) int { return cmp.Compare(a.Name, b.Name) })
	t.Count = len(t.List)
	if g.titles.Shown != 0 {
		t.Shown = g.rules.TitleName(g.titles.Shown)
	}
	return t
}

// show asks only for a title that has been earned, since ACE would grant any.
func (g *titlesFeature) show(o Order) error {
	title, err := picked(g.describe().List, "earned title", o.What, func(t Title) (string, uint32) { return t.Name, t.ID })
	if err != nil || title.Shown {
		return err
	}
	return g.work.request(&msg.TitleSet{Title: title.ID}, step{Awaits: titleShown})
}
