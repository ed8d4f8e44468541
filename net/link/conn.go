package link

import "time"

// Conn is a client's connection to a server. No method but Close blocks.
// A message is its bytes, opcode included.
type Conn interface {
	// Send queues a copy of a message. It may be called while connecting;
	// once the connection is closed it does nothing.
	Send(message []byte)
	// Receive returns the messages that arrived since the last call, in the order
	// sent, each once. The caller owns them. A refusal is a message too, so to miss
	// nothing call Status first and Receive after.
	Receive() [][]byte
	Status() Status
	Stats() Stats
	// Close waits briefly for the server to take what is still queued, then says
	// goodbye, which makes ACE log the character off. It may be called twice.
	Close() error
}

// Stats describes the traffic of one connection. Counters only rise, so a rate
// is the difference of two readings.
type Stats struct {
	RoundTrip time.Duration // smoothed; 0 until the first echo returns
	Silence   time.Duration // since the last sound packet from the peer
	// ServerTime is the game's clock in seconds: the server's last word on it plus the time since.
	ServerTime float64
	In, Out    Traffic
	Ignored    uint64 // datagrams from another address, damaged, or outside the window

	Queued  int // messages not yet sent
	Unacked int // packets sent and not yet acknowledged
	Missing int // packets that we know we lack
	Held    int // messages waiting for a fragment or for an earlier message
}

// Traffic counts one direction of a connection.
type Traffic struct {
	Packets, Bytes, Messages uint64
	// Lost counts the packets that were asked for or found undelivered, each once.
	Lost uint64
	// Resends counts the packets that were sent again.
	Resends uint64
	// Duplicates counts the packets that arrived twice; it is known only inbound.
	Duplicates uint64
	// Loss is the share of about the last hundred numbered packets that were lost, 0 to 1.
	Loss float64
}
