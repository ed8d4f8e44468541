package host_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/link"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
)

// patchingServer has a room with another floor than the sample world's, and a skill with another name.
func patchingServer(t *testing.T, room world.CellID) string {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	return apptest.ServePatching(t, sampletest.Patched(t, func(set *dat.Set) []dat.Record {
		cell, err := set.EnvCell(room)
		if err != nil {
			t.Fatal(err)
		}
		skills, err := set.SkillTable()
		if err != nil {
			t.Fatal(err)
		}
		cell.Frame.Origin.Z -= 0.25
		for i := range skills.Skills {
			skills.Skills[i].Name = "Patched " + skills.Skills[i].Name
		}
		return []dat.Record{cell, skills}
	}))
}

func TestAClientThatIsBehindIsPatchedAndPlays(t *testing.T) {
	hall := sampletest.Place(t, "Meeting Hall")
	options := apptest.OptionsFor(t, patchingServer(t, hall.Cell), "behind")
	options.Record = filepath.Join(t.TempDir(), "patched.rec")
	p := apptest.Open(t, options)
	p.Run("wait login.patching == 1\nexpect login.stage == 'Connecting'")
	p.Enter()
	now := p.Run("teleport %v\narrive\nexpect teleport.outcome == 'ready'\nwait player.grounded && player.pos[2] < -0.2", hall)
	if name := now.Character.Skills[0].Name; !strings.HasPrefix(name, "Patched") {
		t.Errorf("the first skill is %q", name)
	}
	if changed := p.Library().Set().Changed(); len(changed) > 0 {
		t.Errorf("the user's %v was written to", changed)
	}
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}

	again := apptest.Join(t, options.World.Server, "again")
	if strings.Contains(again.Log(), "DAT files are newer") {
		t.Error("the next login is patched again")
	}

	notes := func() string {
		shown := apptest.Open(t, host.Options{World: host.World{Dats: options.World.Dats}, Recording: options.Record})
		shown.MayBreak = true
		return strings.Join(shown.TakeNotes(), "\n")
	}
	if got := notes(); got != "" {
		t.Errorf("the recording does not replay: %s", got)
	}
	overlays, _ := filepath.Glob(filepath.Join(home.Find().Patches(), "*"))
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	name := filepath.Base(overlays[0])
	if got := notes(); !strings.Contains(got, name) || !strings.Contains(got, "does not make the frames") {
		t.Errorf("without its overlay the recording says: %s", got)
	}
	if err := os.CopyFS(filepath.Join(filepath.Dir(options.Record), name), os.DirFS(overlays[0])); err != nil {
		t.Fatal(err)
	}
	if got := notes(); got != "" {
		t.Errorf("with its overlay beside it the recording says: %s", got)
	}
}

func TestAPatchThatCannotBeKeptEndsTheLogin(t *testing.T) {
	p := apptest.Open(t, apptest.OptionsFor(t, patchingServer(t, sampletest.Place(t, "Meeting Hall").Cell), "behind"))
	if err := os.WriteFile(home.Find().Patches(), nil, 0o600); err != nil { // where the folder should be
		t.Fatal(err)
	}
	now := p.Run("wait login.stage == '%s'", frame.Offline)
	if now.Server.Link.Reason != link.PatchFailed || !strings.Contains(now.Login.Problem, "not a directory") {
		t.Errorf("the login ends with %q", now.Login.Problem)
	}
}
