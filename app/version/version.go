// Package version names this build, for --version and for recordings.
package version

import "runtime/debug"

// release also names the packages: the Makefile reads this line.
const release = "0.2.0"

// commit is set by the Makefile, through the linker.
var commit string

// String is the release and, if it is known, the commit: 0.2.0+1a2b3c4d5e6f. It ends in
// ".modified" if the checkout had changes.
func String() string {
	info, _ := debug.ReadBuildInfo()
	return describe(commit, info)
}

func describe(commit string, info *debug.BuildInfo) string {
	if commit == "" && info != nil { // a plain go build
		stamps := map[string]string{}
		for _, s := range info.Settings {
			stamps[s.Key] = s.Value
		}
		commit = stamps["vcs.revision"]
		if commit = commit[:min(len(commit), 12)]; stamps["vcs.modified"] == "true" {
			commit += ".modified"
		}
	}
	if commit == "" {
		return release
	}
	return release + "+" + commit
}
