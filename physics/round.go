package physics

// round is a sphere, or an upright cylinder standing on its base. To a sphere that meets
// it, a cylinder has a square rim: it is the same cylinder grown by that sphere's radius.
type round struct {
	base           vec
	radius, height float32
	cylinder       bool
}

func (r *round) overlaps(center vec, radius float32) bool {
	offset, reach := center.Sub(r.base), r.radius+radius-epsilon
	if !r.cylinder {
		return offset.LenSq() <= reach*reach
	}
	return offset.Flat().LenSq() <= reach*reach && abs(offset.Z-float32(r.height/2)) <= float32(r.height/2)+radius-epsilon
}

func (r *round) top() float32 {
	if r.cylinder {
		return r.base.Z + r.height
	}
	return r.base.Z + r.radius
}

// normal points at where a sphere began the step that ends in the round.
func (r *round) normal(from, to vec, radius float32) vec {
	offset := from.Sub(r.base)
	if !r.cylinder {
		return offset.Unit()
	}
	if within(offset.Flat(), vec{}, r.radius+radius-epsilon) && (offset.Z < 0 || offset.Z > r.height) {
		return against(vec{Z: 1}, to.Sub(from))
	}
	return offset.Flat().Unit()
}

// exit returns the part of its move by which an overlapping sphere must go back to be clear,
// and the normal there. Out of a cylinder it must come over the top, or both are zero.
// Where no going back would clear it, the part is negative or NaN.
func (r *round) exit(center vec, radius float32, move vec) (back float32, normal vec) {
	offset, reach := center.Sub(r.base), r.radius+radius
	if r.cylinder {
		if abs(move.Z) < epsilon {
			return -1, vec{} // a level move never does
		}
		back = (offset.Z - (r.height + radius)) / move.Z
		if !within(offset.Sub(move.Scale(back)).Flat(), vec{}, reach) {
			return 0, vec{}
		}
		return back, vec{Z: 1}
	}
	along, size := offset.Dot(move), move.LenSq()
	root := float32(along*along) - float32((offset.LenSq()-float32(reach*reach))*size)
	back = (along + sqrt(root)) / size
	return back, offset.Sub(move.Scale(back)).Unit()
}
