package host

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"portalscope/app/internal/follow"
	"portalscope/app/internal/recfile"
	"portalscope/app/journal"
	"portalscope/world/kit/files"
	"portalscope/world/land"
)

// Valued is a recording with a value for each field in each frame. A capture has none, and
// nor has format 1, so those are played once, by this build, into a temporary file.
type Valued struct {
	Path string // of the file to read
	// Differs is, where the values are this build's, the first frame whose checksum this build does not match, or 0.
	Differs int
	// OtherWorld says that it was made on other DAT files than its values were.
	OtherWorld bool
	Cut        bool // the file that it was made from
	Notes      []string

	scratch *files.Scratch // that holds Path, if the values had to be made
}

// WithValues gives a recording or a capture its values. The library is asked for only if they have to be made.
func WithValues(ctx context.Context, path string, library func() (*land.Library, error)) (*Valued, error) {
	has, err := hasValues(path)
	if has || err != nil {
		return &Valued{Path: path}, err
	}
	dats, err := library()
	if err != nil {
		return nil, err
	}
	r, err := OpenRecording(ctx, path, dats)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	scratch, err := files.NewScratch("")
	if err != nil {
		return nil, err
	}
	v := &Valued{Path: scratch.Path("values.rec"), scratch: scratch}
	if err := v.remake(ctx, r); err != nil {
		v.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return v, nil
}

func hasValues(path string) (bool, error) {
	file, err := os.Open(FileOf(path))
	if err != nil {
		return false, err
	}
	defer file.Close()
	source := bufio.NewReader(file)
	if start, _ := source.Peek(4); follow.IsCapture(start) {
		return false, nil
	}
	if FileOf(path) != path {
		return false, fmt.Errorf("%s: %w", path, errOnePlayer)
	}
	reader, err := recfile.NewReader(source)
	if err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	defer reader.Close()
	first, err := reader.Next() // whoever reads on will meet its error too
	return reader.Format > 1 && (first.Values != nil || err != nil), nil
}

func (v *Valued) remake(ctx context.Context, r *Recording) error {
	header := r.Described()
	w, err := journal.Create(v.Path, header)
	if err != nil {
		return err
	}
	r.CopyTo(w)
	for err == nil {
		_, err = r.Next(ctx)
	}
	v.Notes, v.Differs, header = r.Warnings, r.FirstDifference, r.Described()
	v.OtherWorld = header.World != r.Header.World
	switch {
	case errors.Is(err, journal.ErrPanicked):
		v.Notes, header.Condition.Panics = append(v.Notes, fmt.Sprintf("Its %v.", err)), true
	case errors.Is(err, journal.ErrCut):
		v.Cut = true
		v.Notes = append(v.Notes, fmt.Sprintf("It ends early: %v.", err))
	case !errors.Is(err, io.EOF):
		return errors.Join(err, w.Close())
	}
	w.Amend(header)
	return w.Close()
}

// Close deletes the temporary file, if there is one.
func (v *Valued) Close() {
	if v.scratch != nil {
		v.scratch.Remove()
	}
}
