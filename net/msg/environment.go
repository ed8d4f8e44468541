package msg

import "portalscope/world"

// AdminEnvirons changes the fog, or plays a sound to everyone.
type AdminEnvirons struct{ Change uint32 }

func (m *AdminEnvirons) wire(c *codec) { simple(c, 0xEA60, m) }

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

// MiscPortalStormBrewing warns that a crowded place may be cleared by teleport.
type MiscPortalStormBrewing struct {
	Event  `number:"0x02C9"`
	Extent float32
}

// MiscPortalStormImminent is the last such warning.
type MiscPortalStormImminent struct {
	Event  `number:"0x02CA"`
	Extent float32
}

// MiscPortalStorm says that the player has been teleported by it.
type MiscPortalStorm struct {
	Event `number:"0x02CB"`
}

// MiscPortalstormSubsided ends the warnings.
type MiscPortalstormSubsided struct {
	Event `number:"0x02CC"`
}

// AdvocateTeleport is an administrator's click on the map.
type AdvocateTeleport struct {
	Action     `number:"0x00D6"`
	TargetName string
	Position   world.Position
}
