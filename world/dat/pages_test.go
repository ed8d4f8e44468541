package dat

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

type countingReader struct {
	*bytes.Reader
	reads int
}

func (c *countingReader) ReadAt(into []byte, offset int64) (int, error) {
	c.reads++
	return c.Reader.ReadAt(into, offset)
}

func TestPagesReadAsTheFileDoesInFewerCalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, 2*pageSlots*pageSize+100)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	file := &countingReader{Reader: bytes.NewReader(data)}
	p := &pages{file: file}
	compare := func(offset, size int) {
		got, want := make([]byte, size), make([]byte, size)
		n, err := p.ReadAt(got, int64(offset))
		if m, wantErr := file.Reader.ReadAt(want, int64(offset)); n != m || (err == nil) != (wantErr == nil) || !bytes.Equal(got, want) {
			t.Fatalf("%d bytes at %d: got %d and %v, want %d and %v", size, offset, n, err, m, wantErr)
		}
	}
	for offset := 0; offset < len(data)+300; offset += 250 {
		compare(offset, 250)
	}
	if file.reads > len(data)/pageSize+5 {
		t.Errorf("%d reads", file.reads)
	}
	for range 2000 {
		compare(random.IntN(len(data)+100), 1+random.IntN(pageSize/2))
	}
}
