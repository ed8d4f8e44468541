package shell

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/app/sight"
	"portalscope/net/msg"
	"portalscope/panels"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Distances from the player, in metres.
const (
	reach     = 10 // within which the nearest thing is used
	nameRange = 28
	nameFade  = 6 // the last part of nameRange
)

// These keep a crowd readable.
const (
	maxNames    = 24
	longestName = 48 // characters
)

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

func (v *viewport) interact(s *script.Session) (script.Wait, error) {
	if s.Host.Latest().Target.ID != 0 {
		return v.give(s, "use")
	}
	target := usableNear(s.Host.Latest(), v.Selected.Object)
	if target == nil {
		return nil, fmt.Errorf("there is nothing to use within %d m", reach)
	}
	return v.give(s, "use %v", target.ID)
}

// sighted is an object that shows in the viewport.
type sighted struct {
	*frame.Object
	figure   *land.Figure
	distance float32
	body     ui.Rect // roughly, on the screen
}

// sightedObjects lists those near enough to be named and the selected one, nearest first.
func (v *viewport) sightedObjects(now *frame.Snapshot, view *panels.Viewport, selected world.ObjectID) (list []sighted) {
	eye := view.Eye()
	for i := range view.Scene.Figures {
		figure := &view.Scene.Figures[i]
		distance := distanceTo(now, figure.Position)
		if distance > nameRange && figure.ID != selected || figure.ID == now.Player.ID || figure.Model == nil {
			continue
		}
		o := now.Entities.Find(figure.ID)
		if o == nil || o.Holder != 0 || o.Flags&msg.IsUIHidden != 0 || !inSight(view.Scene.Flood, figure) {
			continue
		}
		bounds := figure.Model.Bounds
		if o.Flags&msg.IsCorpse != 0 {
			bounds = posedBounds(figure)
		}
		if body, shows := v.bodyArea(eye, figure, bounds); shows {
			list = append(list, sighted{o, figure, distance, body})
		}
	}
	slices.SortFunc(list, func(a, b sighted) int { return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.ID, b.ID)) })
	return list
}

// bodyArea is roughly where a figure with some bounds is on the screen.
func (v *viewport) bodyArea(eye vis.Camera, figure *land.Figure, bounds world.Box) (body ui.Rect, shows bool) {
	block, middle := figure.Position.Cell.Landblock(), bounds.Center().Scale(figure.Scale).Flat()
	foot, footShows := v.project(eye, block, figure.Position.ToOuter(middle.Add(world.V(0, 0, bounds.Min.Z*figure.Scale))))
	head, headShows := v.project(eye, block, figure.Position.ToOuter(middle.Add(world.V(0, 0, bounds.Max.Z*figure.Scale))))
	extent := bounds.Max.Sub(bounds.Min)
	half := max((foot.Y-head.Y)*min(max(extent.X, extent.Y)/max(extent.Z, 0.01), 2)/2, ui.Px(8))
	return ui.Rect{Min: ui.V(head.X-half, head.Y), Max: ui.V(head.X+half, max(foot.Y, head.Y+ui.Px(8)))}, footShows && headShows
}

// posedBounds holds a figure as it lies. The living go by their bounds at rest, so that names do not bob.
func posedBounds(figure *land.Figure) world.Box {
	bounds := world.EmptyBox()
	for i, part := range figure.Model.Parts {
		if part.Mesh != nil {
			part.Frame = figure.Pose.Part(i, part.Frame)
			bounds = bounds.Grow(part.ToModel(part.Mesh.Bounds.Min)).Grow(part.ToModel(part.Mesh.Bounds.Max))
		}
	}
	if bounds.Empty() {
		return figure.Model.Bounds
	}
	return bounds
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

// drawObjects names the things nearby, and returns the one under the pointer.
func (v *viewport) drawObjects() (pointed world.ObjectID) {
	var tags []ui.Rect
	// The right button gives the pointer to the camera at once, and yet may turn out to be a click.
	visible := !v.looking || imgui.IsMouseClickedBool(imgui.MouseButtonRight)
	// Something that is dragged from the HUD points too.
	pointer, pointing := imgui.MousePos(), visible && imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	selected := cmp.Or(v.Now.Target.ID, v.Selected.Object)
	var own world.ObjectID
	if pointing && v.pointsAtOwnBody(pointer) {
		own = v.Now.Player.ID
	}
	// A click passes through the player's body, but an item dropped on it must not go to whoever stands beyond.
	if v.hud.Dragging() {
		pointed = own
	}
	for _, o := range v.sightedObjects(v.Now, &v.Viewport, selected) {
		at := ui.V(o.body.Centre().X, max(o.body.Min.Y-ui.Px(6), v.area.Min.Y+ui.Px(24)))
		name := ui.Shorten(v.nameOf(o.Object), longestName)
		tag := tagArea(at, name)
		free := len(tags) < maxNames && !slices.ContainsFunc(tags, tag.Overlaps)
		shown := v.names && free && worthNaming(o.Object)
		color, opacity := hud.TintIn(v.Now, o.Object), min((nameRange-o.distance)/nameFade, 1)
		under := pointed == 0 && pointing && (o.body.Contains(pointer) || shown && tag.Contains(pointer))
		if (shown || under) && v.Viewport.Scene.Observer == nil && sight.Walled(v.Now, v.Now.View.Camera.Position, o.figure) {
			shown, under = false, false
		}
		if under {
			pointed, shown, color, opacity = o.ID, true, color.Mix(ui.White, 0.6), 1
		}
		if o.ID == selected || o.ID == v.Selected.Object {
			shown, opacity = true, 1
			paintBrackets(o.body, color)
		}
		if shown && name != "" {
			paintTag(at, color, opacity, name)
			ui.NameArea("name "+name, tag)
			tags = append(tags, tag)
		}
	}
	if v.click != nil {
		v.clickOn(cmp.Or(pointed, pickFar(v.Now, v.Viewport.Eye(), *v.click), own))
	}
	return cmp.Or(pointed, own)
}

// nameOf is what the packs would call a thing. A recording may lack its description.
func (v *viewport) nameOf(o *frame.Object) string {
	if o.Weenie == nil {
		return o.Name
	}
	return v.host.Rules().NameOf(o.Weenie)
}

// pointsAtOwnBody is false while the eye is in that body, which would otherwise fill the picture.
func (v *viewport) pointsAtOwnBody(pointer imgui.Vec2) bool {
	const nearest = 0.8 // metres, in plan
	eye := v.Viewport.Eye()
	figure := slice.Pointer(v.Viewport.Scene.Figures, func(f land.Figure) bool { return f.ID == v.Now.Player.ID && f.Model != nil })
	if figure == nil || figure.Position.In(eye.Cell.Landblock()).Sub(eye.Origin).Flat().Len() < nearest {
		return false
	}
	body, shows := v.bodyArea(eye, figure, figure.Model.Bounds)
	ui.NameArea("own body", body)
	return shows && body.Contains(pointer)
}

// pickFar finds an object that is too far off to be named.
func pickFar(now *frame.Snapshot, eye vis.Camera, at vis.Point) world.ObjectID {
	hit, _ := sight.Pick(now, eye, at)
	if o := now.Entities.Find(hit.Object); o == nil || o.ID == now.Player.ID || o.Holder != 0 || o.Flags&msg.IsUIHidden != 0 {
		return 0
	}
	return hit.Object
}

// clickOn selects an object, or with 0 none. A double click uses it, or attacks a monster.
func (v *viewport) clickOn(id world.ObjectID) {
	if id != v.Selected.Object && !v.Bare {
		v.Runf("select object %v", id)
	}
	// Looking into a paused frame or a recording must not give the game an order.
	if v.host.Paused() || v.host.Replaying() {
		return
	}
	target := &v.Now.Target
	switch twice := imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft); {
	case id == 0 && (target.ID != 0 || v.Now.Cursor.ID != 0):
		v.Run("target none")
	case id == 0:
	case !twice:
		v.Runf("target %v", id)
	case id == v.Now.Player.ID:
		v.Run("hud equipment")
	case id == target.ID && target.Attackable && v.Now.Entities.Find(id).Flags&msg.IsPlayer == 0:
		v.Run(hud.StrikeLine(v.Now))
	default:
		v.Runf("use %v", id)
	}
}

// paintBrackets marks the corners of the selection.
func paintBrackets(body ui.Rect, color ui.Color) {
	r, list := body.Inset(-ui.Px(3)), imgui.WindowDrawList()
	arm := min(ui.Px(10), r.Width()/3, r.Height()/3)
	for _, x := range [][2]float32{{r.Min.X, arm}, {r.Max.X, -arm}} {
		for _, y := range [][2]float32{{r.Min.Y, arm}, {r.Max.Y, -arm}} {
			list.PathLineTo(ui.V(x[0]+x[1], y[0]))
			list.PathLineTo(ui.V(x[0], y[0]))
			list.PathLineTo(ui.V(x[0], y[0]+y[1]))
			list.PathStrokeV(color.Alpha(0.9).U32(), 0, ui.Px(2))
		}
	}
}
