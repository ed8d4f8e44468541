package main

import (
	"testing"
	"time"

	"portalscope/net/link"
	"portalscope/net/msg"
)

func TestServeLetsANewAccountInAndSaysWhenItStops(t *testing.T) {
	address, interrupt := listening(t, serveCommand(), "--delay", "5ms")
	conn, err := link.Dial(t.Context(), address, link.Config{Account: "new", Password: link.NewPassword("any")})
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
				_ = interrupt()
			}
		}
	}
	if err := interrupt(); err != nil || characters != 1 || conn.Status().Reason != link.PeerClosed {
		t.Errorf("%v, with %d characters and %+v", err, characters, conn.Status())
	}
}
