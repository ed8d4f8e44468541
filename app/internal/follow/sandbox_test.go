package follow_test

import (
	"bytes"
	"encoding/binary"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"portalscope/app/internal/apptest"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// captures gives the bytes of a capture by its name.
type captures func(t *testing.T, name string) []byte

// onCaptures runs a test on captures of the sandbox, and on those of ACE.
func onCaptures(t *testing.T, test func(t *testing.T, dats string, file captures)) {
	t.Parallel()
	t.Run("sandbox", func(t *testing.T) { test(t, sampletest.Dir(t), sandboxCapture) })
	t.Run("conformance", func(t *testing.T) { test(t, worldtest.Conformance(t, "world"), wire) })
}

const (
	stroll = "walkto 84 14\nwalkto 84 7\nface 90\nface 0\n"
	trip   = "teleport 0x01250126 [30 -60 0]\narrive\nwalkto 30 -52\nwalkto 30 -60\nrecall hometown\narrive\n"
)

// sessions stand in for ACE's captures of the same names.
var sessions = map[string]struct {
	account string
	port    uint16 // the client's
	script  string
}{
	"teleport.pcap": {"first", 20000, strings.Repeat(stroll+trip, 4)},
	"mistakes.pcap": {"first", 20001, strings.Repeat(stroll, 3)},
	"play.pcap":     {"second", 20002, "/tell Wanderer, a word in private\n" + strings.Repeat(stroll+trip, 2)},
}

var captured = struct {
	sync.Mutex
	files map[string][]byte
}{files: map[string][]byte{}}

// sandboxCapture plays a session, once for all tests.
func sandboxCapture(t *testing.T, name string) []byte {
	captured.Lock()
	defer captured.Unlock()
	if file := captured.files[name]; file != nil {
		return file
	}
	session, options := sessions[name], apptest.Options(t)
	options.World.Account, options.World.Capture = session.account, filepath.Join(t.TempDir(), name)
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("%s", session.script)
	must(t, p.Close())
	captured.files[name] = fromPort(read(t, options.World.Capture), session.port)
	return captured.files[name]
}

// fromPort gives the client another port, since each sandbox gives its first the same one.
func fromPort(pcap []byte, port uint16) []byte {
	const ports = 16 + 14 + 20 // after the headers of the record, Ethernet and IP
	header, records := packets(pcap)
	client := bytes.Clone(records[0][ports:][:2])
	for _, record := range records {
		end := record[ports:]
		if !bytes.HasPrefix(end, client) {
			end = end[2:]
		}
		binary.BigEndian.PutUint16(end, port)
	}
	return join(header, records)
}
