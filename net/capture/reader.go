// Package capture reads game messages out of pcap and pcapng files, and writes
// datagrams into pcap files.
package capture

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"portalscope/net/internal/udpfile"
	"portalscope/net/msg"
	"portalscope/net/packet"
)

const (
	maxUnfinished = 64 << 20 // bytes of messages that still lack a fragment
	rememberedIDs = 1 << 18  // a repeat is noticed within this many messages, at least
	opcodeSize    = 4
)

// Message is one reassembled game message.
type Message struct {
	Time      time.Duration // since the file's first frame
	Frame     int           // the frame that completed it, from 1
	Conn      int           // connections count from 0 in the order they appear
	Dir       msg.Dir
	Sequence  uint32 // its fragment sequence
	Fragments int
	Queue     uint16
	Data      []byte // four bytes at least, opcode first
}

// Summary says what a Reader has met so far.
type Summary struct {
	Frames      int // of any kind
	Packets     int // sound game packets
	Damaged     int // datagrams of a known connection that failed to parse or verify
	Connections int
	Messages    int
	Unfinished  int  // messages that lack a fragment
	Cut         bool // the file ended inside a record
}

// Reader yields each message of a capture once, in the order in which the frames
// complete them. Its memory is bounded, whatever the size of the file.
type Reader struct {
	// ServerPort names a server outside the usual ports, 9000 to 10013. It is
	// needed only if the capture also lacks the handshake. Set it before reading.
	ServerPort uint16

	file        *udpfile.Reader
	connections connections
	assembler   packet.Assembler[messageID]
	// Finished messages, in two generations so that the older can be forgotten whole.
	done, doneBefore map[messageID]struct{}
	packet           packet.Packet
	ready            []Message
	summary          Summary
	gameTime         float64
}

type messageID struct {
	conn, sequence, id uint32
	dir                msg.Dir
}

// NewReader starts to read a pcap or pcapng file, which may be gzipped.
func NewReader(r io.Reader) (*Reader, error) {
	file, err := udpfile.NewReader(r)
	if err != nil {
		return nil, err
	}
	return &Reader{file: file, done: map[messageID]struct{}{}}, nil
}

// Next returns the next message, or io.EOF.
func (r *Reader) Next() (Message, error) {
	for len(r.ready) == 0 {
		datagram, err := r.file.Next()
		if err != nil {
			return Message{}, err
		}
		r.take(datagram)
	}
	message := r.ready[0]
	r.ready = r.ready[1:]
	r.summary.Messages++
	return message, nil
}

// Summary returns the counts so far.
func (r *Reader) Summary() Summary {
	s := r.summary
	s.Frames, s.Cut, s.Connections = r.file.Frames, r.file.Cut, r.connections.count
	s.Unfinished += r.assembler.Len()
	return s
}

// GameTime is the game's clock at the file's first frame, in seconds, or 0 until a server has stated it.
func (r *Reader) GameTime() float64 { return r.gameTime }

func (r *Reader) take(d udpfile.Datagram) {
	p := &r.packet
	key, err := p.Parse(d.Data[:min(len(d.Data), packet.StatedSize(d.Data))])
	sound := err == nil && (key == 0 || p.Flags.Has(packet.Keyed)) && p.Flags >= packet.HasFragments
	conn, dir := r.connections.find(d, p)
	if sound {
		conn, dir = r.connections.follow(conn, dir, d, p, r.ServerPort)
	}
	if conn == nil {
		return
	}
	if !sound || !conn.verify(dir, p, key) {
		r.summary.Damaged++
		return
	}
	r.summary.Packets++
	if r.gameTime == 0 && dir == msg.S2C && p.Flags.Has(packet.TimeSync) {
		r.gameTime = p.GameTime - d.Time.Seconds()
	}
	for _, f := range p.Fragments {
		conn.used = true
		if data := r.assemble(messageID{uint32(conn.index), f.Sequence, f.ID, dir}, f); len(data) >= opcodeSize {
			r.ready = append(r.ready, Message{d.Time, d.Frame, conn.index, dir, f.Sequence, int(f.Count), f.Queue, data})
		}
	}
}

// assemble returns the message that f completes for the first time, if any.
func (r *Reader) assemble(id messageID, f packet.Fragment) []byte {
	_, repeat := r.done[id]
	if _, oldRepeat := r.doneBefore[id]; repeat || oldRepeat {
		return nil
	}
	if r.assembler.Bytes() > maxUnfinished {
		r.summary.Unfinished += r.assembler.Len()
		r.assembler = packet.Assembler[messageID]{}
	}
	data, complete := r.assembler.Add(id, f)
	if complete {
		if len(r.done) == rememberedIDs {
			r.done, r.doneBefore = map[messageID]struct{}{}, r.done
		}
		r.done[id] = struct{}{}
	}
	return data
}

// ReadFile returns all the messages of a capture.
func ReadFile(path string) ([]Message, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := NewReader(file)
	var messages []Message
	for err == nil {
		var message Message
		if message, err = reader.Next(); err == nil {
			messages = append(messages, message)
		}
	}
	if !errors.Is(err, io.EOF) {
		return messages, fmt.Errorf("%s: %w", path, err)
	}
	return messages, nil
}
