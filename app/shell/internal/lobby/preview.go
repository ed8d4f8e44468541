package lobby

import (
	"context"
	"image/color"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/render"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

// preview is the new character as the renderer draws it, standing in its town.
type preview struct {
	library *land.Library
	tasks   *tasks
	scene   *render.Scene // nil while there is no figure
	flood   vis.Flood

	gender  *dat.Gender // of which the figure was made, with looks
	looks   msg.Looks
	figure  land.Figure
	problem error
	poses   [][]world.Frame
	rate    float32

	place  world.Position
	blocks land.Resident
	giveUp func() // on building the place

	closeUp    bool
	zoom, turn float32 // from 0 to 1 at the face; degrees
}

func (p *preview) start(library *land.Library, tasks *tasks) {
	*p = preview{library: library, tasks: tasks, giveUp: func() {}, turn: -14}
}

func (p *preview) stop() { p.giveUp() }

// openSky is where a figure stands whose town begins indoors: a room may have no space for the camera.
var openSky = world.Position{Cell: 0x7F7F001C, Frame: world.At(world.Vec3{X: 84, Y: 84, Z: 100})}

func (p *preview) follow(rules *play.Rules, d *play.Draft) {
	if g := &rules.CharGen.Heritages[d.Heritage].Genders[d.Gender]; g != p.gender || d.Looks != p.looks {
		p.gender, p.looks = g, d.Looks
		p.figure, p.problem = dress(p.library, g, &d.Looks)
		p.poses, p.rate = idling(p.library, g.MotionTable)
	}
	place := at(at(rules.CharGen.StarterAreas, uint32(d.Town)).Locations, 0)
	if !place.Cell.Outdoors() || place.Check() != nil {
		place = openSky
	}
	if place == p.place {
		return
	}
	p.stop()
	if p.place, p.blocks = place, (land.Resident{}); place == openSky {
		return
	}
	library := p.library
	p.giveUp = p.tasks.start(func(ctx context.Context) func() {
		blocks := buildAround(ctx, library, place.Cell.Landblock())
		return func() { p.blocks = blocks }
	})
}

const previewRadius = 2 // landblocks

func buildAround(ctx context.Context, library *land.Library, centre world.LandblockID) (blocks land.Resident) {
	for dx := -previewRadius; dx <= previewRadius; dx++ {
		for dy := -previewRadius; dy <= previewRadius; dy++ {
			id, ok := centre.Neighbour(dx, dy)
			detail := land.Far
			if id == centre {
				detail = land.Near
			}
			if !ok {
				continue
			}
			block, err := library.Build(ctx, id, detail)
			if err != nil {
				return blocks
			}
			blocks = blocks.With(block)
		}
	}
	return blocks
}

// draw shows the picture, and lets the pointer turn the figure and bring its face near.
func (p *preview) draw(rules *play.Rules, d *play.Draft, picture *imgui.TextureRef, size imgui.Vec2) {
	p.follow(rules, d)
	area, io := ui.Canvas("preview", size), imgui.CurrentIO()
	if imgui.IsItemActive() {
		p.turn -= io.MouseDelta().X * 60 / ui.Px(100)
	}
	if imgui.IsItemHovered() && io.MouseWheel() != 0 {
		p.closeUp = io.MouseWheel() > 0
	}
	goal := float32(0)
	if p.closeUp {
		goal = 1
	}
	p.zoom += (goal - p.zoom) * min(8*io.DeltaTime(), 1)
	if p.scene = nil; p.problem != nil {
		ui.PaintWrapped(area.Inset(ui.Px(16)).Min, ui.Muted, area.Width()-ui.Px(32), "There is no picture: "+p.problem.Error()+".")
		return
	}
	scale := io.DisplayFramebufferScale()
	p.scene = p.compose(max(int(area.Width()*scale.X), 1), max(int(area.Height()*scale.Y), 1), imgui.Time())
	list := imgui.WindowDrawList()
	if picture != nil {
		list.AddImageRoundedV(*picture, area.Min, area.Max, ui.V(0, 1), ui.V(1, 0), ui.White.U32(), ui.Px(5), 0)
	}
	ui.With(ui.Small, func() {
		const hint = "Drag to turn, scroll to look closer"
		half := ui.Measure(hint).Mul(0.5)
		centre := ui.V(area.Centre().X, area.Max.Y-ui.Px(18))
		reach := half.Add(ui.V(ui.Px(8), ui.Px(3)))
		ui.Fill(ui.Rect{Min: centre.Sub(reach), Max: centre.Add(reach)}, ui.Ground.Alpha(0.6), 9)
		ui.Paint(centre.Sub(half), ui.Ink, hint)
	})
}

func (p *preview) compose(width, height int, clock float64) *render.Scene {
	const fieldOfView, morning = 30, 0.4
	figure, ahead := p.figure, p.place.Rot.Forward().Flat().Unit()
	figure.Position = p.place
	figure.Position.Rot = world.Facing(ahead.Heading() + 180 + p.turn)
	if n := len(p.poses); n > 0 && p.rate < 1000 {
		whole, part := math.Modf(clock * float64(p.rate))
		figure.Pose = land.Pose{From: p.poses[int(whole)%n], To: p.poses[(int(whole)+1)%n], Blend: float32(part)}
	}
	// The picture holds the whole figure, or a third of it round the head.
	tall := max(figure.Model.Bounds.Max.Z*figure.Scale, 0.5)
	span, centre := tall*(1.3-0.97*p.zoom), tall*(0.5+0.41*p.zoom)
	distance := span / 2 / float32(math.Tan(fieldOfView*math.Pi/360)) * max(1, 0.55*float32(height)/float32(width))
	target := p.place.Origin.Add(world.Vec3{Z: centre})
	camera := vis.Camera{Position: p.place, Width: width, Height: height, FOV: fieldOfView}
	camera.Origin = target.Sub(ahead.Scale(distance)).Add(world.Vec3{Z: 0.08 * distance})
	camera.Rot = vis.LookAlong(target.Sub(camera.Origin))
	var overlay []render.Shape
	if p.place == openSky {
		overlay = pedestal(p.place.Origin, 0.3*tall)
	}
	return &render.Scene{
		Camera: camera, Flood: p.flood.Run(camera, p.blocks, vis.Options{}), Resident: p.blocks, Figures: []land.Figure{figure}, Player: p.place,
		LandRange: previewRadius * world.BlockSize, TimeOfDay: morning, Clock: time.Duration(clock * float64(time.Second)), Overlay: overlay,
	}
}

// pedestal is something to stand on where there is no ground.
func pedestal(top world.Vec3, radius float32) (discs []render.Shape) {
	const sides = 48
	for i, fill := range []color.NRGBA{{0x3C, 0x44, 0x5C, 0xFF}, {0x6B, 0x75, 0x92, 0xFF}} {
		disc := render.Shape{Fill: fill}
		for side := range sides {
			out := world.Facing(360 * float32(side) / sides).Forward().Scale(radius)
			disc.Points = append(disc.Points, top.Add(out).Add(world.Vec3{Z: 0.04*float32(i) - 0.05}))
		}
		discs = append(discs, disc)
	}
	return discs
}
