package msg

// The item types that shops treat apart.
const (
	ItemMoney ItemType = 0x40
	ItemNote  ItemType = 0x40000 // a promissory note
)

// IsHealer marks a healing kit.
const IsHealer DescriptionFlags = 0x10000

// More bits of Weenie.Usable.
const (
	UsableViewed   = 0x10       // in an open container
	UsableOnTarget = 0xFFFF0000 // where its target may be
)

// HandedBack says that someone has looked at a gift and will speak of it, as quests often go.
const HandedBack ErrorCode = 0x04CD

// The reaches for an item, from the ground up.
const (
	Pickup   Command = 0x40000018
	Pickup5  Command = 0x40000136
	Pickup10 Command = 0x40000137
	Pickup15 Command = 0x40000138
	Pickup20 Command = 0x40000139
)
