package expression_test

import (
	"reflect"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/app/internal/expression"
	"portalscope/app/internal/recfile"
	"portalscope/app/internal/schema"
	"portalscope/app/play"
)

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`prev(changed(frame))`:                    "one cannot stand inside another",
		`prev(player.cel)`:                        `did you mean "player.cell"`,
		`changed()`:                               "write it as: changed(EXPR)",
		`received("PlayerTeleprt")`:               `did you mean "PlayerTeleport"`,
		`received("LoginComplete")`:               "goes the other way",
		`transit.hold > 3`:                        `the snapshot has no "transit.hold"`,
		`teleport.phase == "placing"`:             `did you mean "Placing"`,
		`"Redy" != prev(teleport.outcome)`:        `did you mean "ready"`,
		`combat.mode in ["peace", "dancing"]`:     `is never "dancing"; it is one of`,
		`changed(why("Door") == "behind portal")`: `did you mean "behind a portal"`,
	} {
		e, err := expression.Compile(text)
		if err == nil {
			err = e.Doubt
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}

func TestExpressionsSeeTheWorldAndThePast(t *testing.T) {
	p := apptest.Start(t)
	p.Run(`expect object("Lifestone").distance < 30 && object(object("Lifestone").id).name == "Lifestone"
expect object("Nobody") == nil && why("Nobody") == "never sent" && !drawn(0x01250126)
expect why(0x01250126) == "not loaded" && explain(0x01250126) contains "not resident"
face 180
step 60
expect !drawn("Lifestone")
face 0
step 60
expect drawn("Lifestone") && object("Lifestone").drawn
last drawn("Lifestone")
expect drawn("Lifestone") && !prev(drawn("Lifestone"))
resume
break changed(drawn(0x01250126))
teleport 0x01250126 [30 -60 0]
wait received("PlayerTeleport")
expect received(0xF751) && changed(teleport.count) && prev(teleport.count) == 1 && message("PlayerTeleport") != nil
continue
expect drawn(0x01250126) && !prev(drawn(0x01250126))
unbreak
resume
wait sent("LoginComplete")
expect transit.total_frames > transit.hold_frames && transit.outbox_frames == teleport.outbox_frames && transit.total_ms > 0
break received("PlayerTeleport")
reverse
expect teleport.in_transit && !prev(teleport.in_transit)
next player.cell
expect player.cell == 0x01250126 && prev(player.cell) == 0xA9B40019`)
	for line, want := range map[string]string{
		`expect object("Nobody").pos[2] < 1000`: "false in frame",
		`expect teleport.phase == "placing"`:    `did you mean "Placing"`,
		`next player.cell`:                      "does not change",
	} {
		if err := p.Try(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", line, err, want)
		}
	}
}

// A scanner skips what cannot have changed, and reads numbers where a snapshot has fields.
func TestStoredValuesAnswerAsTheFramesDo(t *testing.T) {
	p := apptest.Start(t)
	p.MayBreak = true
	p.Run("jump 1\nstep 200\nset priority_lane off\nset apply_budget 1\nsay @telepoi Saltmere\narrive\nback 5\nresume here\nwalkto 84 60")
	var all []*expression.Expression
	layout := expression.NewLayout(schema.Columns)
	for _, name := range expression.Names() {
		for _, text := range []string{name, "prev(" + name + ")", "changed(" + name + ")"} {
			if name == "received" || name == "sent" {
				text = strings.Replace(text, name, name+map[string]string{"received": `("UpdatePosition")`, "sent": `("Jump")`}[name], 1)
			}
			if e, err := expression.Compile(text); err == nil && layout.Answers(e) {
				all = append(all, e)
			}
		}
	}
	film := p.Tape().Film()
	first, last := film.Span()
	var want [][]any
	made := expression.NewScanner(nil, 0, all...)
	valuesOf := func(s *expression.Scanner) (values []any) {
		for i := range all {
			value, _ := s.Value(i)
			values = append(values, value)
		}
		return values
	}
	err := film.Remake(t.Context(), first, last, false, func(now *frame.Snapshot) {
		made.Made(now)
		want = append(want, valuesOf(made))
	})
	if err != nil || len(all) < 3*len(schema.Fields) {
		t.Fatalf("%d expressions: %v", len(all), err)
	}
	stored := expression.NewScanner(layout, film.Began(), all...)
	for f := range recfile.FramesOf(film, recfile.Values|recfile.Inputs) {
		stored.Stored(&f)
		for i, got := range valuesOf(stored) {
			if !reflect.DeepEqual(got, want[f.Number-first][i]) {
				t.Fatalf("in frame %d, %s is %v as stored and %v as made", f.Number, all[i].Text, got, want[f.Number-first][i])
			}
		}
	}
}

// Release 0.1.0 knew loot only by the server's name for it.
func TestLootIsCountedWithOrWithoutItsMaterial(t *testing.T) {
	s := &frame.Snapshot{}
	s.Inventory.Packs = []play.Pack{{Items: []play.Item{{Name: "Gold Ring", PlainName: "Ring", Count: 1}}}}
	s.Inventory.Equipped = []play.Item{{Name: "Silver Ring", PlainName: "Ring", Count: 1}}
	for text, want := range map[string]any{
		`carried("ring")`:       2,
		`carried("Gold Ring")`:  1,
		`carried("Gold")`:       0,
		`equipped("Ring")`:      true,
		`equipped("Gold Ring")`: false,
	} {
		e, err := expression.Compile(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := e.Value(nil, expression.Of(s)); err != nil || got != want {
			t.Errorf("%s is %v, %v; want %v", text, got, err, want)
		}
	}
}
