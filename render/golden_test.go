package render

import (
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"portalscope/world"
)

var update = flag.Bool("update", false, "rewrite the golden images")

// differing is the share of pixels in which some channel differs by more than tolerance.
func differing(a, b image.Image, tolerance int) float64 {
	if a.Bounds() != b.Bounds() {
		return 1
	}
	n, size := 0, a.Bounds().Size()
	apart := func(p, q uint32) bool { return int(max(p, q)-min(p, q))>>8 > tolerance }
	for i := range size.X * size.Y {
		ar, ag, ab, _ := a.At(i%size.X, i/size.X).RGBA()
		br, bg, bb, _ := b.At(i%size.X, i/size.X).RGBA()
		if apart(ar, br) || apart(ag, bg) || apart(ab, bb) {
			n++
		}
	}
	return float64(n) / float64(size.X*size.Y)
}

// golden names a picture in testdata, and the view that gives it.
type golden struct{ name, view string }

func TestGoldenImages(t *testing.T) {
	checkGolden(t, sampleRig(t), []golden{
		{"sample-start", "A9B4 84 2 96.2 10 -3"},
		{"sample-looking-in", "A9B4 73.5 32.5 95.7 270 -5 22"},
		{"sample-looking-out", "A9B4 67.5 32.3 95.6 90 -5"},
		{"sample-cellar", "A9B4 66.5 38 92.2 190 -5"},
		{"sample-hall", "0125 30 -62 1.7 70 0"},
		{"tunnel", "tunnel 1.5"},
	})
}

func TestConformanceGoldenImages(t *testing.T) {
	checkGolden(t, conformanceRig(t), []golden{
		{"start", "A9B4 84 2 96.2 10 -3"},
		{"roads", "A9B4 30 60 150 300 -30"},
		{"looking-in", "A9B4 110 27 95.7 -30 -5 22"},
		{"looking-out", "A9B4 105.835 34.75 95.6 170 -5"},
		{"cellar", "A9B4 108.159 39.325 92.4 80 5"},
		{"hall", "0125 30 -62 1.7 70 0"},
	})
}

func checkGolden(t *testing.T, r *rig, all []golden) {
	r.scene.Camera.Width, r.scene.Camera.Height, r.options.Filter = 256, 144, FilterTrilinear
	r.load(island, 1, 3)
	for _, golden := range all {
		r.stage(golden.view)
		got, _ := r.shoot()
		path := filepath.Join("testdata", golden.name+".png")
		if *update {
			savePNG(t, path, got)
		}
		file, err := os.Open(path)
		must(t, err)
		want, err := png.Decode(file)
		must(t, err)
		must(t, file.Close())
		if share := differing(got, want, 12); share > 0.01 {
			actual := filepath.Join(t.ArtifactDir(), golden.name+".png")
			savePNG(t, actual, got)
			t.Errorf("%.1f%% of the pixels differ from %s; -artifacts keeps %s, and -update accepts it", 100*share, path, actual)
		}
	}
}

// Each board of the gallery is red top left, green top right and blue bottom left, in its own pixel format.
func TestConformanceEveryPixelFormatIsUprightAndInColour(t *testing.T) {
	r := conformanceRig(t)
	r.load(island, 0, 0)
	block := r.scene.Resident.Block(island)
	boards := 0
	for _, board := range block.Statics {
		at := board.Frame.Origin
		if alphaOnly := at.X == 57 || at.X == 60; at.Y != 40 || alphaOnly {
			continue
		}
		boards++
		box := board.Model.Bounds
		centre, half := at.Add(box.Center()), box.Max.Sub(box.Min).Scale(0.4)
		// From afar, the same must hold of the mipmaps.
		for _, distance := range []float32{2.5, 18} {
			r.stand(island, centre.Sub(world.Vec3{Y: distance}), toward(0, 0))
			img, _ := r.shoot()
			for channel, corner := range []world.Vec3{{X: -1, Z: 1}, {X: 1, Z: 1}, {X: -1, Z: -0.7}} {
				p, _ := r.scene.Camera.Project(centre.Add(corner.Mul(half)))
				pixel := img.Pix[img.PixOffset(int((p.X+1)/2*float32(img.Rect.Dx())), int((1-p.Y)/2*float32(img.Rect.Dy()))):]
				if int(pixel[channel]) < int(max(pixel[(channel+1)%3], pixel[(channel+2)%3]))+25 {
					t.Errorf("the board at x = %g, from %g m, is %v at corner %v", at.X, distance, pixel[:3], corner)
				}
			}
		}
	}
	if boards != 11 {
		t.Errorf("found %d coloured boards, want 11", boards)
	}
}
