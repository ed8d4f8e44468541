package client_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/world/kit/slice"
	"portalscope/world/worldtest"
)

const actionsIntroduction = `An action is a request that a client makes in play, and an event is a server's word to one player.
These are all that ACE 1.77 has, by its names. Portalscope sends %d of the %d actions, and acts on %d of the %d events.

A test finds that out by playing in the sandbox. An action counts if the command beside it makes the client send it.
An event counts if the client's state is different with it than without it. Neither shows that ACE accepts every request:
see [what was tried on ACE itself](network.md#tried-against-ace).`

// leftOut says why the client does without a kind.
var leftOut = map[string]string{
	"AdvocateTeleport":           "Only for ACE's staff, who can use `teleport`.",
	"ListChannels":               "Only for ACE's staff.",
	"IndexChannels":              "Only for ACE's staff.",
	"ChessMovePass":              "ACE does nothing with it.",
	"ChannelList":                "It answers ListChannels, which is only for staff.",
	"ChannelIndex":               "It answers IndexChannels, which is only for staff.",
	"GetInscriptionResponse":     "ACE never sends it. Inscriptions come with IdentifyObjectResponse.",
	"FellowshipFellowUpdateDone": "It is empty, and only marks the end of an update.",
}

// aceKind is an action or an event of ACE's.
type aceKind struct {
	msg.Kind
	name   string
	unsent bool
}

func aceKinds(t *testing.T) (all []aceKind) {
	text, err := os.ReadFile("testdata/ace-kinds.txt")
	if err != nil {
		t.Fatal(err)
	}
	envelopes := map[string]msg.Kind{"action": {Dir: msg.C2S, Opcode: msg.OpGameAction}, "event": {Dir: msg.S2C, Opcode: msg.OpGameEvent}}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var k aceKind
		var sort string
		var number uint32
		if _, err := fmt.Sscan(line, &sort, &number, &k.name); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		k.Kind, k.unsent = envelopes[sort], strings.Contains(line, " unsent")
		if k.Sub = number; k.Name() != k.name {
			t.Errorf("ACE's %s is %v here", k.name, k.Kind)
		}
		all = append(all, k)
	}
	return all
}

func TestThePageOfActionsAndEventsIsTrue(t *testing.T) {
	t.Parallel()
	reached := playTour(t)
	table := func(dir msg.Dir) (rows [][]string, supported int) {
		kinds := slice.Filter(aceKinds(t), func(k aceKind) bool { return k.Dir == dir })
		for _, k := range kinds {
			how, why := reached[k.Kind], leftOut[k.name]
			if (how == "") == (why == "") {
				t.Errorf("%v is reached by %q, and left out because %q: it needs just one of those", k.Kind, how, why)
			}
			if how == "" {
				rows = append(rows, []string{fmt.Sprintf("0x%04X", k.Sub), k.name, "No", why})
				continue
			}
			if k.unsent {
				how += ". ACE never sends it."
			}
			rows = append(rows, []string{fmt.Sprintf("0x%04X", k.Sub), k.name, "Yes", how})
			supported++
		}
		return rows, supported
	}
	actions, sent := table(msg.C2S)
	events, heeded := table(msg.S2C)

	page := worldtest.NewPage("ACE's actions and events", fmt.Sprintf(actionsIntroduction, sent, len(actions), heeded, len(events)))
	page.Section("Actions", "")
	page.Table("Number", "Action", "Supported", "Sent by, or why not")
	for _, row := range actions {
		page.Row(row...)
	}
	page.Section("Events", "")
	page.Table("Number", "Event", "Supported", "Tried with, or why not")
	for _, row := range events {
		page.Row(row...)
	}
	page.Check(t, "actions.md")
}
