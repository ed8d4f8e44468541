package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"portalscope/app/internal/follow"
	"portalscope/app/lint"
	"portalscope/net/capture"
	"portalscope/world/land"
)

// LintFile judges a capture or a recording. The notes say what of it could not be judged.
// The port is as a capture.Reader's ServerPort. A capture's path may end in #WHO, to leave the other connections out.
func LintFile(ctx context.Context, path string, library *land.Library, port uint16) (findings []lint.Finding, notes []string, err error) {
	name, who := cutChoice(path)
	file, err := os.Open(name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	linter := lint.New(library)
	start := make([]byte, 4)
	if n, _ := file.ReadAt(start, 0); follow.IsCapture(start[:n]) {
		notes, err = lintCapture(ctx, linter, file, port)
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	} else {
		notes, err = lintRecording(ctx, linter, path, library)
	}
	findings = linter.Findings()
	if who != "" && err == nil {
		findings, err = chosen(ctx, findings, file, who, port)
	}
	if n := linter.Omitted(); n > 0 {
		notes = append(notes, fmt.Sprintf("%d more findings are left out.", n))
	}
	return findings, notes, err
}

// chosen keeps the findings of the connections that a #WHO names.
func chosen(ctx context.Context, findings []lint.Finding, file *os.File, who string, port uint16) ([]lint.Finding, error) {
	reader, err := capture.NewReader(rewound(file, file))
	if err != nil {
		return nil, err
	}
	reader.ServerPort = port
	all, err := follow.List(ctx, reader)
	if err != nil {
		return nil, err
	}
	wanted := map[int]bool{}
	for _, c := range all {
		wanted[c.Number] = c.Is(who)
	}
	if !slices.ContainsFunc(all, func(c Connection) bool { return c.Is(who) }) {
		return nil, fmt.Errorf("%s has no connection or character %.40q", file.Name(), who)
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool { return !wanted[f.Conn] }), nil
}

func lintCapture(ctx context.Context, linter *lint.Linter, file *os.File, port uint16) (notes []string, err error) {
	reader, err := capture.NewReader(file)
	if err != nil {
		return nil, err
	}
	reader.ServerPort = port
	err = linter.Read(ctx, reader)
	summary := reader.Summary()
	switch {
	case ctx.Err() != nil, err != nil && summary.Packets == 0:
		return nil, err
	case summary.Packets == 0:
		return nil, fmt.Errorf("none of its %d packets is of Asheron's Call", summary.Frames)
	case err != nil:
		notes = append(notes, fmt.Sprintf("The rest of the file is unreadable: %v.", err))
	case summary.Cut:
		notes = append(notes, "The file is cut short.")
	}
	for _, member := range reader.Skipped() {
		notes = append(notes, "Left out: "+member+".")
	}
	return notes, nil
}

func lintRecording(ctx context.Context, linter *lint.Linter, path string, library *land.Library) (notes []string, err error) {
	r, err := OpenRecording(ctx, path, library)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	defer linter.Finish()
	for frames := 0; ; frames++ {
		now, err := r.Next(ctx)
		switch {
		case errors.Is(err, io.EOF):
			return r.Warnings, nil
		case err != nil && (frames == 0 || ctx.Err() != nil):
			return nil, fmt.Errorf("%s: %w", path, err)
		case err != nil:
			return append(r.Warnings, fmt.Sprintf("The first %d frames are judged, but %v.", frames, err)), nil
		}
		linter.Frame(now, r.remade())
	}
}

// remade reports whether this build may be sending something else than the recorded one did.
// A recording holds what a client was told and did, and its messages follow from that.
func (r *Recording) remade() bool { return r.FirstDifference != 0 && !r.Header.Config.Follow }
