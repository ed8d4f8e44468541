package sample_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/sample"
	"portalscope/world/sample/internal/sound"
	"portalscope/world/sample/sampletest"
)

func TestWriteGivesTheSameBytesEveryTime(t *testing.T) {
	t.Parallel()
	dir, cached := t.TempDir(), sampletest.Dir(t)
	var done []float64
	if err := sample.Write(dir, func(fraction float64, _ string) { done = append(done, fraction) }); err != nil {
		t.Fatal(err)
	}
	if len(done) < 5 || !slices.IsSorted(done) || done[len(done)-1] != 1 {
		t.Errorf("progress went %v", done)
	}
	var names []string
	for _, entry := range get(os.ReadDir(dir))(t) {
		names = append(names, entry.Name())
		if !bytes.Equal(get(os.ReadFile(filepath.Join(dir, entry.Name())))(t), get(os.ReadFile(filepath.Join(cached, entry.Name())))(t)) {
			t.Errorf("%s differs between two runs", entry.Name())
		}
	}
	if want := []string{"client_cell_1.dat", "client_local_English.dat", "client_portal.dat", "sample.json", "sandbox.toml"}; !slices.Equal(names, want) {
		t.Errorf("wrote %v, want %v", names, want)
	}
}

// collectIDs adds every record id within v, other than a record's own.
func collectIDs(v reflect.Value, into map[dat.ID]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			collectIDs(v.Elem(), into)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); (f.Name != "ID" || v.Type() == reflect.TypeFor[dat.EnumID]()) && f.Name != "Mesh" && f.Type != reflect.TypeFor[world.Frame]() {
				collectIDs(v.Field(i), into)
			}
		}
	case reflect.Slice:
		if element := v.Type().Elem(); element.Kind() == reflect.Struct || element == reflect.TypeFor[dat.ID]() {
			for i := range v.Len() {
				collectIDs(v.Index(i), into)
			}
		}
	default:
		if v.Type() == reflect.TypeFor[dat.ID]() && v.Uint() != 0 {
			into[dat.ID(v.Uint())] = true
		}
	}
}

func TestEveryRecordDecodesAndIsReferredTo(t *testing.T) {
	t.Parallel()
	w := load(t)
	named := map[dat.ID]bool{
		dat.RegionID: true, dat.CharGenID: true, dat.IterationID: true, dat.SkillTableID: true, dat.VitalTableID: true,
		dat.ExperienceTableID: true, dat.SpellTableID: true, dat.ComponentTableID: true, dat.PoseTableID: true, sound.FirstMap: true, sound.MasterMap: true,
		dat.ContractTableID: true, dat.TitleKeysID: true,
		dat.MaterialsID: true, dat.ComponentClassesID: true,
	}
	collectIDs(reflect.ValueOf(w.content), named)
	stored := map[dat.ID]bool{}
	formats := map[dat.PixelFormat]bool{}
	for _, file := range w.set.Files() {
		for entry, err := range w.set.Entries(file) {
			record := get(w.set.Decode(get(entry, err)(t)))(t)
			if entry.ID != dat.ComponentClassesID { // whose ids are of classes
				collectIDs(reflect.ValueOf(record), named)
			}
			if file == dat.PortalFile {
				stored[entry.ID] = true
			}
			if image, ok := record.(*dat.RenderSurface); ok && !formats[image.Format] {
				formats[image.Format] = true
				get(w.set.Image(image.ID))(t)
			}
		}
	}
	for id := range named {
		if !stored[id] {
			t.Errorf("%v is referred to and not stored", id)
		}
	}
	for id := range stored {
		if !named[id] {
			t.Errorf("%v is stored and never referred to", id)
		}
	}
	for _, format := range []dat.PixelFormat{dat.FormatDXT1, dat.FormatDXT5, dat.FormatIndex16, dat.FormatLandscapeRGB, dat.FormatLandscapeAlpha} {
		if !formats[format] {
			t.Errorf("no picture has format %v", format)
		}
	}
	for _, b := range w.resident.All() {
		if len(b.Faults) > 0 {
			t.Errorf("%v has faults %v", b.ID, b.Faults)
		}
	}
}

func TestMeshesAreSound(t *testing.T) {
	t.Parallel()
	w := load(t)
	for entry, err := range w.set.Entries(dat.PortalFile) {
		if top := get(entry, err)(t).ID >> 24; top == 0x01 {
			checkMesh(t, entry.ID, &get(w.set.GfxObj(entry.ID))(t).Mesh)
		} else if top == 0x0D {
			for _, s := range get(w.set.Environment(entry.ID))(t).Structures {
				checkMesh(t, entry.ID, &s.Mesh)
			}
		}
	}
}

func checkMesh(t *testing.T, id dat.ID, m *dat.Mesh) {
	t.Helper()
	for _, set := range []struct {
		polygons []dat.Polygon
		tree     dat.BSP
	}{{m.Polygons, m.DrawingBSP}, {m.PhysicsPolygons, m.PhysicsBSP}} {
		if len(set.tree) == 0 {
			continue
		}
		listed := listedBelow(t, id, m, set.polygons, set.tree, 0)
		slices.Sort(listed)
		if n := len(slices.Compact(listed)); n != len(set.polygons) {
			t.Errorf("%v: a tree lists %d of %d polygons", id, n, len(set.polygons))
		}
		for i, p := range set.polygons {
			if !flatAndConvex(m, p) {
				t.Errorf("%v: polygon %d is not flat and convex", id, i)
				return
			}
		}
	}
}

// listedBelow returns the polygons at and under a node, having checked that its sphere holds them.
func listedBelow(t *testing.T, id dat.ID, m *dat.Mesh, polygons []dat.Polygon, tree dat.BSP, index int32) []uint16 {
	node := tree[index]
	listed := slices.Clone(node.Polygons)
	for _, portal := range node.Portals {
		listed = append(listed, portal.Polygon)
	}
	for _, child := range []int32{node.Pos, node.Neg} {
		if child != 0 {
			listed = append(listed, listedBelow(t, id, m, polygons, tree, child)...)
		}
	}
	for _, p := range listed {
		for _, v := range polygons[p].Vertices {
			if m.Vertices[v].Pos.Sub(node.Sphere.Center).Len() > node.Sphere.Radius {
				t.Fatalf("%v: node %d's sphere does not hold polygon %d", id, index, p)
			}
		}
	}
	return listed
}

func flatAndConvex(m *dat.Mesh, p dat.Polygon) bool {
	corner := func(i int) world.Vec3 { return m.Vertices[p.Vertices[i%len(p.Vertices)]].Pos }
	var area world.Vec3
	for i := range p.Vertices {
		area = area.Add(corner(i).Sub(corner(0)).Cross(corner(i + 1).Sub(corner(0))))
	}
	normal := area.Unit()
	for i := range p.Vertices {
		edge, next := corner(i+1).Sub(corner(i)), corner(i+2).Sub(corner(i+1))
		if off := corner(i).Sub(corner(0)).Dot(normal); max(off, -off) > 1e-3 || edge.Cross(next).Dot(normal) < -1e-3 {
			return false
		}
	}
	return area.Len() > 0 && area.Finite()
}
