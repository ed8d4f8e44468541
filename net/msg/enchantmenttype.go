package msg

// EnchantmentType is an Enchantment's StatModType: what it changes, and how.
type EnchantmentType uint32

// Some of its bits.
const (
	EnchantAttribute       EnchantmentType = 0x1
	EnchantVital           EnchantmentType = 0x2
	EnchantSkill           EnchantmentType = 0x10
	EnchantOne             EnchantmentType = 0x1000 // the one that StatModKey names
	EnchantEvery           EnchantmentType = 0x2000
	EnchantMultiplies      EnchantmentType = 0x4000
	EnchantAdds            EnchantmentType = 0x8000
	EnchantAdditiveDegrade EnchantmentType = 0x200000
	EnchantVitae           EnchantmentType = 0x800000
	EnchantCooldown        EnchantmentType = 0x1000000
	EnchantBeneficial      EnchantmentType = 0x2000000
)
