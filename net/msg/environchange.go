package msg

// EnvironChange is the Change of an AdminEnvirons.
type EnvironChange uint32

// The first and the last of the two runs of changes that are sounds.
const (
	EnvironRoar      EnvironChange = 0x65
	EnvironLostSouls EnvironChange = 0x72
	EnvironSqueal    EnvironChange = 0x75
	EnvironThunder6  EnvironChange = 0x7B
)

// The interface's sounds for the first change of each run.
const (
	SoundRoar   SoundID = 0x76
	SoundSqueal SoundID = 0x84
)
