package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasAnExampleWithRealFlags(t *testing.T) {
	root := rootCommand()
	invocation, flag := regexp.MustCompile(`portalctl ([^|&>\n]*)`), regexp.MustCompile(`--([a-z-]+)`)
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example of itself", cmd.CommandPath())
		}
		for _, line := range invocation.FindAllStringSubmatch(cmd.Example, -1) {
			shown, _, err := root.Find(strings.Fields(line[1]))
			if err != nil {
				t.Fatalf("%s: %v", line[0], err)
			}
			for _, name := range flag.FindAllStringSubmatch(line[1], -1) {
				if shown.Flag(name[1]) == nil {
					t.Errorf("%s: there is no flag %s", line[0], name[0])
				}
			}
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(root)
}
