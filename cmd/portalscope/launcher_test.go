package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"portalscope/app/host"
	"portalscope/app/journal"
	"portalscope/app/shell"
	"portalscope/net/link"
	"portalscope/net/sandbox"
	"portalscope/world/dat"
	"portalscope/world/sample/sampletest"
)

func TestTheLaunchersCommandLines(t *testing.T) {
	const usual = "--server=host:9000 --account=me"
	flags := command(new(shell.Options)).Flags()
	for line, want := range map[string][2]string{
		"-a me -v s3cret -h host:9000 -rodat on":          {usual, "s3cret"},
		"-h host -p 9000 -a me:s3:cret -rodat off":        {usual, "s3:cret"},
		"-h host -p 9000 -a me -v s3cret":                 {usual, "s3cret"},
		"-A me -V=s3cret -H host:9000 -p 9000 -rodat":     {usual, "s3cret"},
		"-a me -v two --odd words -h host:9000":           {usual, "two --odd words"},
		"-a me -v -s3cret -h host:9000":                   {usual, "-s3cret"},
		"-a me -v -h -h host:9000":                        {usual, "-h"},
		"-a me -v -h host:9000":                           {usual, ""},
		"-a my name -v x --layout qa -h ::1 -p 9010":      {"--layout qa --server=[::1]:9010 --account=my name", "x"},
		"--server host --account me -v s3cret --scale=2":  {"--server host --account me --scale=2", "s3cret"},
		"--size 640x480 -h host:9000 -a me:two words too": {"--size 640x480 " + usual, "two words too"},
	} {
		args := strings.Fields(line)
		got, err := parseLaunch(args, flags)
		if !fromLauncher(args) || err != nil || strings.Join(got.args, " ") != want[0] || !got.password.Equal(link.NewPassword(want[1])) {
			t.Errorf("%s gives %q, %v, or another password", line, got.args, err)
		}
	}
	for _, line := range []string{"-h", "--help", "-h --size 640x480", "bug.rec -h"} {
		if fromLauncher(strings.Fields(line)) {
			t.Errorf("%s is taken for a launcher's", line)
		}
	}
}

func TestNoErrorRepeatsAPassword(t *testing.T) {
	for line, note := range map[string]string{
		"-a me -h host -glsticketdirect s3cret":   "ticket",
		"-a me -v s3cret":                         "need -h HOST",
		"-h 127.0.0.1 -v s3cret":                  "needs --account",
		"-a me -h host s3cret":                    "is not -a",
		"-a me -h host -v my -p s3cret":           "port number",
		"-a me -h host -v my -h s3cret":           "twice",
		"-a me -h host -v my -rodat s3cret":       "on or off",
		"-a me:s3cret -h host:1 -p 2":             "different ports",
		"-vs3cret":                                "stand apart",
		"-a me -h 127.0.0.1 -v s3cret --size big": "--size is WxH",
	} {
		p := start(t, "", "", strings.Fields(line)...)
		if p.exits(2, note); strings.Contains(p.notes.String(), "s3cret") {
			t.Errorf("%s says %q", line, p.notes.String())
		}
	}
}

// serve runs the sandbox on loopback until the end of the test.
func serve(t *testing.T) netip.AddrPort {
	set, err := dat.Open(sampletest.Dir(t))
	if err != nil {
		t.Fatal(err)
	}
	library, err := host.NewLibrary(set)
	if err != nil {
		t.Fatal(err)
	}
	server, err := sandbox.New(sandbox.Config{Library: library})
	if err != nil {
		t.Fatal(err)
	}
	address, err := server.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { server.Run(t.Context()) })
	t.Cleanup(func() {
		running.Wait()
		server.Close()
		set.Close()
	})
	return address
}

func TestALaunchersPasswordReachesTheServerAndNothingElse(t *testing.T) {
	const password = "open sesame"
	address, display := serve(t), startDisplay(t)
	launch := func(script, password string) *program {
		line := fmt.Sprintf("-h %v -p %d -a me:%s -rodat off --size 320x240 --record run.rec --capture run.pcap --dats", address.Addr(), address.Port(), password)
		return start(t, display, script, append(strings.Fields(line), sampletest.Dir(t))...)
	}
	p := launch("print login.stage\nbugfile bug.rec\nprint 1\nstep 1000000", password)
	p.prints("InWorld")
	for p.results.Scan() && p.results.Text() != "1" {
	}
	if listed, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", p.Process.Pid)); bytes.Contains(listed, []byte("sesame")) {
		t.Errorf("the process list has %q", listed)
	}
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.exits(2, "stopped before the end of the script")
	for name, read := range map[string]func(string) ([]byte, error){"run.rec": readRecording, "bug.rec": readRecording, "run.pcap": os.ReadFile} {
		data, err := read(filepath.Join(p.Dir, name))
		if err != nil || bytes.Contains(data, []byte("sesame")) {
			t.Errorf("%s is missing or has the password: %v", name, err)
		}
	}

	p = launch("quit", "not sesame")
	_ = p.Wait() // its notes say how it went
	if notes := p.notes.String(); !strings.Contains(notes, "password is not correct") || strings.Contains(notes, "sesame") {
		t.Errorf("with another password it says %q", notes)
	}
}

// readRecording unpacks a recording, so that it can be searched.
func readRecording(path string) (text []byte, err error) {
	data, _ := os.ReadFile(path)
	recording, err := journal.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer recording.Close()
	text = fmt.Append(nil, recording.Header.Config, recording.Header.Note)
	for {
		in, _, err := recording.Next()
		if errors.Is(err, io.EOF) {
			return text, nil
		} else if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "%s %v %v", in.Messages, in.Commands, in.Link)
	}
}
