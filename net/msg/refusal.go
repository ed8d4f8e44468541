package msg

// Why an item cannot be moved or used, a spell cast, or a channel spoken in.
const (
	CannotPickUp  ErrorCode = 0x0029
	NoSuchObject  ErrorCode = 0x0038
	WrongSlot     ErrorCode = 0x03F0
	UnknownSpell  ErrorCode = 0x03FC
	TooLittleMana ErrorCode = 0x0401
	Fizzled       ErrorCode = 0x0402
	ChannelBarred ErrorCode = 0x0423
	UnlikeStacks  ErrorCode = 0x0427
	TargetGone    ErrorCode = 0x042C
	HasNoUse      ErrorCode = 0x046A // of one who is given something
	NoFellowship  ErrorCode = 0x050F
	InUse         ErrorCode = 0x054D
	OutOfRange    ErrorCode = 0x0550
	CannotUse     ErrorCode = 0x058D
)
