package verify

import (
	"cmp"
	"math"
	"slices"

	"portalscope/app/internal/recfile"
	"portalscope/stream"
)

// pace is the stream.Pace of a recorded run: its workers begin as many jobs in each frame as
// they did, and each job takes as long as it did. Which jobs those are is up to this build.
//
// Times are places among the recording's frames, since going back in time repeats their numbers.
type pace struct {
	builds map[stream.Job][]build // by job, without its ticket
	starts []int                  // after each place
	behind []bool                 // whether some job was then left waiting

	// Where the live run has got to.
	place, frame int
	idle         bool // in a frame that the recording does not have
}

type build struct {
	queued, started int
	frames          int // or unfinished
}

// unfinished is the time of a build that was still going on when it was cancelled or the recording ended.
const unfinished = -1

func newPace() *pace { return &pace{builds: map[stream.Job][]build{}} }

// add takes the builds that the frame at a place tells of.
func (p *pace) add(place int, f *recfile.Frame) {
	p.starts, p.behind = append(p.starts, 0), append(p.behind, false)
	for _, told := range f.Builds {
		job := stream.Job{Kind: told.Kind, Block: told.Block, Asset: told.Asset}
		b := build{queued: told.Queued + place - f.Number, started: told.Started + place - f.Number, frames: unfinished}
		if told.Built != 0 {
			b.frames = max(0, told.Built-told.Started)
		}
		earlier := p.builds[job]
		if n := len(earlier); n > 0 && earlier[n-1].queued == b.queued {
			earlier[n-1] = b
			continue
		}
		p.builds[job] = append(earlier, b)
		p.count(b, place)
	}
}

// count files a start under the place after its frame, which is the first that could see it.
func (p *pace) count(b build, now int) {
	const longestQueue = 3600
	seen := min(b.started+1, now)
	if seen < 0 {
		return
	}
	p.starts[seen]++
	for place := max(b.queued+1, seen-longestQueue, 0); place < seen; place++ {
		p.behind[place] = true
	}
}

// Starts is unlimited where the recorded workers ran out of jobs.
func (p *pace) Starts(int) int {
	switch {
	case !p.behind[p.place]:
		return math.MaxInt
	case p.idle:
		return max(1, p.starts[p.place])
	}
	return p.starts[p.place]
}

// Frames is the time of the recorded build of the same thing that was asked for nearest in time.
func (p *pace) Frames(job stream.Job, queued int) int {
	job.Ticket = 0
	all := p.builds[job]
	if len(all) == 0 {
		return 0
	}
	queued += p.place - p.frame
	distance := func(b build) int { return max(b.queued-queued, queued-b.queued) }
	nearest := slices.MinFunc(all, func(a, b build) int { return cmp.Compare(distance(a), distance(b)) })
	if nearest.frames == unfinished {
		return len(p.starts) - nearest.started
	}
	return nearest.frames
}
