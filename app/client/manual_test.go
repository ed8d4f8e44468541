package client

import (
	"strings"
	"testing"

	"portalscope/world/kit/slice"
	"portalscope/world/worldtest"
)

func TestThePageOfChatCommands(t *testing.T) {
	page := worldtest.NewPage("Chat commands", "The client answers these itself, by the original's names. Any other goes to the server. See [Chat](chat.md).")
	page.Table("Command", "Short forms", "Does")
	for _, command := range knownCommands() {
		short := slice.Map(command.Names[1:], func(name string) string { return worldtest.Code("/" + name) })
		page.Row(worldtest.Code("/"+command.Names[0], command.Usage), strings.Join(short, " "), command.Help)
	}
	page.Check(t, "chat-commands.md")
}
