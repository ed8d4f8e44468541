package hunt

import (
	"slices"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

// meetWeight is high, since a trade takes many lines to come to anything.
const meetWeight = 20

// The player's words, and the deeds of the sandbox's second player. One that is listed twice is twice as likely.
var (
	meetingWords = []string{
		"trade", "trade", "trade", "fellowship", "recruit", "recruit", "expel", "leader", "swear", "renounce", "allegiance",
		"befriend", "unfriend", "squelch", "unsquelch", "permit", "give", "take",
	}
	meetingDeeds = []string{"trade", "trade", "give", "drop", "recruit", "leave", "swear", "renounce", "permit", "greet", "no", "yes", "yes", "die", "logoff"}

	// An item that is moved, used or sold while it is on offer is how games come to double one.
	tradingWords = []string{
		"offer", "offer", "offer", "offer", "accept", "accept", "accept", "decline", "unoffer", "shut",
		"move", "split", "merge", "drop", "give", "equip", "unequip", "use", "sell", "salvagelist", "salvage",
	}
	tradingDeeds = []string{"offer", "offer", "offer", "accept", "accept", "accept", "accept", "decline", "unoffer", "give", "drop", "shut", "die", "logoff"}
)

// inCompany reports whether another player is about, as after a setup that brings one.
func (p *player) inCompany() bool {
	now := p.Host.Described()
	return slices.ContainsFunc(now.Entities.Objects, func(o frame.Object) bool { return o.Flags&msg.IsPlayer != 0 && o.ID != now.Player.ID })
}

// meet has the player and the sandbox's second one act in turn, and often before the other's last act is over.
func (p *player) meet() {
	p.do("say @companion")
	p.do("step", 5)
	for range p.between(4, 16) {
		words, deeds := meetingWords, meetingDeeds
		if p.now().Trade.Open {
			words, deeds = tradingWords, tradingDeeds
		}
		switch {
		case p.now().Dialog.Open:
			p.do("confirm", pick(p, "yes", "yes", "no"))
		case p.chance(40):
			p.do("say @companion", pick(p, deeds...))
		default:
			p.useOneOf(words)
		}
		if frames := pick(p, 0, 2, 2, 5, 30); frames > 0 {
			p.do("step", frames)
		}
	}
}

func (p *player) useOneOf(names []string) {
	name := pick(p, names...)
	word, drawn := slice.Find(p.words, func(w script.Word) bool { return w.Name == name })
	if !drawn {
		return
	}
	if line := p.lines.For(word); p.chance(70) {
		p.do(line)
	} else {
		p.do("start", line)
	}
}
