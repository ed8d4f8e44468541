//go:build promises

package promises

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

// tree is one version's source, and the programs built from it.
type tree struct {
	source string
	bin    string
	home   string // its PORTALSCOPE_HOME
}

// command runs a program in a folder, and returns its standard output.
func command(t *testing.T, dir string, env []string, input string, program string, args ...string) (string, error) {
	var out, notes bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &notes
	if err := cmd.Run(); err != nil {
		return out.String(), fmt.Errorf("%s %s: %w\n%.4000s", program, strings.Join(args, " "), err, notes.String())
	}
	return out.String(), nil
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// skip gives its reason without -v too, so that a guard never goes missing unseen.
func skip(t *testing.T, reason string) {
	fmt.Printf("%s is skipped: %s.\n", t.Name(), reason)
	t.SkipNow()
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

// try runs one of the tree's programs in a folder.
func (tr *tree) try(t *testing.T, dir, input, program string, args ...string) (string, error) {
	return command(t, dir, []string{"PORTALSCOPE_HOME=" + tr.home}, input, filepath.Join(tr.bin, program), args...)
}

// run is try for what has to succeed.
func (tr *tree) run(t *testing.T, dir, input, program string, args ...string) string {
	t.Helper()
	out, err := tr.try(t, dir, input, program, args...)
	check(t, err)
	return out
}

func build(t *testing.T, source, bin string, env ...string) {
	t.Helper()
	for program, cgo := range map[string]string{"portalctl": "CGO_ENABLED=0", "portalscope": "CGO_ENABLED=1"} {
		_, err := command(t, source, append(env, cgo), "", "go", "build", "-ldflags=-w", "-o", bin+"/", "./cmd/"+program)
		check(t, err)
	}
}

// buildToday builds the checkout, into a folder that stays so that Go need not link again.
func buildToday(t *testing.T) *tree {
	root := worldtest.Root(t)
	today := &tree{source: root, bin: filepath.Join(root, "bin", "promises"), home: t.TempDir()}
	build(t, today.source, today.bin)
	today.run(t, "", "quit", "portalctl", "run", "-") // makes the sample world once, before the tests that share it
	return today
}

// released is a release's tree. Whatever is made from it never changes, and is kept in the user's cache.
type released struct {
	tree
	cache string
}

func buildRelease(t *testing.T, release Release) *released {
	root := worldtest.Root(t)
	needHistory(t, root, release)
	cache, err := os.UserCacheDir()
	check(t, err)
	r := &released{cache: filepath.Join(cache, "portalscope-tools", "release-"+release.Commit)}
	r.home = filepath.Join(r.cache, "home")
	r.source = r.cached(t, "source", "", func(dir string) {
		archive, err := command(t, root, nil, "", "git", "archive", release.Commit)
		check(t, err)
		_, err = command(t, dir, nil, archive, "tar", "-xf", "-")
		check(t, err)
	})
	r.bin = r.cached(t, "bin", "", func(dir string) { build(t, r.source, dir, "GOAMD64=v1") })
	return r
}

// needHistory skips where the release cannot be had. In a whole history its absence is a failure.
func needHistory(t *testing.T, root string, release Release) {
	if _, err := os.Stat(filepath.Join(root, ".git")); errors.Is(err, fs.ErrNotExist) {
		skip(t, "there is no git history to take the release from")
	}
	_, missing := command(t, root, nil, "", "git", "cat-file", "-e", release.Commit+"^{commit}")
	if missing == nil {
		return
	}
	shallow, err := command(t, root, nil, "", "git", "rev-parse", "--is-shallow-repository")
	check(t, err)
	if strings.TrimSpace(shallow) == "true" {
		skip(t, "this clone is too shallow to hold the release; git fetch --unshallow brings it")
	}
	t.Fatalf("the history lacks release %s: %v", release.Name, missing)
}

// cached returns the folder that fill makes. Recipe is whatever else, besides the release, decides what is in it.
func (r *released) cached(t *testing.T, name, recipe string, fill func(dir string)) string {
	t.Helper()
	dir := filepath.Join(r.cache, fmt.Sprintf("%s-%.4x", name, sha256.Sum256([]byte(recipe))))
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	check(t, os.MkdirAll(r.cache, 0o755))
	scratch := fmt.Sprintf("%s.unfinished-%d", dir, os.Getpid())
	check(t, os.Mkdir(scratch, 0o755))
	defer os.RemoveAll(scratch)
	fill(scratch)
	if err := os.Rename(scratch, dir); !errors.Is(err, fs.ErrExist) { // another run may have been quicker
		check(t, err)
	}
	return dir
}
