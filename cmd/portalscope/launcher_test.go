package main

import (
	"strings"
	"testing"

	"portalscope/app/shell"
	"portalscope/net/link"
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
