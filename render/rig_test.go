package render

import (
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/sample/sampletest"
	"portalscope/world/worldtest"
)

var (
	window    *glfw.Window
	noDisplay error
)

func init() { runtime.LockOSThread() } // GLFW wants the main thread

func TestMain(m *testing.M) {
	flag.Parse()
	noDisplay = openWindow()
	code := m.Run()
	if noDisplay == nil {
		glfw.Terminate()
	}
	os.Exit(code)
}

func openWindow() (err error) {
	defer func() {
		if r := recover(); r != nil { // without a display, Init succeeds and the next call panics
			err = fmt.Errorf("%v", r)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.Visible: glfw.False, glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
	} {
		glfw.WindowHint(hint, value)
	}
	window, err = glfw.CreateWindow(16, 16, "render test", nil, nil)
	return err
}

// useGL makes the context current on the test's goroutine. Subtests run on others, so they cannot draw.
func useGL(t testing.TB) {
	t.Helper()
	if noDisplay != nil {
		t.Skipf("no OpenGL 4.1 display (run under xvfb-run): %v", noDisplay)
	}
	runtime.LockOSThread()
	window.MakeContextCurrent()
	t.Cleanup(func() {
		glfw.DetachCurrentContext()
		runtime.UnlockOSThread()
	})
	must(t, gl.Init())
}

// rig is a renderer with a world to point it at.
type rig struct {
	testing.TB
	*Renderer
	lib     *land.Library
	scene   Scene
	options Options
	flood   vis.Flood
}

func newRig(t testing.TB, dats string) *rig {
	t.Helper()
	useGL(t)
	set, err := dat.Open(dats)
	must(t, err)
	t.Cleanup(func() { set.Close() })
	r := &rig{TB: t, scene: Scene{TimeOfDay: 0.45, Camera: vis.Camera{Width: 320, Height: 180}}}
	r.lib, err = land.NewLibrary(set, land.Options{})
	must(t, err)
	r.Renderer, err = New(r.lib)
	must(t, err)
	t.Cleanup(r.Close)
	return r
}

func sampleRig(t testing.TB) *rig {
	t.Helper()
	return newRig(t, sampletest.Dir(t))
}

func conformanceRig(t testing.TB) *rig {
	t.Helper()
	return newRig(t, worldtest.Conformance(t, "world"))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// load makes the landblocks around a centre resident, and no others.
func (r *rig) load(centre world.LandblockID, near, far int) {
	var blocks []*land.Block
	for dx := -far; dx <= far; dx++ {
		for dy := -far; dy <= far; dy++ {
			id, ok := centre.Neighbour(dx, dy)
			if !ok {
				continue
			}
			detail := land.Far
			if id.Distance(centre) <= near {
				detail = land.Near
			}
			block, err := r.lib.Build(r.Context(), id, detail)
			must(r, err)
			blocks = append(blocks, block)
		}
	}
	r.scene.Resident = land.Resident{}.With(blocks...)
}

// cellAt is the room of a landblock that holds a point, or else the land cell.
func (r *rig) cellAt(id world.LandblockID, p world.Vec3) world.CellID {
	block := r.scene.Resident.Block(id)
	for i := range block.Rooms {
		if room := &block.Rooms[i]; room.Bounds.Distance(p) == 0 && room.Contains(p) {
			return room.ID
		}
	}
	cell, _ := id.OutdoorCellAt(p)
	return cell
}

// stand puts the viewer at a point of a landblock, with the player's feet below it, and floods.
func (r *rig) stand(id world.LandblockID, eye, direction world.Vec3) {
	cell := r.cellAt(id, eye)
	eye = eye.Add(id.OriginIn(cell.Landblock()))
	r.scene.Camera.Position = world.Position{Cell: cell, Frame: world.Frame{Origin: eye, Rot: vis.LookAlong(direction)}}
	r.scene.Player = world.Position{Cell: cell, Frame: world.At(eye.Sub(world.Vec3{Z: 1.6}))}
	r.scene.Flood = r.flood.Run(r.scene.Camera, r.scene.Resident, vis.Options{})
}

// shoot draws the scene, complete, and fails on any GL error.
func (r *rig) shoot() (*image.RGBA, Stats) {
	r.Helper()
	stats, err := r.Settle(r.Context(), &r.scene, r.options)
	must(r, err)
	if code := gl.GetError(); code != gl.NO_ERROR {
		r.Fatalf("GL error 0x%04X", code)
	}
	return r.Image(), stats
}

func savePNG(t testing.TB, path string, img image.Image) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	file, err := os.Create(path)
	must(t, err)
	must(t, png.Encode(file, img))
	must(t, file.Close())
}
