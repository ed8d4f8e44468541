package render

import (
	"image/color"
	"math"

	"portalscope/render/internal/asset"
	"portalscope/render/internal/batch"
	"portalscope/render/internal/gpu"
	"portalscope/render/vis"
	"portalscope/world"
)

// rollSeconds is the time between the angles that the camera rolls to.
const rollSeconds = 1.2

// drawTunnel shows the files' own tunnel, staged as the game does, or else the generated one.
func (c *composer) drawTunnel(own *asset.Prop) {
	f := &c.frame
	f.Clock, f.Clear = max(c.scene.Cover.Clock.Seconds(), 0), color.NRGBA{}
	camera := vis.Camera{Width: f.Width, Height: f.Height}
	camera.Rot = world.North()
	if f.Tunnel = !own.Ready(0) || len(own.Parts) == 0; f.Tunnel {
		camera.FOV = 75
		c.aim(camera, world.Vec3{})
		return
	}
	camera.Rot = world.AxisAngle(world.Vec3{Y: 1}, roll(f.Clock))
	c.aim(camera, world.V(0.24, -2.7, 0.88))
	f.Air = gpu.Air{ToSun: world.V(-0.3, 1.9, -0.65).Unit(), Sun: world.V(2, 2, 2), Ambient: world.V(0.3, 0.3, 0.3)}
	p := placed{Prop: own, frame: world.At(world.Vec3{}), scale: 1, instance: batch.Instance{Opacity: 1, Sun: 1}}
	f.List.SolidOnly = false
	c.stageAlone(&p, f.Clock, 0)
	c.drawParts(&p)
	c.drawParticles(&p)
	c.flush(&f.Rooms)
}

// roll eases from one arbitrary angle to the next, starting upright.
func roll(seconds float64) float32 {
	step, t := math.Modf(seconds / rollSeconds)
	angle := func(n float64) float64 { return 2 * math.Pi * math.Mod(n*n*math.Phi, 1) }
	return float32(angle(step) + (angle(step+1)-angle(step))*(1-math.Cos(math.Pi*t))/2)
}
