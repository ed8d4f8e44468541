// Package capture reads game messages out of pcap and pcapng files and zips of them,
// and writes datagrams into pcap files.
package capture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"portalscope/net/internal/udpfile"
	"portalscope/net/msg"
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
	File      string // the member of a zip that holds it. Time and Frame start again in each.
}

// Summary says what a Reader has met so far.
type Summary struct {
	Frames      int // of any kind
	Packets     int // sound game packets
	Damaged     int // datagrams of a known connection that failed to parse or verify
	Connections int
	Messages    int
	Unfinished  int  // messages that lack a fragment
	Missing     int  // packets that were numbered, and are not in the file
	Cut         bool // the file ended inside a record
}

// Reader yields each message of a capture once, in the order in which the frames
// complete them. Its memory is bounded, whatever the size of the file.
type Reader struct {
	// ServerPort names a server outside the usual ports, 9000 to 10013. It is
	// needed only if the capture also lacks the handshake. Set it before reading.
	ServerPort uint16
	// OnPacket, if set, is told of each datagram of a connection before Next returns its messages.
	OnPacket func(Packet)

	file    *udpfile.Reader
	archive *archive // nil for a plain capture
	decoder Decoder
	ready   []Message
}

// NewReader starts to read a pcap or pcapng file, which may be gzipped, or a zip of
// such files, which are read one after another.
func NewReader(r io.Reader) (reader *Reader, err error) {
	reader = new(Reader)
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(len(zipMagic)); string(start) == zipMagic {
		err = reader.openZip(r, buffered)
	} else {
		reader.file, err = udpfile.NewReader(buffered)
	}
	if err != nil {
		return nil, err
	}
	return reader, nil
}

func (r *Reader) openZip(source, buffered io.Reader) (err error) {
	if r.archive, err = openArchive(source, buffered); err != nil {
		return err
	}
	if r.file, r.decoder.file = r.archive.next(); r.file == nil {
		return errors.New(strings.Join(append([]string{"the zip holds no capture that can be read"}, r.Skipped()...), "; "))
	}
	return nil
}

// Next returns the next message, or io.EOF.
func (r *Reader) Next() (Message, error) {
	r.decoder.ServerPort, r.decoder.OnPacket = r.ServerPort, r.OnPacket
	for len(r.ready) == 0 {
		datagram, err := r.file.Next()
		if err == nil {
			r.ready = r.decoder.take(datagram)
		} else if err = r.nextFile(err); err != nil {
			return Message{}, err
		}
	}
	message := r.ready[0]
	r.ready = r.ready[1:]
	return message, nil
}

// nextFile goes on to the next capture of a zip, whatever ended this one.
func (r *Reader) nextFile(ended error) error {
	if r.archive == nil {
		return ended
	}
	if !errors.Is(ended, io.EOF) {
		r.archive.skip(r.decoder.file, ended)
	}
	file, name := r.archive.next()
	if file == nil {
		return io.EOF
	}
	before := &r.decoder.summary
	before.Frames, before.Cut = before.Frames+r.file.Frames, before.Cut || r.file.Cut
	r.file = file
	r.decoder.beginFile(name)
	return nil
}

// Summary returns the counts so far.
func (r *Reader) Summary() Summary {
	s := r.decoder.summary
	s.Frames, s.Cut, s.Connections = s.Frames+r.file.Frames, s.Cut || r.file.Cut, r.decoder.connections.count
	s.Messages -= len(r.ready)
	s.Unfinished += r.decoder.assembler.Len()
	return s
}

// Skipped names the members of a zip that could not be read to their end, each with its reason.
func (r *Reader) Skipped() []string {
	if r.archive == nil {
		return nil
	}
	return r.archive.skipped
}

// GameTime is the game's clock at the file's first frame, in seconds, or 0 until a server has stated it.
// In a zip it is that of the capture that is being read.
func (r *Reader) GameTime() float64 { return r.decoder.gameTime }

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
