package dat

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// FuzzRecord checks that whatever decodes can be written, and is then stable.
func FuzzRecord(f *testing.F) {
	records := sampleRecords()
	for i, rec := range records {
		f.Add(uint8(i), must(new(codec).encode(rec, nil)))
	}
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		like := records[int(kind)%len(records)]
		first, second := blankLike(like), blankLike(like)
		if new(codec).decode(like.recordID(), data, first) != nil {
			return
		}
		if picture, ok := first.(*RenderSurface); ok {
			_, _ = picture.Pixels(make([]Color, 256), true)
		}
		written, err := new(codec).encode(first, nil)
		if err != nil && strings.Contains(err.Error(), "Windows-1252") {
			return // five byte values stand for no letter
		}
		if err == nil {
			err = new(codec).decode(like.recordID(), written, second)
		}
		if err != nil {
			t.Fatal(err)
		}
		if again := must(new(codec).encode(second, nil)); !bytes.Equal(again, written) {
			t.Fatalf("written as %x and then as %x", written, again)
		}
	})
}

// FuzzContainer checks that a walk ends, in order, and that lookups agree with it. A file is
// too large to mutate well, so the input is a list of words to overwrite: 2 bytes of place, 4 of value.
func FuzzContainer(f *testing.F) {
	dir := writeSet(f, func(w *Writer) {
		for id := range ID(maxBranches) {
			check(w.files[CellFile].add(Entry{ID: id, Compressed: id == 1}, unhex("01000000 789c 4b0400 00620062")))
		}
	})
	sound, top := must(os.ReadFile(pathOf(dir, CellFile))), openSet(f, dir).files[CellFile].top
	for _, at := range []uint32{headerOffset + 4, headerOffset + 32, firstBlock, top.offset, top.offset + linkSize, top.branches[1] + 264} {
		f.Add(le.AppendUint32(le.AppendUint16(nil, uint16(at/4)), top.branches[0]))
	}
	f.Fuzz(func(t *testing.T, edits []byte) {
		data := bytes.Clone(sound)
		for ; len(edits) >= 6; edits = edits[6:] {
			copy(data[4*int(le.Uint16(edits))%len(data):], edits[2:6])
		}
		c, err := openContainer(bytes.NewReader(data), int64(len(data)), CellFile)
		if err != nil {
			return
		}
		var buf []byte
		last := int64(-1)
		c.walk(c.top, func(e Entry, err error) bool {
			if err != nil {
				return true
			}
			if found, err := c.find(e.ID); found != e || int64(e.ID) <= last {
				t.Fatalf("after 0x%X the walk gives %+v and the lookup %+v, %v", last, e, found, err)
			}
			last = int64(e.ID)
			if got, err := c.read(&buf, e); err == nil && !e.Compressed && len(got) != int(e.Size) {
				t.Fatalf("read %d bytes of %+v", len(got), e)
			}
			return true
		})
	})
}
