package mesh

// Lamps are worked out at vertices, which is far cheaper on a software rasteriser than at
// pixels. A wall needs vertices about this close together to show a pool of light.
const (
	finestEdge   = 1.8  // metres
	coarsestEdge = 8    // beyond which dividing gains nothing
	maxAdded     = 6000 // triangles
)

// divide adds a second set of triangles with short edges, as fine as the limit allows.
func (m *Mesh) divide() {
	vertices, indices := len(m.Vertices), len(m.Indices)
	for edge := float32(finestEdge); edge <= coarsestEdge; edge *= 2 {
		d := divider{Mesh: m, longest: edge * edge, middles: map[[2]uint32]uint32{}}
		for i := range m.Sections {
			s := &m.Sections[i]
			s.Fine.First = len(m.Indices)
			for k := s.Plain.First; k < s.Plain.First+s.Plain.Count; k += 3 {
				d.triangle(m.Indices[k], m.Indices[k+1], m.Indices[k+2])
			}
			s.Fine.Count = len(m.Indices) - s.Fine.First
		}
		if d.added > 0 && d.added < maxAdded {
			return
		}
		m.Vertices, m.Indices = m.Vertices[:vertices], m.Indices[:indices]
		if d.added == 0 {
			break
		}
	}
	for i := range m.Sections {
		m.Sections[i].Fine = m.Sections[i].Plain
	}
}

type divider struct {
	*Mesh
	longest float32 // squared
	middles map[[2]uint32]uint32
	added   int
}

// triangle halves the longest edge until all are short. Whether an edge is cut depends
// on that edge alone, so neighbours cut theirs at the same points and no crack opens.
func (d *divider) triangle(a, b, c uint32) {
	length := func(from, to uint32) float32 { return d.Vertices[from].Pos.Sub(d.Vertices[to].Pos).LenSq() }
	ab, bc, ca := length(a, b), length(b, c), length(c, a)
	switch {
	case max(ab, bc, ca) <= d.longest || d.added == maxAdded:
		d.Indices = append(d.Indices, a, b, c)
		return
	case bc > ab && bc >= ca:
		a, b, c = b, c, a
	case ca > ab:
		a, b, c = c, a, b
	}
	d.added++
	middle := d.middle(min(a, b), max(a, b))
	d.triangle(a, middle, c)
	d.triangle(middle, b, c)
}

func (d *divider) middle(from, to uint32) uint32 {
	index, known := d.middles[[2]uint32{from, to}]
	if !known {
		v, w := d.Vertices[from], d.Vertices[to]
		v.Pos, v.UV.U, v.UV.V = v.Pos.Add(w.Pos).Scale(0.5), (v.UV.U+w.UV.U)/2, (v.UV.V+w.UV.V)/2
		for i := range v.Normal {
			v.Normal[i] = int8((int(v.Normal[i]) + int(w.Normal[i])) / 2)
		}
		if v.Normal == [3]int8{} {
			v.Normal = w.Normal
		}
		index = uint32(len(d.Vertices))
		d.middles[[2]uint32{from, to}], d.Vertices = index, append(d.Vertices, v)
	}
	return index
}
