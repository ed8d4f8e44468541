package host_test

import (
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"slices"
	"testing"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

var fullHD = frame.Hands{Viewport: frame.Size{Width: 1920, Height: 1080}}

func retailOptions(b *testing.B) host.Options {
	return host.Options{World: host.World{Dats: sampletest.RetailDir(b)}, Settings: frame.DefaultSettings()}
}

// BenchmarkOpen goes as far as being able to build a landblock.
func BenchmarkOpen(b *testing.B) {
	dir := sampletest.RetailDir(b)
	for b.Loop() {
		set, err := host.OpenDats(dir, nil)
		if err == nil {
			_, err = host.NewLibrary(set)
		}
		if err != nil || set.Close() != nil {
			b.Fatal(err)
		}
	}
}

// goMemory is all that the runtime holds of the system's memory, garbage included, in MB.
func goMemory() float64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return float64(samples[0].Value.Uint64()-samples[1].Value.Uint64()) / 1e6
}

// BenchmarkMemory stands in town, and then spends five seconds in each of enough places to fill every cache.
func BenchmarkMemory(b *testing.B) {
	options := retailOptions(b)
	options.Settings.Cover = frame.StyleNone
	for b.Loop() {
		runtime.GC()
		p, most := apptest.Open(b, options), 0.0
		stay := func(frames int) {
			for range frames {
				p.Step(host.FrameTime, fullHD)
				most = max(most, goMemory())
			}
		}
		p.Enter()
		stay(1200)
		b.ReportMetric(most, "town-MB")
		random := rand.New(rand.NewPCG(1, 1))
		for range 25 {
			p.Run("teleport %v [96 96 94]\narrive", sampletest.Village(b, p.Library().Set(), random).LandCell(4, 4))
			stay(300)
			dungeon, _ := world.LandblockAt(3+random.IntN(3), 8+random.IntN(200))
			p.Run("teleport %v [0 0 0]\narrive", dungeon.Room(0))
			stay(300)
		}
		b.ReportMetric(most, "tour-MB")
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
	}
}

// runners are the messages that set n figures like the player running in circles about the town, none out of range.
func runners(b *testing.B, n int, town world.Position) (messages [][]byte) {
	model, random := sampletest.Content(b).Player, rand.New(rand.NewPCG(1, 1))
	for i := range n {
		at := town
		at.Origin = town.Origin.Add(world.V(100*random.Float32()-50, 80*random.Float32(), 0))
		at.Cell, _ = town.Cell.Landblock().OutdoorCellAt(at.Origin)
		at.Rot = world.Facing(360 * random.Float32())
		create := &msg.ObjectCreate{}
		create.GUID, create.Name, create.Position = world.ObjectID(0x90000000+i), "Runner", at
		create.Setup, create.MotionTable, create.ItemType = msg.DataID(model.Setup), msg.DataID(model.MotionTable), msg.ItemCreature
		create.State = msg.StateGravity | msg.StateReportCollisions | msg.StateEdgeSlide
		run := &msg.UpdateMotion{GUID: create.GUID, MovementSeq: 1, ServerControlSeq: 1}
		run.Stance = msg.NonCombat.Index()
		run.Motion = msg.Motion{
			Style: run.Stance, Forward: msg.RunForward.Index(), ForwardSpeed: 1, SidestepSpeed: 1, Turn: msg.TurnRight.Index(), TurnSpeed: 1.5,
		}
		messages = append(messages, msg.Encode(create), msg.Encode(run))
	}
	return messages
}

// stepInCrowd returns the sorted times of whole Steps, with all that a window needs.
// As in the window, old snapshots' lists are given back. It also returns the bytes that a Step allocates.
func stepInCrowd(b *testing.B, p *apptest.Play, n, frames int) (times []time.Duration, allocated float64) {
	branch, err := p.Tape().Branch(b.Context(), p.Latest().Frame)
	if err != nil {
		b.Fatal(err)
	}
	in := frame.Input{Elapsed: host.FrameTime, Hands: fullHD, Link: p.Latest().Server.Link}
	in.Messages = runners(b, n, sampletest.Place(b, "Alderbrook"))
	for range 60 + len(in.Messages)/p.Latest().Settings.MessageBudget {
		branch.Client.Step(&in)
		in.Messages = nil
	}
	before := slices.Clone(branch.Client.Snapshot().View.Figures)
	var start, end runtime.MemStats
	const warming = 60
	times = make([]time.Duration, 0, warming+frames)
	for i := range warming + frames {
		if i == warming {
			runtime.ReadMemStats(&start)
		}
		old, began := branch.Client.Snapshot(), time.Now()
		now := branch.Client.Step(&in).Snapshot
		times = append(times, time.Since(began))
		spare := client.Spare{Figures: old.View.Figures}
		if &old.Entities.Objects[0] != &now.Entities.Objects[0] {
			spare.Objects = old.Entities.Objects
		}
		branch.Client.Reuse(spare)
	}
	runtime.ReadMemStats(&end)
	times = times[warming:]
	moved := 0
	for i, f := range branch.Client.Snapshot().View.Figures {
		if f.Position.Origin != before[i].Position.Origin {
			moved++
		}
	}
	if moved < n*9/10 {
		b.Fatalf("only %d of %d objects move", moved, n)
	}
	slices.Sort(times)
	return times, float64(end.TotalAlloc-start.TotalAlloc) / float64(frames)
}

func BenchmarkCrowd(b *testing.B) {
	p := apptest.Open(b, retailOptions(b))
	p.Enter()
	p.Run("step 400")
	mean := func(times []time.Duration) (ms float64) {
		for _, t := range times {
			ms += t.Seconds() * 1000 / float64(len(times))
		}
		return ms
	}
	for b.Loop() {
		few, fewBytes := stepInCrowd(b, p, 1000, 3000)
		many, manyBytes := stepInCrowd(b, p, 10_000, 300)
		b.ReportMetric(fewBytes, "bytes")
		b.ReportMetric(manyBytes, "10000-bytes")
		b.ReportMetric(few[len(few)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(few[len(few)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(mean(many), "10000-ms")
		b.ReportMetric(mean(many)/mean(few), "times")
	}
}
