package msg

import "cmp"

// DDDInterrogation asks which iterations the client's DAT files have.
type DDDInterrogation struct {
	Region, NameRuleLanguage uint32
	Product                  uint32 // 4 is set when the high-resolution file may be offered
	Languages                []uint32
}

func (m *DDDInterrogation) wire(c *codec) { simple(c, 0xF7E5, m) }

// DatFile names one of the DAT files.
type DatFile struct{ Type, ID uint32 }

// The files.
var (
	PortalFile   = DatFile{0, 1}
	CellFile     = DatFile{1, 2}
	LanguageFile = DatFile{1, 3}
	HighResFile  = DatFile{0x69466948, 1} // "HiFi"
)

// Iterations is the set of updates that a DAT file holds, in the form of its iteration record.
type Iterations struct {
	File  DatFile
	Count int32
	Runs  []int32 // single iterations; a negative entry is the length of a run that starts at the next
}

// IterationsUpTo is a file that has every iteration from 1 to last.
func IterationsUpTo(file DatFile, last int32) Iterations {
	it := Iterations{File: file, Count: max(last, 0)}
	if last > 2 {
		it.Runs = []int32{-last, 1}
		return it
	}
	for i := range last {
		it.Runs = append(it.Runs, i+1)
	}
	return it
}

func iterations(c *codec, it *Iterations) {
	declared(c, &it.File)
	u32(c, &it.Count)
	if c.writing {
		items(c, &it.Runs, len(it.Runs), 4, u32)
		return
	}
	for seen := int64(0); seen < int64(it.Count) && c.err == nil; {
		var n int32
		u32(c, &n)
		it.Runs = append(it.Runs, n)
		if n < 0 {
			seen += -int64(n) - 1
		} else {
			seen++
		}
	}
}

// DDDInterrogationResponse tells the server which iterations the client has.
type DDDInterrogationResponse struct {
	Language    uint32 // 1 is English
	Files       []Iterations
	WithoutKeys []Iterations
	Flags       uint32
}

func (m *DDDInterrogationResponse) wire(c *codec) {
	c.opcode(0xF7E6)
	u32(c, &m.Language)
	list(c, &m.Files, 12, iterations)
	if c.more(true) {
		list(c, &m.WithoutKeys, 12, iterations)
		u32(c, &m.Flags)
	}
}

// DDDEnd says that the DAT files need nothing more. The client sends it back.
type DDDEnd struct{}

func (*DDDEnd) wire(c *codec) { c.opcode(0xF7EA) }

// Revision lists the records that one missing iteration changes.
type Revision struct {
	File            DatFile
	Iteration       uint32
	Download, Purge []DataID
}

// DDDBegin announces a patch of the DAT files.
type DDDBegin struct {
	Bytes     uint32
	Revisions []Revision
}

func (m *DDDBegin) wire(c *codec) { simple(c, 0xF7E7, m) }

// DDDData is one record of a patch.
type DDDData struct {
	File       DatFile
	Type       uint32
	ID         DataID
	Iteration  uint32
	Compressed bool
	Version    uint32
	Data       []byte
}

func (m *DDDData) wire(c *codec) {
	c.opcode(0xF7E2)
	declared(c, &m.File)
	u32(c, &m.Type)
	u32(c, &m.ID)
	u32(c, &m.Iteration)
	bool8(c, &m.Compressed)
	u32(c, &m.Version)
	size := uint32(len(m.Data) + 4) // it counts itself
	u32(c, &size)
	c.raw(&m.Data, int(size)-4)
}

// DDDRequestData asks for one record.
type DDDRequestData struct {
	Type uint32
	ID   DataID
}

func (m *DDDRequestData) wire(c *codec) { simple(c, 0xF7E3, m) }

// DDDError refuses a DDDRequestData.
type DDDError struct {
	Type uint32
	ID   DataID
	Code uint32 `json:"error"`
}

func (m *DDDError) wire(c *codec) { simple(c, 0xF7E4, m) }

// RecordType is the number by which DDDData and DDDRequestData name a record's type, or 0 if it has none.
func RecordType(file DatFile, id DataID) uint32 {
	const landblock, info, room, picture = 1, 2, 3, 12
	switch {
	case file == CellFile && id&0xFFFF == 0xFFFF:
		return landblock
	case file == CellFile && id&0xFFFF == 0xFFFE:
		return info
	case file == CellFile:
		return room
	case file == HighResFile:
		return picture
	}
	return cmp.Or(recordTypes[id], recordTypes[id>>16], recordTypes[id>>24])
}

// recordTypes are by the top byte, the top half or the whole of an id.
var recordTypes = map[DataID]uint32{
	0x01: 6, 0x02: 7, 0x03: 8, 0x04: 10, 0x05: 11, 0x06: 12, 0x08: 13, 0x09: 14, 0x0A: 15, 0x0D: 16, 0x0F: 24, 0x10: 25, 0x11: 26,
	0x12: 27, 0x13: 28, 0x14: 29, 0x15: 30, 0x16: 31, 0x17: 32, 0x18: 33, 0x20: 34, 0x21: 35, 0x22: 36, 0x23: 37, 0x25: 38, 0x26: 39,
	0x27: 40, 0x30: 0x1000000D, 0x31: 41, 0x32: 42, 0x33: 43, 0x34: 44, 0x39: 45, 0x40: 46, 0x41: 48, 0x78: 49,
	0x0E01: 0x1000000C, 0x0E02: 23,
	0x0E000002: 0x10000002, 0x0E000003: 0x10000003, 0x0E000004: 0x10000004, 0x0E000007: 17, 0x0E00000D: 18, 0x0E00000E: 0x10000005,
	0x0E00000F: 0x10000006, 0x0E000018: 0x10000009, 0x0E00001A: 19, 0x0E00001D: 0x10000010, 0x0E00001E: 20, 0x0E00001F: 21, 0x0E000020: 22,
}
