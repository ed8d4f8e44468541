package sheet

import (
	"math"

	"portalscope/net/msg"
	"portalscope/world/dat"
)

// The skills of a character whose sheet has not come.
const (
	defaultRun  = 200
	defaultJump = 300
)

const (
	topRunRate = 4.5
	topSkill   = 800 // from which everyone runs at topRunRate
	leastJump  = 0.35
	gravity    = 9.8
)

// Movement has its own two formulas, so that it works on files with no table of skills.
var (
	runFormula  = dat.Formula{Times1: 1, Divisor: 1, Attribute1: Quickness}
	jumpFormula = dat.Formula{Times1: 1, Times2: 1, Divisor: 2, Attribute1: Strength, Attribute2: Coordination}
)

// HearRunRate takes the rate at which the server shows the character running.
func (s *Sheet) HearRunRate(rate float32) {
	if rate >= 1 && rate <= 4*topRunRate {
		s.HeardRate = rate
	}
}

// RunRate is the running speed as a multiple of the running animation's.
func (s *Sheet) RunRate() float32 {
	if s.HeardRate != 0 {
		return s.HeardRate
	}
	return s.ruledRunRate()
}

func (s *Sheet) ruledRunRate() float32 {
	skill := s.runSkill()
	if skill >= topSkill {
		return topRunRate
	}
	return (s.loadFactor()*11*skill/(skill+200) + 4) / 4
}

// JumpSpeed is the upward speed, in m/s, of a jump with a power from 0 to 1.
func (s *Sheet) JumpSpeed(power float32) float32 {
	skill := s.jumpSkill()
	height := max(leastJump, s.loadFactor()*(22.2*skill/(skill+1300)+0.05)*power)
	return float32(math.Sqrt(2 * gravity * float64(height)))
}

// CanJump reports whether the character is light enough to leave the ground.
func (s *Sheet) CanJump() bool { return s.burden() < 2 }

// runSkill is the Run skill as it stands now.
func (s *Sheet) runSkill() float32 { return s.bodySkill(msg.SkillRun, runFormula, defaultRun) }

// jumpSkill is the Jump skill as it stands now.
func (s *Sheet) jumpSkill() float32 { return s.bodySkill(msg.SkillJump, jumpFormula, defaultJump) }

func (s *Sheet) bodySkill(id uint32, f dat.Formula, unknown float32) float32 {
	switch {
	case !s.Known:
		return unknown
	case s.Exhausted:
		return 0
	}
	return float32(s.Skill(id, f).Current)
}

// burden is the load as a share of what the character carries with ease.
func (s *Sheet) burden() float32 {
	carried, capacity := s.Load()
	return float32(carried) / float32(max(capacity, 1))
}

func (s *Sheet) loadFactor() float32 { return min(max(2-s.burden(), 0), 1) }
