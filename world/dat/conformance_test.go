package dat

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"portalscope/world/worldtest"
)

// expectation is expected.json: what ACE read from the conformance world.
type expectation struct {
	Files map[string]struct {
		Header               map[string]any
		Iteration            int
		TreeDepth, TreeNodes int
		Records              map[ID][4]any
		Decoded, Summary     map[ID]any
	}
	Textures map[ID]struct {
		Format, Rgba8Sha256, PNG string
		Width, Height, Tolerance int
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func openSet(t testing.TB, dir string) *Set {
	t.Helper()
	set, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

func conformanceSet(t testing.TB) *Set { return openSet(t, worldtest.Conformance(t, "world")) }

var expected struct {
	sync.Once
	expectation
}

func conformance(t *testing.T) (*Set, *expectation) {
	set := conformanceSet(t)
	expected.Do(func() {
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(set.Dir(), "expected.json"))), &expected.expectation); err != nil {
			t.Fatal(err)
		}
	})
	if len(expected.Files) != len(set.Files()) {
		t.Fatalf("%d files are expected and %d are open", len(expected.Files), len(set.Files()))
	}
	return set, &expected.expectation
}

func allEntries(t testing.TB, set *Set) (all []Entry) {
	for _, file := range set.Files() {
		for e, err := range set.Entries(file) {
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, e)
		}
	}
	return all
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func TestConformanceRecordsAreThoseThatACEFound(t *testing.T) {
	set, want := conformance(t)
	counts := map[File]int{}
	for _, e := range allEntries(t, set) {
		counts[e.File]++
		got := [4]any{e.Type(), float64(e.Size), float64(e.Iteration), digest(must(set.Bytes(e)))}
		if want := want.Files[e.File.String()].Records[e.ID]; got != want {
			t.Errorf("%v %v is %v, want %v", e.File, e.ID, got, want)
		}
		if found, err := set.Find(e.File, e.ID); found != e {
			t.Errorf("Find gives %+v, %v; want %+v", found, err, e)
		}
	}
	for _, file := range set.Files() {
		if want := len(want.Files[file.String()].Records); counts[file] != want {
			t.Errorf("%v has %d records, want %d", file, counts[file], want)
		}
	}
}

// sameButForPadding allows for the junk that DatReaderWriter leaves in padding: a byte may
// differ only where ours are zero from there to the end of a word, and not the whole word.
func sameButForPadding(ours, theirs []byte) bool {
	if len(ours) != len(theirs) {
		return false
	}
	for i := range ours {
		if ours[i] != theirs[i] && (i%4 == 0 || !bytes.HasPrefix(ours[i:], make([]byte, -i&3))) {
			return false
		}
	}
	return true
}

func TestConformanceEveryRecordEncodesToItsOwnBytes(t *testing.T) {
	set := conformanceSet(t)
	unused := map[string]bool{}
	for _, e := range allEntries(t, set) {
		rec, err := set.Decode(e)
		if errors.Is(err, ErrUnused) {
			unused[e.Type()] = true
			continue
		} else if err != nil {
			t.Error(err)
			continue
		}
		if got, err := new(codec).encode(rec, nil); err != nil || !sameButForPadding(got, must(set.Bytes(e))) {
			t.Errorf("%s %v is written differently (error: %v)", e.Type(), e.ID, err)
		}
	}
	for name := range unused {
		if !strings.HasSuffix(name, "Table") && !strings.Contains("BadData LanguageString MasterProperty", name) {
			t.Errorf("%s records are not decoded", name)
		}
	}
}

func TestConformanceTexturesHaveTheExpectedPixels(t *testing.T) {
	set, want := conformance(t)
	for id, want := range want.Textures {
		img, err := set.Image(id)
		if err != nil {
			t.Error(err)
			continue
		}
		format := must(set.renderSurface(id)).Format.String()
		if format != want.Format || img.Rect != image.Rect(0, 0, want.Width, want.Height) {
			t.Errorf("%v is %s %v, want %+v", id, format, img.Rect, want)
			continue
		}
		if want.Tolerance == 0 {
			if digest(img.Pix) != want.Rgba8Sha256 {
				t.Errorf("%v (%s) has other pixels", id, format)
			}
			continue
		}
		reference := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(set.Dir(), want.PNG))))))
		if worst := worstDifference(img, reference); worst > want.Tolerance {
			t.Errorf("%v (%s) differs by %d, over %d", id, format, worst, want.Tolerance)
		}
	}
}

func worstDifference(img *image.NRGBA, reference image.Image) (worst int) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			a, b := img.NRGBAAt(x, y), color.NRGBAModel.Convert(reference.At(x, y)).(color.NRGBA)
			for _, d := range []int{int(a.R) - int(b.R), int(a.G) - int(b.G), int(a.B) - int(b.B), int(a.A) - int(b.A)} {
				worst = max(worst, d, -d)
			}
		}
	}
	return worst
}

func TestConformanceWrittenCopyReadsTheSame(t *testing.T) {
	set, dir := conformanceSet(t), t.TempDir()
	entries := allEntries(t, set)
	w := must(NewWriter(dir, WriterOptions{}))
	for _, e := range entries {
		if rec, err := set.Decode(e); err != nil {
			_ = w.AddRaw(e.File, e.ID, must(set.Bytes(e)))
		} else if e.ID != IterationID {
			_ = w.AddTo(e.File, rec)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	written := openSet(t, dir)
	for _, e := range entries {
		if got := must(written.Bytes(must(written.Find(e.File, e.ID)))); e.ID != IterationID && !sameButForPadding(got, must(set.Bytes(e))) {
			t.Errorf("%v %v differs in the copy", e.File, e.ID)
		}
	}
}

// BenchmarkDecodeConformanceWorld opens the files, and lists, reads and decodes every record.
func BenchmarkDecodeConformanceWorld(b *testing.B) {
	dir := worldtest.Conformance(b, "world")
	b.ReportAllocs()
	for b.Loop() {
		set := must(Open(dir))
		for _, file := range set.Files() {
			for e := range set.Entries(file) {
				if _, err := set.Decode(e); err != nil && !errors.Is(err, ErrUnused) {
					b.Fatal(err)
				}
			}
		}
		set.Close()
	}
}
