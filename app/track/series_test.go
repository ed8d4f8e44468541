package track

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAColumnLosesNothingBrief(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	track := &Track{shape: Curve, shaped: true}
	numbers := make([]float64, 20_000) // by frame
	for frame := 1; frame < len(numbers); frame++ {
		numbers[frame] = numbers[frame-1]
		if frame > 5000 || random.IntN(300) == 0 {
			numbers[frame] = math.Round(random.NormFloat64() * 100)
		}
		track.past.add(frame, numbers[frame])
	}
	for range 50 {
		first := 1 + random.IntN(len(numbers)-1)
		last := first + random.IntN(len(numbers)-first)
		next := first
		for _, c := range track.Columns(first, last, 1+random.IntN(300), nil) {
			within := numbers[c.First : c.Last+1]
			got := [...]float64{float64(c.First), c.Value.Number, c.Min, numbers[c.MinAt], c.Max, numbers[c.MaxAt], float64(c.Changes)}
			least, most, changes := slices.Min(within), slices.Max(within), len(slices.Compact(slices.Clone(within)))-1
			if want := [...]float64{float64(next), within[0], least, least, most, most, float64(changes)}; got != want {
				t.Fatalf("frames %d to %d: got %v, want %v", c.First, c.Last, got, want)
			}
			next = c.Last + 1
		}
		if next != last+1 {
			t.Fatalf("the columns of frames %d to %d end at %d", first, last, next-1)
		}
	}
}
