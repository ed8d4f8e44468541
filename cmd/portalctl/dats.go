package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"portalscope/app/home"
	"portalscope/app/host"
	"portalscope/world/dat"
)

// datsFlag is the --dats option of the commands that read a world.
type datsFlag struct{ dir string }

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
