package paint

import (
	"math"
	"testing"

	"portalscope/world/dat"
)

func TestEncodingsReadBack(t *testing.T) {
	opaque, glassy := Awning(RGB(0xAE3A34)), Flame()
	for _, c := range []struct {
		img       *Image
		format    dat.PixelFormat
		data      []byte
		meanError float64
	}{
		{opaque, dat.FormatDXT1, opaque.DXT1(), 2},
		{glassy, dat.FormatDXT5, glassy.DXT5(), 2},
		{opaque, dat.FormatLandscapeRGB, opaque.RGB(), 0},
		{glassy, dat.FormatA8R8G8B8, glassy.BGRA(), 0},
	} {
		stored := dat.RenderSurface{Width: small, Height: small, Format: c.format, Data: c.data}
		got, err := stored.Pixels(nil, false)
		if err != nil {
			t.Fatal(err)
		}
		sum := 0.0
		for i, part := range got.Pix {
			want := c.img.pixels[i/4]
			sum += math.Abs(float64(part) - float64(toByte([4]float64{want.R, want.G, want.B, want.A}[i%4])))
		}
		if mean := sum / float64(len(got.Pix)); mean > c.meanError {
			t.Errorf("format %v is off by %.2f on average", c.format, mean)
		}
	}
}

// A seam shows as a larger step across the edge than between any two rows or columns within.
func TestTexturesTile(t *testing.T) {
	dark, light := RGB(0x404830), RGB(0xC0B890)
	for name, img := range map[string]*Image{
		"grass": Grass(dark, light, 9), "soil": Soil(dark, light, 9), "rock": Rock(dark, light), "water": Water(dark, light),
		"cobbles": Cobbles(light, light, dark, 11, 14), "plaster": Plaster(light), "wood": Wood(light), "canopy": Canopy(dark, light),
	} {
		for axis, stride := range [][2]int{{1, large}, {large, 1}} {
			steps := make([]float64, large)
			for i := range large {
				for j := range large {
					steps[i] += math.Abs(img.pixels[i*stride[0]+j*stride[1]].G - img.pixels[(i+1)%large*stride[0]+j*stride[1]].G)
				}
			}
			largest := 0.0
			for _, step := range steps[:large-1] {
				largest = max(largest, step)
			}
			if steps[large-1] > 1.1*largest {
				t.Errorf("%s has a seam across axis %d", name, axis)
			}
		}
	}
}
