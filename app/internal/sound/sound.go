package sound

import (
	"fmt"
	"math/rand/v2"
	"sync"

	"portalscope/app/frame"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// Rate is how many pairs of samples Mix makes for a second.
const Rate = 48_000

// backlog is how many frames may wait to be heard.
const backlog = 64

// Volumes are percentages. Master scales the others.
type Volumes struct{ Master, Effects, Ambience, Interface int }

// Player is the sound of one world. It reads and decodes on a goroutine of its own.
// Mix may be called from any goroutine, and the other methods from one.
type Player struct {
	mixer    mixer
	events   chan event
	problems chan string
	working  sync.WaitGroup
	last     *frame.Snapshot // nil while silent
}

// event is a frame to hear, or a sound of the interface. With neither it stands for silence.
type event struct {
	frame *frame.Snapshot
	key   uint32
}

// NewPlayer returns a player with every volume at 0. Close it before the library's files.
func NewPlayer(library *land.Library) *Player { return newPlayer(library.Set(), library.Region()) }

func newPlayer(from records, region *dat.Region) *Player {
	p := &Player{events: make(chan event, backlog), problems: make(chan string, maxReported+1)}
	p.working.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				p.problems <- fmt.Sprintf("Sound has stopped after an internal error: %v.", cause)
			}
		}()
		d := newDirector(from, region, &p.mixer, func(problem string) { p.problems <- problem }, rand.Uint64())
		for e := range p.events {
			switch {
			case e.frame != nil:
				d.hear(e.frame)
			case e.key != 0:
				d.notify(e.key)
			default:
				d.hush()
			}
		}
	})
	return p
}

// SetVolumes takes effect at once, also on what is playing.
func (p *Player) SetVolumes(v Volumes) { p.mixer.setVolumes(v) }

// Follow plays the frames up to shown that have not been heard. History is a run of
// frames that holds any which came between. After a jump in time, or Hush, what lay
// between is never played. Follow does not wait.
func (p *Player) Follow(shown *frame.Snapshot, history []*frame.Snapshot) {
	if p.last != nil && shown.Frame == p.last.Frame {
		return
	}
	if p.last != nil && len(history) > 0 && shown.Frame > p.last.Frame && shown.Time-p.last.Time <= longestFrame {
		from, to := p.last.Frame+1-history[0].Frame, shown.Frame-history[0].Frame
		if from >= 0 && to <= len(history) {
			for _, s := range history[from:to] {
				p.send(event{frame: s})
			}
		}
	}
	p.last = shown
	p.send(event{frame: shown})
}

// Notify plays an entry of the interface's sound table, such as a button's, which belongs to no frame.
func (p *Player) Notify(key uint32) { p.send(event{key: key}) }

// Hush ends every sound, as for a pause.
func (p *Player) Hush() {
	if p.last != nil && p.send(event{}) {
		p.last = nil
	}
}

// send drops a frame rather than wait. The director sees the gap, and starts afresh.
func (p *Player) send(e event) bool {
	select {
	case p.events <- e:
		return true
	default:
		return false
	}
}

// Mix fills out with the next samples, left and right by turns.
func (p *Player) Mix(out []int16) { p.mixer.mix(out) }

// TakeProblems returns a sentence for each record found faulty since the last call.
func (p *Player) TakeProblems() (sentences []string) {
	for len(p.problems) > 0 {
		sentences = append(sentences, <-p.problems)
	}
	return sentences
}

// Close stops the player's reading. Only Mix and TakeProblems may be called afterwards.
func (p *Player) Close() {
	close(p.events)
	p.working.Wait()
	p.mixer.stop(effectsBus, ambienceBus, interfaceBus, tunnelBus)
}
