package host

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"portalscope/app/home"
	"portalscope/app/internal/login"
	"portalscope/net/link"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample"
)

// World says which files to read and which server to play on.
type World struct {
	Dats      string // empty for the sample world
	Content   string // a folder of ACE's SQL files; sandbox only
	Start     string // a location; sandbox only
	Server    string // HOST:PORT; empty for the sandbox
	Account   string
	Character string
	Password  link.Password
	// ClientVersion is what the login names, for a server that wants another than the last of the game.
	ClientVersion string
	Capture       string // a pcap file to write the traffic to
}

// AddFlags gives a command the flags that choose a world.
func (w *World) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&w.Dats, "dats", "", "the `DIR` of DAT files (default: the one in the settings, else the sample world)")
	flags.StringVar(&w.Content, "content", "", ContentHelp)
	flags.StringVar(&w.Start, "start", "", "the `LOCATION` at which to start in the sandbox")
	flags.StringVar(&w.Server, "server", "", "play on the server at `HOST:PORT` instead of the sandbox")
	flags.StringVar(&w.Account, "account", "", "the account `NAME`; its password comes from PORTALSCOPE_PASSWORD, the keyring or a prompt")
	flags.StringVar(&w.ClientVersion, "client-version", "", "the `VERSION` to log in with, for a server that wants another than "+link.Version)
	flags.StringVar(&w.Character, "character", "", "the character's `NAME` (default: the account's first)")
	flags.StringVar(&w.Capture, "capture", "", "write the traffic to a pcap `FILE`, with the password blanked")
}

// Check says what is wrong with the combination, before anything is loaded.
func (w *World) Check() error {
	switch {
	case w.Server != "" && w.Account == "":
		return errors.New("--server needs --account NAME")
	case w.Server != "" && w.Content != "":
		return errors.New("--content works only in the sandbox: a server has its own")
	case w.Server != "" && w.Start != "":
		return errors.New("--start works only in the sandbox: a server decides where its characters are")
	}
	_, err := w.start()
	return err
}

func (w *World) start() (*world.Location, error) {
	if w.Start == "" {
		return nil, nil
	}
	at, err := world.ParseLocation(w.Start)
	if err != nil {
		return nil, fmt.Errorf("--start: %w", err)
	}
	return &at, nil
}

// ErrNoPassword says that a server's password is nowhere to be had.
var ErrNoPassword = errors.New("no password: set PORTALSCOPE_PASSWORD, or run this in a terminal to be asked")

// AskPassword fills in a server's password, if it has none: from PORTALSCOPE_PASSWORD, from
// the keyring if the login screen kept it there, or else from the terminal.
func (w *World) AskPassword() error {
	if w.Server == "" || !w.Password.Empty() {
		return nil
	}
	if text, ok := os.LookupEnv("PORTALSCOPE_PASSWORD"); ok {
		w.Password = link.NewPassword(text)
		return nil
	}
	missing, account := ErrNoPassword, login.Account{Name: w.Account, Address: w.Server}
	if book, _ := login.Load(home.Find()); book.Keeps(account) { // the window reports the file's mistakes
		text, err := login.SystemKeyring().Password(context.Background(), account)
		if err == nil {
			w.Password = link.NewPassword(text)
			return nil
		}
		missing = fmt.Errorf("%w (%w)", missing, err)
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return missing
	}
	fmt.Fprintf(os.Stderr, "Password for %s: ", w.Account)
	text, err := term.ReadPassword(int(os.Stdin.Fd()))
	fmt.Fprintln(os.Stderr)
	w.Password = link.NewPassword(string(text))
	return err
}

// OpenDats opens a folder of DAT files, or with no folder the sample world, which is
// generated the first time.
func OpenDats(dir string, progress sample.Progress) (*dat.Set, error) {
	if dir == "" {
		var err error
		if dir, err = ensureSample(progress); err != nil {
			return nil, fmt.Errorf("making the sample world: %w", err)
		}
	}
	return dat.Open(dir)
}

// ensureSample turns to the temporary folder when the user's own is full or read-only.
func ensureSample(progress sample.Progress) (string, error) {
	dir, err := sample.Ensure(home.Find().Cache, progress)
	if err != nil {
		if spare, failed := sample.Ensure(home.Spare(), progress); failed == nil {
			return spare, nil
		}
	}
	return dir, err
}
