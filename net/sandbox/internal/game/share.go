package game

import (
	"fmt"
	"math"

	"portalscope/world"
	"portalscope/world/kit/slice"
	"portalscope/world/pmath"
)

// evenShares is what each member gets of a kill, by the size of the fellowship.
var evenShares = [...]float64{1, 0.75, 0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3}

// shares divides experience within a fellowship, and passes some of it up an allegiance, by ACE's rules.
type shares struct {
	*base
	vitals      *vitals
	fellowships *fellowships
	allegiances *allegiances
}

// sharers is only the player, unless its fellowship shares.
func (f *shares) sharers(p player) (fellows []player, evenly bool) {
	if band := f.fellowships.of(p.ID); band != nil {
		if shared, evenly := f.fellowships.sharing(band); shared {
			return f.fellowships.members(band), evenly
		}
	}
	return []player{p}, true
}

// quest is divided equally, however far away the fellows are.
func (f *shares) quest(p player, xp int) {
	fellows, _ := f.sharers(p)
	for _, fellow := range fellows {
		f.grant(fellow, xp/len(fellows))
	}
}

func (f *shares) kill(p player, xp int) {
	fellows, evenly := f.sharers(p)
	allCosts := slice.Sum(fellows, f.levelCost)
	for _, fellow := range fellows {
		share := evenShares[min(len(fellows), len(evenShares))-1]
		if !evenly {
			share = float64(f.levelCost(fellow)) / float64(allCosts)
		}
		f.grant(fellow, pmath.Int(math.Round(float64(xp)*share*nearness(p.Position, fellow.Position))))
	}
}

// levelCost is the experience from the player's level to the next.
func (f *shares) levelCost(p player) int64 {
	levels := f.rules.experience.Levels
	level := min(p.char.Level, len(levels)-2)
	if level < 0 {
		return 1
	}
	return max(int64(levels[level+1]-levels[level]), 1)
}

// nearness is 1 up to 600 m, and 0 from 1,200 m or where a dungeon's walls part the two.
func nearness(a, b world.Position) float64 {
	const full = 600
	if a.Cell.Indoors() != b.Cell.Indoors() || a.Cell.Indoors() && a.Cell.Landblock() != b.Cell.Landblock() {
		return 0
	}
	way := a.OffsetTo(b)
	way.Z = 0
	return min(max(2-float64(way.Len())/full, 0), 1)
}

func (f *shares) grant(p player, xp int) {
	level := p.char.Level
	f.vitals.earn(p, xp)
	if p.char.Level != level {
		f.fellowships.tellOthers(p, fmt.Sprintf("%s is now level %d!", p.Name, p.char.Level))
	}
	f.allegiances.passUp(p.char, xp)
}
