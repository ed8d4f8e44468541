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

// Job says what a Task does.
type Job uint8

const (
	finishRecall Job = iota
	finishLogOff
	finishLinking
	respawn
	giveUpApproach
	giveUpTeleport
	shutDoor
)

// after schedules a job for a session, in place of an earlier one of the same kind.
func (g *Game) after(delay time.Duration, s *Session, job Job) {
	g.cancel(s, job)
	g.state.Tasks = append(g.state.Tasks, Task{At: g.state.Now + delay, Job: job, Session: s.ID})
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
	if task.Job == shutDoor {
		if door, _ := g.thing(task.Object); door != nil {
			g.setState(&door.Body, door.State&^msg.StateEthereal)
		}
		return
	}
	s := g.session(task.Session)
	if s == nil || s.Player == nil {
		return
	}
	switch task.Job {
	case finishRecall:
		g.finishRecall(s)
	case finishLogOff:
		g.finishLogOff(s)
	case finishLinking:
		g.finishLinking(s)
	case respawn:
		g.respawn(s)
	case giveUpApproach:
		g.stopApproaching(s)
	case giveUpTeleport:
		g.logOff(s)
	}
}
