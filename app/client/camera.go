package client

import (
	"math"

	"portalscope/app/frame"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/pmath"
)

// The original client's chase camera: 2.5 m back and 0.75 m up from a pivot, times 1.1.
const (
	pivotHeight     = 1.5
	defaultDistance = 2.871
	defaultPitch    = 16.7
	firstPersonLead = 0.18
	stiffness       = 4.5 // of the way to where the eye wants to be, each second
)

const (
	nearest, furthest = 0.6, 60
	steepest          = 85 // degrees; straight down has no heading
	overheadDistance  = 4  // times the chase camera's
	overheadPitch     = 78
	arrived           = 0.001 // metres from its goal at which the eye stops, so that a still view is still
)

// camera is where the eye wants to be, and where it was last stopped.
type camera struct {
	Swing, Pitch, Distance float32

	Placed        bool // false makes the eye start afresh instead of flying in
	Frozen        bool // the eye stays where it is, until it is thawed or starts afresh
	Eye           world.Position
	Pivot, Wanted world.Vec3 // in the eye's landblock
	Changes       []int      // the frames of the last second in which the viewer cell changed
}

func (cam *camera) reset() { cam.Swing, cam.Pitch, cam.Distance = 0, defaultPitch, defaultDistance }

func (cam *camera) look(look frame.Look) {
	if look.Reset {
		cam.reset()
	}
	if !world.V(look.Swing, look.Tilt, look.Zoom).Finite() {
		return
	}
	cam.Swing = float32(math.Remainder(float64(cam.Swing+look.Swing), 360))
	cam.Pitch = min(max(cam.Pitch+look.Tilt, -steepest), steepest)
	cam.Distance = min(max(cam.Distance*float32(pmath.Pow(frame.ZoomNotch, float64(look.Zoom))), nearest), furthest)
}

// widened is a camera's FOV for a setting, which scales the game's angle as the original's does.
func widened(camera vis.Camera, setting int) float32 {
	const widest = 120 // any wider, and the near plane would reach out of the eye's sphere and into walls
	if setting == frame.UsualFieldOfView {
		return 0
	}
	return min(camera.FieldOfView()*float32(setting)/frame.UsualFieldOfView, widest)
}

// shoulder is how far beside the pivot the chase camera looks, so that the body does not hide what is ahead.
// It shrinks as the eye comes near, where it would push the body out of the picture.
func (cam *camera) shoulder(settings *frame.Settings, heading float32) world.Vec3 {
	const centimetres = 100
	aside := float32(settings.CameraShoulder) / centimetres * min(cam.Distance/defaultDistance, 1)
	return world.Facing(heading + cam.Swing + 90).Forward().Scale(aside)
}

// aim is the way that the camera looks, and the eye's wanted place from the pivot.
func (cam *camera) aim(mode frame.CameraMode, heading float32) (rot world.Quat, offset world.Vec3) {
	pitch, back := cam.Pitch, cam.Distance
	switch mode {
	case frame.FirstPerson:
		pitch, back = pitch-defaultPitch, -firstPersonLead
	case frame.Overhead:
		pitch, back = overheadPitch, back*overheadDistance
	}
	rot = world.Facing(heading + cam.Swing).Mul(world.AxisAngle(world.V(1, 0, 0), -pitch*math.Pi/180))
	return rot, rot.Forward().Scale(-back)
}

// moveCamera sweeps the eye out from the pivot. The cell in which the sweep ends is the
// viewer cell, and nothing else has a say in that.
func (c *Client) moveCamera(in *frame.Input) {
	cam, me, settings := &c.Camera, c.objects.Me(), &c.Config.Settings
	if cam.Frozen = cam.Frozen && cam.Placed && me != nil; cam.Frozen {
		cam.countChanges(cam.Eye.Cell, c.Now.Frame)
		return
	}
	cam.look(in.Look)
	if me == nil || !me.Position().Cell.Valid() {
		cam.Eye, cam.Placed, cam.Changes = world.Position{}, false, nil
		return
	}
	feet := me.Drawn()
	home := feet.Cell.Landblock()
	pivot := feet.Origin.Add(world.V(0, 0, float32(pivotHeight*max(me.Scale, 0.5))))
	rot, offset := cam.aim(settings.Camera, feet.Rot.Heading())
	centre := pivot
	if settings.Camera == frame.Chase && settings.CameraShoulder != 0 {
		centre = pivot.Add(cam.shoulder(settings, feet.Rot.Heading()))
	}
	wanted := centre.Add(offset)

	// The eye trails the body, but follows the mouse at once.
	steered := in.Look.Swing != 0 || in.Look.Tilt != 0 || in.Controls.MouseTurn != 0
	if last := cam.Eye.In(home); cam.Placed && settings.Camera == frame.Chase && last.Sub(wanted).Len() > arrived {
		if steered {
			last = centre.Add(offset.Unit().Scale(last.Sub(centre).Len()))
		}
		wanted = last.Lerp(wanted, min(1, stiffness*float32(in.Elapsed.Seconds())))
		if toCentre := centre.Sub(wanted); toCentre.Flat().Len() > firstPersonLead {
			rot = vis.LookAlong(toCentre)
		}
	}

	eye := world.Position{Cell: feet.Cell, Frame: world.At(wanted)}
	if settings.CameraCollision {
		if swept, err := c.scene.Eye(feet, pivot, wanted); err == nil {
			eye = swept
		}
	}
	eye.Rot = rot
	cam.countChanges(eye.Cell, c.Now.Frame)
	shift := home.OriginIn(eye.Cell.Landblock())
	cam.Eye, cam.Pivot, cam.Wanted, cam.Placed = eye, pivot.Add(shift), wanted.Add(shift), true
}

func (cam *camera) countChanges(cell world.CellID, now int) {
	const framesInASecond = 60
	for len(cam.Changes) > 0 && cam.Changes[0] <= now-framesInASecond {
		cam.Changes = cam.Changes[1:]
	}
	if cam.Placed && cell != cam.Eye.Cell {
		cam.Changes = append(cam.Changes, now)
	}
}

// bodyFade is how see-through the player is, so that the eye is never inside a visible head.
func (cam *camera) bodyFade() float32 {
	const solidFrom, goneAt = 0.45, 0.2
	if cam.Frozen {
		return 0
	}
	return min(max((solidFrom-cam.Eye.Origin.Sub(cam.Pivot).Len())/(solidFrom-goneAt), 0), 1)
}
