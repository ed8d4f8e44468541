package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
)

const (
	maxCount = 1_000_000
	// healthPatience is how long target waits for a creature's health, which a server need not give.
	healthPatience = 2 * time.Second
)

// gameWords are the rest of what a player could do. Each ends when the server has done it,
// and fails if the server will not.
var gameWords = []Word{
	{"target", "NAME|none|nearest|next|previous [KIND]", "Selects a thing; the kinds are monster, player, npc, item and corpse", parseTarget},
	{"examine", "[NAME]", "Examines a thing, or the selection", parseExamine},
	{"take", "[N] [NAME|all]", "Picks a thing up, or takes it from the open container", orders(play.Take, counted)},
	{"drop", "[N] [NAME]", "Puts an item on the ground", orders(play.Drop, counted)},
	{"give", "[N] ITEM [to NAME]", "Hands an item to someone, or to the selection", orders(play.Give, counted|named)},
	{"equip", "[ITEM [on left|right]]", "Wears or wields an item, and takes off what is in its way", parseEquip},
	{"unequip", "[ITEM]", "Puts a worn or wielded item in a pack", orders(play.Unequip, 0)},
	{"move", "[N] ITEM to PACK [at SLOT]", "Moves an item into a pack or the open container", parseMove},
	{"split", "N ITEM", "Makes a new stack", orders(play.Split, counted|named)},
	{"merge", "[N] ITEM [into ITEM]", "Adds a stack to another of its kind", orders(play.Merge, counted|named)},
	{"buy", "[N] ITEM", "Buys from the vendor that was used", orders(play.Buy, counted|named)},
	{"sell", "[N] ITEM", "Sells to the vendor that was used", orders(play.Sell, counted|named)},
	{"shut", "[container|vendor|examination]", "Closes one of these, or all", oneOf(play.Shut, "", "container", "vendor", "examination")},
	{"confirm", "yes|no", "Answers the server's question", oneOf(play.Confirm, "yes", "no")},
	{"combat", "[peace|melee|missile|magic]", "Takes up a combat mode, or changes between peace and war", oneOf(play.Stance, "", "peace", "melee", "missile", "magic")},
	{"aim", "[high|medium|low] [POWER]", "Sets the height of attacks, and their power or accuracy from 0 to 1", parseAim},
	{"attack", "[NAME] [high|medium|low] [POWER]", "Attacks a creature, the selection or the nearest monster, until the attack ends", parseAttack},
	{"cast", "SPELL [at NAME]", "Casts a spell of the book, by name or number", orders(play.Cast, named)},
	{"cancel", "", "Ends the attack, and forgets the orders that are waiting", oneOf(play.Cancel, "")},
	{"raise", "[N] NAME", "Spends experience on N ranks of an attribute, vital or skill", orders(play.Raise, counted|named)},
	{"train", "SKILL", "Spends credits on a skill", orders(play.Train, named)},
	{"quick", "SLOT [ITEM|none]", "Uses a slot of the quick bar, or fills it", parseQuick},
	{"spellbar", "add|remove SPELL", "Keeps a spell among the favourites, or not", parseSpellBar},
	{"delete", "NAME", "Asks the server to delete a character of the list", amendList(frame.DoDelete)},
	{"restore", "NAME", "Takes a deletion back, while the server still allows it", amendList(frame.DoRestore)},
}

// form says what an order's arguments have.
type form uint8

const (
	counted form = 1 << iota // a number may come first
	named                    // the name cannot be left out
)

// separators come between the two names of an order.
var separators = map[play.Verb]string{play.Use: "on", play.Give: "to", play.Equip: "on", play.Move: "to", play.Merge: "into", play.Cast: "at"}

var token = regexp.MustCompile(`"[^"]*"|“[^”]*”|\S+`)

// tokens splits arguments into words and quoted names, up to a comment.
func tokens(args string) []string {
	all := token.FindAllString(args, -1)
	if i := slices.IndexFunc(all, func(t string) bool { return t[0] == '#' }); i >= 0 {
		return all[:i]
	}
	return all
}

func nameOf(words []string) string { return strings.Trim(strings.Join(words, " "), `"“”`) }

// cutAt splits at the last word that is the separator and has words on both sides.
func cutAt(words []string, separator string) (before, after []string) {
	for i := len(words) - 2; i > 0; i-- {
		if strings.EqualFold(words[i], separator) {
			return words[:i], words[i+1:]
		}
	}
	return words, nil
}

func parseOrder(verb play.Verb, f form, words []string) (o play.Order, err error) {
	o.Verb = verb
	if f&counted != 0 && len(words) > 0 && strings.Trim(words[0], "-0123456789") == "" {
		if o.Count, err = strconv.Atoi(words[0]); err != nil || o.Count < 1 || o.Count > maxCount {
			return o, fmt.Errorf("the count is a whole number from 1 to %d, not %.40q", maxCount, words[0])
		}
		words = words[1:]
	}
	what, with := cutAt(words, separators[verb])
	if o.What, o.With = nameOf(what), nameOf(with); f&named != 0 && o.What == "" {
		return o, errUsage
	}
	return o, nil
}

// ordering gives an order, and waits until it is carried out and then, if there is one, until is true.
func ordering(o play.Order, until Wait, complaint string) Action {
	return func(s *Session) (Wait, error) {
		if o.Verb == play.Use || o.Verb == play.Cast || o.Verb == play.Quick || o.Verb == play.Confirm || o.Verb == play.Attack {
			s.expectTransit()
		}
		// What was asked for earlier, as from a key, is not this line's to wait for or to fail on.
		behind := s.Host.Latest().Action.Busy
		return do(s, frame.Command{Verb: frame.DoPlay, Order: o}, func(now *frame.Snapshot) (bool, error) {
			switch {
			case behind:
				return true, nil
			case now.Action.Problem != "" && (o.Verb != play.Use || now.Action.Unsent): // a locked door is an answer too
				return false, errors.New(now.Action.Problem)
			case now.Action.Busy || until == nil:
				return !now.Action.Busy, nil
			}
			return until(now)
		}, complaint)
	}
}

const unanswered = "the server never finished that"

func orders(verb play.Verb, f form) func(string) (Action, error) {
	return func(args string) (Action, error) {
		o, err := parseOrder(verb, f, tokens(args))
		return ordering(o, nil, unanswered), err
	}
}

func oneOf(verb play.Verb, choices ...string) func(string) (Action, error) {
	return func(args string) (Action, error) {
		what := strings.ToLower(nameOf(tokens(args)))
		if !slices.Contains(choices, what) {
			return nil, errUsage
		}
		return ordering(play.Order{Verb: verb, What: what}, nil, unanswered), nil
	}
}

func parseTarget(args string) (Action, error) {
	o, err := parseOrder(play.Select, named, tokens(args))
	return func(s *Session) (Wait, error) {
		deadline := s.Host.Latest().Time + healthPatience
		return ordering(o, func(now *frame.Snapshot) (bool, error) {
			return !now.Target.Creature || now.Target.HasHealth || now.Time >= deadline, nil
		}, unanswered)(s)
	}, err
}

func parseExamine(args string) (Action, error) {
	o, err := parseOrder(play.Examine, 0, tokens(args))
	return ordering(o, func(now *frame.Snapshot) (bool, error) { return !now.Examined.Waiting, nil }, unanswered), err
}

func parseEquip(args string) (Action, error) {
	o, err := parseOrder(play.Equip, 0, tokens(args))
	if o.With = strings.ToLower(o.With); o.With != "" && o.With != "left" && o.With != "right" {
		return nil, errUsage
	}
	return ordering(o, nil, unanswered), err
}

func parseMove(args string) (Action, error) {
	words, slot := cutAt(tokens(args), "at")
	o, err := parseOrder(play.Move, counted|named, words)
	if err == nil && slot != nil {
		o.Slot, err = parseCount(nameOf(slot), "SLOT", maxCount)
	}
	if err == nil && o.With == "" {
		err = errUsage
	}
	return ordering(o, nil, unanswered), err
}

// parseBlow takes a power and a height off the end of the arguments.
func parseBlow(verb play.Verb, args string) (o play.Order, err error) {
	words := tokens(args)
	for o.Verb = verb; len(words) > 0 && err == nil; words = words[:len(words)-1] {
		last := strings.ToLower(words[len(words)-1])
		if o.Height == "" && slices.Contains(play.Heights, play.Height(last)) {
			o.Height = play.Height(last)
		} else if !o.HasPower && strings.Trim(last, "-.0123456789") == "" {
			o.HasPower = true
			o.Power, err = parseNumber(last, "POWER", 0, 1)
		} else {
			break
		}
	}
	o.What = nameOf(words)
	return o, err
}

func parseAim(args string) (Action, error) {
	o, err := parseBlow(play.Aim, args)
	if err == nil && (o.What != "" || o.Height == "" && !o.HasPower) {
		err = errUsage
	}
	return ordering(o, nil, unanswered), err
}

func parseAttack(args string) (Action, error) {
	o, err := parseBlow(play.Attack, args)
	return func(s *Session) (Wait, error) {
		wait, err := ordering(o, nil, unanswered)(s)
		begun := false
		// A long fight is no failure: it ends when one side falls.
		return func(now *frame.Snapshot) (done bool, err error) {
			if !begun {
				begun, err = wait(now)
			}
			return begun && !now.Combat.Attacking, err
		}, err
	}, err
}

func parseQuick(args string) (Action, error) {
	o, err := parseOrder(play.Quick, counted, tokens(args))
	if o.Slot, o.Count = o.Count, 0; err != nil || o.Slot < 1 || o.Slot > play.QuickSlots {
		return nil, fmt.Errorf("SLOT is a whole number from 1 to %d", play.QuickSlots)
	}
	return ordering(o, nil, unanswered), nil
}

func parseSpellBar(args string) (Action, error) {
	way, rest := cutWord(args)
	o, err := parseOrder(play.SpellBar, named, tokens(rest))
	if o.With = strings.ToLower(way); o.With != "add" && o.With != "remove" {
		err = errUsage
	}
	return ordering(o, nil, unanswered), err
}

func amendList(verb frame.Verb) func(string) (Action, error) {
	return OneText(func(name string) (Action, error) {
		return func(s *Session) (Wait, error) {
			return do(s, frame.Command{Verb: verb, Text: name}, choosing, "the server did not answer")
		}, nil
	})
}
