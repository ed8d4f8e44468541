package dat

import (
	"math"

	"portalscope/world/pmath"
)

// Formula works a skill or a vital out from one or two attributes.
type Formula struct {
	Plus, Times1, Times2, Divisor uint32
	// 1 is strength, 2 endurance, 3 quickness, 4 coordination, 5 focus, 6 self, and 0 none.
	Attribute1, Attribute2 uint32
}

// Of applies the formula to the values of its two attributes. Halves round up.
func (f Formula) Of(first, second uint32) uint32 {
	if f.Divisor == 0 {
		return 0
	}
	sum := f.Times1*first + f.Times2*second + f.Plus
	return pmath.To[uint32](min(float64(float32(sum)/float32(f.Divisor))+0.5, math.MaxUint32))
}

// VitalTable says what the vitals' maxima take from the attributes.
type VitalTable struct {
	ID                    ID
	Health, Stamina, Mana Formula
}

// SkillTable is every skill that the game still has.
type SkillTable struct {
	ID      ID
	Skills  []Skill
	buckets uint16
}

// Skill describes one skill.
type Skill struct {
	Key               uint32
	Description, Name string
	Icon              ID
	TrainCost         int32 // in credits
	SpecializeCost    int32 // TrainCost included; 999 or more cannot be bought
	Category          uint32
	AtCreation        uint32 // 1 if a new character may choose it
	UsableFrom        uint32 // 1 untrained, 2 trained
	Formula           Formula

	UpperBound, LowerBound, LearnMod float64
}

// ExperienceTable lists, by rank or level from 0, all the experience that it takes to get there.
type ExperienceTable struct {
	ID                                       ID
	Attributes, Vitals, Trained, Specialized []uint32
	Levels                                   []uint64
	Credits                                  []uint32 // the skill credits that each of the Levels brings
}

// PoseTable gives the gestures that chat commands stand for, and their words.
type PoseTable struct {
	ID       ID
	Commands []PoseCommand
	Emotes   []PoseEmote
	buckets  [2]uint16
}

// PoseCommand is what a player types for a gesture.
type PoseCommand struct{ Typed, Gesture string }

// PoseEmote is how a gesture reads to the one who makes it, and to others.
type PoseEmote struct{ Gesture, Mine, Theirs string }

func (t *SkillTable) code(c *codec) {
	ownID(c, &t.ID)
	oldTable(c, &t.buckets, &t.Skills)
}

func (t *ExperienceTable) code(c *codec) {
	ownID(c, &t.ID)
	curves := []*[]uint32{&t.Attributes, &t.Vitals, &t.Trained, &t.Specialized}
	var lengths [4]int
	for i, curve := range curves {
		lengths[i] = c.number(4, len(*curve)-1) + 1 // the file has the highest rank
	}
	levels := c.number(4, len(t.Levels)-1) + 1
	for i, curve := range curves {
		dwords(c, curve, lengths[i])
	}
	bulk(c, sized(c, &t.Levels, levels, 8), 8)
	dwords(c, &t.Credits, levels)
}

func (t *PoseTable) code(c *codec) {
	ownID(c, &t.ID)
	oldTable(c, &t.buckets[0], &t.Commands)
	oldTable(c, &t.buckets[1], &t.Emotes)
}
