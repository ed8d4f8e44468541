package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/net/capture"
	"portalscope/net/msg"
)

func init() { commands = append(commands, captureCommand) }

func captureCommand() *cobra.Command {
	var serverPort uint16
	var withHex, list bool
	cmd := &cobra.Command{
		Use:   "capture FILE",
		Short: "Print the game messages in a pcap or pcapng file, one JSON line each",
		Long: `Print the game messages in a pcap or pcapng file, one JSON line each, in the
order in which the frames complete them. FILE may be gzipped, a zip of captures,
or - for standard input.

With --connections it lists who is in the capture instead. Commands that play one
follow its first player, or the connection or character named after a # in FILE.`,
		Example: `  portalctl capture session.pcap | jq 'select(.name == "PlayerTeleport")'
  portalctl capture --connections raid.zip && portalctl replay raid.zip#Anna`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			input := cmd.InOrStdin()
			if args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				input = file
			}
			reader, err := capture.NewReader(input)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			reader.ServerPort = serverPort
			if list {
				err = printConnections(cmd.Context(), cmd.OutOrStdout(), reader)
			} else {
				err = printMessages(cmd.Context(), cmd.OutOrStdout(), reader, withHex)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			noteCaptureFlaws(cmd.ErrOrStderr(), reader)
			return nil
		},
	}
	cmd.Flags().Uint16Var(&serverPort, "port", 0, "the server's port, if it is not 9000 to 10013 and the capture lacks the handshake")
	cmd.Flags().BoolVar(&withHex, "hex", false, "add each message's bytes")
	cmd.Flags().BoolVar(&list, "connections", false, "print a line for each connection instead, with its characters")
	return cmd
}

type connectionLine struct {
	File       string   `json:"file,omitempty"`
	Conn       int      `json:"conn"`
	Characters []string `json:"characters"`
	Entered    bool     `json:"entered"`
	From       float64  `json:"from"`
	To         float64  `json:"to"`
	Messages   int      `json:"messages"`
}

func printConnections(ctx context.Context, w io.Writer, reader *capture.Reader) error {
	connections, err := host.ListConnections(ctx, reader)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	for _, c := range connections {
		line := connectionLine{c.File, c.Number, append([]string{}, c.Characters...), c.Entered, seconds(c.From), seconds(c.To), c.Messages}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

type captureLine struct {
	File      string          `json:"file,omitempty"`
	Time      float64         `json:"time"`
	Frame     int             `json:"frame"`
	Conn      int             `json:"conn"`
	Dir       msg.Dir         `json:"dir"`
	Sequence  uint32          `json:"fragment_seq"`
	Fragments int             `json:"fragments"`
	Queue     uint16          `json:"queue"`
	Opcode    string          `json:"opcode"`
	Event     string          `json:"event,omitempty"`
	Action    string          `json:"action,omitempty"`
	Order     *uint32         `json:"order,omitempty"`
	Name      string          `json:"name"`
	Length    int             `json:"length"`
	SHA256    string          `json:"sha256"`
	Fields    json.RawMessage `json:"fields"`
	Error     string          `json:"error,omitempty"`
	Hex       string          `json:"hex,omitempty"`
}

func printMessages(ctx context.Context, w io.Writer, reader *capture.Reader, withHex bool) error {
	out := bufio.NewWriter(w)
	defer out.Flush() // what came before a damaged frame is still good
	encoder := json.NewEncoder(out)
	for ctx.Err() == nil {
		message, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return out.Flush()
		} else if err != nil {
			return err
		}
		line := describeMessage(message)
		if withHex {
			line.Hex = hex.EncodeToString(message.Data)
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return errors.New("interrupted")
}

func seconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }

func describeMessage(m capture.Message) captureLine {
	kind, sum := msg.KindOf(m.Dir, m.Data), sha256.Sum256(m.Data)
	line := captureLine{
		File: m.File, Time: seconds(m.Time), Frame: m.Frame, Conn: m.Conn, Dir: m.Dir, Sequence: m.Sequence,
		Fragments: m.Fragments, Queue: m.Queue, Opcode: fmt.Sprintf("0x%04X", kind.Opcode), Name: kind.Name(),
		Length: len(m.Data), SHA256: hex.EncodeToString(sum[:]), Fields: json.RawMessage("{}"),
	}
	// The order is read from the bytes, so that a malformed message shows it too.
	switch {
	case kind.Opcode == msg.OpGameEvent && len(m.Data) >= 16:
		line.Event, line.Order = fmt.Sprintf("0x%04X", kind.Sub), new(binary.LittleEndian.Uint32(m.Data[8:]))
	case kind.Opcode == msg.OpGameAction && len(m.Data) >= 12:
		line.Action, line.Order = fmt.Sprintf("0x%04X", kind.Sub), new(binary.LittleEndian.Uint32(m.Data[4:]))
	}
	decoded, err := msg.Decode(m.Dir, m.Data)
	var fields []byte
	if err == nil {
		fields, err = json.Marshal(msg.Fields(decoded))
	}
	if err != nil {
		line.Error = err.Error()
	} else {
		line.Fields = fields
	}
	return line
}

func noteCaptureFlaws(w io.Writer, reader *capture.Reader) {
	s := reader.Summary()
	for _, member := range reader.Skipped() {
		fmt.Fprintln(w, "not read to its end:", oneLine(member))
	}
	if s.Connections == 0 {
		fmt.Fprintf(w, "no game traffic in %d frames; if the server's port is unusual, name it with --port\n", s.Frames)
	}
	if s.Damaged > 0 {
		fmt.Fprintf(w, "damaged packets skipped: %d\n", s.Damaged)
	}
	if s.Missing > 0 {
		fmt.Fprintf(w, "packets missing from their connection's sequence: %d; portalctl lint says where\n", s.Missing)
	}
	if s.Unfinished > 0 {
		fmt.Fprintf(w, "messages left out for lack of a fragment: %d\n", s.Unfinished)
	}
	if s.Cut {
		fmt.Fprintln(w, "the file ends inside a record, which was left out")
	}
}
