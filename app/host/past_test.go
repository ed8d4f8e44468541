package host_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/world/entity"
	"portalscope/world/mangletest"
	"portalscope/world/worldtest"
)

// witness remembers how checkpoints and snapshots looked when they were new.
type witness struct {
	starts    map[*journal.Start]*recfile.StoredStart
	snapshots map[*frame.Snapshot][sha256.Size]byte
}

func fingerprint(s *frame.Snapshot) [sha256.Size]byte {
	bare := *s
	bare.View, bare.Server.Messages = frame.View{}, nil // built things, and a log that the checkpoints cover
	return sha256.Sum256(fmt.Append(nil, bare))
}

func (w *witness) see(t *testing.T, p *apptest.Play) {
	now := p.Latest()
	if now.Frame%45 == 0 || len(p.Tape().Input(now.Frame).Commands) > 0 {
		start := p.Now()
		w.starts[&start], w.snapshots[now] = start.Store(), fingerprint(now)
	}
	if now.Frame%180 == 1 { // the tape's own, which going back in time restores from
		rewind, err := p.Tape().Rewind(t.Context(), now.Frame)
		must(t, err)
		w.starts[&rewind.Start] = rewind.Start.Store()
	}
}

func (w *witness) testify(t *testing.T) {
	for start, then := range w.starts {
		for name, part := range start.Store().Parts {
			if !bytes.Equal(part.Data, then.Parts[name].Data) {
				t.Fatalf("%q of the checkpoint after frame %d changed as play went on", name, then.Frame)
			}
		}
	}
	for snapshot, then := range w.snapshots {
		if fingerprint(snapshot) != then {
			t.Fatalf("the snapshot of frame %d changed as play went on", snapshot.Frame)
		}
	}
}

func watch(t *testing.T) (*apptest.Play, *witness) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	p := apptest.Start(t)
	w := &witness{map[*journal.Start]*recfile.StoredStart{}, map[*frame.Snapshot][sha256.Size]byte{}}
	p.Each, p.MayBreak = func(*frame.Snapshot) { w.see(t, p) }, true
	return p, w
}

func TestThePastNeverChangesInAWholeRound(t *testing.T) {
	round, err := os.ReadFile(filepath.Join(worldtest.Root(t), "docs", "scripts", "play.txt"))
	must(t, err)
	p, w := watch(t)
	p.Run("logoff\n%s", round)
	w.testify(t)
}

func TestThePastNeverChangesInRandomRuns(t *testing.T) {
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		p, w := watch(t)
		lines, words := p.Lines(m.Rand), p.Words()
		for range 3 {
			for _, i := range m.Perm(len(words)) {
				p.Offer(lines.For(words[i]))
				if p.Shown() != p.Latest() {
					p.Offer("resume here")
				}
				hands := frame.Hands{Controls: entity.Controls{Forward: m.One(8), TurnLeft: m.One(8)}}
				for range 1 + m.IntN(30) {
					p.Each(p.Step(host.FrameTime, hands))
				}
				if p.Latest().Login.Stage == frame.Choosing && m.One(3) {
					p.Offer("enter Wanderer")
				}
			}
		}
		w.testify(t)
	})
}

func TestGoingBackGivesBackWhatWasDropped(t *testing.T) {
	p := apptest.Start(t)
	p.Run(`step 200
expect carried("Apple") == 5
drop 2 Apple
step 60
seek 190
resume here
logoff
enter Wanderer
step 200
expect carried("Apple") == 5`)
}

func heapInUse() int {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}

// Whatever the tape says that it holds, the heap is asked.
func TestTheTapeHoldsNoMoreThanItSays(t *testing.T) {
	options := apptest.Options(t)
	options.Settings = frame.DefaultSettings()
	p := apptest.Open(t, options)
	p.Enter()
	for n := range 7200 {
		p.Step(host.FrameTime, frame.Hands{Controls: entity.Controls{Forward: true, TurnLeft: n%90 < 45, Jump: n%50 == 0}})
	}
	tape := p.Tape()
	said, before := tape.Bytes(), heapInUse()
	tape.Limit = 0
	tape.BeginAt(p.Now())
	said = (said - tape.Bytes()) * 4 / 7 // less the collector's share
	if freed := before - heapInUse(); freed > said || freed < said/3 {
		t.Errorf("it let go of %d bytes by its own count, and of %d by the heap's", said, freed)
	}
	runtime.KeepAlive(p)
}

func TestGoingBackIntoAFadeShowsTheWorldThatWasLeft(t *testing.T) {
	p := apptest.Start(t)
	p.Run("wait frame == 170\nteleport 0x01250126 [30 -60 0]\narrive\nstep 200")
	for number := 185; number > 174; number-- { // past a checkpoint of the tape, and one of the cursor
		s := p.Frame(number)
		if s.Teleport.Cover != frame.WorldFadeOut || s.View.Blocks.Block(s.View.Camera.Cell.Landblock()) == nil {
			t.Errorf("frame %d has the cover at %s, and %d landblocks", number, s.Teleport.Cover, s.View.Blocks.Len())
		}
	}
}
