package shell

import (
	"testing"
	"time"
)

func TestTheGovernorSettlesOnTheSharpestPictureThatIsFastEnough(t *testing.T) {
	var g governor
	// Each machine takes 8 ms, and so many more for the whole picture.
	for _, machine := range []struct{ ms, want float32 }{{20, 1}, {45, 0.7}, {500, 0.5}, {5, 1}} {
		for n := range 20 * judgedFrames {
			took := time.Duration(8+machine.ms*qualities[g.level].scale*qualities[g.level].scale) * time.Millisecond
			if n%7 == 0 {
				took += time.Second
			}
			if g.took(took); n > len(qualities)*judgedFrames && qualities[g.level].scale != machine.want {
				t.Fatalf("with %v ms, frame %d has the scale %v, want %v", machine.ms, n, qualities[g.level].scale, machine.want)
			}
		}
	}
}
