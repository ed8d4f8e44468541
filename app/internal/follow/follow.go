// Package follow turns a packet capture into a recording. A client that sends nothing
// is given the server's messages, and moves its player as the recorded client reported.
package follow

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/journal"
	"portalscope/app/play"
	"portalscope/net/capture"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world/land"
)

const (
	frameTime = time.Second/60 + 1
	// maxLength bounds the recording, whatever the capture's timestamps say.
	maxLength = 12 * time.Hour
	// maxBytes bounds the messages, which are all held to choose among the connections.
	maxBytes = 1 << 30
	// After the last message the world runs on for lastLook, and until what it began is over.
	lastLook = time.Second / 2
)

// IsCapture reports whether a file that starts with these bytes, four at least, is for
// Convert: pcap, pcapng, either one gzipped, or an archive, which Convert explains.
func IsCapture(start []byte) bool {
	const magicSize = 4
	if len(start) < magicSize {
		return false
	}
	return string(start[:2]) == "\x1f\x8b" || slices.Contains([]string{
		"\xa1\xb2\xc3\xd4", "\xd4\xc3\xb2\xa1", "\xa1\xb2\x3c\x4d", "\x4d\x3c\xb2\xa1", "\n\r\r\n", "PK\x03\x04", "7z\xbc\xaf", "Rar!",
	}, string(start[:magicSize]))
}

// Convert plays a capture on the DAT files of library and writes the frames as a
// recording, without the account name and the words of tells. The notes are sentences
// that say what was left out or made up.
func Convert(ctx context.Context, source io.Reader, library *land.Library, recordingPath string) (notes []string, err error) {
	p := new(plan)
	if err := p.read(ctx, source); err != nil {
		return nil, err
	}
	p.choose()
	p.schedule()

	config := client.Config{Settings: frame.DefaultSettings(), Iterations: library.Set().Iterations(), Follow: true}
	writer, err := journal.Create(recordingPath, journal.NewHeader(config, library.Set()))
	if err != nil {
		return nil, err
	}
	rules, _ := play.ReadRules(library.Set()) // a replay will do without the same tables
	player := &player{client: client.New(config).WithRules(rules), writer: writer, cues: p.cues, gameTime: p.gameTime}
	// Builds take no frame time, so the recording is the same on any machine.
	player.loader = stream.NewLoader(stream.Builder(library), func() time.Duration { return time.Duration(player.now.Load()) })
	defer player.loader.Close()
	if err := errors.Join(player.play(ctx), writer.Close()); err != nil {
		return nil, err
	}
	if len(player.cues) > 0 {
		p.note("The recording stops after %v, with %d messages left.", maxLength, len(player.cues))
	}
	return p.notes, nil
}

// plan is what will be played, and what the user should know about it.
type plan struct {
	messages []capture.Message
	gameTime float64 // at the capture's time zero
	cues     []cue
	notes    []string
}

// cue is a message to be played, or with no data the end of a connection.
type cue struct {
	captured, due time.Duration // by the capture's clock and by the recording's
	sent          bool          // by the client
	data          []byte
}

func cueOf(m capture.Message) cue {
	return cue{captured: m.Time, sent: m.Dir == msg.C2S, data: m.Data}
}

func (c cue) decode() msg.Message {
	dir := msg.S2C
	if c.sent {
		dir = msg.C2S
	}
	m, _ := msg.Decode(dir, c.data) // the client counts what is malformed
	return m
}

func (p *plan) note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

func (p *plan) read(ctx context.Context, source io.Reader) error {
	const overhead = 128 // bytes that a message takes besides its data
	reader, err := capture.NewReader(source)
	if err != nil {
		return err
	}
	for size := 0; ctx.Err() == nil; {
		m, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && len(p.messages) == 0 {
			return err
		} else if err != nil {
			p.note("The rest of the file is unreadable: %v.", err)
			break
		}
		if size += len(m.Data) + overhead; size > maxBytes {
			p.note("Only the first %d MiB of messages are played, up to packet %d.", maxBytes>>20, m.Frame)
			break
		}
		p.messages = append(p.messages, m)
	}
	summary := reader.Summary()
	if ctx.Err() == nil && len(p.messages) == 0 {
		return fmt.Errorf("none of its %d packets holds a message of Asheron's Call", summary.Frames)
	}
	if summary.Cut {
		p.note("The file is cut short.")
	}
	if summary.Damaged+summary.Unfinished > 0 {
		p.note("Left out: %d damaged packets, and %d messages that lack a fragment.", summary.Damaged, summary.Unfinished)
	}
	p.gameTime = reader.GameTime()
	return ctx.Err()
}
