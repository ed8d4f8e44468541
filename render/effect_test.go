package render

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample"
	"portalscope/world/sample/sampletest"
)

const playhouse world.LandblockID = 0x0330

func playhouseRig(t *testing.T, dats string) *rig {
	r := newRig(t, dats)
	r.load(playhouse, 0, 0)
	return r
}

// exhibit is the first of the Playhouse's objects to have a name.
func (r *rig) exhibit(name string) land.Figure {
	for _, o := range sampletest.Content(r).Objects {
		if o.Name == name && o.Location.Cell.Landblock() == playhouse {
			model, err := r.lib.Model(o.Setup)
			must(r, err)
			return land.Figure{ID: 1, Position: o.Location.Position, Scale: 1, Model: model}
		}
	}
	r.Fatalf("the Playhouse has no %s", name)
	return land.Figure{}
}

// brightness is the mean of a picture's channels round the place at which a point shows.
func (r *rig) brightness(img *image.RGBA, at world.Vec3) (mean float64) {
	p, _ := r.scene.Camera.Project(at)
	x, y := int((p.X+1)/2*float32(img.Rect.Dx())), int((1-p.Y)/2*float32(img.Rect.Dy()))
	for i := range 25 {
		c := img.RGBAAt(x+i%5-2, y+i/5-2)
		mean += (float64(c.R) + float64(c.G) + float64(c.B)) / 75
	}
	return mean
}

func TestTheUsualPortalKeepsItsPlaneAndShowsOneEmitter(t *testing.T) {
	r := playhouseRig(t, sampletest.Dir(t))
	whirl := r.exhibit("Portal to the Portal Hub")
	whirl.Position.Frame = world.At(world.V(10, -1, 0))
	lit := whirl.Model
	whirl.Model = &land.Model{ID: lit.ID, Setup: lit.Setup, Parts: lit.Parts, Rest: lit.Rest, Sphere: lit.Sphere} // without its light
	r.scene.Clock = 80 * time.Millisecond
	covers := func(eye world.Vec3, heading float64) float64 {
		r.stand(playhouse, eye, toward(heading, 0))
		r.scene.Figures = nil
		without, _ := r.shoot()
		r.scene.Figures = []land.Figure{whirl}
		with, stats := r.shoot()
		if stats.Particles != 12 || count(with, magenta) > 0 {
			t.Errorf("there are %d particles, and %d pixels of the software mesh", stats.Particles, count(with, magenta))
		}
		return differing(with, without, 20)
	}
	if front, side := covers(world.V(10, -5, 1.4), 0), covers(world.V(14, -0.8, 1.4), 270); front < 0.02 || side > front/3 {
		t.Errorf("it covers %.3f of the picture from the front, and %.3f from the side", front, side)
	}
}

func TestAStaticPlaysItsDefaultMotionTable(t *testing.T) {
	r := playhouseRig(t, sampletest.Dir(t))
	r.stand(playhouse, world.V(6.6, -3, 1.5), toward(0, 0))
	at := func(seconds time.Duration) *image.RGBA {
		r.scene.Clock = seconds * time.Second
		img, _ := r.shoot()
		return img
	}
	if start := at(0); differing(start, at(1), 12) < 0.002 || differing(start, at(8), 12) > 0.0002 {
		t.Error("the orrery does not go round once in 8 s")
	}
}

func TestHooksOfAnAnimationChangeAFigure(t *testing.T) {
	r := playhouseRig(t, sampletest.Dir(t))
	stone := r.exhibit("Changing Stone")
	r.stand(playhouse, stone.Position.Origin.Add(world.V(0, -2, 1.3)), toward(0, 0))
	ball := stone.Position.Origin.Add(world.V(0, 0, 1.35))
	with := func(effects ...land.Effect) (*image.RGBA, Stats) {
		stone.Effects = effects
		r.scene.Figures = []land.Figure{stone}
		return r.shoot()
	}
	room, _ := r.shoot()
	plain, _ := with()
	fade := &dat.Hook{Type: dat.HookTransparentPart, Part: 1, End: 1, Time: 1}
	half, _ := with(land.Effect{Hook: fade, Age: 0.5})
	gone, _ := with(land.Effect{Hook: fade, Age: 2})
	if r.brightness(gone, ball) != r.brightness(room, ball) || bytes.Equal(gone.Pix, room.Pix) {
		t.Error("a fade of the ball did not take it, and it alone, away")
	}
	if bytes.Equal(half.Pix, plain.Pix) || bytes.Equal(half.Pix, gone.Pix) {
		t.Error("the fade has no middle")
	}
	swapped, _ := with(land.Effect{Hook: &dat.Hook{Type: dat.HookReplacePart, Part: 1, Asset: stone.Model.Setup.Parts[0]}})
	if differing(swapped, plain, 12) < 0.01 || differing(swapped, gone, 12) < 0.01 {
		t.Error("the ball was not replaced")
	}
	if _, stats := with(land.Effect{Hook: &dat.Hook{Type: dat.HookCallScript, Asset: sparkle}, Age: 0.3}); stats.Particles == 0 {
		t.Error("a script that an animation called has no particles")
	}
}

func TestAnUnseenFigureShowsOnlyItsParticles(t *testing.T) {
	const strengthen = 0x06
	r := playhouseRig(t, sampletest.Dir(t))
	r.stand(playhouse, world.V(10, -10, 1.2), toward(0, 0))
	room, _ := r.shoot()
	f := r.figure(human, world.V(10, -7, 0))
	f.Position.Cell, f.Translucency = r.cellAt(playhouse, world.V(10, -7, 1)), 1
	for age, shows := range map[float32]bool{0.5: true, 5: false} {
		f.Effects = []land.Effect{{Table: f.Model.Setup.DefaultScriptTable, Key: strengthen, Age: age}}
		r.scene.Unseen = []land.Figure{f}
		if img, _ := r.shoot(); bytes.Equal(img.Pix, room.Pix) == shows {
			t.Errorf("after %g s, something shows: %t", age, !shows)
		}
	}
}

func TestATrailShowsWhenItsOwnerHasLeftTheView(t *testing.T) {
	r := playhouseRig(t, sampletest.Dir(t))
	r.stand(playhouse, world.V(6, -1, 2.3), toward(0, 0))
	wisp := r.exhibit("Wisp")
	from := wisp.Position
	wisp.Position.Origin.X += 8
	wisp.Age, wisp.Trail = time.Minute, &land.Trail{Now: time.Minute, Prints: []land.Footprint{{At: 59 * time.Second, Position: from}}}
	room, _ := r.shoot()
	r.scene.Figures = []land.Figure{wisp}
	img, _ := r.shoot()
	if behind := from.Origin.Add(world.V(0.5, 0, 2.3)); r.brightness(img, behind) < r.brightness(room, behind)+30 {
		t.Errorf("where it was, the brightness went from %.0f to %.0f", r.brightness(room, behind), r.brightness(img, behind))
	}
}

// unlisted is the Playhouse with one room on no other's visible list.
func unlisted(t *testing.T, cell world.CellID) string {
	return sampletest.Edited(t, func(set *dat.Set) (records []dat.Record) {
		for i := range 6 {
			room, err := set.EnvCell(playhouse.Room(i))
			must(t, err)
			room.VisibleCells = slices.DeleteFunc(room.VisibleCells, func(seen uint16) bool { return seen == cell.Number() })
			records = append(records, room)
		}
		return records
	})
}

// floorOfPlayhouse looks down on the conjurer's spotlight, without the player's own light.
func floorOfPlayhouse(t *testing.T, dats string) (under, aside, acrossTheArch float64) {
	r := playhouseRig(t, dats)
	defer r.Close()
	r.stand(playhouse, world.V(10, -9.5, 4), toward(0, -40))
	r.scene.Player.Origin.X += 100
	img, _ := r.shoot()
	return r.brightness(img, world.V(11.5, -5.8, 0)), r.brightness(img, world.V(7, -7, 0)), r.brightness(img, world.V(11.5, -4.4, 0))
}

func TestLampsShineInTheirConeAndInRoomsThatSeeThem(t *testing.T) {
	under, aside, across := floorOfPlayhouse(t, sampletest.Dir(t))
	if under < 2*aside || across < 2*aside {
		t.Errorf("under a spotlight the floor has %.0f and %.0f, and beside it %.0f", under, across, aside)
	}
	under, aside, across = floorOfPlayhouse(t, unlisted(t, playhouse.Room(4)))
	if under < 2*aside || across > 1.5*aside {
		t.Errorf("the lamp's room has %.0f, one that does not list it %.0f, and the shade %.0f", under, across, aside)
	}
}

// skyRig has only a sky, whose objects are a green dome that shines, and then more, each a small red cloud.
func skyRig(t *testing.T, more ...dat.SkyObject) *rig {
	const dome, cloud, green, red = 0x01000001, 0x01000002, 0x08000001, 0x08000002
	roof := func(id, surface dat.ID, reach, height float32) *dat.GfxObj {
		return &dat.GfxObj{ID: id, Surfaces: []dat.ID{surface}, Mesh: dat.Mesh{
			Vertices: []dat.Vertex{{Pos: world.V(-reach, -reach, height)}, {Pos: world.V(0, reach, height)}, {Pos: world.V(reach, -reach, height)}},
			Polygons: []dat.Polygon{{BackSurface: -1, Vertices: []uint16{0, 1, 2}}}, DrawingBSP: dat.BSP{{Tag: dat.TagLeaf}},
		}}
	}
	day := dat.DayGroup{Objects: []dat.SkyObject{{GfxObj: dome}}, Times: []dat.SkyTime{{Changes: []dat.SkyChange{{Luminosity: 15}}}}}
	for _, object := range more {
		object.GfxObj = cloud
		day.Objects = append(day.Objects, object)
	}
	dir := t.TempDir()
	w, err := dat.NewWriter(dir, dat.WriterOptions{})
	must(t, err)
	for _, record := range []dat.Record{
		&dat.Region{ID: dat.RegionID, Version: 3, Sky: dat.Sky{Days: []dat.DayGroup{day}}},
		roof(dome, green, 9000, 1050), &dat.Surface{ID: green, Flags: dat.SurfaceSolid, Color: 0xFF00FF00, Luminosity: 1},
		roof(cloud, red, 50, 750), &dat.Surface{ID: red, Flags: dat.SurfaceSolid, Color: 0xFFFF0000, Luminosity: 1},
	} {
		must(t, w.Add(record))
	}
	must(t, w.Close())
	r := newRig(t, dir)
	r.scene.Resident = land.Resident{}.With(&land.Block{ID: island})
	return r
}

// cloudDistance is how far overhead the red object seems to be, in proportion.
func (r *rig) cloudDistance(height float32) float64 {
	r.stand(island, world.V(90, 90, height), toward(0, 89.9))
	img, _ := r.shoot()
	return 1 / math.Sqrt(float64(count(img, color.NRGBA{R: 255})))
}

func TestTheDomeKeepsItsOwnLuminosity(t *testing.T) {
	r := skyRig(t)
	r.stand(island, world.V(90, 90, 0), toward(0, 80))
	if img, _ := r.shoot(); img.RGBAAt(160, 90).G != 255 {
		t.Errorf("the dome is %v", img.RGBAAt(160, 90))
	}
}

func TestWhereTheSkyStands(t *testing.T) {
	for properties, want := range map[uint32]float64{0: 250.0 / 750, dat.SkyWeather: 130.0 / 630, dat.SkyWeather | dat.SkyAtEye: 1} {
		r := skyRig(t, dat.SkyObject{Properties: properties})
		if got := r.cloudDistance(500) / r.cloudDistance(0); !(math.Abs(got-want) < 0.02) {
			t.Errorf("with properties %#x, from 500 m up it is %.2f times as far, want %.2f", properties, got, want)
		}
		r.Close()
	}
}

func TestRainFallsInFrontOfTheLandAndNotIndoors(t *testing.T) {
	dats := t.TempDir()
	must(t, sample.WriteInWeather(dats, sample.Rain, nil))
	r := newRig(t, dats)
	r.load(island, 0, 0)
	wetness := func(view string) float64 {
		r.stage(view)
		r.scene.NoWeather = true
		dry, _ := r.shoot()
		r.scene.NoWeather = false
		wet, _ := r.shoot()
		return differing(wet, dry, 2)
	}
	if ground, cellar := wetness("A9B4 137 60 95.6 0 -25"), wetness("A9B4 66.5 38 92.2 190 -5"); ground < 0.01 || cellar != 0 {
		t.Errorf("rain changes %.3f of a picture of the ground, and %.3f of one of a cellar", ground, cellar)
	}
	flashes := 0
	r.stage("A9B4 137 60 95.6 0 -25")
	for ; r.scene.Clock < 15*time.Second; r.scene.Clock += time.Second / 4 {
		r.store.Frame()
		r.composer.compose(&r.scene, r.complete(r.options))
		flashes += len(r.composer.frame.Outdoors.Weather) - 1 // one is the rain
	}
	if flashes == 0 || flashes > 2 {
		t.Errorf("lightning shows in %d quarter seconds of 60", flashes)
	}
}

func TestGrainShowsOnlyNearAndKeepsTheBrightness(t *testing.T) {
	r := sampleRig(t)
	r.load(island, 0, 0)
	for view, shows := range map[string]bool{"A9B4 137 70 95 0 -60": true, "A9B4 170 170 170 0 -89": false, "A9B4 66.5 38 92.2 190 -5": true} {
		r.stage(view)
		r.options.Detail = DetailOff
		plain, _ := r.shoot()
		r.options.Detail = DetailOn
		grained, _ := r.shoot()
		if share := differing(plain, grained, 1); share > 0.05 != shows || differing(plain, grained, 30) > 0 {
			t.Errorf("from %s it changes %.3f of the picture, and %.3f by much", view, share, differing(plain, grained, 30))
		}
	}
}
