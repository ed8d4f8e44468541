package dat

import (
	"fmt"
	"slices"

	"portalscope/world"
)

// Region reads the record that describes the whole world.
func (s *Set) Region() (*Region, error) { return get[Region](s, PortalFile, RegionID) }

// CharGen reads the table from which characters are made.
func (s *Set) CharGen() (*CharGen, error) { return get[CharGen](s, PortalFile, CharGenID) }

// VitalTable reads the formulas of health, stamina and mana.
func (s *Set) VitalTable() (*VitalTable, error) {
	return get[VitalTable](s, PortalFile, VitalTableID)
}

// SkillTable reads the table of skills.
func (s *Set) SkillTable() (*SkillTable, error) {
	return get[SkillTable](s, PortalFile, SkillTableID)
}

// PoseTable reads the table of gestures.
func (s *Set) PoseTable() (*PoseTable, error) {
	return get[PoseTable](s, PortalFile, PoseTableID)
}

// SpellTable reads the table of spells.
func (s *Set) SpellTable() (*SpellTable, error) {
	return get[SpellTable](s, PortalFile, SpellTableID)
}

// ComponentTable reads the table of spell components.
func (s *Set) ComponentTable() (*ComponentTable, error) {
	return get[ComponentTable](s, PortalFile, ComponentTableID)
}

// ExperienceTable reads what ranks and levels cost.
func (s *Set) ExperienceTable() (*ExperienceTable, error) {
	return get[ExperienceTable](s, PortalFile, ExperienceTableID)
}

// LandBlock reads a landblock's terrain.
func (s *Set) LandBlock(b world.LandblockID) (*LandBlock, error) {
	return get[LandBlock](s, CellFile, LandBlockID(b))
}

// LandBlockInfo reads what stands on a landblock. Most have no such record.
func (s *Set) LandBlockInfo(b world.LandblockID) (*LandBlockInfo, error) {
	return get[LandBlockInfo](s, CellFile, LandBlockInfoID(b))
}

// EnvCell reads a room.
func (s *Set) EnvCell(cell world.CellID) (*EnvCell, error) {
	return get[EnvCell](s, CellFile, ID(cell))
}

// Scene reads a set of scenery.
func (s *Set) Scene(id ID) (*Scene, error) { return get[Scene](s, PortalFile, id) }

// Environment reads a set of room shapes.
func (s *Set) Environment(id ID) (*Environment, error) { return get[Environment](s, PortalFile, id) }

// GfxObj reads a mesh.
func (s *Set) GfxObj(id ID) (*GfxObj, error) { return get[GfxObj](s, PortalFile, id) }

// Setup reads a model of several parts.
func (s *Set) Setup(id ID) (*Setup, error) { return get[Setup](s, PortalFile, id) }

// DegradeInfo reads a mesh's levels of detail.
func (s *Set) DegradeInfo(id ID) (*DegradeInfo, error) { return get[DegradeInfo](s, PortalFile, id) }

// Surface reads a material.
func (s *Set) Surface(id ID) (*Surface, error) { return get[Surface](s, PortalFile, id) }

// surfaceTexture reads the list of a picture's resolutions.
func (s *Set) surfaceTexture(id ID) (*SurfaceTexture, error) {
	return get[SurfaceTexture](s, PortalFile, id)
}

// Palette reads a colour table.
func (s *Set) Palette(id ID) (*Palette, error) { return get[Palette](s, PortalFile, id) }

// ClothingTable reads how a garment looks on those who wear it.
func (s *Set) ClothingTable(id ID) (*ClothingTable, error) {
	return get[ClothingTable](s, PortalFile, id)
}

// PaletteSet reads a list of palettes.
func (s *Set) PaletteSet(id ID) (*PaletteSet, error) { return get[PaletteSet](s, PortalFile, id) }

// Animation reads a run of poses.
func (s *Set) Animation(id ID) (*Animation, error) { return get[Animation](s, PortalFile, id) }

// MotionTable reads a table of animations.
func (s *Set) MotionTable(id ID) (*MotionTable, error) { return get[MotionTable](s, PortalFile, id) }

// ParticleEmitter reads a stream of particles.
func (s *Set) ParticleEmitter(id ID) (*ParticleEmitter, error) {
	return get[ParticleEmitter](s, PortalFile, id)
}

// PhysicsScript reads an effect.
func (s *Set) PhysicsScript(id ID) (*PhysicsScript, error) {
	return get[PhysicsScript](s, PortalFile, id)
}

// PhysicsScriptTable reads an object's effects.
func (s *Set) PhysicsScriptTable(id ID) (*PhysicsScriptTable, error) {
	return get[PhysicsScriptTable](s, PortalFile, id)
}

// Wave reads a sound clip.
func (s *Set) Wave(id ID) (*Wave, error) { return get[Wave](s, PortalFile, id) }

// SoundTable reads an object's sounds.
func (s *Set) SoundTable(id ID) (*SoundTable, error) { return get[SoundTable](s, PortalFile, id) }

// IDMapper reads a map from an enumeration to records.
func (s *Set) IDMapper(id ID) (*IDMapper, error) { return get[IDMapper](s, PortalFile, id) }

// StarterAreas lists the towns in which characters begin. It reads no more of
// CharGen than that, so it works where the rest has another layout.
func (s *Set) StarterAreas() ([]StarterArea, error) {
	head, err := s.Find(PortalFile, CharGenID)
	if err != nil {
		return nil, err
	}
	data, err := s.Bytes(head)
	if err != nil {
		return nil, err
	}
	var table struct {
		ID, Reserved ID
		StarterAreas []StarterArea `dat:"packed"`
	}
	c := codec{buf: data, id: CharGenID}
	if declared(&c, &table); c.err != nil {
		return nil, &RecordError{PortalFile, CharGenID, c.err}
	}
	return table.StarterAreas, nil
}

// Mapped follows keys through IDMappers, from the master map that the portal file's header
// names. This is how the game finds records such as the portal tunnel's model.
func (s *Set) Mapped(keys ...uint32) (ID, error) {
	id := s.files[PortalFile].masterMap
	if id == 0 {
		return 0, fmt.Errorf("%v: master map: %w", PortalFile, ErrNotFound)
	}
	for _, key := range keys {
		mapper, err := s.IDMapper(id)
		if err != nil {
			return 0, err
		}
		i := slices.IndexFunc(mapper.IDs, func(e EnumID) bool { return e.Key == key })
		if i < 0 {
			return 0, &RecordError{PortalFile, id, fmt.Errorf("key 0x%X: %w", key, ErrNotFound)}
		}
		id = mapper.IDs[i].ID
	}
	return id, nil
}
