package sample_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/land"
)

// census reads a set of files as any client would, and counts what is odd in them by name.
type census struct {
	*testing.T
	set     *dat.Set
	library *land.Library
	count   map[string]int
	clipped map[dat.ID][2]bool // by SurfaceTexture: whether it is used without and with clipping
	worn    map[dat.ID]bool    // the SurfaceTextures that a Surface has
}

func takeCensus(t *testing.T, dir string) *census {
	c := &census{T: t, set: get(dat.Open(dir))(t), count: map[string]int{}, clipped: map[dat.ID][2]bool{}, worn: map[dat.ID]bool{}}
	t.Cleanup(func() { c.set.Close() })
	c.library = get(land.NewLibrary(c.set, land.Options{}))(t)
	for _, file := range c.set.Files() {
		for entry, err := range c.set.Entries(file) {
			record, err := c.set.Decode(get(entry, err)(t))
			c.note("record of no use", err != nil)
			c.note("highres image", file == dat.HighResFile && entry.ID != dat.IterationID)
			c.record(record)
		}
	}
	return c
}

func (c *census) note(name string, is bool) {
	if is {
		c.count[name]++
	}
}

func (c *census) most(name string, n int) { c.count[name] = max(c.count[name], n) }

func (c *census) kind(format string, args ...any) { c.count[fmt.Sprintf(format, args...)]++ }

func (c *census) record(record dat.Record) {
	switch r := record.(type) {
	case *dat.GfxObj:
		c.mesh("mesh", &r.Mesh)
		c.levels(r)
	case *dat.Environment:
		for i := range r.Structures {
			s := &r.Structures[i]
			c.mesh("room", &s.Mesh)
			c.note("structure with no drawing tree", len(s.DrawingBSP) == 0)
			c.kind("cell tree that ends in %v", s.CellBSP[len(s.CellBSP)-1].Tag)
		}
	case *dat.LandBlockInfo:
		c.landblock(r)
	case *dat.Setup:
		c.setup(r)
	case *dat.Animation:
		c.note("root motion", len(r.RootMotion) > 0)
	case *dat.Surface:
		c.surface(r)
	case *dat.SurfaceTexture:
		c.note("texture of two images", len(r.Images) == 2)
		_, err := c.set.Find(dat.PortalFile, r.Images[0])
		c.note("texture whose first image is only in highres", err != nil)
	case *dat.RenderSurface:
		c.kind("format %v", r.Format)
		c.note("JPEG of size 0", r.Format == dat.FormatJPEG && r.Width+r.Height == 0)
		c.note("progressive JPEG", r.Format == dat.FormatJPEG && bytes.Contains(r.Data, []byte{0xFF, 0xC2}))
	case *dat.Palette:
		c.note("palette unlike the game's", len(r.Colors) != 2048 || slices.ContainsFunc(r.Colors, func(c dat.Color) bool { return c>>24 != 0xFF }))
	case *dat.ClothingTable:
		for _, part := range r.Bodies[0].Parts {
			c.note("garment on a part that bodies lack", part.Part >= 34)
			c.note("swap that matches nothing", slices.ContainsFunc(part.Textures, func(t dat.ClothedTexture) bool { return !c.worn[t.Old] }))
		}
	case *dat.ParticleEmitter:
		c.emitter(r)
	case *dat.PhysicsScript:
		for _, step := range r.Steps {
			c.kind("hook %d", step.Hook.Type)
			c.note("script that calls itself", step.Hook.Asset == r.ID)
		}
	case *dat.Wave:
		c.kind("wave 0x%02X at %d Hz", r.Encoding, r.SampleRate)
	}
}

func depth(tree dat.BSP, at int32) (below int) {
	for _, child := range []int32{tree[at].Pos, tree[at].Neg} {
		if child != 0 {
			below = max(below, depth(tree, child))
		}
	}
	return below + 1
}

func (c *census) mesh(of string, m *dat.Mesh) {
	for _, p := range m.Polygons {
		c.kind("sides %d", p.Sides)
		c.most("most corners", len(p.Vertices))
		c.note(of+" polygon with no front UVs", p.FrontUVs == nil)
		c.note("wrapped texture", p.Stippling&dat.RepeatFront != 0)
		for i, uv := range p.FrontUVs {
			uvs := m.Vertices[p.Vertices[i]].UVs
			c.note("UV index out of range", int(uv) >= len(uvs))
		}
	}
	for _, v := range m.Vertices {
		c.most("most UVs", len(v.UVs))
		c.note("zero normal", v.Normal == world.Vec3{})
	}
	for _, n := range m.DrawingBSP {
		c.kind("tag %v", n.Tag)
		c.note("junk plane", math.Float32bits(n.Plane.D) == 0xCDCDCDCD)
	}
	for _, n := range m.PhysicsBSP {
		c.note(of+" solid leaf", n.Solid)
		c.note(of+" open leaf with polygons", !n.Solid && len(n.Polygons) > 0)
	}
	if len(m.PhysicsBSP) > 0 {
		c.most(of+" tree depth", depth(m.PhysicsBSP, 0))
	}
}

func (c *census) levels(g *dat.GfxObj) {
	levels := get(c.library.Mesh(g.ID))(c.T).Levels
	if len(levels) == 0 {
		return
	}
	for _, l := range levels {
		c.kind("level of mode %d", l.Mode)
	}
	c.note("table that does not end empty", levels[len(levels)-1].GfxObj != 0)
	c.note("hidden mesh", levels[0].MaxDist == 0)
	c.note("level finer than its owner", len(levels[0].Record.Polygons) > len(g.Polygons))
	c.kind("levels to %v", slice.Map(levels[:len(levels)-1], func(l land.Level) float32 { return l.MaxDist }))
}

func (c *census) setup(s *dat.Setup) {
	model := get(c.library.Model(s.ID))(c.T)
	c.note("setup with no placement 101", !slices.ContainsFunc(s.Placements, func(p dat.Placement) bool { return p.Key == dat.PlacementResting }))
	c.note("scaled parts", len(s.Scales) > 0)
	c.note("default animation", model.Animation != nil)
	c.note("part 0", slices.Contains(s.Parts, 0))
	c.note("missing part", len(model.Faults) > 0)
	c.most("most parts", len(s.Parts))
	for _, l := range s.Lights {
		c.note("light like the game's", l.Intensity >= 20 && l.Intensity <= 100 && l.Falloff <= 15 && math.Float32bits(l.ConeAngle) == 0xCDCDCDCD)
	}
}

func (c *census) surface(s *dat.Surface) {
	name := fmt.Sprintf("surface flags 0x%X", s.Flags)
	c.note("mixes of surface flags", c.count[name] == 0)
	c.note(name, true)
	c.note("wholly transparent surface", s.Translucency == 1)
	uses := c.clipped[s.Texture]
	uses[min(s.Flags&dat.SurfaceClipMap, 1)] = s.Textured()
	c.clipped[s.Texture], c.worn[s.Texture] = uses, true
	c.note("image with and without clipping", uses[0] && uses[1])
}

func (c *census) emitter(e *dat.ParticleEmitter) {
	c.kind("emitter of type %d", e.Motion)
	if e.HardwareGfxObj == 0 {
		c.note("emitter with only a software mesh", e.GfxObj != 0)
	} else if levels := get(c.library.Mesh(e.HardwareGfxObj))(c.T).Levels; len(levels) == 0 {
		c.kind("sprite with no table")
	} else {
		c.kind("sprite of mode %d", levels[0].Mode)
	}
}

func (c *census) landblock(info *dat.LandBlockInfo) {
	block := get(c.library.Build(c.Context(), world.CellID(info.ID).Landblock(), land.Near))(c.T)
	c.note("undercounted landblock", int(info.NumCells) < len(block.Rooms))
	c.note("dungeon by ACE's rule", block.Dungeon)
	c.note("dungeon not by ACE's rule", !block.Dungeon && len(block.Buildings) == 0 && len(block.Rooms) > 0)
	c.note("buildings over a dungeon", len(block.Buildings) > 0 && slices.ContainsFunc(block.Rooms, func(r land.Room) bool { return !r.SeenOutside }))
	c.note("restriction of key 0", slices.ContainsFunc(info.Restrictions, func(r dat.Restriction) bool { return r.Cell == 0 }))
	c.most("most rooms", len(block.Rooms))
	for _, o := range info.Objects {
		c.kind("outdoor static 0x%02X", uint32(o.Model)>>24)
	}
	doorways := map[world.Vec3]bool{}
	for _, b := range block.Buildings {
		c.note("building with no doorway", len(b.Portals) == 0)
		c.most("most doorways", len(b.Portals))
		c.note("shell that closes", len(b.Portals) > 0 && b.OpenFrom(b.Frame.Origin) && !b.OpenFrom(b.Frame.Origin.Add(world.V(110, 0, 0))))
		for _, p := range b.Portals {
			face := p.Faces[0]
			middle := face.Center()
			middle = world.V(float32(math.Round(float64(middle.X*50))), float32(math.Round(float64(middle.Y*50))), float32(math.Round(float64(middle.Z*50))))
			c.kind("doorway flags %d", p.Flags)
			c.most("most corners of a doorway", len(face.Corners))
			c.note("opening in a roof", face.Plane.N.Z > 0.9)
			c.note("doorways that coincide", doorways[middle])
			doorways[middle] = true
		}
	}
	scripted := 0
	for i := range block.Rooms {
		c.room(block, &block.Rooms[i])
		scripted += slice.Count(block.Rooms[i].Statics, func(s land.Static) bool { return s.Model.Setup != nil && s.Model.Setup.DefaultScript != 0 })
	}
	c.most("most scripted statics", scripted)
}

func (c *census) room(block *land.Block, r *land.Room) {
	c.note("room connected to nothing", len(r.Portals) == 0)
	c.note("seen from outside with no exit", r.SeenOutside && !slices.ContainsFunc(r.Portals, func(p land.Portal) bool { return p.Exit() }))
	c.note("room on its own visible list", slices.Contains(r.Visible, r.ID))
	c.note("surface listed twice", len(slices.Compact(slices.Sorted(slices.Values(r.Surfaces)))) < len(r.Surfaces))
	c.most("longest visible list", len(r.Visible))
	c.most("metres south of the landblock", int(-r.Frame.Origin.Y))
	c.most("most lights in a room", slice.Sum(r.Statics, func(s land.Static) int { return len(s.Model.Lights) }))
	if r.SeenOutside {
		c.most("metres of terrain over a floor", int(block.Terrain.Vertex(int(r.Frame.Origin.X/world.CellSize), int(r.Frame.Origin.Y/world.CellSize)).Z-r.Bounds.Min.Z))
	}
	for _, s := range r.Statics {
		c.most("metres that a static sticks out", int(r.Bounds.Distance(s.Frame.ToOuter(s.Model.Bounds.Max))))
	}
	for i, polygon := range r.Structure.Record.Polygons {
		opening := slices.Contains(r.Structure.Record.Portals, uint16(i))
		if block.ID == 0xF418 { // reading the surfaces of every room would take long
			textured := get(c.set.Surface(r.Surfaces[polygon.FrontSurface]))(c.T).Textured()
			c.note("textured portal polygon", opening && textured)
			c.note("plain-coloured wall", !opening && !textured)
		}
	}
	for _, p := range r.Portals {
		c.kind("portal flags %d", p.Flags)
		beyond := block.Room(p.To)
		switch {
		case p.Exit():
		case p.Back >= len(beyond.Portals):
			c.kind("partner that is lacking")
		case beyond.Portals[p.Back].To != r.ID:
			c.kind("partner that leads elsewhere")
		default:
			gap := p.Center().Sub(beyond.Portals[p.Back].Center()).Len()
			c.note("exact portals over 1 mm apart", p.Exact && gap > 0.001)
			c.note("exact portals over 3.4 mm apart", p.Exact && gap > 0.0034)
		}
	}
}
