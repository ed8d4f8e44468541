package files

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func replace(path string, data []byte) error {
	file, err := Replace(path)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Close()
}

var writers = map[string]func(string, []byte) error{"Write": Write, "Replace": replace}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func TestNoInputIsWrittenToByAnyName(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in.rec", []byte("kept"), 0o644))
	must(t, os.WriteFile("Client_Portal.dat", []byte("kept"), 0o644))
	must(t, os.Link("in.rec", "hard"))
	must(t, os.Symlink("in.rec", "soft"))
	must(t, os.Symlink("Client_Portal.dat", "game"))
	Protect([]string{"in.rec"})
	defer Protect(nil)
	for name, write := range writers {
		for _, path := range []string{"in.rec", "./in.rec", "hard", "soft", "game"} {
			if write(path, []byte("lost")) == nil {
				t.Errorf("%s took %s", name, path)
			}
			wantText(t, path, "kept")
		}
		must(t, write("other.rec", nil))
	}
}

func TestALinkStaysAndItsFileKeepsItsMode(t *testing.T) {
	for name, write := range writers {
		dir := t.TempDir()
		file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
		must(t, os.Symlink(file, link))
		must(t, write(link, []byte("first")))
		must(t, os.Chmod(file, 0o640))
		must(t, write(link, []byte("second")))
		wantText(t, file, "second")
		if info, _ := os.Stat(file); info.Mode().Perm() != 0o640 {
			t.Errorf("%s: the mode is %v", name, info.Mode())
		}
	}
}

func TestOnlyWhatAKillLeftIsSwept(t *testing.T) {
	dir := t.TempDir()
	live, err := NewScratch(dir)
	must(t, err)
	dead, err := NewScratch(dir)
	must(t, err)
	must(t, os.WriteFile(dead.Path("big"), nil, 0o600))
	must(t, dead.lock.Close()) // as the system does

	stale, users := filepath.Join(dir, ".tmp-bug.rec123456"), filepath.Join(dir, ".tmp-notes.rec")
	for _, path := range []string{stale, users} {
		must(t, os.WriteFile(path, nil, 0o600))
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	}
	Sweep(dir)
	must(t, replace(filepath.Join(dir, "new.rec"), nil))
	for path, want := range map[string]bool{live.Dir: true, dead.Dir: false, dead.lock.Path(): false, stale: false, users: true} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v, want there: %v", filepath.Base(path), err, want)
		}
	}
}
