package journal_test

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/world/mangletest"
)

var packer, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))

// fileOf gives gob values the signature, packing and checksum that would stop a fuzzer at the door.
func fileOf(values []byte) []byte {
	chunk := packer.EncodeAll(values, nil)
	file, _ := binary.Append([]byte("Portalscope recording\n"), binary.LittleEndian, []uint32{1, uint32(len(chunk)), crc32.ChecksumIEEE(chunk)})
	return append(file, chunk...)
}

func valuesOf(t testing.TB, header journal.Header, records []journal.Record) []byte {
	var values bytes.Buffer
	encoder := gob.NewEncoder(&values)
	err := encoder.Encode(header)
	for i := 0; i < len(records) && err == nil; i++ {
		err = encoder.Encode(records[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return values.Bytes()
}

func recordsIn(t testing.TB, path string) (header journal.Header, records []journal.Record) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := journal.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	for next, err := reader.NextRecord(); err == nil; next, err = reader.NextRecord() {
		records = append(records, next)
	}
	return reader.Header, records
}

func FuzzReader(f *testing.F) {
	header, records := recordsIn(f, "testdata/version1.rec")
	values := valuesOf(f, header, records[:4])
	f.Add(values, true)
	f.Add(valuesOf(f, header, []journal.Record{{Commands: make([]frame.Command, 500)}}), true)
	f.Add(fileOf(values), false)
	f.Fuzz(func(t *testing.T, data []byte, wrap bool) {
		if wrap {
			data = fileOf(data)
		}
		if _, err := inputs(data); err == nil {
			t.Error("a recording never ended")
		}
	})
}

func TestASmallFileCannotAskForAllTheMemory(t *testing.T) {
	header, _ := recordsIn(t, "testdata/version1.rec")
	// gob matches by name, so these are millions of objects or commands of a byte each.
	type (
		objects    struct{ Objects []struct{ ID uint32 } }
		checkpoint struct{ Objects objects }
		record     struct {
			Start    *checkpoint
			Commands []struct{ Verb uint8 }
		}
	)
	for name, bomb := range map[string]record{
		"objects":  {Start: &checkpoint{objects{make([]struct{ ID uint32 }, 1<<21)}}},
		"commands": {Commands: make([]struct{ Verb uint8 }, 1<<23)},
	} {
		var values bytes.Buffer
		encoder := gob.NewEncoder(&values)
		if err := errors.Join(encoder.Encode(header), encoder.Encode(bomb)); err != nil {
			t.Fatal(err)
		}
		file := fileOf(values.Bytes())
		if _, err := inputs(file); len(file) > 8000 || !strings.Contains(err.Error(), "more memory than the limit") {
			t.Errorf("%s, in %d bytes: %v", name, len(file), err)
		}
	}
}

func TestACheckpointInWhichTimeStandsStillIsReplayed(t *testing.T) {
	p, path := apptest.Start(t), filepath.Join(t.TempDir(), "still.rec")
	last := p.Run("step 200\njump 1\nstep 10").Frame
	if err := p.Tape().Save(path, p.Tape().Header(), last, last); err != nil {
		t.Fatal(err)
	}
	header, records := recordsIn(t, path)
	for i := range records[0].Start.Objects.Objects {
		records[0].Start.Objects.Objects[i].Motion.Tick = 0
	}
	if h := openRecords(t, header, records); h.Latest().Frame != last {
		t.Errorf("it ends at frame %d", h.Latest().Frame)
	}
}

// openRecords returns nil for a file that is refused in an orderly way.
func openRecords(t *testing.T, header journal.Header, records []journal.Record) *host.Host {
	options := apptest.Options(t)
	options.Recording = filepath.Join(t.TempDir(), "made.rec")
	if err := os.WriteFile(options.Recording, fileOf(valuesOf(t, header, records)), 0o600); err != nil {
		t.Fatal(err)
	}
	h, err := host.Open(t.Context(), options)
	if err == nil {
		t.Cleanup(func() { h.Close() })
	} else if strings.Contains(err.Error(), "opening the world panicked") {
		t.Error(err)
	}
	return h
}

// A bug file comes from a stranger, with a state that no play could have led to.
// It opens or it does not, and then any of its frames can be asked for.
func TestNonsenseInABugFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sound.rec")
	p := apptest.Start(t)
	p.MayBreak = true
	from := p.Run("step 200\nfault delay all 3\nfault hide 0x02000001").Frame
	p.Run("jump 1\nstep 20\nsay @telepoi Meeting Hall\narrive")
	if err := p.Tape().Save(path, p.Tape().Header(), from, p.Latest().Frame); err != nil {
		t.Fatal(err)
	}
	mangletest.Each(t, func(t *testing.T, m *mangletest.Mangler) {
		header, records := recordsIn(t, path)
		m.Learn(&records)
		m.Change(&header, m.IntN(2))
		m.Change(&records[0].Start.State, mangletest.Pick(m, 0, 5, 30))
		m.Change(&records[0].Start.Objects, mangletest.Pick(m, 0, 5, 30))
		for i := range records[1:] {
			if r := &records[1+i]; len(r.Stream) > 0 && m.One(2) {
				m.Change(&r.Stream, 1)
			} else if m.One(5) {
				m.Change(r, 1)
				r.Start = mangletest.Pick(m, nil, nil, nil, r.Start)
			}
		}
		h := openRecords(t, header, records)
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
	})
}
