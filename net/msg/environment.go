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
	Event
	Extent float32
}

func (m *MiscPortalStormBrewing) wire(c *codec) {
	m.begin(c, 0x02C9)
	f32(c, &m.Extent)
}

// MiscPortalStormImminent is the last such warning.
type MiscPortalStormImminent struct {
	Event
	Extent float32
}

func (m *MiscPortalStormImminent) wire(c *codec) {
	m.begin(c, 0x02CA)
	f32(c, &m.Extent)
}

// MiscPortalStorm says that the player has been teleported by it.
type MiscPortalStorm struct{ Event }

func (m *MiscPortalStorm) wire(c *codec) { m.begin(c, 0x02CB) }

// MiscPortalstormSubsided ends the warnings.
type MiscPortalstormSubsided struct{ Event }

func (m *MiscPortalstormSubsided) wire(c *codec) { m.begin(c, 0x02CC) }

// AdvocateTeleport is an administrator's click on the map.
type AdvocateTeleport struct {
	Action
	TargetName string
	Position   world.Position
}

func (m *AdvocateTeleport) wire(c *codec) {
	m.begin(c, 0x00D6)
	text(c, &m.TargetName)
	position(c, &m.Position)
}
