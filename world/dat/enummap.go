package dat

// EnumMapper names the values of an enumeration.
type EnumMapper struct {
	ID      ID
	Base    ID // an EnumMapper that this one extends, or 0
	buckets uint8
	Names   []EnumName `dat:"packed"`
}

// IDMapper maps the values of an enumeration to records, so that code need not know ids.
type IDMapper struct {
	ID                ID
	idBuckets         uint8
	IDs               []EnumID `dat:"packed"`
	nameBuckets       uint8
	Names             []EnumName `dat:"packed"`
	serverIDBuckets   uint8
	ServerIDs         []EnumID `dat:"packed"`
	serverNameBuckets uint8
	ServerNames       []EnumName `dat:"packed"`
}

// Two IDMappers.
const (
	MaterialsID        ID = 0x27000000 // its Names are what loot is made of
	ComponentClassesID ID = 0x27000002 // its IDs are the item classes of a ComponentTable's keys
)

// EnumName is a value and its name.
type EnumName struct {
	Key  uint32
	Name string `dat:"packed"`
}

// EnumID is a value and its record.
type EnumID struct {
	Key uint32
	ID  ID
}
