package sound

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
)

const (
	// Scripts may call each other without end; these bound the work.
	maxPending = 64   // hooks that one source waits on
	leastCall  = 0.05 // seconds from a call to the script that it starts
	maxSources = 256  // objects, and as many fixtures

	// lateness is how many seconds before its frame a hook may have been due and still be heard.
	lateness = 0.25
	// What was there before the listener came is taken to have run for once to twice this many
	// seconds. So its opening sounds are over, and a row of torches does not crackle in step.
	headStart = 10
)

// scripts runs the sounds of PhysicsScripts, which Step leaves to whoever shows its frames.
type scripts struct {
	objects    map[world.ObjectID]*source
	fixtures   map[*land.Static]*source
	nextSurvey float64
	day        *dat.DayGroup
	sky        []*source // by the day's objects; nil while one is not up
}

// source is something that scripts play on.
type source struct {
	at      world.Position
	table   dat.ID
	bus     bus
	pending []pendingHook // soonest first

	standing dat.ID // the default script that has been started
	seen     int    // the last frame in which it was found within earshot
}

type pendingHook struct {
	due   float64
	hook  *dat.Hook
	every float64 // seconds after which it comes round again, or 0
	ends  float64 // when its script does, for which one that it calls has to wait
}

func (s *source) await(p pendingHook) {
	if len(s.pending) < maxPending && !math.IsNaN(p.due) {
		i, _ := slices.BinarySearchFunc(s.pending, p, func(a, b pendingHook) int { return cmp.Or(cmp.Compare(a.due, b.due), -1) })
		s.pending = slices.Insert(s.pending, i, p)
	}
}

func (d *director) startScript(s *source, id dat.ID, began float64) {
	script := d.bank.script(id)
	for i := range script.steps {
		s.await(pendingHook{due: began + script.steps[i].Time, hook: &script.steps[i].Hook, ends: began + script.seconds})
	}
}

func (d *director) objectSource(id world.ObjectID) *source {
	s := d.scripts.objects[id]
	if s == nil {
		if s = new(source); d.scripts.objects == nil {
			d.scripts.objects = map[world.ObjectID]*source{}
		}
		if len(d.scripts.objects) < maxSources {
			d.scripts.objects[id] = s
		}
	}
	return s
}

func (d *director) runScripts() {
	for f := range figuresOf(d.now) {
		d.followFigure(f)
	}
	for id, s := range d.scripts.objects {
		if s.seen != d.now.Frame || len(s.pending) == 0 && s.standing == 0 {
			delete(d.scripts.objects, id)
		} else {
			d.runSource(s)
		}
	}
	if d.clock() >= d.scripts.nextSurvey {
		d.findFixtures()
	}
	for _, s := range d.scripts.fixtures {
		d.runSource(s)
	}
}

func (d *director) runSource(s *source) {
	now := d.clock()
	audibleFrom := now
	if d.before != nil {
		audibleFrom -= d.now.Elapsed.Seconds() + lateness
	}
	for len(s.pending) > 0 && s.pending[0].due <= now {
		p := s.pending[0]
		s.pending = slices.Delete(s.pending, 0, 1)
		if p.every > 0 {
			s.await(pendingHook{due: p.due + p.every, hook: p.hook, every: p.every})
		}
		if p.hook.Type == dat.HookCallScript {
			d.startScript(s, p.hook.Asset, max(p.due+float64(max(d.between(0, p.hook.Time), leastCall)), p.ends))
		} else if cue, ok := play.SoundOf(p.hook); ok && p.due > audibleFrom {
			cue.Table = s.table
			d.start(cue, s.bus, d.now.View.Camera.OffsetTo(s.at))
		}
	}
}

// followFigure starts the scripts that have begun on a server object since the frame before.
func (d *director) followFigure(f *land.Figure) {
	setup := setupOf(f.Model)
	s := d.scripts.objects[f.ID]
	standing := len(d.bank.script(setup.DefaultScript).steps) > 0
	if s == nil && !standing && len(f.Effects) == 0 || !d.inEarshot(f.Position) {
		return
	}
	s = d.objectSource(f.ID)
	s.at, s.table, s.seen = f.Position, setup.DefaultSoundTable, d.now.Frame
	if object := d.now.Entities.Find(f.ID); object != nil {
		s.table = cmp.Or(object.SoundTable, s.table)
	}
	continuous := d.before != nil && inWorld(d.before)
	if standing && s.standing != setup.DefaultScript {
		began := d.clock()
		if !continuous || d.figureBefore(f.ID) != nil {
			began -= float64(d.between(headStart, 2*headStart))
		}
		s.standing = setup.DefaultScript
		d.startScript(s, s.standing, began)
	}
	if len(f.Effects) == 0 {
		return
	}
	var old []land.Effect
	if was := d.figureBefore(f.ID); continuous && was != nil {
		old = was.Effects
	}
	for _, e := range f.Effects {
		age := float64(e.Age)
		// An animation's hooks come as cues.
		if e.Script != 0 && !slices.ContainsFunc(old, func(o land.Effect) bool {
			return o.Script == e.Script && math.Abs(float64(o.Age)+(d.now.Entities.Clock-d.before.Entities.Clock).Seconds()-age) < 1e-4
		}) {
			d.startScript(s, e.Script, d.clock()-age)
		}
	}
}

func (d *director) figureBefore(id world.ObjectID) *land.Figure {
	if d.before != nil {
		for f := range figuresOf(d.before) {
			if f.ID == id {
				return f
			}
		}
	}
	return nil
}

// figuresOf includes those that are not seen, such as a bolt that is bursting.
func figuresOf(s *frame.Snapshot) iter.Seq[*land.Figure] {
	return func(yield func(*land.Figure) bool) {
		for _, figures := range [...][]land.Figure{s.View.Figures, s.View.Unseen} {
			for i := range figures {
				if !yield(&figures[i]) {
					return
				}
			}
		}
	}
}

var noSetup dat.Setup

func setupOf(m *land.Model) *dat.Setup {
	if m == nil || m.Setup == nil {
		return &noSetup
	}
	return m.Setup
}

func (d *director) inEarshot(p world.Position) bool {
	return d.now.View.Camera.OffsetTo(p).LenSq() <= earshot*earshot
}

// findFixtures gives a source to each of the nearest statics that make a sound of their own.
func (d *director) findFixtures() {
	type fixture struct {
		static   *land.Static
		at       world.Position
		distance float32
	}
	var found []fixture
	ear := d.now.View.Camera.Position
	for block := range d.blocksRound(ear) {
		for _, static := range land.Derive(&block.Memo, func() livelyStatics { return findLively(block) }) {
			at := world.Position{Cell: block.ID.Cell(1), Frame: static.Frame}
			if d.inEarshot(at) && len(d.bank.idle(static.Model.Setup).steps)+len(d.bank.script(static.Model.Setup.DefaultScript).steps) > 0 {
				found = append(found, fixture{static, at, ear.OffsetTo(at).LenSq()})
			}
		}
	}
	slices.SortFunc(found, func(a, b fixture) int { return cmp.Compare(a.distance, b.distance) })
	old := d.scripts.fixtures
	d.scripts.fixtures, d.scripts.nextSurvey = map[*land.Static]*source{}, d.clock()+surveyEvery
	for _, f := range found[:min(len(found), maxSources)] {
		s := old[f.static]
		if model := f.static.Model; s == nil {
			s = &source{at: f.at, table: model.Setup.DefaultSoundTable}
			began := d.clock() - float64(d.between(headStart, 2*headStart))
			d.startScript(s, model.Setup.DefaultScript, began)
			s.repeat(d.bank.idle(model.Setup), began)
		}
		d.scripts.fixtures[f.static] = s
	}
}

// livelyStatics are those of a landblock that have a default script, animation or motion table.
type livelyStatics []*land.Static

func findLively(block *land.Block) (found livelyStatics) {
	look := func(statics []land.Static) {
		for i := range statics {
			if setup := setupOf(statics[i].Model); cmp.Or(setup.DefaultScript, setup.DefaultAnimation, setup.DefaultMotionTable) != 0 {
				found = append(found, &statics[i])
			}
		}
	}
	look(block.Statics)
	look(block.Scenery)
	for i := range block.Rooms {
		look(block.Rooms[i].Statics)
	}
	return found
}

// blocksRound yields the resident landblocks at and next to a position, which is all that can be heard from it.
func (d *director) blocksRound(p world.Position) iter.Seq[*land.Block] {
	return func(yield func(*land.Block) bool) {
		for i := range 9 {
			if id, ok := p.Cell.Landblock().Neighbour(i/3-1, i%3-1); ok {
				if block := d.now.View.Blocks.Block(id); block != nil && !yield(block) {
					return
				}
			}
		}
	}
}
