package shell

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/panels"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/land"
)

// Distances from the player, in metres.
const (
	reach     = 10 // within which the nearest thing is used
	nameRange = 28
	nameFade  = 6 // the last part of nameRange
)

// maxNames keeps a crowd readable.
const maxNames = 24

func usable(o *frame.Object) bool {
	return o.Usable&^msg.UsableNo != 0 || o.Flags&(msg.IsDoor|msg.IsPortal|msg.IsLifestone|msg.IsVendor) != 0
}

// worthNaming leaves out furniture, which is named only when it is pointed at.
func worthNaming(o *frame.Object) bool {
	return o.Flags&msg.IsDoor == 0 && (usable(o) || o.Flags&(msg.IsPlayer|msg.IsAttackable) != 0 || o.MotionTable != 0)
}

func distanceTo(now *frame.Snapshot, p world.Position) float32 {
	return p.In(now.Player.Cell.Landblock()).Sub(now.Player.Pos).Len()
}

// usableNear is the selected object if it is in sight of the player, or else the nearest that can be used.
func usableNear(now *frame.Snapshot, selected world.ObjectID) (nearest *frame.Object) {
	least := float32(reach)
	for i := range now.Entities.Objects {
		o := &now.Entities.Objects[i]
		if o.ID == now.Player.ID || o.Status != entity.Present {
			continue
		}
		distance := distanceTo(now, o.Position)
		if o.ID == selected && distance < nameRange {
			return o
		}
		if usable(o) && distance < least {
			nearest, least = o, distance
		}
	}
	return nearest
}

// sighted is an object that shows in the viewport.
type sighted struct {
	*frame.Object
	distance float32
	body     ui.Rect // roughly, on the screen
}

// sightedObjects lists those near enough to be named, nearest first.
func (v *viewport) sightedObjects(now *frame.Snapshot, view *panels.Viewport) (list []sighted) {
	eye := view.Eye()
	for i := range view.Scene.Figures {
		figure := &view.Scene.Figures[i]
		distance := distanceTo(now, figure.Position)
		if distance > nameRange || figure.ID == now.Player.ID || figure.Model == nil {
			continue
		}
		o := now.Entities.Find(figure.ID)
		if o == nil || o.Flags&msg.IsUIHidden != 0 || !inSight(view.Scene.Flood, figure) {
			continue
		}
		bounds, block := figure.Model.Bounds, figure.Position.Cell.Landblock()
		middle := bounds.Center().Scale(figure.Scale).Flat()
		foot, footShows := v.project(eye, block, figure.Position.ToOuter(middle.Add(world.V(0, 0, bounds.Min.Z*figure.Scale))))
		head, headShows := v.project(eye, block, figure.Position.ToOuter(middle.Add(world.V(0, 0, bounds.Max.Z*figure.Scale))))
		if footShows && headShows {
			extent := bounds.Max.Sub(bounds.Min)
			half := max((foot.Y-head.Y)*min(max(extent.X, extent.Y)/max(extent.Z, 0.01), 2)/2, ui.Px(8))
			list = append(list, sighted{o, distance, ui.Rect{Min: ui.V(head.X-half, head.Y), Max: ui.V(head.X+half, max(foot.Y, head.Y+ui.Px(8)))}})
		}
	}
	slices.SortFunc(list, func(a, b sighted) int { return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.ID, b.ID)) })
	return list
}

// inSight reports whether the middle of a figure lies in a window through which its cell is seen.
func inSight(flood *vis.Result, figure *land.Figure) bool {
	at := figure.Position
	middle := at.ToOuter(figure.Model.Bounds.Center().Scale(figure.Scale)).Add(at.Cell.Landblock().OriginIn(flood.Camera.Cell.Landblock()))
	var frustum vis.Frustum
	through := func(windows []vis.Window) bool {
		frustum.Set(flood.Camera, windows)
		return frustum.Sphere(world.Sphere{Center: middle, Radius: 0.1})
	}
	if !at.Cell.Indoors() {
		return through(flood.Outside)
	}
	for view := range flood.Views {
		if visit := view.Find(at.Cell); visit != nil && through(visit.Windows) {
			return true
		}
	}
	return false
}

// drawObjects names the things nearby. A click selects one, and a double click uses it.
func (b *bench) drawObjects() {
	v, c := &b.view, &b.context
	var pointed *sighted
	var tags []ui.Rect
	pointer := imgui.MousePos()
	for _, o := range v.sightedObjects(c.Now, &c.Viewport) {
		at := ui.V(o.body.Centre().X, max(o.body.Min.Y-ui.Px(6), v.area.Min.Y+ui.Px(24)))
		tag := tagArea(at, o.Name)
		free := len(tags) < maxNames && !slices.ContainsFunc(tags, func(other ui.Rect) bool { return overlap(tag, other) })
		shown := o.ID == c.Selected.Object || v.names && free && worthNaming(o.Object)
		color, opacity := ui.Ink, min((nameRange-o.distance)/nameFade, 1)
		if pointed == nil && v.hovered && (o.body.Contains(pointer) || shown && tag.Contains(pointer)) {
			pointed, shown, color, opacity = &o, true, ui.White, 1
		}
		if o.ID == c.Selected.Object {
			color, opacity = ui.Accent, 1
		}
		if shown && o.Name != "" {
			paintTag(at, color, opacity, o.Name)
			tags = append(tags, tag)
		}
	}
	switch twice := imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft); {
	case v.click == nil:
	case twice && pointed != nil:
		c.Runf("use %v", pointed.ID)
	case twice:
		c.Run("interact")
	case pointed != nil:
		c.Runf("select object %v", pointed.ID)
	case c.Selected.Object != 0:
		c.Run("select object 0")
	}
}

func overlap(a, b ui.Rect) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
