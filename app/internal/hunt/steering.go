package hunt

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// These bound a hunt's memory, and the length of what has to be shrunk.
const (
	keptCheckpoints = 64
	deepestFrames   = 4000 // after the setup
)

// checkpoint is somewhere that runs go on from.
type checkpoint struct {
	lines []string
	saved *trial.Saved // nil if the lines have to be played again
	frame int
	block world.LandblockID
	uses  int // changed only by the steering
}

func checkpointOf(t *trial.Trial) *checkpoint {
	now := t.Host.Latest()
	return &checkpoint{lines: slices.Clip(t.Lines), saved: t.Save(), frame: now.Frame, block: now.Player.Cell.Landblock()}
}

// plan is all that a run knows of those before it.
type plan struct {
	number int
	from   *checkpoint
	goal   goal
	block  world.LandblockID // that it goes to, or else starts in
	seen   rooms             // of that landblock
	rare   []script.Word     // that have yet to pass

	giving *atomic.Pointer[given] // the run's sign of life
}

// goal is where a run goes first.
type goal uint8

const (
	stay goal = iota
	nearHome
	toRoom
	toStreet // among the landblock's buildings, if it has any
	toPlace
)

// steering plans runs from what earlier ones saw.
type steering struct {
	seen        seen
	checkpoints []*checkpoint // at the ends of runs that saw something new
}

func newSteering(g *ground) steering { return steering{seen: newSeen(g)} }

func (s *steering) plan(g *ground, number int) plan {
	random := rand.New(rand.NewPCG(g.seed, ^uint64(number)))
	p := plan{number: number, from: g.root, block: g.home.Cell.Landblock(), giving: new(atomic.Pointer[given])}
	switch draw := random.IntN(100); {
	case draw < 25 && len(s.checkpoints) > 0:
		p.from = s.leastUsed(random)
		p.from.uses++
		p.block = p.from.block
	case random.IntN(100) < g.homely:
		p.goal = []goal{stay, nearHome, nearHome}[random.IntN(3)]
	case draw < 45 && len(g.places) > 0:
		p.goal = toPlace
	case len(g.blocks) == 0:
		p.goal = toStreet
	default:
		p.goal, p.block = []goal{toRoom, toRoom, toStreet}[random.IntN(3)], s.leastSeen(g, random)
	}
	p.seen = s.seen.blocks[p.block]
	p.rare = slice.Filter(g.words, func(word script.Word) bool { return !s.seen.things[thing{kind: aWord, name: word.Name}] })
	return p
}

// leastUsed is the better of two checkpoints, which favours new ones and starves none.
func (s *steering) leastUsed(random *rand.Rand) *checkpoint {
	a, b := s.checkpoints[random.IntN(len(s.checkpoints))], s.checkpoints[random.IntN(len(s.checkpoints))]
	if b.uses < a.uses {
		return b
	}
	return a
}

// leastSeen is half the time any landblock, since a bug may need many tries in a place that has
// been seen. Otherwise it is the one of a few that has the most rooms left.
func (s *steering) leastSeen(g *ground, random *rand.Rand) (best world.LandblockID) {
	most := -1
	for range 1 + 3*random.IntN(2) {
		of := g.blocks[random.IntN(len(g.blocks))]
		if left := of.count - s.seen.blocks[of.block].entered(); left > most {
			best, most = of.block, max(left, 0)
		}
	}
	return best
}

func (s *steering) learn(p plan, o *outcome) {
	if fresh := s.seen.add(o.sights); fresh == 0 || o.end == nil {
		return
	}
	if len(s.checkpoints) == keptCheckpoints {
		most := slices.MaxFunc(s.checkpoints, func(a, b *checkpoint) int { return a.uses - b.uses })
		s.checkpoints = slices.DeleteFunc(s.checkpoints, func(c *checkpoint) bool { return c == most })
	}
	p.from.uses = max(0, p.from.uses-1) // it is still leading somewhere
	s.checkpoints = append(s.checkpoints, o.end)
}
