package asset

import (
	"cmp"
	"slices"
	"unsafe"

	"portalscope/render/internal/mesh"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// Mesh is geometry with its own surfaces, shared by every Skin of it.
type Mesh struct {
	blob
	Handle MeshHandle
	Bounds world.Sphere
	Flat   world.Vec3 // the normal when it is a single polygon

	kind     mesh.Kind
	sections []mesh.Section
	surfaces []*dat.Surface // by section; nil where the record cannot be read
	palette  dat.ID         // that of its first indexed picture
	batches  []*Batch
}

type meshKey struct {
	geometry *dat.Mesh // nil for the marker
	surfaces hash
	kind     mesh.Kind
}

// Blend says how a surface meets what is behind it.
type Blend uint8

// The blends, in the order in which they are drawn.
const (
	Opaque  Blend = iota
	Clipped       // opaque, with holes
	Translucent
	Additive
)

// Run is a stretch of a mesh that one draw call can paint.
type Run struct {
	mesh.Span
	Array     uint32
	Blend     Blend
	Repeats   bool
	Cutoff    uint8 // the alpha below which a Clipped run has a hole
	Underfoot bool  // see mesh.Section
	Walls     bool  // of a room or a building
}

// Batch is a Run that all skins with their textures in the same array have in common.
type Batch struct {
	Run
	Mesh  MeshHandle
	Stamp // for the draw list
}

// Stamp lets a draw list find its own entry for something without a map.
type Stamp struct {
	Round uint64
	Index int
}

// Material is how one section is painted, as the GPU reads it.
type Material struct{ Layer, Luminosity, Diffuse, Opacity float32 }

// Skin is a mesh with its textures.
type Skin struct {
	Mesh        *Mesh
	Materials   []Material // by section
	Plain, Fine []*Batch   // see mesh.Section
	Stamp                  // for the draw list

	textures []*Texture
}

// outfit is a look as it applies to one part. The zero value changes nothing.
type outfit struct {
	look *land.Look
	part int
}

// skin returns nil when there is nothing to draw.
func (s *Store) skin(p *Prop, geometry *dat.Mesh, surfaces []dat.ID, kind mesh.Kind, owner dat.ID, wear outfit) *Skin {
	m := share(&p.Job, s.meshes, meshKey{geometry, hashIDs(surfaces), kind}, func(m *Mesh) {
		m.kind = kind
		if geometry == nil {
			s.fillMesh(m, mesh.Marker(), []*dat.Surface{nil})
		} else {
			s.buildMesh(m, geometry, surfaces, kind, owner)
		}
	})
	if len(m.sections) == 0 {
		return nil
	}
	skin := &Skin{Mesh: m}
	skin.textures = slice.Map(m.surfaces, func(surface *dat.Surface) *Texture { return s.paint(&p.Job, surface, m.palette, wear) })
	p.skins = append(p.skins, skin)
	return skin
}

func hashIDs(ids []dat.ID) (h hash) {
	for _, id := range ids {
		h = h.add(int(id))
	}
	return h
}

func (s *Store) paint(j *Job, surface *dat.Surface, base dat.ID, wear outfit) *Texture {
	switch {
	case surface == nil:
		return s.placeholder(j)
	case !surface.Textured():
		return s.solid(j, surface.Color|0xFF000000)
	}
	id, colors := surface.Texture, wear.look
	if wear.look != nil {
		for _, swap := range wear.look.Textures {
			if swap.Part == wear.part && swap.Old == surface.Texture {
				id = swap.New
			}
		}
		// A costume that was painted against another palette keeps its own colours.
		if wear.look.Palette == 0 || wear.look.Palette != base {
			colors = nil
		}
	}
	return s.texture(j, id, surface.Flags&dat.SurfaceClipMap != 0, colors)
}

// buildMesh puts the surfaces that can share a draw call side by side.
func (s *Store) buildMesh(m *Mesh, geometry *dat.Mesh, ids []dat.ID, kind mesh.Kind, owner dat.ID) {
	surfaces, pictures := make([]*dat.Surface, len(ids)), make([]picture, len(ids))
	var order []int
	for i, id := range ids {
		surface, err := s.set.Surface(id)
		switch {
		case !s.ok("Surface", id, err):
			surface = nil
		case surface.Translucency >= 1, kind == mesh.Walls && !surface.Textured():
			continue
		case surface.Textured():
			pictures[i] = *s.picture(surface.Texture)
			m.palette = cmp.Or(m.palette, pictures[i].palette)
		}
		surfaces[i], order = surface, append(order, i)
	}
	repeats := map[int]dat.Stippling{}
	for _, p := range geometry.Polygons {
		repeats[int(p.FrontSurface)] |= p.Stippling & dat.RepeatFront
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &pictures[i], &pictures[j]
		return cmp.Or(cmp.Compare(blendOf(surfaces[i], false), blendOf(surfaces[j], false)),
			cmp.Compare(a.width, b.width), cmp.Compare(a.height, b.height), cmp.Compare(a.format, b.format),
			cmp.Compare(repeats[i], repeats[j]))
	})
	built, err := mesh.Build(geometry, order, kind)
	if !s.ok("GfxObj", owner, err) {
		built, surfaces = mesh.Marker(), []*dat.Surface{nil}
	}
	s.fillMesh(m, built, surfaces)
}

func (s *Store) fillMesh(m *Mesh, built *mesh.Mesh, surfaces []*dat.Surface) {
	m.Bounds, m.Flat, m.sections = built.Bounds, built.Flat, built.Sections
	m.surfaces = slice.Map(built.Sections, func(section mesh.Section) *dat.Surface { return surfaces[section.Surface] })
	m.size = len(built.Vertices)*int(unsafe.Sizeof(mesh.Vertex{})) + 4*len(built.Indices)
	m.free = func() { s.device.FreeMesh(m.Handle) }
	m.write = func(from, budget int) int {
		if from == 0 {
			m.Handle = s.device.NewMesh(built)
		}
		return s.device.WriteMesh(m.Handle, built, from, budget)
	}
}

// blendOf spares a picture without any transparency the cost of blending or clipping.
func blendOf(s *dat.Surface, opaquePicture bool) Blend {
	if s == nil {
		return Opaque
	}
	faint := s.Translucency > 0.0002
	// The game's rain clouds are marked additive too, and cover the sky all the same.
	veil := s.Flags&dat.SurfaceClipMap != 0 && (faint || s.Flags&dat.SurfaceTranslucent != 0)
	switch {
	case s.Flags&dat.SurfaceAdditive != 0 && !veil:
		return Additive
	case faint:
		return Translucent
	case opaquePicture:
		return Opaque
	case s.Flags&(dat.SurfaceClipMap|dat.SurfaceTranslucent) == dat.SurfaceClipMap:
		return Clipped // even with SurfaceAlpha, as it still writes depth
	case s.Flags&(dat.SurfaceAlpha|dat.SurfaceInvAlpha|dat.SurfaceTranslucent) != 0:
		return Translucent
	}
	return Opaque
}

// finish runs once the textures have their layers.
func (k *Skin) finish() {
	for i, surface := range k.Mesh.surfaces {
		material := Material{Layer: float32(k.textures[i].Index), Diffuse: 1, Opacity: 1}
		if surface != nil {
			material.Luminosity, material.Diffuse, material.Opacity = surface.Luminosity, surface.Diffuse, 1-max(surface.Translucency, 0)
		}
		k.Materials = append(k.Materials, material)
	}
	k.Plain = k.batches(func(s mesh.Section) mesh.Span { return s.Plain })
	k.Fine = k.batches(func(s mesh.Section) mesh.Span { return s.Fine })
}

// batches joins the neighbouring sections that one draw call can paint.
func (k *Skin) batches(span func(mesh.Section) mesh.Span) []*Batch {
	var runs []Run
	for i, section := range k.Mesh.sections {
		t := k.textures[i]
		run := Run{Span: span(section), Array: t.Array, Blend: blendOf(k.Mesh.surfaces[i], t.Opaque), Repeats: section.Repeats, Underfoot: section.Underfoot}
		run.Walls = k.Mesh.kind == mesh.Walls
		if run.Blend == Clipped {
			run.Cutoff = t.Format.Cutoff()
		}
		if last := len(runs) - 1; last >= 0 && runs[last].Array == run.Array && runs[last].Blend == run.Blend && runs[last].Repeats == run.Repeats {
			runs[last].Count += run.Count
			runs[last].Underfoot = runs[last].Underfoot && run.Underfoot
		} else {
			runs = append(runs, run)
		}
	}
	return slice.Map(runs, k.Mesh.batch)
}

func (m *Mesh) batch(run Run) *Batch {
	i := slices.IndexFunc(m.batches, func(b *Batch) bool { return b.Run == run })
	if i < 0 {
		i, m.batches = len(m.batches), append(m.batches, &Batch{Run: run, Mesh: m.Handle})
	}
	return m.batches[i]
}
