package dat

import (
	"encoding/binary"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"portalscope/world"
	"portalscope/world/kit/slice"
)

// aceNames gives, for each of our types, ACE's field names where they differ from ours by
// more than case. A right side of "." is a level of nesting that we do without.
var aceNames = map[string]string{
	"Region": `regionNumber=Number regionName=Name landDefs=. gameTime=Calendar partsMask=Parts skyInfo=Sky soundInfo=. stbDesc=Sounds
		sceneInfo=. sceneTypes=Scenes terrainInfo=. terrainTypes=Terrains landSurfaces=Land regionMisc=Misc landHeightTable=Heights
		numBlockLength=Grid.BlocksLong numBlockWidth=Grid.BlocksWide squareLength=Grid.CellSize lBlockLength=Grid.CellsPerSide
		vertexPerCell=Grid.VerticesPerCell maxObjHeight=Grid.MaxObjectHeight skyHeight=Grid.SkyHeight roadWidth=Grid.RoadWidth`,
	"Calendar":  "yearSpec=YearSuffix daysOfTheWeek=Weekdays",
	"TimeOfDay": "start=Begin isNight=Night",
	"Season":    "startDate=Begin",
	"Sky":       "dayGroups=Days",
	"DayGroup":  "chanceOfOccur=Chance dayName=Name skyObjects=Objects skyTime=Times",
	"SkyObject": "texVelocityX=TexVelocity.U texVelocityY=TexVelocity.V defaultGFXObjectId=GfxObj defaultPESObjectId=Script",
	"SkyTime": `dirBright=SunBright dirHeading=SunHeading dirPitch=SunPitch dirColor=SunColor ambBright=AmbientBright ambColor=AmbientColor
		minWorldFog=FogNear maxWorldFog=FogFar worldFogColor=FogColor worldFog=FogMode skyObjReplace=Changes`,
	"SkyChange":    "objectIndex=Object gFXObjId=GfxObj",
	"AmbientTable": "stbId=SoundTable ambientSounds=Sounds",
	"AmbientSound": "sType=Sound baseChance=Chance",
	"SceneType":    "stbIndex=Sounds",
	"TerrainType":  "terrainName=Name terrainColor=Color",
	"LandSurface":  "texMerge=. baseTexSize=BaseSize cornerTerrainMaps=CornerMaps sideTerrainMaps=SideMaps terrainDesc=Textures",
	"BlendMap":     "tCode=Code rCode=Code texGID=Texture roadTexGID=Texture",
	"TerrainTexture": `terrainType=Terrain terrainTex=. texGID=Texture texTiling=Tiling maxVertBright=MaxBright minVertBright=MinBright
		maxVertSaturate=MaxSaturate minVertSaturate=MinSaturate maxVertHue=MaxHue minVertHue=MinHue detailTexTiling=DetailTiling detailTexGID=Detail`,
	"RegionMisc":     "gameMapID=GameMap autotestMapId=TestMap autotestMapSize=TestMapSize clearCellId=ClearCell clearMonsterId=ClearMonster",
	"SceneObject":    "objId=Model baseLoc=Frame freq=Frequency weenieObj=Weenie",
	"LandBlock":      "hasObjects=HasInfo",
	"LandBlockInfo":  "restrictionTables=Restrictions",
	"StaticObject":   "id=Model",
	"Building":       "modelId=Model",
	"BuildingPortal": "otherCellId=OtherCell otherPortalId=OtherPortal stabList=VisibleCells",
	"EnvCell":        "environmentId=Environment cellStructure=Structure position=Frame cellPortals=Portals staticObjects=Objects restrictionObj=Restriction",
	"CellPortal":     "polygonId=Polygon otherCellId=OtherCell otherPortalId=OtherPortal",
	"Environment":    "cells=Structures",
	"Structure":      "vertexArray=.",
	"GfxObj":         "vertexArray=. degradeId=Degrade",
	"Vertex":         "origin=Pos",
	"Polygon":        "sidesType=Sides posSurface=FrontSurface negSurface=BackSurface vertexIds=Vertices posUVIndices=FrontUVs negUVIndices=BackUVs",
	"linkedNode":     "type=Tag splittingPlane=Plane inPolys=Polygons inPortals=Portals",
	"DegradeInfo":    "degrades=Levels",
	"DegradeLevel":   "id=GfxObj degradeMode=Mode",
	"Setup":          "parentIndex=Parents defaultScale=Scales placementFrames=Placements stepUpHeight=StepUp stepDownHeight=StepDown",
	"Attachment":     "partId=Part",
	"Placement":      "animFrame=Pose",
	"Pose":           "frames=Parts",
	"Light":          "viewerSpaceLocation=Frame",
	"Animation":      "posFrames=RootMotion partFrames=Frames",
	"Motion":         "bitfield=Bits anims=Clips",
	"Clip":           "animId=Animation lowFrame=Low highFrame=High framerate=Rate",
	// ACE has the priority and probability of a tweaked sound the wrong way round.
	"Hook": `hookType=Type id=Asset soundID=Asset partID=Asset emitterInfoId=Asset pes=Asset soundType=Sound attackCone=. partChange=. partIndex=Part
		leftX=Cone.LeftX leftY=Cone.LeftY rightX=Cone.RightX rightY=Cone.RightY radius=Cone.Radius height=Cone.Height ethereal=On noDraw=On lightsOn=On
		emitterId=Emitter pause=Time priority=Probability probability=Priority axis=Omega uSpeed=Scroll.U vSpeed=Scroll.V`,
	"Surface":        "type=Flags origTextureId=Texture origPaletteId=Palette colorValue=Color",
	"SurfaceTexture": "unknown=Category unknownByte=Kind textures=Images",
	"RenderSurface":  "unknown=Category sourceData=. defaultPaletteId=Palette",
	"PaletteSet":     "paletteList=Palettes",
	"ClothingTable":  "clothingBaseEffects=Bodies clothingSubPalEffects=Dyes",
	"ClothingFit":    "cloObjectEffects=Parts",
	"ClothedPart":    "index=Part modelId=GfxObj cloTextureEffects=Textures",
	"ClothedTexture": "oldTexture=Old newTexture=New",
	"Dye":            "cloSubPalettes=Palettes",
	"ColorRange":     "numColors=Length",
	"CharGen":        "heritageGroups=Heritages",
	"Position":       "objCellID=Cell",
	"Heritage":       "iconImage=Icon setupID=Setup environmentSetupID=Backdrop",
	"SkillCost":      "skillNum=Skill normalCost=Trained primaryCost=Specialized",
	"Template":       "iconImage=Icon normalSkillsList=Trained primarySkillsList=Specialized",
	"Gender": `setupID=Setup iconImage=Icon skinPalSet=SkinPalettes physicsTable=ScriptTable baseObjDesc=Base hairColorList=HairColors
		hairStyleList=HairStyles eyeColorList=EyeColors eyeStripList=Eyes noseStripList=Noses mouthStripList=Mouths headgearList=Headgear
		shirtList=Shirts pantsList=Pants footwearList=Footwear clothingColorsList=ClothingColors`,
	"HairStyle":   "iconImage=Icon alternateSetup=Setup objDesc=Appearance",
	"EyeStrip":    "iconImage=Icon iconImageBald=BaldIcon objDesc=Appearance objDescBald=BaldAppearance",
	"FaceStrip":   "iconImage=Icon objDesc=Appearance",
	"Gear":        "weenieDefault=Weenie",
	"Appearance":  "paletteID=Palette subPalettes=Palettes textureChanges=Textures animPartChanges=Parts",
	"PaletteSwap": "subID=Palette",
	"TextureSwap": "partIndex=Part oldTexture=Old newTexture=New",
	"PartSwap":    "partIndex=Part partID=GfxObj",
	"EnumMapper":  "baseEnumMap=Base idToStringMap=Names",
	"IDMapper":    "clientEnumToID=IDs clientEnumToName=Names serverEnumToID=ServerIDs serverEnumToName=ServerNames",
	"ParticleEmitter": `emitterType=Kind particleType=Motion gfxObjId=GfxObj hwGfxObjId=HardwareGfxObj offsetDir=Offset.Dir minOffset=Offset.Min
		maxOffset=Offset.Max a=A.Dir minA=A.Min maxA=A.Max b=B.Dir minB=B.Min maxB=B.Max c=C.Dir minC=C.Min maxC=C.Max
		startTrans=StartTranslucency finalTrans=FinalTranslucency transRand=TranslucencyRand isParentLocal=FollowsParent`,
	"VitalTable": "maxHealth=Health maxStamina=Stamina maxMana=Mana",
	"Formula":    "formula=. w=Plus x=Times1 y=Times2 z=Divisor attr1=Attribute1 attr2=Attribute2",
	"SkillTable": "skillBaseHash=Skills",
	"Skill":      "iconId=Icon trainedCost=TrainCost specializedCost=SpecializeCost chargenUse=AtCreation minLevel=UsableFrom",
	"SpellTable": "spellSet=Sets",
	"SpellSet":   "spellSetTiers=Tiers",
	"Spell": `desc=Description bitfield=Flags baseMana=Mana baseRangeConstant=Range baseRangeMod=RangeMod spellEconomyMod=Economy
		metaSpellType=Kind metaSpellId=KindKey displayOrder=Order nonComponentTargetType=TargetType manaMod=ManaPerTarget`,
	"ComponentTable": "spellComponents=Components",
	"Component":      "text=Word cdm=Loss",
	"ExperienceTable": `attributeXpList=Attributes vitalXpList=Vitals trainedSkillXpList=Trained specializedSkillXpList=Specialized
		characterLevelXPList=Levels characterLevelSkillCreditList=Credits`,
	"Contract": `contractId=Number contractName=Name descriptionProgress=Progress nameNPCStart=Giver nameNPCEnd=Taker questflagStamped=StampedFlag
		questflagStarted=StartedFlag questflagFinished=FinishedFlag questflagProgress=ProgressFlag questflagTimer=TimerFlag
		questflagRepeatTime=RepeatFlag locationNPCStart=GiverAt locationNPCEnd=TakerAt locationQuestArea=Area`,
	"StringTable":        "stringTableData=Entries",
	"StringEntry":        "id=Key comments=Variables unknown=Packed",
	"PoseEmote":          "myEmote=Mine otherEmote=Theirs",
	"PhysicsScript":      "scriptData=Steps",
	"ScriptStep":         "startTime=Time",
	"PhysicsScriptTable": "scriptTable=Effects",
	"EffectScript":       "mod=Intensity scriptId=Script",
}

type object = map[string]any

// linkedNode is a node of a flat tree, seen as ACE's nested one.
type linkedNode struct {
	BSPNode
	tree BSP
}

// derived gives the fields that ACE works out, widens, or keeps where we do not.
func derived(value any) object {
	switch v := value.(type) {
	case linkedNode:
		return object{"posNode": linkedNode{v.tree[v.Pos], v.tree}, "negNode": linkedNode{v.tree[v.Neg], v.tree}}
	case GfxObj, Structure:
		return object{"vertexType": 1}
	case Polygon:
		if v.Sides == SidesBoth {
			return object{"numPts": len(v.Vertices), "negSurface": v.FrontSurface, "negUVIndices": v.FrontUVs}
		}
		return object{"numPts": len(v.Vertices)}
	case Setup:
		const missileFlight = 52
		return object{"allowFreeHeading": v.Flags&SetupFreeHeading != 0, "hasPhysicsBSP": v.Flags&SetupHasPhysicsBSP != 0,
			"hasMissileFlightPlacement": v.Pose(missileFlight) != v.Pose(PlacementDefault)}
	case Animation:
		return object{"numFrames": len(v.Frames)}
	case RenderSurface:
		return object{"length": len(v.Data), "sha256": digest(v.Data)}
	case Wave:
		header, _ := binary.Append(nil, binary.LittleEndian, []uint32{
			uint32(v.Encoding) | uint32(v.Channels)<<16, v.SampleRate, v.BytesPerSecond, uint32(v.BlockSize) | uint32(v.Bits)<<16})
		return object{"header": RenderSurface{Data: append(header, v.Extra...)}, "data": RenderSurface{Data: v.Data}}
	case SoundTable:
		return object{"unknown": v.Root.Key, "soundHash": v.Root.Choices, "data": v.Sounds}
	case Sound:
		return object{"unknown": 0, "data": v.Choices}
	case SoundChoice:
		return object{"soundId": v.Wave}
	case EnvCell:
		return object{"seenOutside": v.Flags&CellSeenOutside != 0}
	case LandBlockInfo:
		return object{"packMask": len(v.Restrictions) > 0}
	case SkyObject:
		return object{"texVelocityZ": 0}
	case LandSurface:
		return object{"type": 0}
	case AmbientSound:
		return object{"isContinuous": v.Chance == 0}
	case PaletteSwap:
		return object{"offset": 8 * int(v.Offset), "numColors": 8 * (int(v.Length-1) + 1)}
	case EnumMapper:
		return object{"numberingType": v.buckets}
	case IDMapper:
		return object{"clientIDNumberingType": v.idBuckets, "clientNameNumberingType": v.nameBuckets,
			"serverIDNumberingType": v.serverIDBuckets, "serverNameNumberingType": v.serverNameBuckets}
	case Skill:
		return object{"upgradeCostFromTrainedToSpecialized": v.SpecializeCost - v.TrainCost}
	case Spell:
		return object{"formula": slices.DeleteFunc(v.Formula[:], func(key uint32) bool { return key == 0 })}
	case SpellSet:
		filled, highest := object{}, v.Tiers[len(v.Tiers)-1].Pieces
		for _, tier := range v.Tiers {
			for pieces := tier.Pieces; pieces <= highest; pieces++ {
				filled[fmt.Sprint(pieces)] = tier
			}
		}
		return object{"highestTier": highest, "spellSetTiersNoGaps": filled}
	case PoseTable:
		commands, emotes := object{}, object{}
		for _, c := range v.Commands {
			commands[c.Typed] = c.Gesture
		}
		for _, e := range v.Emotes {
			emotes[e.Gesture] = e
		}
		return object{"chatPoseHash": commands, "chatEmoteHash": emotes}
	case StringTable:
		return object{"unknown": v.buckets}
	case StringEntry:
		return object{"varNames": []string{}, "vars": []string{}, "strings": slice.Map(v.Pieces, func(t WideText) string { return t.Text })}
	case Iteration:
		runs := object{}
		for _, r := range v.Runs {
			runs[fmt.Sprint(r.First)] = -r.Count
		}
		return object{"totalIterations": v.Total(), "ints": runs}
	}
	return nil
}

func aceField(v reflect.Value, key string) (any, bool) {
	if value, ok := derived(v.Interface())[key]; ok {
		return value, true
	}
	path := key
	for _, pair := range strings.Fields(aceNames[v.Type().Name()]) {
		if ours, ok := strings.CutPrefix(pair, key+"="); ok {
			path = ours
		}
	}
	for _, name := range strings.FieldsFunc(path, func(r rune) bool { return r == '.' }) {
		if v = v.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) }); !v.IsValid() {
			return nil, false
		}
	}
	return v.Interface(), true
}

// flatten lists the numbers of a vector, frame, plane, sphere or pair.
func flatten(v reflect.Value) (numbers []any) {
	if v.Kind() != reflect.Struct {
		return []any{v.Interface()}
	}
	for i := range v.NumField() {
		numbers = append(numbers, flatten(v.Field(i))...)
	}
	return numbers
}

// dictionary turns a list into what ACE makes of it: a map by id or by leading key.
func dictionary(list reflect.Value) map[uint32]any {
	all := map[uint32]any{}
	for i := range list.Len() {
		switch item := list.Index(i); item.Interface().(type) {
		case Vertex, Polygon, object:
			all[uint32(i)] = item.Interface()
		case StyleDefault, MotionLinks, Restriction, EnumName, EnumID:
			all[uint32(item.Field(0).Uint())] = item.Field(1).Interface()
		default:
			all[uint32(item.Field(0).Uint())] = item.Interface()
		}
	}
	return all
}

// match checks every value of want, which is decoded JSON, against got.
func match(t *testing.T, path string, want, got any) {
	if tree, ok := got.(BSP); ok && len(tree) > 0 {
		got = linkedNode{tree[0], tree}
	}
	v := reflect.Indirect(reflect.ValueOf(got))
	switch want := want.(type) {
	case object:
		matchObject(t, path, want, v)
	case []any:
		if v.Kind() == reflect.Struct {
			v = reflect.ValueOf(flatten(v))
		}
		if v.Len() != len(want) {
			t.Errorf("%s has %d items, want %d", path, v.Len(), len(want))
			return
		}
		for i := range want {
			match(t, path+"."+strconv.Itoa(i), want[i], v.Index(i).Interface())
		}
	default:
		if !sameScalar(want, v) {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}

func matchObject(t *testing.T, path string, want object, v reflect.Value) {
	var byKey map[uint32]any
	if v.Kind() != reflect.Struct && v.Len() != len(want) {
		t.Errorf("%s has %d entries, want %d", path, v.Len(), len(want))
	} else if v.Kind() == reflect.Slice {
		byKey = dictionary(v)
	}
	for key, value := range want {
		var got any
		var ok bool
		switch v.Kind() {
		case reflect.Struct:
			got, ok = aceField(v, key)
		case reflect.Slice:
			got, ok = byKey[uint32(must(strconv.ParseInt(key, 0, 64)))]
		default:
			got, ok = v.Interface().(object)[key]
		}
		if ok {
			match(t, path+"."+key, value, got)
		} else {
			t.Errorf("%s (%v) has no %s", path, v.Type(), key)
		}
	}
}

func sameScalar(want any, v reflect.Value) bool {
	if !v.IsValid() || want == nil {
		return want == nil && (!v.IsValid() || v.IsZero())
	}
	if text, ok := want.(string); ok {
		n, err := strconv.ParseUint(text, 0, 32)
		if err != nil || v.Kind() == reflect.String {
			return text == fmt.Sprint(v.Interface())
		}
		want = float64(n)
	}
	n, isNumber := want.(float64)
	switch {
	case v.Kind() == reflect.Bool:
		return want == v.Bool() || isNumber && n == float64(when(v.Bool(), 1))
	case v.CanFloat():
		return isNumber && float32(n) == float32(v.Float())
	case v.CanInt():
		return isNumber && uint32(int64(n)) == uint32(v.Int())
	}
	return isNumber && v.CanUint() && n == float64(v.Uint())
}

func TestConformanceFieldsAreThoseThatACERead(t *testing.T) {
	set, want := conformance(t)
	compared := 0
	for _, e := range allEntries(t, set) {
		if fields, ok := want.Files[e.File.String()].Decoded[e.ID]; ok && typeOf(e.File, e.ID).of != nil {
			match(t, e.Type()+" "+e.ID.String(), fields, must(set.Decode(e)))
			compared++
		}
	}
	if compared == 0 {
		t.Error("no record was compared")
	}
}

func TestConformanceSummariesAreThoseThatACEMade(t *testing.T) {
	set, want := conformance(t)
	for id, summary := range want.Files[PortalFile.String()].Summary {
		match(t, id.String(), summary, summarize(must(set.Decode(must(set.Find(PortalFile, id))))))
	}
}

func summarize(rec Record) object {
	switch r := rec.(type) {
	case *Palette:
		return object{"count": len(r.Colors), "first": r.Colors[0], "at200": r.Colors[200], "last": r.Colors[len(r.Colors)-1]}
	case *GfxObj:
		return summarizeMesh(&r.Mesh, object{"flags": r.Flags, "surfaces": r.Surfaces})
	case *Environment:
		all := object{}
		for _, s := range r.Structures {
			all[fmt.Sprint(s.Key)] = summarizeMesh(&s.Mesh, object{"portals": s.Portals, "cellBSP": countTags(s.CellBSP)})
		}
		return all
	case *Animation:
		var hooks [][]any
		for i, frame := range r.Frames {
			for _, hook := range frame.Hooks {
				hooks = append(hooks, []any{i, hook.Type, hook.Direction})
			}
		}
		return object{"flags": r.Flags, "numParts": r.NumParts, "numFrames": len(r.Frames), "posFrames": len(r.RootMotion),
			"lastFrameLastPart": r.Frames[len(r.Frames)-1].Parts[r.NumParts-1], "hooks": hooks}
	}
	return nil
}

func summarizeMesh(m *Mesh, summary object) object {
	bounds := world.EmptyBox()
	for _, v := range m.Vertices {
		bounds = bounds.Grow(v.Pos)
	}
	maps.Copy(summary, object{"vertices": len(m.Vertices), "polygons": len(m.Polygons), "physicsPolygons": len(m.PhysicsPolygons),
		"bounds": []world.Vec3{bounds.Min, bounds.Max}, "physicsBSP": countTags(m.PhysicsBSP), "drawingBSP": countTags(m.DrawingBSP)})
	return summary
}

func countTags(tree BSP) (counts object) {
	for _, n := range tree {
		if counts == nil {
			counts = object{}
		}
		before, _ := counts[n.Tag.String()].(int)
		counts[n.Tag.String()] = before + 1
	}
	return counts
}

func TestConformanceHeadersAndDirectoriesAreThoseThatACERead(t *testing.T) {
	set, want := conformance(t)
	for _, file := range set.Files() {
		c, want := set.files[file], want.Files[file.String()]
		match(t, file.String(), want.Header, object{
			"fileType": c.magic, "blockSize": c.blockSize, "fileSize": c.fileSize, "dataSet": c.set, "dataSubset": c.subset,
			"freeHead": c.freeHead, "freeTail": c.freeTail, "freeCount": c.freeCount, "bTree": c.root, "newLRU": c.newLRU, "oldLRU": c.oldLRU,
			"useLRU": c.useLRU == 1, "masterMapID": c.masterMap, "enginePackVersion": c.engineVersion, "gamePackVersion": c.gameVersion,
			"versionMajor": fmt.Sprintf("%x", c.guid), "versionMinor": c.minorVersion,
		})
		levels := treeLevels(c)
		got := [3]int{set.iterations[file].Total(), len(levels), len(slices.Concat(levels...))}
		if want := [3]int{want.Iteration, want.TreeDepth, want.TreeNodes}; got != want {
			t.Errorf("%v has iteration, depth and nodes %v, want %v", file, got, want)
		}
	}
}
