package doctor

import (
	"fmt"
	"slices"

	"portalscope/world/dat"
)

// edition is what is known of one release of the game's files.
type edition struct {
	files           []fileStock // by dat.File
	types, contents []tally
	known           []fact
	leastMeshes     int // numbered as the game's, that make a set the game's of any age
}

type tally struct {
	of    string
	count int
}

// endOfRetail is as the projects Lifestone and Dereth measured it. A file's records include its patch level.
var endOfRetail = edition{
	files: []fileStock{{dat.PortalFile, 79_694, 2072}, {dat.CellFile, 805_348, 982}, {dat.LanguageFile, 118, 994}, {dat.HighResFile, 2295, 497}},
	types: []tally{
		{"GfxObj", 15_318}, {"Setup", 5935}, {"Animation", 2066}, {"MotionTable", 436}, {"GfxObjDegradeInfo", 4131}, {"Surface", 6152},
		{"SurfaceTexture", 7221}, {"RenderSurface", 20_684}, {"Palette", 4521}, {"PaletteSet", 2681}, {"ClothingTable", 1917},
		{"Environment", 772}, {"LandBlock", 65_025}, {"LandBlockInfo", 5346}, {"EnvCell", 734_976}, {"Scene", 179}, {"Wave", 786},
		{"SoundTable", 190}, {"ParticleEmitterInfo", 2051}, {"PhysicsScript", 4248}, {"PhysicsScriptTable", 164},
	},
	contents: []tally{
		{roomShapes, 3168}, {roomPortals, 1_867_699}, {buildings, 6979}, {outdoorStatics, 42_942}, {meshPolygons, 869_312},
		{litModels, 608}, {scriptHooks, 12_268}, {movingRoots, 357},
	},
	known: knownRecords, leastMeshes: 5000,
}

// kindOf goes by what the files hold, since made-up ones claim the game's patch levels to be let into ACE.
// The portal and cell files decide: the others differ by language, or are left out.
func (e *edition) kindOf(s *stock) Kind {
	if s.lowIDs < e.leastMeshes || len(s.files) <= int(dat.CellFile) {
		return Other
	}
	ours, games := s.files[:dat.LanguageFile], e.files[:dat.LanguageFile]
	switch {
	case len(s.damage) > 0:
		return Damaged
	case slices.Equal(ours, games):
		return Retail
	case slices.ContainsFunc(ours, func(f fileStock) bool { return f.patches > 0 && f.patches < games[f.file].patches }):
		return Older
	}
	return Modified
}

func (r *Report) describeFiles(s *stock, game *edition) {
	for _, f := range s.files {
		has := fmt.Sprintf("%v: %s, patch level %d", f.file, counted(f.records, "record"), f.patches)
		switch want := game.files[f.file]; {
		case f.patches == 0 && f.records > 0:
			r.Add(Note, filesCheck, "%v: %s, and no patch level, which a server asks for at login.", f.file, counted(f.records, "record"))
		case r.Files == Other || f == want:
			r.Add(OK, filesCheck, "%s.", has)
		default:
			r.Add(Note, filesCheck, "%s. At the end of retail it had %s and %d.", has, figure(want.records), want.patches)
		}
	}
	switch r.Files {
	case Retail:
		r.Add(OK, filesCheck, "These are the game's files as at the end of retail.")
	case Older:
		r.Add(Note, filesCheck, "These are the game's files from before the end of retail. A server may refuse them, or send patches.")
	case Modified:
		r.Add(Note, filesCheck, "These are the game's files with changes, as a custom server's are.")
	case Damaged:
		r.Add(Note, filesCheck, "These are the game's files, but too damaged to be compared with its figures.")
	case Other:
		r.Add(OK, filesCheck, "These are not the game's own files, so they are not compared with its figures.")
	}
	if r.Files != Other && len(s.files) <= int(dat.HighResFile) {
		r.Add(OK, filesCheck, "There is no %v. It is optional, and only makes some textures sharper.", dat.HighResFile)
	}
}

func (r *Report) compareCounts(s *stock, game *edition) {
	const mostListed = 6
	differences := func(published []tally, found map[string]int) (all []string) {
		for _, t := range published {
			if found[t.of] != t.count {
				all = append(all, fmt.Sprintf("%s %s, not %s", figure(found[t.of]), t.of, figure(t.count)))
			}
		}
		return all
	}
	types, contents := differences(game.types, s.types), differences(game.contents, s.contents)
	switch {
	case len(types) > 0: // then what is in them differs as a matter of course
		r.Add(Note, countsCheck, "%d of %d types differ from the published numbers: %s.", len(types), len(game.types), listed(types, "; ", mostListed))
	case len(contents) > 0:
		r.Add(Note, countsCheck, "Each type has its published number, but what is in them differs: %s. They were edited, or we misread them.", listed(contents, "; ", mostListed))
	default:
		r.Add(OK, countsCheck, "All %d published counts agree.", len(game.types)+len(game.contents))
	}
}
