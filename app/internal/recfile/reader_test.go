package recfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/schema"
)

func readAll(data []byte) (all []Frame, err error) {
	reader, err := NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	for {
		f, err := reader.Next()
		if err != nil {
			return all, err
		}
		f.Values = slices.Clone(f.Values)
		all = append(all, f)
	}
}

var packer = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)))

// fileOf gives a stream the signature, packing and checksum that would stop a fuzzer at the door.
func fileOf(format uint32, stream []byte) []byte {
	file := bytes.NewBuffer(binary.LittleEndian.AppendUint32([]byte(signature), format))
	_ = writeChunks(file, packer.EncodeAll(stream, nil)) // a buffer cannot fail
	return file.Bytes()
}

func streamOf(entries ...entry) (stream []byte) {
	for _, e := range entries {
		data := encode(e)
		stream = append(binary.AppendUvarint(stream, uint64(len(data))), data...)
	}
	return stream
}

func unpacked(file []byte) []byte {
	stream := must(zstd.NewReader(&chunkReader{source: bytes.NewReader(file[len(signature)+4:])}, zstd.WithDecoderConcurrency(1)))
	defer stream.Close()
	return must(io.ReadAll(stream))
}

var plainHeader = Header{Config: client.Config{Settings: frame.DefaultSettings()}, Realtime: true}

// randomFile has that many frames, with values that wander, leap and are sometimes absent.
func randomFile(frames int) (file []byte, rows []schema.Row) {
	random := rand.New(rand.NewPCG(1, 2))
	var out bytes.Buffer
	w := must(NewWriter(&out, plainHeader))
	row := make(schema.Row, len(schema.Columns))
	for range frames {
		for range 5 {
			i := random.IntN(len(row))
			numbers := []int64{0, row[i].Number + 1, random.Int64(), math.MinInt64, math.MaxInt64}
			if row[i] = (schema.Value{Number: numbers[random.IntN(len(numbers))]}); schema.Columns[i].IsText() {
				row[i] = schema.Value{Text: strings.Repeat("\xe9", random.IntN(3))}
			}
		}
		f := Frame{Values: slices.Clone(row)}
		if random.IntN(20) == 0 {
			f = Frame{Input: full[frame.Input](), Checksum: 7}
		}
		rows = append(rows, f.Values)
		w.Add(f)
	}
	_ = w.Close() // a buffer cannot fail
	return out.Bytes(), rows
}

func TestValuesComeBackExactly(t *testing.T) {
	file, rows := randomFile(500)
	frames, err := readAll(file)
	if !errors.Is(err, io.EOF) || len(frames) != len(rows) {
		t.Fatalf("%d frames: %v", len(frames), err)
	}
	for i, f := range frames {
		if f.Number != i+1 || !slices.Equal(f.Values, rows[i]) {
			t.Fatalf("frame %d came back as frame %d with %v, want %v", i+1, f.Number, f.Values, rows[i])
		}
	}
}

func TestACutAnywhereKeepsTheWholeBlocksAndSaysSo(t *testing.T) {
	file, rows := randomFile(200)
	most := 0
	for size := len(signature) + 4; size < len(file); size += 7 {
		frames, err := readAll(file[:size])
		if !errors.Is(err, ErrCut) || len(frames)%framesInBlock != 0 {
			t.Fatalf("cut to %d bytes: %d frames, %v", size, len(frames), err)
		}
		most = max(most, len(frames))
	}
	if most <= len(rows)-framesInBlock {
		t.Errorf("at most %d of %d frames were kept", most, len(rows))
	}
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	header := entry{Header: encode(plainHeader), Columns: schema.Columns}
	block := func(change func(*Block)) []byte {
		var e Encoder
		e.Add(Frame{Number: 1})
		b := e.Block()
		change(b)
		return fileOf(2, streamOf(header, entry{Frames: b}))
	}
	for want, file := range map[string][]byte{
		"not a Portalscope recording": []byte("step 1\n"),
		"from a newer Portalscope":    fileOf(3, nil),
		"the limit is 128 MiB":        fileOf(2, binary.AppendUvarint(streamOf(header), 1<<40)),
		"the limit is 1024":           block(func(b *Block) { b.Count = 1 << 40 }),
		"frame 9 follows frame 0":     block(func(b *Block) { b.First = 9 }),
		"has 1 times":                 block(func(b *Block) { b.Count = 2 }),
		"values for field 999":        block(func(b *Block) { b.Values = encode(values{Changes: []changes{{Column: 999}}}) }),
		"exceeded max number of elements": block(func(b *Block) {
			b.Causes = encode(map[string][]struct{}{"Commands": make([]struct{}, maxList+1)})
		}),
	} {
		if _, err := readAll(file); !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func FuzzReader(f *testing.F) {
	small, _ := randomFile(3)
	start := full[Start]()
	old := unpacked(must(os.ReadFile("../../journal/testdata/version1.rec")))
	f.Add(unpacked(small), uint32(2))
	f.Add(streamOf(entry{Header: encode(plainHeader)}, entry{Start: start.store()}, entry{Frames: &Block{
		First: start.Client.Frame() + 1, Count: 1, Causes: encode(causesOf(make([]frame.Input, 1))),
		Values: encode(values{}), Inputs: encode(inputsOf(make([]frame.Input, 1))),
	}}), uint32(2))
	f.Add(old[:12<<10], uint32(1))
	f.Add(small, uint32(0))
	f.Fuzz(func(t *testing.T, data []byte, format uint32) {
		if format %= 3; format != 0 {
			data = fileOf(format, data)
		}
		frames, err := readAll(data)
		if err == nil {
			t.Error("a recording never ended")
		}
		for _, f := range frames {
			if f.Start != nil {
				_, _ = f.Start.Decode(plainHeader.Config) // it may fail, and must not panic
			}
		}
	})
}
