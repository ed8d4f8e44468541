package actor

import (
	"portalscope/world/sample/internal/geom"
	"portalscope/world/sample/internal/paint"
)

// body is a mesh for each bone, around its joint. Limbs have rounded ends that hide in each other.
func (p *People) body(woman bool) []geom.Mesh {
	const limbSides = 8
	skin, trousers, leather := p.cloth[paint.Skin], p.cloth[paint.Trousers], p.cloth[paint.Leather]
	meshes := make([]geom.Mesh, humanBones)
	hem, hair := ring{0.225, -0.27}, cropped
	if woman {
		hem, hair = ring{0.33, -0.55}, plaited
	}
	meshes[pelvis], meshes[chest], meshes[head] = p.hips(hem), p.torso(), p.head(hair)
	for _, s := range sides {
		meshes[s.leg] = geom.Lathe(trousers, limbSides, ring{0, -0.49}, ring{0.064, -0.44}, ring{0.08, -0.25}, ring{0.082, -0.08}, ring{0, 0.04})
		meshes[s.leg+1] = geom.Join(geom.Lathe(trousers, limbSides, ring{0.06, -0.12}, ring{0.064, 0}, ring{0, 0.05}), p.bootLeg())
		shoe := geom.Lathe(p.cloth[paint.Boots], limbSides, ring{0, 0}, ring{1, 0}, ring{1, 0}, ring{1, 0.45}, ring{0.65, 0.85}, ring{0, 1})
		meshes[s.leg+2] = shoe.Scaled(0.056, 0.115, 0.11).Moved(0, 0.035, -0.085)
		meshes[s.leg+3] = shoe.Scaled(0.052, 0.085, 0.062).Moved(0, 0.01, -0.025)
		meshes[s.arm] = geom.Join(
			geom.Lathe(p.hem, limbSides, ring{0, -0.19}, ring{0.064, -0.19}, ring{0.064, -0.19}, ring{0.07, -0.03}, ring{0.052, 0.035}, ring{0, 0.06}),
			geom.Lathe(p.cloth[paint.Linen], limbSides, ring{0, -0.335}, ring{0.05, -0.3}, ring{0.055, -0.17}))
		meshes[s.arm+1] = geom.Join(
			geom.Lathe(p.cloth[paint.Linen], limbSides, ring{0.046, -0.13}, ring{0.051, -0.02}, ring{0, 0.04}),
			geom.Lathe(leather, limbSides, ring{0, -0.245}, ring{0.038, -0.24}, ring{0.051, -0.12}, ring{0.04, -0.115}))
		meshes[s.arm+2] = geom.Join(
			geom.Ball(skin, 6, 1).Scaled(0.03, 0.048, 0.078).Moved(0, 0, -0.055),
			geom.Ball(skin, 4, 1).Scaled(0.018, 0.018, 0.042).Turned(geom.East, 30).Moved(0.012*s.outward, 0.042, -0.05))
	}
	return meshes
}

func (p *People) bootLeg() geom.Mesh {
	return geom.Lathe(p.cloth[paint.Boots], 8, ring{0, -0.45}, ring{0.052, -0.42}, ring{0.05, -0.34}, ring{0.066, -0.17},
		ring{0.066, -0.17}, ring{0.075, -0.17}, ring{0.079, -0.09}, ring{0.079, -0.09}, ring{0.05, -0.09})
}

func (p *People) hips(hem ring) geom.Mesh {
	outside := geom.Lathe(p.hem, 12, hem, ring{0.195, -0.08}, ring{0.16, 0.06}, ring{0.15, 0.12})
	belt := geom.Lathe(p.cloth[paint.Leather], 12, ring{0.175, 0.03}, ring{0.168, 0.09}, ring{0.14, 0.095})
	return geom.Join(
		geom.Join(outside, outside[:12].Flipped(), belt).Scaled(1, 0.8, 1),
		geom.Ball(p.cloth[paint.Brass], 6, 1).Scaled(0.035, 0.012, 0.035).Moved(0, 0.138, 0.06),
		geom.Ball(p.cloth[paint.Leather], 6, 1).Scaled(0.04, 0.06, 0.07).Moved(0.195, 0.02, -0.03))
}

func (p *People) torso() geom.Mesh {
	return geom.Join(
		geom.Lathe(p.laced, 12, ring{0.14, -0.04}, ring{0.16, 0.04}, ring{0.19, 0.24}, ring{0.2, 0.35}, ring{0.165, 0.42}, ring{0.06, 0.465}).Scaled(1, 0.68, 1),
		geom.Lathe(p.cloth[paint.Linen], 8, ring{0.085, 0.435}, ring{0.066, 0.48}, ring{0.04, 0.47}))
}

func (p *People) backpack() geom.Mesh {
	leather := p.cloth[paint.Leather]
	bag := geom.Lathe(leather, 8, ring{0, 0}, ring{0.9, 0.01}, ring{1, 0.08}, ring{0.95, 0.19}, ring{0.95, 0.19}, ring{1.05, 0.185}, ring{0.95, 0.28}, ring{0, 0.31})
	roll := geom.Lathe(p.cloth[paint.Linen], 8, ring{0, -0.2}, ring{0.055, -0.2}, ring{0.055, -0.2}, ring{0.055, 0.2}, ring{0.055, 0.2}, ring{0, 0.2})
	tie := geom.Lathe(leather, 8, ring{0.059, -0.014}, ring{0.059, 0.014})
	strap := geom.Lathe(leather, 10, ring{1, -0.018}, ring{1, 0.018}).Scaled(0.165, 0.135, 1).Turned(geom.North, 90)
	return geom.Join(
		bag.Scaled(0.135, 0.085, 1).Moved(0, -0.17, 0.1),
		geom.Ball(p.cloth[paint.Brass], 5, 0.018).Moved(0, -0.258, 0.29),
		geom.Join(roll, tie.Moved(0, 0, -0.1), tie.Moved(0, 0, 0.1)).Turned(geom.North, 90).Moved(0, -0.17, 0.055),
		strap.Moved(-0.11, -0.005, 0.29), strap.Moved(0.11, -0.005, 0.29))
}

type hairStyle int

const (
	cropped hairStyle = iota
	flowing
	knotted
	plaited
	shorn
	hairStyles
)

func (p *People) head(style hairStyle) geom.Mesh {
	const around, crown = 12, 0.255
	skin, hair := p.cloth[paint.Skin], p.cloth[paint.Hair]
	skull := geom.Lathe(p.eyes, around, ring{0, 0}, ring{0.05, 0.012}, ring{0.076, 0.045}, ring{0.09, crown * (1 - paint.BelowNose)},
		ring{0.098, crown * (1 - paint.BelowEyes)}, ring{0.097, 0.18}, ring{0.068, 0.232}, ring{0, crown})
	for band, strip := range []geom.Material{p.mouth, p.mouth, p.mouth, p.nose} {
		for i := range around {
			skull[band*around+i].Material = strip
		}
	}
	if style != shorn {
		// A cap tipped back covers the crown and the nape, and leaves the face.
		locks := geom.Lathe(hair, around, ring{0.08, -0.035}, ring{0.112, -0.025}, ring{0.118, 0.03}, ring{0.098, 0.09}, ring{0.055, 0.122}, ring{0, 0.132})
		skull = append(skull, locks.Turned(geom.East, 38).Moved(0, -0.008, 0.16)...)
	}
	ear := geom.Ball(skin, 5, 1).Scaled(0.012, 0.018, 0.028).Moved(0.098, 0, 0.118)
	out := geom.Join(
		geom.Join(skull, ear.Around(2)).Scaled(1, 1.08, 1).Moved(0, 0.012, 0.04),
		geom.Lathe(skin, 4, ring{0, 0}, ring{0.021, 0.01}, ring{0, 0.065}).Moved(0, 0.112, 0.122),
		geom.Lathe(skin, 8, ring{0.05, -0.02}, ring{0.045, 0.09}))
	switch style {
	case plaited:
		plait := geom.Lathe(hair, 6, ring{0, -0.36}, ring{0.03, -0.27}, ring{0.02, -0.22}, ring{0.05, -0.06}, ring{0.04, 0.01}, ring{0, 0.04})
		return geom.Join(out, plait.Turned(geom.East, -8).Moved(0, -0.125, 0.19))
	case flowing:
		return geom.Join(out, geom.Lathe(hair, 10, ring{0, -0.03}, ring{0.135, -0.04}, ring{0.132, 0.1}, ring{0.115, 0.23}, ring{0, 0.28}).Scaled(1, 0.7, 1).Moved(0, -0.055, 0))
	case knotted:
		return geom.Join(out, geom.Ball(hair, 8, 0.06).Moved(0, -0.085, 0.345))
	}
	return out
}

func (p *People) brimmedHat() geom.Mesh {
	hat := geom.Lathe(p.cloth[paint.Felt], 12, ring{0, 0}, ring{0.215, -0.012}, ring{0.215, -0.012}, ring{0.122, 0.025}, ring{0.105, 0.1}, ring{0, 0.125})
	return hat.Scaled(1, 1.1, 1).Turned(geom.East, 10).Moved(0, -0.005, 0.245)
}
