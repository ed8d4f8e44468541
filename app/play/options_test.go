package play

import (
	"testing"

	"portalscope/net/msg"
)

func namesOn(v View) (names string) {
	for _, o := range v.Options {
		names += optionLine(0, o)
	}
	return names
}

func TestEveryOptionIsOfferedOnceAndHasItsOwnBit(t *testing.T) {
	r := newRig(t)
	r.Follow(&msg.SetCharacterOptions{})
	equal(t, "options", len(allOptions), int(msg.OptionHearPKDeaths)+1)
	for _, o := range allOptions {
		r.do(Order{Verb: SetOption, What: o.Name, With: "on"}).sends(&msg.SetSingleCharacterOption{Option: uint32(o.ID), Value: true})
		equal(t, "what is on", namesOn(r.View()), o.Name+"\n")
		r.do(Order{Verb: SetOption, What: o.Name, With: "off"}).sends(&msg.SetSingleCharacterOption{Option: uint32(o.ID)})
	}
	r.refuses(Order{Verb: SetOption, What: "show_helmet", With: "on"}, "show_helm")
}

// The numbers and the list are those of ACE's PlayerFactory.
func TestANewCharactersOptionsAreACEs(t *testing.T) {
	v := newRig(t).hear(&msg.PlayerDescription{Options: msg.Options{Options1: 1355064650, Options2: 9733888 | 0x02000000}})
	equal(t, "what is on", namesOn(v), "ignore_fellowship\nshare_experience\naccept_gifts\nauto_repeat\nauto_target\ncharge_attack\nlead_missiles\n"+
		"confirm_rares\nhear_general\nhear_trade\nhear_lfg\nhear_allegiance\nshow_helm\nshow_cloak\n"+
		"hear_pk_deaths\nvivid_target\nrun_by_default\ntooltips\nradar_coordinates\nspell_durations\n")
}

func TestOptionsFollowACapture(t *testing.T) {
	r := newRig(t)
	r.Follow(&msg.SetSingleCharacterOption{Option: 0x23, Value: true})
	r.Follow(&msg.SetSingleCharacterOption{Option: 0x00})
	r.Follow(&msg.SetSingleCharacterOption{Option: 0x35, Value: true})
	equal(t, "after single changes", namesOn(r.View()), "auto_target\nhear_general\n")
	r.Follow(&msg.SetCharacterOptions{Options: msg.Options{Options1: 0x8}})
	equal(t, "after the first set alone", namesOn(r.View()), "ignore_fellowship\nhear_general\n")
	r.Follow(&msg.SetCharacterOptions{Options: msg.Options{Flags: 0x40}})
	equal(t, "after both sets", namesOn(r.View()), "")
	r.sends()
}
