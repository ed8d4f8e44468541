package world

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestParseLocation(t *testing.T) {
	exact := func(cell CellID, origin Vec3, rot Quat) Location {
		return Location{Position{cell, Frame{origin, rot}}, true}
	}
	ground := func(cell CellID, x, y float32) Location { return Location{Position: Position{cell, At(V(x, y, 0))}} }
	cases := map[string]Location{
		"Your location is: 0x2B110028 [104.277939 191.119308 48.005001] 0.221541 0.000000 0.000000 -0.975151": exact(0x2B110028, V(104.277939, 191.119308, 48.005001), Quat{0.221541, 0, 0, -0.975151}),
		"@teleloc 0x5E4301B2 [21.500000 -38.250000 0.005000] -0.382683 0.000000 0.000000 -0.923880":           exact(0x5E4301B2, V(21.5, -38.25, 0.005), Quat{-0.382683, 0, 0, -0.92388}),
		"/* @teleloc 0x147C0014 [54.000000 77.800003 150.000000] 0.974370 0.000000 0.000000 -0.224951 */;":    exact(0x147C0014, V(54, 77.8, 150), Quat{0.97437, 0, 0, -0.224951}),

		"@teleloc 5E4301B2 21.500000 -38.250000 0.005000":                    exact(0x5E4301B2, V(21.5, -38.25, 0.005), North()),
		"/teleloc 00070145 70.10 -83.07 0.10 1.00 0.00 0.00 -0.01":           exact(0x00070145, V(70.1, -83.07, 0.1), Quat{1, 0, 0, -0.01}),
		"@teleloc 70145 70 -83 0":                                            exact(0x00070145, V(70, -83, 0), North()),
		"[12:04:55]  Ann says, \"0X5e4301b2  [ 1  -2  3 ]  is 5 rooms in.\"": exact(0x5E4301B2, V(1, -2, 3), North()),
		"20261225 12:04 at 0x5E4301B2 [1, -2, 3] 2 of us fell":               exact(0x5E4301B2, V(1, -2, 3), North()),
		"0x5E4301B2\u00a0[1\t\u22122 3]\r\n":                                 exact(0x5E4301B2, V(1, -2, 3), North()),
		"0x5E4301B2 [21,5 -38,25 0,005]":                                     exact(0x5E4301B2, V(21.5, -38.25, 0.005), North()),
		"0x5E4301B2 [1 2 3] 1 0 0 -1":                                        exact(0x5E4301B2, V(1, 2, 3), Facing(90)),
		"0xFFFF0000 1 2 3":                                                   exact(0xFFFF0000, V(1, 2, 3), North()),

		"0xF92F0011 [68 20]":               ground(0xF92F0011, 68, 20),
		"42.1N, 33.6E":                     ground(0xA9B40019, 84, 12),
		"33.6e 42.1n":                      ground(0xA9B40019, 84, 12),
		"42,1N 33,6E":                      ground(0xA9B40019, 84, 12),
		"14:02 meet at (42.1 N,  33.6 E).": ground(0xA9B40019, 84, 12),
		"0n0w":                             ground(0x7F7F001C, 84, 84),
		"37s,67w":                          ground(0x2B51002A, 132, 36),
		"64.266667S, 97.533333E":           ground(0xF92F0011, 68, 20),
		"64.225368S, 97.585565E":           ground(0xF92F001A, 80.54, 29.91),
		"42.1N, 33.6E, 0.39z":              exact(0xA9B40019, V(84, 12, 93.6), North()),
		"42.1N, 33.6E, 150.00Z":            exact(0xA9B40019, V(84, 12, 150), North()),
	}
	for text, want := range cases {
		got, err := ParseLocation(text)
		if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.005)); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestParseLocationNamesTheMistake(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no location",
		"0x5E4301B2":                 "not followed by x, y and z",
		"0x5E4301B2 [1 2]":           "has 2 of them",
		"0x5E4301B2 [1 2 3] 1 0 0":   "needs w, x, y and z",
		"0x15E4301B2 [1 2 3]":        "up to 8 hexadecimal digits",
		"0x5E4301B2 [1e99 2 3]":      "too large",
		"0x5E4301B2 [nan 2 3]":       "not followed by",
		"42.1N, 33.6S":               "one of N or S and one of E or W",
		"142.1N, 33.6E":              "off the map",
		"42,1N 33E":                  "ambiguous",
		strings.Repeat("1 ", 10_000): "at most 4096",
	} {
		if _, err := ParseLocation(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want a message with %q", text, err, want)
		}
	}
}

func TestMapCoordinatesConvertBack(t *testing.T) {
	for _, text := range []string{"64.266667S, 97.533333E", "64.225368S, 97.585565E", "42.1N, 33.6E", "0.0N, 0.0E"} {
		loc, err := ParseLocation(text)
		if got := loc.MapText(6); err != nil || got != text {
			t.Errorf("%q came back as %q (%v)", text, got, err)
		}
	}
}

func TestPrintedPositionsParse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		metres := rapid.Float32Range(-2000, 2000)
		want := Position{CellID(rapid.Uint32().Draw(t, "cell")), Frame{
			V(metres.Draw(t, "x"), metres.Draw(t, "y"), metres.Draw(t, "z")),
			Facing(rapid.Float32Range(0, 360).Draw(t, "heading")),
		}}
		got, err := ParseLocation(want.String())
		if diff := cmp.Diff(want, got.Position, cmpopts.EquateApprox(0, 1e-4)); err != nil || diff != "" {
			t.Fatalf("%v: %v\n%s", want, err, diff)
		}
	})
}

func FuzzParseLocation(f *testing.F) {
	f.Add("@teleloc 0x5E4301B2 [21.5 -38.25 0.005] -0.38 0 0 -0.92")
	f.Add("42.1N, 33.6E, 0.39z")
	f.Fuzz(func(t *testing.T, text string) {
		if loc, err := ParseLocation(text); err == nil && (!loc.Origin.Finite() || !loc.Rot.Finite()) {
			t.Errorf("%q gave %v", text, loc)
		}
	})
}

func TestNoNumberOfALocationIsDropped(t *testing.T) {
	for text, same := range map[string]string{
		"0x021010A5 [720 -1,000.25 -18]":       "0x021010A5 [720 -1000.25 -18]",
		"0x021010A5 720, -1,000.25, -18":       "0x021010A5 [720 -1000.25 -18]",
		"0x021010A5 1,720 -10 -18.0 1 0 0 0":   "0x021010A5 [1720 -10 -18]",
		"0x021010A5 [1,200 30 5]":              "",
		"0x021010A5 720 -10 -18 5 minutes ago": "0x021010A5 [720 -10 -18]",
		"0xA9B40000 [27.7346 155.735 66]":      "0xA9B4000F [27.7346 155.735 66]",
		"42.1N-33.6E":                          "42.1N 33.6E",
		"42.1N - 33.6E":                        "42.1N 33.6E",
		"42.1N 33.6E, 5 minutes ago":           "42.1N 33.6E",
		"42.1N 33.6E 94":                       "",
		"42.1N, 33.6E, 0,39z":                  "",
		"0x021010A5 [720 -10 -18] 90":          "",
		"0x021010A5 [720,-1,000.25,-18]":       "",
		"0x021010A5 [720 -1 000.25 -18]":       "",
		"0x021010A5 720 -1 000.25 -18":         "",
		"0x021010A5 [720 12,5 -18] here":       "",
		"0x021010A5 [720 -18 1'000]":           "",
	} {
		got, err := ParseLocation(text)
		want, _ := ParseLocation(same)
		if got != want || (err == nil) != (same != "") {
			t.Errorf("%s: got %v (%v), want %v", text, got, err, want)
		}
	}
}
