package texture

import (
	"image"
	"math/rand/v2"
)

// Clouds is a grey, cloudy texture that tiles. It is the same every time.
func Clouds() *Image {
	const size = 256
	dice := rand.New(rand.NewPCG(1, 2))
	ease := func(t float32) float32 { return t * t * (3 - 2*t) }
	var sum [size * size]float32
	for cells, weight := 4, float32(0.47); cells <= 64; cells, weight = 2*cells, 0.56*weight {
		lattice := make([]float32, cells*cells)
		for i := range lattice {
			lattice[i] = dice.Float32()
		}
		step := size / cells
		for i := range sum {
			x, y := i%size, i/size
			u, v := ease(float32(x%step)/float32(step)), ease(float32(y%step)/float32(step))
			row := func(y int) float32 {
				values := lattice[y%cells*cells:]
				return values[x/step]*(1-u) + values[(x/step+1)%cells]*u
			}
			sum[i] += weight * (row(y/step)*(1-v) + row(y/step+1)*v)
		}
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i, value := range sum {
		pixels.Pix[4*i] = byte(255 * min(value, 1))
	}
	return FromPixels(pixels, Grey)
}
