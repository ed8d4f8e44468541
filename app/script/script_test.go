package script

import (
	"encoding/json"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/expression"
	"portalscope/world"
)

func TestMistakesAreNamedBeforeAnythingRuns(t *testing.T) {
	for line, want := range map[string]string{
		"walkto 1":                           "write it as: walkto X Y",
		"walkto 1 nan":                       "Y is a number",
		"jump 2":                             "POWER is a number from 0 to 1",
		"step -1":                            "N is a whole number",
		"arrive now":                         "takes no arguments",
		"teleport home":                      "no location",
		"recall lifeston":                    `did you mean "lifestone"?`,
		"set cuver fade":                     `did you mean "cover"?`,
		"set cover blue":                     "cover is one of tunnel, retail, fade, none",
		"fault dealy all 1":                  `did you mean "delay"?`,
		"fault delay all":                    "write it as: fault delay LANDBLOCK|all FRAMES",
		"fault strip 0x7F7F0001 mesh":        "is not a room",
		"allow flaps":                        `did you mean "flap"?`,
		"expect player.cel == 1":             `did you mean "player.cell"?`,
		"expect playr.cell == 1":             `did you mean "player.cell"?`,
		`expect player.cell == "0x7F7F0001"`: "mismatched types int and string",
		"wait (":                             "column",
		"expect " + strings.Repeat("(", 2e5): "at most",
	} {
		_, err := NewTable().Read("s.txt", strings.NewReader("# fine\n\n"+line))
		if err == nil || !strings.HasPrefix(err.Error(), "s.txt:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.200v, want %q", line, err, want)
		}
	}
}

func TestExpressionsReadASnapshot(t *testing.T) {
	s := &frame.Snapshot{
		Frame:    7,
		Player:   frame.Player{Cell: 0x7F7F0100, Pos: world.V(3, -4, 0.005), Grounded: true},
		Teleport: frame.Teleport{Phase: frame.Holding},
		Chat:     frame.Chat{Last: "50% # off"},
	}
	for text, want := range map[string]bool{
		"player.cell == 0x7F7F0100 && player.grounded":   true,
		"player.pos[2] == 0.005 and frame > 6":           true,
		"distance(player.pos, [0, 0]) == 5":              true,
		"teleport.phase == “Holding”":                    true,
		`chat.last contains "% #"`:                       true,
		"all(player.pos, # < 3)":                         false,
		`teleport.outcome in ["ready", "late"]`:          false,
		"let p = player.pos; p[0] + entities.count == 3": true,
	} {
		e, err := Compile(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got, err := e.compiled.Holds(nil, expression.Of(s)); got != want || err != nil {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestExpressionsAndTracesHaveTheSameNames(t *testing.T) {
	data, err := json.Marshal(&frame.Snapshot{})
	if err != nil {
		t.Fatal(err)
	}
	var trace map[string]any
	if err := json.Unmarshal(data, &trace); err != nil {
		t.Fatal(err)
	}
	inTrace := map[string]bool{}
	for group, value := range trace {
		fields, nested := value.(map[string]any)
		for field := range fields {
			inTrace[group+"."+field] = true
		}
		if !nested {
			inTrace[group] = true
		}
	}
	promised := strings.Fields(`frame player.cell player.pos player.grounded viewer.cell viewer.pos teleport.phase teleport.cover
		teleport.outcome stream.outbox stream.resident flood.cells entities.count server.refusals chat.last violations`)
	for _, name := range append(promised, SnapshotNames()...) {
		if _, err := Compile(name); err != nil || !inTrace[name] {
			t.Errorf("%s: in a trace %v; in an expression %v", name, inTrace[name], err)
		}
	}
	if len(inTrace) != len(SnapshotNames()) {
		t.Errorf("a trace has %d names and expressions have %d", len(inTrace), len(SnapshotNames()))
	}
}

func FuzzScript(f *testing.F) {
	f.Add("teleport 0x7F7F0001 [1 2 3]\narrive\nexpect player.pos[0] > 1 # why\nfault flood 5 now\n/ls")
	f.Add("\xff\xfes\x00t\x00e\x00p\x00")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := NewTable().Read("fuzz", strings.NewReader(text)); (s == nil) == (err == nil) {
			t.Errorf("got %v and %v", s, err)
		}
	})
}
