package sandbox_test

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/net/rulebook"
	"portalscope/net/sandbox"
)

func TestAClientWhoseClockRunsFastIsLoggedOff(t *testing.T) {
	s := start(t, sandbox.Config{})
	address, err := s.Listen("127.0.0.1:0")
	check(t, err)
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	defer socket.Close()
	now := time.Unix(1e9, 0)
	conn, err := link.NewClient(link.Config{Account: "hasty"}, address, now)
	check(t, err)
	buffer := make([]byte, 2048)
	c := &client{TB: t, Conn: conn, wait: func() {
		now = now.Add(100 * time.Millisecond)
		conn.Flush(now, func(to netip.AddrPort, datagram []byte) { _, _ = socket.WriteToUDPAddrPort(datagram, to) })
		s.Step(70 * time.Millisecond)
		check(t, socket.SetReadDeadline(time.Now().Add(3*time.Millisecond)))
		for n, from, err := socket.ReadFromUDPAddrPort(buffer); err == nil; n, from, err = socket.ReadFromUDPAddrPort(buffer) {
			conn.Handle(now, from, buffer[:n])
		}
	}}
	if got := await[*msg.ServerMessage](c.enter()).Text; got != rulebook.SpeedError {
		t.Errorf("the server said %q", got)
	}
	await[*msg.CharacterLogOff](c)
}
