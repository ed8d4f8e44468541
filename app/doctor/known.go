package doctor

import (
	"errors"
	"fmt"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/panics"
	"portalscope/world/kit/slice"
)

// fact is something that others have published of one of the game's records.
type fact struct {
	of, want string
	read     func(*dat.Set) (string, error)
}

// about is a fact of a record that get reads by its id.
func about[I, R any](of, want string, get func(*dat.Set, I) (*R, error), id I, say func(*R) string) fact {
	return aboutThe(of, want, func(set *dat.Set) (*R, error) { return get(set, id) }, say)
}

// aboutThe is a fact of a record of which there is only one.
func aboutThe[R any](of, want string, get func(*dat.Set) (*R, error), say func(*R) string) fact {
	return fact{of, want, func(set *dat.Set) (said string, err error) {
		defer panics.Into(&err, "it lacks a part") // a changed record may have any list empty
		record, err := get(set)
		if err != nil {
			return "", err
		}
		return say(record), nil
	}}
}

// levelsOf reads the table of a mesh's levels of detail.
func levelsOf(set *dat.Set, id dat.ID) (*dat.DegradeInfo, error) {
	mesh, err := set.GfxObj(id)
	if err != nil {
		return nil, err
	}
	return set.DegradeInfo(mesh.Degrade)
}

func maxDistances(table *dat.DegradeInfo) string {
	return fmt.Sprint(slice.Map(table.Levels[:len(table.Levels)-1], func(l dat.DegradeLevel) float32 { return l.MaxDist }))
}

func tunnel(set *dat.Set) (*dat.ID, error) {
	const assets, tunnelSetup = 7, 0x10000001
	id, err := set.Mapped(assets, tunnelSetup)
	return &id, err
}

// knownRecords has something of each layout that is easy to misread.
var knownRecords = []fact{
	aboutThe("the heights", "400 and 700 m", (*dat.Set).Region, func(r *dat.Region) string {
		return fmt.Sprintf("%.0f and %.0f m", r.Heights[200], r.Heights[255])
	}),
	aboutThe("the calendar", "360 days of 7620 s from year 10", (*dat.Set).Region, func(r *dat.Region) string {
		return fmt.Sprintf("%d days of %.0f s from year %d", r.Calendar.DaysPerYear, r.Calendar.DayLength, r.Calendar.ZeroYear)
	}),
	aboutThe("the sky", "20 days with 232 moments", (*dat.Set).Region, func(r *dat.Region) string {
		return fmt.Sprintf("%d days with %d moments", len(r.Sky.Days), slice.Sum(r.Sky.Days, func(d dat.DayGroup) int { return len(d.Times) }))
	}),
	aboutThe("new characters", "13 heritages and 5 starts, the first in 0x860201AD", (*dat.Set).CharGen, func(g *dat.CharGen) string {
		return fmt.Sprintf("%d heritages and %d starts, the first in %v", len(g.Heritages), len(g.StarterAreas), g.StarterAreas[0].Locations[0].Cell)
	}),
	aboutThe("spells", "6266 and 139 sets", (*dat.Set).SpellTable, func(t *dat.SpellTable) string {
		return fmt.Sprintf("%d and %d sets", len(t.Spells), len(t.Sets))
	}),
	aboutThe("components", "163", (*dat.Set).ComponentTable, func(t *dat.ComponentTable) string { return fmt.Sprint(len(t.Components)) }),
	aboutThe("skills", "38", (*dat.Set).SkillTable, func(t *dat.SkillTable) string { return fmt.Sprint(len(t.Skills)) }),
	aboutThe("the tunnel", "0x02000306", tunnel, (*dat.ID).String),
	about("the human", "34 parts", (*dat.Set).Setup, 0x02000001, func(s *dat.Setup) string { return fmt.Sprintf("%d parts", len(s.Parts)) }),
	about("the portal", "script 0x3300067A", (*dat.Set).Setup, 0x020001B3, func(s *dat.Setup) string { return fmt.Sprintf("script %v", s.DefaultScript) }),
	about("the portal's emitter", "12 of 0x010016C8 on path 9", (*dat.Set).ParticleEmitter, 0x320002CD, func(e *dat.ParticleEmitter) string {
		return fmt.Sprintf("%d of %v on path %d", e.MaxParticles, e.HardwareGfxObj, e.Motion)
	}),
	about("the hidden cone's levels", "[0]", levelsOf, 0x010028CA, maxDistances),
	about("a house's levels", "[48 64 390]", levelsOf, 0x01000C1E, maxDistances),
	about("the MP3", "encoding 0x55", (*dat.Set).Wave, 0x0A000393, func(w *dat.Wave) string { return fmt.Sprintf("encoding 0x%X", uint16(w.Encoding)) }),
	about("Holtburg", "123 counted rooms", (*dat.Set).LandBlockInfo, world.LandblockID(0xA9B4), func(info *dat.LandBlockInfo) string {
		return fmt.Sprintf("%d counted rooms", info.NumCells)
	}),
	about("Holtburg's lone room", "0 portals", (*dat.Set).EnvCell, world.CellID(0xA9B40183), func(room *dat.EnvCell) string {
		return fmt.Sprintf("%d portals", len(room.Portals))
	}),
}

// compareKnown only notes what differs, since an author may change any record without changing a count.
func (r *Report) compareKnown(set *dat.Set, facts []fact) {
	const mostListed = 5
	var differences []string
	for _, f := range facts {
		switch got, err := f.read(set); {
		case errors.Is(err, dat.ErrNotFound):
			differences = append(differences, f.of+": missing")
		case err != nil:
			differences = append(differences, f.of+": unreadable")
		case got != f.want:
			differences = append(differences, fmt.Sprintf("%s: %s, not %s", f.of, got, f.want))
		}
	}
	if len(differences) == 0 {
		r.Add(OK, knownCheck, "All %d known records are as published.", len(facts))
		return
	}
	r.Add(Note, knownCheck, "%d of %d known records are not as published (%s).", len(differences), len(facts), listed(differences, "; ", mostListed))
}
