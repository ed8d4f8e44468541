package hud

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
)

// rigInCompany has the sandbox's second player selected.
func rigInCompany(t *testing.T) *rig {
	r := newRig(t)
	r.play("say @companion\nstep 30\ntarget Companion")
	return r
}

func (r *rig) chooseForSelection(choice string) {
	r.t.Helper()
	r.click("More…")
	r.click(choice)
}

func (r *rig) fillIn(field, text string) {
	r.t.Helper()
	r.click(field)
	r.Type(text)
	r.Press(imgui.KeyEnter)
}

func TestATradeIsMadeWithTheMouse(t *testing.T) {
	r := rigInCompany(t)
	r.click("Trade")
	r.settle("trade.open")
	r.sees("Trade with Companion", "inventory pane")
	r.drag("carried Short Sword", "Drag items here.")
	r.settle("trade.mine == 1")
	r.drag("carried Short Sword", "offered Short Sword")
	r.sees("That is on offer already.")
	r.choose("carried Apple", "Offer in the trade")
	r.settle("trade.mine == 2")
	r.click("Accept")
	r.settle("trade.accepted")
	r.sees("You accepted", "Take it back")

	r.ran = nil
	r.play("say @companion offer Penny\nwait trade.theirs == 1\nsay @companion accept\nwait trade.partner_accepted")
	r.sees("The trade has changed. Look it over, and accept it again.", "Companion accepted")
	r.click("Accept")
	r.gave()
	r.click("offered Penny")
	r.settle(`examined.name == "Penny"`)
	r.play("shut examination\nstep 60")
	r.click("Accept")
	r.settle("inventory.coins == 500 && trade.mine == 0")
	r.lacks("carried Short Sword")
	r.click("close trade")
	r.settle("!trade.open")
	r.lacks("trade pane", "inventory pane")
}

func TestADragToAPlayerOpensATradeIfTheOptionSaysSo(t *testing.T) {
	r := rigInCompany(t)
	r.context.Pointed = r.play("option drag_to_trade on\nhud inventory").Target.ID
	r.drag("carried Apple", theWorld)
	r.settle("trade.mine == 1")
	r.pickUp("carried Short Sword")
	r.point(ui.V(640, 300))
	r.button(false)
	r.settle("trade.mine == 2")
}

func TestAFellowshipIsRunWithTheMouse(t *testing.T) {
	r := rigInCompany(t)
	r.play("hud fellowship")
	r.fillIn("A name for the fellowship", `The "#1" Band`)
	r.settle("fellowship.count == 1")
	r.sees("The '#1' Band", "crown of Wanderer")
	r.lacks("roster", "mark: "+fellowMark.meaning)
	r.click("Recruit")
	r.settle("fellowship.count == 2")
	r.sees("fellow Companion", "mark: "+fellowMark.meaning)

	r.play("target none")
	r.click("roster Companion")
	r.settle(`target.name == "Companion"`)
	r.choose("roster Companion", "Point the arrow")
	r.sees("needle")
	r.click("Anyone recruits")
	r.settle("fellowship.open")
	r.choose("fellow Companion", "Make leader")
	r.settle(`fellowship.leader == "Companion"`)
	r.ran = nil
	r.click("Disband…")
	r.lacks("Disband")
	r.click("Leave…")
	r.gave()
	r.click("Leave")
	r.settle("fellowship.count == 0")
	r.lacks("roster")
}

func TestOneChoiceFoundsAFellowshipAndInvites(t *testing.T) {
	r := rigInCompany(t)
	r.context.Pointed = r.host.Latest().Target.ID
	r.ClickAt(ui.V(640, 400), imgui.MouseButtonRight)
	r.click("Found a fellowship with them")
	r.settle(`fellowship.count == 2 && fellowship.name == "Wanderer's fellowship"`)
	r.play("trade Companion")
	if pane, roster := r.Find("trade pane"), r.Find("roster"); pane.Overlaps(roster) {
		t.Errorf("the pane at %v covers the fellows at %v", pane, roster)
	}
}

func TestInvitationsAndOathsAreAnswered(t *testing.T) {
	r := rigInCompany(t)
	r.play("hud fellowship")
	r.sees("Nobody can invite you while you ignore requests.")
	r.click("Ignore fellowship requests")
	r.play("step 5\nsay @companion recruit\nwait dialog.open")
	r.sees("Companion invites you into a fellowship. Do you accept?")
	r.click("Yes")
	r.settle("fellowship.count == 2")
	r.sees("Only the leader may recruit")
	r.play("say @companion swear\nwait dialog.open")
	r.sees("Companion wishes to swear allegiance to you. Do you accept?")
	r.click("No")
	r.settle("!dialog.open && allegiance.count == 0")
}

func TestAFellowBeyondTheRadarStaysAtItsRim(t *testing.T) {
	r := rigInCompany(t)
	fellow := r.host.Latest().Target.ID
	moveAway := func(s *frame.Snapshot) {
		o := *s.Entities.Find(fellow)
		o.Position.Origin.Y += 2 * radarOutdoors
		s.Entities.Objects = []frame.Object{o}
	}
	r.edit = moveAway
	r.lacks("blip Companion")
	r.edit = func(s *frame.Snapshot) {
		moveAway(s)
		s.Fellowship.Members = []play.Fellow{{ID: fellow}}
	}
	if blip, dial := r.Find("blip Companion"), r.Find("dial"); !dial.Contains(blip.Centre()) {
		t.Errorf("the blip at %v is off the dial at %v", blip, dial)
	}
}

func TestAnAllegianceIsRunWithTheMouse(t *testing.T) {
	r := rigInCompany(t)
	r.play("say @companion swear\nwait dialog.open\nconfirm yes\nwait allegiance.count == 2\nhud allegiance")
	r.gave("allegiance", "allegiance officers", "allegiance motd")
	if monarch, vassal := r.Find("member Wanderer"), r.Find("member Companion"); vassal.Min.Y <= monarch.Min.Y {
		t.Errorf("the vassal at %v is not under the monarch at %v", vassal, monarch)
	}
	r.fillIn("A new message of the day", "Meet at 100% #dawn")
	r.choose("member Companion", "Appoint as Seneschal")
	r.settle("true")
	r.sees("Meet at 100% #dawn", "Seneschal")
	r.click("Dismiss")
	r.settle("true")
	r.lacks("Officers")
	r.choose("member Companion", "Break allegiance…")
	r.click("Break it")
	r.settle("allegiance.count == 0")

	r.click("Swear")
	r.click("Swear allegiance")
	r.settle(`allegiance.patron == "Companion"`)
	r.lacks("Swear", "A new message of the day")
}

func TestFriendsAndSquelchesAreKeptWithTheMouse(t *testing.T) {
	r := rigInCompany(t)
	r.chooseForSelection("Add to friends")
	r.settle("friends.online == 1")
	r.chooseForSelection("Squelch")
	r.settle("squelches.count == 1")
	r.play("hud squelches")
	r.click("Hear")
	r.settle("squelches.count == 0")
	r.play("say /squelch -account Companion\nwait squelches.count == 1")
	r.click("Hear")
	r.settle("squelches.count == 0")

	r.click("Friends")
	r.click("Remove")
	r.settle("friends.count == 0")
	r.fillIn("A character's name", "companion")
	r.settle("friends.count == 1")
	r.click("Tell")
	if r.hud.chat.Text != "/tell Companion, " {
		t.Errorf("the chat holds %q", r.hud.chat.Text)
	}
}

func TestAPermitIsAskedAboutFirst(t *testing.T) {
	r := rigInCompany(t)
	r.chooseForSelection("Permit to loot my corpse…")
	r.gave()
	r.click("Permit")
	r.gave(`permit add "Companion"`)
}

func TestABugFilesPictureShowsNoListAndNoMessageOfTheDay(t *testing.T) {
	r := rigInCompany(t)
	r.play(`say @companion swear
		wait dialog.open
		confirm yes
		say /motd set swordfish
		befriend Companion
		squelch Companion
		hud allegiance`)
	r.settle("true")
	r.play("say /clear\ntarget none")
	shown := func(text string) bool {
		r.Frames(3)
		return strings.Contains(strings.Join(r.Names(), "\n"), "\n"+text+"\n")
	}
	for page, secret := range map[string]string{"Allegiance": "swordfish", "Friends": "Companion", "Squelches": "Companion"} {
		r.click(page)
		for _, masked := range []bool{true, false} {
			r.host.Mask(masked)
			r.context.Masked = masked
			if shown(secret) == masked {
				t.Errorf("masked %t, the page %s has %q", masked, page, r.Names())
			}
		}
	}
}

// crowdedRealm has the longest lists that the client keeps, with the worst names.
func crowdedRealm() func(*frame.Snapshot) {
	var fellows []play.Fellow
	var members []play.Member
	var officers []play.Officer
	var friends []play.Friend
	var squelches []play.Squelch
	var items []play.Item
	for i := range 1000 {
		id, name := msg.FirstPlayerID+world.ObjectID(0x100+i), hostile+fmt.Sprint(i)
		fellows = append(fellows, play.Fellow{ID: id, Name: name, Current: [3]int{1 << 31, 5, 0}, Max: [3]int{1, 0, 9}})
		members = append(members, play.Member{ID: id, Name: name, Tie: descent[min(i, len(descent)-1)]})
		officers = append(officers, play.Officer{Name: name, Title: hostile})
		friends, squelches = append(friends, play.Friend{ID: id, Name: name}), append(squelches, play.Squelch{ID: id, Name: name, Types: hostile})
		items = append(items, play.Item{ID: id, Name: name, Count: 1, Value: 1 << 31})
	}
	return func(s *frame.Snapshot) {
		s.Fellowship = play.Fellowship{Name: hostile, Count: 128, Members: fellows[:128]}
		s.Allegiance = play.Allegiance{Name: hostile, Count: 1000, Members: members, Officers: officers, Motd: hostile, MotdBy: hostile}
		s.Friends, s.Squelches = play.Friends{Count: 1000, List: friends}, play.Squelches{Count: 1000, List: squelches}
		s.Trade = play.Trade{Open: true, Partner: hostile, Mine: 1000, Theirs: 1000, Offered: items, PartnerOffered: items}
	}
}

func TestTheLargestListsFitAndStayText(t *testing.T) {
	r := newRig(t)
	r.edit = crowdedRealm()
	for _, screen := range []imgui.Vec2{{X: 1280, Y: 720}, {X: 640, Y: 360}} {
		r.resize(screen.X, screen.Y)
		for _, page := range []string{"fellowship", "allegiance", "friends", "squelches"} {
			r.play("hud " + page)
			r.sees(hostile+"0", "Trade with "+hostile, "More fellows")
			for _, name := range []string{"social pane", "trade pane", "roster"} {
				if area := r.Find(name); within(area, r.context.Area) != area {
					t.Errorf("in %v the %s is at %v", screen, name, area)
				}
			}
			if vertices := imgui.CurrentDrawData().TotalVtxCount(); vertices > 40_000 {
				t.Errorf("%s has %d vertices: what is out of view is drawn", page, vertices)
			}
		}
	}
}
