package speaker

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const counted = 9600 // samples

// ALSA reads its configuration once, so each case is a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("SPEAKER_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	s := Open(48_000)
	defer s.Close()
	next, done := int16(0), make(chan struct{})
	s.Play(func(samples []int16) {
		for i := 0; i < len(samples) && next < counted; i++ {
			next++
			if samples[i] = next; next == counted {
				close(done)
			}
		}
	})
	for range 6000 {
		select {
		case <-done:
			fmt.Print("played")
			s.rest(100 * time.Millisecond)
			return
		case <-time.After(10 * time.Millisecond):
		}
		if err := s.TakeProblem(); err != nil {
			fmt.Print(err)
			return
		}
	}
}

func playOn(t *testing.T, device string) (said string) {
	config := filepath.Join(t.TempDir(), "alsa.conf")
	if err := os.WriteFile(config, []byte("pcm.default { "+device+" }\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), "SPEAKER_TEST_CHILD=1", "ALSA_CONFIG_PATH="+config)
	out, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func TestTheDeviceGetsEverySampleInOrder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.wav")
	if said := playOn(t, fmt.Sprintf("type file; file %q; format wav; slave.pcm { type null }", path)); said != "played" {
		t.Fatal(said)
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var want []byte
	for i := range uint16(counted) {
		want = binary.LittleEndian.AppendUint16(want, i+1)
	}
	if !bytes.Contains(got, want) {
		t.Fatalf("the %d bytes played do not hold the count", len(got))
	}
	if le := binary.LittleEndian; le.Uint16(got[22:]) != channels || le.Uint32(got[24:]) != 48_000 || le.Uint16(got[34:]) != 16 {
		t.Errorf("the format is % x", got[20:36])
	}
}

func TestNoDeviceIsOneSentenceForTheCaller(t *testing.T) {
	said := playOn(t, "type hw; card no_such_card")
	if !strings.HasPrefix(said, "the default audio device did not open (") || strings.Contains(said, "\n") {
		t.Errorf("the process said %q", said)
	}
}
