package msg

import (
	"time"

	"portalscope/world"
)

// The kinds of house, as the Type of its messages.
const (
	Cottage = 1 + iota
	Villa
	Mansion
	Apartment
)

// HouseKinds names them, by that number.
var HouseKinds = [...]string{"house", Cottage: "cottage", Villa: "villa", Mansion: "mansion", Apartment: "apartment"}

// RentPeriod is how often a kind of house has to be paid for.
func RentPeriod(kind uint32) time.Duration {
	const month = 30 * 24 * time.Hour
	if kind == Apartment {
		return 3 * month
	}
	return month
}

// Bits of HouseProfile.Flags.
const (
	HouseForSale     = 0x1 // when it has no owner
	HouseForMonarchs = 0x2
)

// Bits of UpdateHAR.Flags.
const (
	OpenHouse         = 0x1
	AllegianceGuests  = 0x2
	AllegianceStorage = 0x4 // which makes them guests too
)

// AccessVersion starts a house's lists of who may enter.
const AccessVersion = 0x10000002

// CoinClass is the WCID of money.
const CoinClass = 273

// Keys of the properties that bear on houses.
const (
	PropertyUIHidden   = 24 // of Bools
	PropertyMonarch    = 26 // of Objects
	PropertyHouseOwner = 32 // of Objects
)

// Admits reports whether the house that w describes lets a player in, who has a monarch or 0.
func (w *Weenie) Admits(player, monarch world.ObjectID) bool {
	r := w.Restrictions
	if w.HouseOwner == 0 || w.HouseOwner == player || r == nil {
		return true
	}
	open := r.Open
	if r.Version>>16 == 0 {
		open = r.Version
	}
	_, guest := r.Guests.Get(uint32(player))
	return guest || open&OpenHouse != 0 || monarch != 0 && monarch == r.Monarch
}

// Payment is one part of a house's price or rent.
type Payment struct {
	Amount, Paid, WCID uint32
	Name, PluralName   string
}

// HouseProfile describes a house, from its crystal.
type HouseProfile struct {
	Event                                `number:"0x021D"`
	Crystal                              world.ObjectID
	Dwelling                             uint32
	Owner                                world.ObjectID
	Flags                                uint32
	MinLevel, MaxLevel, MinRank, MaxRank int32
	RentFree                             bool
	Type                                 uint32
	OwnerName                            string
	Price, Rent                          []Payment
}

// HouseData describes the player's house.
type HouseData struct {
	Event                      `number:"0x0225"`
	BoughtAt, RentPaidAt, Type uint32
	RentFree                   bool
	Price, Rent                []Payment
	Position                   world.Position
}

// HouseStatus comes instead when the player has none.
type HouseStatus struct {
	Event `number:"0x0226"`
	Code  ErrorCode `json:"error"`
}

// HouseTransaction ends a purchase or a payment.
type HouseTransaction struct {
	Event `number:"0x0259"`
	Code  ErrorCode `json:"error"`
}

// UpdateRentTime starts a new rent period.
type UpdateRentTime struct {
	Event      `number:"0x0227"`
	RentPaidAt uint32
}

// UpdateRentPayment says what has been paid.
type UpdateRentPayment struct {
	Event `number:"0x0228"`
	Rent  []Payment
}

// HouseUpdateRestrictions changes who may enter a house.
type HouseUpdateRestrictions struct {
	Event        `number:"0x0248"`
	Seq          uint8
	GUID         world.ObjectID
	Restrictions Restrictions
}

// BareHouseUpdateRestrictions is HouseUpdateRestrictions with no event's header, as the retail servers also sent it.
type BareHouseUpdateRestrictions struct {
	Seq          uint8
	GUID         world.ObjectID
	Restrictions Restrictions
}

func (m *BareHouseUpdateRestrictions) wire(c *codec) { simple(c, 0x0248, m) }

// Guest is someone who may enter a house.
type Guest struct {
	Storage bool
	Name    string
}

// UpdateHAR lists a house's guests.
type UpdateHAR struct {
	Event          `number:"0x0257"`
	Version, Flags uint32
	Monarch        world.ObjectID
	Guests         Table[Guest]
	Roommates      []world.ObjectID
}

// AvailableHouses lists houses for sale.
type AvailableHouses struct {
	Event `number:"0x0271"`
	Type  uint32
	Cells []world.CellID
	Total int32
}

// HouseQuery asks for HouseData.
type HouseQuery struct {
	Action `number:"0x021E"`
}

// QueryLord asks for a HouseProfile.
type QueryLord struct {
	Action  `number:"0x0258"`
	Crystal world.ObjectID
}

// BuyHouse buys a house with some items.
type BuyHouse struct {
	Action  `number:"0x021C"`
	Crystal world.ObjectID
	Items   []world.ObjectID
}

// RentHouse pays rent with some items.
type RentHouse struct {
	Action  `number:"0x0221"`
	Crystal world.ObjectID
	Items   []world.ObjectID
}

// AbandonHouse gives the house up.
type AbandonHouse struct {
	Action `number:"0x021F"`
}

// ListAvailableHouses asks for AvailableHouses.
type ListAvailableHouses struct {
	Action `number:"0x0270"`
	Type   uint32
}

// RequestFullGuestList asks for UpdateHAR.
type RequestFullGuestList struct {
	Action `number:"0x024D"`
}

// AddPermanentGuest admits a guest.
type AddPermanentGuest struct {
	Action `number:"0x0245"`
	Name   string
}

// RemovePermanentGuest takes a guest off the list.
type RemovePermanentGuest struct {
	Action `number:"0x0246"`
	Name   string
}

// ChangeStoragePermission opens or closes the storage to a guest.
type ChangeStoragePermission struct {
	Action  `number:"0x0249"`
	Name    string
	Allowed bool
}

// SetOpenHouseStatus opens or closes the house to everyone.
type SetOpenHouseStatus struct {
	Action `number:"0x0247"`
	Open   bool
}

// SetHooksVisibility shows or hides the empty hooks.
type SetHooksVisibility struct {
	Action  `number:"0x0266"`
	Visible bool
}

// BootSpecificHouseGuest puts a visitor out of the house.
type BootSpecificHouseGuest struct {
	Action `number:"0x024A"`
	Name   string
}

// BootEveryone puts every visitor out.
type BootEveryone struct {
	Action `number:"0x025F"`
}

// RemoveAllPermanentGuests empties the guest list.
type RemoveAllPermanentGuests struct {
	Action `number:"0x025E"`
}

// AddAllStoragePermission opens the storage to every guest.
type AddAllStoragePermission struct {
	Action `number:"0x025C"`
}

// RemoveAllStoragePermission closes it to them all.
type RemoveAllStoragePermission struct {
	Action `number:"0x024C"`
}

// ModifyAllegianceGuestPermission admits the owner's allegiance, or ends that.
type ModifyAllegianceGuestPermission struct {
	Action  `number:"0x0267"`
	Allowed bool
}

// ModifyAllegianceStoragePermission opens or closes the storage to the allegiance.
type ModifyAllegianceStoragePermission struct {
	Action  `number:"0x0268"`
	Allowed bool
}
