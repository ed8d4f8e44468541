package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

// AbandonContract gives up the contract What.
const AbandonContract Verb = "abandon"

const maxContracts = 256 // ACE allows 100

// Contracts is the quests that the character has taken on.
type Contracts struct {
	Count  int    `json:"count" doc:"That the character has taken on"`
	Latest string `json:"latest" doc:"The name of the one that changed last"`
	Stage  int    `json:"stage" doc:"Of that one: 1 not begun, 2 begun, 3 done, or 4 plus a count"`

	List []Contract `json:"-"` // by name
}

// Contract is one of them.
type Contract struct {
	dat.Contract
	Status          string
	Done            bool
	Left, RepeatsIn time.Duration // in whole seconds; zero if it has no such time
}

// contract is as the server last sent it. The list has the latest last.
type contract struct {
	ID, Stage         uint32
	EndsAt, RepeatsAt time.Duration
}

type contractsFeature struct {
	*core
	taken *[]contract
}

func newContracts(base *core, taken *[]contract) unit {
	g := &contractsFeature{base, taken}
	type key struct {
		taken  feature.Identity[contract]
		second time.Duration
	}
	return unit{
		Receives: []feature.Handler{feature.On(g.listed), feature.On(g.changed)},
		Words:    []Word{{Verb: AbandonContract, Usage: "CONTRACT", Help: "Gives a contract up", form: form{someName}, do: g.abandon}},
		Views: []func(*View){
			cached(base, func() key { return key{feature.Identify(*taken), g.second()} }, func(v *View) { v.Contracts = g.describe() }),
		},
		Lists: []feature.List[View]{
			feature.ListOf("contracts.list", "Each contract with its status", func(v *View) []Contract { return v.Contracts.List },
				func(_ int, c Contract) string { return fmt.Sprintf("number %d, %q\n", c.Key, c.Status) }),
		},
	}
}

// second is the clock by which contracts count down. It stops when none does.
func (g *contractsFeature) second() time.Duration {
	var last time.Duration
	for _, c := range *g.taken {
		last = max(last, c.EndsAt, c.RepeatsAt)
	}
	return min(g.now(), last).Truncate(time.Second)
}

func (g *contractsFeature) after(seconds float64) time.Duration {
	const decade = 10 * 365 * 24 * 3600 // ACE gives the largest time that there is for "never"
	if seconds > 0 && seconds < decade {
		return g.now().Truncate(time.Second) + time.Duration(pmath.Ceil(seconds))*time.Second
	}
	return 0
}

func (g *contractsFeature) listed(m *msg.SendClientContractTrackerTable) {
	*g.taken = nil
	for _, entry := range m.Contracts.Entries[:min(len(m.Contracts.Entries), maxContracts)] {
		g.changed(&msg.SendClientContractTracker{Contract: entry.Value})
	}
}

func (g *contractsFeature) changed(m *msg.SendClientContractTracker) {
	others := slice.Filter(*g.taken, func(c contract) bool { return c.ID != m.ID })
	if m.Delete {
		g.work.answer(contractEnded, false)
	} else if len(others) < maxContracts {
		others = append(others, contract{m.ID, m.Stage, g.after(m.DoneIn), g.after(m.RepeatsIn)})
	}
	*g.taken = others
}

func (g *contractsFeature) describe() Contracts {
	all, now := Contracts{Count: len(*g.taken)}, g.second()
	for _, state := range *g.taken {
		c := Contract{Left: max(state.EndsAt-now, 0), RepeatsIn: max(state.RepeatsAt-now, 0)}
		c.Contract = slice.First(g.rules.contracts, func(known dat.Contract) bool { return known.Key == state.ID })
		c.Key, c.Name = state.ID, cmp.Or(c.Name, fmt.Sprint("Contract ", state.ID))
		switch repeated := state.RepeatsAt != 0 && c.RepeatsIn == 0; {
		case state.Stage == msg.ContractDone && !repeated:
			c.Status, c.Done = "Done", true
		case state.Stage >= msg.ContractCounting:
			c.Status = strings.Replace(cmp.Or(c.Progress, "%d so far"), "%d", fmt.Sprint(state.Stage-msg.ContractCounting), 1)
		case state.Stage == msg.ContractBegun:
			c.Status = "In progress"
		default:
			c.Status = "Available"
		}
		all.List, all.Latest, all.Stage = append(all.List, c), c.Name, int(state.Stage)
	}
	slices.SortStableFunc(all.List, func(a, b Contract) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (g *contractsFeature) abandon(o Order) error {
	c, err := picked(g.describe().List, "contract", o.What, func(c Contract) (string, uint32) { return c.Name, c.Key })
	if err != nil {
		return err
	}
	return g.work.request(&msg.AbandonContract{ID: c.Key}, step{Awaits: contractEnded})
}
