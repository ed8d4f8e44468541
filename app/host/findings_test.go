package host_test

import (
	"math/rand/v2"
	"net"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/lint"
	"portalscope/app/script"
	"portalscope/net/msg"
	"portalscope/net/packet"
	"portalscope/net/rulebook"
	"portalscope/world/entity"
	"portalscope/world/worldtest"
)

const toAWrongCell = "teleport 0x01250135 [30 -60 0]\narrive"

func linted(t *testing.T, change func(*host.Options)) *apptest.Play {
	options := apptest.Options(t)
	options.Lint = true
	change(&options)
	return apptest.Open(t, options)
}

func findingOf(p *apptest.Play, rule rulebook.Rule) (found host.Finding) {
	if i := slices.IndexFunc(p.Findings(), func(f host.Finding) bool { return f.Rule == rule }); i >= 0 {
		return p.Findings()[i]
	}
	return found
}

func TestFindingsGoWithTheFramesThatPlayForgets(t *testing.T) {
	p := linted(t, func(*host.Options) {})
	p.Enter()
	before := p.Run("step 10").Frame
	if p.Run(toAWrongCell); findingOf(p, rulebook.Destination).Frame <= before {
		t.Fatalf("got %+v", p.Findings())
	}
	if p.Run("seek %d\nresume here\nwalkto 86 9\nstep 300", before); len(p.Findings()) != 0 {
		t.Errorf("after going back: %+v", p.Findings())
	}
	if p.Run(toAWrongCell); findingOf(p, rulebook.Destination).Severity != lint.Error {
		t.Errorf("after doing it again: %+v", p.Findings())
	}
}

func TestOurOwnClientBreaksNoRule(t *testing.T) {
	for seed := range uint64(3) {
		p := linted(t, func(*host.Options) {})
		p.Enter()
		p.Run("fault loss %d\nfault latency %d", seed*10, seed*60)
		random := rand.New(rand.NewPCG(seed, 16))
		lines := p.Lines(random)
		words := slices.DeleteFunc(p.Words(), func(w script.Word) bool {
			return !slices.Contains([]string{"teleport", "recall", "walkto", "jump", "face", "use", "attack", "take", "say", "target"}, w.Name)
		})
		for range 60 {
			p.Offer(lines.For(words[random.IntN(len(words))]))
			p.Run("step %d", 1+random.IntN(150))
		}
		for _, f := range p.Findings() {
			if f.Severity == lint.Error {
				t.Errorf("seed %d: %+v", seed, f)
			}
		}
	}
}

func TestAWatchedClientAndItsCaptureHaveTheirFindingsInTheRightFrames(t *testing.T) {
	t.Parallel()
	pcap := filepath.Join(t.TempDir(), "all.pcap")
	r := startRelay(t, apptest.Serve(t), pcap)
	w := linted(t, func(o *host.Options) { o.Watch, o.Follow = r, "" })
	ann, bob := apptest.Join(t, r.Address().String(), "ann"), apptest.Join(t, r.Address().String(), "bob")
	bob.Run("teleport 0xA9B4002B [137 48 0]\narrive")
	ann.Run(toAWrongCell)
	w.Run("wait teleport.count == 2\narrive\nstep 10")
	must(t, r.Close())
	opened := linted(t, func(o *host.Options) { o.Recording = pcap })
	for _, p := range []*apptest.Play{w, opened} {
		f := findingOf(p, rulebook.Destination)
		if len(p.Findings()) != 1 || (f.Packet != 0) != (p == opened) {
			t.Fatalf("got %+v, want only Ann's destination", p.Findings())
		}
		p.Run("seek %d\nexpect received('UpdatePosition') && teleport.count == 2", f.Frame)
	}
	found, _, err := host.LintFile(t.Context(), pcap+"#1", w.Library(), 0)
	if err != nil || len(found) != 1 || found[0].Severity != lint.Note {
		t.Errorf("Bob's connection gave %+v, %v", found, err)
	}
}

func TestAWatchedClientsDatagramsAreJudged(t *testing.T) {
	t.Parallel()
	r := startRelay(t, apptest.Serve(t), "")
	defer r.Close()
	w := linted(t, func(o *host.Options) { o.Watch, o.Follow = r, "0" })
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(r.Address()))
	must(t, err)
	defer socket.Close()
	ping := packet.Fragment{Sequence: 1, ID: 0x03000001, Count: 1, Data: msg.Encode(&msg.PingRequest{})}
	_, err = socket.Write((&packet.Packet{Sequence: 2, Flags: packet.Keyed | packet.HasFragments | packet.RequestRetransmit, Fragments: []packet.Fragment{ping}}).Append(nil, 1))
	must(t, err)
	for end := time.Now().Add(20 * time.Second); findingOf(w, rulebook.KeyedRequest).Packet != 1; w.Run("step 5") {
		if time.Now().After(end) {
			t.Fatalf("got %+v", w.Findings())
		}
	}
}

func TestConformanceTheGhostOnACEExpires(t *testing.T) {
	const dummy = 0x80000076
	for _, name := range []string{"ghost.pcap", "ghost.rec"} {
		p := linted(t, func(o *host.Options) {
			o.World.Dats, o.Recording = worldtest.Conformance(t, "world"), worldtest.Conformance(t, "play-on-ace", name)
		})
		p.MayBreak = true
		_, last := p.Tape().Span()
		p.Run("seek %d", last-120)
		if gone := p.Described().Entities.Absent; !slices.ContainsFunc(gone, func(a entity.Absence) bool { return a.ID == dummy && a.Status == entity.Expired }) {
			t.Errorf("%s ends without %+v", name, gone)
		}
		if findingOf(p, rulebook.Ghost).Frame == 0 {
			t.Errorf("%s: lint found %+v", name, p.Findings())
		}
	}
}
