package dat

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"portalscope/world"
)

const (
	longPalette  ID = 0x04000001 // several blocks long
	shortPalette ID = 0x04000002
	testBlocks      = 200 // enough for a directory of two levels
)

func writeSet(t testing.TB, fill func(*Writer)) string {
	t.Helper()
	dir := t.TempDir()
	w := must(NewWriter(dir, WriterOptions{Iteration: 7, MasterMap: 0x25000000}))
	fill(w)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return dir
}

// smallWorld leaves errors to Close.
func smallWorld(w *Writer) {
	_ = w.Add(&Palette{ID: longPalette, Colors: slices.Repeat([]Color{0xFF010203}, 2048)})
	_ = w.Add(&Palette{ID: shortPalette, Colors: []Color{0xFF040506}})
	_ = w.Add(&SurfaceTexture{ID: 0x05000001, Kind: 2, Images: []ID{0x06000001, 0x06000002}})
	_ = w.AddTo(HighResFile, &RenderSurface{ID: 0x06000001, Width: 2, Height: 2, Format: FormatA8, Data: []byte{1, 2, 3, 4}})
	_ = w.Add(&RenderSurface{ID: 0x06000002, Width: 1, Height: 1, Format: FormatA8, Data: []byte{9}})
	_ = w.Add(&IDMapper{ID: 0x25000000, IDs: []EnumID{{7, 0x25000001}}})
	_ = w.Add(&IDMapper{ID: 0x25000001, IDs: []EnumID{{1, 0x02000306}}})
	for b := range world.LandblockID(testBlocks) {
		_ = w.Add(&LandBlock{ID: LandBlockID(b)})
	}
}

func pathOf(dir string, file File) string { return filepath.Join(dir, file.String()) }

func check(err error) { must(0, err) }

func patch(dir string, file File, offset, value uint32) {
	data := must(os.ReadFile(pathOf(dir, file)))
	le.PutUint32(data[offset:], value)
	check(os.WriteFile(pathOf(dir, file), data, 0o666))
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the error is %v, want one with %q", err, word)
		}
	}
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	cellRoot := openSet(t, writeSet(t, smallWorld)).files[CellFile].root
	overwrite := func(data []byte) func(string, string) {
		return func(_, path string) { check(os.WriteFile(path, data, 0o666)) }
	}
	word := func(offset, value uint32) func(string, string) {
		return func(dir, _ string) { patch(dir, CellFile, offset, value) }
	}
	old := make([]byte, 4096)
	le.PutUint32(old[oldHeaderOffset:], headerMagic)
	cut := func(_, path string) { check(os.Truncate(path, 2000)) }
	for _, test := range []struct {
		name   string
		file   File
		damage func(dir, path string)
		want   string
	}{
		{"missing", CellFile, func(_, path string) { check(os.Remove(path)) }, "is missing from"},
		{"no language", LanguageFile, func(_, path string) { check(os.Remove(path)) }, "is missing from"},
		{"cut", PortalFile, cut, "cut short"},
		{"cut high-resolution", HighResFile, cut, "optional"},
		{"empty", PortalFile, overwrite(nil), "0 bytes"},
		{"foreign", CellFile, overwrite(bytes.Repeat([]byte("PK\x03\x04"), 999)), "not an Asheron's Call DAT file"},
		{"old header", PortalFile, overwrite(old), "before mid-2005"},
		{"old name", PortalFile, func(dir, path string) { check(os.Rename(path, filepath.Join(dir, "Portal.dat"))) }, "before mid-2005"},
		{"swapped", PortalFile, func(dir, path string) { check(os.Rename(pathOf(dir, CellFile), path)) }, "really the cell file"},
		{"high-resolution as portal", PortalFile, func(dir, path string) { check(os.Rename(pathOf(dir, HighResFile), path)) }, "really the high-resolution"},
		{"folder", CellFile, func(_, path string) { check(errors.Join(os.Remove(path), os.Mkdir(path, 0o777))) }, "plain file"},
		{"block size", CellFile, word(headerOffset+4, 4), "block size of 4"},
		{"root outside", CellFile, word(headerOffset+32, 1<<30), "outside the file"},
		{"node is its own child", CellFile, word(cellRoot+linkSize, cellRoot), "loops"},
		{"node's chain loops", CellFile, word(cellRoot, cellRoot), "loops"},
		{"node overfull", CellFile, word(cellRoot+linkSize+4*maxBranches, 62), "62 entries"},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := writeSet(t, smallWorld)
			test.damage(dir, pathOf(dir, test.file))
			_, err := Open(dir)
			wantError(t, err, test.file.String(), dir, test.want)
			if missing := test.want == "is missing from"; errors.Is(err, fs.ErrNotExist) != missing {
				t.Errorf("%v: being fs.ErrNotExist should be %v", err, missing)
			}
		})
	}
}

func TestNamesInAnyCase(t *testing.T) {
	from, top := writeSet(t, smallWorld), t.TempDir()
	dir := filepath.Join(top, "Turbine", "Asheron's Call [old]")
	check(os.MkdirAll(dir, 0o777))
	for file, name := range []string{"CLIENT_PORTAL.DAT", "Client_Cell_1.dat", "client_LOCAL_german.dat", "client_HighRes.Dat"} {
		check(os.Rename(pathOf(from, File(file)), filepath.Join(dir, name)))
	}
	set := openSet(t, filepath.Join(top, "TURBINE", "asheron's call [OLD]"))
	if len(set.Files()) != 4 || !strings.EqualFold(set.Dir(), dir) || set.Iterations().Language.Total() != 7 {
		t.Errorf("opened %v in %s with %+v", set.Files(), set.Dir(), set.Iterations())
	}
	_, err := Open(filepath.Join(top, "nowhere"))
	wantError(t, err, "nowhere", "does not exist")
	_, err = Open(filepath.Join(dir, "CLIENT_PORTAL.DAT"))
	wantError(t, err, "give the folder")
}

func TestHighResolutionFileIsOptional(t *testing.T) {
	for name, test := range map[string]struct {
		change func(dir string)
		want   ID
	}{
		"present":        {func(string) {}, 0x06000001},
		"absent":         {func(dir string) { check(os.Remove(pathOf(dir, HighResFile))) }, 0x06000002},
		"empty":          {func(dir string) { patch(dir, HighResFile, headerOffset+32, 0) }, 0x06000002},
		"damaged record": {func(dir string) { patch(dir, HighResFile, firstBlock+1024+linkSize, 5) }, 0x06000002},
	} {
		dir := writeSet(t, smallWorld)
		test.change(dir)
		if got, err := openSet(t, dir).TextureImage(0x05000001); err != nil || got.ID != test.want {
			t.Errorf("%s: got %+v, %v; want %v", name, got, err, test.want)
		}
	}
}

func TestOneBadRecordSparesTheRest(t *testing.T) {
	start := must(openSet(t, writeSet(t, smallWorld)).Find(PortalFile, longPalette)).offset
	for want, change := range map[string][2]uint32{
		"loops":            {start + 2048, start},
		"ends early":       {start + 1024, 0},
		"free space":       {start, freeBlock | start + 1024},
		"outside the file": {start, 1 << 30},
		"longer than":      {start + 8*1024, start + 9*1024},
		"calls itself":     {start + linkSize, 0x04000099},
		"do not fit":       {start + linkSize + 4, 0xFFFFFFFF},
		"left over":        {start + linkSize + 4, 5},
	} {
		dir := writeSet(t, smallWorld)
		patch(dir, PortalFile, change[0], change[1])
		set := openSet(t, dir)
		_, err := set.Palette(longPalette)
		wantError(t, err, "client_portal.dat", "0x04000001", want)
		if _, other := set.Palette(shortPalette); other != nil || errors.Is(err, ErrNotFound) {
			t.Errorf("%s: the bad record gives %v and a good one %v", want, err, other)
		}
	}
}

func TestOneBadNodeSparesTheRest(t *testing.T) {
	dir := writeSet(t, smallWorld)
	top := openSet(t, dir).files[CellFile].top
	patch(dir, CellFile, top.offset+linkSize, top.branches[1]) // one child in two places
	set := openSet(t, dir)
	_, err := set.LandBlock(0)
	wantError(t, err, "client_cell_1.dat", "0x0000FFFF", "out of order")
	listed, faults := 0, 0
	for _, err := range set.Entries(CellFile) {
		listed, faults = listed+when(err == nil, 1), faults+when(err != nil, 1)
	}
	if _, err := set.LandBlock(testBlocks - 1); err != nil || faults != 1 || listed < testBlocks/2 {
		t.Errorf("listed %d with %d faults; the last landblock gives %v", listed, faults, err)
	}
}

func TestLeafMarkOfDatReaderWriter(t *testing.T) {
	dir := writeSet(t, smallWorld)
	patch(dir, PortalFile, openSet(t, dir).files[PortalFile].root+linkSize, unsetBranch)
	if _, err := openSet(t, dir).Palette(0x04000003); !errors.Is(err, ErrNotFound) {
		t.Error(err)
	}
}

func TestWhatIsAbsentIsNotFound(t *testing.T) {
	set := openSet(t, writeSet(t, smallWorld))
	second := func(_ any, err error) error { return err }
	for i, err := range []error{
		second(set.GfxObj(0x01000001)), second(set.GfxObj(longPalette)), second(set.GfxObj(0)), second(set.EnvCell(0x0001FFFF)),
		second(set.LandBlockInfo(1)), second(set.renderSurface(0x06000009)), second(set.StarterAreas()), second(set.Mapped(7, 2)),
	} {
		if !errors.Is(err, ErrNotFound) {
			t.Errorf("case %d gives %v", i, err)
		}
	}
	if id, err := set.Mapped(7, 1); id != 0x02000306 {
		t.Errorf("Mapped gives %v, %v", id, err)
	}
}

func TestFileCutWhileOpen(t *testing.T) {
	dir := writeSet(t, smallWorld)
	set := openSet(t, dir)
	check(os.Truncate(pathOf(dir, PortalFile), 3000))
	_, err := set.Palette(longPalette)
	wantError(t, err, "cut short")
}

func TestCompressedEntries(t *testing.T) {
	want := &Palette{ID: longPalette, Colors: slices.Repeat([]Color{1, 2, 3}, 500)}
	plain := must(new(codec).encode(want, nil))
	var stream bytes.Buffer
	z := zlib.NewWriter(&stream)
	must(z.Write(plain))
	check(z.Close())
	stored := func(size int, data []byte) []byte { return append(le.AppendUint32(nil, uint32(size)), data...) }
	for fault, data := range map[string][]byte{
		"":                 stored(len(plain), stream.Bytes()),
		"does not inflate": stored(len(plain)-1, stream.Bytes()),
		"over the limit":   stored(1<<30, stream.Bytes()),
		"EOF":              stored(len(plain), stream.Bytes()[:20]),
		"invalid header":   stored(len(plain), plain),
	} {
		set := openSet(t, writeSet(t, func(w *Writer) { check(w.files[PortalFile].add(Entry{ID: want.ID, Compressed: true}, data)) }))
		got, err := set.Palette(want.ID)
		if fault != "" {
			wantError(t, err, want.ID.String(), fault)
		} else if err != nil || !slices.Equal(got.Colors, want.Colors) || !bytes.Equal(must(set.Bytes(must(set.Find(PortalFile, want.ID)))), plain) {
			t.Errorf("the record differs (error: %v)", err)
		}
	}
}

func TestChainsInAnyOrder(t *testing.T) {
	const blockSize, room, blocks = 32, 28, 300
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		order := random.Perm(blocks)
		slices.Sort(order[:random.IntN(blocks)]) // partly straight
		file, want := make([]byte, firstBlock+blocks*blockSize), make([]byte, 1+random.IntN(blocks*room))
		for i := range want {
			want[i] = byte(random.Uint32())
		}
		offset := func(i int) uint32 { return uint32(firstBlock + order[i]*blockSize) }
		for i := 0; i*room < len(want); i++ {
			if copy(file[offset(i)+linkSize:][:room], want[i*room:]); (i+1)*room < len(want) {
				le.PutUint32(file[offset(i):], offset(i+1))
			}
		}
		c := container{r: &pages{file: bytes.NewReader(file)}, size: int64(len(file)), header: header{blockSize: blockSize}}
		if got, err := c.readChain(new([]byte), offset(0), uint32(len(want))); !bytes.Equal(got, want) {
			t.Fatalf("%d bytes in blocks %v read wrongly (error: %v)", len(want), order, err)
		}
	}
}

func TestManyGoroutines(t *testing.T) {
	set := openSet(t, writeSet(t, smallWorld))
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			for b := range world.LandblockID(testBlocks) {
				if got, err := set.LandBlock(b); err != nil || got.ID != LandBlockID(b) {
					t.Errorf("landblock %v gives %v", b, err)
				}
			}
		})
	}
	readers.Wait()
}
