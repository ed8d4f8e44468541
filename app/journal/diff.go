package journal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sort"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
)

// Diff compares what two recordings say that their fields were. It makes no frame again,
// so the answer is about the builds that made them and not about this one.
type Diff struct {
	// Align matches the runs by their commands and events, and not frame for frame.
	Align bool
	// Ignore leaves out fields and groups, such as "player.pos" or "flood".
	Ignore []string
	// Names are what the sentences call the two, and Line is how they write a command.
	Names [2]string
	Line  func(frame.Command) string
}

// Comparison is what a Diff found.
type Comparison struct {
	Frames      int          `json:"frames"`      // that were compared
	Differences []Difference `json:"differences"` // each field once, the earliest first
	Events      []string     `json:"events"`      // what one run has and the other lacks, or has at another time
	Notes       []string     `json:"notes"`       // what is mentioned and not counted

	anchors     [][2]int // the frames of the events that both have
	eventFrames []int    // the first run's frame for each of the Events, when aligned
}

// EventFrame is where one of the Events of an aligned comparison is in the first run. It is 0 for any other.
func (c Comparison) EventFrame(i int) int {
	if i < 0 || i >= len(c.eventFrames) {
		return 0
	}
	return c.eventFrames[i]
}

// FrameFor is the second run's frame that is aligned with one of the first's. Where the
// second was quicker to an event, it waits there.
func (c Comparison) FrameFor(number int) int {
	next := sort.Search(len(c.anchors), func(i int) bool { return c.anchors[i][0] > number })
	if len(c.anchors) == 0 {
		return number
	}
	from := c.anchors[max(next-1, 0)]
	other := from[1] + number - from[0]
	if next > 0 && next < len(c.anchors) {
		other = min(other, max(from[1], c.anchors[next][1]-1))
	}
	return other
}

// Same reports whether nothing that counts differs.
func (c Comparison) Same() bool { return len(c.Differences)+len(c.Events) == 0 }

// Compare reads both recordings to their ends.
func (d Diff) Compare(a, b *Reader) (Comparison, error) {
	if err := d.checkIgnored(slices.Concat(a.file.Columns, b.file.Columns)); err != nil {
		return Comparison{}, err
	}
	c := &comparer{Diff: d, files: [2]*recfile.Reader{a.file, b.file}}
	c.Differences, c.Events, c.Notes = []Difference{}, []string{}, []string{}
	c.tally = newTally(a.file.Columns, b.file.Columns, d.ignores)
	c.Notes = append(c.Notes, c.tally.uncompared(d.Names[0], d.Names[1])...)
	a.file.Layers, b.file.Layers = recfile.Values, recfile.Values
	compare := c.inStep
	if d.Align {
		compare = c.aligned
	}
	err := compare()
	c.Differences = append(c.Differences, c.tally.differences()...)
	return c.Comparison, err
}

// CompareFiles is Compare by their paths.
func (d Diff) CompareFiles(a, b string) (Comparison, error) {
	var readers [2]*Reader
	for i, path := range []string{a, b} {
		file, err := os.Open(path)
		if err != nil {
			return Comparison{}, err
		}
		defer file.Close()
		if readers[i], err = NewReader(file); err != nil {
			return Comparison{}, fmt.Errorf("%s: %w", d.Names[i], err)
		}
		defer readers[i].Close()
	}
	return d.Compare(readers[0], readers[1])
}

func isWithin(column schema.Column, name string) bool {
	rest, ok := strings.CutPrefix(column.Name, name)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func (d Diff) ignores(column schema.Column) bool {
	return d.Align && column.Clock || slices.ContainsFunc(d.Ignore, func(name string) bool { return isWithin(column, name) })
}

func (d Diff) checkIgnored(columns []schema.Column) error {
	var names []string
	for _, column := range columns {
		name, _, _ := strings.Cut(column.Name, "[")
		names = append(names, name)
	}
	for _, name := range d.Ignore {
		if !slices.ContainsFunc(columns, func(c schema.Column) bool { return isWithin(c, name) }) {
			return fmt.Errorf("neither recording has a field %.60q to ignore%s", name, plaintext.Suggest(name, names))
		}
	}
	return nil
}

type comparer struct {
	Diff
	Comparison
	files   [2]*recfile.Reader
	tally   *tally
	streaks [][]mismatch // of each pair of columns, while aligning
}

// next returns a side's next frame, or false after its last.
func (c *comparer) next(side int) (f recfile.Frame, more bool, err error) {
	f, err = c.files[side].Next()
	switch {
	case errors.Is(err, ErrCut):
		c.Notes = append(c.Notes, fmt.Sprintf("%s: %v.", c.Names[side], err))
	case err != nil && !errors.Is(err, io.EOF):
		return f, false, fmt.Errorf("%s: %w", c.Names[side], err)
	}
	return f, err == nil, nil
}

func (c *comparer) inStep() error {
	for {
		a, moreA, errA := c.next(0)
		b, moreB, errB := c.next(1)
		if errA != nil || errB != nil || !moreA && !moreB {
			return errors.Join(errA, errB)
		}
		if !moreA || !moreB {
			ended := c.Names[0]
			if moreA {
				ended = c.Names[1]
			}
			c.Events = append(c.Events, fmt.Sprintf("frame %d: %s has ended", max(a.Number, b.Number), ended))
			return nil
		}
		c.Frames++
		if a.Values != nil && b.Values != nil {
			c.tally.add(a.Number, b.Number, a.Values, b.Values)
		}
	}
}
