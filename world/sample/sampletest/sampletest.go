// Package sampletest gives tests the sample world. It is no part of the product's API.
package sampletest

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample"
	"portalscope/world/spawn"
	"portalscope/world/worldtest"
)

var cached, cachedQuirks struct {
	once sync.Once
	dir  string
	err  error
}

// Dir returns a folder that holds the sample world of this checkout. Test processes
// share it, so a test that changes files must copy them first.
func Dir(t testing.TB) string {
	t.Helper()
	root := worldtest.Root(t)
	cached.once.Do(func() { cached.dir, cached.err = ensure(root, "", sample.Ensure) })
	if cached.err != nil {
		t.Fatal(cached.err)
	}
	return cached.dir
}

// QuirksDir is Dir for the world that has the oddities of the game's own files.
func QuirksDir(t testing.TB) string {
	t.Helper()
	root := worldtest.Root(t)
	cachedQuirks.once.Do(func() { cachedQuirks.dir, cachedQuirks.err = ensure(root, "-quirks", sample.EnsureQuirks) })
	check(t, cachedQuirks.err)
	return cachedQuirks.dir
}

// QuirksPlaces returns that world's named places.
func QuirksPlaces(t testing.TB) map[string]world.Position {
	t.Helper()
	content, err := spawn.Load(QuirksDir(t))
	check(t, err)
	places := map[string]world.Position{}
	for _, place := range content.Places {
		places[place.Name] = place.Location.Position
	}
	return places
}

// RetailDir returns a folder that holds the world at retail scale, for benchmarks. It is
// over 1 GB, so the user's cache keeps one copy, which is made again when the world changes.
func RetailDir(b *testing.B) string {
	b.Helper()
	cache, err := os.UserCacheDir()
	if err != nil {
		b.Fatal(err)
	}
	dir, version := filepath.Join(cache, "portalscope", "retail-scale"), Dir(b)
	stamp := filepath.Join(dir, "made-like")
	if was, _ := os.ReadFile(stamp); string(was) == version {
		return dir
	}
	if err := os.RemoveAll(dir); err != nil {
		b.Fatal(err)
	}
	if err := sample.WriteRetailScale(dir, nil); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(stamp, []byte(version), 0o644); err != nil {
		b.Fatal(err)
	}
	return dir
}

// Village picks a landblock of the world at retail scale whose middle is a street between houses.
func Village(b *testing.B, set *dat.Set, random *rand.Rand) world.LandblockID {
	b.Helper()
	for range 10_000 {
		id, _ := world.LandblockAt(random.IntN(world.BlocksPerSide), random.IntN(world.BlocksPerSide))
		if info, err := set.LandBlockInfo(id); err == nil && len(info.Buildings) > 0 && id != Place(b, "Saltmere").Cell.Landblock() {
			return id
		}
	}
	b.Fatal("these files have no villages")
	return 0
}

// Content returns the world's sandbox.toml.
func Content(t testing.TB) *spawn.Content {
	t.Helper()
	content, err := spawn.Load(Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// Place returns one of the world's named places, so that tests need not know its ids.
func Place(t testing.TB, name string) world.Position {
	t.Helper()
	loc, ok := Content(t).Place(name)
	if !ok {
		t.Fatalf("the sample world has no place named %q", name)
	}
	return loc.Position
}

// ensure keeps a cache for each state of the packages that encode the world. The
// generator's own code is accounted for by sample.Ensure.
func ensure(root, suffix string, generate func(string, sample.Progress) (string, error)) (string, error) {
	sum := sha256.New()
	sum.Write([]byte(runtime.Version()))
	for _, pkg := range []string{"world", "world/dat", "world/spawn"} {
		entries, err := os.ReadDir(filepath.Join(root, pkg))
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				text, err := os.ReadFile(filepath.Join(root, pkg, name))
				if err != nil {
					return "", err
				}
				sum.Write(text)
			}
		}
	}
	parent := filepath.Join(os.TempDir(), fmt.Sprintf("portalscope-test-worlds-%d", os.Getuid()))
	cache := filepath.Join(parent, fmt.Sprintf("%x", sum.Sum(nil)[:8])+suffix)
	dir, err := generate(cache, nil)
	forgetUnused(parent)
	return dir, err
}

// forgetUnused removes the worlds that no test has asked for lately, since every edit leaves one behind.
func forgetUnused(parent string) {
	worlds, _ := filepath.Glob(filepath.Join(parent, "*", "*"))
	for _, dir := range worlds {
		if info, err := os.Stat(dir); err == nil && time.Since(info.ModTime()) > 6*time.Hour {
			_ = os.RemoveAll(dir)
		}
	}
}
