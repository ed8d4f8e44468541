package search

import (
	"context"
	"errors"
	"path/filepath"

	"portalscope/app/host"
	"portalscope/app/internal/shrink"
	"portalscope/world/kit/files"
)

func withShrinker(dats string, use func(shrink.Shrinker) error) error {
	rig, err := host.OpenRig(dats, nil)
	if err != nil {
		return err
	}
	return errors.Join(use(shrink.Shrinker{Rig: rig}), rig.Close())
}

// Reach returns a hunt's Setup that leads to a frame of a recording, or as near to it as the sandbox can get.
func Reach(ctx context.Context, dats, path string, frame int) (setup []string, err error) {
	err = withShrinker(dats, func(s shrink.Shrinker) error {
		setup, err = s.Reach(ctx, path, frame)
		return err
	})
	return setup, err
}

// Keep writes a shrunk script and its bug file as a hunt does, to base.txt and base.rec.
func Keep(ctx context.Context, dats string, shrunk Shrunk, base string) (Finding, error) {
	bug := shrunk.Bug
	f := Finding{
		Name: filepath.Base(base), Kind: bug.Kind, What: bug.Name, Sentence: bug.String(), Frame: bug.Frame,
		Lines: shrunk.Lines, Shrunk: !shrunk.Unfinished, Seen: 1, Script: base + ".txt", Recording: base + ".rec",
	}
	if err := files.Write(f.Script, []byte(shrunk.Script())); err != nil {
		return f, err
	}
	return f, withShrinker(dats, func(s shrink.Shrinker) error { return s.Record(ctx, shrunk, f.Recording) })
}
