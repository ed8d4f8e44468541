package game

import (
	"slices"
	"time"

	"portalscope/net/msg"
	"portalscope/world"
)

// Task is something that the game will do later, for a session or to an object.
type Task struct {
	At      time.Duration
	Job     Job
	Session SessionID
	Object  world.ObjectID
}

// Job says what a Task does. Checkpoints store its number, so a new one goes last.
type Job uint8

const (
	finishRecall Job = iota
	finishLogOff
	finishLinking
	respawn
	giveUpApproach
	giveUpTeleport
	finishStooping
	beginAttack
	strike
	finishAttack
	repeatAttack
	beginCasting
	finishCasting
	recoil
	expire
	rest
	withdrawQuestion
	openShop

	// From here to remove, they are done to an object.
	shutDoor
	landBlow
	leaveCorpse
	reappear
	impact
	decay
	remove
)

// after schedules a job for a session, in place of an earlier one of the same kind.
func (g *Game) after(delay time.Duration, s *Session, job Job) {
	g.cancel(s, job)
	g.state.Tasks = append(g.state.Tasks, Task{At: g.state.Now + delay, Job: job, Session: s.ID})
}

// later schedules a job for an object.
func (g *Game) later(delay time.Duration, job Job, object world.ObjectID) {
	g.state.Tasks = append(g.state.Tasks, Task{At: g.state.Now + delay, Job: job, Object: object})
}

func (g *Game) awaits(s *Session, job Job) bool {
	return slices.ContainsFunc(g.state.Tasks, func(t Task) bool { return t.Session == s.ID && t.Job == job })
}

func (g *Game) cancel(s *Session, job Job) {
	g.dropTasks(func(t Task) bool { return t.Session == s.ID && t.Job == job })
}

func (g *Game) dropTasks(match func(Task) bool) {
	g.state.Tasks = slices.DeleteFunc(g.state.Tasks, match)
}

// runDueTasks takes the earliest first. It searches afresh each time, since a task may cancel others.
func (g *Game) runDueTasks() {
	for len(g.state.Tasks) > 0 {
		first := 0
		for i, t := range g.state.Tasks {
			if t.At < g.state.Tasks[first].At {
				first = i
			}
		}
		task := g.state.Tasks[first]
		if task.At > g.state.Now {
			return
		}
		g.state.Tasks = slices.Delete(g.state.Tasks, first, first+1)
		g.run(task)
	}
}

func (g *Game) run(task Task) {
	if thing, t := g.thing(task.Object); thing != nil {
		g.doTo(thing, t, task.Job)
	} else if s := g.session(task.Session); s != nil && s.Player != nil {
		g.hero(s).do(task.Job)
	}
}

func (g *Game) doTo(thing *Thing, t *template, job Job) {
	switch job {
	case shutDoor:
		g.setState(&thing.Body, thing.State&^msg.StateEthereal)
	case landBlow:
		g.landBlow(thing, t)
	case leaveCorpse:
		g.replaceWithCorpse(thing, t)
	case reappear:
		g.reappear(thing, t)
	case impact:
		g.impact(g.loose(thing.ID))
	case decay:
		g.effect(&thing.Body, effectDestroy)
		g.later(time.Second, remove, thing.ID)
	case remove:
		g.destroy(g.loose(thing.ID))
	}
}

func (h hero) do(job Job) {
	switch job {
	case finishRecall:
		h.finishRecall(h.s)
	case finishLogOff:
		h.finishLogOff(h.s)
	case finishLinking:
		h.finishLinking(h.s)
	case respawn:
		h.respawn()
	case giveUpApproach:
		h.stopApproaching(h.s)
	case giveUpTeleport:
		h.logOff(h.s)
	case finishStooping:
		h.finishStooping()
	case beginAttack:
		h.windUp(false)
	case strike:
		h.strike()
	case finishAttack:
		h.finishAttack()
	case repeatAttack:
		h.windUp(true)
	case beginCasting:
		h.beginCasting()
	case finishCasting:
		h.finishCasting()
	case recoil:
		h.s.send(&msg.UseDone{})
	case expire:
		h.expire()
	case openShop:
		h.openShop()
	case rest:
		h.rest()
	case withdrawQuestion:
		h.withdrawQuestion()
	}
}
