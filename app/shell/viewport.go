package shell

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/shell/internal/dialog"
	"portalscope/app/teleport"
	"portalscope/panels"
	"portalscope/panels/ui"
	"portalscope/render"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/land"
)

// viewport is the picture of the world, and the pointer over it.
type viewport struct {
	*shared
	following *following
	docks     *docks
	hud       *hudLayer
	shots     *screenshots

	picture *imgui.TextureRef // nil with no GL
	refusal error             // why the driver drew no picture
	area    ui.Rect           // as of the last frame
	hovered bool
	looking bool // the pointer steers the camera
	click   *vis.Point
	names   bool
	flood   vis.Flood
	curtain curtain
}

// pixels is the size of the picture. It is never zero, which would mean that there is no window.
func (v *viewport) pixels() frame.Size {
	scale := imgui.CurrentIO().DisplayFramebufferScale()
	return frame.Size{Width: max(int(v.area.Width()*scale.X), 1), Height: max(int(v.area.Height()*scale.Y), 1)}
}

var details = map[home.Detail]render.Detail{home.DetailOn: render.DetailOn, home.DetailOff: render.DetailOff}

// compose turns a snapshot into what the renderer takes.
func (v *viewport) compose(now *frame.Snapshot, library *land.Library, hands frame.Hands) panels.Viewport {
	view, settings := &now.View, &now.Settings
	sky := now.Sky(&library.Region().Calendar)
	scene := render.Scene{
		Camera: view.Camera, Flood: view.Flood, Resident: view.Blocks, Figures: view.Figures, Unseen: view.Unseen, Player: view.Player,
		LandRange: float32(max(settings.FarRadius, settings.NearRadius) * world.BlockSize),
		Clock:     now.Time, Cover: render.Cover(view.Cover),
		Day: sky.Day, TimeOfDay: sky.TimeOfDay, NoWeather: sky.NoWeather,
	}
	if v.host.Paused() || len(v.shots.asked) > 0 { // these show the frame as it is
		v.curtain = curtain{}
	} else {
		scene.Cover = v.curtain.over(scene.Cover, now.Time, v.Render.Lacking)
	}
	// A frame that was made for another size saw other things at its edges.
	if size := hands.Viewport; size.Width != scene.Camera.Width || size.Height != scene.Camera.Height {
		scene.Camera.Width, scene.Camera.Height = size.Width, size.Height
		if view.Flood != nil {
			scene.Flood = v.flood.Run(scene.Camera, view.Blocks, vis.Options{Root: view.Flood.Root, LookInRange: view.Flood.LookInRange})
		}
	}
	click := v.click
	v.click = nil
	return panels.Viewport{Scene: scene, Hands: hands, Click: click, Options: render.Options{
		Scale: float32(settings.RenderScale) / 100, Samples: settings.AntiAliasing, UploadBudget: settings.UploadBudget << 20,
		Brightness: float32(v.prefs.Brightness) / 100,
		Detail:     details[v.prefs.FineDetail],
	}}
}

func (v *viewport) toScreen(p vis.Point) imgui.Vec2 {
	return v.area.Centre().Add(ui.V(p.X*v.area.Width()/2, -p.Y*v.area.Height()/2))
}

// project finds a point of a landblock on the screen. It fails behind the eye.
func (v *viewport) project(eye vis.Camera, block world.LandblockID, at world.Vec3) (imgui.Vec2, bool) {
	p, ahead := eye.Project(at.Add(block.OriginIn(eye.Cell.Landblock())))
	return v.toScreen(p), ahead
}

// preparePointer is called before ImGui's frame begins.
func (v *viewport) preparePointer() {
	io := imgui.CurrentIO()
	// While it steers the camera it is hidden, and must not light up whatever it wanders over.
	if io.SetConfigFlags(io.ConfigFlags() &^ imgui.ConfigFlagsNoMouse); v.looking {
		io.SetConfigFlags(io.ConfigFlags() | imgui.ConfigFlagsNoMouse)
	}
	// A press and a release take a frame each, so on slow frames a double click takes longer.
	const doubleClick, framesForTwo = 0.3, 3.5
	io.SetMouseDoubleClickTime(max(doubleClick, framesForTwo*min(io.DeltaTime(), longestLook)))
}

func (v *viewport) draw() {
	room := imgui.ContentRegionAvail()
	if area := ui.RectAt(imgui.CursorScreenPos(), ui.V(max(room.X, 1), max(room.Y, 1))); area != v.area {
		v.area, v.docks.age = area, min(v.docks.age, 1)
	}
	if v.picture != nil {
		imgui.WindowDrawList().AddImageV(*v.picture, v.area.Min, v.area.Max, ui.V(0, 1), ui.V(1, 0), ui.White.U32())
	}
	v.hovered = ui.Sense("world", v.area).Hovered && !v.looking
	ui.Name("world")
	if v.hovered && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		offset := imgui.MousePos().Sub(v.area.Centre())
		v.click = &vis.Point{X: 2 * offset.X / v.area.Width(), Y: -2 * offset.Y / v.area.Height()}
	}

	var pointed world.ObjectID
	if cover := v.Viewport.Scene.Cover; !cover.Tunnel && cover.Fade < 1 && v.Viewport.Scene.Flood != nil {
		v.drawMarks()
		pointed = v.drawObjects()
	}
	v.hud.draw(v.area, pointed)
	// The HUD has the top and the foot of the picture.
	free := v.area
	if v.Now.Target.ID != 0 {
		free.Min.Y += ui.Px(92)
	}
	if v.hud.isWhole() && v.Now.Login.Stage == frame.InWorld {
		free.Max.Y -= ui.Px(116)
	}
	v.drawStatus(free)
	v.drawIncomplete(free)
	v.news.toasts.draw(free)
}

// drawMarks paints what the panels have asked for.
func (v *viewport) drawMarks() {
	marks := &v.Viewport
	eye := marks.Eye()
	for _, label := range marks.Labels {
		if at, ok := v.project(eye, label.Block, label.At); ok && v.area.Contains(at) {
			paintTag(at, label.Color, 1, label.Text)
		}
	}
}

// tagArea is where a tag stands: centred above a point.
func tagArea(at imgui.Vec2, text string) ui.Rect {
	size := ui.Measure(text).Add(ui.V(ui.Px(10), ui.Px(4)))
	return ui.RectAt(ui.V(float32(int(at.X-size.X/2)), float32(int(at.Y-size.Y))), size)
}

// paintTag writes a text on a dark plate, so that it can be read over any picture.
func paintTag(at imgui.Vec2, color ui.Color, opacity float32, text string) {
	area := tagArea(at, text)
	ui.Fill(area, ui.Ground.Alpha(0.66*opacity), 4)
	ui.Paint(area.Min.Add(ui.V(ui.Px(5), ui.Px(2))), color.Alpha(opacity), text)
}

// worthExplaining is how long a hold lasts before the viewport says what it waits for.
const worthExplaining = time.Second

// drawStatus says why the picture is not moving.
func (v *viewport) drawStatus(free ui.Rect) {
	area, now := v.area, v.Now
	foot := ui.V(free.Centre().X, free.Max.Y-ui.Px(14))
	switch t := &now.Teleport; {
	case v.refusal != nil:
		text := fmt.Sprintf("There is no picture: %v. Try a smaller window or a lower render_scale.", v.refusal)
		paintCard(free.Centre(), ui.V(0.5, 0.5), area, ui.Bad, 1, text)
	case v.host.Paused():
		text := fmt.Sprintf("Paused on frame %d", now.Frame)
		if behind := v.host.Latest().Frame - now.Frame; behind > 0 {
			text += fmt.Sprintf(", %d before the newest", behind)
		}
		if v.host.Live() {
			text += ". Play goes on."
		}
		if v.playing() {
			text = strings.TrimSuffix(text, ".") + ". " + cmp.Or(v.keyFor("dismiss"), `"resume"`) + " returns to the game."
		}
		paintTag(foot, ui.Warn, 1, text)
		imgui.WindowDrawList().AddRectV(area.Min, area.Max, ui.Warn.Alpha(0.8).U32(), 0, 0, ui.Px(2))
	case v.following.awaited() != "":
		paintCard(free.Centre(), ui.V(0.5, 0.5), area, ui.Accent, 1, v.following.awaited())
	case t.Remaining > 0 && teleport.Deadline-t.Remaining > worthExplaining:
		paintCard(foot, ui.V(0.5, 1), area, ui.Warn, 1, t.Sentence)
	case now.Login.Stage != frame.InWorld && now.Login.Stage != frame.Offline:
		paintTag(foot, ui.Ink, 1, now.Login.Status)
	case v.Viewport.Scene.Observer != nil || now.Viewer.Frozen:
		text := "The viewer is frozen."
		if !now.Viewer.Frozen {
			text = "This is the second camera."
		}
		paintTag(foot, ui.Violet, 1, text+" "+cmp.Or(v.keyFor("fly"), `"fly off"`)+" returns.")
	}
}

// drawIncomplete warns that what is missing from a past frame's picture may only be on its way.
func (v *viewport) drawIncomplete(free ui.Rect) {
	lookingBack := v.host.Paused() || v.host.Replaying()
	willSettle := len(v.shots.asked) > 0 && !v.masked() // a screenshot waits for the whole picture
	if v.Render.Pending == 0 || !lookingBack || willSettle || v.Viewport.Scene.Cover.Tunnel {
		return
	}
	text := "The picture is incomplete: " + ui.Count(v.Render.Pending, "model") + " still loading"
	at := ui.V(free.Centre().X, free.Max.Y-ui.Px(40))
	paintTag(at, ui.Accent, 1, text)
	ui.NameArea(text, tagArea(at, text))
}

// drawBare is the player's layout: the world under the HUD.
func (v *viewport) drawBare() {
	ui.Overlay("World", dialog.WholeWindow(), imgui.WindowFlagsNoBringToFrontOnFocus, v.draw)
}
