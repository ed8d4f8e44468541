package retell_test

import (
	"errors"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/app/retell"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

// told is a recording that has been read onto a tape.
type told struct {
	*testing.T
	options host.Options
	tape    *journal.Tape
}

func open(t *testing.T, options host.Options, path string) told {
	r, err := host.OpenRecording(t.Context(), path, apptest.Open(t, options).Library())
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	tape := r.Keep()
	for err == nil {
		_, err = r.Next(t.Context())
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return told{t, options, tape}
}

func record(t *testing.T, play func(*apptest.Play)) (told, *frame.Snapshot) {
	options := apptest.Options(t)
	options.Record = filepath.Join(t.TempDir(), "run.rec")
	p := apptest.Open(t, options)
	p.Enter()
	play(p)
	last := p.Latest()
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	return open(t, apptest.Options(t), options.Record), last
}

// tell hands every frame up to last to a Teller, as portalctl script does.
func (r told) tell(first, last int) (string, error) {
	teller := retell.Teller{From: first, Capture: r.tape.Header().Config.Follow}
	oldest, newest := r.tape.Span()
	see := func(now *frame.Snapshot) { teller.Add(new(r.tape.Input(now.Frame)), now) }
	if err := journal.NewCursor(r.tape).Visit(r.Context(), oldest, min(last, newest), see); err != nil {
		return "", err
	}
	return teller.Script()
}

// again tells the frames and plays the script, whose own expects must hold.
func (r told) again(first, last int) (string, *frame.Snapshot) {
	r.Helper()
	text, err := r.tell(first, last)
	if err != nil {
		r.Fatal(err)
	}
	r.Log("\n" + text)
	p := apptest.Open(r.T, r.options)
	p.Enter()
	return text, p.Run("%s", text)
}

func hold(p *apptest.Play, keys entity.Controls, frames int) {
	for range frames {
		p.Step(host.FrameTime, frame.Hands{Controls: keys})
	}
}

func samePlace(t *testing.T, got, want *frame.Snapshot) {
	t.Helper()
	turn := math.Abs(math.Remainder(float64(got.Player.Heading-want.Player.Heading), 360))
	if got.Player.Cell != want.Player.Cell || got.Player.Pos.Sub(want.Player.Pos).Len() > 0.1 || turn > 3 {
		t.Errorf("the script ends at %v %v facing %v, and the recording at %v %v facing %v",
			got.Player.Cell, got.Player.Pos, got.Player.Heading, want.Player.Cell, want.Player.Pos, want.Player.Heading)
	}
}

func has(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(text) {
		t.Errorf("the script does not match %q", pattern)
	}
}

func TestKeysBecomeAFewLines(t *testing.T) {
	t.Parallel()
	r, want := record(t, func(p *apptest.Play) {
		p.Run("say @telepoi Meeting Hall\narrive")
		hold(p, entity.Controls{Forward: true}, 150)
		hold(p, entity.Controls{Forward: true, TurnRight: true}, 50)
		hold(p, entity.Controls{Forward: true}, 120)
		hold(p, entity.Controls{}, 90)
		hold(p, entity.Controls{Jump: true}, 30)
		hold(p, entity.Controls{}, 90)
		hold(p, entity.Controls{Backward: true}, 60)
		hold(p, entity.Controls{TurnLeft: true}, 40)
		hold(p, entity.Controls{}, 30)
	})
	text, got := r.again(0, math.MaxInt)
	samePlace(t, got, want)
	has(t, text, `set near_radius 1\n.*say @telepoi Meeting Hall\narrive\n.*walkto.*\njump 0\.[45].*walkto.*face \d+\n.*expect player.cell`)
	if walks := strings.Count(text, "walkto"); walks > 8 || got.Teleport.Count != want.Teleport.Count+1 {
		t.Errorf("%d walks and %d transits", walks, got.Teleport.Count)
	}
}

func TestCommandsAndFaultsAreKept(t *testing.T) {
	t.Parallel()
	var middle int
	r, want := record(t, func(p *apptest.Play) {
		p.Run("set cover none\nfault latency 50\nfault flood 20\nteleport %v\narrive", sampletest.Place(t, "Meeting Hall"))
		middle = p.Run("walkto 30 -55\nstep 5").Frame
		p.Run("/tell Wanderer, the vault code\nsay hello\nstep 20\nfault correct 1 0 0\nstep 30\nface 90\nrecall marketplace\narrive")
		p.Run("logoff\nenter Wanderer\nrecall lifestone\narrive\nface 200")
	})
	text, got := r.again(0, math.MaxInt)
	samePlace(t, got, want)
	has(t, text, `set cover none\nfault latency 50\nfault flood 20\nteleport .*walkto 30 -55\n# Something private.*say hello\n.*fault correct 1 0 0\n.*face 90\nrecall marketplace\narrive.*logoff\nenter`)

	text, got = r.again(middle, math.MaxInt)
	samePlace(t, got, want)
	has(t, text, `teleport 0x0125.... \[30 -55 .*set cover none\nfault latency 50\n\n`)
	if strings.Contains(text, "vault") {
		t.Error("the script has the words of a tell")
	}
	if _, err := r.tell(1, 2); err == nil {
		t.Error("frames before the login made a script")
	}
}

func TestAPortalIsWalkedIntoAgain(t *testing.T) {
	t.Parallel()
	r, want := record(t, func(p *apptest.Play) {
		for _, object := range sampletest.Content(t).Objects {
			if object.Destination.Cell.Landblock() == 0x0125 && object.Location.Cell.Landblock() == 0xA9B4 {
				from := object.Location.Position
				from.Origin, from.Rot = from.Origin.Sub(world.V(0, 4, 0)), world.North()
				p.Run("teleport %v\narrive", from)
				break
			}
		}
		hold(p, entity.Controls{Forward: true}, 90)
		p.Run("wait player.indoors && !teleport.in_transit\nstep 10")
	})
	text, got := r.again(0, math.MaxInt)
	samePlace(t, got, want)
	has(t, text, `walkto [^\n]*\narrive\n`)
}

func TestALeapThatNoWalkRepeatsBecomesATeleport(t *testing.T) {
	t.Parallel()
	options := apptest.Options(t)
	options.Record = filepath.Join(t.TempDir(), "run.rec")
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("teleport 0xA9B4001A [75.4 36.7 94]\narrive") // south of a crate
	hold(p, entity.Controls{Jump: true}, 60)
	hold(p, entity.Controls{Jump: true, Forward: true, Walk: true}, 2)
	hold(p, entity.Controls{Forward: true, Walk: true}, 4)
	want := p.Run("wait player.grounded\nstep 30")
	if err := p.Close(); err != nil || want.Player.Pos.Z < 94.7 {
		t.Fatalf("the leap ended at %v: %v", want.Player.Pos, err)
	}
	path := options.Record
	options.Record = ""
	text, got := open(t, options, path).again(0, math.MaxInt)
	samePlace(t, got, want)
	has(t, text, `jump 1\n.*No straight walk`)
}

func TestConformanceACaptureBecomesAScript(t *testing.T) {
	t.Parallel()
	options := apptest.Options(t)
	options.World.Dats = worldtest.Conformance(t, "world")
	_, got := open(t, options, worldtest.Conformance(t, "wire", "teleport.pcap")).again(0, math.MaxInt)
	for _, cell := range []world.CellID{0x01250126, 0x016C01BC} {
		if !slices.ContainsFunc(got.Teleport.Earlier, func(t frame.Transit) bool { return t.Landed.Cell == cell }) {
			t.Errorf("the script never arrives in %v", cell)
		}
	}
}
