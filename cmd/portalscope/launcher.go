package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"portalscope/net/link"
)

// The original client's flags, as launchers give them.
const (
	flagAccount  = "-a"
	flagPassword = "-v"
	flagHost     = "-h"
	flagPort     = "-p"
	flagReadOnly = "-rodat"
	flagTicket   = "-glsticketdirect"
)

var launcherFlags = []string{flagAccount, flagPassword, flagHost, flagPort, flagReadOnly, flagTicket}

const launcherHelp = `It also takes the original client's command line, so a launcher can start it:
  -a ACCOUNT -v PASSWORD -h HOST[:PORT] [-p PORT] [-rodat on|off], or -a ACCOUNT:PASSWORD`

// launch is a launcher's command line, turned into ours.
type launch struct {
	args     []string // without the password
	password link.Password
}

// launcherFlag splits an argument that is one of the launchers' flags, perhaps with =VALUE.
func launcherFlag(arg string) (flag, value string, ok bool) {
	flag, value, _ = strings.Cut(arg, "=")
	flag = strings.ToLower(flag)
	return flag, value, slices.Contains(launcherFlags, flag)
}

// fromLauncher tells a launcher's -h, which a host follows, from a request for help.
func fromLauncher(args []string) bool {
	for i, arg := range args {
		flag, value, ok := launcherFlag(arg)
		if ok && (flag != flagHost || value != "" || i+1 < len(args) && !strings.HasPrefix(args[i+1], "-")) {
			return true
		}
	}
	return false
}

// parseLaunch reads a launcher's arguments, among which our own flags may stand. Launchers
// quote nothing, so a value runs to the next flag. Any word could then be a part of the
// password, and no error repeats one.
func parseLaunch(args []string, own *pflag.FlagSet) (l launch, err error) {
	values := map[string]string{}
	for len(args) > 0 {
		if n := ownLength(args, own); n > 0 {
			l.args, args = append(l.args, args[:n]...), args[n:]
			continue
		}
		flag, joined, ok := launcherFlag(args[0])
		if _, twice := values[flag]; twice {
			return l, fmt.Errorf("%s is given twice; a password with spaces may need quotes", flag)
		} else if !ok {
			return l, errors.New("among a launcher's arguments is one that is not " + strings.Join(launcherFlags[:5], ", ") + " or a flag of ours")
		}
		n := 1 + valueLength(flag, joined != "", args[1:], own)
		words := args[1:n]
		if joined != "" {
			words = append([]string{joined}, words...)
		}
		values[flag], args = strings.Join(words, " "), args[n:]
	}
	return l, l.take(values)
}

// ownLength is how many arguments one of our flags takes up at the start, or 0.
func ownLength(args []string, own *pflag.FlagSet) int {
	text, long := strings.CutPrefix(args[0], "--")
	name, _, hasValue := strings.Cut(text, "=")
	switch flag := own.Lookup(name); {
	case !long || flag == nil:
		return 0
	case hasValue || flag.NoOptDefVal != "" || len(args) == 1:
		return 1
	}
	if _, _, next := launcherFlag(args[1]); next {
		return 1
	}
	return 2
}

// valueLength is how many arguments belong to a flag.
func valueLength(flag string, begun bool, args []string, own *pflag.FlagSet) (n int) {
	for ; n < len(args); n++ {
		next, _, isFlag := launcherFlag(args[n])
		// A password may look like a flag, unless it is empty and that is the flag's only place.
		if isFlag && n == 0 && !begun && flag == flagPassword {
			again := func(arg string) bool { other, _, _ := launcherFlag(arg); return other == next }
			isFlag = next != flagPassword && len(args) > 1 && !slices.ContainsFunc(args[1:], again)
		}
		text := flag == flagPassword || flag == flagAccount
		if isFlag || ownLength(args[n:], own) > 0 || !text && (n > 0 || begun) {
			break
		}
	}
	return n
}

func (l *launch) take(values map[string]string) error {
	if _, ok := values[flagTicket]; ok {
		return errors.New(flagTicket + " logs in with a ticket, which ACE refuses: have the launcher give -v PASSWORD")
	}
	if mode := strings.ToLower(values[flagReadOnly]); mode != "" && mode != "on" && mode != "off" {
		return errors.New(flagReadOnly + " is on or off; either way the DAT files are only read")
	}
	account, joined, _ := strings.Cut(values[flagAccount], ":")
	l.password = link.NewPassword(cmp.Or(values[flagPassword], joined))
	server, port := values[flagHost], values[flagPort]
	switch host, ownPort, err := net.SplitHostPort(server); {
	case server == "" && !slices.ContainsFunc(l.args, isServerFlag):
		return errors.New("a launcher's arguments need -h HOST; -v is the password, and --help lists the flags")
	case strings.Trim(port, "0123456789") != "":
		return errors.New(flagPort + " is a port number")
	case port == "":
	case server == "" || err == nil && ownPort != port:
		return errors.New(flagPort + " and the host name different ports")
	default:
		server = net.JoinHostPort(cmp.Or(host, strings.Trim(server, "[]")), port)
	}
	if server != "" {
		l.args = append(l.args, "--server="+server)
	}
	if account != "" {
		l.args = append(l.args, "--account="+account)
	}
	return nil
}

func isServerFlag(arg string) bool { return arg == "--server" || strings.HasPrefix(arg, "--server=") }

// withoutArgument keeps pflag from repeating an argument such as -vPASSWORD.
func withoutArgument(err error) error {
	if words, _, ok := strings.Cut(err.Error(), " in -"); ok && strings.HasPrefix(words, "unknown shorthand flag") {
		return errors.New(words + "; a launcher's flags stand apart from their values")
	}
	return err
}
