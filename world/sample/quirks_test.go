package sample_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"portalscope/world/dat"
	"portalscope/world/kit/slice"
	"portalscope/world/sample/sampletest"
)

func TestTheQuirksWorldHasEveryOddity(t *testing.T) {
	c := takeCensus(t, sampletest.QuirksDir(t))
	least := map[string]int{
		"undercounted landblock": 3, "structure with no drawing tree": 3, "most rooms": 4100, "longest visible list": 227,
		"room tree depth": 62, "mesh tree depth": 193, "most corners": 12, "most corners of a doorway": 10, "most UVs": 57,
		"most doorways": 290, "most lights in a room": 26, "most parts": 34, "most scripted statics": 235, "mixes of surface flags": 16,
		"metres south of the landblock": 1000, "metres of terrain over a floor": 4, "metres that a static sticks out": 5,
		"hidden mesh": 2, "missing part": 2, "part 0": 2, "JPEG of size 0": 2,
	}
	for _, name := range []string{
		"record of no use", "highres image", "root motion",

		"dungeon by ACE's rule", "dungeon not by ACE's rule", "buildings over a dungeon", "partner that is lacking", "partner that leads elsewhere",
		"portal flags 0", "portal flags 1", "portal flags 2", "portal flags 3", "portal flags 5", "portal flags 7", "exact portals over 1 mm apart",
		"room open leaf with polygons", "seen from outside with no exit", "room polygon with no front UVs", "plain-coloured wall",
		"textured portal polygon", "surface listed twice", "outdoor static 0x01", "outdoor static 0x02", "building with no doorway",
		"doorway flags 1", "doorway flags 3", "restriction of key 0", "opening in a roof", "room connected to nothing", "doorways that coincide",

		"sides 1", "sides 2", "mesh polygon with no front UVs", "wrapped texture", "zero normal", "UV index out of range", "tag BPOL", "tag BpIn",
		"cell tree that ends in BPFL", "junk plane", "mesh solid leaf", "setup with no placement 101", "scaled parts", "default animation",
		"light like the game's", "level of mode 1", "level of mode 2", "level of mode 4", "level of mode 5", "level finer than its owner",
		"levels to [48 64 390]", "levels to [9 15 40]", "shell that closes",

		"format A8R8G8B8", "format INDEX16", "format DXT1", "format R8G8B8", "format DXT5", "format A8", "format CUSTOM_RAW_JPEG", "format P8",
		"format CUSTOM_LSCAPE_R8G8B8", "format CUSTOM_LSCAPE_ALPHA", "format DXT3", "format R5G6B5", "format A4R4G4B4", "progressive JPEG",
		"texture of two images", "texture whose first image is only in highres", "image with and without clipping",
		"swap that matches nothing", "garment on a part that bodies lack",

		"wholly transparent surface", "emitter of type 9", "script that calls itself", "sprite with no table", "sprite of mode 1", "sprite of mode 2",
		"sprite of mode 5", "emitter with only a software mesh", "hook 5", "hook 21", "hook 26",
		"wave 0x01 at 5500 Hz", "wave 0x01 at 44100 Hz", "wave 0x55 at 11025 Hz",
	} {
		least[name] = 1
	}
	for _, name := range slices.Sorted(maps.Keys(least)) {
		if c.count[name] < least[name] {
			t.Errorf("%s: %d, want at least %d", name, c.count[name], least[name])
		}
	}
	for _, name := range []string{
		"room solid leaf", "room on its own visible list", "exact portals over 3.4 mm apart", "table that does not end empty", "palette unlike the game's",
	} {
		if c.count[name] > 0 {
			t.Errorf("%s: %d, and the game has none", name, c.count[name])
		}
	}
}

func TestTheQuirksWorldHasTheGamesSkyAndTables(t *testing.T) {
	set := get(dat.Open(sampletest.QuirksDir(t)))(t)
	defer set.Close()
	r, people, it := get(set.Region())(t), get(set.CharGen())(t), set.Iterations()
	reach := func(object int) (x, z float32) {
		for _, v := range get(set.GfxObj(r.Sky.Days[0].Objects[object].GfxObj))(t).Vertices {
			x, z = max(x, v.Pos.X), max(z, v.Pos.Z)
		}
		return x, z
	}
	dome, _ := reach(0)
	clouds, cloudTop := reach(4)
	noon, midnight := r.Sky.Days[0].Times[6], r.Sky.Days[0].Times[0]
	stars := get(set.Image(get(set.GfxObj(0x010015EF))(t).Surfaces[0]))(t)
	grounds := slices.Compact(slices.Sorted(slices.Values(slice.Map(r.Land.Textures, func(t dat.TerrainTexture) dat.ID { return t.Texture }))))
	last := people.Heritages[len(people.Heritages)-1]
	for name, c := range map[string][2]float32{
		"portal patches": {float32(it.Portal.Total()), 2072}, "cell patches": {float32(it.Cell.Total()), 982},
		"height 200": {r.Heights[200], 400}, "height 255": {r.Heights[255], 700}, "zero time": {float32(r.Calendar.ZeroTimeOfYear), 3600},
		"ground textures": {float32(len(grounds)), 30}, "ground size": {float32(get(set.TextureImage(grounds[0]))(t).Width), 512},
		"days": {float32(len(r.Sky.Days)), 20}, "moments": {float32(slice.Sum(r.Sky.Days, func(d dat.DayGroup) int { return len(d.Times) })), 232},
		"fog at noon": {noon.FogFar, 2400}, "fog at night": {midnight.FogFar, 400}, "least light": {midnight.AmbientBright, 0.25},
		"dome": {float32(int(dome + 0.5)), 1050}, "clouds": {clouds, 10_000}, "cloud top": {cloudTop, 780}, "alpha between stars": {float32(stars.Pix[3]), 255},
		"heritages": {float32(len(people.Heritages)), 13}, "odd credits": {float32(last.AttributeCredits), 60},
		"starting areas": {float32(len(people.StarterAreas)), 5}, "fourth start": {float32(people.StarterAreas[3].Locations[0].Cell.Number()), 0x01AD},
		"tiers":  {float32(len(slice.First(get(set.SpellTable())(t).Sets, func(s dat.SpellSet) bool { return s.Key == 138 }).Tiers)), 50},
		"tunnel": {float32(get(set.Mapped(7, 0x10000001))(t) & 0xFFFF), 0x0306},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: %v, want %v", name, c[0], c[1])
		}
	}
	header := get(os.ReadFile(filepath.Join(set.Dir(), dat.LanguageFile.String())))(t)
	if !bytes.HasPrefix(header[0x190:], []byte{0xCD, 0xCD}) || header[0x110] == 0 {
		t.Error("the header's padding is clean")
	}
}

// A server sends a client only the records of patches that it lacks.
func TestTheQuirksWorldIsALaterPatchOfTheSampleWorld(t *testing.T) {
	open := func(dir string) *dat.Set {
		set, err := dat.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { set.Close() })
		return set
	}
	had := open(sampletest.Dir(t)).Iterations().Portal.Total()
	quirks := open(sampletest.QuirksDir(t))
	for entry, err := range quirks.Entries(dat.PortalFile) {
		if patch := int(entry.Iteration); err != nil || patch <= had || patch > quirks.Iterations().Portal.Total() {
			t.Fatalf("record %v is of patch %d, and the sample world has %d (%v)", entry.ID, patch, had, err)
		}
	}
}
