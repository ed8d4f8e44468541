package game_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"portalscope/net/msg"
	"portalscope/net/sandbox/internal/game"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
	"portalscope/world/worldtest"
)

const (
	town    = "0xA9B40019 [84 7 94]"
	hall    = "0x01250126 [30 -60 0]"
	vital   = "PrivateUpdateAttribute2ndLevel "
	integer = "PrivateUpdatePropertyInt "
	frame   = 50 * time.Millisecond
)

// sample is opened once, so that the tests share what it has built.
var sample *land.Library

func library(t testing.TB) *land.Library {
	t.Helper()
	if sample == nil {
		sample = libraryIn(t, sampletest.Dir(t))
	}
	return sample
}

func conformanceLibrary(t testing.TB) *land.Library {
	t.Helper()
	lib := libraryIn(t, worldtest.Conformance(t, "world"))
	t.Cleanup(func() { lib.Set().Close() })
	return lib
}

func libraryIn(t testing.TB, dir string) *land.Library {
	t.Helper()
	set, err := dat.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	lib, err := land.NewLibrary(set, land.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

func at(text string) world.Location {
	l, err := world.ParseLocation(text)
	if err != nil {
		panic(err)
	}
	return l
}

func object(kind spawn.Kind, where string) spawn.Object {
	return spawn.Object{Name: string(kind), Kind: kind, Location: at(where), Model: spawn.Model{Setup: 0x02000001, MotionTable: 0x09000001}}
}

func portal(where, to string) spawn.Object {
	o := object(spawn.Portal, where)
	o.Destination = new(at(to))
	return o
}

func newGame(t testing.TB, objects ...spawn.Object) *game.Game {
	t.Helper()
	return startGame(t, game.Config{Start: new(at(town)), Content: &spawn.Content{Objects: objects}})
}

func startGame(t testing.TB, config game.Config) *game.Game {
	t.Helper()
	if config.Library == nil {
		config.Library = library(t)
	}
	config.Audit = true
	g, err := game.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if g.Astray() != "" {
			t.Error(g.Astray())
		}
	})
	return g
}

// creation asks for the plainest character that CharGen allows.
func creation(name string) *msg.CharacterCreate {
	return &msg.CharacterCreate{
		Name: name, Heritage: 1, Gender: 1, Skills: make([]msg.Training, msg.NumSkills),
		Strength: 10, Endurance: 10, Coordination: 10, Quickness: 10, Focus: 10, Self: 10,
	}
}

// client is the least that plays by the protocol.
type client struct {
	t       testing.TB
	g       *game.Game
	id      game.SessionID
	account string
	guid    world.ObjectID
	report  msg.Report
	objects map[string]world.ObjectID
}

func connect(t testing.TB, g *game.Game, account string) *client {
	c := &client{t: t, g: g, id: g.Connect(account), account: account, objects: map[string]world.ObjectID{}}
	c.guid = only[*msg.CharacterList](t, c.take()).Characters[0].GUID
	return c
}

// join connects, enters the world and materialises.
func join(t testing.TB, g *game.Game, account string) *client {
	c := connect(t, g, account)
	c.send(&msg.CharacterEnterWorld{GUID: c.guid})
	c.settle()
	return c
}

// settle ends a transit where the server put the player.
func (c *client) settle() {
	c.send(&msg.LoginComplete{})
	c.send(&msg.AutonomousPosition{Report: c.report, Contact: true})
}

func (c *client) take() (all []msg.Message) {
	for _, data := range c.g.Drain(c.id) {
		m, err := msg.Decode(msg.S2C, data)
		if err != nil {
			c.t.Fatal(err)
		}
		switch m := m.(type) {
		case *msg.ObjectCreate:
			if c.objects[m.Name] = m.GUID; m.GUID == c.guid {
				c.report = msg.Report{Position: m.Position, TeleportSeq: m.Sequences.Teleport}
			}
		case *msg.UpdatePosition:
			if m.GUID == c.guid {
				c.report = msg.Report{Position: m.Position, TeleportSeq: m.TeleportSeq}
			}
		}
		all = append(all, m)
	}
	return all
}

// send fills in the account where a message has none.
func (c *client) send(m msg.Message) []msg.Message {
	switch m := m.(type) {
	case *msg.CharacterCreate:
		m.Account = cmp.Or(m.Account, c.account)
	case *msg.CharacterDeleteRequest:
		m.Account = cmp.Or(m.Account, c.account)
	case *msg.CharacterEnterWorld:
		m.Account = cmp.Or(m.Account, c.account)
	}
	c.g.Receive(c.id, msg.Encode(m))
	return c.take()
}

func (c *client) say(text string) []msg.Message { return c.send(&msg.Talk{Text: text}) }

func (c *client) use(name string) []msg.Message { return c.send(&msg.Use{GUID: c.objects[name]}) }

func (c *client) moveTo(p world.Position) []msg.Message {
	report := c.report
	report.Position = p
	return c.send(&msg.AutonomousPosition{Report: report, Contact: true})
}

func (c *client) walk(where string) []msg.Message { return c.moveTo(at(where).Position) }

func (c *client) wait(d time.Duration) []msg.Message {
	for ; d > 0; d -= frame {
		c.g.Step(frame)
	}
	return c.take()
}

func (c *client) expectAt(where string) {
	c.t.Helper()
	if got, want := c.report.Position, at(where).Position; got.Cell != want.Cell || got.OffsetTo(want).Len() > 0.01 {
		c.t.Errorf("the player is at %v, want %s", got, where)
	}
}

func every[T msg.Message](all []msg.Message) (found []T) {
	for _, m := range all {
		if m, ok := m.(T); ok {
			found = append(found, m)
		}
	}
	return found
}

func only[T msg.Message](t testing.TB, all []msg.Message) T {
	t.Helper()
	found := every[T](all)
	if len(found) != 1 {
		t.Fatalf("want one %T among %v", *new(T), outline(all))
	}
	return found[0]
}

// outline gives each message's name and what matters most in it.
func outline(all []msg.Message) []string {
	lines := make([]string, len(all))
	for i, m := range all {
		lines[i] = msg.Name(msg.S2C, msg.Encode(m))
		switch m := m.(type) {
		case *msg.SetState:
			lines[i] += fmt.Sprintf(":%X", uint32(m.State))
		case *msg.PlayerTeleport:
			lines[i] += fmt.Sprint(":", m.TeleportSeq)
		case *msg.UpdatePosition:
			lines[i] += fmt.Sprint(":", m.TeleportSeq)
		case *msg.UpdateMotion:
			lines[i] += fmt.Sprint(":", m.Type)
		case *msg.WeenieError:
			lines[i] += fmt.Sprintf(":%X", uint32(m.Code))
		case *msg.CharacterError:
			lines[i] += fmt.Sprintf(":%X", uint32(m.Code))
		}
	}
	return lines
}

func expect(t testing.TB, all []msg.Message, want string) {
	t.Helper()
	if got := outline(all); !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("\n got %v\nwant [%s]", got, want)
	}
}
