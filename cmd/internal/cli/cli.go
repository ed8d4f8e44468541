// Package cli owns what the command lines of both programs share: --version, completion, and usage errors.
package cli

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"portalscope/app/version"
)

// Finish is called on a program's root when all its commands and flags are there.
//
// What an argument or a flag completes to follows from its placeholder in the help:
// folders for DIR, files for FILE and its like, and otherwise nothing.
func Finish(root *cobra.Command) {
	root.Version = version.String()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	root.Flags().Bool("version", false, "print the release and the commit") // cobra's own would take -v, the launchers' password
	complete(root)
	explainArguments(root)
	guardOutputs(root)
	addHelpers(root)
}

// explainArguments has a command that gets too few or too many say what it takes.
func explainArguments(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		explainArguments(sub)
	}
	if check := cmd.Args; check != nil && !cmd.HasSubCommands() {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if check(cmd, args) == nil {
				return nil
			}
			return fmt.Errorf("wrong number of arguments (%d); write it as: %s", len(args), strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		}
	}
}

// Choices has a flag complete to a fixed list. It is called before Finish.
func Choices(cmd *cobra.Command, flag string, choices ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err) // there is no such flag
	}
}

func complete(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = completionFor(cmd.Use)
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); flag.NoOptDefVal == "" {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, completionFor(placeholder)) // it fails for one that has Choices
		}
	})
	for _, sub := range cmd.Commands() {
		complete(sub)
	}
}

var filePlaceholder = regexp.MustCompile(`\b(FILE|CSV|SCRIPT|RECORDING|A B)\b`)

func completionFor(placeholders string) cobra.CompletionFunc {
	switch {
	case strings.Contains(placeholders, "DIR"):
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case filePlaceholder.MatchString(placeholders):
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}

// addHelpers adds cobra's own commands now rather than when it runs, to give them examples.
func addHelpers(root *cobra.Command) {
	examples := map[string]string{
		"help":       "  %s help completion",
		"completion": "  source <(%s completion bash)",
		"bash":       "  %[1]s completion bash > ~/.local/share/bash-completion/completions/%[1]s",
		"zsh":        `  %[1]s completion zsh > "${fpath[1]}/_%[1]s"`,
		"fish":       "  %[1]s completion fish > ~/.config/fish/completions/%[1]s.fish",
		"powershell": "  %s completion powershell | Out-String | Invoke-Expression",
	}
	root.InitDefaultCompletionCmd("completion")
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		if examples[cmd.Name()] == "" {
			continue
		}
		cmd.Example = fmt.Sprintf(examples[cmd.Name()], root.Name())
		for _, shell := range cmd.Commands() {
			shell.Example = fmt.Sprintf(examples[shell.Name()], root.Name())
		}
		if cmd.HasSubCommands() { // or a shell that it does not know would get the help, and status 0
			cmd.RunE = func(*cobra.Command, []string) error {
				return fmt.Errorf("%s needs one of bash, zsh, fish and powershell", cmd.Name())
			}
		}
	}
}
