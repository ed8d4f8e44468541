package land

import (
	"portalscope/world"
	"portalscope/world/dat"
)

// Face is the convex polygon of an opening.
type Face struct {
	Corners []world.Vec3 // either way round; none when the record names no usable polygon
	Plane   world.Plane  // its front is the side that the opening is entered from
}

// Center is the mean of the corners.
func (f *Face) Center() world.Vec3 {
	var sum world.Vec3
	for _, p := range f.Corners {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(max(len(f.Corners), 1)))
}

// portalFace takes a drawing polygon into a frame's outer space, with its front toward the portal's owner.
func portalFace(mesh *dat.Mesh, polygon uint16, scale world.Vec3, frame world.Frame, flags dat.PortalFlags) Face {
	if int(polygon) >= len(mesh.Polygons) || len(mesh.Polygons[polygon].Vertices) < 3 {
		return Face{}
	}
	vertices := mesh.Polygons[polygon].Vertices
	face := Face{Corners: make([]world.Vec3, len(vertices))}
	var normal world.Vec3
	for i, v := range vertices {
		face.Corners[i] = mesh.Vertices[v].Pos.Mul(scale)
		if first := face.Corners[0]; i >= 2 {
			normal = normal.Add(face.Corners[i-1].Sub(first).Cross(face.Corners[i].Sub(first)))
		}
	}
	if normal.LenSq() == 0 || !normal.Finite() {
		return Face{}
	}
	if normal = normal.Unit(); flags&dat.PortalFacesOwner == 0 {
		normal = normal.Neg()
	}
	// The plane is found before the move, which can be far enough to cost precision.
	face.Plane = frame.PlaneToOuter(world.Plane{N: normal, D: -normal.Dot(face.Center())})
	for i, p := range face.Corners {
		face.Corners[i] = frame.ToOuter(p)
	}
	return face
}

// soundFrame reports whether a stored frame is finite, and brings a stray rotation to unit length.
func soundFrame(f world.Frame) (world.Frame, bool) {
	finite := f.Origin.Finite() && f.Rot.Finite()
	q := f.Rot
	lenSq := float32(q.W*q.W) + float32(q.X*q.X) + float32(q.Y*q.Y) + float32(q.Z*q.Z)
	if lenSq < 0.9999 || lenSq > 1.0001 {
		f.Rot = q.Unit()
	}
	return f, finite
}

func growToVertices(box world.Box, mesh *dat.Mesh) world.Box {
	for i := range mesh.Vertices {
		if p := mesh.Vertices[i].Pos; p.Finite() {
			box = box.Grow(p)
		}
	}
	return box
}

// growBy makes box hold inner, once that is taken into box's space.
func growBy(box, inner world.Box, transform func(world.Vec3) world.Vec3) world.Box {
	if inner.Empty() {
		return box
	}
	ends := [2]world.Vec3{inner.Min, inner.Max}
	for i := range 8 {
		box = box.Grow(transform(world.V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z)))
	}
	return box
}
