package plugin

import (
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/chatline"
	"portalscope/app/internal/star"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// Permission is something that the user is asked about once: speak, an order's word, or a chat command with its slash.
type Permission string

const (
	harmless Permission = ""
	toSpeak  Permission = "speak"
	toDrop              = Permission(play.Drop)
	toUse               = Permission(play.Use)
)

// Deed says it after the words "wants to".
func (p Permission) Deed() string {
	deeds := map[Permission]string{
		toSpeak: "speak as you", toDrop: "drop your items, or put them in containers", toUse: "use your items, which may use them up",
		"give": "give your items away", "sell": "sell your items", "buy": "spend your money", "trade": "trade with other players",
		"confirm": "answer yes to the game's questions",
	}
	if deed, known := deeds[p]; known {
		return deed
	}
	return "use the command " + string(p)
}

// harmlessOrders part the player from nothing, and say nothing. Every other order, and so any that is added, has to be allowed.
var harmlessOrders = []play.Verb{
	play.Select, play.Examine, play.Take, play.Equip, play.Unequip, play.Split, play.Shut,
	play.Stance, play.Aim, play.Attack, play.Cancel, play.Cast, play.SpellBar, play.Unoffer, play.Decline,
}

// speechCommands only speak. Any other chat command has to be allowed by its own name.
var speechCommands = slices.Concat(chatline.TellWords, strings.Fields(`say s reply r rp retell rt emote e em me
	general cg ct lfg clfg roleplay crp a guild gu society soc f g group party patron p vassals v covassals c monarch m ab`))

func needs(c frame.Command, now *frame.Snapshot) Permission {
	switch c.Verb {
	case frame.DoWalkTo, frame.DoFace, frame.DoJump, frame.DoRecall:
		return harmless
	case frame.DoPlay:
		return orderNeeds(c.Order, now)
	case frame.DoSay:
		name, _, isCommand := chatline.CutCommand(c.Text)
		if !isCommand || slices.Contains(speechCommands, name) {
			return toSpeak
		}
		return Permission(fmt.Sprintf("/%.40s", unfitForName.ReplaceAllString(name, "?")))
	}
	word, _ := chatline.CutWord(script.Line(c))
	return Permission(word)
}

func orderNeeds(o play.Order, now *frame.Snapshot) Permission {
	ownPack := func(p play.Pack) bool {
		return strings.EqualFold(o.With, p.Name) || strings.EqualFold(o.With, p.ID.String())
	}
	ownStack := func(item play.Item) bool { return strings.EqualFold(o.With, item.ID.String()) }
	switch {
	case slices.Contains(harmlessOrders, o.Verb),
		o.Verb == play.Confirm && o.What == "no",
		o.Verb == play.Move && slices.ContainsFunc(now.Inventory.Packs, ownPack),
		o.Verb == play.Merge && slices.ContainsFunc(play.Contents(now.Inventory.Packs), ownStack),
		o.Verb == play.Use && o.With == "" && isFixture(objectWithID(now, o.What)):
		return harmless
	case o.Verb == play.Move, o.Verb == play.Merge:
		return toDrop
	case o.Verb == play.Offer, o.Verb == play.Accept:
		return Permission(play.OpenTrade)
	case o.Verb == play.Quick:
		return toUse
	}
	return Permission(o.Verb)
}

// objectWithID is nil for a name, which the game might take to mean something else.
func objectWithID(now *frame.Snapshot, text string) *frame.Object {
	if !strings.HasPrefix(strings.ToLower(text), "0x") {
		return nil
	}
	return slice.Pointer(now.Entities.Objects, func(o frame.Object) bool { return strings.EqualFold(o.ID.String(), text) })
}

// isFixture reports whether using a thing only opens it, or goes through it.
func isFixture(o *frame.Object) bool {
	return o != nil && o.Holder == 0 && slices.Contains([]string{"corpse", "container", "door", "portal", "vendor"}, star.KindOf(o))
}
