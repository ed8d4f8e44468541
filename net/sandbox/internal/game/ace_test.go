package game_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/spawn"
	"portalscope/world/worldtest"
)

// recording is one of ACE's connections, and the world that it shows.
type recording struct {
	asked   []request
	answers []msg.Message
	player  world.ObjectID
	start   world.Location
	content spawn.Content
	names   map[world.ObjectID]string
	other   string           // the name of a character of another account, which is in the world
	arrived []world.Location // the destination of each teleport
}

type request struct {
	at time.Duration
	m  msg.Message
}

func record(t *testing.T, name string) *recording {
	all, err := capture.ReadFile(worldtest.Conformance(t, "wire", name+".pcap"))
	if err != nil {
		t.Fatal(err)
	}
	// Small messages overtake large ones on the wire.
	slices.SortStableFunc(all, func(a, b capture.Message) int { return int(a.Sequence) - int(b.Sequence) })
	r := &recording{names: map[world.ObjectID]string{}}
	for _, c := range all {
		if c.Dir == msg.C2S {
			if m, err := msg.Decode(msg.C2S, c.Data); err == nil {
				r.asked = append(r.asked, request{c.Time, m})
			}
			continue
		}
		m, err := msg.Decode(msg.S2C, c.Data)
		if err != nil {
			t.Fatal(err)
		}
		r.answers = append(r.answers, m)
		r.learn(m)
	}
	return r
}

func (r *recording) learn(m msg.Message) {
	switch m := m.(type) {
	case *msg.PlayerCreate:
		r.player = m.GUID
	case *msg.UpdatePosition:
		if m.GUID == r.player && int(m.TeleportSeq) > len(r.arrived) {
			r.arrived = append(r.arrived, world.Location{Position: m.Position, HasHeight: true})
		}
	case *msg.ObjectCreate:
		where := world.Location{Position: m.Position, HasHeight: true}
		if m.GUID == r.player && r.start.Cell == 0 {
			r.start = where
		}
		kind := map[msg.DescriptionFlags]spawn.Kind{0x40014: spawn.Portal, 0x4014: spawn.Lifestone, 0x1014: spawn.Door, 0x4: spawn.NPC}[m.DescriptionFlags]
		if _, seen := r.names[m.GUID]; kind != "" && !seen {
			r.names[m.GUID] = m.Name
			model := spawn.Model{Setup: dat.ID(m.Setup), MotionTable: dat.ID(m.MotionTable)}
			r.content.Objects = append(r.content.Objects, spawn.Object{Name: m.Name, Kind: kind, Model: model, Location: where, Greeting: "Hello."})
		}
	}
}

// replay says to the sandbox what was said to ACE, at the same times.
func (r *recording) replay(t *testing.T) (*client, []msg.Message) {
	g := startGame(t, game.Config{Library: conformanceLibrary(t), Start: &r.start, Content: &r.content})
	if r.other != "" {
		other := connect(t, g, "another")
		other.send(&msg.CharacterEnterWorld{GUID: only[*msg.CharacterCreateResponse](t, other.send(creation(r.other))).GUID})
	}
	account := every[*msg.CharacterList](r.answers)[0].Account
	c := &client{t: t, g: g, id: g.Connect(account), objects: map[string]world.ObjectID{}}
	answers := c.take()
	translate := func(ids ...*world.ObjectID) {
		for _, id := range ids {
			*id = c.objects[r.names[*id]]
		}
	}
	var now time.Duration
	for _, request := range r.asked {
		for ; now < request.at; now += frame {
			answers = append(answers, c.wait(frame)...)
		}
		switch m := request.m.(type) {
		case *msg.CharacterEnterWorld:
			c.guid = every[*msg.CharacterCreateResponse](slices.DeleteFunc(slices.Clone(answers), refusedCreation))[0].GUID
			m.GUID = c.guid
		case *msg.Use:
			translate(&m.GUID)
		case *msg.IdentifyObject:
			translate(&m.GUID)
		case *msg.QueryHealth:
			translate(&m.GUID)
		case *msg.TargetedMeleeAttack:
			translate(&m.Target)
		case *msg.PutItemInContainer:
			translate(&m.Item, &m.Container)
		case *msg.StackableSplitToContainer:
			translate(&m.Item, &m.Container)
		case *msg.GetAndWieldItem:
			translate(&m.Item)
		case *msg.DropItem:
			translate(&m.Item)
		}
		answers = append(answers, c.send(request.m)...)
	}
	return c, append(answers, c.wait(2*time.Second)...)
}

func refusedCreation(m msg.Message) bool {
	response, ok := m.(*msg.CharacterCreateResponse)
	return ok && response.Response != msg.CreateOK
}

// story is what a client learns about its own player, without what the sandbox has no
// part of: inventory, chat rooms, vitals, and the server's own words.
func story(all []msg.Message) (lines []string) {
	var player world.ObjectID
	var teleport msg.Seq
	echoing := true
	for _, m := range all {
		line := outline([]msg.Message{m})[0]
		if create, ok := m.(*msg.PlayerCreate); ok {
			player = create.GUID
		}
		if subject, ok := msg.Subject(msg.Encode(m)); ok && subject != player {
			continue
		}
		switch m := m.(type) {
		case *msg.ObjectCreate:
			line += fmt.Sprintf(" %X %+v", uint32(m.State), m.Sequences)
		case *msg.PlayerDescription:
			line += fmt.Sprint(" event ", m.Order)
		case *msg.PlayerTeleport:
			teleport, echoing = m.TeleportSeq, false
		case *msg.SetState:
			line += fmt.Sprint(" #", m.StateSeq)
			echoing = m.State&msg.StateHidden == 0
		case *msg.UpdateMotion:
			line += fmt.Sprint(" #", m.MovementSeq, m.ServerControlSeq, m.Autonomous, m.Stance, m.Forward, m.Sidestep, m.Turn, m.Params)
			for _, action := range m.Actions {
				line += fmt.Sprint(" ", action.Command)
			}
		case *msg.UpdatePosition:
			// ACE makes one echo of reports that reach it in the same tick.
			if echoing && m.TeleportSeq == teleport {
				line = "echoes"
			} else {
				line += " " + m.Position.Cell.String()
			}
			if line == "echoes" && lines[len(lines)-1] == line {
				continue
			}
		case *msg.DDDInterrogation, *msg.DDDEnd, *msg.CharacterList, *msg.ServerName, *msg.CharacterEnterWorldServerReady, *msg.CharacterCreateResponse,
			*msg.CharacterTitle, *msg.FriendsListUpdate, *msg.PlayerCreate, *msg.CharacterLogOff,
			*msg.WeenieError, *msg.VectorUpdate, *msg.Sound, *msg.UseDone, *msg.Tell, *msg.PingResponse:
		default:
			continue
		}
		lines = append(lines, line)
	}
	return lines
}

func (r *recording) compare(t *testing.T) game.Stats {
	t.Helper()
	c, answers := r.replay(t)
	if diff := cmp.Diff(story(r.answers), story(answers)); diff != "" {
		t.Errorf("-ACE +sandbox:\n%s", diff)
	}
	return c.g.Stats()
}

func TestConformanceLoginFollowsACE(t *testing.T) {
	r := record(t, "login")
	for _, q := range slices.Backward(r.asked) {
		if m, ok := q.m.(*msg.CharacterCreate); ok {
			r.other = m.Name
		}
	}
	if stats := r.compare(t); stats.Refusals > 0 {
		t.Errorf("refused %+v", stats.Last)
	}
}

func TestConformanceTeleportsFollowACE(t *testing.T) {
	r := record(t, "teleport")
	// In this recording the first teleport is by the town's portal, the third is to the
	// marketplace and the fifth is by the hall's portal.
	for i := range r.content.Objects {
		if o := &r.content.Objects[i]; o.Kind == spawn.Portal && o.Location.Cell.Outdoors() {
			o.Destination = &r.arrived[0]
		} else if o.Kind == spawn.Portal {
			o.Destination = &r.arrived[4]
		}
	}
	r.content.Recalls = map[spawn.Recall]world.Location{spawn.RecallMarketplace: r.arrived[2]}
	// The sandbox does not bar new characters from recalling.
	barred := slices.IndexFunc(r.asked, func(q request) bool { _, ok := q.m.(*msg.RecallRequest); return ok })
	r.asked = slices.Delete(r.asked, barred, barred+1)
	r.answers = slices.DeleteFunc(r.answers, func(m msg.Message) bool { e, ok := m.(*msg.WeenieError); return ok && e.Code == msg.RecallsBarred })
	// Whether ACE ends the use of a portal before or after the teleport is a race, and the recording has both.
	lines := outline(r.answers)
	entered := slices.Index(lines, "PlayerTeleport:6") - 1
	done := entered + slices.Index(lines[entered:], "UseDone")
	r.answers = slices.Insert(slices.Delete(r.answers, done, done+1), entered, msg.Message(&msg.UseDone{}))
	if stats := r.compare(t); stats.Refusals > 0 {
		t.Errorf("refused %d, last %+v", stats.Refusals, stats.Last)
	}
}

func TestConformanceMistakesAreTreatedAsACEDoes(t *testing.T) {
	r := record(t, "mistakes")
	if stats := r.compare(t); stats.Refusals != 4 || stats.Reasons[game.TooFar] != 3 || stats.Reasons[game.NoSuchCell] != 1 {
		t.Errorf("got %+v, want three moves too far and one to a missing room", stats)
	}
	_, answers := r.replay(t)
	creations := func(all []msg.Message) (names []string) {
		for _, m := range every[*msg.ObjectCreate](all) {
			if slices.ContainsFunc(r.content.Objects, func(o spawn.Object) bool { return o.Name == m.Name }) {
				names = append(names, m.Name)
			}
		}
		slices.Sort(names)
		return names
	}
	if diff := cmp.Diff(creations(r.answers), creations(answers)); diff != "" {
		t.Errorf("objects created, -ACE +sandbox:\n%s", diff)
	}
}
