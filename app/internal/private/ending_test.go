package private

import (
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/net/msg"
)

// Step sees only the handle, so the ending that ACE needs has to be added here.
func TestARevealedTellDoesNotEndInAnAccent(t *testing.T) {
	var table Table
	const start = "/tell Ada, "
	hidden := table.HideCommand(frame.Command{Verb: frame.DoSay, Text: start + "olé"}, nobodyAbout).Text
	hidden = hidden[strings.Index(hidden, ", ")+2:]
	sent, err := msg.Decode(msg.C2S, table.RevealMessage(msg.Encode(&msg.TellRequest{Text: hidden, TargetName: "Ada"})))
	if tell, ok := sent.(*msg.TellRequest); !ok || tell.Text != "olé " {
		t.Errorf("sent %+v, %v", sent, err)
	}
}
