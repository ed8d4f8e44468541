package texture

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"portalscope/world/dat"
)

func paint(w, h int, at func(x, y int) color.NRGBA) *image.NRGBA {
	pixels := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		pixels.SetNRGBA(i%w, i/w, at(i%w, i/w))
	}
	return pixels
}

func TestMipmapsHaveTheSizesThatGLExpects(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {64, 4}, {3, 17}, {20, 12}} {
		for format := RGBA; format <= DXT5; format++ {
			img := chain(paint(size[0], size[1], func(int, int) color.NRGBA { return color.NRGBA{R: 90, A: 255} }), format, false)
			if last := img.Level(len(img.Mips) - 1); last.Width != 1 || last.Height != 1 || !img.Opaque {
				t.Errorf("%+v ends at %+v, opaque %t", img.Shape, last, img.Opaque)
			}
			for n := 1; n < len(img.Mips); n++ {
				if len(img.Mips[n]) != img.Level(n).Bytes() || !format.Compressed() && img.Mips[n][0] != 90 {
					t.Errorf("level %d of %+v is %v", n, img.Shape, img.Mips[n])
				}
			}
		}
	}
}

// The decoder is the one that is checked against other programs' pixels.
func TestCompressedLevelsDecodeToTheirPixels(t *testing.T) {
	for format, stored := range map[Format]dat.PixelFormat{DXT1: dat.FormatDXT1, DXT3: dat.FormatDXT3, DXT5: dat.FormatDXT5} {
		want := paint(16, 16, func(x, y int) color.NRGBA {
			c := color.NRGBA{R: uint8(12 * x), G: uint8(250 - 9*x), B: uint8(y / 4 * 60), A: uint8(17 * y)}
			if format == DXT1 {
				c.A = uint8(255 * min((x+y)%9, 1))
			}
			return c
		})
		record := &dat.RenderSurface{Width: 16, Height: 16, Format: stored, Data: compress(want, format)}
		got, err := record.Pixels(nil, false)
		if err != nil {
			t.Fatal(err)
		}
		for i, w := range want.Pix {
			if hole := format == DXT1 && want.Pix[i|3] == 0 && i%4 != 3; !hole && max(w, got.Pix[i])-min(w, got.Pix[i]) > 12 {
				t.Fatalf("%v: byte %d is %d, want about %d", stored, i, got.Pix[i], w)
			}
		}
		for _, compressed := range []bool{true, false} {
			img, err := Prepare(record, Options{Compress: compressed})
			if err != nil || img.Format.Compressed() != compressed || bytes.Equal(img.Mips[0], record.Data) != compressed {
				t.Errorf("%v with Compress %t: %+v, %v", stored, compressed, img.Shape, err)
			}
		}
	}
}

func TestAFenceKeepsItsBarsAndColourAtADistance(t *testing.T) {
	fence := paint(64, 64, func(x, _ int) color.NRGBA {
		if x%8 == 0 {
			return color.NRGBA{G: 200, A: 255}
		}
		return color.NRGBA{}
	})
	img := chain(fence, RGBA, true)
	if beside := img.Mips[0][4:8]; !bytes.Equal(beside, []byte{0, 200, 0, 0}) {
		t.Errorf("the hole beside a bar is %v", beside)
	}
	for n, pix := range img.Mips[:len(img.Mips)-2] {
		if share := coverage(&image.NRGBA{Pix: pix}, RGBA.Cutoff()); share < 0.125 || pix[1] < 190 {
			t.Errorf("level %d draws %.2f of its texels, in green %d", n, share, pix[1])
		}
	}
}

func TestCloudsTile(t *testing.T) {
	img := Clouds()
	pix, n := img.Mips[0], img.Width
	for i := range n {
		for _, pair := range [][2]byte{{pix[i*n], pix[i*n+n-1]}, {pix[i], pix[(n-1)*n+i]}} {
			if max(pair[0], pair[1])-min(pair[0], pair[1]) > 10 {
				t.Fatalf("opposite edges are %v at %d", pair, i)
			}
		}
	}
}
