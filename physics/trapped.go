package physics

// Trapped reports whether a body can neither walk nor fall out of its place, whichever way
// it turns. Server objects do not count, since they move and open. The body is not changed.
func (s *Scene) Trapped(b *Body) bool {
	const (
		headings, strides = 8, 8
		ticks             = 40 // a wedged body takes about ten to find its footing
		dt                = 1.0 / 30
		pace, away        = 0.13, 0.1 // metres
	)
	trace := s.trace
	s.trace = nil
	defer func() { s.trace = trace }()
	for heading := range headings {
		try := *b
		try.Traits |= Ghost
		for tick, taken := 0, 0; tick < ticks && taken < strides; tick++ {
			var stride vec
			if try.Grounded() {
				taken++
				stride = compass(heading, headings).Scale(pace)
			}
			result, err := s.Tick(&try, stride, dt)
			if err != nil || result.Waiting || b.Position.OffsetTo(try.Position).Len() > away {
				return false
			}
		}
	}
	return true
}
