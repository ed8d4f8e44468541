package dat

import "portalscope/world"

// ContractTableID is the id of the one ContractTable.
const ContractTableID ID = 0x0E00001D

// ContractTable describes the quests whose progress a server reports.
type ContractTable struct {
	ID        ID
	buckets   uint16
	Contracts []Contract
}

// Contract is one quest.
type Contract struct {
	Key, Version, Number uint32
	Name, Description    string
	Progress             string // with %d for a count
	Giver, Taker         string // who starts it, and who ends it

	// The names of the server's records that decide its stage. Any may be empty.
	StampedFlag, StartedFlag, FinishedFlag, ProgressFlag, TimerFlag, RepeatFlag string

	GiverAt, TakerAt, Area world.Position // the cell is zero where there is none
}

func (t *ContractTable) code(c *codec) {
	ownID(c, &t.ID)
	oldTable(c, &t.buckets, &t.Contracts)
}

func (t *ContractTable) recordID() ID { return t.ID }

// ContractTable reads the table of quests.
func (s *Set) ContractTable() (*ContractTable, error) {
	return get[ContractTable](s, PortalFile, ContractTableID)
}
