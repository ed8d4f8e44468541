package content

import (
	"cmp"

	"portalscope/app/internal/content/sql"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/pmath"
	"portalscope/world/spawn"
)

// ACE's numbers for the properties that are read, by their table.
const (
	intDye, intPriority, intLevel, intState, intGeneratorTime = 3, 4, 25, 93, 142
	boolEthereal, boolAdminsOnly, boolAttackable, boolNoDraw  = 13, 18, 19, 71
	floatShade, floatScale                                    = 12, 39
	textName                                                  = 1
	positionDestination                                       = 2
	vitalHealth                                               = 1

	recordSetup, recordMotions, recordSounds, recordPalette = 1, 2, 3, 6
	recordClothing, recordIcon, recordEffects               = 7, 8, 22
)

// kinds are the types of weenie that do something in the sandbox. The rest are scenery.
var kinds = map[uint32]spawn.Kind{7: spawn.Portal, 10: spawn.Creature, 12: spawn.NPC, 15: spawn.NPC, 19: spawn.Door, 25: spawn.Lifestone}

// weenie is a class of object.
type weenie struct{ rows }

func (w weenie) exists() bool { return len(w.rows[weenies]) > 0 }

func (w weenie) own(column string) sql.Value {
	if !w.exists() {
		return sql.Value{}
	}
	return cell(weenies, w.rows[weenies][0], column)
}

func (w weenie) name() string { return cmp.Or(w.value(texts, textName).Text, w.own("class_name").Text) }

func (w weenie) is(property uint32) bool { return w.value(bools, property).Number != 0 }

func (w weenie) record(property uint32) dat.ID { return dat.ID(whole(w.value(records, property))) }

func (w weenie) kind() spawn.Kind {
	kind := cmp.Or(kinds[whole(w.own("type"))], spawn.Scenery)
	if _, said := w.property(bools, boolAttackable); kind == spawn.Creature && said && !w.is(boolAttackable) {
		return spawn.NPC
	}
	return kind
}

// seen is false for generators and the other markers that ACE sends only to administrators.
func (w weenie) seen() bool {
	return w.record(recordSetup) != 0 && !w.is(boolAdminsOnly) && !w.is(boolNoDraw)
}

func (w weenie) ethereal() bool {
	const bit = 0x4
	if _, said := w.property(bools, boolEthereal); said {
		return w.is(boolEthereal)
	}
	return whole(w.value(ints, intState))&bit != 0
}

// occasional is true of a generator that works only on a date or during an event.
func (w weenie) occasional() bool {
	const onDate, duringEvent = 1, 3
	when := whole(w.value(ints, intGeneratorTime))
	return when == onDate || when == duringEvent
}

// marksDestination is true of the marker that gives the portal linked to it a destination.
func (w weenie) marksDestination() bool { return w.own("class_name").Text == "portaldestination" }

func (w weenie) destination() (*world.Location, Origin) {
	row, has := w.property(positions, positionDestination)
	if !has {
		return nil, Origin{}
	}
	return new(locationOf(positions, row)), originOf(row)
}

func (w weenie) object() spawn.Object {
	const mostFigure, mostScale, longestName = 1_000_000, 100, 200
	figure := func(v sql.Value) int { return pmath.Int(min(max(v.Number, 0), mostFigure)) }
	name := []rune(w.name())
	o := spawn.Object{Name: string(name[:min(len(name), longestName)]), Kind: w.kind(), Level: figure(w.value(ints, intLevel))}
	if row, has := w.property(vitals, vitalHealth); has {
		o.Health = figure(cell(vitals, row, "current_level"))
	}
	o.Model = spawn.Model{
		Setup: w.record(recordSetup), MotionTable: w.record(recordMotions), Scale: 1,
		Icon: w.record(recordIcon), SoundTable: w.record(recordSounds), EffectTable: w.record(recordEffects),
	}
	if scale := float32(w.value(floats, floatScale).Number); scale > 0 {
		o.Scale = min(scale, mostScale)
	}
	return o
}
