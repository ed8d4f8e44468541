// Package world owns the game's coordinates: landblock, cell and object ids,
// vectors, frames and positions, and the text forms in which people write them.
//
// X is east, Y is north and Z is up, in metres. A position is always a cell id
// and a frame measured from the south-west corner of that cell's landblock.
package world

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"portalscope/world/pmath"
)

// The land grid.
const (
	BlockSize     = 192 // metres along a landblock's side
	CellSize      = 24  // metres along an outdoor cell's side
	CellsPerSide  = 8   // outdoor cells along a landblock's side
	BlocksPerSide = 255 // landblocks along the world's side, numbered from 0
)

const (
	lastOutdoorCell = CellsPerSide * CellsPerSide
	firstRoom       = 0x0100
	lastRoom        = 0xFFFD // the two numbers above it name a landblock's records
)

// MaxRooms is how many rooms a landblock has numbers for.
const MaxRooms = lastRoom - firstRoom + 1

// LandblockID is 0xXXYY: column XX and row YY. Column 00 is a real place.
type LandblockID uint16

// LandblockAt returns the landblock in column x and row y, if the grid has one.
func LandblockAt(x, y int) (LandblockID, bool) {
	if x < 0 || y < 0 || x >= BlocksPerSide || y >= BlocksPerSide {
		return 0, false
	}
	return LandblockID(x<<8 | y), true
}

// X is the landblock's column.
func (b LandblockID) X() int { return int(b >> 8) }

// Y is the landblock's row.
func (b LandblockID) Y() int { return int(b & 0xFF) }

// OnGrid reports whether the landblock lies within the world.
func (b LandblockID) OnGrid() bool { return b.X() < BlocksPerSide && b.Y() < BlocksPerSide }

// Neighbour returns the landblock dx columns east and dy rows north, if there is one.
func (b LandblockID) Neighbour(dx, dy int) (LandblockID, bool) {
	return LandblockAt(b.X()+dx, b.Y()+dy)
}

// Distance is the Chebyshev distance to o, in landblocks.
func (b LandblockID) Distance(o LandblockID) int {
	dx, dy := b.X()-o.X(), b.Y()-o.Y()
	return max(dx, -dx, dy, -dy)
}

// OriginIn is b's south-west corner in the coordinates of landblock o.
func (b LandblockID) OriginIn(o LandblockID) Vec3 {
	return Vec3{X: float32((b.X() - o.X()) * BlockSize), Y: float32((b.Y() - o.Y()) * BlockSize)}
}

// Cell joins the landblock and a cell number.
func (b LandblockID) Cell(number uint16) CellID { return CellID(b)<<16 | CellID(number) }

// LandCell is the outdoor cell in column cx and row cy, each 0 to 7.
func (b LandblockID) LandCell(cx, cy int) CellID { return b.Cell(uint16(1 + cx*CellsPerSide + cy)) }

// Room is the id of the landblock's indoor cell with the given index, from 0.
func (b LandblockID) Room(index int) CellID { return b.Cell(uint16(firstRoom + index)) }

// OutdoorCellAt returns the outdoor cell that holds p, which is measured in b and
// may lie in another landblock. It fails off the grid and for values that are not finite.
func (b LandblockID) OutdoorCellAt(p Vec3) (CellID, bool) {
	const side = BlocksPerSide * CellsPerSide
	x := float64(b.X()*CellsPerSide) + math.Floor(float64(p.X)/CellSize)
	y := float64(b.Y()*CellsPerSide) + math.Floor(float64(p.Y)/CellSize)
	if onGrid := x >= 0 && y >= 0 && x < side && y < side; !onGrid {
		return 0, false
	}
	cx, cy := pmath.Int(x), pmath.Int(y)
	block := LandblockID(cx/CellsPerSide<<8 | cy/CellsPerSide)
	return block.LandCell(cx%CellsPerSide, cy%CellsPerSide), true
}

func (b LandblockID) String() string { return fmt.Sprintf("0x%04X", uint16(b)) }

// MarshalText writes the id as 0xXXYY.
func (b LandblockID) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads 0xXXYY, or any cell or record id of the landblock.
func (b *LandblockID) UnmarshalText(text []byte) error {
	v, digits, err := parseHex(string(text), "landblock id")
	if digits > 4 {
		v >>= 16
	}
	*b = LandblockID(v)
	return err
}

// CellID is 0xXXYYCCCC: a landblock and a cell number. Numbers 0x01 to 0x40 are
// outdoor cells and those from 0x100 are rooms (EnvCells). Zero means no cell.
type CellID uint32

// Landblock is the landblock that the cell is filed under.
func (c CellID) Landblock() LandblockID { return LandblockID(c >> 16) }

// Number is the cell's number within its landblock.
func (c CellID) Number() uint16 { return uint16(c) }

// Outdoors reports whether the number is that of a land cell.
func (c CellID) Outdoors() bool { return c.Number() >= 1 && c.Number() <= lastOutdoorCell }

// Indoors reports whether the number is that of a room.
func (c CellID) Indoors() bool { return c.Number() >= firstRoom && c.Number() <= lastRoom }

// Valid reports whether such a cell could exist; only the DAT files say whether it does.
func (c CellID) Valid() bool { return c.Landblock().OnGrid() && (c.Outdoors() || c.Indoors()) }

// RoomIndex is an indoor cell's place among its landblock's rooms, from 0.
func (c CellID) RoomIndex() int { return int(c.Number()) - firstRoom }

// LandXY is an outdoor cell's column and row within its landblock.
func (c CellID) LandXY() (cx, cy int) {
	n := int(c.Number()) - 1
	return n / CellsPerSide, n % CellsPerSide
}

func (c CellID) String() string { return fmt.Sprintf("0x%08X", uint32(c)) }

// MarshalText writes the id as 0xXXYYCCCC.
func (c CellID) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a hexadecimal id, with or without 0x.
func (c *CellID) UnmarshalText(text []byte) error {
	v, _, err := parseHex(string(text), "cell id")
	*c = CellID(v)
	return err
}

// ObjectID names an object that a server has created. Zero means none.
type ObjectID uint32

func (o ObjectID) String() string { return fmt.Sprintf("0x%08X", uint32(o)) }

// MarshalText writes the id in hexadecimal.
func (o ObjectID) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads a hexadecimal id, with or without 0x.
func (o *ObjectID) UnmarshalText(text []byte) error {
	v, _, err := parseHex(string(text), "object id")
	*o = ObjectID(v)
	return err
}

func parseHex(text, what string) (value uint32, digits int, err error) {
	hex := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "0x")
	v, err := strconv.ParseUint(hex, 16, 32)
	if err != nil {
		return 0, 0, fmt.Errorf("%.40q is not a %s: want up to 8 hexadecimal digits", text, what)
	}
	return uint32(v), len(hex), nil
}
