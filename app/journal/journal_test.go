package journal_test

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/net/link"
	"portalscope/net/msg"
)

var writeFixture = flag.Bool("fixture", false, "write the newest format's fixtures, which must never change once released")

// record plays a script and returns the recording and a client that has the same files open.
func record(t *testing.T, realtime bool, script string) ([]byte, *apptest.Play) {
	t.Helper()
	options := apptest.Options(t)
	options.Record, options.Realtime = filepath.Join(t.TempDir(), "run.rec"), realtime
	options.World.Account, options.World.Password = "quietaccount", link.NewPassword("hunter2")
	p := apptest.Open(t, options)
	p.Enter()
	p.Run("%s", script)
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(options.Record)
	if err != nil {
		t.Fatal(err)
	}
	return data, p
}

func inputs(data []byte) (all []frame.Input, err error) {
	reader, err := journal.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	for {
		in, _, err := reader.Next()
		if err != nil {
			return all, err
		}
		all = append(all, in)
	}
}

const eventful = `set cover fade
fault loss 10
fault flood 300
fault delay all 3
fault hide 0x02000001
say @telepoi Meeting Hall
arrive
jump 1
step 30`

func TestRealWorkersAndFaultsReplayExactly(t *testing.T) {
	data, played := record(t, true, eventful)
	reader, err := journal.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	replay := journal.NewReplay(reader, apptest.Open(t, apptest.Options(t)).Library())
	var last *frame.Snapshot
	for s, err := replay.Next(t.Context()); !errors.Is(err, io.EOF); s, err = replay.Next(t.Context()) {
		if last = s; err != nil {
			t.Fatal(err)
		}
	}
	// The recorded latencies come back, not today's.
	if want := played.Latest(); replay.FirstDifference != 0 || replay.Warnings != nil || last.Frame != want.Frame || last.Teleport.Current != want.Teleport.Current {
		t.Errorf("first difference %d, warnings %q\n got %+v\nwant %+v", replay.FirstDifference, replay.Warnings, last.Teleport, want.Teleport)
	}
}

func TestARecordingHoldsNothingPrivate(t *testing.T) {
	data, p := record(t, false, "/tell Wanderer, the vault code\n@passwd hunter2 hunter3\nsay in the open\nstep 10")
	all, _ := inputs(data)
	var text strings.Builder
	for _, in := range all {
		text.Write(bytes.Join(in.Messages, nil))
		for _, c := range in.Commands {
			text.WriteString(c.Text)
		}
	}
	for word, want := range map[string]bool{"quietaccount": false, "hunter": false, "vault": false, "in the open": true} {
		if strings.Contains(text.String(), word) != want {
			t.Errorf("%q is in the recording: %v", word, !want)
		}
	}
	told := false
	for _, line := range p.Latest().Chat.Lines {
		told = told || line.Type == msg.ChatTell && strings.HasSuffix(p.Reveal(line), `, "the vault code"`)
	}
	if !told {
		t.Errorf("the tell did not arrive: %+v", p.Latest().Chat.Lines)
	}
}

func TestACutOrDamagedRecordingKeepsWhatIsWhole(t *testing.T) {
	data, p := record(t, false, "step 400")
	frames := p.Latest().Frame
	if all, err := inputs(data[:len(data)-1]); !errors.Is(err, journal.ErrCut) || len(all) < frames-60 {
		t.Errorf("cut by a byte: %d of %d frames, %v", len(all), frames, err)
	}
	data[len(data)-5] ^= 1
	if all, err := inputs(data); err == nil || !strings.Contains(err.Error(), "checksum") || len(all) < frames-60 {
		t.Errorf("with a bit flipped: %d of %d frames, %v", len(all), frames, err)
	}
}

func TestVersion1OpensWhole(t *testing.T) {
	const path = "testdata/version1.rec"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	all, err := inputs(data)
	var verbs []frame.Verb
	messages, sabotaged := 0, 0
	for _, in := range all {
		messages += len(in.Messages)
		for _, c := range in.Commands {
			verbs = append(verbs, c.Verb)
		}
		for _, e := range in.Stream {
			if e.Sabotage != nil && len(e.Sabotage.Records.Hide) == 1 && e.Timing.Applied.Reached() {
				sabotaged++
			}
		}
	}
	if !errors.Is(err, io.EOF) || len(verbs) != 3 || verbs[2] != frame.DoJump || messages < 100 || sabotaged == 0 || all[len(all)-1].Link.State != link.Connected {
		t.Errorf("%d frames, verbs %v, %d messages, %d sabotaged builds: %v", len(all), verbs, messages, sabotaged, err)
	}
}

func TestVersion1BugFileOpensWhole(t *testing.T) {
	const path = "testdata/version1-bug.rec"
	options := apptest.Options(t)
	options.Recording = path
	p := apptest.Open(t, options)
	first, last := p.Tape().Span()
	header, shown := p.Tape().Header(), p.Shown()
	if first <= 1 || last != header.Marked+20 || shown.Frame != header.Marked || header.Note != "the wall is missing" {
		t.Errorf("frames %d to %d, opened at %d, marked at %d, with the note %q", first, last, shown.Frame, header.Marked, header.Note)
	}
	// Only the checkpoint knows these: the login and the teleport were before its first frame.
	if shown.Player.Cell.Landblock() != 0x0125 || shown.Login.Character == "" || shown.Teleport.Count != 2 || shown.Entities.Count < 2 {
		t.Errorf("%q is in %v after %d transits, among %d objects", shown.Login.Character, shown.Player.Cell, shown.Teleport.Count, shown.Entities.Count)
	}
}

// The fixture starts from a checkpoint in the sandbox, with a fault in force and two apples dropped.
func TestVersion2BugFileOpensWholeAndPlaysOn(t *testing.T) {
	const path = "testdata/version2-bug.rec"
	options := apptest.Options(t)
	if *writeFixture {
		p := apptest.Open(t, options)
		p.Enter()
		from := p.Run("drop 2 Apple\nfault delay all 5\nteleport 0x01250126 [30 -60 0]\narrive\nstep 200").Frame
		p.Run("walkto 30 -50\njump 1\nstep 20")
		header := p.Tape().Header()
		header.Marked, header.Note, header.Condition = p.Latest().Frame, "it jumps", frame.Condition{When: "!player.grounded", From: from}
		if err := p.Tape().Save(path, header, from, header.Marked); err != nil {
			t.Fatal(err)
		}
	}
	options.Recording = path
	p := apptest.Open(t, options)
	first, _ := p.Tape().Span()
	if header := p.Tape().Header(); first <= 1 || header.Note != "it jumps" || header.Condition.When != "!player.grounded" {
		t.Errorf("it starts at frame %d, with the note %q and the condition %v", first, header.Note, header.Condition)
	}
	p.Run(`expect !player.grounded && distance(player.pos, [30, -50]) < 0.1 && carried("Apple") == 3
resume here
wait player.grounded
logoff
enter Wanderer
expect player.indoors && carried("Apple") == 3`)
	if faults := p.Faults(); !slices.Equal(faults, []string{"delay all 5"}) {
		t.Errorf("the faults in force are %q", faults)
	}
}

// A program written against 0.1.0 records with Add and Hash, and checks with Reader.Next and Hash.
func TestHashesStillCheckAReplay(t *testing.T) {
	data, _ := record(t, false, "jump 1\nstep 20")
	p := apptest.Open(t, apptest.Options(t))
	reader, err := journal.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	path := filepath.Join(t.TempDir(), "hashes.rec")
	w, err := journal.Create(path, reader.Header)
	if err != nil {
		t.Fatal(err)
	}
	const spoiled = 30
	for n := 1; ; n++ {
		in, hash, err := reader.Next()
		if err != nil {
			break
		}
		if n == spoiled {
			hash++
		}
		w.Add(&in, hash)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	r, err := host.OpenRecording(t.Context(), path, p.Library())
	for err == nil {
		_, err = r.Next(t.Context())
	}
	if r.Close(); r.FirstDifference != spoiled {
		t.Errorf("the first difference is in frame %d, want %d", r.FirstDifference, spoiled)
	}
}

func TestStepsBackAndForthGiveWholeFrames(t *testing.T) {
	p := apptest.Start(t)
	last := p.Run("walkto 84 30\nstep 100").Frame
	cursor, at := journal.NewCursor(p.Tape()), last-60
	for _, by := range slices.Concat(slices.Repeat([]int{-1}, 70), slices.Repeat([]int{1}, 30), []int{-5, 0, -40, -1, -1, 3}) {
		at += by
		got, err := cursor.Seek(t.Context(), at)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := journal.NewCursor(p.Tape()).Seek(t.Context(), at)
		history := cursor.History()
		if n := len(history); got.Frame != at || n < 2 || history[n-1] != got || history[n-2].Frame != at-1 {
			t.Fatalf("asked for frame %d and got %d, with %d before it", at, got.Frame, n-1)
		}
		if got.Player.Pos != want.Player.Pos || len(want.View.Figures) == 0 || !reflect.DeepEqual(got.View.Figures, want.View.Figures) {
			t.Fatalf("frame %d has %d figures round %v, want %d round %v", at, len(got.View.Figures), got.Player.Pos, len(want.View.Figures), want.Player.Pos)
		}
	}
}
