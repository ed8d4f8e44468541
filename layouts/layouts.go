// Package layouts owns the arrangements of the workbench's windows: those that are
// built in, one TOML file each, and the file that keeps a user's changes to one.
package layouts

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"portalscope/world/kit/slice"
)

// Default is the layout that the workbench opens in, and Player the one that hides it.
const (
	Default = "teleport"
	Player  = "player"
)

// Viewport is the window that every layout starts from: it has whatever the docks leave.
const Viewport = "Viewport"

// Layout is a built-in arrangement.
type Layout struct {
	Name  string `toml:"-"` // its file's
	Help  string `toml:"help"`
	Bare  bool   `toml:"bare"` // the world fills the window, with no menus or panels
	Docks []Dock `toml:"dock"` // in the order in which they are cut
}

// Dock is an area that is cut from the side of an earlier one.
type Dock struct {
	Beside string   `toml:"beside"` // the Viewport, or a panel of an earlier dock
	Side   Side     `toml:"side"`
	Share  float32  `toml:"share"`  // of the area that it is cut from
	Panels []string `toml:"panels"` // its tabs; the first is in front
}

// Side is where a dock is cut.
type Side string

// The sides.
const (
	Left   Side = "left"
	Right  Side = "right"
	Top    Side = "top"
	Bottom Side = "bottom"
)

//go:embed *.toml
var files embed.FS

// A built-in file that is wrong is a mistake in the program, which any test of it meets.
var builtIn = sync.OnceValue(func() (all []Layout) {
	entries, _ := files.ReadDir(".")
	for _, entry := range entries {
		data, _ := files.ReadFile(entry.Name())
		layout, err := parse(strings.TrimSuffix(entry.Name(), ".toml"), data)
		if err != nil {
			panic(fmt.Sprintf("layouts/%s: %v", entry.Name(), err))
		}
		all = append(all, layout)
	}
	return all
})

// All lists the built-in layouts by name.
func All() []Layout { return slices.Clone(builtIn()) }

// Find returns a built-in layout, or says which there are.
func Find(name string) (Layout, error) {
	if layout, ok := slice.Find(builtIn(), func(l Layout) bool { return strings.EqualFold(l.Name, name) }); ok {
		return layout, nil
	}
	names := slice.Map(builtIn(), func(l Layout) string { return l.Name })
	return Layout{}, fmt.Errorf("there is no layout %.40q: choose one of %s", name, strings.Join(names, ", "))
}

// Panels lists the panels that the layout opens, in order.
func (l Layout) Panels() []string {
	return slice.FlatMap(l.Docks, func(dock Dock) []string { return dock.Panels })
}

func parse(name string, data []byte) (Layout, error) {
	layout := Layout{Name: name}
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&layout); err != nil {
		return Layout{}, err
	}
	return layout, layout.check()
}

func (l Layout) check() error {
	placed := []string{Viewport}
	for i, dock := range l.Docks {
		if err := dock.check(placed); err != nil {
			return fmt.Errorf("dock %d: %w", i+1, err)
		}
		placed = append(placed, dock.Panels...)
	}
	return nil
}

func (d Dock) check(placed []string) error {
	switch {
	case !slices.Contains(placed, d.Beside):
		return fmt.Errorf("%q has no place yet", d.Beside)
	case !slices.Contains([]Side{Left, Right, Top, Bottom}, d.Side):
		return fmt.Errorf("%q is not a side", d.Side)
	case !(d.Share > 0 && d.Share < 1):
		return fmt.Errorf("the share %v is not between 0 and 1", d.Share)
	case len(d.Panels) == 0:
		return errors.New("it has no panels")
	}
	for _, name := range d.Panels {
		if slices.Contains(placed, name) {
			return fmt.Errorf("%q already has a place", name)
		}
	}
	return nil
}
