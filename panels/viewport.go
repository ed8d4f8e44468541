package panels

import (
	"image/color"
	"math"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/render"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// Viewport is the picture of the world, which is drawn after the panels. It starts each
// frame as the snapshot has it, so a panel that changes it does so in every frame.
type Viewport struct {
	// Scene may be changed freely. Its Observer is the second camera.
	Scene   render.Scene
	Options render.Options

	Hands     frame.Hands // the keys and mouse of this frame
	TakeHands bool        // keeps the next frame's from the player, so that they can fly a camera
	Click     *vis.Point  // where the picture was clicked in the last frame, if it was

	Labels []Label
	shapes []placedShape
}

// Label is a text at a point of a landblock. It shows through walls.
type Label struct {
	Block world.LandblockID
	At    world.Vec3
	Color ui.Color
	Text  string
}

// Pen is how a shape is drawn. A colour of zero leaves that part out.
type Pen struct {
	Line, Fill ui.Color
	OnTop      bool // shows through what is in front of it
}

type placedShape struct {
	block  world.LandblockID
	pen    Pen
	points []world.Vec3
}

// Eye is the camera that the picture is seen from.
func (v *Viewport) Eye() vis.Camera {
	eye := v.Scene.Camera
	if v.Scene.Observer != nil {
		eye = *v.Scene.Observer
		eye.Width, eye.Height = v.Scene.Camera.Width, v.Scene.Camera.Height
	}
	return eye
}

// shape adds a line between two points of a landblock, or a convex polygon through more.
func (v *Viewport) shape(block world.LandblockID, pen Pen, points ...world.Vec3) {
	v.shapes = append(v.shapes, placedShape{block, pen, points})
}

// box adds the edges of a box that is given in a frame of a landblock.
func (v *Viewport) box(block world.LandblockID, pen Pen, in world.Frame, box world.Box) {
	corner := func(i int) world.Vec3 {
		x, y, z := [2]float32{box.Min.X, box.Max.X}, [2]float32{box.Min.Y, box.Max.Y}, [2]float32{box.Min.Z, box.Max.Z}
		return in.ToOuter(world.V(x[i&1], y[i>>1&1], z[i>>2]))
	}
	for i := range 8 {
		for axis := 1; axis < 8; axis <<= 1 {
			if i&axis == 0 {
				v.shape(block, pen, corner(i), corner(i|axis))
			}
		}
	}
}

// sphere adds three great circles.
func (v *Viewport) sphere(block world.LandblockID, pen Pen, centre world.Vec3, radius float32) {
	const sides = 24
	var circles [3][sides]world.Vec3
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		a, b := radius*float32(cos), radius*float32(sin)
		circles[0][i], circles[1][i], circles[2][i] = centre.Add(world.V(a, b, 0)), centre.Add(world.V(a, 0, b)), centre.Add(world.V(0, a, b))
	}
	for i := range circles {
		v.shape(block, pen, circles[i][:]...)
	}
}

// Finished is the Scene with the shapes moved into the space of its camera.
func (v *Viewport) Finished() *render.Scene {
	scene := v.Scene
	for _, s := range v.shapes {
		shift := s.block.OriginIn(scene.Camera.Cell.Landblock())
		shape := render.Shape{Line: nrgba(s.pen.Line), Fill: nrgba(s.pen.Fill), OnTop: s.pen.OnTop}
		shape.Points = slice.Map(s.points, shift.Add)
		scene.Overlay = append(scene.Overlay, shape)
	}
	return &scene
}

func nrgba(c ui.Color) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}
