package host_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moby/sys/atomicwriter"

	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
)

// author stands in the hall of a world of their own, and has a cell file in which its floor is 2 m lower.
type author struct {
	*apptest.Play
	cells, record string
	sunken        []byte
}

func newAuthor(t *testing.T) author {
	options, hall := apptest.Options(t), sampletest.Place(t, "Meeting Hall")
	options.World.Dats, options.World.Start = sampletest.Copy(t), hall.String()
	options.Record = filepath.Join(t.TempDir(), "run.rec")
	a := author{Play: apptest.Open(t, options), cells: filepath.Join(options.World.Dats, dat.CellFile.String()), record: options.Record}
	a.sunken = sampletest.CellFileWith(t, hall.Cell, func(room *dat.EnvCell) { room.Frame.Origin.Z -= 2 })
	a.Enter()
	return a
}

func writeWith(t *testing.T, write func(string, []byte, os.FileMode) error, path string, data []byte) {
	t.Helper()
	if err := write(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// replayOn returns the last frame of a recording, and what its replay complained of.
func replayOn(t *testing.T, path string, library *land.Library) (last int, complaints string) {
	t.Helper()
	r, err := host.OpenRecording(t.Context(), path, library)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	for {
		now, err := r.Next(t.Context())
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		last = now.Frame
	}
	if r.FirstDifference != 0 {
		complaints = "The frames differ. "
	}
	return last, complaints + strings.Join(r.Warnings, " ")
}

func TestReloadReadsAChangedFile(t *testing.T) {
	for how, write := range map[string]func(string, []byte, os.FileMode) error{"rewritten": os.WriteFile, "replaced": atomicwriter.WriteFile} {
		t.Run(how, func(t *testing.T) {
			a := newAuthor(t)
			before := a.Run("reload")
			if first, _ := a.Tape().Span(); first != 1 {
				t.Fatalf("with no file changed, the tape begins at frame %d", first)
			}

			writeWith(t, write, a.cells, a.sunken)
			now := a.Run("reload\nwalkto 31 -61\nstep 180")
			if drop := before.Player.Pos.Z - now.Player.Pos.Z; drop < 1.9 || drop > 2.1 || !now.Player.Grounded {
				t.Errorf("the player is %.2f m lower, want to stand 2 m lower", drop)
			}
			if now.Server.Refusals != 0 || now.Server.Position.Origin.Z > -1.9 {
				t.Errorf("the sandbox refused %d positions, and has the player at %v", now.Server.Refusals, now.Server.Position)
			}
			if notes := strings.Join(a.TakeNotes(), " "); !strings.Contains(notes, "client_cell_1.dat again. Records in use that differ: 1.") {
				t.Errorf("the notes are %q", notes)
			}
			if first, _ := a.Tape().Span(); first != before.Frame+1 {
				t.Errorf("the tape begins at frame %d, want %d", first, before.Frame+1)
			}

			a.Run("back 100")
			if err := a.Branch(); err != nil {
				t.Fatal(err)
			}
			a.Run("step 30")
			bug, err := a.SaveBugFile(filepath.Join(t.TempDir(), "bug.rec"), "", nil)
			if err != nil {
				t.Fatal(err)
			}
			if _, complaints := replayOn(t, bug, a.Library()); complaints != "" {
				t.Errorf("a bug file on the new files: %s", complaints)
			}
			old := apptest.Open(t, apptest.Options(t)).Library()
			if _, complaints := replayOn(t, bug, old); !strings.Contains(complaints, "used record 0x01250126") {
				t.Errorf("a bug file on the old files: %q", complaints)
			}
			if last, complaints := replayOn(t, a.record, old); last != before.Frame || complaints != "" {
				t.Errorf("the recording ends at frame %d, want %d: %s", last, before.Frame, complaints)
			}
		})
	}
}

func TestReloadKeepsTheWorldWhenAFileIsHalfWritten(t *testing.T) {
	a := newAuthor(t)
	library, size := a.Library(), len(a.sunken)
	hollow := bytes.Clone(a.sunken)
	clear(hollow[0x400:0x800]) // the changed room was written first
	for says, data := range map[string][]byte{
		"too few for a header":           nil,
		"is cut short":                   a.sunken[:size/2],
		"is damaged: directory node":     append(bytes.Clone(a.sunken[:size/2]), make([]byte, size)...),
		"its chain of blocks ends early": hollow,
	} {
		writeWith(t, atomicwriter.WriteFile, a.cells, data)
		if err := a.Try("reload"); err == nil || !strings.Contains(err.Error(), says) || !strings.Contains(err.Error(), "client_cell_1.dat") {
			t.Errorf("got %v, want an error with the file's name and %q", err, says)
		}
	}
	now := a.Run("walkto 31 -61")
	if first, _ := a.Tape().Span(); a.Library() != library || first != 1 || now.Player.Pos.Z < 0 {
		t.Errorf("the world has changed: the tape begins at frame %d, and the player is at %v", first, now.Player.Pos)
	}
	writeWith(t, atomicwriter.WriteFile, a.cells, a.sunken)
	if now = a.Run("reload\nwalkto 30 -60\nstep 60"); now.Player.Pos.Z > -1.9 {
		t.Errorf("with the file whole, the player is at %v", now.Player.Pos)
	}
}

func TestReloadForgetsTheFaultOfAMendedRecord(t *testing.T) {
	a := newAuthor(t)
	broken := sampletest.CellFileWith(t, a.Latest().Player.Cell, func(room *dat.EnvCell) { room.Objects[0].Model = 0x0200EEEE })
	writeWith(t, atomicwriter.WriteFile, a.cells, broken)
	if now := a.Run("reload"); now.Stream.Faults != 1 {
		t.Fatalf("the broken room has the faults %v", now.Stream.Records)
	}
	writeWith(t, atomicwriter.WriteFile, a.cells, a.sunken)
	if now := a.Run("reload"); now.Stream.Faults != 0 {
		t.Errorf("the mended room has the faults %v", now.Stream.Records)
	}
}
