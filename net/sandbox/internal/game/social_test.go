package game_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/spawn"
)

// company is some players on one spot, who see each other and will join fellowships.
func company(t *testing.T, n int, objects ...spawn.Object) []*client {
	all := []*client{arena(t, objects...)}
	for i := 1; i < n; i++ {
		all = append(all, join(t, all[0].g, string(rune('a'+i))))
	}
	all[0].wait(time.Second)
	for _, c := range all {
		c.send(&msg.SetSingleCharacterOption{Option: uint32(msg.OptionIgnoreFellowship)})
	}
	return all
}

func (c *client) owned(name string) world.ObjectID {
	for _, item := range c.character().Items {
		if goods().Items[item.Class].Name == name {
			return item.ID
		}
	}
	c.t.Fatalf("%s has no %s", c.account, name)
	return 0
}

// agree answers the question that waits.
func (c *client) agree() []msg.Message {
	c.t.Helper()
	asked := only[*msg.CharacterConfirmationRequest](c.t, c.take())
	return c.send(&msg.ConfirmationResponse{Type: asked.Type, Context: asked.Context, Accepted: true})
}

func (c *client) swearTo(patron *client) {
	c.t.Helper()
	c.send(&msg.SwearAllegiance{GUID: patron.guid})
	patron.agree()
	c.take()
}

func (c *client) recruit(other *client) {
	c.t.Helper()
	c.send(&msg.FellowshipRecruit{GUID: other.guid})
	other.agree()
	c.take()
}

func says(t *testing.T, all []msg.Message, words string) {
	t.Helper()
	if !slices.ContainsFunc(every[*msg.ServerMessage](all), func(m *msg.ServerMessage) bool { return strings.Contains(m.Text, words) }) {
		t.Errorf("no line has %q among %v", words, outline(all))
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func trading(t *testing.T, objects ...spawn.Object) (a, b *client) {
	both := company(t, 2, objects...)
	a, b = both[0], both[1]
	a.send(&msg.OpenTradeNegotiations{Partner: b.guid})
	opened := only[*msg.RegisterTrade](t, b.take())
	equal(t, "the partner named to the other", opened.Partner, a.guid)
	return a, b
}

func TestAChangedTradeNeedsBothToAcceptAgain(t *testing.T) {
	a, b := trading(t, vendor())
	a.send(&msg.AddToTradeRequest{Item: a.owned("sword")})
	a.send(&msg.AcceptTradeRequest{})
	b.send(&msg.AddToTradeRequest{Item: b.owned("bread")})
	b.send(&msg.AcceptTradeRequest{})
	a.wait(time.Second)
	a.expectCarrying("sword", 1)
	expect(t, a.send(&msg.DropItem{Item: a.owned("sword")}), "InventoryServerSaveFailed")
	equal(t, "buying", only[*msg.UseDone](t, a.send(&msg.Buy{Vendor: a.objects["vendor"]})).Code, msg.NotDuringTrade)
	a.send(&msg.AcceptTradeRequest{})
	a.wait(time.Second)
	a.expectCarrying("bread", 6)
	b.expectCarrying("sword", 2)
}

func TestItemsOnTheirWayOutlastADisconnection(t *testing.T) {
	a, b := trading(t)
	a.put("bread", a.owned("pack"))
	for _, name := range []string{"pack", "bread", "pack", "arrow"} {
		a.send(&msg.AddToTradeRequest{Item: a.owned(name)})
	}
	b.send(&msg.AddToTradeRequest{Item: b.owned("wand")})
	a.send(&msg.AcceptTradeRequest{})
	b.send(&msg.AcceptTradeRequest{})
	a.g.Disconnect(b.id)
	only[*msg.CloseTrade](t, a.take())
	a.expectCarrying("wand", 2)
	b.expectCarrying("bread", 6)
	b.expectCarrying("arrow", 4)
}

func TestAFellowshipSharesKillsAndOutlastsItsLeader(t *testing.T) {
	prey := creature(beside, 1, 0)
	prey.Experience = 100
	all := company(t, 3, prey)
	a, b, c := all[0], all[1], all[2]
	a.send(&msg.FellowshipCreate{Name: "Band", ShareXP: true})
	a.recruit(b)
	expect(t, b.send(&msg.FellowshipRecruit{GUID: c.guid}), "WeenieError:41D")
	a.send(&msg.FellowshipRecruit{GUID: c.guid})
	says(t, a.wait(31*time.Second), "has not answered")
	only[*msg.CharacterConfirmationDone](t, c.take())

	a.send(&msg.ChangeCombatMode{Mode: melee})
	a.send(&msg.TargetedMeleeAttack{Target: a.objects["creature"]})
	a.wait(8 * time.Second)
	for i, want := range []int64{75, 75, 0} {
		equal(t, "experience", all[i].character().TotalXP, want)
	}
	corpse := a.objects["Corpse of creature"]
	b.take()
	equal(t, "views of a kill that is not shared", len(every[*msg.ViewContents](b.send(&msg.Use{GUID: corpse}))), 0)
	a.g.Disconnect(a.id)
	equal(t, "the leader", only[*msg.FellowshipFullUpdate](t, b.take()).Leader, b.guid)
}

func TestAnAllegianceRanksItsMembersAndSplits(t *testing.T) {
	all := company(t, 4)
	a, b, c, d := all[0], all[1], all[2], all[3]
	around := func(c *client) *msg.AllegianceUpdate {
		c.take()
		return only[*msg.AllegianceUpdate](t, c.send(&msg.AllegianceUpdateRequest{}))
	}
	b.swearTo(a)
	c.swearTo(b)
	equal(t, "rank with one vassal", around(a).Rank, 1)
	equal(t, "members listed to the monarch", len(around(a).Allegiance.Members), 2)
	d.swearTo(b)
	equal(t, "rank above two vassals", around(a).Rank, 2)
	equal(t, "all members", around(c).Allegiance.TotalMembers, 4)
	says(t, a.send(&msg.SwearAllegiance{GUID: c.guid}), "to a follower")

	b.take()
	d.take()
	c.send(&msg.ChatChannel{Channel: uint32(msg.ChannelCoVassals), Text: "hi"})
	equal(t, "the patron's channel", only[*msg.ChannelBroadcast](t, b.take()).Channel, uint32(msg.ChannelPatron))
	only[*msg.ChannelBroadcast](t, d.take())
	expect(t, a.take(), "")

	b.send(&msg.BreakAllegiance{GUID: a.guid})
	equal(t, "members left to the old monarch", around(a).Allegiance.TotalMembers, 0)
	equal(t, "the new monarch", around(d).Allegiance.Members[0].GUID, b.guid)
}

func TestOfficersMayDoOnlyWhatTheirLevelAllows(t *testing.T) {
	all := company(t, 3)
	a, b, c := all[0], all[1], all[2]
	b.swearTo(a)
	const refused = "WeenieError:535"
	expect(t, b.send(&msg.SetMotd{Text: "mine"}), refused)
	a.send(&msg.SetAllegianceOfficer{Name: "Wanderer 2", Level: 2})
	b.send(&msg.SetMotd{Text: "mine"})
	says(t, a.send(&msg.QueryMotd{}), `"mine" -- Wanderer 2`)
	expect(t, b.send(&msg.SetAllegianceName{Name: "Mine"}), refused)
	expect(t, b.send(&msg.SetAllegianceOfficer{Name: "Wanderer 2", Level: 3}), refused)

	b.send(&msg.DoAllegianceLockAction{Operation: msg.LockOn})
	says(t, c.send(&msg.SwearAllegiance{GUID: a.guid}), "closed to you")
	a.send(&msg.SetAllegianceApprovedVassal{Name: "wanderer 3"})
	c.swearTo(a)
	line := &msg.TurbineChat{Type: msg.ChannelRequest, Method: msg.RoomByNumber, Room: uint32(a.guid), Text: "hi"}
	equal(t, "lines and receipts", len(every[*msg.TurbineChat](c.send(line))), 2)
	b.send(&msg.AllegianceChatGag{Name: "Wanderer 3", Gagged: true})
	equal(t, "the same when gagged", len(every[*msg.TurbineChat](c.send(line))), 0)

	b.send(&msg.DoAllegianceLockAction{Operation: msg.LockOff})
	b.send(&msg.AddAllegianceBan{Name: "Wanderer 3"})
	says(t, c.send(&msg.SwearAllegiance{GUID: b.guid}), "closed to you")
}

func TestAVassalsExperienceWaitsForItsPatron(t *testing.T) {
	prey := creature(beside, 1, 0)
	prey.Experience = 100
	both := company(t, 2, prey)
	a, b := both[0], both[1]
	a.swearTo(b)
	a.g.Disconnect(b.id)
	a.send(&msg.ChangeCombatMode{Mode: melee})
	a.send(&msg.TargetedMeleeAttack{Target: a.objects["creature"]})
	a.wait(5 * time.Second)
	equal(t, "the vassal's", a.character().TotalXP, 100)
	says(t, join(t, a.g, "b").wait(4*time.Second), "earned you 25 experience")
}

func TestASquelchHoldsBackOnlyItsTypes(t *testing.T) {
	both := company(t, 2)
	a, b := both[0], both[1]
	heard := func() (kinds string) {
		b.say("hello")
		b.send(&msg.Emote{Text: "waves"})
		b.send(&msg.TalkDirect{Target: a.guid, Text: "psst"})
		return strings.Join(outline(a.take()), " ")
	}
	a.send(&msg.ModifyCharacterSquelch{Squelch: true, GUID: b.guid, ChatType: msg.ChatEverything})
	equal(t, "with all squelched", heard(), "")
	a.send(&msg.ModifyCharacterSquelch{Name: "Wanderer 2", ChatType: msg.ChatEmote})
	equal(t, "with all but emotes", heard(), "EmoteText")
	a.send(&msg.ModifyAccountSquelch{Squelch: true, Name: "Wanderer 2"})
	equal(t, "with the account", heard(), "")
}
