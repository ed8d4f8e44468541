package client_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"portalscope/net/msg"
	"portalscope/world/kit/slice"
)

var writeActions = flag.Bool("write", false, "write docs/actions.md")

const actionsPage = `# ACE's actions and events

An action is a request that a client makes in play, and an event is a server's word to one player.
These are all that ACE 1.77 has, by its names. Portalscope sends %d of the %d actions, and acts on %d of the %d events.

` + "`go test ./app/client -run ActionsAndEvents -write`" + ` makes this page by playing in the sandbox.
An action counts if the line beside it makes the client send it. An event counts if the client's state is different
with it than without it. Neither shows that ACE accepts every request: [network.md](network.md) says what was tried on ACE itself.

## Actions

| Number | Action | Supported | Sent by, or why not |
|---|---|---|---|
%s
## Events

| Number | Event | Supported | Tried with, or why not |
|---|---|---|---|
%s`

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
	table := func(dir msg.Dir) (rows string, supported, all int) {
		kinds := slice.Filter(aceKinds(t), func(k aceKind) bool { return k.Dir == dir })
		for _, k := range kinds {
			how, why := reached[k.Kind], leftOut[k.name]
			if (how == "") == (why == "") {
				t.Errorf("%v is reached by %q, and left out because %q: it needs just one of those", k.Kind, how, why)
			}
			if how == "" {
				rows += fmt.Sprintf("| 0x%04X | %s | No | %s |\n", k.Sub, k.name, why)
				continue
			}
			if k.unsent {
				how += ". ACE never sends it."
			}
			rows += fmt.Sprintf("| 0x%04X | %s | Yes | %s |\n", k.Sub, k.name, how)
			supported++
		}
		return rows, supported, len(kinds)
	}
	actions, sent, allActions := table(msg.C2S)
	events, heeded, allEvents := table(msg.S2C)

	const path = "../../docs/actions.md"
	want := fmt.Sprintf(actionsPage, sent, allActions, heeded, allEvents, actions, events)
	if *writeActions {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/actions.md is out of date: run go test ./app/client -run ActionsAndEvents -write")
	}
}
