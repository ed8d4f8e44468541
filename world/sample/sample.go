package sample

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"portalscope/world/dat"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/spawn"
)

// Progress is told, on the caller's goroutine, the fraction that is done and what
// is being made now. The last call has done = 1. A nil Progress is not called.
type Progress func(done float64, stage string)

func (p Progress) report(done float64, stage string) {
	if p != nil {
		p(done, stage)
	}
}

// Write generates the world into dir, which it creates if need be. It replaces an
// earlier sample world there, but refuses a folder that holds other DAT files or
// a sandbox.toml that someone has edited.
func Write(dir string, progress Progress) error { return generator(generate).replace(dir, progress) }

// WriteRetailScale is Write with a mainland around the town, of villages over dungeons,
// which makes the files as large as the game's: over 1 GB.
func WriteRetailScale(dir string, progress Progress) error {
	return enlarged(retailScale).replace(dir, progress)
}

func (g generator) replace(dir string, progress Progress) error {
	if err := checkReplaceable(dir); err != nil {
		return err
	}
	before := readManifest(dir)
	if err := g.install(dir, progress); err != nil {
		return err
	}
	// The worlds differ in whether they have a high-resolution file.
	if sharp := dat.HighResFile.String(); slices.Contains(before.names(), sharp) && !slices.Contains(readManifest(dir).names(), sharp) {
		return os.RemoveAll(filepath.Join(dir, sharp))
	}
	return nil
}

func checkReplaceable(dir string) error {
	entries, err := os.ReadDir(dir)
	if os.IsNotExist(err) {
		return nil
	}
	if err != nil {
		return err
	}
	written := readManifest(dir)
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if (filepath.Ext(name) == ".dat" || name == spawn.FileName) && !written.vouchesFor(dir, entry.Name()) {
			return fmt.Errorf("%s is not as the sample world left it, and will not be replaced: choose another folder, or remove the file",
				filepath.Join(dir, entry.Name()))
		}
	}
	return nil
}

func generate(dir string, progress Progress) error { return changed(func(*builder) {})(dir, progress) }

// changed makes the world with a change to what has been built.
func changed(change func(*builder)) generator {
	return func(dir string, progress Progress) error {
		b, err := build(progress)
		if err != nil {
			return fmt.Errorf("building the sample world: %w", err)
		}
		b.homestead()
		change(b)
		progress.report(0.9, "Writing the files")
		return b.write(dir, 1, func(*dat.Writer) {})
	}
}

// write stores the world in dir, as of a patch, with whatever more adds to its files.
func (b *builder) write(dir string, patch int, more func(*dat.Writer)) error {
	w, err := dat.NewWriter(dir, dat.WriterOptions{Iteration: patch, MasterMap: sound.MasterMap})
	if err != nil {
		return err
	}
	defer w.Abort()
	for _, record := range b.store.Records {
		if err := w.Add(record); err != nil {
			return err
		}
	}
	more(w)
	if err := w.Close(); err != nil {
		return err
	}
	return b.content.Save(dir)
}
