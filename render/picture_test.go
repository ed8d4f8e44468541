package render

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/spawn"
)

var (
	pictureDats    = flag.String("dats", "", "TestPicture: the DAT folder")
	pictureViews   = flag.String("at", "", `TestPicture: "landblock x y z heading pitch [hour]" of the eye, or "tunnel seconds"; several with ";"`)
	pictureOut     = flag.String("out", "picture.png", "TestPicture: the file to write")
	pictureWidth   = flag.Int("width", 960, "TestPicture: pixels across each view")
	pictureSamples = flag.Int("samples", 0, "TestPicture: anti-aliasing")
	pictureMagenta = flag.Bool("magenta", false, "TestPicture: clear to magenta")
)

var magenta = color.NRGBA{R: 255, B: 255, A: 255}

// TestPicture is a tool: it draws any place of any DAT folder, two views to a row, with
// the objects of the folder's sandbox.toml at rest. See docs/rendering.md.
func TestPicture(t *testing.T) {
	if *pictureDats == "" { // it then only shows that the tool still works
		*pictureDats, *pictureViews = sampletest.Dir(t), "A9B4 84 2 96.2 10 -3; tunnel 1"
		*pictureOut, *pictureWidth = filepath.Join(t.TempDir(), "picture.png"), 160
	}
	r := newRig(t, *pictureDats)
	w, h := *pictureWidth, *pictureWidth*9/16
	r.scene.Camera.Width, r.scene.Camera.Height, r.options.Samples = w, h, *pictureSamples
	if *pictureMagenta {
		r.options.Clear = magenta
	}
	views := strings.Split(*pictureViews, ";")
	sheet := image.NewRGBA(image.Rect(0, 0, w*min(len(views), 2), h*((len(views)+1)/2)))
	for i, view := range views {
		r.stage(view)
		r.scene.Figures = r.spawned(*pictureDats)
		img, stats := r.shoot()
		if t.Logf("%v: %+v", r.scene.Camera.Cell, stats); stats.Draws == 0 {
			t.Errorf("nothing was drawn for %q", view)
		}
		draw.Draw(sheet, img.Rect.Add(image.Pt(i%2*w, i/2*h)), img, image.Point{}, draw.Src)
	}
	savePNG(t, *pictureOut, sheet)
}

// stage sets up a view given in the form of the -at flag.
func (r *rig) stage(view string) {
	var seconds float64
	if _, err := fmt.Sscanf(strings.TrimSpace(view), "tunnel %g", &seconds); err == nil {
		r.scene.Cover = Cover{Tunnel: true, Clock: time.Duration(seconds * float64(time.Second))}
		return
	}
	var name string
	var eye world.Vec3
	heading, pitch, hour := 0.0, 0.0, 11.0
	if n, _ := fmt.Sscan(view, &name, &eye.X, &eye.Y, &eye.Z, &heading, &pitch, &hour); n < 4 {
		r.Fatalf("cannot read the view %q: want landblock x y z heading pitch [hour]", view)
	}
	var id world.LandblockID
	must(r, id.UnmarshalText([]byte(name)))
	if block := r.scene.Resident.Block(id); block == nil || block.Detail != land.Near {
		r.load(id, 4, 8)
	}
	r.scene.Cover, r.scene.TimeOfDay = Cover{}, float32(hour/24)
	r.stand(id, eye, toward(heading, pitch))
}

func toward(heading, pitch float64) world.Vec3 {
	return world.Facing(float32(heading)).Forward().Add(world.Vec3{Z: float32(math.Tan(pitch * math.Pi / 180))})
}

// spawned is the objects of a DAT folder's sandbox.toml that stand in resident landblocks.
func (r *rig) spawned(dats string) []land.Figure {
	content, err := spawn.Load(dats)
	must(r, err)
	var figures []land.Figure
	for i, o := range content.Objects {
		at := o.Location.Position
		block := r.scene.Resident.Block(at.Cell.Landblock())
		if block == nil {
			continue
		}
		if !o.Location.HasHeight && block.Terrain != nil {
			at.Origin.Z = block.Terrain.HeightAt(at.Origin.X, at.Origin.Y)
		}
		model, err := r.lib.Model(o.Setup)
		must(r, err)
		f := land.Figure{ID: world.ObjectID(i + 1), Position: at, Scale: o.Scale, Model: model, Look: land.Look{Palette: o.Look.Palette}}
		for _, s := range o.Look.SubPalettes {
			f.Look.SubPalettes = append(f.Look.SubPalettes, land.SubPalette(s))
		}
		for _, s := range o.Look.Textures {
			f.Look.Textures = append(f.Look.Textures, land.TextureSwap{Part: int(s.Part), Old: s.Old, New: s.New})
		}
		for _, s := range o.Look.Parts {
			f.Look.Parts = append(f.Look.Parts, land.PartSwap{Part: int(s.Part), GfxObj: s.Model})
		}
		figures = append(figures, f)
	}
	return figures
}
