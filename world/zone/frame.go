package zone

import "time"

// mostPhases bounds a frame. Any more count toward the last.
const mostPhases = 44

// Frame is the phases of one frame, which leave no gap.
type Frame struct {
	Number int
	Interval
	count  int
	phases [mostPhases]Phase
	began  [mostPhases]time.Duration
}

// Phases yields each phase and its time, in order.
func (f *Frame) Phases(yield func(Phase, Interval) bool) {
	for i, phase := range f.phases[:f.count] {
		end := f.To
		if i+1 < f.count {
			end = f.began[i+1]
		}
		if !yield(phase, Interval{f.began[i], end}) {
			return
		}
	}
}

// Runs yields each unbroken run of one group's phases.
func (f *Frame) Runs(yield func(Group, Interval) bool) {
	group, from := f.phases[0].Group(), f.From
	for phase, at := range f.Phases {
		if phase.Group() == group {
			continue
		}
		if !yield(group, Interval{from, at.From}) {
			return
		}
		group, from = phase.Group(), at.From
	}
	yield(group, Interval{from, f.To})
}

// Sums is the time of each group.
func (f *Frame) Sums() (sums [Groups]time.Duration) {
	for phase, at := range f.Phases {
		sums[phase.Group()] += at.Took()
	}
	return sums
}

// BeginTurn starts a turn of a window's loop. Its phases count toward the frame that is
// made in it, and are dropped if none is.
func (l *Log) BeginTurn(first Phase) {
	if l == nil {
		return
	}
	l.inTurn, l.open.Number, l.open.count = true, 0, 0
	l.Begin(first)
}

// EndTurn ends what BeginTurn began.
func (l *Log) EndTurn() {
	if l == nil || !l.inTurn {
		return
	}
	l.inTurn = false
	l.keep()
}

// BeginFrame starts the making of a frame. Frames that had its number or a later one are forgotten.
func (l *Log) BeginFrame(number int, first Phase) {
	if l == nil {
		return
	}
	if l.inTurn {
		l.resume = l.open.phases[l.open.count-1]
	}
	if l.inTurn && l.open.Number != 0 { // the turn has made one already
		l.keep()
	}
	if !l.inTurn {
		l.open.count = 0
	}
	l.inFrame, l.open.Number = true, number
	l.Begin(first)
}

// EndFrame ends what BeginFrame began.
func (l *Log) EndFrame() {
	if l == nil {
		return
	}
	l.inFrame = false
	if l.inTurn {
		l.Begin(l.resume)
	} else {
		l.keep()
	}
}

// Begin ends the phase under way and starts another. Outside a frame or a turn it does nothing.
func (l *Log) Begin(phase Phase) {
	if l == nil || !l.inFrame && !l.inTurn || l.open.count == mostPhases {
		return
	}
	f := &l.open
	f.phases[f.count], f.began[f.count] = phase, l.now()
	f.count++
}

func (l *Log) keep() {
	f := &l.open
	if f.Number == 0 {
		return
	}
	f.From, f.To = f.began[0], l.now()
	if f.Number < l.first || f.Number > l.last+1 {
		l.first = f.Number
	}
	l.first, l.last = max(l.first, f.Number-KeptFrames+1), f.Number
	l.frames[f.Number%KeptFrames] = *f
	if f.To-l.collector.read > readPausesEvery {
		l.readPauses()
	}
	f.Number, f.count = 0, 0
}

// Span is the frames that are kept. With none, last is less than first.
func (l *Log) Span() (first, last int) {
	if l == nil {
		return 1, 0
	}
	return l.first, l.last
}

// Frame returns a frame that is kept, or nil. It is good until the next frame ends.
func (l *Log) Frame(number int) *Frame {
	if first, last := l.Span(); number < first || number > last {
		return nil
	}
	return &l.frames[number%KeptFrames]
}
