// Package game owns the rules of the sandbox server: characters, objects, movement,
// teleports, chat, items, trade, combat and magic, with game messages as bytes in and out.
//
// It runs on simulated time and reads nothing but DAT records, so the same calls give
// the same messages. Where recordings show what ACE does, it does the same, with
// shorter delays. A Game belongs to one goroutine.
package game

import (
	"errors"
	"time"

	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// Config says which world to run.
type Config struct {
	Library    *land.Library
	Content    *spawn.Content  // nil for a world with only players in it
	Start      *world.Location // where new characters begin; nil for the first starter area
	Iterations *dat.Iterations // what clients' DAT files must have; nil admits any
	Patches    bool            // clients that are behind are patched, and not sent away
	Audit      bool            // count all items round each request, for Astray
}

// Clock is the time since the game's start, from which all its other times count too.
type Clock struct{ Now time.Duration }

// Game is a running world.
type Game struct {
	state    *State // Restore writes over it, so that the parts may point into it
	base     *base
	login    *login
	movement *movement
	*faults
}

// New sets a world up at time zero.
func New(config Config) (*Game, error) {
	if config.Library == nil {
		return nil, errors.New("the sandbox has no DAT files to run on")
	}
	state := &State{}
	b, err := newBase(config, state)
	if err != nil {
		return nil, err
	}
	g := &Game{state: state, base: b}
	for _, f := range g.features(config) {
		f.register(g.base.table)
	}
	g.addNewContent()
	return g, nil
}

// Connect starts a session at the character list. The caller has checked the password,
// and ended any other session of the account.
func (g *Game) Connect(account string) SessionID {
	s := g.base.clients.add(account)
	g.login.welcome(s)
	return s.ID
}

// Disconnect ends a session at once, and takes its character out of the world.
func (g *Game) Disconnect(id SessionID) {
	if s := g.base.clients.session(id); s != nil {
		g.login.leaveWorld(s)
		g.base.clients.remove(s)
	}
}

// Session finds an account's session.
func (g *Game) Session(account string) (SessionID, bool) {
	for _, s := range g.state.Sessions {
		if s.is(account) {
			return s.ID, true
		}
	}
	return 0, false
}

// Sessions lists the sessions, oldest first. The companion's is not among them.
func (g *Game) Sessions() []SessionID {
	linked := slice.Filter(g.state.Sessions, func(s *Session) bool { return !s.Unlinked })
	return slice.Map(linked, func(s *Session) SessionID { return s.ID })
}

// ReceiveTogether acts on the messages that came from a client within one step. Like ACE,
// it looks only at the last of their positions.
func (g *Game) ReceiveTogether(id SessionID, messages [][]byte) {
	last := len(messages) - 1
	for last > 0 && !isReport(messages[last]) {
		last--
	}
	for i, data := range messages {
		g.movement.overtaken = i < last
		g.Receive(id, data)
	}
}

func isReport(data []byte) bool {
	m, _ := msg.Decode(msg.C2S, data)
	_, _, ok := rulebook.Reported(m)
	return ok
}

// InWorld reports whether a session has a character there that is not leaving.
func (g *Game) InWorld(id SessionID) bool {
	s := g.base.clients.session(id)
	return s != nil && s.Player != nil && !g.base.player(s).awaits(finishLogOff)
}

// LogOffForSpeed does what ACE does to a client whose clock seems to run wrong.
func (g *Game) LogOffForSpeed(id SessionID) {
	if g.InWorld(id) {
		p := g.base.player(g.base.clients.session(id))
		p.say(rulebook.SpeedError)
		g.login.logOff(p)
	}
}

// Receive acts on one message from a client. What it cannot read or has no use for is counted.
func (g *Game) Receive(id SessionID, data []byte) {
	s := g.base.clients.session(id)
	if s == nil || s.Booted {
		return
	}
	m, err := msg.Decode(msg.C2S, data)
	if err != nil || rulebook.EndsBadly(m) {
		g.state.Stats.Malformed++
		return
	}
	t := g.base.table
	handled := t.anyTime.run(s, m)
	if !handled && s.Player == nil {
		handled = t.atCharacterList.run(s, m)
	} else if !handled && !g.base.player(s).awaits(finishLogOff) {
		p := g.base.player(s)
		g.base.audit.request(p, m, func() { handled = t.inWorld.run(p, m) })
	}
	if !handled {
		g.state.Stats.Ignored++
	}
}

// Step lets time pass.
func (g *Game) Step(dt time.Duration) {
	g.state.Now += max(dt, 0)
	for task := range g.base.tasks.due {
		g.base.audit.job(task.Job, func() { g.run(task) })
	}
	for _, step := range g.base.table.steps {
		step()
	}
}

// run passes over a job that nothing does, which a damaged checkpoint may name.
func (g *Game) run(task Task) {
	b := g.base
	thing, t := b.things.find(task.Object)
	if job := b.table.thingJobs[task.Job]; job != nil && thing != nil {
		job(thing, t)
	}
	s := b.clients.session(task.Session)
	if job := b.table.jobs[task.Job]; job != nil && s != nil && s.Player != nil {
		job(b.player(s))
	}
}

// Drain hands over the messages that wait for a client, in order. The caller
// must not change them. After an AccountBoot it should end the session.
func (g *Game) Drain(id SessionID) [][]byte {
	s := g.base.clients.session(id)
	if s == nil {
		return nil
	}
	out := s.Outbox
	s.Outbox = nil
	return out
}
