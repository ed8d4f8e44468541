package sample

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"portalscope/world/kit/files"
	"portalscope/world/kit/slice"
)

// source is what the world is made from. A cached world is named after its hash, so
// there is no version number for anyone to forget.
//
//go:embed *.go internal
var source embed.FS

var fingerprint = sync.OnceValue(func() string {
	sum := sha256.New()
	_ = fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, _ error) error { // embedded files cannot fail
		if !entry.IsDir() && !strings.HasSuffix(path, "_test.go") {
			text, _ := source.ReadFile(path)
			sum.Write(text)
		}
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
})

const (
	cachePrefix  = "sample-world-"
	manifestName = "sample.json"

	keepUnused = 14 * 24 * time.Hour // another build's world
)

// Ensure returns a folder within cacheDir that holds this build's sample world. It
// generates the world, reporting progress, only if it is absent or damaged. Any
// number of processes may call it at once.
func Ensure(cacheDir string, progress Progress) (string, error) {
	return generator(generate).ensure(cacheDir, progress)
}

// generator writes a world's files into an empty folder.
type generator func(dir string, progress Progress) error

func (g generator) ensure(cacheDir string, progress Progress) (string, error) {
	dir := filepath.Join(cacheDir, cachePrefix+fingerprint())
	if !readManifest(dir).intact(dir) {
		if err := g.install(dir, progress); err != nil {
			return "", fmt.Errorf("caching the sample world: %w", err)
		}
	}
	files.Sweep(dir)
	now := time.Now()
	_ = os.Chtimes(dir, now, now) // marks it as in use; a read-only cache works without
	removeOld(cacheDir, cachePrefix, keepUnused, dir)
	return dir, nil
}

// install generates the world beside its place and renames each file in, the manifest
// last. Processes that race write the same bytes, so none needs a lock, and no
// reader ever meets a missing or half-written file.
func (g generator) install(dir string, progress Progress) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	folder, err := files.NewScratch(dir)
	if err != nil {
		return err
	}
	defer folder.Remove()
	scratch := folder.Dir
	if err := g(scratch, progress); err != nil {
		return err
	}
	made, err := writeManifest(scratch)
	if err != nil {
		return err
	}
	for _, name := range append(made.names(), manifestName) {
		// Windows refuses to replace a file that is open, which is no fault if it is right already.
		if err := os.Rename(filepath.Join(scratch, name), filepath.Join(dir, name)); err != nil && !made.vouchesFor(dir, name) && !readManifest(dir).intact(dir) {
			return err
		}
	}
	progress.report(1, "Done")
	return nil
}

// removeOld tidies up as well as it can; what stays behind does no harm.
func removeOld(parent, prefix string, age time.Duration, keep string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		path := filepath.Join(parent, entry.Name())
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), prefix) && path != keep && time.Since(info.ModTime()) > age {
			_ = os.RemoveAll(path)
		}
	}
}

// manifest records which generator wrote a folder's files, and their checksums.
type manifest struct {
	Generator string     `json:"generator"`
	Files     []checksum `json:"files"`
}

type checksum struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
	CRC  uint32 `json:"crc32"`
}

func checksumOf(dir, name string) (checksum, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return checksum{}, err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, file)
	return checksum{name, size, sum.Sum32()}, err
}

// readManifest gives an empty manifest in place of a missing or damaged one.
func readManifest(dir string) manifest {
	var m manifest
	if text, err := os.ReadFile(filepath.Join(dir, manifestName)); err != nil || json.Unmarshal(text, &m) != nil {
		return manifest{}
	}
	return m
}

func writeManifest(dir string) (manifest, error) {
	m := manifest{Generator: fingerprint()}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return m, err
	}
	for _, entry := range entries {
		sum, err := checksumOf(dir, entry.Name())
		if err != nil {
			return m, err
		}
		m.Files = append(m.Files, sum)
	}
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return m, err
	}
	return m, os.WriteFile(filepath.Join(dir, manifestName), append(text, '\n'), 0o644)
}

func (m manifest) names() []string {
	return slice.Map(m.Files, func(f checksum) string { return f.Name })
}

// vouchesFor reports whether a file in dir is listed, and unchanged.
func (m manifest) vouchesFor(dir, name string) bool {
	for _, want := range m.Files {
		if want.Name == name {
			got, err := checksumOf(dir, name)
			return err == nil && got == want
		}
	}
	return false
}

func (m manifest) intact(dir string) bool {
	changed := slices.ContainsFunc(m.names(), func(name string) bool { return !m.vouchesFor(dir, name) })
	return !changed && m.Generator == fingerprint() && len(m.Files) > 0
}
