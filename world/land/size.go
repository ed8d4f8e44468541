package land

import (
	"reflect"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// These estimate the memory that an asset keeps alive, apart from what is in its Memo.

func sizeOf[T any](*T) int64 { return int64(reflect.TypeFor[T]().Size()) }

func sliceSize[T any](s []T) int64 { return int64(len(s)) * sizeOf[T](nil) }

func meshSize(m *dat.Mesh) int64 {
	n := sliceSize(m.Vertices)
	n += slice.Sum(m.Vertices, func(v dat.Vertex) int64 { return sliceSize(v.UVs) })
	for _, polygons := range [][]dat.Polygon{m.Polygons, m.PhysicsPolygons} {
		n += sliceSize(polygons)
		for i := range polygons {
			n += sliceSize(polygons[i].Vertices) + int64(len(polygons[i].FrontUVs)+len(polygons[i].BackUVs))
		}
	}
	return n + treeSize(m.DrawingBSP) + treeSize(m.PhysicsBSP)
}

func treeSize(tree dat.BSP) int64 {
	return sliceSize(tree) + slice.Sum(tree, func(n dat.BSPNode) int64 { return sliceSize(n.Polygons) + sliceSize(n.Portals) })
}

func gfxObjSize(g *dat.GfxObj) int64 { return sizeOf(g) + sliceSize(g.Surfaces) + meshSize(&g.Mesh) }

func sceneSize(s *dat.Scene) int64 { return sizeOf(s) + sliceSize(s.Objects) }

func poseSize(p dat.Pose) int64 { return sizeOf(&p) + sliceSize(p.Parts) + sliceSize(p.Hooks) }

func animationSize(a *dat.Animation) int64 {
	return sizeOf(a) + sliceSize(a.RootMotion) + slice.Sum(a.Frames, poseSize)
}

func (env environment) size() (n int64) {
	for _, s := range env {
		n += sizeOf(s) + sizeOf(s.Record) + meshSize(&s.Record.Mesh) + treeSize(s.Record.CellBSP)
	}
	return n
}

func (m *Mesh) size() int64 {
	n := sizeOf(m) + gfxObjSize(m.Record) + sliceSize(m.Levels)
	for _, level := range m.Levels {
		if level.Record != nil && level.Record != m.Record {
			n += gfxObjSize(level.Record)
		}
	}
	return n
}

func (m *Model) size() int64 {
	n := sizeOf(m) + sliceSize(m.Parts) + sliceSize(m.Rest)
	for _, part := range m.Parts {
		if part.Mesh != nil {
			n += part.Mesh.size()
		}
	}
	if m.Animation != nil {
		n += animationSize(m.Animation)
	}
	if m.Setup != nil {
		n += sizeOf(m.Setup)
		n += slice.Sum(m.Setup.Placements, func(p dat.Placement) int64 { return poseSize(p.Pose) })
	}
	return n
}

func (m *Motions) size() int64 {
	n := sizeOf(m) + sizeOf(m.Table)
	n += slice.Sum(m.all(), func(motion dat.Motion) int64 { return sizeOf(&motion) + sliceSize(motion.Clips) })
	for _, a := range m.animations {
		if a != nil {
			n += animationSize(a)
		}
	}
	return n
}
