package host_test

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/host"
	"portalscope/app/internal/apptest"
	"portalscope/app/journal"
	"portalscope/app/query"
	"portalscope/world/entity"
	"portalscope/world/land"
)

const anHour = 60 * 60 * 60 // frames

// playOrdinarily runs about for a number of frames as a window would, with uneven
// frame times, and goes somewhere else every two minutes.
func playOrdinarily(b *testing.B, frames int, places ...string) (p *apptest.Play, path string) {
	options := apptest.Options(b)
	options.Settings, options.Record = frame.DefaultSettings(), filepath.Join(b.TempDir(), "play.rec")
	p = apptest.Open(b, options)
	p.Enter()
	random := rand.New(rand.NewPCG(1, 2))
	hands := frame.Hands{}
	for n := range frames {
		if n%7200 == 0 {
			p.Start("say @telepoi " + places[n/7200%len(places)])
		}
		if n%45 == 0 {
			hands.Controls = entity.Controls{Forward: random.IntN(3) > 0, TurnLeft: random.IntN(2) == 0, Jump: random.IntN(20) == 0}
		}
		p.Step(host.FrameTime+time.Duration(random.IntN(1e6)-5e5), hands)
	}
	return p, options.Record
}

func reportTimes(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	for suffix, i := range map[string]int{"-p50-ms": len(times) / 2, "-worst-ms": len(times) - 1} {
		b.ReportMetric(times[i].Seconds()*1000, name+suffix)
	}
}

// BenchmarkAnHour measures moving about in an hour of play. A seek is timed the second
// time that it is made, so that it leaves out the landblocks that had to be rebuilt.
func BenchmarkAnHour(b *testing.B) {
	p, path := playOrdinarily(b, anHour, "Alderbrook", "Meeting Hall", "Saltmere", "Long Deep")
	random := rand.New(rand.NewPCG(3, 4))
	var cold, seeks, backs []time.Duration
	timed := func(cursor *journal.Cursor, number int) time.Duration {
		began := time.Now()
		if _, err := cursor.Seek(b.Context(), number); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}
	first, last := p.Tape().Span()
	for b.Loop() {
		for range 20 {
			number := first + 200 + random.IntN(last-first-200)
			cursor := journal.NewCursor(p.Tape())
			cold = append(cold, timed(journal.NewCursor(p.Tape()), number))
			seeks = append(seeks, timed(cursor, number))
			for back := range 200 {
				backs = append(backs, timed(cursor, number-1-back))
			}
		}
	}
	reportTimes(b, "seek-with-builds", cold)
	reportTimes(b, "seek", seeks)
	reportTimes(b, "back", backs)
	b.ReportMetric(backs[len(backs)*99/100].Seconds()*1000, "back-p99-ms")

	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MiB")
	b.ReportMetric(float64(last-first+1)/anHour, "hours-kept")
	if info, err := os.Stat(path); err == nil {
		b.ReportMetric(float64(info.Size())/1e6, "file-MB")
	}
}

// BenchmarkRecordingAFrame is all that recording adds: the values, the tape with its checkpoints, and a file.
func BenchmarkRecordingAFrame(b *testing.B) {
	p, _ := playOrdinarily(b, 600, "Alderbrook")
	branch, err := p.Tape().Branch(b.Context(), p.Latest().Frame)
	if err != nil {
		b.Fatal(err)
	}
	tape := journal.NewTape(p.Tape().Header(), p.Library())
	file, err := journal.Create(filepath.Join(b.TempDir(), "frames.rec"), tape.Header())
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	var values journal.Values
	out := client.Output{Snapshot: p.Latest()}
	for n := 0; b.Loop(); n++ {
		if tape.Due() {
			tape.Begin(branch.Client.Checkpoint(), nil)
		}
		in := &branch.Inputs[n%len(branch.Inputs)]
		values.Take(branch.Client, out)
		tape.Record(in, &values, out.Snapshot, out.Snapshot)
		file.Record(in, &values)
	}
}

func BenchmarkReplayOfADungeonWalk(b *testing.B) {
	p, path := playOrdinarily(b, 7000, "Long Deep")
	played := p.Latest().Time
	if err := p.Close(); err != nil {
		b.Fatal(err)
	}
	library := apptest.Open(b, apptest.Options(b)).Library()
	for b.Loop() {
		r, err := host.OpenRecording(b.Context(), path, library)
		for err == nil {
			_, err = r.Next(b.Context())
		}
		if r.Close(); r.FirstDifference != 0 {
			b.Fatalf("frame %d differs", r.FirstDifference)
		}
	}
	b.ReportMetric(played.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "times-real-time")
}

// BenchmarkAFullTape walks about for longer than the tape can hold, and reports the
// most memory that the process took from the system.
func BenchmarkAFullTape(b *testing.B) {
	for b.Loop() {
		p, _ := playOrdinarily(b, 3*anHour, "Alderbrook", "Saltmere")
		first, last := p.Tape().Span()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/1e6, "process-MB")
		b.ReportMetric(float64(heapInUse())/1e6, "live-MB")
		b.ReportMetric(float64(last-first+1)/anHour, "hours-kept")
	}
}

func BenchmarkQueryingAnHour(b *testing.B) {
	p, path := playOrdinarily(b, anHour, "Alderbrook", "Meeting Hall", "Saltmere", "Long Deep")
	if err := p.Close(); err != nil {
		b.Fatal(err)
	}
	timed := func(where string) time.Duration {
		q, err := query.New(where, "player.cell", "player.pos")
		if err != nil {
			b.Fatal(err)
		}
		library := apptest.Open(b, apptest.Options(b)).Library()
		q.Library, q.Progress = func() (*land.Library, error) { return library, nil }, func(int) {}
		row, _ := query.JSONLines(io.Discard)
		began := time.Now()
		if err := q.Run(b.Context(), path, row); err != nil {
			b.Fatal(err)
		}
		return time.Since(began)
	}
	for b.Loop() {
		const where = "changed(player.cell) || player.pos[2] < -50"
		stored, remade := timed(where), timed(where+" || heard('never')")
		b.ReportMetric(stored.Seconds()*1000, "query-ms")
		b.ReportMetric(remade.Seconds()/stored.Seconds(), "times")
	}
}
