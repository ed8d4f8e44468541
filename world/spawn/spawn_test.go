package spawn

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"portalscope/world"
)

const example = `version = 1

[player]
setup = "0x02000001"
motion_table = "0x09000001"
palette = "0x04000001"
sub_palettes = [{palette = "0x04000002", offset = 64, length = 32}]

[recall]
lifestone = "0x7F7F001C [84 84 10] 0.5 0.5 0.5 0.5"

[[place]]
name = "Middle"
location = "0N 0E"

[[object]]
name = "Way down"
kind = "portal"
setup = "0x020001B3"
location = "0x7F7F001C [80 80 10]"
destination = "0x00070100 [30 -60 0]"

[[object]]
name = "Guard"
kind = "npc"
setup = "0x02000001"
scale = 1.1
location = "0x7F7F001C [82 80 10]"
patrol = [[90, 80, 10], [90, 90.5, 10]]
greeting = "Halt."
textures = [{part = 9, old = "0x05000001", new = "0x05000002"}]
parts = [{part = 16, model = "0x01000020"}]
`

func loadText(t *testing.T, text string) (*Content, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestUTF16IsRead(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(example, "Middle", "Café", 1))
	if c, err := loadText(t, wide); err != nil || c.Places[0].Name != "Café" {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestLoadAndSave(t *testing.T) {
	c, err := loadText(t, "\ufeff"+strings.ReplaceAll(example, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	guard := Object{
		Name: "Guard", Kind: NPC, Greeting: "Halt.",
		Model: Model{Setup: 0x02000001, Scale: 1.1, Look: Look{
			Textures: []TextureSwap{{9, 0x05000001, 0x05000002}},
			Parts:    []PartSwap{{16, 0x01000020}},
		}},
		Location: world.Location{Position: world.Position{Cell: 0x7F7F001C, Frame: world.At(world.V(82, 80, 10))}, HasHeight: true},
		Patrol:   []world.Vec3{world.V(90, 80, 10), world.V(90, 90.5, 10)},
	}
	if diff := cmp.Diff(guard, c.Objects[1]); diff != "" {
		t.Error(diff)
	}
	if middle, ok := c.Place("middle"); !ok || middle.Cell != 0x7F7F001C || middle.HasHeight {
		t.Errorf("place: %v, %v", middle, ok)
	}
	if c.Player.Scale != 1 || c.Objects[0].Destination.Cell != 0x00070100 || c.Recalls[RecallLifestone].Rot.X != 0.5 {
		t.Errorf("content: %+v", c)
	}

	dir := t.TempDir()
	if err := c.Save(dir); err != nil {
		t.Fatal(err)
	}
	again, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(c, again); diff != "" {
		t.Errorf("after saving: %s", diff)
	}
}

func TestAbsentFileIsNoContent(t *testing.T) {
	c, err := Load(t.TempDir())
	if err != nil || !cmp.Equal(c, &Content{}) {
		t.Fatalf("got %+v, %v", c, err)
	}
}

func TestSaveRefusesWhatLoadWould(t *testing.T) {
	dir := t.TempDir()
	err := (&Content{Objects: []Object{{Name: "Nothing", Kind: "ghost"}}}).Save(dir)
	if files, _ := os.ReadDir(dir); err == nil || len(files) != 0 {
		t.Fatalf("got %v and %d files", err, len(files))
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"version = 1", "", ":1: the file must begin with version = 1"},
		{"version = 1", "version = 2\nweather = true", ":1: version 2 needs a newer"},
		{`"0x09000001"`, `"0x02000001"`, `:5: motion_table is "0x02000001": want the id of a MotionTable`},
		{`"0x09000001"`, `0x09000001`, `:5: want text in quotes`},
		{`palette = "0x04000001"`, "", `:3: palette is ""`},
		{"offset = 64", "offset = 2040", ":7: offset 2040 and length 32"},
		{"lifestone =", "home =", `:10: unknown recall "home"`},
		{`"0N 0E"`, `"north"`, ":14: location: no location"},
		{`"0N 0E"`, "'0N 0E'\n[[place]]\nname = 'MIDDLE'", `:16: there is already a place named "MIDDLE"`},
		{`destination = "0x00070100 [30 -60 0]"`, "", ":16: destination is missing"},
		{`"portal"`, `"door"`, ":21: only a portal has a destination"},
		{`name = "Guard"`, "", ":23: name is missing"},
		{`"npc"`, `"ghost"`, `:25: kind is "ghost"`},
		{"scale = 1.1", "scale = nan", ":27: scale is NaN"},
		{"scale = 1.1", "scael = 1.1", `:27: unknown key "object.scael"`},
		{"0x7F7F001C [82", "0x7F7F0050 [82", ":28: location: cell 0x7F7F0050 is neither"},
		{"[90, 90.5, 10]", "[90, 90.5]", ":29: patrol point 2 has 2 numbers"},
		{`"Halt."`, `"Halt.`, ":30: "},
		{"Halt.", strings.Repeat("x", maxText+1), ":30: greeting is 1001 bytes long"},
		{"version = 1", strings.Repeat("\n", maxFileSize), " is larger than the limit of 32 MiB"},
	} {
		_, err := loadText(t, strings.Replace(example, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), FileName+c.want) {
			t.Errorf("with %.40q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(example))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := parse(FileName, text)
		if err != nil {
			return
		}
		if err := c.Save(t.TempDir()); err != nil {
			t.Fatalf("loaded content cannot be saved: %v", err)
		}
	})
}

func TestAFileAsNotepadSavesIt(t *testing.T) {
	content, err := loadText(t, "version = 1\n# caf\xe9\n[[object]]\nname = \"Иван\"\nkind = \"NPC\"\nsetup = \"0x02000001\"\nlocation = \"42.1N 33.6E\"\n")
	if err != nil {
		t.Fatal(err)
	}
	if kind := content.Objects[0].Kind; kind != NPC {
		t.Errorf("its kind is %q", kind)
	}
	if len(content.Warnings) != 1 || !strings.Contains(content.Warnings[0], `:4: name "Иван"`) {
		t.Errorf("the warnings are %q", content.Warnings)
	}
}
