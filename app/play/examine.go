package play

import (
	"cmp"
	"strings"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// Examine asks the server about What.
const Examine Verb = "examine"

// Examined is what the last examination showed, if ID is not 0.
type Examined struct {
	ID          world.ObjectID `json:"id" doc:"What was last examined, or 0"`
	Name        string         `json:"name" doc:"Its name"`
	Success     bool           `json:"success" doc:"False when the player's skill showed only a part"`
	Text        string         `json:"text" is:"prose" doc:"Its description, and a book's pages"`
	Summary     string         `json:"facts" is:"prose" doc:"Its figures, a line each"`
	Rival       string         `json:"rival" doc:"What is worn in its place"`
	Inscription string         `json:"inscription" is:"prose" doc:"What is written on it"`
	Scribe      string         `json:"scribe" doc:"Who wrote that"`
	Pages       int            `json:"pages" doc:"Of a book that is open"`

	Waiting     bool    `json:"-"` // for the server's answer
	Icon        dat.ID  `json:"-"`
	Item        Item    `json:"-"`
	Facts       []Fact  `json:"-"`
	Spells      []Spell `json:"-"` // its own, and then the Cast ones that are on it
	Cast        int     `json:"-"`
	Inscribable bool    `json:"-"` // by the player, as things stand
	Book        *Book   `json:"-"`
}

type appraisal struct {
	ID     world.ObjectID
	Name   string
	Icon   dat.ID
	Answer *msg.IdentifyObjectResponse
	Book   *msg.BookDataResponse // in its place, when a book or a sign has been used

	Rival       world.ObjectID // what it would take the place of
	RivalAnswer *msg.IdentifyObjectResponse
	Stale       bool // something has happened that may have changed it
}

type examinationFeature struct {
	*core
	appraisal *appraisal
}

func newExamination(base *core, state *appraisal) unit {
	g := &examinationFeature{base, state}
	base.examination = g
	type key struct {
		appraisal
		sheet int // for what the player can wield
		items inventoryKey
	}
	keyOf := func() key {
		if state.ID == 0 {
			return key{}
		}
		return key{*state, g.revision(), g.inventory.key()}
	}
	return unit{
		Receives: []feature.Handler{
			feature.On(g.answered),
			feature.On(func(m *msg.UpdateObject) { g.doubt(m.GUID == state.ID || m.GUID == state.Rival) }),
			feature.On(func(*msg.UseDone) { g.doubt(g.inventory.within(state.ID, g.me())) }),
			feature.On(func(*msg.WieldObject) { g.doubt(g.weenie(state.ID).ValidLocations != 0) }),
			feature.On(func(m *msg.InventoryPutObjInContainer) { g.doubt(m.Item == state.Rival) }),
		},
		Follows: []feature.Handler{feature.On(func(m *msg.IdentifyObject) { g.appraise(m.GUID) })},
		Words: []Word{
			{Verb: Examine, Usage: "[NAME]", Help: "Examines a thing, or the selection", form: form{anyName}, do: g.examine,
				atOnce: true, until: func(v View, _ time.Duration) bool { return !v.Examined.Waiting }},
		},
		Step:  g.refresh,
		Views: []func(*View){cached(base, keyOf, func(v *View) { v.Examined = g.describe() })},
	}
}

func (g *examinationFeature) close() { *g.appraisal = appraisal{} }

func (g *examinationFeature) examine(o Order) error {
	item, err := g.findObject(o.What, anywhere...)
	if err == nil {
		g.show(item.ID)
	}
	return err
}

func (g *examinationFeature) show(id world.ObjectID) {
	g.appraise(id)
	g.ask()
}

// follow turns an examination that is open to a new selection. A book stays open.
func (g *examinationFeature) follow(id world.ObjectID) {
	if a := g.appraisal; a.ID != 0 && a.Book == nil && id != 0 && id != a.ID {
		g.show(id)
	}
}

func (g *examinationFeature) appraise(id world.ObjectID) {
	w := g.weenie(id)
	*g.appraisal = appraisal{ID: id, Name: g.rules.NameOf(w), Icon: dat.ID(w.Icon)}
}

// ask has the rival's answer come first, so that the two show together.
func (g *examinationFeature) ask() {
	a := g.appraisal
	if rival := g.equipment.rivalOf(g.inventory.item(a.ID)); rival != a.Rival {
		a.Rival, a.RivalAnswer = rival, nil
	}
	if a.Rival != 0 {
		g.send(&msg.IdentifyObject{GUID: a.Rival})
	}
	g.send(&msg.IdentifyObject{GUID: a.ID})
}

func (g *examinationFeature) answered(m *msg.IdentifyObjectResponse) {
	switch a := g.appraisal; m.GUID {
	case a.ID:
		a.Answer = m
		g.work.answer(appraised, false)
	case a.Rival:
		a.RivalAnswer = m
	}
}

func (g *examinationFeature) doubt(changed bool) {
	a := g.appraisal
	a.Stale = a.Stale || changed && a.Answer != nil
}

func (g *examinationFeature) refresh() {
	if a := g.appraisal; a.Stale && g.description(a.ID) != nil {
		g.ask()
	}
	g.appraisal.Stale = false
}

func (g *examinationFeature) book() *msg.BookDataResponse { return g.appraisal.Book }

func (g *examinationFeature) read(book *msg.BookDataResponse) {
	g.appraise(book.Book)
	g.appraisal.Book = book
}

// scribe is who has written on the thing that is being examined, if it is that one.
func (g *examinationFeature) scribe(id world.ObjectID) string {
	if a := g.appraisal; a.ID == id && a.Answer != nil && textOf(a.Answer, msg.PropertyInscription) != "" {
		return textOf(a.Answer, msg.PropertyScribe)
	}
	return ""
}

func textOf(m *msg.IdentifyObjectResponse, key uint32) string {
	text, _ := m.Strings.Get(key)
	return strings.TrimSpace(text)
}

func paragraphs(texts ...string) string {
	return strings.Join(slice.Filter(slice.Map(texts, strings.TrimSpace), func(text string) bool { return text != "" }), "\n\n")
}

func (g *examinationFeature) describe() Examined {
	a := g.appraisal
	if a.ID == 0 {
		return Examined{}
	}
	e := Examined{ID: a.ID, Name: a.Name, Icon: a.Icon, Item: g.inventory.item(a.ID), Waiting: a.Answer == nil && a.Book == nil}
	if a.Book != nil {
		e.Success, e.Book, e.Pages = true, g.describeBook(a.Book), len(a.Book.Pages)
		e.Text = paragraphs(slice.Map(e.Book.Pages, func(p Page) string { return p.Text })...)
		e.Inscription, e.Scribe = a.Book.Inscription, a.Book.ScribeName
	} else if a.Answer != nil {
		g.describeAnswer(&e)
	}
	return e
}

func (g *examinationFeature) describeAnswer(e *Examined) {
	a, m := g.appraisal, g.appraisal.Answer
	e.Success, e.Facts = m.Success != 0, g.factsOf(m)
	e.Summary = strings.Join(slice.Map(e.Facts, func(f Fact) string { return f.Label + ": " + f.Value }), "\n")
	if a.RivalAnswer != nil && a.RivalAnswer.Success != 0 && e.Success {
		e.Rival, e.Facts = g.inventory.item(a.Rival).Name, compare(e.Facts, g.factsOf(a.RivalAnswer))
	}

	e.Text = paragraphs(cmp.Or(textOf(m, msg.PropertyDescription), textOf(m, msg.PropertyShortDescription)), textOf(m, msg.PropertyUse))
	e.Inscription, e.Scribe = textOf(m, msg.PropertyInscription), g.scribe(a.ID)
	if e.Inscription != "" {
		e.Text = paragraphs(e.Text, "“"+e.Inscription+"” "+e.Scribe)
	}
	free := e.Scribe == "" || SamePlayer(e.Scribe, g.weenie(g.me()).Name)
	e.Inscribable = free && e.Item.Flags&msg.IsInscribable != 0 && g.inventory.within(a.ID, g.me())

	cast := slice.Filter(m.Spells, func(id uint32) bool { return id&msg.SpellOnItem != 0 })
	own := slice.Filter(m.Spells, func(id uint32) bool { return id&msg.SpellOnItem == 0 })
	e.Spells = slice.Map(append(own, cast...), func(id uint32) Spell { return g.rules.describeSpell(id &^ msg.SpellOnItem) })
	e.Cast = len(cast)
}
