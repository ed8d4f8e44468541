package follow

import (
	"cmp"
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
	overhead = 128 // bytes that a message takes besides its data
	// After the last message the world runs on for lastLook, and until what it began is over.
	lastLook = time.Second / 2
)

// IsCapture reports whether a file that starts with these bytes, four at least, is for
// Convert: pcap, pcapng, either one gzipped, a zip, or another archive, which Convert explains.
func IsCapture(start []byte) bool {
	const magicSize = 4
	if len(start) < magicSize {
		return false
	}
	return string(start[:2]) == "\x1f\x8b" || slices.Contains([]string{
		"\xa1\xb2\xc3\xd4", "\xd4\xc3\xb2\xa1", "\xa1\xb2\x3c\x4d", "\x4d\x3c\xb2\xa1", "\n\r\r\n", "PK\x03\x04", "7z\xbc\xaf", "Rar!",
	}, string(start[:magicSize]))
}

// Result is what there is to say of a capture that was played.
type Result struct {
	Notes       []string // sentences that say what was left out or made up
	Connections []Connection
	Played      Played
}

// List reads a capture for its connections alone.
func List(ctx context.Context, reader *capture.Reader) ([]Connection, error) {
	p := new(plan)
	err := p.read(ctx, reader)
	return p.Connections, err
}

// Convert plays a capture on the DAT files of library and writes the frames as a recording, without the account
// name and the words of tells. Who is a connection's number or a character's name, or empty for the first player.
func Convert(ctx context.Context, source io.Reader, who string, library *land.Library, recordingPath string) (Result, error) {
	reader, err := capture.NewReader(source)
	if err != nil {
		return Result{}, err
	}
	p := &plan{who: who}
	if err := p.read(ctx, reader); err != nil {
		return Result{}, err
	}
	if err := p.choose(); err != nil {
		return Result{}, err
	}
	p.schedule()

	config := client.Config{Settings: frame.DefaultSettings(), Iterations: library.Set().Iterations(), Follow: true}
	writer, err := journal.Create(recordingPath, journal.NewHeader(config, library.Set()))
	if err != nil {
		return Result{}, err
	}
	rules, _ := play.ReadRules(library.Set()) // a replay will do without the same tables
	player := &player{client: client.New(config).WithRules(rules), writer: writer, queue: queue{cues: p.cues, gameTime: p.gameTime}}
	// Builds take no frame time, so the recording is the same on any machine.
	player.loader = stream.NewLoader(stream.Builder(library), func() time.Duration { return time.Duration(player.now.Load()) })
	defer player.loader.Close()
	if err := errors.Join(player.play(ctx), writer.Close()); err != nil {
		return Result{}, err
	}
	if len(player.cues) > 0 {
		p.note("The recording stops after %v, with %d messages left.", maxLength, len(player.cues))
	}
	p.Played = player.played
	return p.Result, nil
}

// plan is what will be played, and what the user should know about it.
type plan struct {
	Result
	who string

	first  *connection   // to be followed
	beside []*connection // all of its capture's
	found  bool          // first is the one that is wanted, and no mere stand-in

	gameTime float64 // at the capture's time zero
	cues     []cue
}

// cue is a message to be played, or with no data the end of a connection.
type cue struct {
	captured, due time.Duration // by the capture's clock and by the recording's
	sent          bool          // by the client
	data          []byte
	conn, packet  int // where it is in the traffic; no packet if it is made up
}

func cueOf(m capture.Message) cue {
	return cue{captured: m.Time, sent: m.Dir == msg.C2S, data: m.Data, conn: m.Conn, packet: m.Frame}
}

func (c cue) decode() msg.Message {
	dir := msg.S2C
	if c.sent {
		dir = msg.C2S
	}
	m, _ := msg.Decode(dir, c.data) // the client counts what is malformed
	return m
}

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// read holds one capture of a zip at a time, besides the one that will be played.
func (p *plan) read(ctx context.Context, reader *capture.Reader) error {
	var messages []capture.Message
	size, gameTime := 0, 0.0
	for ctx.Err() == nil {
		m, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil && len(messages) == 0 {
			return err
		} else if err != nil {
			p.note("The rest of the file is unreadable: %v.", err)
			break
		}
		if len(messages) > 0 && m.File != messages[0].File {
			p.consider(connectionsIn(messages), gameTime)
			messages, size = messages[:0], 0
		}
		if size += len(m.Data) + overhead; size > maxBytes {
			p.note("Only the first %d MiB of messages are played, up to packet %d.", maxBytes>>20, m.Frame)
			break
		}
		messages, gameTime = append(messages, m), reader.GameTime()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if len(messages) == 0 {
		return fmt.Errorf("none of its %d packets holds a message of Asheron's Call", reader.Summary().Frames)
	}
	p.consider(connectionsIn(messages), cmp.Or(gameTime, reader.GameTime()))
	p.noteFlaws(reader)
	return nil
}

func (p *plan) noteFlaws(reader *capture.Reader) {
	summary := reader.Summary()
	if summary.Cut {
		p.note("The file is cut short.")
	}
	if summary.Damaged+summary.Unfinished > 0 {
		p.note("Left out: %d damaged packets, and %d messages that lack a fragment.", summary.Damaged, summary.Unfinished)
	}
	if summary.Missing > 0 {
		p.note("Packets missing from their connection's sequence: %d.", summary.Missing)
	}
	for _, member := range reader.Skipped() {
		p.note("Not read to its end: %s.", member)
	}
}
