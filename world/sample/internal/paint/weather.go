package paint

import "math"

// Overcast is a sky full of cloud, for a dome.
func Overcast() *Image {
	return fill(large, small, func(u, v float64) Colour {
		cloud := 0.5 + float64((fractal(u, v, 10, 9, 4, 471)-0.5)*Ramp(0.05, 0.4, v))
		return RGB(0x5C6470).Mix(RGB(0xA8B0BA), float64(1.2*cloud)-0.3+float64(0.3*v))
	})
}

// Streaks is rain, which tiles.
func Streaks() *Image {
	img := cutOut(RGB(0xDCE4F0))
	for i := range 150 {
		img.dab(Hash(i, 0, 472), Hash(i, 1, 472), 0.02, 0.08+float64(0.1*Hash(i, 2, 472)), 0.0004, RGB(0xDCE4F0).alpha(0.25+float64(0.4*Hash(i, 3, 472))))
	}
	return img
}

// Flakes is snow, which tiles. The size is a flake's radius in texels.
func Flakes(count int, size float64) *Image {
	img := cutOut(white)
	for i := range count {
		across := float64(size*(0.6+float64(0.4*Hash(i, count, 475)))) / large
		img.dab(Hash(i, count, 473), Hash(i, count, 474), Hash(i, 0, 476)*math.Pi, 2.4*across, 1.4*across, white)
	}
	return img
}
