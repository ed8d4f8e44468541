package sample

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var smallWorld = map[string]string{"client_portal.dat": strings.Repeat("portal", 50_000), "sandbox.toml": "version = 1\n"}

// counting stands in for the real generator, which takes too long to run dozens of times.
func counting(runs *atomic.Int32) generator {
	return func(dir string, _ Progress) error {
		runs.Add(1)
		var errs []error
		for name, text := range smallWorld {
			errs = append(errs, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		}
		return errors.Join(errs...)
	}
}

func mustEnsure(t *testing.T, g generator, cache string) string {
	t.Helper()
	dir, err := g.ensure(cache, nil)
	if err != nil {
		t.Error(err)
	}
	for name, want := range smallWorld {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s has %d bytes of %d (%v)", name, len(got), len(want), err)
		}
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEnsureRepairsTheCache(t *testing.T) {
	edit := func(name, old, replacement string) func(string) error {
		return func(dir string) error {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			return os.WriteFile(filepath.Join(dir, name), []byte(strings.Replace(string(text), old, replacement, 1)), 0o644)
		}
	}
	for name, damage := range map[string]func(dir string) error{
		"changed byte":    edit("client_portal.dat", "p", "q"),
		"other generator": edit(manifestName, fingerprint(), "0123456789abcdef"),
		"bad manifest":    edit(manifestName, "{", "["),
		"cut file":        func(dir string) error { return os.Truncate(filepath.Join(dir, "client_portal.dat"), 100) },
		"missing file":    func(dir string) error { return os.Remove(filepath.Join(dir, "sandbox.toml")) },
		"no manifest":     func(dir string) error { return os.Remove(filepath.Join(dir, manifestName)) },
	} {
		t.Run(name, func(t *testing.T) {
			var runs atomic.Int32
			g, cache := counting(&runs), filepath.Join(t.TempDir(), "new", "cache")
			mustEnsure(t, g, cache)
			dir := mustEnsure(t, g, cache)
			if runs.Load() != 1 {
				t.Fatalf("an intact cache was generated %d times", runs.Load())
			}
			must(t, damage(dir))
			mustEnsure(t, g, cache)
			mustEnsure(t, g, cache)
			if runs.Load() != 2 {
				t.Fatalf("generated %d times, want once more after the damage", runs.Load())
			}
		})
	}
}

func TestEnsureFromManyAtOnce(t *testing.T) {
	const callers = 8
	var runs atomic.Int32
	var started, finished sync.WaitGroup
	started.Add(callers)
	together := func(dir string, progress Progress) error {
		started.Done()
		started.Wait() // every caller has found the cache empty
		return counting(&runs)(dir, progress)
	}
	cache := t.TempDir()
	for range callers {
		finished.Go(func() { mustEnsure(t, together, cache) })
	}
	finished.Wait()
	entries, err := os.ReadDir(mustEnsure(t, counting(&runs), cache))
	if err != nil || len(entries) != len(smallWorld)+1 || runs.Load() != callers {
		t.Errorf("after %d runs the folder holds %v (%v)", runs.Load(), entries, err)
	}
}

func TestFailedGenerationLeavesNoFiles(t *testing.T) {
	full, cache := errors.New("disk full"), t.TempDir()
	_, err := generator(func(dir string, _ Progress) error {
		return errors.Join(counting(new(atomic.Int32))(dir, nil), full)
	}).ensure(cache, nil)
	if left, _ := filepath.Glob(filepath.Join(cache, "*", "*")); !errors.Is(err, full) || len(left) > 0 {
		t.Errorf("got %v, and files %v", err, left)
	}
}

func TestEnsureRemovesOnlyItsOwnUnusedWorlds(t *testing.T) {
	cache, longAgo := t.TempDir(), time.Now().Add(-2*keepUnused)
	for _, name := range []string{cachePrefix + "old", cachePrefix + "recent", "recordings"} {
		must(t, os.Mkdir(filepath.Join(cache, name), 0o755))
		if name != cachePrefix+"recent" {
			must(t, os.Chtimes(filepath.Join(cache, name), longAgo, longAgo))
		}
	}
	mustEnsure(t, counting(new(atomic.Int32)), cache)
	for name, want := range map[string]bool{cachePrefix + "old": false, cachePrefix + "recent": true, "recordings": true} {
		if _, err := os.Stat(filepath.Join(cache, name)); (err == nil) != want {
			t.Errorf("%s: kept is %v, want %v", name, err == nil, want)
		}
	}
}

func TestOnlyAnUntouchedSampleWorldIsReplaceable(t *testing.T) {
	dir := mustEnsure(t, counting(new(atomic.Int32)), t.TempDir())
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644))
	must(t, checkReplaceable(dir))
	must(t, os.WriteFile(filepath.Join(dir, "sandbox.toml"), []byte("version = 1 # mine\n"), 0o644))
	if err := Write(dir, nil); err == nil || !strings.Contains(err.Error(), "sandbox.toml") {
		t.Errorf("an edited sandbox.toml: got %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	for b.Loop() {
		if err := Write(b.TempDir(), nil); err != nil {
			b.Fatal(err)
		}
	}
}
