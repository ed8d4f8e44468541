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
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	set, err := dat.Open(sampletest.Dir(t))
	check(err)
	library, err := host.NewLibrary(set)
	check(err)
	server, err := sandbox.New(sandbox.Config{Library: library, Spawns: sampletest.Content(t)})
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

// Join returns a client whose player stands in a server's world.
func Join(t testing.TB, address, account string) *Play {
	t.Helper()
	options := Options(t)
	options.Settings.Cover = frame.StyleNone // frames follow the clock here, and the cover takes a second
	options.World.Server, options.World.Account, options.World.Password = address, account, link.NewPassword(Password)
	p := Open(t, options)
	p.Enter()
	return p
}
