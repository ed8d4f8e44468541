package patch

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"portalscope/app/internal/overlay"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// verdictPatience is how long other messages wait for the server to accept the files or offer a patch.
const verdictPatience = 5 * time.Second

var files = map[msg.DatFile]dat.File{
	msg.PortalFile: dat.PortalFile, msg.CellFile: dat.CellFile, msg.LanguageFile: dat.LanguageFile, msg.HighResFile: dat.HighResFile,
}

// Output is what the host is to do.
type Output struct {
	Send  []msg.Message
	Notes []string
	// Patched says that Over now gives other files.
	Patched bool
	// Rebuild says that a record has come after its landblock was built without it.
	Rebuild bool
	// Failure ends the connection.
	Failure error
}

// Patcher serves one connection. It belongs to the frame's goroutine, and leaves the disk to another.
type Patcher struct {
	store  *overlay.Store
	view   overlay.View
	set    *dat.Set // under the view
	chores chores
	out    Output

	// Until the files are accepted, all else waits. So nobody enters a world that is about to change.
	checking bool
	waited   time.Duration
	waiting  [][]byte

	download *download // nil unless one is under way
	fetch    fetch
	ended    bool
}

// New opens a server's overlay in a folder of them.
func New(parent, server string, set *dat.Set) (*Patcher, error) {
	store, err := overlay.For(parent, server, set.Iterations())
	if err != nil {
		return nil, err
	}
	levels, leftOut := store.Whole()
	p := &Patcher{store: store, view: store.At(levels), fetch: newFetch(!store.Empty())}
	p.warnOf(leftOut)
	return p, nil
}

// Over lays the overlay, as far as it is patched, over the files.
func (p *Patcher) Over(set *dat.Set) *dat.Set { return set.With(p.view) }

// Use names the files, from Over, on which builds are made from now on.
func (p *Patcher) Use(set *dat.Set) { p.set = set }

// Held lists the jobs that wait for records.
func (p *Patcher) Held() []stream.Ticket {
	return slice.Map(p.fetch.held, func(h heldJob) stream.Ticket { return h.job.Ticket })
}

// Close waits for what is being written.
func (p *Patcher) Close() { p.chores.wait() }

// Take returns what has come up since the last call.
func (p *Patcher) Take() Output {
	out := p.out
	p.out = Output{}
	return out
}

func (p *Patcher) send(m msg.Message) { p.out.Send = append(p.out.Send, m) }

func (p *Patcher) note(format string, args ...any) {
	p.out.Notes = append(p.out.Notes, fmt.Sprintf(format, args...))
}

func (p *Patcher) warnOf(leftOut []string) {
	if len(leftOut) > 0 {
		p.note("The server's patch is not whole, so some things may look or act as they used to: %s.", strings.Join(leftOut, "; "))
	}
}

func (p *Patcher) fail(err error) {
	if !p.ended {
		p.ended, p.out.Failure = true, fmt.Errorf("%w; its patches are in %s", err, p.store.Dir())
	}
}

// Hear takes a frame's messages, and returns those that Step is to have now.
func (p *Patcher) Hear(elapsed time.Duration, status link.Status, messages [][]byte) (passed [][]byte) {
	p.chores.step()
	for _, data := range messages {
		if msg.QueueOf(msg.S2C, data) == msg.QueueDatabase {
			passed = append(passed, p.take(data))
		} else {
			p.waiting = append(p.waiting, data)
		}
	}
	if p.download != nil {
		p.stepDownload(elapsed)
	} else if p.waited += elapsed; p.waited > verdictPatience {
		p.checking = false
	}
	p.stepFetch(elapsed)
	if status.State == link.Closed && !p.ended {
		p.closed(status)
	}
	const mostWaiting = 10_000
	if !p.checking || p.ended || len(p.waiting) > mostWaiting {
		passed, p.waiting = slices.Concat(passed, p.waiting), nil
	}
	return passed
}

// take returns a message without the bytes of any record, which no recording should hold.
func (p *Patcher) take(data []byte) []byte {
	m, _ := msg.Decode(msg.S2C, data) // Step reports one that is malformed
	switch m := m.(type) {
	case *msg.DDDInterrogation:
		p.checking, p.waited = true, 0
	case *msg.DDDEnd:
		p.checking = false
	case *msg.DDDBegin:
		if p.checking && p.download == nil {
			p.begin(m)
		}
	case *msg.DDDError:
		p.refused(dat.ID(m.ID))
	case *msg.DDDData:
		if file, known := files[m.File]; known && !p.ended {
			p.arrived(overlay.Key{File: file, ID: dat.ID(m.ID)}, m)
		}
		empty := *m
		empty.Data = nil
		return msg.Encode(&empty)
	}
	return data
}

// arrived drops a record that was neither announced nor asked for.
func (p *Patcher) arrived(key overlay.Key, m *msg.DDDData) {
	switch {
	case p.download != nil:
		p.downloaded(key, m)
	case key.File == dat.CellFile:
		p.fetched(key, m)
	}
}

// keep checks a record and stores it. Then it calls done, with the reason if the record is unsound.
func (p *Patcher) keep(key overlay.Key, level int, m *msg.DDDData, done func(unsound error)) {
	var unsound error
	p.write(func() error {
		var data []byte
		if data, unsound = dat.Unpack(key.File, key.ID, m.Data, m.Compressed); unsound != nil {
			return nil
		}
		return p.store.Keep(key, level, data)
	}, func() { done(unsound) })
}

// write does some work on the disk, after all earlier work. A failure ends the connection.
func (p *Patcher) write(work func() error, then func()) {
	p.chores.add(work, func(err error) {
		if err != nil {
			p.fail(err)
		} else if !p.ended && then != nil {
			then()
		}
	})
}

// closed frees a client whose overlay is ahead of a server that has gone back to older files.
func (p *Patcher) closed(status link.Status) {
	p.ended = true
	ahead := status.Reason == link.DATMismatch && strings.Contains(strings.ToLower(status.Detail), "newer")
	if !ahead || p.view.Levels == (overlay.Levels{}) {
		return
	}
	if err := p.store.Retire(); err != nil {
		p.note("The server has gone back to older files. Delete %s and log in again.", p.store.Dir())
		return
	}
	p.note("The server has gone back to older files, so its patches were set aside. Log in again.")
}

// Gate holds back the builds of landblocks until their records are here, and lets go those that now are.
func (p *Patcher) Gate(orders stream.Orders) stream.Orders {
	orders.Start = p.gate(orders)
	return orders
}
