package shell

import (
	"context"
	"sync/atomic"

	"portalscope/app/host"
	"portalscope/app/shell/internal/lobby"
)

// opening is a world that is being opened on another goroutine, so that the window stays alive.
type opening struct {
	progress atomic.Pointer[lobby.Progress]
	cancel   context.CancelFunc
	done     chan struct{}

	// These may be read once done is closed.
	host *host.Host
	err  error
}

// badFolder is a failure that another folder of DAT files could cure.
type badFolder struct{ error }

func (e badFolder) Unwrap() error { return e.error }

func startOpening(ctx context.Context, options host.Options) *opening {
	ctx, cancel := context.WithCancel(ctx)
	o := &opening{cancel: cancel, done: make(chan struct{})}
	o.progress.Store(&lobby.Progress{Stage: "Reading the DAT files"})
	options.Progress = func(fraction float64, stage string) {
		o.progress.Store(&lobby.Progress{Stage: "Making the sample world: " + stage, Fraction: fraction})
	}
	go func() {
		defer close(o.done)
		defer cancel()
		if err := checkFolder(options); err != nil {
			o.err = badFolder{err}
			return
		}
		options.Progress = func(fraction float64, stage string) {
			o.progress.Store(&lobby.Progress{Stage: stage, Fraction: fraction})
		}
		o.host, o.err = host.Open(ctx, options)
	}()
	return o
}

func checkFolder(options host.Options) error {
	set, err := host.OpenDats(options.World.Dats, options.Progress)
	if err != nil {
		return err
	}
	defer set.Close()
	_, err = host.NewLibrary(set)
	return err
}

// abandon returns the host, if it was opened all the same, for the caller to close.
func (o *opening) abandon() *host.Host {
	o.cancel()
	<-o.done
	return o.host
}
