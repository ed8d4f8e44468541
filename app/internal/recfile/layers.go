package recfile

import (
	"errors"
	"fmt"
	"time"

	"portalscope/app/frame"
	"portalscope/net/link"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// causes is what the user and the outside world did. Any build can be given them.
type causes struct {
	Elapsed  series
	Took     []at[time.Duration] `cbor:",omitempty"` // where it changes
	Hands    []at[hands]         `cbor:",omitempty"` // where they change
	Commands []at[frame.Command] `cbor:",omitempty"`
	Faults   []at[string]        `cbor:",omitempty"`
	Builds   []at[Build]         `cbor:",omitempty"`
	Server   *wire               `cbor:",omitempty"` // a real one
}

// inputs is the rest of what Step was given, which followed from the causes in this build.
type inputs struct {
	Wall    series
	Stream  []at[event] `cbor:",omitempty"`
	Sandbox *wire       `cbor:",omitempty"`

	SolidGhosts []at[bool] `cbor:",omitempty"` // where it changes
}

// wire is what came over the link.
type wire struct {
	Link     []at[link.Status] `cbor:",omitempty"` // where it changes
	Refusals []at[int]         `cbor:",omitempty"` // likewise
	Dispute  []at[string]      `cbor:",omitempty"` // likewise
	Astray   []at[string]      `cbor:",omitempty"` // likewise
	Stats    []at[link.Stats]  `cbor:",omitempty"`
	Messages []at[[]byte]      `cbor:",omitempty"`
	Sent     []at[[]byte]      `cbor:",omitempty"`
}

type event struct {
	Job      stream.Job
	Timing   stream.Timing
	Sabotage *stream.Sabotage `cbor:",omitempty"`
}

// Build is how long one build took, by the frames in which it got to each stage.
type Build struct {
	_     struct{} `cbor:",toarray"`
	Kind  stream.Kind
	Block world.LandblockID
	Asset dat.ID

	Queued, Started int
	Built           int // 0 while it is still being built
}

// buildsOf picks out the builds that a frame's events first show as started, or as built.
func buildsOf(number int, events []stream.Event) (builds []Build) {
	for _, e := range events {
		t := e.Timing
		if t.Stage() == stream.Building || t.Built.Reached() && t.Built.Frame >= number-1 {
			builds = append(builds, Build{
				Kind: e.Job.Kind, Block: e.Job.Block, Asset: e.Job.Asset,
				Queued: t.Queued.Frame, Started: t.Started.Frame, Built: t.Built.Frame,
			})
		}
	}
	return builds
}

func causesOf(all []frame.Input) (c causes) {
	c.Elapsed = seriesOf(all, func(in *frame.Input) time.Duration { return in.Elapsed })
	c.Took = changesOf(all, func(in *frame.Input) time.Duration { return in.Took })
	c.Hands = changesOf(all, func(in *frame.Input) hands { return handsOf(in.Hands) })
	c.Commands = listsOf(all, func(in *frame.Input) []frame.Command { return in.Commands })
	c.Faults = listsOf(all, func(in *frame.Input) []string { return in.Faults })
	return c
}

func (c *causes) fill(frames []Frame) error {
	return errors.Join(
		c.Elapsed.fill(frames, func(f *Frame, d time.Duration) { f.Input.Elapsed = d }),
		fillOnward(frames, c.Took, func(f *Frame, d time.Duration) { f.Input.Took = d }),
		fillOnward(frames, c.Hands, func(f *Frame, h hands) { f.Input.Hands = h.unpack() }),
		fill(frames, c.Commands, func(f *Frame, c frame.Command) { f.Input.Commands = append(f.Input.Commands, c) }),
		fill(frames, c.Faults, func(f *Frame, line string) { f.Input.Faults = append(f.Input.Faults, line) }),
		fill(frames, c.Builds, func(f *Frame, b Build) { f.Builds = append(f.Builds, b) }),
		c.Server.fill(frames),
	)
}

func inputsOf(all []frame.Input) (layer inputs) {
	layer.Wall = seriesOf(all, func(in *frame.Input) time.Duration { return in.Wall })
	layer.SolidGhosts = changesOf(all, func(in *frame.Input) bool { return in.SolidGhosts })
	layer.Stream = listsOf(all, func(in *frame.Input) []event {
		return slice.Map(in.Stream, func(e stream.Event) event { return event{e.Job, e.Timing, e.Sabotage} })
	})
	return layer
}

func (layer *inputs) fill(frames []Frame) error {
	return errors.Join(
		layer.Wall.fill(frames, func(f *Frame, d time.Duration) { f.Input.Wall = d }),
		fill(frames, layer.Stream, func(f *Frame, e event) {
			f.Input.Stream = append(f.Input.Stream, stream.Event{Job: e.Job, Timing: e.Timing, Sabotage: e.Sabotage})
		}),
		fillOnward(frames, layer.SolidGhosts, func(f *Frame, solid bool) { f.Input.SolidGhosts = solid }),
		layer.Sandbox.fill(frames),
	)
}

func wireOf(all []frame.Input) *wire {
	w := &wire{
		Link:     changesOf(all, func(in *frame.Input) link.Status { return in.Link }),
		Refusals: changesOf(all, func(in *frame.Input) int { return in.Refusals }),
		Dispute:  changesOf(all, func(in *frame.Input) string { return in.Dispute }),
		Astray:   changesOf(all, func(in *frame.Input) string { return in.Astray }),
		Messages: listsOf(all, func(in *frame.Input) [][]byte { return in.Messages }),
		Sent:     listsOf(all, func(in *frame.Input) [][]byte { return in.Sent }),
	}
	for i := range all {
		if stats := all[i].Stats; stats != nil {
			w.Stats = append(w.Stats, at[link.Stats]{Frame: i, Value: *stats})
		}
	}
	return w
}

func (w *wire) fill(frames []Frame) error {
	if w == nil {
		return nil
	}
	return errors.Join(
		fillOnward(frames, w.Link, func(f *Frame, s link.Status) { f.Input.Link = s }),
		fillOnward(frames, w.Refusals, func(f *Frame, n int) { f.Input.Refusals = n }),
		fillOnward(frames, w.Dispute, func(f *Frame, s string) { f.Input.Dispute = s }),
		fillOnward(frames, w.Astray, func(f *Frame, s string) { f.Input.Astray = s }),
		fill(frames, w.Stats, func(f *Frame, s link.Stats) { f.Input.Stats = &s }),
		fill(frames, w.Messages, func(f *Frame, data []byte) { f.Input.Messages = append(f.Input.Messages, data) }),
		fill(frames, w.Sent, func(f *Frame, data []byte) { f.Input.Sent = append(f.Input.Sent, data) }),
	)
}

// at is a value in one frame of a block, counted from 0.
type at[T any] struct {
	_     struct{} `cbor:",toarray"`
	Frame int
	Value T
}

func listsOf[T any](all []frame.Input, of func(*frame.Input) []T) (list []at[T]) {
	for i := range all {
		for _, v := range of(&all[i]) {
			list = append(list, at[T]{Frame: i, Value: v})
		}
	}
	return list
}

func changesOf[T comparable](all []frame.Input, of func(*frame.Input) T) (list []at[T]) {
	var last T
	for i := range all {
		if v := of(&all[i]); v != last {
			list, last = append(list, at[T]{Frame: i, Value: v}), v
		}
	}
	return list
}

func fill[T any](frames []Frame, list []at[T], set func(*Frame, T)) error {
	for _, item := range list {
		if item.Frame < 0 || item.Frame >= len(frames) {
			return fmt.Errorf("a block of %d frames has something for its frame %d", len(frames), item.Frame)
		}
		set(&frames[item.Frame], item.Value)
	}
	return nil
}

// fillOnward gives each value to the frames up to the next one's.
func fillOnward[T any](frames []Frame, changes []at[T], set func(*Frame, T)) error {
	end := len(frames)
	for i := len(changes) - 1; i >= 0; i-- {
		from := changes[i].Frame
		if from < 0 || from >= end {
			return errors.New("a block's changes are out of order")
		}
		for n := from; n < end; n++ {
			set(&frames[n], changes[i].Value)
		}
		end = from
	}
	return nil
}

// series is a time for each frame, as steps from the one before in the coarsest unit that fits.
type series struct {
	_     struct{} `cbor:",toarray"`
	Unit  time.Duration
	Steps []time.Duration
}

func seriesOf(all []frame.Input, of func(*frame.Input) time.Duration) series {
	s, last := series{Unit: time.Microsecond}, time.Duration(0)
	for i := range all {
		if of(&all[i])%time.Microsecond != 0 {
			s.Unit = time.Nanosecond
		}
	}
	for i := range all {
		now := of(&all[i]) / s.Unit
		s.Steps, last = append(s.Steps, now-last), now
	}
	return s
}

func (s series) fill(frames []Frame, set func(*Frame, time.Duration)) error {
	if len(s.Steps) != len(frames) {
		return fmt.Errorf("a block of %d frames has %d times", len(frames), len(s.Steps))
	}
	var now time.Duration
	for i, step := range s.Steps {
		now += step
		set(&frames[i], now*s.Unit)
	}
	return nil
}
