package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"testing"

	"portalscope/world/dat"
)

func TestDatVerifyReportsEachBadRecordOnce(t *testing.T) {
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(
		w.AddRaw(dat.PortalFile, 0x04000001, []byte("not a palette")),
		w.AddRaw(dat.PortalFile, 0x39000001, []byte("of a type that we skip")),
		w.Add(&dat.RenderSurface{ID: 0x06000001, Width: 1, Height: 1, Format: dat.FormatP8, Data: []byte{3}, Palette: 0x04000001}),
		w.Add(&dat.RenderSurface{ID: 0x06000002, Width: 9, Height: 9, Format: dat.FormatA8}),
		w.Close(),
	); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	cmd := datCommand()
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetOut(&stdout)
	cmd.SetErr(&stderr)
	cmd.SetArgs([]string{"verify", "--json", "--dats", dir})
	if err := cmd.ExecuteContext(t.Context()); !errors.As(err, new(checkFailed)) {
		t.Errorf("the result is %v, want a failed check", err)
	}
	if want := `{"records":7,"decoded":4,"skipped":1,"failed":2}` + "\n"; stdout.String() != want {
		t.Errorf("printed %s, want %s", &stdout, want)
	}
	for id, want := range map[string]int{"0x04000001": 1, "0x06000001": 0, "0x06000002": 1} {
		if got := strings.Count(stderr.String(), id); got != want {
			t.Errorf("%s is named %d times, want %d, in:\n%s", id, got, want, &stderr)
		}
	}
}

func TestDatShowIsJSONEvenWithJunkFloats(t *testing.T) {
	setup := &dat.Setup{Parts: make([]dat.ID, 40), Lights: []dat.Light{{ConeAngle: float32(math.NaN())}}}
	line, laidOut := formatRecord(datEntry{}, setup, false), formatRecord(datEntry{}, setup, true)
	var compact bytes.Buffer
	if err := json.Compact(&compact, laidOut); err != nil || compact.String()+"\n" != string(line) || !bytes.Contains(line, []byte(`"cone_angle":null`)) {
		t.Errorf("error %v in\n%s\n%s", err, line, laidOut)
	}
}
