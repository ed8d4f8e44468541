package land

import (
	"fmt"

	"portalscope/world"
	"portalscope/world/dat"
)

// maxPieces bounds a model, each of which a server may show thousands of times. It numbers parts in a byte.
const maxPieces = 1024

// Model is a Setup, or a GfxObj made to look like a Setup of one part.
type Model struct {
	ID    dat.ID
	Setup *dat.Setup // nil for a GfxObj
	Parts []Part
	Rest  []world.Frame // each part's Frame, as a pose

	Animation *dat.Animation // the Setup's default one, or nil

	HasPhysicsBSP bool // some part has a collision tree
	Spheres       []world.Sphere
	CylSpheres    []dat.CylSphere
	Lights        []dat.Light
	SortingSphere world.Sphere // the files' own bound, by which it is listed in cells

	Bounds world.Box    // of its vertices at rest; a point if it has none
	Sphere world.Sphere // holds Bounds

	Faults []Fault // of the records it names; the model works without them
	Memo   Memo
}

// Part is one rigid piece of a model.
type Part struct {
	Mesh  *Mesh       // nil in an empty slot, and when its record is missing or unreadable
	Frame world.Frame // at rest, in the model's space
	Scale world.Vec3  // of the mesh, before Frame
}

// ToModel takes a point of the part's mesh into the model's space, at rest.
func (p *Part) ToModel(v world.Vec3) world.Vec3 { return p.Frame.ToOuter(v.Mul(p.Scale)) }

// Mesh is a GfxObj with the meshes that stand in for it at a distance.
type Mesh struct {
	ID     dat.ID
	Record *dat.GfxObj
	Levels []Level   // nearest first; with none, Record is drawn at any distance
	Bounds world.Box // of Record and of the nearest level
	Faults []Fault
	Memo   Memo
}

// Model returns a Setup or GfxObj. It fails only if that record itself is missing or unreadable.
func (l *Library) Model(id dat.ID) (*Model, error) {
	return cached(l.cache, key{"Model", id}, (*Model).size, func() (*Model, error) {
		switch {
		case id.IsGfxObj():
			return l.meshModel(id)
		case id.IsSetup():
			return l.setupModel(id)
		}
		return nil, fmt.Errorf("%v is not the id of a Setup or GfxObj", id)
	})
}

func (l *Library) meshModel(id dat.ID) (*Model, error) {
	mesh, err := l.Mesh(id)
	if err != nil {
		return nil, err
	}
	m := &Model{ID: id, Parts: []Part{{mesh, world.At(world.Vec3{}), world.V(1, 1, 1)}}, Faults: mesh.Faults}
	if tree := mesh.Record.PhysicsBSP; len(tree) > 0 {
		m.SortingSphere = tree[0].Sphere
	} else if tree := mesh.Record.DrawingBSP; len(tree) > 0 {
		m.SortingSphere = tree[0].Sphere
	}
	m.measure()
	return m, nil
}

func (l *Library) setupModel(id dat.ID) (*Model, error) {
	setup, err := l.source.Setup(id)
	if err != nil {
		return nil, err
	}
	if n := len(setup.Parts) + len(setup.Spheres) + len(setup.CylSpheres) + len(setup.Lights); n > maxPieces {
		return nil, fmt.Errorf("it has %d parts, shapes and lights, and the limit is %d", n, maxPieces)
	}
	m := &Model{
		ID: id, Setup: setup, Parts: make([]Part, len(setup.Parts)),
		Spheres: setup.Spheres, CylSpheres: setup.CylSpheres, Lights: setup.Lights, SortingSphere: setup.SortingSphere,
	}
	var faults faultList
	rest := setup.Pose(dat.PlacementResting)
	for i, meshID := range setup.Parts {
		part := Part{Frame: world.At(world.Vec3{}), Scale: world.V(1, 1, 1)}
		if rest != nil && i < len(rest.Parts) {
			part.Frame = rest.Parts[i]
		}
		if i < len(setup.Scales) {
			part.Scale = setup.Scales[i]
		}
		var sound bool
		if part.Frame, sound = soundFrame(part.Frame); !sound || !part.Scale.Finite() {
			return nil, fmt.Errorf("part %d of Setup %v has a place or scale that is not a finite number", i, id)
		}
		m.Parts[i] = part
		if meshID == 0 { // an empty slot
			continue
		}
		if mesh, err := l.Mesh(meshID); faults.ok(kindGfxObj, meshID, err) {
			m.Parts[i].Mesh = mesh
			faults.add(mesh.Faults...)
		}
	}
	if animation := setup.DefaultAnimation; animation != 0 {
		m.Animation, err = l.Animation(animation)
		faults.ok(kindAnimation, animation, err)
	}
	m.Faults = faults.list
	m.measure()
	return m, nil
}

// measure fills in what follows from the parts.
func (m *Model) measure() {
	m.Bounds = world.EmptyBox()
	m.Rest = make([]world.Frame, len(m.Parts))
	for i := range m.Parts {
		part := &m.Parts[i]
		m.Rest[i] = part.Frame
		if part.Mesh != nil {
			m.HasPhysicsBSP = m.HasPhysicsBSP || len(part.Mesh.Record.PhysicsBSP) > 0
			m.Bounds = growBy(m.Bounds, part.Mesh.Bounds, part.ToModel)
		}
	}
	if m.Bounds.Empty() {
		m.Bounds = world.Box{}
	}
	m.Sphere = m.Bounds.Sphere()
}

// Mesh returns a GfxObj with its levels of detail.
func (l *Library) Mesh(id dat.ID) (*Mesh, error) {
	return cached(l.cache, key{"Mesh", id}, (*Mesh).size, func() (*Mesh, error) {
		record, err := l.gfxObj(id)
		if err != nil {
			return nil, err
		}
		var faults faultList
		l.checkSurfaces(record, &faults)
		m := &Mesh{ID: id, Record: record, Levels: l.levels(record, &faults)}
		m.Bounds = growToVertices(growToVertices(world.EmptyBox(), &record.Mesh), &m.nearest().Mesh)
		m.Faults = faults.list
		return m, nil
	})
}

func (l *Library) checkSurfaces(record *dat.GfxObj, faults *faultList) {
	for _, id := range record.Surfaces {
		_, err := l.surface(id)
		faults.ok(kindSurface, id, err)
	}
}
