package doctor

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func examine(t *testing.T, dir string, game *edition) *Report {
	t.Helper()
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	r, err := run(t.Context(), Options{Dats: dir}, game)
	must(t, err)
	return r
}

func (r *Report) says(t *testing.T, status Status, words string) {
	t.Helper()
	if !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Status == status && strings.Contains(f.Sentence, words) }) {
		t.Errorf("no %s has %q in\n%v", status, words, r)
	}
}

func isClean(t *testing.T, dir, arrivesAt string) {
	r := examine(t, dir, &endOfRetail)
	if r.Files != Other || r.Problems+r.Notes > 0 {
		t.Errorf("they are taken for %s files:\n%v", r.Files, r)
	}
	r.says(t, OK, arrivesAt)
}

func TestMadeUpWorldsAreClean(t *testing.T) {
	t.Run("sample", func(t *testing.T) { isClean(t, sampletest.Dir(t), "Long Deep") })
	t.Run("quirks", func(t *testing.T) { isClean(t, sampletest.QuirksDir(t), "the start at Lair") })
	t.Run("conformance", func(t *testing.T) { isClean(t, worldtest.Conformance(t, "world"), "the start at") })
}

// published is the edition that a folder would be if it were the game.
func published(t *testing.T, dir string) *edition {
	set, err := dat.Open(dir)
	must(t, err)
	defer set.Close()
	s := takeStock(t.Context(), set)
	s.decode(t.Context(), set, 2, func(float64, string) {})
	return &edition{
		files:    append(s.files, endOfRetail.files[len(s.files):]...),
		types:    slice.Map(endOfRetail.types, func(t tally) tally { return tally{t.of, s.types[t.of]} }),
		contents: slice.Map(endOfRetail.contents, func(t tally) tally { return tally{t.of, s.contents[t.of]} }),
	}
}

// The quirks world has the game's famous records, but neither its spells nor its house.
func TestThePublishedFiguresAreReadFromTheRightPlaces(t *testing.T) {
	game := published(t, sampletest.QuirksDir(t))
	for _, count := range slices.Concat(game.types, game.contents) {
		if count.count == 0 {
			t.Errorf("nothing is counted as %s", count.of)
		}
	}
	set, err := dat.Open(sampletest.QuirksDir(t))
	must(t, err)
	defer set.Close()
	for _, f := range knownRecords {
		got, err := f.read(set)
		if lacked := slices.Contains([]string{"spells", "components", "skills", "a house's levels"}, f.of); (got == f.want) == lacked {
			t.Errorf("%s: %q, %v; the game has %q", f.of, got, err, f.want)
		}
	}
	cells := slice.Sum(endOfRetail.types, func(t tally) int {
		return map[bool]int{true: t.count}[strings.HasPrefix(t.of, "Land") || t.of == "EnvCell"]
	})
	if cells+1 != endOfRetail.files[dat.CellFile].records {
		t.Errorf("the cell file's types add up to %d", cells)
	}
}

// small is the sample's town alone, with some records replaced.
func small(t *testing.T, change func(*dat.Set) []dat.Record) string {
	return sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		table, err := set.CharGen()
		must(t, err)
		table.StarterAreas = table.StarterAreas[:1]
		return append(change(set), table)
	})
}

func TestTheGamesFilesAreToldFromOlderAndChangedOnes(t *testing.T) {
	untouched := small(t, func(*dat.Set) []dat.Record { return nil })
	game := published(t, untouched)
	game.known = []fact{about("the door", "one part", (*dat.Set).Setup, 0x020019FF, func(s *dat.Setup) string { return []string{1: "one part"}[len(s.Parts)] })}
	r := examine(t, untouched, game)
	if r.Files != Retail || r.Problems+r.Notes > 0 || !strings.Contains(r.Verdict(), "send us") {
		t.Errorf("untouched, they are %s:\n%v", r.Files, r)
	}
	r.says(t, OK, "All 29 published counts agree")

	r = examine(t, small(t, func(*dat.Set) []dat.Record {
		return []dat.Record{&dat.Setup{ID: 0x020019FF, Parts: []dat.ID{0, 0}, Lights: make([]dat.Light, 1)}}
	}), game)
	r.says(t, Note, "models with a light, not")
	r.says(t, Note, "the door: unreadable")

	r = examine(t, small(t, func(*dat.Set) []dat.Record { return []dat.Record{&dat.Scene{ID: 0x1200F000}} }), game)
	if r.says(t, Note, "Scene, not"); r.Files != Modified || r.Problems > 0 {
		t.Errorf("with a record more, they are %s:\n%v", r.Files, r)
	}

	game.files[dat.CellFile].patches = 982
	r = examine(t, untouched, game)
	if r.says(t, Note, "and 982"); r.Files != Older || r.Problems > 0 {
		t.Errorf("with fewer patches, they are %s:\n%v", r.Files, r)
	}

	cells, err := os.OpenFile(filepath.Join(untouched, dat.CellFile.String()), os.O_WRONLY, 0)
	must(t, err)
	info, _ := cells.Stat()
	_, err = cells.WriteAt(make([]byte, 2000), info.Size()-60_000) // the directory comes last
	must(t, errors.Join(err, cells.Close()))
	r = examine(t, untouched, game)
	if r.says(t, Problem, "The directory is damaged"); r.Files != Damaged {
		t.Errorf("with a hole in the directory, they are %s:\n%v", r.Files, r)
	}
}

func TestDamageIsAProblem(t *testing.T) {
	r := examine(t, small(t, func(*dat.Set) (records []dat.Record) {
		for i := range dat.ID(500) {
			records = append(records, &dat.RenderSurface{ID: 0x0600F000 + i, Width: 8, Height: 8, Format: dat.FormatA8})
		}
		return append(records, &dat.Wave{ID: 0x0A00F000, Encoding: 2})
	}), &endOfRetail)
	r.says(t, Problem, "500 RenderSurface records cannot be read")
	if r.says(t, Note, "1 sound will be silent"); r.Problems != 1 {
		t.Errorf("want one problem:\n%v", r)
	}
}

func TestAPlaceThatCannotBeReachedIsAProblem(t *testing.T) {
	hall := sampletest.Place(t, "Meeting Hall")
	r := examine(t, sampletest.Edited(t, func(set *dat.Set) []dat.Record {
		table, err := set.CharGen()
		must(t, err)
		room, err := set.EnvCell(hall.Cell)
		must(t, err)
		table.StarterAreas[0].Locations[0], room.Environment = hall, 0x0D00EEEE
		return []dat.Record{table, room}
	}), &endOfRetail)
	r.says(t, Problem, "Arriving at the start at Alderbrook (0x01250126) fails")
	r.says(t, OK, "looked round at the start at Saltmere")
}

func TestTheReportNamesNoFolder(t *testing.T) {
	user := filepath.Join(t.TempDir(), "Ann O'Dell (work)")
	dir := filepath.Join(user, "Private Games", "AC")
	must(t, os.CopyFS(dir, os.DirFS(sampletest.Dir(t))))
	t.Chdir(user)
	for _, step := range []struct {
		harm       func() error
		says, dats string
	}{
		{func() error { return os.WriteFile(filepath.Join(dir, "sandbox.toml"), []byte("= \x1b[2J"), 0o644) }, "Play cannot start", dir},
		{func() error { return os.Truncate(filepath.Join(dir, "client_cell_1.dat"), 5000) }, "client_cell_1.dat is cut short", "private games/ac"},
		{func() error { return os.Remove(filepath.Join(dir, "client_portal.dat")) }, "client_portal.dat is missing", dir + "/"},
		{func() error { return os.RemoveAll(dir) }, "does not exist", dir},
	} {
		must(t, step.harm())
		r, err := Run(t.Context(), Options{Dats: step.dats})
		if opens := strings.HasPrefix(step.says, "Play"); errors.Is(err, errUnreadable) == opens {
			t.Errorf("%s: the error is %v", step.says, err)
		}
		r.says(t, Problem, step.says)
		encoded, _ := json.Marshal(r)
		for _, secret := range []string{"dell", "private", "\x1b", strings.ToLower(t.Name())} {
			if strings.Contains(strings.ToLower(r.String()+string(encoded)), secret) {
				t.Errorf("%q is in\n%v", secret, r)
			}
		}
	}
}

func TestTheGamesFolderIsFound(t *testing.T) {
	user := t.TempDir()
	t.Setenv("HOME", user)
	t.Setenv("WINEPREFIX", "")
	if got := Find("", ""); got.Dats != "" {
		t.Errorf("with nothing installed it finds %+v", got)
	}
	installed := filepath.Join(user, ".wine", "drive_c", "Turbine", "Asheron's Call")
	must(t, os.MkdirAll(installed, 0o755))
	must(t, os.WriteFile(filepath.Join(installed, "client_portal.dat"), nil, 0o644))
	for want, got := range map[string]Options{installed: Find("", ""), "saved": Find("", "saved"), "given": Find("given", "saved")} {
		if got.Dats != want {
			t.Errorf("it takes %+v, want %s", got, want)
		}
	}
}

func TestAPanicFailsOnlyItsRecord(t *testing.T) {
	results := Decoding{Cores: 1}.Run(t.Context(), nil, []dat.Entry{{ID: 0x01000001}, {ID: 0x01000002}}) // with no files open
	if len(results) != 2 || results[1] == nil || !strings.Contains(results[1].Error(), "0x01000002: checking it panicked") {
		t.Errorf("got %v", results)
	}
}

func TestItStopsWhenAsked(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	r, err := Run(ctx, Options{Dats: sampletest.Dir(t), Progress: func(float64, string) { stop() }})
	if !errors.Is(err, context.Canceled) || r.Problems > 0 {
		t.Errorf("%v:\n%v", err, r)
	}
}
