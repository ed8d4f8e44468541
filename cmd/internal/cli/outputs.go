package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"portalscope/app/host"
	"portalscope/app/script"
	"portalscope/app/suite"
	"portalscope/world/kit/files"
	"portalscope/world/kit/slice"
)

// The flags that name a file, in whichever command has them. A test keeps these lists whole.
var (
	InputFlags  = []string{"open", "script", "setup", "project", "destinations"}
	OutputFlags = []string{"record", "trace", "junit", "capture", "out"}
)

// Annotations of a command.
const (
	WritesArguments = "writes its arguments"
	PrintsBytes     = "prints bytes, and not text"
)

// guardOutputs has each command refuse to write over what it reads, before it writes anything.
func guardOutputs(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		guardOutputs(sub)
	}
	run := cmd.RunE
	if run == nil {
		return
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := loadProject(cmd); err != nil {
			return err
		}
		inputs := inputsOf(cmd, args)
		files.Protect(slices.Concat(inputs, comparedBy(cmd, args)))
		if err := checkOutputs(cmd); err != nil {
			return err
		}
		files.Protect(inputs) // a script may save a file first, and then compare with it
		if cmd.Annotations[PrintsBytes] == "" {
			cmd.SetOut(Plain(cmd.OutOrStdout()))
		}
		return run(cmd, args)
	}
}

func flagValue(cmd *cobra.Command, name string) string {
	if flag := cmd.Flags().Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

func inputsOf(cmd *cobra.Command, args []string) (inputs []string) {
	if cmd.Annotations[WritesArguments] != "" {
		args = nil
	}
	inputs = slice.Map(InputFlags, func(name string) string { return host.FileOf(flagValue(cmd, name)) })
	inputs = append(inputs, suite.FilesOf(slices.Concat(inputs, args, []string{projectPath(cmd)}))...)
	for _, arg := range args {
		inputs = append(inputs, host.FileOf(arg))
		inputs = append(inputs, recordingsUnder(arg)...)
	}
	return inputs
}

// comparedBy lists the recordings that the command's scripts open, if an output is there to be lost.
func comparedBy(cmd *cobra.Command, args []string) (paths []string) {
	overwrites := func(flag string) bool {
		_, err := os.Stat(flagValue(cmd, flag))
		return err == nil
	}
	if !slices.ContainsFunc(OutputFlags, overwrites) {
		return nil
	}
	scripts := []string{flagValue(cmd, "script")}
	if strings.Contains(cmd.Use, "SCRIPT") {
		scripts = args
	}
	for _, path := range scripts {
		paths = append(paths, slice.Map(script.Compared(path), host.FileOf)...)
	}
	return paths
}

// recordingsUnder is what a folder stands for.
func recordingsUnder(dir string) (paths []string) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // the command says what it cannot read
		if strings.EqualFold(filepath.Ext(path), ".rec") {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func checkOutputs(cmd *cobra.Command) error {
	for i, name := range OutputFlags {
		path := flagValue(cmd, name)
		if path == "" {
			continue
		}
		if err := files.Check(path); err != nil {
			return fmt.Errorf("--%s: %w", name, err)
		}
		for _, earlier := range OutputFlags[:i] {
			if other := flagValue(cmd, earlier); other != "" && collide(path, other) {
				return fmt.Errorf("--%s and --%s both name %s", earlier, name, path)
			}
		}
	}
	return nil
}

// collide reports whether two outputs are one plain file, or would be.
func collide(a, b string) bool {
	if _, err := os.Stat(a); err == nil {
		return files.Same(a, b)
	}
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b
}
