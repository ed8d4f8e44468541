package apptest

import (
	"context"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
)

// Password is every account's in Join.
const Password = "open-sesame"

// Serve runs the sandbox on a free pair of loopback ports until the test ends, and returns its address.
func Serve(t testing.TB) string {
	t.Helper()
	return serve(t, sampletest.Dir(t), false)
}

// ServePatching is Serve on other DAT files, which it gives to clients that are behind.
func ServePatching(t testing.TB, dats string) string {
	t.Helper()
	return serve(t, dats, true)
}

func serve(t testing.TB, dats string, patches bool) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	set, err := dat.Open(dats)
	check(err)
	library, err := host.NewLibrary(set)
	check(err)
	config := sandbox.Config{Library: library, Spawns: sampletest.Content(t), Patches: patches}
	if patches {
		config.Iterations = new(set.Iterations())
	}
	server, err := sandbox.New(config)
	check(err)
	address, err := server.Listen("127.0.0.1:0")
	check(err)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		server.Run(ctx)
	}()
	t.Cleanup(func() {
		stop()
		<-stopped
		server.Close()
		set.Close()
	})
	return address.String()
}

// OptionsFor are Options for playing on a server.
func OptionsFor(t testing.TB, address, account string) host.Options {
	options := Options(t)
	options.Settings.Cover = frame.StyleNone // frames follow the clock here, and the cover takes a second
	options.World.Server, options.World.Account, options.World.Password = address, account, link.NewPassword(Password)
	return options
}

// Join returns a client whose player stands in a server's world.
func Join(t testing.TB, address, account string) *Play {
	t.Helper()
	p := Open(t, OptionsFor(t, address, account))
	p.Enter()
	return p
}
