package shell

import (
	"context"
	"sync/atomic"

	"portalscope/app/home"
	"portalscope/app/host"
)

// opening is a world that is being opened on another goroutine, so that the window stays alive.
type opening struct {
	progress atomic.Pointer[progress]
	cancel   context.CancelFunc
	done     chan struct{}

	// These may be read once done is closed.
	host *host.Host
	err  error
}

type progress struct {
	stage    string
	fraction float64
}

// badFolder is a failure that another folder of DAT files could cure.
type badFolder struct{ error }

func (e badFolder) Unwrap() error { return e.error }

func startOpening(ctx context.Context, options host.Options) *opening {
	ctx, cancel := context.WithCancel(ctx)
	o := &opening{cancel: cancel, done: make(chan struct{})}
	o.progress.Store(&progress{stage: "Reading the DAT files"})
	options.Progress = func(fraction float64, stage string) {
		o.progress.Store(&progress{"Making the sample world: " + stage, fraction})
	}
	options.Goodbyes = home.Find().Goodbyes()
	go func() {
		defer close(o.done)
		defer cancel()
		if err := checkFolder(options); err != nil {
			o.err = badFolder{err}
			return
		}
		options.Progress = func(fraction float64, stage string) { o.progress.Store(&progress{stage, fraction}) }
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
