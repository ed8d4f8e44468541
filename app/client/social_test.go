package client_test

import (
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
)

func TestTwoClientsTradeFellowAndSwear(t *testing.T) {
	t.Parallel()
	address := apptest.Serve(t)
	ann, bob := apptest.Join(t, address, "ann"), apptest.Join(t, address, "bob")
	coins := ann.Latest().Inventory.Coins
	bob.Run("option ignore_fellowship off\ntrade Wanderer\noffer 7 Penny\naccept")
	ann.Run(`wait trade.partner == "Wanderer 2" && trade.theirs == 1 && trade.partner_accepted` + "\noffer 3 Penny")
	bob.Run("wait trade.theirs == 1\nexpect !trade.accepted\naccept")
	ann.Run("wait trade.partner_accepted\naccept\nexpect inventory.coins == %d\nshut trade", coins+4)
	bob.Run("wait !trade.open\nexpect inventory.coins == %d", coins-4)

	ann.Run("fellowship create Pair\nrecruit Wanderer 2")
	bob.Run("wait dialog.open\nconfirm yes\nwait fellowship.count == 2\nswear Wanderer")
	ann.Run("wait dialog.open\nconfirm yes\nwait allegiance.count == 2\n/allegiance officer add 2 Wanderer 2\n/motd set Be kind\nallegiance")
	if a := bob.Run("allegiance motd\nallegiance officers").Allegiance; unmasked(bob, a.Motd) != "Be kind" || len(a.Officers) != 1 || a.Officers[0].Title != "Seneschal" {
		t.Errorf("the vassal knows %+v", a)
	}
}

func unmasked(p *apptest.Play, text string) string {
	return p.Reveal(frame.Line{Text: text, Private: true})
}

// withCompanion plays a script beside the sandbox's second player, with every invariant counting.
func withCompanion(t *testing.T, script string) *apptest.Play {
	t.Helper()
	p := apptest.Start(t)
	p.Run("check all\nsay @companion\nstep 5\n%s", script)
	return p
}

func refuses(t *testing.T, p *apptest.Play, line, words string) {
	t.Helper()
	if err := p.Try(line); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got %v, want %q", line, err, words)
	}
}

func TestATradeThatTheOtherOpensIsAnnouncedAndMustBeAcceptedAsItStands(t *testing.T) {
	t.Parallel()
	p := withCompanion(t, `say @companion trade
		wait trade.open && heard("Companion has opened a trade with you")
		move Apple to Satchel
		offer Satchel
		accept
		say @companion offer Penny
		wait trade.theirs == 1 && !trade.accepted && heard("must be accepted again")
		say @companion accept
		step 60
		expect inventory.coins == 250`)
	refuses(t, p, "drop Satchel", "being traded")
	p.Run("accept\nexpect inventory.coins == 500 && trade.mine == 0")
	refuses(t, p, "drop Apple", `nothing named "Apple"`)
	p.Run(`say @companion offer Satchel
		wait trade.theirs == 1
		accept
		say @companion accept
		wait trade.theirs == 0
		combat
		wait !trade.open
		step 400
		recheck`)
}

func TestAFellowshipIsRun(t *testing.T) {
	t.Parallel()
	p := withCompanion(t, "fellowship create The Two\nsay @companion no\nrecruit Companion\nwait heard('declined')")
	refuses(t, p, "fellowship create Another", "in a fellowship already")
	refuses(t, p, "expel Companion", "no other fellow")
	refuses(t, p, "target next fellow", "no fellow nearby")
	p.Run(`say @companion yes
		recruit Companion
		wait fellowship.count == 2 && fellowship.name == "The Two" && fellowship.shares_xp
		target next fellow
		expect target.name == "Companion"
		fellowship open
		expect fellowship.open
		say @companion die
		wait heard("Your fellow Companion has died")
		step 2`)
	if fellow := p.Latest().Fellowship.Members[1]; fellow.Current[0] != 0 || fellow.Max[0] == 0 {
		t.Errorf("the dead fellow is shown as %+v", fellow)
	}
	p.Run("leader Companion\nexpect fellowship.leader == 'Companion'")
	refuses(t, p, "fellowship disband", "only the fellowship's leader")
	p.Run("fellowship leave\nexpect fellowship.count == 0 && fellowship.name == ''")
}

func TestAnAllegianceIsKnownAgainAtLogin(t *testing.T) {
	t.Parallel()
	p := withCompanion(t, `say @companion swear
		wait dialog.open
		confirm yes
		wait allegiance.vassals == 1
		/allegiance name set High Hill
		/motd set Be kind
		wait allegiance.name == "High Hill"
		logoff
		enter Wanderer
		wait allegiance.count == 2 && allegiance.monarch == "Wanderer"
		step 200`)
	if motd := unmasked(p, p.Latest().Allegiance.Motd); motd != "Be kind" {
		t.Errorf("the message of the day is %q", motd)
	}
	refuses(t, p, "swear Companion", "your own vassal")
	refuses(t, p, "say /allegiance officer promote", "/allegiance officer add|set 1|2|3 NAME")
	p.Run("renounce Companion\nexpect allegiance.count == 0\nswear Companion\nwait allegiance.patron == 'Companion'")
	if motd := p.Latest().Allegiance.Motd; motd != "" {
		t.Errorf("the old allegiance's message %q is kept", motd)
	}
}

func TestFriendsAndSquelchesAreKeptByName(t *testing.T) {
	t.Parallel()
	p := withCompanion(t, `befriend companion
		expect friends.count == 1 && friends.online == 1
		squelch COMPANION
		expect squelches.count == 1
		say @companion greet
		step 5`)
	refuses(t, p, "say /reply hello", "nobody has sent you a tell")
	refuses(t, p, "befriend Nobody", "no such character")
	p.Run(`unsquelch Companion
		say @companion greet
		step 5
		/squelch -tell -reply
		say @companion logoff
		wait friends.online == 0 && squelches.count == 1`)
	if friend, squelch := p.Latest().Friends.List[0], p.Latest().Squelches.List[0]; unmasked(p, friend.Name) != "Companion" || squelch.Types != "Tell" {
		t.Errorf("got %+v and %+v", friend, squelch)
	}
	p.Run("/friends remove companion\nwait friends.count == 0")
	refuses(t, p, "unfriend Companion", "not among your friends")
}

func TestACorpseNeedsAPermit(t *testing.T) {
	t.Parallel()
	withCompanion(t, `/consent on
		say @companion die
		step 120
		use Corpse of Companion
		expect container.id == 0 && heard("no right to loot")
		say @companion permit
		wait heard("You may loot one")
		use Corpse of Companion
		take all
		expect inventory.coins == 375`)
}
