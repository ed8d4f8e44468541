package vis

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"portalscope/world"
	"portalscope/world/pmath"
)

// The clip distances of a Camera that sets none, in metres.
const (
	DefaultNear = 0.1
	defaultFar  = 4000
)

// Camera is the viewer. Its Position holds the viewer cell, the eye and the way it
// looks: +Y is forward and +Z is up. Everything seen is measured in the viewer
// cell's landblock, which is called viewer space here.
type Camera struct {
	world.Position
	Width  int     `json:"width"` // of the viewport, in pixels
	Height int     `json:"height"`
	FOV    float32 `json:"fov"`  // vertical, in degrees; 0 means the game's, see FieldOfView
	Near   float32 `json:"near"` // 0 means DefaultNear
	Far    float32 `json:"far"`  // 0 means 4,000 m
}

// LookAlong is the rotation that faces a direction without rolling.
func LookAlong(direction world.Vec3) world.Quat {
	pitch := pmath.Atan2(float64(direction.Z), float64(direction.Flat().Len()))
	return world.Facing(direction.Heading()).Mul(world.AxisAngle(world.Vec3{X: 1}, float32(pitch)))
}

// aspect is width over height, or 16:9 while there is no viewport.
func (c Camera) aspect() float32 {
	width, height := c.size()
	return float32(width / height)
}

func (c Camera) size() (width, height float64) {
	if c.Width <= 0 || c.Height <= 0 {
		return 1920, 1080
	}
	return float64(c.Width), float64(c.Height)
}

// FieldOfView is the vertical angle in use, in degrees. The game's rule is
// 90 / (aspect - 0.1), which is capped here so that a tall viewport stays usable.
func (c Camera) FieldOfView() float32 {
	if c.FOV > 0 {
		return min(max(c.FOV, 1), 179.9)
	}
	return 90 / max(c.aspect()-0.1, 0.75)
}

// Range is the near and far clip distance in use.
func (c Camera) Range() (near, far float32) {
	near, far = DefaultNear, defaultFar
	if c.Near > 0 {
		near = c.Near
	}
	if c.Far > near {
		far = c.Far
	}
	return near, far
}

// halfExtent is half the width and height of the view, one metre ahead.
func (c Camera) halfExtent() (x, y float32) {
	y = float32(pmath.Tan(float64(c.FieldOfView()) * math.Pi / 360))
	return y * c.aspect(), y
}

func (c Camera) axes() (right, up, forward world.Vec3) {
	rot := c.Rot.Unit()
	return rot.Rotate(world.Vec3{X: 1}), rot.Rotate(world.Vec3{Z: 1}), rot.Forward()
}

// view takes viewer space to OpenGL's eye space.
func (c Camera) view() mgl32.Mat4 {
	r, u, f := c.axes()
	return mgl32.Mat4{
		r.X, u.X, -f.X, 0,
		r.Y, u.Y, -f.Y, 0,
		r.Z, u.Z, -f.Z, 0,
		-r.Dot(c.Origin), -u.Dot(c.Origin), f.Dot(c.Origin), 1,
	}
}

// ViewProjection takes viewer space to OpenGL's clip space.
func (c Camera) ViewProjection() mgl32.Mat4 {
	x, y := c.halfExtent()
	near, far := c.Range()
	slope, offset := (near+far)/(near-far), 2*far*near/(near-far)
	m := c.view()
	for i := range 4 {
		eye := m.Col(i)
		m.SetCol(i, mgl32.Vec4{eye.X() / x, eye.Y() / y, float32(slope*eye.Z()) + float32(offset*eye.W()), -eye.Z()})
	}
	return m
}

// Ray is the unit direction from the eye through a point of the screen.
func (c Camera) Ray(p Point) world.Vec3 {
	right, up, forward := c.axes()
	x, y := c.halfExtent()
	return forward.Add(right.Scale(p.X * x)).Add(up.Scale(p.Y * y)).Unit()
}

// Project finds a point of viewer space on the screen. It fails behind the eye.
func (c Camera) Project(p world.Vec3) (Point, bool) {
	right, up, forward := c.axes()
	x, y := c.halfExtent()
	p = p.Sub(c.Origin)
	depth := p.Dot(forward)
	if depth <= 0 {
		return Point{}, false
	}
	return Point{p.Dot(right) / (x * depth), p.Dot(up) / (y * depth)}, true
}
