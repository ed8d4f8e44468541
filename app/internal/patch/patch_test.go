package patch

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"portalscope/app/internal/overlay"
	"portalscope/net/capture"
	"portalscope/net/link"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const hall = world.LandblockID(0x0125)

// rig is a patcher, with all that it has asked of its host.
type rig struct {
	*Patcher
	t      *testing.T
	home   string
	base   *dat.Set
	all    Output
	passed []string
}

func newRig(t *testing.T, dats string) *rig {
	set, err := dat.Open(dats)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { set.Close() })
	return (&rig{t: t, home: t.TempDir(), base: set}).login()
}

// login starts another connection.
func (r *rig) login() *rig {
	p, err := New(r.home, "example.org:9000", r.base)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(p.Close)
	p.Use(p.Over(r.base))
	return &rig{Patcher: p, t: r.t, home: r.home, base: r.base}
}

func (r *rig) frame(elapsed time.Duration, status link.Status, messages [][]byte) {
	for _, data := range r.Hear(elapsed, status, messages) {
		r.passed = append(r.passed, msg.Name(msg.S2C, data))
	}
	r.Close()
	out := r.Take()
	r.all = Output{
		append(r.all.Send, out.Send...), append(r.all.Notes, out.Notes...),
		r.all.Patched || out.Patched, r.all.Rebuild || out.Rebuild, errors.Join(r.all.Failure, out.Failure),
	}
	if out.Patched {
		r.Use(r.Over(r.base))
	}
}

func (r *rig) hear(messages ...msg.Message) {
	r.frame(0, link.Status{}, slice.Map(messages, msg.Encode))
	r.wait(0)
}

func (r *rig) wait(d time.Duration) {
	r.frame(d, link.Status{}, nil)
	r.frame(0, link.Status{}, nil)
}

func (r *rig) noted(text string) {
	r.t.Helper()
	if !strings.Contains(strings.Join(r.all.Notes, "\n"), text) {
		r.t.Errorf("nothing says %q in %q", text, r.all.Notes)
	}
}

// start returns the landblocks that may now be built, and the records newly asked for.
func (r *rig) start(blocks ...world.LandblockID) (ready []world.LandblockID, asked []dat.ID) {
	jobs := slice.Map(blocks, func(b world.LandblockID) stream.Job {
		return stream.Job{Ticket: stream.Ticket(b), Kind: stream.Whole, Block: b}
	})
	ready = slice.Map(r.Gate(stream.Orders{Start: jobs}).Start, func(job stream.Job) world.LandblockID { return job.Block })
	return ready, slice.Map(r.Take().Send, func(m msg.Message) dat.ID { return dat.ID(m.(*msg.DDDRequestData).ID) })
}

// record is one of the base's, as a server sends it.
func (r *rig) record(file msg.DatFile, id dat.ID) *msg.DDDData {
	entry, err := r.base.Find(files[file], id)
	if err != nil {
		r.t.Fatal(err)
	}
	data, err := r.base.Bytes(entry)
	if err != nil {
		r.t.Fatal(err)
	}
	return &msg.DDDData{File: file, ID: msg.DataID(id), Data: data}
}

// text is a record of a type that is kept unread.
func text(n msg.DataID, data string) *msg.DDDData {
	return &msg.DDDData{File: msg.PortalFile, ID: 0x31000000 + n, Data: []byte(data)}
}

func offer(revisions ...[]*msg.DDDData) *msg.DDDBegin {
	m := &msg.DDDBegin{}
	for i, records := range revisions {
		ids := slice.Map(records, func(r *msg.DDDData) msg.DataID { return r.ID })
		m.Revisions = append(m.Revisions, msg.Revision{File: msg.PortalFile, Iteration: uint32(2 + i), Download: ids})
	}
	return m
}

func purge(ids ...dat.ID) *msg.DDDBegin {
	named := slice.Map(ids, func(id dat.ID) msg.DataID { return msg.DataID(id) })
	return &msg.DDDBegin{Revisions: []msg.Revision{{File: msg.CellFile, Iteration: 2, Purge: named}}}
}

func (r *rig) bytesOf(file dat.File, id msg.DataID) []byte {
	entry, err := r.set.Find(file, dat.ID(id))
	if err != nil {
		return nil
	}
	data, _ := r.set.Bytes(entry)
	return data
}

func (r *rig) level() int { return r.set.Iterations().Portal.Total() }

func TestAPatchWithNothingToDownloadEndsAtOnce(t *testing.T) {
	r := newRig(t, sampletest.Dir(t))
	r.hear(&msg.DDDInterrogation{}, &msg.CharacterList{}, offer(nil, nil))
	if len(r.all.Send) != 1 || r.level() != 3 || slices.Contains(r.passed, "CharacterList") {
		t.Fatalf("sent %v at level %d, and passed on %v", r.all.Send, r.level(), r.passed)
	}
	if r.hear(&msg.DDDEnd{}); !slices.Equal(r.passed[2:], []string{"DDD_EndDDD", "CharacterList"}) {
		t.Errorf("passed on %v", r.passed)
	}
}

func TestAServerThatGivesNoVerdictDoesNotKeepTheList(t *testing.T) {
	r := newRig(t, sampletest.Dir(t))
	r.hear(&msg.DDDInterrogation{}, &msg.CharacterList{})
	if r.wait(verdictPatience + 1); !slices.Contains(r.passed, "CharacterList") {
		t.Errorf("passed on %v", r.passed)
	}
}

func TestALoginGoesOnWhereTheLastStopped(t *testing.T) {
	r := newRig(t, sampletest.Dir(t))
	a, b, c := text(1, "a"), text(2, "b"), text(3, "c")
	r.hear(&msg.DDDInterrogation{}, offer([]*msg.DDDData{a}, []*msg.DDDData{b, c}), a, b)
	if r = r.login(); r.level() != 2 || r.bytesOf(dat.PortalFile, a.ID) == nil || r.bytesOf(dat.PortalFile, b.ID) != nil {
		t.Fatalf("after half a patch the level is %d", r.level())
	}
	rest := offer(nil, []*msg.DDDData{b, c})
	rest.Revisions = rest.Revisions[1:]
	r.hear(&msg.DDDInterrogation{}, rest, c)
	if got := string(r.bytesOf(dat.PortalFile, b.ID)); !r.all.Patched || got != "b" || r.login().level() != 3 {
		t.Errorf("patched %t, with %q", r.all.Patched, got)
	}
}

func TestOnlySoundAndAnnouncedRecordsAreKept(t *testing.T) {
	r := newRig(t, sampletest.Dir(t))
	cut, packed, stray := r.record(msg.PortalFile, dat.SkillTableID), text(1, "\x05\x00\x00\x00junk"), text(2, "stray")
	whole := slices.Clone(cut.Data)
	cut.Data, packed.Compressed = cut.Data[:40], true
	r.hear(&msg.DDDInterrogation{}, offer([]*msg.DDDData{cut, packed}), stray, cut, packed)
	if !r.all.Patched || !bytes.Equal(r.bytesOf(dat.PortalFile, cut.ID), whole) || !r.store.Empty() {
		t.Errorf("patched %t, and the overlay is empty: %t", r.all.Patched, r.store.Empty())
	}
	r.noted("0x0E000004 of client_portal.dat is damaged")
	r = r.login()
	r.wait(0)
	r.noted("0x31000001 of client_portal.dat is damaged")
}

func TestRecordsThatNeverCome(t *testing.T) {
	a, b := text(1, "a"), text(2, "b")
	for name, c := range map[string]struct {
		sent  *msg.DDDData
		after time.Duration
		note  string
		level int
	}{
		"skipped": {b, skipPatience, "0x31000001 of client_portal.dat was never sent", 2},
		"stalled": {a, stallPatience, "the next login asks again", 1},
	} {
		r := newRig(t, sampletest.Dir(t))
		r.hear(&msg.DDDInterrogation{}, offer([]*msg.DDDData{a, b}), c.sent)
		if r.wait(c.after); r.all.Patched {
			t.Errorf("%s: it gave up early", name)
		}
		r.wait(1)
		if r.noted(c.note); r.bytesOf(dat.PortalFile, c.sent.ID) == nil || r.login().level() != c.level {
			t.Errorf("%s: the next login is at level %d", name, r.login().level())
		}
	}
}

func TestTheLimitHoldsWhateverIsAnnounced(t *testing.T) {
	large := text(1, strings.Repeat("x", 2<<20))
	for _, announced := range []uint32{2 << 20, 0} {
		r := newRig(t, sampletest.Dir(t))
		r.store.Limit = 1 << 20
		begin := offer([]*msg.DDDData{large})
		begin.Bytes = announced
		if r.hear(&msg.DDDInterrogation{}, begin); (r.all.Failure != nil) != (announced > 0) {
			t.Errorf("announcing %d bytes gives %v", announced, r.all.Failure)
		}
		r.hear(large)
		if err := r.all.Failure; err == nil || !strings.Contains(err.Error(), "1 MiB") || r.all.Patched || r.login().level() != 1 {
			t.Errorf("%d bytes: %v, patched %t", announced, err, r.all.Patched)
		}
	}
}

func TestAServerThatGoesBackGetsANewOverlay(t *testing.T) {
	r, a := newRig(t, sampletest.Dir(t)), text(1, "a")
	r.hear(&msg.DDDInterrogation{}, offer([]*msg.DDDData{a}), a)
	recorded := overlay.RefOf(r.set)
	r = r.login()
	r.frame(0, link.Status{State: link.Closed, Reason: link.DATMismatch, Detail: "Your DAT files are newer than expected"}, nil)
	if r.noted("Log in again"); r.login().level() != 1 {
		t.Error("the next login is ahead too")
	}
	if old, err := overlay.Named(recorded.Name, r.home); err != nil || old.Empty() {
		t.Errorf("a recording has lost its overlay: %v", err)
	}
}

func TestABuildWaitsForItsPurgedRooms(t *testing.T) {
	r, room := newRig(t, sampletest.Dir(t)), dat.ID(hall.Room(3))
	r.hear(&msg.DDDInterrogation{}, purge(room, dat.IterationID), &msg.DDDEnd{})
	if ready, asked := r.start(hall, 0xA9B4); !slices.Equal(ready, []world.LandblockID{0xA9B4}) || !slices.Equal(asked, []dat.ID{room}) {
		t.Fatalf("%v may start, and %v are asked for", ready, asked)
	}
	r.wait(absentAfter + 1)
	if ready, asked := r.start(); len(ready)+len(asked) > 0 {
		t.Fatalf("after a short silence %v may start, and %v are asked for", ready, asked)
	}
	r.hear(r.record(msg.CellFile, room))
	if ready, _ := r.start(); !slices.Equal(ready, []world.LandblockID{hall}) {
		t.Errorf("%v may start", ready)
	}
	if ready, _ := r.login().start(hall); len(ready) != 1 {
		t.Error("the next login has to fetch the room again")
	}
}

func TestPurgedTerrainTakesItsWholeLandblock(t *testing.T) {
	r := newRig(t, sampletest.Dir(t))
	info, _ := r.base.LandBlockInfo(hall)
	r.hear(&msg.DDDInterrogation{}, purge(dat.LandBlockID(hall)), &msg.DDDEnd{})
	if _, asked := r.start(hall); !slices.Equal(asked, []dat.ID{dat.LandBlockID(hall)}) {
		t.Fatalf("asked for %v", asked)
	}
	r.hear(r.record(msg.CellFile, dat.LandBlockInfoID(hall)), r.record(msg.CellFile, dat.LandBlockID(hall)))
	rooms := 0
	for ready, asked := r.start(); len(ready) == 0; ready, asked = r.start() {
		if rooms += len(asked); len(asked) == 0 || len(asked) > mostAsked {
			t.Fatalf("it waits, and asks for %d records", len(asked))
		}
		r.hear(slice.Map(asked, func(id dat.ID) msg.Message { return r.record(msg.CellFile, id) })...)
	}
	if rooms != int(info.NumCells) {
		t.Errorf("%d rooms of %d were fetched", rooms, info.NumCells)
	}
}

func TestARecordThatComesLateIsBuiltIn(t *testing.T) {
	r, room := newRig(t, sampletest.Dir(t)), dat.ID(hall.Room(3))
	r.hear(&msg.DDDInterrogation{}, purge(room), &msg.DDDEnd{})
	r.start(hall)
	r.wait(stallPatience + 1)
	if ready, _ := r.start(); len(ready) != 1 {
		t.Fatal("the build waits for ever")
	}
	r.noted("did not send it")
	if r.hear(r.record(msg.CellFile, room)); !r.all.Rebuild {
		t.Error("nothing is built again")
	}
}

func TestASilentServerIsAskedOnlyOnce(t *testing.T) {
	const nowhere = world.LandblockID(0x0505)
	r := newRig(t, sampletest.Dir(t))
	if _, asked := r.start(nowhere); len(asked) != 1 {
		t.Fatalf("asked for %v", asked)
	}
	r.wait(absentAfter + 1)
	if ready, asked := r.start(nowhere + 1); len(ready) != 2 || len(asked) != 0 {
		t.Errorf("%v may start, and %v are asked for", ready, asked)
	}
}

// play gives the rig the server's side of a capture, calling before at each of the client's requests.
func (r *rig) play(name string, before func(*msg.DDDRequestData)) {
	file, err := os.Open(worldtest.Conformance(r.t, "social", name))
	if err != nil {
		r.t.Fatal(err)
	}
	defer file.Close()
	reader, err := capture.NewReader(file)
	for last := time.Duration(0); err == nil; {
		var m capture.Message
		if m, err = reader.Next(); err == nil && m.Dir == msg.S2C {
			r.frame(m.Time-last, link.Status{}, [][]byte{m.Data})
			r.wait(0)
			last = m.Time
		} else if request, ok := decoded(m).(*msg.DDDRequestData); ok {
			before(request)
		}
	}
	if !errors.Is(err, io.EOF) {
		r.t.Fatal(err)
	}
}

func decoded(m capture.Message) msg.Message {
	d, _ := msg.Decode(m.Dir, m.Data)
	return d
}

func TestConformanceACEsPatchIsKept(t *testing.T) {
	r := newRig(t, worldtest.Conformance(t, "world"))
	r.play("ddd-olive.pcap", nil)
	if levels, leftOut := r.store.Whole(); levels != (overlay.Levels{dat.PortalFile: 2072, dat.CellFile: 982}) || len(leftOut)+len(r.all.Notes) > 0 || len(r.all.Send) != 1 {
		t.Errorf("whole up to %v, without %q; noted %q and sent %v", levels, leftOut, r.all.Notes, r.all.Send)
	}
	kept := r.view.Entries(dat.PortalFile)
	for _, e := range kept {
		if !bytes.Equal(r.bytesOf(e.File, msg.DataID(e.ID)), r.record(msg.PortalFile, e.ID).Data) {
			t.Errorf("record %v is not as the server's files have it", e.ID)
		}
	}
	if _, asked := r.start(0x016C); len(kept) != 6 || !slices.Equal(asked, []dat.ID{0x016C0104, 0x016C015F, 0x016C016D, 0x016C01A0, 0x016C01B5}) {
		t.Errorf("%d records were kept, and the dungeon asks for %v", len(kept), asked)
	}
}

func TestConformanceRecordsAreAskedForAsACEAnswersThem(t *testing.T) {
	r := newRig(t, worldtest.Conformance(t, "world"))
	r.hear(&msg.DDDInterrogation{}, &msg.DDDBegin{Revisions: []msg.Revision{{File: msg.CellFile, Iteration: 983, Purge: []msg.DataID{0xA9B4FFFF, 0x01250126}}}})
	r.play("ddd-paul.pcap", func(theirs *msg.DDDRequestData) {
		if theirs.ID == 0x01259999 {
			return
		}
		r.Gate(stream.Orders{Start: []stream.Job{{Kind: stream.Whole, Block: world.CellID(theirs.ID).Landblock()}}, Focus: stream.Focus{Centre: hall}})
		if ours := r.Take().Send; len(ours) == 0 || *ours[0].(*msg.DDDRequestData) != *theirs {
			t.Errorf("we ask %v, where ACE answered %v", ours, theirs)
		}
	})
	for _, id := range []dat.ID{0xA9B4FFFF, 0xA9B4FFFE, 0x01250126} {
		if !bytes.Equal(r.bytesOf(dat.CellFile, msg.DataID(id)), r.record(msg.CellFile, id).Data) {
			t.Errorf("record %v is not as the server's files have it", id)
		}
	}
}
