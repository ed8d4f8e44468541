package main

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/world/sample/sampletest"
)

func TestServeLetsANewAccountInAndSaysWhenItStops(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	output, w := io.Pipe()
	cmd := serveCommand()
	cmd.SetArgs([]string{"--dats", sampletest.Dir(t), "--listen", "127.0.0.1:0", "--delay", "5ms"})
	cmd.SetOut(w)
	cmd.SetErr(io.Discard)
	stopped := make(chan error, 1)
	go func() {
		stopped <- cmd.ExecuteContext(ctx)
		w.Close()
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !ok {
		t.Fatalf("it printed %q", line)
	}

	conn, err := link.Dial(ctx, address, link.Config{Account: "new", Password: link.NewPassword("any")})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	characters := 0
	for ; conn.Status().State != link.Closed; time.Sleep(5 * time.Millisecond) {
		for _, data := range conn.Receive() {
			m, _ := msg.Decode(msg.S2C, data)
			if list, ok := m.(*msg.CharacterList); ok {
				characters = len(list.Characters)
				interrupt()
			}
		}
	}
	interrupt()
	if err := <-stopped; err != nil || characters != 1 || conn.Status().Reason != link.PeerClosed {
		t.Errorf("%v, with %d characters and %+v", err, characters, conn.Status())
	}
}
