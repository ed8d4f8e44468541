package journal

import (
	"slices"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/stream"
)

// thing is what a job builds, which is the same whichever build of the client asks, and when.
type thing stream.Job

func thingOf(job stream.Job) thing {
	job.Ticket = 0
	return thing(job)
}

// renumber gives recorded events the tickets under which this client asked for the same things.
func renumber(in frame.Input, c *client.Client) frame.Input {
	if len(in.Stream) == 0 {
		return in
	}
	tickets := map[thing]stream.Ticket{}
	for _, job := range c.Pending() {
		tickets[thingOf(job)] = job.Ticket
	}
	in.Stream = slices.Clone(in.Stream)
	for i := range in.Stream {
		job := &in.Stream[i].Job
		if ticket, asked := tickets[thingOf(*job)]; asked {
			job.Ticket = ticket
		}
	}
	return in
}

// supplier keeps a client that asks for other things than the recorded one did from waiting for ever.
// What both asked for comes when it came. What only this one asks for comes at once.
type supplier struct {
	underWay  map[thing]bool             // in the recording
	unclaimed map[thing]*stream.Sabotage // applied there before this client asked
	coming    map[thing]int              // how often the frames ahead speak of it
}

func newSupplier(pending []stream.Job) *supplier {
	s := &supplier{underWay: map[thing]bool{}, unclaimed: map[thing]*stream.Sabotage{}, coming: map[thing]int{}}
	for _, job := range pending {
		s.underWay[thingOf(job)] = true
	}
	return s
}

// expect counts the events of a frame that is ahead, or with -1 of one that no longer is.
func (s *supplier) expect(events []stream.Event, by int) {
	for _, e := range events {
		s.coming[thingOf(e.Job)] += by
	}
}

// follow notes what a frame's recorded events say.
func (s *supplier) follow(events []stream.Event, pending []stream.Job) {
	asked := map[thing]bool{}
	for _, job := range pending {
		asked[thingOf(job)] = true
	}
	for thing := range s.underWay {
		if !asked[thing] {
			delete(s.underWay, thing) // it was cancelled
		}
	}
	for _, e := range events {
		switch thing := thingOf(e.Job); {
		case e.Timing.Stage() != stream.Applied:
			s.underWay[thing] = true
		case asked[thing]:
			delete(s.unclaimed, thing)
		default:
			s.unclaimed[thing] = e.Sabotage
		}
	}
}

// supply returns events for the pending jobs that the recording will never answer.
func (s *supplier) supply(events []stream.Event, pending []stream.Job, before, now stream.Moment) (more []stream.Event) {
	spoken := map[thing]bool{}
	for _, e := range events {
		spoken[thingOf(e.Job)] = true
	}
	for _, job := range pending {
		thing := thingOf(job)
		sabotage, early := s.unclaimed[thing]
		if spoken[thing] || !early && (s.underWay[thing] || s.coming[thing] > 0) {
			continue
		}
		delete(s.unclaimed, thing)
		more = append(more, stream.Event{Job: job, Sabotage: sabotage, Timing: stream.Timing{Queued: before, Started: before, Built: before, Applied: now}})
	}
	return more
}
