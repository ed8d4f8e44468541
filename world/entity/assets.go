package entity

import (
	"cmp"
	"fmt"
	"slices"

	"portalscope/world/dat"
	"portalscope/world/entity/internal/motion"
	"portalscope/world/land"
)

// Assets looks up a record that a World has asked for in Output.Wants. It answers false
// while the record is still to come, and the zero Asset if it is missing or unreadable.
// It must not block, and its answers may change only between steps.
type Assets func(id dat.ID) (asset Asset, answered bool)

// Asset is a loaded record, ready for use. It is immutable.
type Asset struct {
	model   *land.Model
	table   *motion.Table // with a model, its default animation
	effects *dat.PhysicsScriptTable
	faults  []land.Fault
}

// Faults lists the records that the asset names and has to do without.
func (a Asset) Faults() []land.Fault { return a.faults }

// Load reads a record that a World has asked for. It blocks, so it belongs on a worker.
// With an error it returns the Asset that means "missing".
func Load(lib *land.Library, id dat.ID) (Asset, error) {
	const motionTables, effectTables = 0x09, 0x34
	switch kind := id >> 24; {
	case id.IsSetup() || id.IsGfxObj():
		model, err := lib.Model(id)
		if err != nil {
			return Asset{}, err
		}
		asset := Asset{model: model, faults: model.Faults}
		if model.Animation != nil {
			asset.table = motion.Looping(model.Animation)
		}
		return asset, nil
	case kind == motionTables:
		motions, err := lib.Motions(id)
		if err != nil {
			return Asset{}, err
		}
		return Asset{table: motion.NewTable(motions.Table, motions.Animation), faults: motions.Faults}, nil
	case kind == effectTables:
		effects, err := lib.Set().PhysicsScriptTable(id)
		return Asset{effects: effects}, err
	}
	return Asset{}, fmt.Errorf("%v is not the id of a model, a motion table or an effect table", id)
}

// loader gives objects their assets, and asks for those that have not come.
type loader struct {
	*objects
	bodies  *bodies
	assets  Assets
	waiting []dat.ID // in id order
}

// InUse lists the assets that the objects name or that are still to be answered, in id
// order. Others may be forgotten.
func (l *loader) InUse() []dat.ID {
	ids := slices.Clone(l.waiting)
	for _, a := range l.actors {
		animation, effects := a.tables()
		ids = append(ids, a.Setup, animation, effects)
	}
	for _, g := range l.bodies.ghosts {
		ids = append(ids, g.Setup)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id dat.ID) bool { return id == 0 })
}

// tables names the object's motion table, and its effect table if it needs that.
func (a *actor) tables() (animation, effects dat.ID) {
	setup := &dat.Setup{}
	if a.model != nil && a.model.Setup != nil {
		setup = a.model.Setup
	}
	if len(a.Effects) > 0 {
		effects = a.effectTable()
	}
	return cmp.Or(a.MotionTable, setup.DefaultMotionTable), effects
}

// bind looks up the object's assets, and asks for those that have not come.
func (l *loader) bind(a *actor) {
	a.waiting = false
	setup := l.asset(a, a.Setup)
	a.model = setup.model
	a.scripted = a.model != nil && a.model.Setup != nil && a.model.Setup.DefaultScript != 0
	animation, effects := a.tables()
	a.table, a.effects = l.asset(a, animation).table, l.asset(a, effects).effects
	if animation == 0 {
		animation, a.table = a.Setup, setup.table
	}
	l.bodies.equip(a)
	if a.table == nil {
		animation = 0
	}
	if animation != a.Motion.Animated {
		a.Motion.Animated, a.Motion.Animator, a.Showing.Fired = animation, motion.Animator{}, nil
		a.show()
	}
}

func (l *loader) asset(a *actor, id dat.ID) Asset {
	if id == 0 {
		return Asset{}
	}
	asset, answered := l.assets(id)
	if answered {
		return asset
	}
	a.waiting = true
	if i, asked := slices.BinarySearch(l.waiting, id); !asked {
		l.waiting = slices.Insert(l.waiting, i, id)
		l.out.Wants = append(l.out.Wants, id)
	}
	return Asset{}
}

// collectAssets hands out the assets that have arrived since the last step.
func (l *loader) collectAssets() {
	before := len(l.waiting)
	l.waiting = slices.DeleteFunc(l.waiting, func(id dat.ID) bool {
		_, answered := l.assets(id)
		return answered
	})
	if len(l.waiting) == before {
		return
	}
	for _, a := range l.actors {
		if a.waiting {
			l.bind(a)
			l.bodies.locate(a)
		}
	}
}
