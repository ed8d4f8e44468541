package stream

// Pace stands in for the speed of the workers, in a run that waits for them before each frame.
// Which job is built next, and when it is applied, are still the Loader's to decide.
type Pace interface {
	// Starts is how many jobs the workers begin between a frame and the next.
	Starts(frame int) int
	// Frames is how many frames pass while a job that was queued in that frame is built.
	Frames(job Job, queued int) int
}

// SetPace has jobs start only within Wait, and take as long as the pace says.
func (l *Loader) SetPace(pace Pace) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pace, l.starts = pace, 0
}
