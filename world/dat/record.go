package dat

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"portalscope/world"
)

// Record is a pointer to one of this package's record types, such as *GfxObj.
type Record interface {
	recordID() ID
}

// Why a record could not be had, other than damage.
var (
	ErrNotFound = errors.New("not found")
	ErrUnused   = errors.New("the client does not use records of this type")
)

// RecordError is a failure to read or write one record.
type RecordError struct {
	File File
	ID   ID
	Err  error
}

func (e *RecordError) Error() string {
	return fmt.Sprintf("%v: %s %v: %v", e.File, typeOf(e.File, e.ID).name, e.ID, e.Err)
}

func (e *RecordError) Unwrap() error { return e.Err }

// The first ids of the types that other records name in short.
const (
	firstGfxObj         ID = 0x01000000
	firstPalette        ID = 0x04000000
	firstSurfaceTexture ID = 0x05000000
	firstSurface        ID = 0x08000000
	firstEnvironment    ID = 0x0D000000
)

// recordType is a kind of record, under the name that ACE gives it.
type recordType struct {
	name string
	of   reflect.Type // the struct that it decodes to; nil if the client has no use for it
}

func decoded[T any](name string) recordType { return recordType{name, reflect.TypeFor[T]()} }

// is reports whether rec is of this type.
func (t recordType) is(rec Record) bool { return t.of == reflect.TypeOf(rec).Elem() }

var (
	iterationType     = decoded[Iteration]("Iteration")
	landBlockType     = decoded[LandBlock]("LandBlock")
	landBlockInfoType = decoded[LandBlockInfo]("LandBlockInfo")
	envCellType       = decoded[EnvCell]("EnvCell")
	unknownType       = recordType{name: "Unknown"}
)

// typesByTopByte goes by the top byte alone, as modded files number past the game's ranges.
var typesByTopByte = [256]recordType{
	0x01: decoded[GfxObj]("GfxObj"),
	0x02: decoded[Setup]("Setup"),
	0x03: decoded[Animation]("Animation"),
	0x04: decoded[Palette]("Palette"),
	0x05: decoded[SurfaceTexture]("SurfaceTexture"),
	0x06: decoded[RenderSurface]("RenderSurface"),
	0x07: decoded[RenderSurface]("RenderSurface"),
	0x08: decoded[Surface]("Surface"),
	0x09: decoded[MotionTable]("MotionTable"),
	0x0A: decoded[Wave]("Wave"),
	0x0D: decoded[Environment]("Environment"),
	0x0F: decoded[PaletteSet]("PaletteSet"),
	0x10: decoded[ClothingTable]("ClothingTable"),
	0x11: decoded[DegradeInfo]("GfxObjDegradeInfo"),
	0x12: decoded[Scene]("Scene"),
	0x14: {name: "KeyMap"},
	0x15: {name: "RenderTexture"},
	0x16: {name: "RenderMaterial"},
	0x17: {name: "MaterialModifier"},
	0x18: {name: "MaterialInstance"},
	0x20: decoded[SoundTable]("SoundTable"),
	0x21: {name: "LayoutDesc"},
	0x22: decoded[EnumMapper]("EnumMapper"),
	0x23: {name: "StringTable"},
	0x24: {name: "StringTable"},
	0x25: decoded[IDMapper]("DidMapper"),
	0x26: {name: "ActionMap"},
	0x27: decoded[IDMapper]("DualDidMapper"),
	0x30: {name: "CombatManeuverTable"},
	0x31: {name: "LanguageString"},
	0x32: decoded[ParticleEmitter]("ParticleEmitterInfo"),
	0x33: decoded[PhysicsScript]("PhysicsScript"),
	0x34: decoded[PhysicsScriptTable]("PhysicsScriptTable"),
	0x39: {name: "MasterProperty"},
	0x40: {name: "Font"},
	0x41: {name: "LanguageInfo"},
	0x78: {name: "DbProperties"},
}

var typesByID = map[ID]recordType{
	RegionID:          decoded[Region]("Region"),
	CharGenID:         decoded[CharGen]("CharGen"),
	VitalTableID:      decoded[VitalTable]("SecondaryAttributeTable"),
	SkillTableID:      decoded[SkillTable]("SkillTable"),
	PoseTableID:       decoded[PoseTable]("ChatPoseTable"),
	0x0E00000D:        {name: "GeneratorTable"},
	SpellTableID:      decoded[SpellTable]("SpellTable"),
	ComponentTableID:  decoded[ComponentTable]("SpellComponentsTable"),
	ExperienceTableID: decoded[ExperienceTable]("XpTable"),
	0x0E00001A:        {name: "BadData"},
	ContractTableID:   decoded[ContractTable]("ContractTable"),
	TitleTextsID:      decoded[StringTable]("StringTable"),
	0x0E00001E:        {name: "TabooTable"},
	0x0E000020:        {name: "NameFilterTable"},
	0x0E010001:        {name: "QualityFilter"},
	0x0E010002:        {name: "QualityFilter"},
}

// typeOf works a record's type out from its id, for no file stores it.
func typeOf(file File, id ID) recordType {
	if id == IterationID {
		return iterationType
	}
	if file == CellFile {
		switch cell := world.CellID(id); {
		case id == LandBlockID(cell.Landblock()):
			return landBlockType
		case id == LandBlockInfoID(cell.Landblock()):
			return landBlockInfoType
		case cell.Indoors():
			return envCellType
		}
		return unknownType
	}
	if t := typesByTopByte[id>>24]; t.of != nil {
		return t
	}
	return cmp.Or(typesByID[id], typesByTopByte[id>>24], unknownType)
}

// fileOf is where a record of this type belongs.
func fileOf(rec Record) File {
	switch rec.(type) {
	case *LandBlock, *LandBlockInfo, *EnvCell:
		return CellFile
	case *StringTable:
		return LanguageFile
	}
	return PortalFile
}

func (it *Iteration) recordID() ID         { return IterationID }
func (r *Region) recordID() ID             { return r.ID }
func (s *Scene) recordID() ID              { return s.ID }
func (b *LandBlock) recordID() ID          { return b.ID }
func (b *LandBlockInfo) recordID() ID      { return b.ID }
func (e *EnvCell) recordID() ID            { return ID(e.ID) }
func (e *Environment) recordID() ID        { return e.ID }
func (g *GfxObj) recordID() ID             { return g.ID }
func (s *Setup) recordID() ID              { return s.ID }
func (d *DegradeInfo) recordID() ID        { return d.ID }
func (s *Surface) recordID() ID            { return s.ID }
func (t *SurfaceTexture) recordID() ID     { return t.ID }
func (r *RenderSurface) recordID() ID      { return r.ID }
func (p *Palette) recordID() ID            { return p.ID }
func (p *PaletteSet) recordID() ID         { return p.ID }
func (a *Animation) recordID() ID          { return a.ID }
func (t *MotionTable) recordID() ID        { return t.ID }
func (g *CharGen) recordID() ID            { return g.ID }
func (e *ParticleEmitter) recordID() ID    { return e.ID }
func (s *PhysicsScript) recordID() ID      { return s.ID }
func (t *PhysicsScriptTable) recordID() ID { return t.ID }
func (m *EnumMapper) recordID() ID         { return m.ID }
func (m *IDMapper) recordID() ID           { return m.ID }
func (t *VitalTable) recordID() ID         { return t.ID }
func (t *SkillTable) recordID() ID         { return t.ID }
func (t *PoseTable) recordID() ID          { return t.ID }
func (t *SpellTable) recordID() ID         { return t.ID }
func (t *ComponentTable) recordID() ID     { return t.ID }
func (t *ExperienceTable) recordID() ID    { return t.ID }
func (w *Wave) recordID() ID               { return w.ID }
func (t *SoundTable) recordID() ID         { return t.ID }
func (t *ClothingTable) recordID() ID      { return t.ID }
