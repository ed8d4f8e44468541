package render

import (
	"math"
	"testing"

	"portalscope/world"
)

func TestBrightnessIsAGammaCurve(t *testing.T) {
	r := sampleRig(t)
	r.small()
	r.load(0xA9B4, 1, 1)
	r.stand(0xA9B4, world.V(84, 2, 96), world.V(0, 1, 0))
	for _, samples := range []int{0, 4} {
		r.options.Samples, r.options.Brightness = samples, 0
		usual, _ := r.shoot()
		r.options.Brightness = 2
		bright, _ := r.shoot()
		for i, was := range usual.Pix {
			if want := 255 * math.Sqrt(float64(was)/255); math.Abs(float64(bright.Pix[i])-want) > 1.5 {
				t.Fatalf("with %d samples, byte %d went from %d to %d, want %.0f", samples, i, was, bright.Pix[i], want)
			}
		}
	}
}
