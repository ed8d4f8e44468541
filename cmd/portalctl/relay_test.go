package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/cobra"

	"portalscope/world/sample/sampletest"
)

// listening runs serve or relay until it is interrupted, which waits for it to end.
func listening(t *testing.T, cmd *cobra.Command, args ...string) (address string, interrupt func() error) {
	ctx, cancel := context.WithCancel(t.Context())
	output, w := io.Pipe()
	cmd.SetArgs(append(args, "--dats", sampletest.Dir(t), "--listen", "127.0.0.1:0"))
	cmd.SetOut(w)
	cmd.SetErr(io.Discard)
	stopped := make(chan error, 1)
	go func() {
		stopped <- cmd.ExecuteContext(ctx)
		w.Close()
	}()
	interrupt = sync.OnceValue(func() error { cancel(); return <-stopped })
	t.Cleanup(func() { _ = interrupt() })
	line, _ := bufio.NewReader(output).ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ok {
		t.Fatalf("it printed %q: %v", line, interrupt())
	}
	return address, interrupt
}

func TestAnInterruptedRelayLeavesWholeFilesOfASessionOverABadNetwork(t *testing.T) {
	t.Setenv("PORTALSCOPE_HOME", t.TempDir())
	t.Setenv("PORTALSCOPE_PASSWORD", "open-sesame")
	dir := t.TempDir()
	trip, pcap, rec := filepath.Join(dir, "trip.txt"), filepath.Join(dir, "trip.pcap"), filepath.Join(dir, "trip.rec")
	if err := os.WriteFile(trip, []byte("teleport 0x01250126 [30 -60 0]\narrive\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	portalctl := func(args ...string) string {
		t.Helper()
		var out strings.Builder
		cmd := rootCommand()
		cmd.SetArgs(append(args, "--dats", sampletest.Dir(t)))
		cmd.SetOut(&out)
		if err := cmd.ExecuteContext(t.Context()); err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		return out.String()
	}
	server, _ := listening(t, serveCommand())
	relay, interrupt := listening(t, relayCommand(), "--server", server, "--capture", pcap, "--record", rec, "--reorder", "0.3", "--delay", "10ms")
	portalctl("run", "--server", relay, "--account", "ann", trip)
	if err := interrupt(); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{pcap, rec} {
		if got := portalctl("query", file, "--where", "changed(player.cell)", "player.cell"); !strings.Contains(got, "0x01250126") {
			t.Errorf("in %s the player is at %s", filepath.Base(file), got)
		}
	}
	if got := portalctl("replay", rec); !strings.Contains(got, "each as recorded") {
		t.Errorf("replay says %q", got)
	}
}
