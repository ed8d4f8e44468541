package vis

import (
	"fmt"

	"portalscope/world"
)

// Result is everything that one frame's floods found, as plain data.
//
// It can be painted back to front: the landscape, within Outside; each of LookIns, after
// punching its Opening to far depth; and, when the root is a room, a depth clear,
// the Exits of Inside at their true depth, and the rooms of Inside. Package render
// draws the rooms of Inside first instead, and masks the outdoors with a stencil.
type Result struct {
	Camera Camera       `json:"camera"`
	Root   world.CellID `json:"root"` // the viewer cell, unless Options.Root replaced it

	// Inside is the flood from the root. It has no rooms when the root is outdoors or not loaded.
	Inside View `json:"inside"`
	// Outside is where sky and landscape show: the whole screen from outdoors, else through the exits.
	Outside []Window `json:"outside"`
	// LookIns are the floods through buildings' doors and windows, far to near.
	LookIns []View `json:"look_ins"`
	// Street has a test for each opening of the buildings within range, when any landscape shows.
	Street []Test `json:"street"`

	LookInRange float32 `json:"look_in_range"` // the distance in use, in metres
	Stats       Stats   `json:"stats"`
}

// Stats sums up all of a frame's floods.
type Stats struct {
	Cells      int `json:"cells"`       // distinct rooms
	Visited    int `json:"visited"`     // times that a room's portals were gone through; a late window adds one
	Drawn      int `json:"drawn"`       // distinct rooms that have something to draw
	BlockCells int `json:"block_cells"` // rooms in the root's landblock
	Tested     int `json:"tested"`      // portals
	Rejected   int `json:"rejected"`
	Windows    int `json:"windows"`
	Depth      int `json:"depth"`   // portals on the longest path
	Widened    int `json:"widened"` // rooms that reached the limit of windows and got the flood's whole view
}

// View is one flood.
type View struct {
	// Opening is the door or window that a look-in starts from.
	Opening Opening `json:"opening"`
	// Rooms is in draw order: each comes before the rooms it is seen through, and the first room last.
	Rooms []Visit `json:"rooms"`
	// Exits are the openings to the outdoors that show. Those of a look-in add nothing to Result.Outside.
	Exits []Opening `json:"exits"`
}

// Opening is a portal between a room and the outdoors.
type Opening struct {
	Room     world.CellID `json:"room"`     // the room on its inner side
	Building int          `json:"building"` // for a look-in, the index in the Buildings of Room's landblock
	Portal   int          `json:"portal"`   // the index in the building's portals for a look-in, else in the room's
	Polygon  []world.Vec3 `json:"polygon"`  // in viewer space, unclipped
	Windows  []Window     `json:"windows"`  // the part of it that shows
}

// Visit is a room that a flood reached.
type Visit struct {
	Cell    world.CellID `json:"cell"`
	Parent  world.CellID `json:"parent"`  // the room it was first seen from; 0 for a flood's first room
	Portal  int          `json:"portal"`  // the index of the parent's portal that led here
	Depth   int          `json:"depth"`   // portals between it and the eye
	Windows []Window     `json:"windows"` // what stands in the room shows through any of these
	Tests   []Test       `json:"tests"`   // one for each of its portals, in order
}

// Test is what became of one portal.
type Test struct {
	From     world.CellID `json:"from"`     // a room, or the land cell of a building
	To       world.CellID `json:"to"`       // 0 for the outdoors
	Building int          `json:"building"` // the index in its landblock, when From is a land cell
	Portal   int          `json:"portal"`   // the index in the room's or building's portals
	Verdict  Verdict      `json:"verdict"`
}

// Verdict says whether the flood went through a portal, or why not.
type Verdict uint8

// The verdicts.
const (
	ClippedAway Verdict = iota // none of it lies in the windows of its room
	Passed
	Entry     // the flood came in by it
	FacesAway // the eye is on its far side
	NotListed // the room beyond is not on the visible list that bounds the flood
	NotLoaded // the room beyond is missing or unreadable
	NoPolygon // its record names no usable polygon
	Hidden    // a building stands in front of all of it
)

var verdictNames = [...]string{
	ClippedAway: "clipped away", Passed: "passed", Entry: "way in", FacesAway: "faces away",
	NotListed: "not on the visible list", NotLoaded: "not loaded", NoPolygon: "no polygon", Hidden: "behind a building",
}

func (v Verdict) String() string {
	if int(v) < len(verdictNames) {
		return verdictNames[v]
	}
	return fmt.Sprintf("verdict %d", uint8(v))
}

// MarshalText writes the verdict in words.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (v *Verdict) UnmarshalText(text []byte) error {
	for i, name := range verdictNames {
		if name == string(text) {
			*v = Verdict(i)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a portal verdict", text)
}

// Views yields every flood in draw order: the look-ins, then Inside if it has rooms.
func (r *Result) Views(yield func(*View) bool) {
	for i := range r.LookIns {
		if !yield(&r.LookIns[i]) {
			return
		}
	}
	if len(r.Inside.Rooms) > 0 {
		yield(&r.Inside)
	}
}

// Find returns the flood's visit to a room, or nil.
func (v *View) Find(cell world.CellID) *Visit {
	for i := range v.Rooms {
		if v.Rooms[i].Cell == cell {
			return &v.Rooms[i]
		}
	}
	return nil
}

// Void reports whether the place that the eye is in goes undrawn, which leaves a hole in the picture.
func (r *Result) Void() bool {
	if r.Camera.Cell.Outdoors() {
		return r.Root.Indoors()
	}
	return !r.Reached(r.Camera.Cell)
}

// Reached reports whether any flood reached the room.
func (r *Result) Reached(cell world.CellID) bool {
	for v := range r.Views {
		if v.Find(cell) != nil {
			return true
		}
	}
	return false
}
