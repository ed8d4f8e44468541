package play

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/internal/argument"
	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/barber"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Restyle tries on choice Count of the feature With, or the next one. With "done" it asks for what is being tried on.
const Restyle Verb = "barber"

// Barber is the choice of new looks, while a server offers one.
type Barber struct {
	Open bool `json:"open" doc:"New looks can be chosen"`

	Styles []Style `json:"-"`
}

// Style is one feature of a face.
type Style struct {
	Name, Label   string // the first is as the word takes it
	Chosen, Count int    // from 1
	Icon          dat.ID
}

var styleNames = []string{
	barber.Hair: "hair", barber.HairColor: "hair_colour", barber.HairShade: "hair_shade", barber.Skin: "skin",
	barber.Eyes: "eyes", barber.EyeColor: "eye_colour", barber.Nose: "nose", barber.Mouth: "mouth",
}

// sitting is a visit to the barber.
type sitting struct {
	Open  bool
	Looks barber.Looks // as the server has them
	Face  barber.Face  // being tried on
	Own   land.Look    // of the body, without that
}

type barberFeature struct {
	*core
	sitting *sitting
}

// lastCount is a number that may come last.
var lastCount = part{
	read: func(o *Order, words []string) (_ []string, err error) {
		if len(words) < 2 {
			return words, nil
		}
		o.Count, err = argument.Count(words[len(words)-1], "N", 1, maxCount)
		return words[:len(words)-1], err
	},
	write: func(o Order, rest string) string { return rest + given(o.Count != 0, o.Count) },
}

func newBarber(base *core, state *sitting) unit {
	g := &barberFeature{base, state}
	base.barber = g
	type key struct {
		open bool
		face barber.Face
	}
	choices := append(slices.Clone(styleNames), "done")
	return unit{
		Receives: []feature.Handler{feature.On(g.begin), feature.On(g.redressed)},
		Follows:  []feature.Handler{feature.On(func(*msg.FinishBarber) { g.close() })},
		Words: []Word{
			{Verb: Restyle, Usage: strings.Join(choices, "|") + " [N]", Help: "Tries on the barber's next or Nth choice, or keeps the new looks",
				form: form{lastCount, leading(choices...), choice("")}, do: g.restyle},
		},
		Views: []func(*View){cached(base, func() key { return key{state.Open, state.Face} }, func(v *View) { v.Barber = g.describe() })},
	}
}

func (g *barberFeature) shop() *barber.Shop {
	return barber.For(g.rules.barbers, uint32(g.sheet().Int(msg.PropertyHeritage)), uint32(g.sheet().Int(msg.PropertyGender)))
}

func (g *barberFeature) begin(m *msg.StartBarber) {
	g.close()
	shop, me := g.shop(), g.objects.Me()
	if shop == nil || me == nil {
		g.alert("The DAT files have no looks for this character to choose from.")
		return
	}
	*g.sitting = sitting{Open: true, Looks: m.Looks, Face: shop.Read(m.Looks), Own: me.Look}
	g.tryOn()
}

func (g *barberFeature) tryOn() {
	if shop := g.shop(); shop != nil {
		g.objects.TryOn(shop.Restyle(g.sitting.Own, g.sitting.Face))
	}
}

// redressed keeps the face that is being tried on, as a hat comes off.
func (g *barberFeature) redressed(m *msg.ObjDescEvent) {
	me := g.objects.Me()
	if me == nil || m.GUID != me.ID {
		return
	}
	g.work.answer(restyled, false)
	if g.sitting.Open {
		g.sitting.Own = me.Look
		g.tryOn()
	}
}

func (g *barberFeature) close() {
	if g.sitting.Open {
		g.objects.TryOn(g.sitting.Own)
	}
	*g.sitting = sitting{}
}

func (g *barberFeature) restyle(o Order) error {
	shop, face := g.shop(), &g.sitting.Face
	if !g.sitting.Open || shop == nil {
		return errors.New("no barber has offered new looks")
	}
	which := barber.Feature(slices.Index(styleNames, o.With))
	if which < 0 {
		looks := shop.Write(g.sitting.Looks, *face)
		g.close()
		return g.work.request(&msg.FinishBarber{Looks: looks}, step{Awaits: restyled})
	}
	switch n := shop.Choices(*face, which); {
	case n == 0 || o.Count > n:
		return fmt.Errorf("the barber has %d choices of %s", n, strings.ReplaceAll(o.With, "_", " "))
	case o.Count > 0:
		face[which] = o.Count - 1
	default:
		face[which] = (face[which] + 1) % n
	}
	face[barber.HairShade] = max(min(face[barber.HairShade], shop.Choices(*face, barber.HairShade)-1), 0)
	g.tryOn()
	return nil
}

func (g *barberFeature) describe() Barber {
	b, shop, face := Barber{Open: g.sitting.Open}, g.shop(), g.sitting.Face
	if !b.Open || shop == nil {
		return b
	}
	for which := range barber.NumFeatures {
		if name, n := styleNames[which], shop.Choices(face, which); n > 0 {
			label := strings.TrimSuffix(Sentence(strings.ReplaceAll(name, "_", " ")), ".")
			b.Styles = append(b.Styles, Style{name, label, face[which] + 1, n, shop.Icon(face, which)})
		}
	}
	return b
}
