package shell

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/script"
	"portalscope/layouts"
)

// A bug file carries the docks as a line of the word arrange. It never carries ImGui's own
// text, which can crash the program, and a file is a stranger's.

// dockLeaf is a dock's panels, in the order of their tabs.
type dockLeaf []string

// dockTree is ImGui's docks, as far as they hold the windows that are open.
type dockTree struct {
	leaves map[imgui.ID]dockLeaf
	docks  []layouts.Dock
}

// first is the window that stands for a node: the Viewport if it is in there. It is empty if none is.
func (t *dockTree) first(node *imgui.DockNode) string {
	children := node.ChildNodes()
	if children[0].CData == nil {
		if leaf := t.leaves[node.ID()]; len(leaf) > 0 {
			return leaf[0]
		}
		return ""
	}
	a, b := t.first(children[0]), t.first(children[1])
	if b == layouts.Viewport {
		return b
	}
	return cmp.Or(a, b)
}

// cut lists the docks that divide a node, each before those that divide its parts.
func (t *dockTree) cut(node *imgui.DockNode) {
	children := node.ChildNodes()
	if children[0].CData == nil {
		return
	}
	stays, goes, sides := 0, 1, [2]layouts.Side{layouts.Left, layouts.Right}
	if t.first(children[1]) == t.first(node) {
		stays, goes = 1, 0
	}
	share := children[goes].Size().X / max(node.Size().X, 1)
	if node.SplitAxis() == imgui.AxisY {
		share, sides = children[goes].Size().Y/max(node.Size().Y, 1), [2]layouts.Side{layouts.Top, layouts.Bottom}
	}
	if name := t.first(children[goes]); name != "" {
		panels := t.leaves[imgui.InternalFindWindowByName(name).DockId()]
		t.docks = append(t.docks, layouts.Dock{Beside: t.first(node), Side: sides[goes], Share: min(max(share, 0.02), 0.98), Panels: panels})
	}
	t.cut(children[stays])
	t.cut(children[goes])
}

// lines bring back the docks, the tabs in front and the floating panels. A bare layout has none.
func (d *docks) lines() []string {
	root := imgui.InternalDockBuilderGetNode(d.space)
	if d.bare || d.space == 0 || root.CData == nil {
		return nil
	}
	windows := map[string]*imgui.Window{layouts.Viewport: imgui.InternalFindWindowByName(layouts.Viewport)}
	names := []string{layouts.Viewport}
	for _, w := range d.windows {
		if window := imgui.InternalFindWindowByName(w.name); w.open && window.CData != nil {
			windows[w.name], names = window, append(names, w.name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(windows[a].DockOrder(), windows[b].DockOrder()) })
	tree := dockTree{leaves: map[imgui.ID]dockLeaf{}}
	for _, name := range names {
		id := windows[name].DockId()
		tree.leaves[id] = append(tree.leaves[id], name)
	}
	tree.cut(root)

	lines := []string{"arrange " + layouts.Layout{Docks: tree.docks}.Line()}
	for _, w := range d.windows {
		leads := slices.ContainsFunc(tree.docks, func(dock layouts.Dock) bool { return dock.Panels[0] == w.name })
		if w.visible && !leads {
			lines = append(lines, "panel "+w.name)
		}
	}
	return lines
}

func (d *docks) parseArrange(line string) (script.Action, error) {
	layout, err := layouts.ParseLine(line)
	return atOnce(func() {
		delete(d.unsaved, layout.Name)
		d.choose(layout)
	}), err
}
