package docs_test

import (
	"regexp"
	"strings"
	"testing"

	"portalscope/world/worldtest"
)

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+) `)

func TestThePageOfFlags(t *testing.T) {
	programs(t)
	page := worldtest.NewPage("Commands and flags", "What `--help` prints. [The command line](command-line.md) has what all commands share.")
	var add func(command string)
	add = func(command string) {
		help := strings.TrimSpace(shell(t, "flags.md", "", command+" --help"))
		page.Section(command, "```text\n"+help+"\n```")
		_, list, _ := strings.Cut(help, "Available Commands:\n")
		list, _, _ = strings.Cut(list, "\n\n")
		for _, m := range listedCommand.FindAllStringSubmatch(list, -1) {
			if m[1] != "help" && m[1] != "completion" {
				add(command + " " + m[1])
			}
		}
	}
	add("portalscope")
	add("portalctl")
	page.Check(t, "flags.md")
}
