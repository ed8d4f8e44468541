package msg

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
