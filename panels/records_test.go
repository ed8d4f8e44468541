package panels

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/world/dat"
)

// newRecordsRig starts with a search, because reading a table's text draws every row of it.
func newRecordsRig(t *testing.T, search string) *rig {
	r := newOfflineRig(t, "Records")
	r.Frames(1)
	panelOf[*recordsPanel](r).text = search
	for deadline := time.Now().Add(time.Minute); strings.Contains(r.Text(), "Reading") && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	return r
}

func TestRecordsFollowsLinksFromARoomToItsTexture(t *testing.T) {
	r := newRecordsRig(t, "0x0125012")
	var shown image.Image
	r.Context.Image = func(picture image.Image, size imgui.Vec2) { shown = picture; imgui.Dummy(size) }
	set := r.Host.Library().Set()
	room, err := set.EnvCell(0x01250126)
	if err != nil {
		t.Fatal(err)
	}
	r.Click("search")
	r.Press(imgui.KeyEnter)
	r.Shows("16 records", "0x01250120 EnvCell", "client_cell_1.dat")
	r.Click("0x01250126")
	r.Shows("Environment "+room.Environment.String(), fmt.Sprintf("VisibleCells %d items", len(room.VisibleCells)))

	wall := room.Surfaces[0]
	r.Click(wall.String())
	want, err := set.Image(wall)
	if r.Shows(wall.String() + " Surface"); err != nil || shown == nil || shown.Bounds() != want.Rect || shown.At(5, 7) != want.At(5, 7) {
		t.Errorf("the preview is not the picture of %v (%v)", wall, err)
	}
	r.Click("Back")
	r.Click("VisibleCells")
	neighbour := room.ID.Landblock().Cell(room.VisibleCells[0])
	if r.Click(neighbour.String()); r.Context.Selected.Cell != neighbour {
		t.Errorf("a room of the visible list selected %v", r.Context.Selected.Cell)
	}
	r.run("select record 0x0600FFFF")
	r.Shows("There is no record 0x0600FFFF")
}

func TestEveryKindOfRecordOpensToItsLastField(t *testing.T) {
	r := newRecordsRig(t, "region")
	set := r.Host.Library().Set()
	for _, shelf := range newRecordIndex(set.Entries(dat.PortalFile), set.Entries(dat.CellFile)).shelves {
		e := shelf.entries[0]
		open := readRecord(set, e.ID, e.File)
		for i := 0; i < min(len(open.fields.rows), 2000); i++ { //nolint:intrange // opening a row adds rows
			if row := &open.fields.rows[i]; row.summary(true) != "" && row.parent() && !row.open {
				open.fields.toggle(i)
			}
		}
		if textured := strings.Contains(e.Type(), "Surface") || e.Type() == "Palette"; open.Entry != e || len(open.fields.rows) == 0 || textured != (open.picture != nil) {
			t.Errorf("%s %v: %d rows, problem %q", e.Type(), e.ID, len(open.fields.rows), open.problem)
		}
		r.run("select record " + e.ID.String())
		r.Shows(e.ID.String())
	}
}

func TestALongListOpensInRuns(t *testing.T) {
	tree := newFieldTree(struct{ Data []byte }{append(make([]byte, 1<<20), 0xAB)})
	for range 3 {
		tree.toggle(len(tree.rows) - 1)
	}
	if last := tree.rows[len(tree.rows)-1]; len(tree.rows) > 3*fieldRun || last.first != 1<<20 || last.summary(true) != "AB" {
		t.Errorf("%d rows, the last %q: %s", len(tree.rows), last.name, last.summary(true))
	}
}

// manyRooms is a cell file's directory of the game's size, with a damaged part.
func manyRooms(yield func(dat.Entry, error) bool) {
	yield(dat.Entry{}, errors.New("a node is damaged"))
	for i := range dat.ID(800_000) {
		yield(dat.Entry{ID: (i/200+0x100)<<16 | (0x100 + i%200), File: dat.CellFile}, nil)
	}
}

func TestSearchingEightHundredThousandRecords(t *testing.T) {
	index := newRecordIndex(manyRooms)
	for text, want := range map[string]int{"": 800_000, "envc": 800_000, "setup": 0, "0x0125": 200, "01250126": 1, "01": 256 * 200, "FFFFFFFF": 0, "012501260": 0} {
		if got := index.search("", text).count(); got != want {
			t.Errorf("%q finds %d, want %d", text, got, want)
		}
	}
	r := newRecordsRig(t, "0125012")
	panelOf[*recordsPanel](r).index = index
	all := index.search("", "")
	if last := all.at(799_999); last.ID != 0x109F01C7 || all.row(last) != 799_999 {
		t.Errorf("the last is %v", last.ID)
	}
	panelOf[*recordsPanel](r).text = "109F"
	r.Shows("200 records", "0x109F01C7", "a node is damaged")
}

func BenchmarkRecordIndex(b *testing.B) {
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			newRecordIndex(manyRooms)
		}
	})
	b.Run("search", func(b *testing.B) {
		index := newRecordIndex(manyRooms)
		for b.Loop() {
			index.search("", "0x0125")
		}
	})
}

func TestAPanicWhileListingRecordsIsShownAsDamage(t *testing.T) {
	index := newRecordIndex(func(func(dat.Entry, error) bool) { panic("broken") })
	if index.damage == nil || !strings.Contains(index.damage.Error(), "panicked: broken") {
		t.Errorf("got %v", index.damage)
	}
}
