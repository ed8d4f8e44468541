package msg

// CombatMode is the Mode of a ChangeCombatMode, and the value of PropertyCombatMode.
type CombatMode uint32

// The modes.
const (
	ModePeace CombatMode = 1 << iota
	ModeMelee
	ModeMissile
	ModeMagic
)

// Why one player may not harm another.
const (
	YouAreNotPK         ErrorCode = 0x0051
	TheyAreNotPK        ErrorCode = 0x0052
	NotTheSameKindOfPK  ErrorCode = 0x0053
	AcrossHouseBoundary ErrorCode = 0x0054
)
