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

// Iteration lists the patches that a file has had.
type Iteration struct {
	Runs []IterationRun
}

// IterationRun is Count patches numbered from First. Retail files have one run, from 1.
type IterationRun struct{ First, Count int32 }

// Total is the number of patches: what a server compares at login.
func (it Iteration) Total() int {
	total := 0
	for _, run := range it.Runs {
		total += int(run.Count)
	}
	return total
}
