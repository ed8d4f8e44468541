package render

import (
	"image"
	"image/color"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/sample/sampletest"
)

func pixelsOf(img *image.RGBA, is func(color.RGBA) bool) (n int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if is(color.RGBA{R: img.Pix[i], G: img.Pix[i+1], B: img.Pix[i+2]}) {
			n++
		}
	}
	return n
}

// What must never show in that world is painted pure red or magenta, and so is the void here.
func TestTheQuirksWorldIsDrawn(t *testing.T) {
	r := newRig(t, sampletest.QuirksDir(t))
	r.options.Clear, r.scene.Clock = color.NRGBA{R: 255, B: 255}, 5*time.Second
	places := sampletest.QuirksPlaces(t)
	for _, c := range []struct {
		place      string
		back       float32 // metres south of it
		leastRooms int
	}{{"Training Academy", 2.5, 1}, {"Great hall", 0, 150}, {"Oddity yard", 0, 30}, {"Smithy", 2, 1}, {"Pavilion", 0, 10}, {"Twin houses", 0, 2}, {"Alderbrook", 0, 10}} {
		at := places[c.place]
		r.load(at.Cell.Landblock(), 0, 1)
		r.stand(at.Cell.Landblock(), at.Origin.Add(world.V(0.1, -c.back, 1.6)), at.Rot.Forward())
		img, stats := r.shoot()
		if len(stats.Faults) > 0 || stats.Rooms < c.leastRooms {
			t.Errorf("%s: %d rooms, and the faults %v", c.place, stats.Rooms, stats.Faults)
		}
		const cracks = 12 // pixels between rooms that fit only to 3 mm
		forbidden := pixelsOf(img, func(p color.RGBA) bool { return p.R > 150 && p.G < 4 })
		if forbidden > cracks && c.place != "Oddity yard" && c.place != "Alderbrook" { // the land ends within sight of those
			t.Errorf("%s: %d pixels show a marker or the void", c.place, forbidden)
		}
	}
	r.scene.Cover.Tunnel = true
	if _, stats := r.shoot(); stats.Instances == 0 {
		t.Error("the files' own tunnel is not drawn")
	}
}
