package dat

// EnumMapper names the values of an enumeration.
type EnumMapper struct {
	ID      ID
	Base    ID // an EnumMapper that this one extends, or 0
	Names   []EnumName
	buckets uint8
}

// IDMapper maps the values of an enumeration to records, so that code need not know ids.
type IDMapper struct {
	ID          ID
	IDs         []EnumID
	Names       []EnumName
	ServerIDs   []EnumID
	ServerNames []EnumName
	buckets     [4]uint8
}

// EnumName is a value and its name.
type EnumName struct {
	Key  uint32
	Name string
}

// EnumID is a value and its record.
type EnumID struct {
	Key uint32
	ID  ID
}

func (m *EnumMapper) code(c *codec) {
	ownID(c, &m.ID)
	u32(c, &m.Base)
	table(c, &m.buckets, &m.Names, 5, (*EnumName).code)
}

func (m *IDMapper) code(c *codec) {
	ownID(c, &m.ID)
	table(c, &m.buckets[0], &m.IDs, 8, (*EnumID).code)
	table(c, &m.buckets[1], &m.Names, 5, (*EnumName).code)
	table(c, &m.buckets[2], &m.ServerIDs, 8, (*EnumID).code)
	table(c, &m.buckets[3], &m.ServerNames, 5, (*EnumName).code)
}

func (e *EnumName) code(c *codec) {
	u32(c, &e.Key)
	c.text(&e.Name)
}

func (e *EnumID) code(c *codec) {
	u32(c, &e.Key)
	u32(c, &e.ID)
}
