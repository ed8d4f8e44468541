package dat

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"portalscope/world"
)

// ID names a record. In the portal file its top byte gives the record's type; in the
// cell file its top half is a landblock. Zero means none.
type ID uint32

// Records of which there is only one.
const (
	RegionID          ID = 0x13000000
	CharGenID         ID = 0x0E000002
	VitalTableID      ID = 0x0E000003
	SkillTableID      ID = 0x0E000004
	PoseTableID       ID = 0x0E000007
	SpellTableID      ID = 0x0E00000E
	ComponentTableID  ID = 0x0E00000F
	ExperienceTableID ID = 0x0E000018
	IterationID       ID = 0xFFFF0001 // every file has its own
)

// LandBlockID is the id of a landblock's terrain record.
func LandBlockID(b world.LandblockID) ID { return ID(b.Cell(0xFFFF)) }

// LandBlockInfoID is the id of the record of what stands on a landblock.
func LandBlockInfoID(b world.LandblockID) ID { return ID(b.Cell(0xFFFE)) }

// IsGfxObj reports whether a model's id is that of a single mesh.
func (id ID) IsGfxObj() bool { return id>>24 == 0x01 }

// IsSetup reports whether a model's id is that of a Setup.
func (id ID) IsSetup() bool { return id>>24 == 0x02 }

func (id ID) String() string { return fmt.Sprintf("0x%08X", uint32(id)) }

// MarshalText writes the id as 0x01000001.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads a hexadecimal id, with or without 0x.
func (id *ID) UnmarshalText(text []byte) error {
	hex := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(string(text))), "0x")
	v, err := strconv.ParseUint(hex, 16, 32)
	if err != nil {
		return fmt.Errorf("%.40q is not a record id: want up to 8 hexadecimal digits", text)
	}
	*id = ID(v)
	return nil
}

// Color is 0xAARRGGBB, with straight alpha.
type Color uint32

// NRGBA splits the colour into its channels.
func (c Color) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(c >> 24)}
}

// MarshalText writes the colour as 0xAARRGGBB.
func (c Color) MarshalText() ([]byte, error) { return ID(c).MarshalText() }
