package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// datsFlag is the --dats option of the commands that read a world.
type datsFlag struct {
	dir    string
	opened *land.Library
}

// addDatsFlag gives cmd, and the commands under it, --dats.
func addDatsFlag(cmd *cobra.Command) *datsFlag {
	flag := new(datsFlag)
	cmd.PersistentFlags().StringVar(&flag.dir, "dats", "", "the `DIR` of DAT files (default: the one in the settings, else the sample world)")
	_ = cmd.MarkPersistentFlagDirname("dats") // fails only for a flag that does not exist
	return flag
}

// open opens the chosen DAT files. The caller closes them.
func (f *datsFlag) open() (*dat.Set, error) {
	return host.OpenDats(datsOrDefault(f.dir), showProgress)
}

// library opens them the first time that it is called. The caller defers close.
func (f *datsFlag) library() (*land.Library, error) {
	if f.opened != nil {
		return f.opened, nil
	}
	set, err := f.open()
	if err != nil {
		return nil, err
	}
	if f.opened, err = host.NewLibrary(set); err != nil {
		return nil, errors.Join(err, set.Close())
	}
	return f.opened, nil
}

func (f *datsFlag) close() {
	if f.opened != nil {
		f.opened.Set().Close()
	}
}

// datsOrDefault falls back on the folder in the settings. No other setting reaches
// portalctl, so that a script runs the same for everyone.
func datsOrDefault(dir string) string {
	if dir != "" {
		return dir
	}
	settings, problems := home.Find().LoadSettings()
	for _, problem := range problems {
		fmt.Fprintln(os.Stderr, problem)
	}
	return settings.Dats
}
