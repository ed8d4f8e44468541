package dat

import (
	"bytes"
	"encoding/hex"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portalscope/world"
)

func unhex(text string) []byte { return must(hex.DecodeString(strings.ReplaceAll(text, " ", ""))) }

// bothWays checks that code reads stored as want, and writes want as stored.
func bothWays[T any](t *testing.T, stored string, want T, code func(*T, *codec)) {
	t.Helper()
	var got T
	in, out := codec{buf: unhex(stored)}, codec{writing: true}
	if code(&got, &in); in.err != nil || in.left() != 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as %+v with %d bytes left (error: %v), want %+v", stored, got, in.left(), in.err, want)
	}
	if code(&want, &out); out.err != nil || !bytes.Equal(out.buf, unhex(stored)) {
		t.Errorf("%+v is written as % x (error: %v), want %s", want, out.buf, out.err, stored)
	}
}

func TestPackedForms(t *testing.T) {
	for stored, n := range map[string]int{"00": 0, "7f": 0x7F, "8080": 0x80, "bfff": 0x3FFF, "c0000040": 0x4000, "d2347856": 0x12345678} {
		bothWays(t, stored, n, func(n *int, c *codec) { *n = c.number(packed, *n) })
	}
	for stored, id := range map[string]ID{"0000": 0, "ff3f": 0x01003FFF, "0080 104a": 0x01004A10, "1280 5634": 0x01123456} {
		bothWays(t, stored, id, func(id *ID, c *codec) { c.packedID(firstGfxObj, id) })
	}
}

func TestTextIsWindows1252(t *testing.T) {
	bothWays(t, "03 e9 92 73", "é’s", func(s *string, c *codec) { c.text(s) })
	bothWays(t, "0300 616263 000000", "abc", func(s *string, c *codec) { c.paddedText(s) })
	bothWays(t, "ffff ffff0000"+strings.Repeat("61", 0xFFFF)+"000000", strings.Repeat("a", 0xFFFF), func(s *string, c *codec) { c.paddedText(s) })
	var got string
	if (&codec{buf: unhex("0200 6100")}).paddedText(&got); got != "a" {
		t.Errorf("a counted terminator reads as %q", got)
	}
}

func TestReplacePartHookInBothLayouts(t *testing.T) {
	hook := Hook{Type: HookReplacePart, Direction: HookForward, Part: 2, Asset: 0x01000BB4}
	bothWays(t, "05000000 01000000 0200 b40b", hook, (*Hook).code)
	hook.bytePart = true
	bothWays(t, "05000000 01000000 02 b40b 00", hook, (*Hook).code)
}

func TestIterationWithSinglePatches(t *testing.T) {
	var got Iteration
	err := new(codec).decode(IterationID, unhex("05000000 fdffffff 01000000 07000000 09000000"), &got)
	if want := []IterationRun{{1, 3}, {7, 1}, {9, 1}}; err != nil || !slices.Equal(got.Runs, want) {
		t.Errorf("got %v, %v; want %v", got.Runs, err, want)
	}
}

func TestItemsGoWhereTheirIDsSay(t *testing.T) {
	read := func(stored string) ([]uint8, error) {
		var got []uint8
		c := codec{buf: unhex(stored)}
		numbered(&c, &got, 3, 3, func(v *uint8, c *codec) { u8(c, v) })
		return got, c.err
	}
	if got, err := read("0400 0a 0100 0b 0000 0c"); err != nil || !bytes.Equal(got, []byte{12, 11, 0, 0, 10}) {
		t.Errorf("got %v, %v", got, err)
	}
	_, err := read("0100 0a 0100 0b 0000 0c")
	wantError(t, err, "have the id 1")
}

// sampleRecords has one of each type, with every optional part but none of the flags for them.
func sampleRecords() []Record {
	at, leaf := world.At(world.V(1, 2, 3)), BSPNode{Tag: TagLeaf}
	corners := []uint16{0, 1, 2}
	mesh := Mesh{
		Vertices:        []Vertex{{UVs: []UV{{1, 2}}}, {Pos: world.V(1, 0, 0)}, {Pos: world.V(0, 1, 0)}},
		Polygons:        []Polygon{{Sides: SidesTwoSurfaces, Vertices: corners, FrontUVs: []uint8{0, 0, 0}, BackUVs: []uint8{0, 1, 0}}},
		PhysicsPolygons: []Polygon{{Vertices: corners}},
		DrawingBSP:      BSP{{Pos: 1, Neg: 2, Portals: []PortalRef{{0, 1}}}, {Polygons: []uint16{0}}, leaf},
		PhysicsBSP:      BSP{{Pos: 1, Neg: 2}, leaf, {Tag: TagLeaf, Solid: true, Polygons: []uint16{0}}},
	}
	pose := Pose{Parts: []world.Frame{at}}
	for hook := range HookCreateBlockingParticle + 1 {
		pose.Hooks = append(pose.Hooks, Hook{Type: hook})
	}
	look := Appearance{0x04000001, []PaletteSwap{{0x04000002, 1, 2}}, []TextureSwap{{1, 0x05000001, 0x05004001}}, []PartSwap{{1, 0x01000001}}}
	return []Record{
		&Region{ID: RegionID, Name: "Sample", Sky: Sky{Days: []DayGroup{{Objects: []SkyObject{{}}, Times: []SkyTime{{Changes: []SkyChange{{}}}}}}},
			Sounds: []AmbientTable{{Sounds: []AmbientSound{{}}}}, Scenes: []SceneType{{}}, Terrains: []TerrainType{{}}, Misc: RegionMisc{Version: 1}},
		&Scene{ID: 0x12000001, Objects: []SceneObject{{Frame: at}}},
		&LandBlock{ID: 0x0101FFFF, HasInfo: true},
		&LandBlockInfo{ID: 0x0101FFFE, Buildings: []Building{{Portals: []BuildingPortal{{VisibleCells: corners}}}}, Restrictions: []Restriction{{1, 2}}},
		&EnvCell{ID: 0x01010100, Surfaces: []ID{0x08000001}, Environment: 0x0D000001, Portals: []CellPortal{{}}, Objects: []StaticObject{{}}, Restriction: 5},
		&Environment{ID: 0x0D000001, Structures: []Structure{{Mesh: mesh, Portals: []uint16{0}, CellBSP: BSP{{Pos: 1}, leaf}}}},
		&GfxObj{ID: 0x01000001, Surfaces: []ID{0x08000001}, Mesh: mesh, Degrade: 0x11000001},
		&Setup{ID: 0x02000001, Parts: []ID{1}, Parents: []int32{-1}, Scales: []world.Vec3{{}}, Placements: []Placement{{Pose: pose}}, Lights: []Light{{}}},
		&DegradeInfo{ID: 0x11000001, Levels: []DegradeLevel{{}}},
		&Surface{ID: 0x08000001, Flags: SurfaceImage, Texture: 0x05000001},
		&SurfaceTexture{ID: 0x05000001, Images: []ID{0x06000001}},
		&RenderSurface{ID: 0x06000001, Width: 1, Height: 1, Format: FormatIndex16, Data: []byte{1, 0}, Palette: 0x04000001},
		&RenderSurface{ID: 0x06000002, Width: 4, Height: 4, Format: FormatDXT5, Data: make([]byte, 16)},
		&Wave{ID: 0x0A000001, Encoding: WavePCM, Extra: []byte{0, 0}, Data: []byte{1, 2, 3}},
		&SoundTable{ID: 0x20000001, Root: Sound{Choices: []SoundChoice{{}}}, Sounds: []Sound{{66, []SoundChoice{{Wave: 0x0A000001}}}}},
		&Palette{ID: 0x04000001, Colors: []Color{1, 2}},
		&ClothingTable{ID: 0x10000001, Bodies: []ClothingFit{{1, []ClothedPart{{2, 3, []ClothedTexture{{4, 5}}}}}}, Dyes: []Dye{{6, 7, []DyePalette{{[]ColorRange{{8, 9}}, 10}}}}},
		&PaletteSet{ID: 0x0F000001, Palettes: []ID{0x04000001}},
		&Animation{ID: 0x03000001, RootMotion: []world.Frame{at}, Frames: []Pose{pose}},
		&MotionTable{ID: 0x09000001, Links: []MotionLinks{{To: []Motion{{Clips: []Clip{{}}, Velocity: at.Origin, Omega: at.Origin}}}}},
		&CharGen{ID: CharGenID, StarterAreas: []StarterArea{{"Town", []world.Position{{Cell: 1, Frame: at}}}},
			Heritages: []Heritage{{Templates: []Template{{}}, Genders: []Gender{{Base: look, HairStyles: []HairStyle{{}}, Shirts: []Gear{{}}}}}}},
		&ParticleEmitter{ID: 0x32000001, Birthrate: 0.5},
		&PhysicsScript{ID: 0x33000001, Steps: []ScriptStep{{Time: 1}}},
		&PhysicsScriptTable{ID: 0x34000001, Effects: []Effect{{Scripts: []EffectScript{{}}}}},
		&EnumMapper{ID: 0x22000001, Names: []EnumName{{1, "One"}}},
		&IDMapper{ID: 0x25000001, IDs: []EnumID{{1, 2}}},
		&SpellTable{ID: SpellTableID, Sets: []SpellSet{{1, []SpellTier{{2, []uint32{3}}}}},
			Spells: []Spell{{Key: 3, Name: "Café", Description: "Warms – a little.", Kind: KindEnchantment, Duration: 60, Formula: [8]uint32{1, 0, 7}}}},
		&ComponentTable{ID: ComponentTableID, Components: []Component{{Key: 1, Name: "Herb", Word: "Zo"}}},
		&SkillTable{ID: SkillTableID, Skills: []Skill{{Key: 24, Name: "Run", Formula: Formula{Times1: 1, Divisor: 1, Attribute1: 3}}}},
		&VitalTable{ID: VitalTableID, Mana: Formula{Divisor: 1}},
		&ExperienceTable{ExperienceTableID, []uint32{0, 1}, []uint32{0}, []uint32{0}, []uint32{0, 2}, []uint64{0, 1 << 40}, []uint32{0, 1}},
		&PoseTable{ID: PoseTableID, Commands: []PoseCommand{{"wave", "Wave"}}, Emotes: []PoseEmote{{"Wave", "wave.", "waves."}}},
		&Iteration{Runs: []IterationRun{{1, 3}}},
	}
}

func blankLike(rec Record) Record {
	return reflect.New(reflect.TypeOf(rec).Elem()).Interface().(Record)
}

// keeps reports whether got has everything that is set in want.
func keeps(got, want reflect.Value) bool {
	switch {
	case want.IsZero():
		return true
	case want.Kind() == reflect.Struct:
		for i := range want.NumField() {
			if !keeps(got.Field(i), want.Field(i)) {
				return false
			}
		}
		return true
	case want.Kind() == reflect.Slice:
		for i := range min(got.Len(), want.Len()) {
			if !keeps(got.Index(i), want.Index(i)) {
				return false
			}
		}
		return got.Len() == want.Len()
	}
	return got.Equal(want)
}

func TestWritingImpliesFlagsAndChangesNothing(t *testing.T) {
	records := sampleRecords()
	for _, rec := range records {
		got := blankLike(rec)
		err := new(codec).decode(rec.recordID(), must(new(codec).encode(rec, nil)), got)
		if err != nil || !keeps(reflect.ValueOf(got).Elem(), reflect.ValueOf(rec).Elem()) {
			t.Errorf("%+v\ncame back as %+v (error: %v)", rec, got, err)
		}
	}
	if !reflect.DeepEqual(records, sampleRecords()) {
		t.Error("writing changed a record")
	}
}

func TestEveryCutRecordIsRefused(t *testing.T) {
	for _, rec := range sampleRecords() {
		data := must(new(codec).encode(rec, nil))
		for n := range data {
			if new(codec).decode(rec.recordID(), data[:n], blankLike(rec)) == nil {
				t.Errorf("%T was read from %d of its %d bytes", rec, n, len(data))
			}
		}
	}
}

func TestEndlessBSPIsRefused(t *testing.T) {
	c := codec{buf: bytes.Repeat(append([]byte("nnPB"), make([]byte, 16)...), 2*maxBSPDepth)}
	new(BSP).code(&c, cellTree, 0)
	wantError(t, c.err, "levels deep")
}

// The game's files hold tags that no reader knows, and debug fill in fields that it ignores.
func TestJunkThatTheGameIgnores(t *testing.T) {
	fill := strings.Repeat("cd", 16)
	bothWays(t, hex.EncodeToString([]byte("LFPB"))+fill, BSP{{Tag: 0x4250464C, Plane: world.Plane{N: world.V(-431602080, -431602080, -431602080), D: -431602080}}},
		func(tree *BSP, c *codec) { tree.code(c, cellTree, 0) })
	var tree BSP
	c := codec{buf: append([]byte("FAEL"), unhex("00000000 00000000"+fill+"01000000 cdcd")...)}
	if tree.code(&c, physicsTree, 1); c.err != nil || tree[0].Polygons != nil {
		t.Errorf("an empty leaf reads as %+v (error: %v)", tree, c.err)
	}
}
