package game

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/spawn"
)

// AuditState says, of the first time that an item was lost or doubled, how.
type AuditState struct{ Astray string }

// licence is how a request or a job may change the world's stock. Without one it may only move things.
type licence uint8

const (
	makes     licence = 1 << iota // anything
	pays                          // it makes coins
	costs                         // it destroys coins
	expends                       // it destroys arrows and spell components
	usesNamed                     // it destroys items of the kinds that the request names
	usesAnything
)

func licenceOf(p player, request msg.Message) licence {
	switch m := request.(type) {
	case *msg.Buy:
		return makes | costs
	case *msg.Sell:
		return pays | usesNamed
	case *msg.BuyHouse, *msg.RentHouse:
		return costs
	case *msg.AbandonHouse:
		return usesAnything // that is in its storage
	case *msg.CreateTinkeringTool, *msg.UseWithTarget:
		return makes | usesNamed
	case *msg.CastTargetedSpell, *msg.CastUntargetedSpell:
		return expends
	case *msg.Use:
		return usesNamed
	case *msg.GiveObjectRequest:
		if _, toPlayer := p.base.online(m.Target); !toPlayer {
			return makes | usesNamed
		}
	case *msg.ConfirmationResponse:
		if m.Type == yesOrNo {
			return makes
		} else if m.Type == uint32(msg.ConfirmCraft) {
			return usesAnything
		}
	case *msg.Talk: // an administrator's commands
		if strings.EqualFold(strings.TrimSpace(m.Text), "@rentdue") {
			return usesAnything
		}
		return makes
	}
	return 0
}

var jobLicences = map[Job]licence{
	leaveCorpse: makes, reappear: makes, remove: usesAnything, strike: expends, beginCasting: expends, finishCasting: expends,
}

// auditor counts every item in the world before and after each request and job. It knows nothing of how
// the features move items, and finds them wherever a feature keeps them.
type auditor struct {
	*base
	state *State
	on    bool
	found []*Item // scratch
	inner []int   // by class: the changes that were judged within the act under way
}

// Astray says how an item has been lost or doubled, if the game audits and one has.
func (g *Game) Astray() string { return g.state.Astray }

func (a *auditor) request(p player, m msg.Message, act func()) {
	if !a.on {
		act()
		return
	}
	named := slice.Map(collect[world.ObjectID](m, nil), func(id *world.ObjectID) world.ObjectID { return *id })
	a.during(reflect.TypeOf(m).Elem().Name()+" from "+p.Name, licenceOf(p, m), named, act)
}

func (a *auditor) job(job Job, act func()) {
	if !a.on {
		act()
		return
	}
	a.during(fmt.Sprint("job ", job), jobLicences[job], nil, act)
}

func (a *auditor) during(cause string, may licence, named []world.ObjectID, act func()) {
	before, outer := a.stock(), a.inner
	a.inner = make([]int, len(a.content.classes))
	act()
	after, judged := a.stock(), a.inner
	change := make([]int, len(judged))
	for _, item := range after {
		change[item.Class] += item.Count
	}
	for _, item := range before {
		change[item.Class] -= item.Count
	}
	for class, n := range change {
		isNamed := func(item holding) bool {
			return item.Class == class && (slices.Contains(named, item.ID) || slices.Contains(named, item.Container))
		}
		if own, c := n-judged[class], a.content.classes[class]; own != 0 && !may.allows(own, c, slices.ContainsFunc(before, isNamed)) {
			a.report("After %s the world has %+d of %s.", cause, own, c.Name)
		}
		if outer != nil {
			outer[class] += n
		}
	}
	a.inner = outer
	if !slices.Equal(before, after) {
		a.checkDoubles(cause, after)
	}
	a.checkPacks(cause)
}

func (may licence) allows(change int, c *class, named bool) bool {
	if change > 0 {
		return may&makes != 0 || may&pays != 0 && c.is(spawn.Coin)
	}
	return may&usesAnything != 0 || may&usesNamed != 0 && named ||
		may&costs != 0 && c.is(spawn.Coin) || may&expends != 0 && c.is(spawn.Arrow, spawn.Component)
}

// checkDoubles looks for an item that is in two places.
func (a *auditor) checkDoubles(cause string, stock []holding) {
	seen := make(map[world.ObjectID]bool, len(stock))
	for _, item := range stock {
		if seen[item.ID] {
			a.report("After %s, %s (%v) is in two places.", cause, a.content.classes[item.Class].Name, item.ID)
		}
		seen[item.ID] = true
	}
}

// checkPacks looks for an item in a pack that its owner no longer has.
func (a *auditor) checkPacks(cause string) {
	for i := range a.characters.Characters {
		c := &a.characters.Characters[i]
		for _, item := range c.Items {
			if item.Worn == 0 && item.Container != c.ID && c.item(item.Container) == nil {
				a.report("After %s, %s's %s (%v) is in no pack.", cause, c.Name, a.content.class(item).Name, item.ID)
			}
		}
	}
}

func (a *auditor) report(format string, args ...any) {
	if a.state.Astray == "" {
		a.state.Astray = fmt.Sprintf(format, args...)
	}
}

// holding is what the audit needs to know of an item.
type holding struct {
	ID, Container world.ObjectID
	Class, Count  int
	Worn          uint32
}

// stock leaves out the belongings of deleted characters, which vanish in their own time.
func (a *auditor) stock() []holding {
	a.found = collect(a.state, a.found[:0])
	all := make([]holding, len(a.found))
	for i, item := range a.found {
		all[i] = holding{item.ID, item.Container, item.Class, item.Count, item.Worn}
	}
	for i := range a.characters.Characters {
		if c := &a.characters.Characters[i]; c.DeleteAt != 0 {
			all = slices.DeleteFunc(all, func(item holding) bool { return c.item(item.ID) != nil })
		}
	}
	return all
}
