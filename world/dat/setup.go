package dat

import "portalscope/world"

// Setup is a model made of several GfxObjs, with its collision shape.
type Setup struct {
	ID               ID
	Flags            SetupFlags
	Parts            []ID
	Parents          []int32      // one for each part (-1 for none), or nil
	Scales           []world.Vec3 // one for each part, or nil
	HoldingLocations []Attachment // where a held object goes
	ConnectionPoints []Attachment
	Placements       []Placement
	CylSpheres       []CylSphere
	Spheres          []world.Sphere
	Height, Radius   float32
	StepUp, StepDown float32
	SortingSphere    world.Sphere
	SelectionSphere  world.Sphere
	Lights           []Light

	DefaultAnimation   ID
	DefaultScript      ID
	DefaultMotionTable ID
	DefaultSoundTable  ID
	DefaultScriptTable ID
}

// SetupFlags describe a Setup.
type SetupFlags uint32

// The flags of a Setup.
const (
	SetupHasParents    SetupFlags = 0x1
	SetupHasScales     SetupFlags = 0x2
	SetupFreeHeading   SetupFlags = 0x4
	SetupHasPhysicsBSP SetupFlags = 0x8
)

// Attachment is a place on a part.
type Attachment struct {
	Key   uint32
	Part  int32
	Frame world.Frame
}

// Placement is a named still pose.
type Placement struct {
	Key PlacementKey
	Pose
}

// PlacementKey names a Placement. Servers send others besides these.
type PlacementKey uint32

// The placements of an object that nobody holds.
const (
	PlacementDefault PlacementKey = 0
	PlacementResting PlacementKey = 101
)

// Pose returns the placement with that key, else the default one, else nil.
func (s *Setup) Pose(key PlacementKey) *Pose {
	var fallback *Pose
	for i := range s.Placements {
		switch p := &s.Placements[i]; p.Key {
		case key:
			return &p.Pose
		case PlacementDefault:
			fallback = &p.Pose
		}
	}
	return fallback
}

// CylSphere is an upright cylinder standing on Origin.
type CylSphere struct {
	Origin         world.Vec3
	Radius, Height float32
}

// Light is a light that a model gives off.
type Light struct {
	Key       uint32 // SpotLight, or 0
	Frame     world.Frame
	Color     Color
	Intensity float32
	Falloff   float32 // metres
	ConeAngle float32 // of a spotlight, from edge to edge in radians; junk on others
}

// SpotLight is the Light.Key of one that shines along the heading of its Frame.
const SpotLight = 2

func (s *Setup) code(c *codec) {
	ownID(c, &s.ID)
	has := flags(c, &s.Flags, when(len(s.Parents) > 0, SetupHasParents)|when(len(s.Scales) > 0, SetupHasScales))
	dwordList(c, 4, &s.Parts)
	if has&SetupHasParents != 0 {
		dwords(c, &s.Parents, len(s.Parts))
	}
	if has&SetupHasScales != 0 {
		items(c, &s.Scales, len(s.Parts), 12, func(v *world.Vec3, c *codec) { c.vec(v) })
	}
	declared(c, &s.HoldingLocations)
	declared(c, &s.ConnectionPoints)
	list(c, 4, &s.Placements, 8, func(p *Placement, c *codec) {
		u32(c, &p.Key)
		p.code(c, len(s.Parts))
	})
	declared(c, &s.CylSpheres)
	declared(c, &s.Spheres)
	c.floats(&s.Height, &s.Radius, &s.StepUp, &s.StepDown)
	c.sphere(&s.SortingSphere)
	c.sphere(&s.SelectionSphere)
	declared(c, &s.Lights)
	u32s(c, &s.DefaultAnimation, &s.DefaultScript, &s.DefaultMotionTable, &s.DefaultSoundTable, &s.DefaultScriptTable)
}
