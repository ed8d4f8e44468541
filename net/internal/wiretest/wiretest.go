// Package wiretest loads the recorded traffic for tests.
package wiretest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"testing"

	"portalscope/net/internal/udpfile"
	"portalscope/world/worldtest"
)

// FromACE names the captures of ACE that begin with a handshake.
var FromACE = []string{"login", "teleport", "play", "loss", "refusals", "mistakes"}

// File returns the contents of a file of the wire conformance data.
func File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(worldtest.Conformance(t, "wire", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Datagrams returns the datagrams of a named capture.
func Datagrams(t testing.TB, name string) []udpfile.Datagram {
	t.Helper()
	return unpack(t, File(t, name+".pcap"))
}

// unpack returns the datagrams in the bytes of a capture.
func unpack(t testing.TB, file []byte) []udpfile.Datagram {
	t.Helper()
	reader, err := udpfile.NewReader(bytes.NewReader(file))
	var all []udpfile.Datagram
	for err == nil {
		var d udpfile.Datagram
		if d, err = reader.Next(); err == nil {
			d.Data = bytes.Clone(d.Data)
			all = append(all, d)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return all
}

// Line is the transport's part of what is recorded about a message.
type Line struct {
	Time                          float64
	Frame, Conn, Fragments, Queue int
	Dir                           string
	Sequence                      uint32 `json:"fragment_seq"`
	SHA256                        string
}

// Lines returns the messages recorded for a named capture.
func Lines(t testing.TB, name string) []Line {
	t.Helper()
	var lines []Line
	for text := range bytes.Lines(File(t, name+".jsonl")) {
		var line Line
		if err := json.Unmarshal(text, &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

// Sum returns a message's hash as a Line has it.
func Sum(message []byte) string {
	sum := sha256.Sum256(message)
	return hex.EncodeToString(sum[:])
}
