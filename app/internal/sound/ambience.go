package sound

import (
	"math"

	"portalscope/app/play"
	"portalscope/world"
	"portalscope/world/dat"
)

// The original client's rules.
const (
	// A corner of the terrain counts in full within nearGround metres, then by the
	// inverse square, and beyond farGround not at all.
	nearGround, farGround = 20, 120
	faintestBed           = 0.03
	compassPoints         = 8
	spread                = math.Pi / 8 // radians over which a call strays about its compass point
)

const (
	surveyEvery = 0.5 // seconds
	leastRest   = 0.1 // seconds between two plays of one sound, whatever the files say
)

// ambience is the sound of the ground round the player.
type ambience struct {
	surveyed   bool
	nextSurvey float64
	grounds    []ground // by index into Region.Sounds
	total      float32  // of their weights
}

// ground is the terrain nearby that shares one table of sounds.
type ground struct {
	weight float32
	spans  [compassPoints]span // how far off it lies, clockwise from north
	due    []float64           // when each of its sounds is next tried; nil while there is none of it
}

type span struct{ near, far float32 }

func (s *span) cover(near, far float32) {
	if s.far == 0 {
		s.near = near
	}
	s.near, s.far = min(s.near, near), max(s.far, far)
}

func (g *ground) add(offset world.Vec3) {
	const depth, closest = nearGround / 2, 4
	square := offset.LenSq()
	g.weight += min(1, nearGround*nearGround/square)
	if square < nearGround*nearGround/2 { // underfoot, and so all round
		for i := range g.spans {
			g.spans[i].cover(closest, depth)
		}
		return
	}
	point := int(offset.Heading()/360*compassPoints+compassPoints+0.5) % compassPoints
	g.spans[point].cover(offset.Len()-depth, offset.Len()+depth)
}

// soundsOf is the index into Region.Sounds for a corner of the terrain, or -1.
func soundsOf(region *dat.Region, corner dat.Terrain) int {
	if corner.Type() >= len(region.Terrains) {
		return -1
	}
	types := region.Terrains[corner.Type()].SceneTypes
	if corner.Scenery() >= len(types) {
		return -1
	}
	scene := int(types[corner.Scenery()])
	if scene < 0 || scene >= len(region.Scenes) || int(region.Scenes[scene].Sounds) >= len(region.Sounds) {
		return -1
	}
	return int(region.Scenes[scene].Sounds)
}

func (d *director) survey() {
	a, here := &d.ambience, d.now.View.Player
	if !a.surveyed {
		a.surveyed, a.grounds = true, make([]ground, len(d.region.Sounds))
	}
	for i := range a.grounds {
		a.grounds[i] = ground{due: a.grounds[i].due}
	}
	for block := range d.blocksRound(here) {
		if block.Terrain == nil {
			continue
		}
		player := here.In(block.ID).Flat()
		for x := range world.CellsPerSide {
			for y := range world.CellsPerSide {
				offset := world.V(float32(x*world.CellSize), float32(y*world.CellSize), 0).Sub(player)
				if i := soundsOf(d.region, block.Terrain.Words[x*dat.LandVertices+y]); i >= 0 && offset.LenSq() <= farGround*farGround {
					a.grounds[i].add(offset)
				}
			}
		}
	}
	a.total, a.nextSurvey = 0, d.clock()+surveyEvery
	for i := range a.grounds {
		a.total += a.grounds[i].weight
	}
}

func (d *director) runAmbience() {
	a := &d.ambience
	if !a.surveyed || d.clock() >= a.nextSurvey {
		d.survey()
	}
	for i := range a.grounds {
		if g := &a.grounds[i]; g.weight > 0 {
			d.runGround(g, &d.region.Sounds[i], g.weight/a.total)
		} else {
			g.due = nil
		}
	}
}

// runGround plays what is due. The ground's share sets the volume of a bed, such as
// wind, and the chance of a call, such as a bird's.
func (d *director) runGround(g *ground, table *dat.AmbientTable, share float32) {
	now := d.clock()
	if g.due == nil {
		g.due = make([]float64, len(table.Sounds))
		for i, sound := range table.Sounds {
			if sound.Chance != 0 { // or every bird would sing as a pause ends
				g.due[i] = now + float64(d.between(0, max(sound.MinRate, sound.MaxRate)))
			}
		}
	}
	for i, sound := range table.Sounds {
		if !(now >= g.due[i]) {
			continue
		}
		cue := play.Cue{Table: table.SoundTable, Key: sound.Sound, Volume: sound.Volume, Probability: 1}
		rest := sound.MinRate
		if sound.Chance != 0 {
			cue.Probability, rest = sound.Chance*share, d.between(sound.MinRate, sound.MaxRate)
			d.start(cue, ambienceBus, d.somewhereOn(g))
		} else if cue.Volume *= share; cue.Volume >= faintestBed {
			d.start(cue, ambienceBus, world.Vec3{})
		} else {
			continue
		}
		// Counted from when it was due, a bed's clips join up however the frames fall.
		if now-g.due[i] > d.now.Elapsed.Seconds() {
			g.due[i] = now
		}
		g.due[i] += float64(max(rest, leastRest))
	}
}

// somewhereOn picks an offset in a direction in which the ground lies, more often near than far.
func (d *director) somewhereOn(g *ground) world.Vec3 {
	points := make([]int, 0, compassPoints)
	for i, s := range g.spans {
		if s.far > 0 {
			points = append(points, i)
		}
	}
	point := points[d.dice.IntN(len(points))]
	east, north := math.Sincos(2*math.Pi*float64(point)/compassPoints + float64(d.between(-spread/2, spread/2)))
	s, t := g.spans[point], d.dice.Float32()
	return world.V(float32(east), float32(north), 0).Scale(s.near + (s.far-s.near)*t*t)
}
