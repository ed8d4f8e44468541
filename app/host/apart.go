package host

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"portalscope/net/relay"
)

// A relay that runs apart is this program again, told so by a variable. It reads its options and then
// orders on standard input, and writes reports on standard output, all as gob.
const apartVariable = "PORTALSCOPE_RELAY_PROCESS"

// abandonedAfter is the silence of all clients that ends a relay whose watcher has died.
// The retail client is heard every 2 s.
const abandonedAfter = 15 * time.Second

type apartOrder struct {
	Impairments relay.Impairments
	Stop        bool
}

// apartReport is first the ends, then each burst of datagrams, and last the outcome.
type apartReport struct {
	Ends    relayEnds
	Burst   []relay.Datagram
	Problem string
}

// StartRelayApart relays in a process of its own, which no pause, load or crash of this one holds up.
// The program's main must begin with RelayIfAsked.
func StartRelayApart(options RelayOptions) (*Relay, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(self)
	process.Env = append(os.Environ(), apartVariable+"=1")
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, process.Start()); err != nil {
		return nil, fmt.Errorf("starting the relay: %w", err)
	}
	p := &apartPassage{orders: gob.NewEncoder(input), ended: make(chan error, 1)}
	reports := gob.NewDecoder(output)
	var first apartReport
	if err = p.orders.Encode(options); err == nil {
		err = reports.Decode(&first)
	}
	if err != nil || first.Problem != "" {
		input.Close()
		return nil, outcomeOf(process, first)
	}
	r := newRelay(p, first.Ends, options)
	go func() {
		err := outcomeOf(process, r.hearReports(reports))
		r.traffic.Tell("The relay has stopped.")
		p.ended <- err
	}()
	return r, nil
}

// hearReports returns the last one.
func (r *Relay) hearReports(reports *gob.Decoder) apartReport {
	for {
		var report apartReport
		if reports.Decode(&report) != nil || len(report.Burst) == 0 {
			return report
		}
		r.see(report.Burst)
	}
}

func outcomeOf(process *exec.Cmd, last apartReport) error {
	err := process.Wait()
	if last.Problem != "" {
		return errors.New(last.Problem)
	}
	if err != nil {
		return fmt.Errorf("the relay's process failed: %w", err)
	}
	return nil
}

type apartPassage struct {
	orders *gob.Encoder
	ended  chan error
}

func (p *apartPassage) Impair(impairments relay.Impairments) error {
	if err := impairments.Check(); err != nil {
		return err
	}
	if p.orders.Encode(apartOrder{Impairments: impairments}) != nil {
		return errors.New("the relay has stopped")
	}
	return nil
}

func (p *apartPassage) Close() error {
	_ = p.orders.Encode(apartOrder{Stop: true}) // an interrupt may have stopped it already
	return <-p.ended
}

// RelayIfAsked returns at once, unless this process was started by StartRelayApart. Then it relays, and exits.
func RelayIfAsked() {
	if os.Getenv(apartVariable) == "" {
		return
	}
	debug.SetGCPercent(1000)                       // it keeps almost nothing, and each collection holds up a datagram or two
	signal.Ignore(syscall.SIGPIPE, syscall.SIGHUP) // the watcher may die, and its terminal close
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	reports := gob.NewEncoder(os.Stdout)
	if err := relayApart(ctx, os.Stdin, reports); err != nil {
		_ = reports.Encode(apartReport{Problem: err.Error()}) // there may be nobody left to tell
	}
	stop()
	os.Exit(0)
}

func relayApart(ctx context.Context, input io.Reader, reports *gob.Encoder) error {
	orders := gob.NewDecoder(input)
	var options RelayOptions
	if err := orders.Decode(&options); err != nil {
		return err
	}
	p, err := openPassage(ctx, options)
	if err != nil {
		return err
	}
	_ = reports.Encode(apartReport{Ends: p.ends()})
	p.start(func(burst []relay.Datagram) { _ = reports.Encode(apartReport{Burst: burst}) })

	ctx, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		p.obey(orders)
	}()
	<-ctx.Done()
	return p.Close()
}

// obey returns when it is told to stop, or when the watcher has died and the clients have left.
func (p *ownPassage) obey(orders *gob.Decoder) {
	for {
		var order apartOrder
		if orders.Decode(&order) != nil {
			break
		}
		if order.Stop {
			return
		}
		_ = p.Impair(order.Impairments) // the watcher has checked them
	}
	for p.Silence() < abandonedAfter {
		time.Sleep(time.Second)
	}
}
