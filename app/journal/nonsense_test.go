package journal_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/app/verify"
	"portalscope/world/mangletest"
)

// bug is a bug file in pieces that a test can change.
type bug struct {
	Header journal.Header
	Start  journal.Start
	Inputs []frame.Input
}

func bugFrom(t *testing.T, p *apptest.Play, first int) []byte {
	path := filepath.Join(t.TempDir(), "sound.rec")
	if err := p.Tape().Save(path, p.Tape().Header(), first, p.Latest().Frame); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func takeApart(t *testing.T, data []byte) (b bug) {
	reader, err := recfile.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	b.Header = journal.Header{Config: reader.Header.Config, Sandbox: true, Realtime: true}
	for f, err := reader.Next(); err == nil; f, err = reader.Next() {
		if b.Inputs = append(b.Inputs, f.Input); f.Start != nil {
			if b.Start, err = f.Start.Decode(reader.Header.Config); err != nil {
				t.Fatal(err)
			}
		}
	}
	return b
}

// open returns nil for a file that is refused in an orderly way.
func (b *bug) open(t *testing.T) (path string, p *apptest.Play) {
	options := apptest.Options(t)
	options.Recording = filepath.Join(t.TempDir(), "made.rec")
	w, err := journal.Create(options.Recording, b.Header)
	if err != nil {
		t.Fatal(err)
	}
	w.StartAt(b.Start)
	for i := range b.Inputs {
		w.Add(&b.Inputs[i], 0)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	h, err := host.Open(t.Context(), options)
	if err != nil {
		if strings.Contains(err.Error(), "opening the world panicked") {
			t.Error(err)
		}
		return "", nil
	}
	p = apptest.Adopt(t, h)
	p.MayBreak = true
	return options.Recording, p
}

func TestACheckpointInWhichTimeStandsStillIsReplayed(t *testing.T) {
	p := apptest.Start(t)
	last := p.Run("step 200\njump 1\nstep 10").Frame
	b := takeApart(t, bugFrom(t, p, last))
	for i := range b.Start.Client.Objects.Objects {
		b.Start.Client.Objects.Objects[i].Motion.Tick = 0
	}
	if _, opened := b.open(t); opened.Latest().Frame != last {
		t.Errorf("it ends at frame %d", opened.Latest().Frame)
	}
}

// A bug file comes from a stranger, with a state that no play could have led to. It opens or
// it does not, and then any of its frames can be asked for, verified or played on from.
func TestNonsenseInABugFile(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	p := apptest.Start(t)
	p.MayBreak = true
	from := p.Run("step 200\nfault delay all 3\nfault hide 0x02000001").Frame
	p.Run("jump 1\nstep 20\nsay @telepoi Meeting Hall\narrive")
	sound := bugFrom(t, p, from)
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		b := takeApart(t, sound)
		m.Learn(&b)
		m.Change(&b.Header, m.IntN(2))
		m.Change(&b.Start.Client.State, mangletest.Pick(m, 0, 5, 30))
		m.Change(&b.Start.Client.Objects, mangletest.Pick(m, 0, 5, 30))
		m.Change(&b.Start.Server.Game.Things, mangletest.Pick(m, 0, 5, 30))
		m.Change(&b.Start.Server.Game.Characters, mangletest.Pick(m, 0, 5, 30))
		for i := range b.Inputs {
			if in := &b.Inputs[i]; len(in.Stream) > 0 && m.One(2) {
				m.Change(&in.Stream, 1)
			} else if m.One(5) {
				m.Change(in, 1)
			}
		}
		path, h := b.open(t)
		if h == nil {
			return
		}
		first, last := h.Tape().Span()
		for range 5 {
			h.Show(first + m.IntN(max(1, last-first)))
			h.StepWhilePaused(1)
			h.Update(frame.Hands{Viewport: frame.Size{Width: 640, Height: 480}})
			h.Tape().Summarise(first, last, 50)
			if shown := h.Shown().Frame; shown < first || shown > last {
				t.Errorf("frame %d is shown, of %d to %d", shown, first, last)
			}
		}
		verdict, err := verify.Verifier{Library: p.Library(), When: "flood.void"}.File(t.Context(), path)
		if err == nil && verdict.Why == "" {
			t.Errorf("verify answers %q with no reason", verdict.Answer)
		}
		if err := h.Try("resume here"); err != nil && !h.Replaying() {
			t.Logf("it plays on, but %v", err)
		}
	})
}
