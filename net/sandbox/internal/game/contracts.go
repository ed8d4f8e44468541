package game

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

const (
	maxContracts = 100
	questTime    = time.Hour // of every timer, and until every quest repeats
)

// ContractState is the contracts that a character has taken on, and the records that decide their stages.
type ContractState struct {
	Contracts  []uint32
	QuestFlags []QuestFlag
}

// QuestFlag is how often something has been done, and when last.
type QuestFlag struct {
	Name  string // in lower case
	Count int
	At    time.Duration
}

type contracts struct{ *base }

func (f *contracts) register(t *table) {
	on(t.inWorld, func(p player, m *msg.AbandonContract) { f.erase(p, m.ID) })
	t.command("contract", "@contract bestow N: take on that contract of the DAT files; alone, list them", f.bestow)
	t.command("qst", "@qst stamp FLAG: do a step of a contract", f.stamp)
	t.entered.add(func(p player) {
		var m msg.SendClientContractTrackerTable
		for _, c := range f.taken(p) {
			m.Contracts.Set(c.Key, f.progress(p, c))
		}
		if len(m.Contracts.Entries) > 0 {
			p.send(&m)
		}
	})
}

func (f *contracts) all() []dat.Contract {
	if table, err := f.ground.lib.Set().ContractTable(); err == nil {
		return table.Contracts
	}
	return nil
}

func (f *contracts) taken(p player) []dat.Contract {
	if len(p.char.Contracts) == 0 {
		return nil
	}
	return slice.Filter(f.all(), func(c dat.Contract) bool { return slices.Contains(p.char.Contracts, c.Key) })
}

func flagsOf(c dat.Contract) []string {
	return strings.Fields(strings.ToLower(strings.Join([]string{c.StampedFlag, c.StartedFlag, c.TimerFlag, c.ProgressFlag, c.FinishedFlag, c.RepeatFlag}, " ")))
}

func (s *ContractState) questFlag(name string) *QuestFlag {
	return slice.Pointer(s.QuestFlags, func(q QuestFlag) bool { return strings.EqualFold(q.Name, name) })
}

func (f *contracts) progress(p player, c dat.Contract) msg.Contract {
	m, flag := msg.Contract{Version: c.Version, ID: c.Key, Stage: msg.ContractAvailable}, p.char.questFlag
	left := func(name string) float64 {
		if q := flag(name); q != nil {
			return max(q.At+questTime-f.Now, 0).Seconds()
		}
		return 0
	}
	m.DoneIn, m.RepeatsIn = left(c.TimerFlag), left(c.RepeatFlag)
	switch {
	case m.RepeatsIn > 0, flag(c.FinishedFlag) != nil && flag(c.RepeatFlag) == nil:
		m.Stage = msg.ContractDone
	case flag(c.ProgressFlag) != nil:
		m.Stage = msg.ContractCounting + uint32(flag(c.ProgressFlag).Count)
	case flag(c.StartedFlag) != nil, flag(c.StampedFlag) != nil, flag(c.TimerFlag) != nil:
		m.Stage = msg.ContractBegun
	}
	return m
}

func (f *contracts) bestow(p player, _, arguments string) {
	all := f.all()
	c, found := slice.Find(all, func(c dat.Contract) bool { return strings.EqualFold(arguments, fmt.Sprint("bestow ", c.Key)) })
	switch {
	case !found:
		lines := slice.Map(all[:min(len(all), maxContracts)], func(c dat.Contract) string {
			return fmt.Sprintf("\n%d: %s, with the flags %s", c.Key, c.Name, strings.Join(flagsOf(c), " "))
		})
		p.say(fmt.Sprintf("The DAT files have %d contracts.", len(all)) + strings.Join(lines, ""))
	case len(p.char.Contracts) >= maxContracts:
		p.say("You can take on no more contracts.")
	case !slices.Contains(p.char.Contracts, c.Key):
		p.char.Contracts = append(p.char.Contracts, c.Key)
		p.send(&msg.SendClientContractTracker{Contract: f.progress(p, c)})
	}
}

func (f *contracts) stamp(p player, _, arguments string) {
	name, _ := strings.CutPrefix(strings.ToLower(arguments), "stamp ")
	moved := slice.Filter(f.taken(p), func(c dat.Contract) bool { return slices.Contains(flagsOf(c), name) })
	if len(moved) == 0 {
		p.say("None of your contracts has that flag. @contract lists them.")
		return
	}
	if p.char.questFlag(name) == nil {
		p.char.QuestFlags = append(p.char.QuestFlags, QuestFlag{Name: name})
	}
	flag := p.char.questFlag(name)
	flag.Count, flag.At = flag.Count+1, f.Now
	for _, c := range moved {
		p.send(&msg.SendClientContractTracker{Contract: f.progress(p, c)})
	}
}

func (f *contracts) erase(p player, id uint32) {
	if c, found := slice.Find(f.taken(p), func(c dat.Contract) bool { return c.Key == id }); found {
		p.char.Contracts = slices.DeleteFunc(p.char.Contracts, func(other uint32) bool { return other == id })
		p.send(&msg.SendClientContractTracker{Contract: f.progress(p, c), Delete: true})
	}
}
