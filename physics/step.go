package physics

// verdict is the answer to "may the body be here?".
type verdict uint8

const (
	free     verdict = iota
	blocked          // no, and there is nothing else to try
	adjusted         // it has been moved: ask again
	slid             // it has been moved along a wall and has lost its contact: ask again
)

// phase is the question that the cells are being asked about the spot on trial.
type phase uint8

const (
	moving   phase = iota // what does the step run into?
	landing               // back along the step, is there something to come to rest on?
	lowering              // between here and a step's height above, is there something to stand on?
	probing               // is there a floor squarely under the body? Anything but free means yes
	fitting               // does the body overlap anything?
	freeing               // which way out of the walls?
)

// descent is a search for something to rest on, going back along a movement.
type descent struct {
	minZ  float32 // of the normals that count
	depth float32 // metres, when lowering
	left  float32 // the part of the movement that has not been taken back yet
}

// rise takes back a part of what is left of the movement. It refuses to go forward, or too far beyond the start.
func (d *descent) rise(part, overshoot float32) bool {
	left := (1 - part) * d.left
	if !(left < d.left && left >= -overshoot) {
		return false
	}
	d.left = left
	return true
}

// graze is a polygon that a walking body touches without moving into its front.
type graze struct {
	found, feet bool
	normal      vec
}

// support is the polygon that the body was last set down on.
type support struct {
	polygon *polygon
	part    *part
	shift   vec
}

// advance finds where a step ends. The verdict is free if the spot on trial is that place.
func (w *sweep) advance() verdict {
	const tries = 3
	v := free
	for range tries {
		if v = w.ask(tries); v == blocked {
			return v
		}
		done := false
		switch graze := w.graze; {
		case v != free:
		case w.phase == landing:
			return w.land()
		case graze.found && graze.feet:
			v = w.stepUp(graze.normal)
		case graze.found:
			v = w.slide(graze.normal)
		case w.contact.Touching() || !w.touching || w.state&Missile != 0:
			return free
		default:
			v, done = w.keepFooting()
		}
		if w.graze = (graze{}); done {
			return v
		}
	}
	return v
}

// settle asks one question until the spot stops being adjusted.
func (w *sweep) settle(question phase, tries int) verdict {
	outer, v := w.phase, free
	w.phase = question
	for range tries {
		if v = w.ask(tries); v == free || v == blocked {
			break
		}
	}
	w.phase = outer
	return v
}

// ask puts the question to the body's own cell until it is content, then to the other
// cells that the body reaches, and moves the spot into the one that holds it.
func (w *sweep) ask(tries int) verdict {
	v := free
	for range tries {
		if v = w.askCell(w.cell); v == free || v == blocked {
			break
		}
	}
	if v != free {
		return v
	}
	if w.cell == w.alone.cell && within(w.pos, w.alone.pos, w.alone.distance) {
		w.interior = w.cell.room != nil
		if w.interior && w.phase != probing && !w.cell.room.holds(w.center(0).Sub(w.shift(w.cell.id.Landblock()))) {
			return w.lost()
		}
		return free
	}
	mark := len(w.cells)
	cells := w.reached()
	if len(cells) == 1 && cells[0].cell == w.cell {
		w.alone.spot, w.alone.distance = w.spot, max(w.clearance-0.01, 0)
	}
	v = w.askOthers(cells)
	w.cells = w.cells[:mark]
	return v
}

// reached lists the cells that the body reaches from the spot on trial.
func (w *sweep) reached() []listing {
	volumes := [2]volume{{center: w.center(0), radius: w.spheres[0].Radius}, {center: w.center(1), radius: w.spheres[1].Radius}}
	return w.list(w.cell.id, w.pos, volumes[:w.count])
}

func (w *sweep) askOthers(cells []listing) verdict {
	own, before := w.cell, w.pos
	for _, other := range cells {
		if other.cell != nil && other.cell != own {
			if v := w.askCell(other.cell); v != free {
				return v
			}
		}
	}
	if w.pos != before || w.phase == probing { // a step up has found its own cell, and a probe needs none
		return free
	}
	holder := w.holder(cells, w.center(0))
	if holder == nil {
		return w.lost()
	}
	w.cell = holder
	return free
}

// lost refuses a spot that no loaded cell holds.
func (w *sweep) lost() verdict {
	w.scene.trace.hit(w, Hit{What: noLoadedCell, Cell: w.cell.id}, blocked)
	return blocked
}

// land ends a step in which a body in the air ran into something.
func (w *sweep) land() verdict {
	w.phase = moving
	landed := w.contact.Touching() && w.supported(landingZ) && w.settle(fitting, 3) == free
	if w.support = (support{}); landed {
		return free
	}
	w.spot, w.contact = w.impact.spot, Contact{}
	if w.last.Touching() { // it jumped straight into something
		w.last, w.stopped = Contact{}, true
	} else {
		w.collide(w.impact.normal)
	}
	return blocked
}

// strike notes that a body in the air has met something, and starts the search for a landing on it.
func (w *sweep) strike(normal vec) verdict {
	w.impact.spot, w.impact.normal = w.spot, normal
	w.phase, w.descent = landing, descent{minZ: landingZ, left: 1}
	return adjusted
}

// footing returns the steepest surface that a step may end on, and how far it may go up or down to one.
func (w *sweep) footing(walkingHeight float32) (minZ, height float32) {
	if w.walking {
		return WalkableZ, walkingHeight
	}
	return landingZ, 0.04
}

// stepUp tries to put the body on top of what its feet ran into, and else slides it along.
func (w *sweep) stepUp(normal vec) verdict {
	before := w.spot
	w.contact = Contact{}
	minZ, height := w.footing(w.upHeight)
	onTop := w.comeToRest(height, minZ) && w.settle(fitting, 1) == free
	if w.support = (support{}); onTop {
		return free
	}
	w.spot, w.contact = before, Contact{}
	return w.slide(normal)
}

// comeToRest looks for a surface to stand on, from the spot on trial up to a height above it.
func (w *sweep) comeToRest(height, minZ float32) bool {
	w.graze, w.descent = graze{}, descent{minZ: minZ, depth: height, left: 1}
	return w.settle(lowering, 5) == free && w.contact.Touching() && w.contact.Plane.N.Z >= minZ
}

// drops splits a step down into drops short enough that the feet cannot pass through a floor.
func (w *sweep) drops(height float32) (depth float32, count int) {
	switch radius := w.spheres[0].Radius; {
	case height <= 2*radius:
		return height, 1
	case w.count == 1:
		return radius / 2, 1
	}
	return height / 2, 2
}

// stepDown lowers the body onto a surface within a height, and reports whether it found one.
func (w *sweep) stepDown(height, minZ float32) bool {
	depth, count := w.drops(height)
	for range count {
		if w.drop(depth, minZ) {
			w.support = support{}
			return true
		}
	}
	return false
}

func (w *sweep) drop(depth, minZ float32) bool {
	w.pos.Z -= depth
	return w.comeToRest(depth, minZ) && (w.state&EdgeSlide == 0 || w.supported(minZ)) && w.settle(fitting, 1) == free
}

// supported reports whether a walking body is far enough onto its floor, or has another just below.
func (w *sweep) supported(minZ float32) bool {
	s := &w.support
	if !w.walking || s.polygon == nil ||
		s.polygon.supports(s.part.in(w.center(0).Sub(s.shift)), w.spheres[0].Radius*s.part.shrink, s.part.up()) {
		return true
	}
	before := w.spot
	depth, _ := w.drops(w.downHeight)
	w.pos.Z -= depth
	w.minZ = minZ
	found := w.settle(probing, 1) != free
	w.spot = before
	return found
}

// keepFooting follows the ground down after a step that ended off it. Where there is no
// ground to follow, the body walks off or is turned along the edge.
func (w *sweep) keepFooting() (v verdict, done bool) {
	before := w.spot
	minZ, height := w.footing(w.downHeight)
	if w.stepDown(height, minZ) {
		return free, true
	}
	below, careful := w.contact, w.walking && w.state&EdgeSlide != 0
	if careful && !below.Touching() && w.support.polygon == nil { // find the polygon that is being left
		depth, _ := w.drops(height)
		w.spot = w.from
		w.drop(depth, minZ)
	}
	floor := w.support
	w.spot, w.contact, w.support = before, Contact{}, support{}
	switch {
	case !careful:
		return free, true
	case below.Touching() && below.Plane.N.Z < minZ:
		return w.skirt(below.Plane.N), false
	case floor.polygon != nil:
		v = w.followEdge(floor)
		return v, v == blocked
	case below.Touching():
		return free, true
	}
	return blocked, true
}

// skirt turns the step along the line where the ground meets a slope that is too steep.
func (w *sweep) skirt(steep vec) verdict {
	crease := steep.Cross(w.last.Plane.N)
	normal, ok := direction(vec{X: -crease.Y, Y: crease.X})
	if !ok {
		return blocked
	}
	normal = against(normal, w.moved())
	into := normal.Scale(normal.Dot(w.moved()))
	if w.moved().Sub(into).Flat().LenSq() < epsilon { // square to the slope
		return blocked
	}
	w.push(into.Neg())
	w.collide(normal)
	return adjusted
}

// followEdge turns the step along the edge of the floor that it would leave.
func (w *sweep) followEdge(floor support) verdict {
	p := floor.part
	e := floor.polygon.crossed(floor.polygon.below(p.in(w.center(0).Sub(floor.shift)), p.up()), 0)
	if e == nil {
		return blocked
	}
	return w.slide(against(p.turnOut(e.inward), w.moved()))
}

// against returns a normal or its opposite, whichever faces a movement.
func against(normal, move vec) vec {
	if normal.Dot(move) > 0 {
		return normal.Neg()
	}
	return normal
}

// slide keeps only the part of the step that runs along both a wall and the ground.
func (w *sweep) slide(wall vec) verdict {
	w.collide(wall)
	ground, step := w.last.Plane.N, w.moved()
	if w.contact.Touching() {
		ground = w.contact.Plane.N
	}
	crease := wall.Cross(ground)
	if size := crease.LenSq(); size >= epsilon {
		step = crease.Scale(crease.Dot(step) / size)
		if step.LenSq() < epsilon {
			return blocked
		}
	} else if wall.Dot(ground) >= 0 {
		step = step.Sub(wall.Scale(wall.Dot(step)))
	} else { // squeezed between floor and ceiling
		w.collide(step.Unit().Neg())
		return blocked
	}
	w.pos, w.contact = w.from.pos.Add(step), Contact{}
	return slid
}
