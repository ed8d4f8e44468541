package sample

import (
	"fmt"

	"portalscope/world/sample/internal/quirk"
)

// WriteQuirks is Write with every oddity that others have measured in the game's own files.
func WriteQuirks(dir string, progress Progress) error {
	return generator(generateQuirks).replace(dir, progress)
}

// EnsureQuirks is Ensure for the world of WriteQuirks. It needs a cacheDir of its own.
func EnsureQuirks(cacheDir string, progress Progress) (string, error) {
	return generator(generateQuirks).ensure(cacheDir, progress)
}

func generateQuirks(dir string, progress Progress) error {
	b, err := build(func(done float64, stage string) { progress.report(0.8*done, stage) })
	if err != nil {
		return fmt.Errorf("building the sample world: %w", err)
	}
	progress.report(0.7, "Adding oddities")
	odd := quirk.World{Store: b.store, Materials: b.m, Props: b.props, Dungeons: b.dungeons, Content: &b.content, Portal: b.violet}
	odd.Town, _ = b.content.Place(townName)
	odd.Hub, _ = b.content.Place(hubName)
	if err := odd.Apply(); err != nil {
		return fmt.Errorf("adding oddities to the sample world: %w", err)
	}
	progress.report(0.9, "Writing the files")
	if err := b.write(dir, quirk.Patch, odd.AddTo); err != nil {
		return err
	}
	return quirk.Weather(dir)
}
