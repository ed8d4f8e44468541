package content

import (
	"cmp"
	"slices"
	"strings"

	"portalscope/app/internal/content/sql"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/spawn"
)

// Instance is one row that places a weenie.
type Instance struct {
	Origin
	ID       world.ObjectID
	Class    uint32
	Location world.Location
}

// Instances lists all that the files place in a landblock, seen or not, in the order of their ids.
func (f *Folder) Instances(block world.LandblockID) []Instance {
	return instancesIn(f.read(subject{Kind: aboutBlock, ID: uint32(block)}))
}

func guidOf(instance sql.Row) uint32 { return whole(instance.Values[0]) }

func instancesIn(r rows) (all []Instance) {
	for _, row := range r[instances] {
		id, class := guidOf(row), whole(cell(instances, row, "weenie_class_id"))
		all = append(all, Instance{originOf(row), world.ObjectID(id), class, locationOf(instances, row)})
	}
	slices.SortFunc(all, func(a, b Instance) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// Has reports whether any file defines a weenie.
func (f *Folder) Has(class uint32) bool {
	return len(f.about[subject{Kind: aboutWeenie, ID: class}]) > 0 && f.weenie(class).exists()
}

// Name is a weenie's, or empty.
func (f *Folder) Name(class uint32) string { return f.weenie(class).name() }

// Model is the record that a weenie is drawn with, or 0 if players do not see it.
func (f *Folder) Model(class uint32) dat.ID {
	if w := f.weenie(class); w.seen() {
		return w.record(recordSetup)
	}
	return 0
}

// Destinations lists where the weenies lead that have a destination, placed or not. They have no ID.
func (f *Folder) Destinations() (all []Instance) {
	for _, class := range f.subjects(withPosition) {
		if to, origin := f.weenie(class).destination(); to != nil {
			all = append(all, Instance{Origin: origin, Class: class, Location: *to})
		}
	}
	return all
}

// Places are the points of interest, by name. Each is where its portal leads.
func (f *Folder) Places() (all []spawn.Place) {
	for _, row := range f.read(subject{Kind: aboutPlaces})[places] {
		if to, _ := f.weenie(whole(cell(places, row, "weenie_class_id"))).destination(); to != nil {
			all = append(all, spawn.Place{Name: cell(places, row, "name").Text, Location: *to})
		}
	}
	slices.SortFunc(all, func(a, b spawn.Place) int { return strings.Compare(a.Name, b.Name) })
	return all
}
