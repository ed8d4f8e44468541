package host

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"portalscope/app/internal/follow"
	"portalscope/net/capture"
	"portalscope/net/relay"
	"portalscope/world/kit/files"
)

// keptTraffic is the bytes of messages from which a relay's players can be followed back to their logins.
const keptTraffic = 256 << 20

// AddImpairmentFlags gives a command the flags that spoil its network.
func AddImpairmentFlags(flags *pflag.FlagSet, impairments *relay.Impairments, seed *uint64) {
	flags.Float64Var(&impairments.Drop, "drop", 0, "the `SHARE` of packets lost each way, 0 to 1")
	flags.Float64Var(&impairments.Duplicate, "duplicate", 0, "the `SHARE` of packets that arrive twice")
	flags.Float64Var(&impairments.Reorder, "reorder", 0, "the `SHARE` of packets held back so that others pass them")
	flags.DurationVar(&impairments.Delay, "delay", 0, "the `TIME` added to each packet, such as 40ms")
	flags.DurationVar(&impairments.Jitter, "jitter", 0, "the most `TIME` added to that at random")
	flags.Uint64Var(seed, "seed", 0, "decides the fate of each packet")
}

// RelayOptions set up a Relay.
type RelayOptions struct {
	relay.Config
	Capture string // a pcap file to write the traffic to
	// Unwatched keeps no messages, so that nobody can be followed.
	Unwatched bool
}

// Check says what is wrong with the options.
func (o *RelayOptions) Check() error {
	if o.Server == "" {
		return errors.New("a relay needs --server HOST:PORT")
	}
	return o.Impairments.Check()
}

// Relay passes any client's traffic on to a server, and keeps it for a Host to follow.
// It outlasts the hosts that watch it.
type Relay struct {
	passage     passage
	ends        relayEnds
	traffic     *follow.Traffic
	impairments relay.Impairments
}

// passage is what carries the traffic, in this process or in another.
type passage interface {
	Impair(relay.Impairments) error
	Close() error
}

type relayEnds struct{ Own, Server netip.AddrPort }

// StartRelay relays in this process.
func StartRelay(ctx context.Context, options RelayOptions) (*Relay, error) {
	p, err := openPassage(ctx, options)
	if err != nil {
		return nil, err
	}
	r := newRelay(p, p.ends(), options)
	p.start(r.see)
	return r, nil
}

// newRelay is called as the passage starts, so that both count time from then.
func newRelay(p passage, ends relayEnds, options RelayOptions) *Relay {
	room, started := keptTraffic, time.Now()
	if options.Unwatched {
		room = 0
	}
	traffic := follow.NewTraffic(ends.Server.Port(), room, func() time.Duration { return time.Since(started) })
	return &Relay{passage: p, ends: ends, traffic: traffic, impairments: options.Impairments}
}

func (r *Relay) see(burst []relay.Datagram) {
	for _, d := range burst {
		r.traffic.Add(d.At, d.From, d.To, d.Data)
	}
}

// Address is where clients are to connect.
func (r *Relay) Address() netip.AddrPort { return r.ends.Own }

// Server is where their traffic goes.
func (r *Relay) Server() netip.AddrPort { return r.ends.Server }

// Impairments are those in force.
func (r *Relay) Impairments() relay.Impairments { return r.impairments }

// Warning is a sentence if other machines can reach the relay, and else empty.
func (r *Relay) Warning() string {
	if r.Address().Addr().IsLoopback() {
		return ""
	}
	return "Anyone who can reach this address reaches the server through it, and passwords travel in clear."
}

// TakeNews returns who has come and gone since the last call, a sentence each.
func (r *Relay) TakeNews() []string { return r.traffic.TakeNews() }

func (r *Relay) impair(impairments relay.Impairments) error {
	if err := r.passage.Impair(impairments); err != nil {
		return err
	}
	r.impairments = impairments
	return nil
}

// Close ends the traffic and finishes the capture.
func (r *Relay) Close() error { return r.passage.Close() }

// ownPassage is a relay of this process, and its capture.
type ownPassage struct {
	*relay.Relay
	capture *os.File              // nil with none
	failure atomic.Pointer[error] // in writing it
}

// openPassage makes the capture only once the ports are its own, so that a second relay
// that is started by mistake does not empty the first one's.
func openPassage(ctx context.Context, options RelayOptions) (*ownPassage, error) {
	if _, err := strconv.Atoi(options.Listen); err == nil {
		options.Listen = ":" + options.Listen
	}
	ports, err := relay.Listen(ctx, options.Config)
	if err != nil {
		return nil, err
	}
	p := &ownPassage{Relay: ports}
	if options.Capture != "" {
		if p.capture, err = files.Create(options.Capture); err != nil {
			return nil, errors.Join(err, ports.Close())
		}
	}
	return p, nil
}

func (p *ownPassage) ends() relayEnds { return relayEnds{p.Address(), p.Server()} }

func (p *ownPassage) start(see relay.Tap) {
	if p.capture == nil {
		p.Start(see)
		return
	}
	buffer := bufio.NewWriterSize(p.capture, 64<<10)
	writer, started := capture.NewWriter(buffer), time.Now()
	write := func(burst []relay.Datagram) {
		for _, d := range burst {
			writer.Add(started.Add(d.At), d.From, d.To, d.Data)
		}
		if err := cmp.Or(writer.Err(), buffer.Flush()); err != nil {
			p.failure.Store(new(fmt.Errorf("the capture is cut short: %w", err)))
		}
	}
	write(nil) // its header
	p.Start(see, write)
}

func (p *ownPassage) Close() error {
	err := p.Relay.Close()
	if failure := p.failure.Load(); failure != nil {
		err = errors.Join(err, *failure)
	}
	if p.capture != nil {
		err = errors.Join(err, p.capture.Close())
	}
	return err
}
