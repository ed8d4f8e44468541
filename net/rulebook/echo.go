package rulebook

import "time"

// The figures of EchoSpeed.
const (
	EchoSlack   = 2 * time.Second
	EchoStrikes = 10
	// SpeedError is the chat line with which ACE logs the player off.
	SpeedError = "TimeSync: client speed error"

	echoGrowth = 10 * time.Millisecond
)

// EchoMeter is ACE's count against a client's echo requests, which it keeps while the
// character is in the world. The first request sets the clocks against each other for good.
// So a slow link looks like a slow clock, and a burst after a stall like a fast one.
type EchoMeter struct {
	Strikes int     // in a row
	Off     float64 // seconds between the clocks at the last strike

	client float32
	server time.Duration
}

// Hear takes a request with the client's clock in it, and reports whether it is the last straw.
func (m *EchoMeter) Hear(now time.Duration, clock float32) (logOff bool) {
	if m.client == 0 {
		m.client, m.server = clock, now
		return false
	}
	off := (now - m.server).Seconds() - float64(clock-m.client)
	off = max(off, -off)
	if off > EchoSlack.Seconds() && off-m.Off > echoGrowth.Seconds() {
		m.Strikes, m.Off = m.Strikes+1, off
	} else {
		m.Strikes, m.Off = 0, 0
	}
	return m.Strikes >= EchoStrikes
}
