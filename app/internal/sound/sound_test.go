package sound

import (
	"testing"
	"testing/synctest"
	"time"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/world/dat"
)

func TestFollowHearsEachPlayedFrameOnce(t *testing.T) {
	var history []*frame.Snapshot
	for n := range 200 {
		s := standing()
		s.Frame, s.Time, s.Sounds = n, time.Duration(n)*tick, []play.Cue{waveAt(blip, spot(0, 0))}
		history = append(history, &s)
	}
	synctest.Test(t, func(t *testing.T) {
		p := newPlayer(newShelf(), &dat.Region{})
		defer p.Close()
		p.SetVolumes(full)
		follow := func(what string, n int, blips int16) {
			t.Helper()
			p.Follow(history[n], history[5:])
			synctest.Wait()
			out := make([]int16, Rate)
			if p.Mix(out); out[0] != 1000*blips {
				t.Errorf("%s: the first sample is %d, want %d blips", what, out[0], blips)
			}
		}
		follow("the first frame", 10, 0)
		follow("the next", 11, 1)
		follow("the same again", 11, 0)
		follow("a window slower than the recording", 14, 3)
		follow("a jump ahead", 150, 0)
		follow("a jump back", 20, 0)
		follow("playing on", 21, 1)
		p.Hush()
		follow("after a pause in which play went on", 30, 0)
		follow("before the history", 1, 0)
		follow("into it", 6, 0)
	})
}

// stuck is a disk that does not answer until it is told to, and then fails badly.
type stuck struct {
	*shelf
	answer chan struct{}
}

func (s stuck) Wave(dat.ID) (*dat.Wave, error) {
	<-s.answer
	panic("on fire")
}

func TestFollowOutlivesItsReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := stuck{newShelf(), make(chan struct{})}
		p := newPlayer(disk, &dat.Region{})
		for n := range 3 * backlog {
			s := standing()
			s.Frame, s.Sounds = n, []play.Cue{waveAt(blip, spot(0, 0))}
			p.Follow(&s, nil)
		}
		close(disk.answer)
		p.Close()
		if got := p.TakeProblems(); len(got) != 1 || got[0] != "Sound has stopped after an internal error: on fire." {
			t.Errorf("problems: %q", got)
		}
	})
}
