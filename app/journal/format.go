// Package journal owns recordings: the input of every frame and a hash of its
// result, from which the same frames can be made again.
//
// A file is a signature and a version, then chunks of a length, a CRC-32 and that
// many bytes. The chunks join into one zstd stream of gob values: a Header, and then
// a record for each frame. A chunk is written every second of frames, so a crash or
// a cut loses at most that much.
package journal

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"runtime"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	build "portalscope/app/version"
	"portalscope/net/link"
	"portalscope/stream"
	"portalscope/world/dat"
)

const (
	signature = "Portalscope recording\n"
	version   = 1

	framesInChunk = 60
	maxChunk      = 64 << 20
)

// Header is what a recording says about itself.
type Header struct {
	Build  string // replay is exact only for the same build and architecture
	World  string // a digest that tells sets of DAT files apart
	Config client.Config

	// A bug file also has these.
	Marked     int // the frame at which it opens
	Note       string
	Screenshot []byte // PNG
}

// NewHeader describes a recording by this build on these DAT files.
func NewHeader(config client.Config, set *dat.Set) Header {
	return Header{Build: Build(), World: identify(set), Config: config}
}

// Build names this program's version, compiler and processor.
func Build() string {
	return fmt.Sprintf("%s %s %s", build.String(), runtime.Version(), runtime.GOARCH)
}

// identify digests what is quick to read of even the largest files: their patch
// levels and the first entries of their directories.
func identify(set *dat.Set) string {
	const entries = 1000
	digest := sha256.New()
	fmt.Fprint(digest, set.Iterations())
	for _, file := range []dat.File{dat.PortalFile, dat.CellFile} {
		n := 0
		for entry := range set.Entries(file) {
			if n++; n > entries {
				break
			}
			fmt.Fprint(digest, entry.ID, entry.Size)
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}

// record is a frame's input without the built results, which a replay builds again.
// gob matches fields by name, so renaming one, here or within, needs a new version.
type record struct {
	// Start, if set, is the state that this frame goes on from. A bug file begins with
	// one, and one follows wherever play was resumed from a past frame.
	Start *client.Checkpoint

	Elapsed, Wall  time.Duration
	Hands          frame.Hands
	Commands       []frame.Command
	Link           link.Status
	Stats          *link.Stats
	Messages, Sent [][]byte
	Faults         []string
	Refusals       int
	Stream         []event
	Hash           uint32
}

type event struct {
	Job      stream.Job
	Timing   stream.Timing
	Sabotage *stream.Sabotage
}

func recordOf(in *frame.Input, hash uint32) record {
	r := record{nil, in.Elapsed, in.Wall, in.Hands, in.Commands, in.Link, in.Stats, in.Messages, in.Sent, in.Faults, in.Refusals, nil, hash}
	for _, e := range in.Stream {
		r.Stream = append(r.Stream, event{e.Job, e.Timing, e.Sabotage})
	}
	return r
}

func (r *record) input() frame.Input {
	in := frame.Input{
		Elapsed: r.Elapsed, Wall: r.Wall, Hands: r.Hands, Commands: r.Commands,
		Link: r.Link, Stats: r.Stats, Messages: r.Messages, Sent: r.Sent, Faults: r.Faults, Refusals: r.Refusals,
	}
	for _, e := range r.Stream {
		in.Stream = append(in.Stream, stream.Event{Job: e.Job, Timing: e.Timing, Sabotage: e.Sabotage})
	}
	return in
}

// Hash digests what a frame gave: its snapshot as a trace shows it, the messages and
// builds that it asked for, and where every object is.
func Hash(c *client.Client, out client.Output) uint32 {
	data, _ := json.Marshal(out.Snapshot) // a snapshot has nothing that JSON cannot hold
	words := func(values ...uint32) {
		const negativeZero = 1 << 31 // which a saved checkpoint holds as zero
		for _, v := range values {
			if v != negativeZero && v != 0 {
				data = binary.LittleEndian.AppendUint32(data, v)
			}
			data = append(data, 0)
		}
	}
	for _, message := range out.Send {
		for ; len(message) >= 4; message = message[4:] {
			words(binary.LittleEndian.Uint32(message))
		}
		data = append(data, message...)
	}
	for _, job := range out.Orders.Start {
		words(uint32(job.Ticket), uint32(job.Kind), uint32(job.Block), uint32(job.Asset))
	}
	for id, at := range c.Objects {
		words(uint32(id), uint32(at.Cell), math.Float32bits(at.Origin.X), math.Float32bits(at.Origin.Y), math.Float32bits(at.Origin.Z))
	}
	return crc32.ChecksumIEEE(data)
}
