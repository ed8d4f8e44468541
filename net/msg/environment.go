package msg

import "portalscope/world"

// AdminEnvirons changes the fog, or plays a sound to everyone.
type AdminEnvirons struct{ Change uint32 }

func (m *AdminEnvirons) wire(c *codec) {
	c.opcode(0xEA60)
	u32(c, &m.Change)
}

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
