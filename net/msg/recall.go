package msg

import (
	"cmp"

	"portalscope/world/kit/slice"
)

// Recall is one of the places that a player can ask to be sent to. Its value is the action's number.
type Recall uint32

// The recalls.
const (
	RecallLifestone   Recall = 0x0063
	RecallHouse       Recall = 0x0262
	RecallMansion     Recall = 0x0278
	RecallMarketplace Recall = 0x028D
	RecallHometown    Recall = 0x02AB
	RecallPKArena     Recall = 0x0027
	RecallPKLArena    Recall = 0x0026
)

type namedRecall struct {
	recall     Recall
	word, name string
}

var recalls = []namedRecall{
	{RecallLifestone, "lifestone", "TeleToLifestone"},
	{RecallHouse, "house", "TeleToHouse"},
	{RecallMansion, "mansion", "TeleToMansion"},
	{RecallMarketplace, "marketplace", "TeleToMarketPlace"},
	{RecallHometown, "hometown", "RecallAllegianceHometown"},
	{RecallPKArena, "pkarena", "TeleToPkArena"},
	{RecallPKLArena, "pklarena", "TeleToPklArena"},
}

// ParseRecall finds a recall by the word that String gives.
func ParseRecall(word string) (Recall, bool) {
	found, ok := slice.Find(recalls, func(r namedRecall) bool { return r.word == word })
	return found.recall, ok
}

// String is the recall's word in scripts: "lifestone", "pklarena".
func (r Recall) String() string {
	return cmp.Or(slice.First(recalls, func(known namedRecall) bool { return known.recall == r }).word, "unknown")
}

// RecallRequest is any of the seven recall actions, none of which has a body.
type RecallRequest struct {
	Action
	To Recall
}

func (m *RecallRequest) wire(c *codec) { m.begin(c, uint32(m.To)) }

func recallKinds() (all []kindInfo) {
	for _, r := range recalls {
		all = append(all, kindInfo{name: r.name, make: func() Message { return &RecallRequest{To: r.recall} }})
	}
	return all
}

// Suicide asks for the player's death.
type Suicide struct {
	Action `number:"0x0279"`
}
