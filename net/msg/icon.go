package msg

// IconEffect is a bit of Weenie.UIEffects, which colours the outline of an item's icon.
type IconEffect uint32

// The effects.
const (
	IconMagical IconEffect = 1 << iota
	IconPoisoned
	IconHealth
	IconMana
	IconStamina
	IconFire
	IconLightning
	IconFrost
	IconAcid
	IconBludgeoning
	IconSlashing
	IconPiercing
	IconNether
)
