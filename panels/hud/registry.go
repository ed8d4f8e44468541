package hud

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// kind is a pane as its file registers it. Only Name and New are needed.
type kind struct {
	Name  string // in lower case
	New   func() view
	Order int // among the buttons, the pages, and panes that open together
	Place place

	Pages       []Page // several are the tabs of a tabbed view
	Button      string // the title of its button in the corner, which shows Glyph
	Glyph       glyph
	SettingsTab string // the title of a tab of the settings window that shows it

	// Subject is for a pane that the game opens: it shows while this gives an object, and closing it gives "shut Name".
	Subject         func(*frame.Snapshot) world.ObjectID
	BringsInventory bool
}

// place is where a pane opens.
type place uint8

const (
	onLeft place = iota
	onRight
	inMiddle
)

// Page is something that the word hud opens.
type Page struct {
	Name string
	Keys string // its usual ones, with spaces between them
	Help string // for the list of keys
}

// view is a pane's own state, and what is inside its frame.
type view interface {
	// measure comes before draw. The height, in pixels, is what the content would like: a small window gives it less.
	measure(h *HUD) (title string, size imgui.Vec2)
	draw(h *HUD, r ui.Rect)
}

// tabbed is a view with a tab for each of its pages.
type tabbed interface{ frontTab() *int }

// receiver is a view that takes what is dropped on its button, or on its subject in the world.
type receiver interface{ receive(h *HUD) }

// refuser is a receiver that does not take everything. Its refusal is a sentence, or empty if it takes what is being dragged.
type refuser interface{ refusal(h *HUD) string }

// forgetter is a view with state that belongs to one character, and goes when that leaves the world.
type forgetter interface{ forget() }

var registry []kind

// register is called from the init function of each pane's file.
func register(k kind) {
	registry = append(registry, k)
	slices.SortStableFunc(registry, func(a, b kind) int { return cmp.Compare(a.Order, b.Order) })
}

// Pages lists the pages of every pane.
func Pages() []Page {
	return slice.FlatMap(registry, func(k kind) []Page { return k.Pages })
}

// SettingsTabs lists the titles of the panes that belong in a settings window.
func SettingsTabs() (titles []string) {
	for _, k := range registry {
		if k.SettingsTab != "" {
			titles = append(titles, k.SettingsTab)
		}
	}
	return titles
}
