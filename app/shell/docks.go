package shell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/plaintext"
	"portalscope/app/script"
	"portalscope/layouts"
	"portalscope/panels/ui"
)

// settleFrames is how long ImGui takes to size its docks and tables after a change.
const settleFrames = 3

// docks is the dock space: which windows are open, and where.
//
// Until the user rearranges it, a layout is not saved, and follows the window's size.
type docks struct {
	*shared
	windows   []*dockWindow
	layout    layouts.Layout
	workbench layouts.Layout            // the last that was not bare
	store     *layouts.Store            // nil writes nothing
	unsaved   map[string]*layouts.Saved // changes that last only for this run, by layout

	bare      bool       // what is on the screen, which is the layout from the frame after it is chosen
	switching bool       // the layout is still to be restored
	builtFor  imgui.Vec2 // the size for which the built-in docks were cut; zero if they were not
	changed   bool       // by the user
	written   string     // the arrangement when it was last saved
	atPress   string     // and when a mouse button last went down
	raise     []string   // windows to bring to the front, one a frame
	age       int        // frames since the last change
	class     *imgui.WindowClass
	space     imgui.ID // of the dock space, once it has been drawn
}

type dockWindow struct {
	name, help string
	draw       func()
	open       bool
	visible    bool // in the last frame
}

func (d *docks) add(name, help string, draw func()) {
	d.windows = append(d.windows, &dockWindow{name: name, help: help, draw: draw})
}

// find takes a name in any letter case, with spaces, hyphens or underscores.
func (d *docks) find(name string) (*dockWindow, error) {
	var names []string
	for _, w := range d.windows {
		if strings.EqualFold(w.name, strings.NewReplacer("_", " ", "-", " ").Replace(name)) {
			return w, nil
		}
		names = append(names, w.name)
	}
	if hint := plaintext.Suggest(name, names); hint != "" {
		return nil, fmt.Errorf("there is no panel %.40q%s", name, hint)
	}
	return nil, fmt.Errorf("there is no panel %.40q: choose one of %s", name, strings.Join(names, ", "))
}

// choose changes the layout from the next frame.
func (d *docks) choose(layout layouts.Layout) {
	d.save()
	d.layout, d.switching, d.changed, d.raise, d.age = layout, true, false, nil, 0
	if !layout.Bare {
		d.workbench = layout
	} else if d.workbench.Name == "" && len(d.workbench.Docks) == 0 {
		d.workbench, _ = layouts.Find(layouts.Default)
	}
}

func (d *docks) toggleBare() {
	if d.layout.Bare {
		d.choose(d.workbench)
	} else if bare, err := layouts.Find(layouts.Player); err == nil {
		d.choose(bare)
	}
}

// stores reports whether changes to this layout outlast the run. Those to a bug file's, which has no name, do not.
func (d *docks) stores() bool { return d.store != nil && d.layout.Name != "" }

func (d *docks) reset() error {
	d.changed, d.written = false, ""
	d.choose(d.layout)
	delete(d.unsaved, d.layout.Name)
	if !d.stores() {
		return nil
	}
	return d.store.Reset(d.layout.Name)
}

// show opens a window and brings it to the front, leaving a bare layout if need be.
func (d *docks) show(w *dockWindow) {
	if d.layout.Bare {
		d.choose(d.workbench)
	}
	d.raise, d.age = append(d.raise, w.name), 0
}

func (d *docks) hide(w *dockWindow) { w.open, d.changed, d.age = false, true, 0 }

func (d *docks) settled() bool { return d.age >= settleFrames && len(d.raise) == 0 }

// restore loads the user's version of a newly chosen layout. ImGui takes it only between frames.
func (d *docks) restore() {
	d.age++
	if !d.switching {
		return
	}
	d.switching, d.builtFor, d.bare = false, imgui.Vec2{}, d.layout.Bare
	d.atPress = "" // the click that led here did not rearrange anything
	if d.bare {
		return
	}
	saved := d.unsaved[d.layout.Name]
	if d.stores() {
		var err error
		if saved, err = d.store.Load(d.layout.Name); err != nil {
			d.news.warn(err.Error())
		}
	}
	imgui.InternalClearIniSettings()
	open := d.layout.Panels()
	if d.changed = saved != nil; d.changed {
		imgui.LoadIniSettingsFromMemory(saved.ImGui)
		open = saved.Open
	}
	for _, w := range d.windows {
		w.open = slices.Contains(open, w.name)
	}
	// Tabs stand in the order in which their windows are first drawn.
	order := d.layout.Panels()
	slices.SortStableFunc(d.windows, func(a, b *dockWindow) int {
		return cmp.Compare(uint(slices.Index(order, a.name)), uint(slices.Index(order, b.name)))
	})
}

func (d *docks) arrangement() layouts.Saved {
	saved := layouts.Saved{ImGui: imgui.SaveIniSettingsToMemory()}
	for _, w := range d.windows {
		if w.open {
			saved.Open = append(saved.Open, w.name)
		}
	}
	return saved
}

func (d *docks) save() {
	if !d.changed || d.switching || d.layout.Bare {
		return
	}
	saved := d.arrangement()
	d.unsaved[d.layout.Name] = &saved
	if text := fmt.Sprint(d.layout.Name, saved); d.stores() && text != d.written {
		d.written = text
		if err := d.store.Save(d.layout.Name, saved); err != nil {
			d.news.warn(fmt.Sprintf("The layout was not saved: %v", err))
			d.store = nil
		}
	}
}

// noticeChanges tells the user's rearranging, which takes the mouse, from a resized window.
func (d *docks) noticeChanges() {
	switch io := imgui.CurrentIO(); {
	case d.changed:
		if io.WantSaveIniSettings() {
			d.save()
			io.SetWantSaveIniSettings(false)
		}
	case d.switching || len(d.raise) > 0:
		d.atPress = ""
	case imgui.IsMouseClickedBool(imgui.MouseButtonLeft) && d.atPress == "":
		d.atPress = fmt.Sprint(d.arrangement())
	case d.atPress != "" && !imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsMouseReleased(imgui.MouseButtonLeft):
		d.changed, d.atPress = d.atPress != fmt.Sprint(d.arrangement()), ""
	}
}

func (d *docks) draw(viewport func()) {
	d.noticeChanges()
	space, screen := imgui.IDStr("dock space"), imgui.MainViewport()
	d.space = space
	if size := screen.WorkSize(); !d.changed && !d.switching && size != d.builtFor && size.X > 0 && size.Y > 0 {
		d.cut(space, size)
	}
	imgui.PushStyleColorU32(imgui.ColWindowBg, 0) // the panels cover it, and a software rasteriser would paint it all the same
	imgui.DockSpaceOverViewportV(space, screen, 0, &imgui.WindowClass{})
	imgui.PopStyleColor()
	d.raiseNext()

	// A window that is opened for the first time does not hide the last one exactly.
	docked, cascade := d.layout.Panels(), screen.WorkCenter()
	for _, w := range d.windows {
		if w.visible && !slices.Contains(docked, w.name) {
			cascade = cascade.Add(ui.V(ui.Px(26), ui.Px(26)))
		}
	}
	for _, w := range d.windows {
		if w.visible = false; !w.open {
			continue
		}
		imgui.SetNextWindowSizeV(ui.V(min(ui.Px(560), screen.WorkSize().X), min(ui.Px(560), screen.WorkSize().Y)), imgui.CondFirstUseEver)
		imgui.SetNextWindowPosV(cascade, imgui.CondFirstUseEver, ui.V(0.5, 0.5))
		if w.visible = imgui.BeginV(w.name, &w.open, plainWindow); w.visible {
			w.draw()
		}
		imgui.End()
	}

	// The viewport comes last, since the panels may have added to it.
	if d.class == nil {
		d.class = imgui.NewWindowClass()
		d.class.SetDockNodeFlagsOverrideSet(imgui.DockNodeFlags(imgui.DockNodeFlagsNoTabBar | imgui.DockNodeFlagsNoDockingOverMe))
	}
	imgui.SetNextWindowClass(d.class)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(0, 0))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	imgui.BeginV(layouts.Viewport, nil, plainWindow|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoBackground)
	imgui.PopStyleVarV(2)
	viewport()
	imgui.End()
}

// plainWindow leaves Tab to the game, where it opens chat.
const plainWindow = imgui.WindowFlagsNoCollapse | imgui.WindowFlagsNoNavInputs | imgui.WindowFlagsNoFocusOnAppearing

// raiseNext brings one window to the front. ImGui moves a tab forward only for the window that has the focus.
func (d *docks) raiseNext() {
	if len(d.raise) == 0 || d.switching || d.age < 2 {
		return
	}
	w, _ := d.find(d.raise[0])
	if w != nil && !w.open {
		w.open, d.changed, d.age = true, true, 0
		return
	}
	imgui.SetWindowFocusStr(d.raise[0])
	d.raise, d.age = d.raise[1:], 0
}

var directions = map[layouts.Side]imgui.Dir{
	layouts.Left: imgui.DirLeft, layouts.Right: imgui.DirRight, layouts.Top: imgui.DirUp, layouts.Bottom: imgui.DirDown,
}

// cut makes the built-in layout's docks.
func (d *docks) cut(space imgui.ID, size imgui.Vec2) {
	imgui.InternalDockBuilderRemoveNode(space)
	imgui.InternalDockBuilderAddNodeV(space, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(space, size)
	nodes := map[string]*imgui.ID{layouts.Viewport: new(space)}
	var fronts []string
	for _, dock := range d.layout.Docks {
		rest, part := nodes[dock.Beside], new(imgui.ID)
		imgui.InternalDockBuilderSplitNode(*rest, directions[dock.Side], dock.Share, part, rest)
		for _, name := range dock.Panels {
			nodes[name] = part
		}
		if len(dock.Panels) > 1 && !slices.Contains(d.raise, dock.Panels[0]) {
			fronts = append(fronts, dock.Panels[0])
		}
	}
	for _, name := range append(d.layout.Panels(), layouts.Viewport) {
		imgui.InternalDockBuilderDockWindow(name, *nodes[name])
	}
	imgui.InternalDockBuilderFinish(space)
	d.builtFor, d.raise, d.age, d.atPress = size, append(fronts, d.raise...), 0, ""
}

func (d *docks) parseLayout(name string) (script.Action, error) {
	if strings.EqualFold(name, "reset") {
		return func(*script.Session) (script.Wait, error) { return nil, d.reset() }, nil
	}
	layout, err := layouts.Find(name)
	return func(*script.Session) (script.Wait, error) {
		d.choose(layout)
		return nil, d.keep(home.KeyLayout, layout.Name)
	}, err
}

func (d *docks) parsePanel(do func(*dockWindow)) func(string) (script.Action, error) {
	return func(name string) (script.Action, error) {
		w, err := d.find(name)
		return func(*script.Session) (script.Wait, error) {
			do(w)
			return func(*frame.Snapshot) (bool, error) { return d.settled(), nil }, nil
		}, err
	}
}
