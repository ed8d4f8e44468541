package game

import (
	"cmp"
	"slices"
	"time"

	"portalscope/world"
)

// Schedule is what the game will do later.
type Schedule struct{ Tasks []Task }

// Task is something that the game will do later, for a session or to an object.
type Task struct {
	At      time.Duration
	Job     Job
	Session SessionID
	Object  world.ObjectID
}

func (t Task) isFor(s *Session, jobs []Job) bool {
	return t.Session == s.ID && slices.Contains(jobs, t.Job)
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

	shutDoor
	landBlow
	leaveCorpse
	reappear
	impact
	decay
	remove

	finishExchange
	endCooldown
	drainMana
	greetMember
)

type tasks struct {
	*Clock
	*Schedule
}

func (ts *tasks) add(delay time.Duration, t Task) {
	t.At = ts.Now + delay
	ts.Tasks = append(ts.Tasks, t)
}

// later schedules a job for a thing.
func (ts *tasks) later(delay time.Duration, job Job, id world.ObjectID) {
	ts.add(delay, Task{Job: job, Object: id})
}

func (ts *tasks) drop(match func(Task) bool) { ts.Tasks = slices.DeleteFunc(ts.Tasks, match) }

// due takes out the tasks whose time has come, the earliest first. It searches afresh each
// time, since a task may cancel others.
func (ts *tasks) due(yield func(Task) bool) {
	for len(ts.Tasks) > 0 {
		first := slices.MinFunc(ts.Tasks, func(a, b Task) int { return cmp.Compare(a.At, b.At) })
		if first.At > ts.Now {
			return
		}
		i := slices.Index(ts.Tasks, first)
		ts.Tasks = slices.Delete(ts.Tasks, i, i+1)
		if !yield(first) {
			return
		}
	}
}
