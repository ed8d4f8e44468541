package main

import (
	"errors"

	"github.com/spf13/cobra"

	"portalscope/world/dat"
)

// datsFlag is the --dats option of the commands that read a world.
type datsFlag struct{ dir string }

// addDatsFlag gives cmd, and the commands under it, --dats.
func addDatsFlag(cmd *cobra.Command) *datsFlag {
	flag := new(datsFlag)
	cmd.PersistentFlags().StringVar(&flag.dir, "dats", "", "the `DIR` that holds the DAT files")
	_ = cmd.MarkPersistentFlagDirname("dats") // fails only for a flag that does not exist
	return flag
}

// open opens the chosen DAT files. The caller closes them.
func (f *datsFlag) open() (*dat.Set, error) {
	if f.dir == "" {
		return nil, errors.New("no DAT folder: give --dats DIR")
	}
	return dat.Open(f.dir)
}
