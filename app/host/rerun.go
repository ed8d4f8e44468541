package host

import (
	"context"
	"errors"
	"time"

	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/stream"
)

// rerunMemory is the tape of a Rerun, which nobody looks back on.
const rerunMemory = 8 << 20

// Rerun is a host that is given a recording's causes, and works all else out with this
// build: the order of builds and applies, and the answers of the sandbox if it had one.
type Rerun struct {
	*Host
	read FaultReader
}

// OpenRerun prepares to play a recording's first frame on a folder of DAT files. With a nil
// pace, each build is done by the next frame. A server's patches may lie beside the recording's path.
func OpenRerun(dats, path string, header journal.Header, pace stream.Pace, read FaultReader) (*Rerun, error) {
	options := Options{World: World{Dats: dats, Start: header.Start}, Memory: rerunMemory}
	h := &Host{options: options, started: time.Now(), rerun: true}
	h.recorded.overlay, h.recorded.path = header.Overlay, path
	err := h.openFiles()
	if err == nil && header.Sandbox {
		err = h.adoptServer(journal.Start{})
	}
	if err == nil {
		err = h.startClient(header.Config)
	}
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	h.loader.SetPace(pace)
	return &Rerun{h, read}, nil
}

// GoTo goes on from a recorded start instead.
func (r *Rerun) GoTo(ctx context.Context, start journal.Start) error {
	c, err := r.tape.Restore(ctx, start.Client)
	if err == nil && r.sandbox != nil {
		err = r.adoptServer(start)
	}
	if err == nil {
		err = r.resetFaults(start.Faults, r.read)
	}
	if err != nil {
		return err
	}
	r.restart(c)
	r.resumeBuilds()
	return nil
}

// Relink makes a fresh link to the sandbox, as going back in time did in the recorded run.
func (r *Rerun) Relink() error {
	return r.restoreServer(journal.Start{Server: r.sandbox.Checkpoint()})
}

// Repeat makes a frame from the causes of a recorded one. What came over the link counts
// only if there is no sandbox. Its error is that of a fault, and the frame is made all the same.
func (r *Rerun) Repeat(causes frame.Input) (*frame.Snapshot, error) {
	err := r.injectRecorded(causes.Faults, r.read)
	if r.sandbox != nil {
		causes = frame.Input{Elapsed: causes.Elapsed, Took: causes.Took, Hands: causes.Hands, Commands: causes.Commands}
	}
	return r.step(causes), err
}

// BadNetwork reports whether packets have been lost or delayed on purpose.
func (r *Rerun) BadNetwork() bool { return r.lab.spoiled }
