package msg

import "portalscope/world"

// Payment is one part of a house's price or rent.
type Payment struct {
	Amount, Paid, WCID uint32
	Name, PluralName   string
}

func payment(c *codec, m *Payment) {
	each(c, u32, &m.Amount, &m.Paid, &m.WCID)
	each(c, text, &m.Name, &m.PluralName)
}

// HouseProfile describes a house, from its crystal.
type HouseProfile struct {
	Event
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

func (m *HouseProfile) wire(c *codec) {
	m.begin(c, 0x021D)
	u32(c, &m.Crystal)
	u32(c, &m.Dwelling)
	u32(c, &m.Owner)
	u32(c, &m.Flags)
	each(c, u32, &m.MinLevel, &m.MaxLevel, &m.MinRank, &m.MaxRank)
	bool32(c, &m.RentFree)
	u32(c, &m.Type)
	text(c, &m.OwnerName)
	list(c, &m.Price, 20, payment)
	list(c, &m.Rent, 20, payment)
}

// HouseData describes the player's house.
type HouseData struct {
	Event
	BoughtAt, RentPaidAt, Type uint32
	RentFree                   bool
	Price, Rent                []Payment
	Position                   world.Position
}

func (m *HouseData) wire(c *codec) {
	m.begin(c, 0x0225)
	each(c, u32, &m.BoughtAt, &m.RentPaidAt, &m.Type)
	bool32(c, &m.RentFree)
	list(c, &m.Price, 20, payment)
	list(c, &m.Rent, 20, payment)
	position(c, &m.Position)
}

// HouseStatus comes instead when the player has none.
type HouseStatus struct {
	Event
	Code ErrorCode `json:"error"`
}

func (m *HouseStatus) wire(c *codec) {
	m.begin(c, 0x0226)
	u32(c, &m.Code)
}

// HouseTransaction ends a purchase or a payment.
type HouseTransaction struct {
	Event
	Code ErrorCode `json:"error"`
}

func (m *HouseTransaction) wire(c *codec) {
	m.begin(c, 0x0259)
	u32(c, &m.Code)
}

// UpdateRentTime starts a new rent period.
type UpdateRentTime struct {
	Event
	RentPaidAt uint32
}

func (m *UpdateRentTime) wire(c *codec) {
	m.begin(c, 0x0227)
	u32(c, &m.RentPaidAt)
}

// UpdateRentPayment says what has been paid.
type UpdateRentPayment struct {
	Event
	Rent []Payment
}

func (m *UpdateRentPayment) wire(c *codec) {
	m.begin(c, 0x0228)
	list(c, &m.Rent, 20, payment)
}

// HouseUpdateRestrictions changes who may enter a house.
type HouseUpdateRestrictions struct {
	Event
	Seq          uint8
	GUID         world.ObjectID
	Restrictions Restrictions
}

func (m *HouseUpdateRestrictions) wire(c *codec) {
	m.begin(c, 0x0248)
	u8(c, &m.Seq)
	u32(c, &m.GUID)
	restrictions(c, &m.Restrictions)
}

// Guest is someone who may enter a house.
type Guest struct {
	Storage bool
	Name    string
}

func guest(c *codec, m *Guest) {
	bool32(c, &m.Storage)
	text(c, &m.Name)
}

// UpdateHAR lists a house's guests.
type UpdateHAR struct {
	Event
	Version, Flags uint32
	Monarch        world.ObjectID
	Guests         Table[Guest]
	Roommates      []world.ObjectID
}

func (m *UpdateHAR) wire(c *codec) {
	m.begin(c, 0x0257)
	each(c, u32, &m.Version, &m.Flags)
	u32(c, &m.Monarch)
	table(c, &m.Guests, guest)
	list(c, &m.Roommates, 4, u32)
}

// AvailableHouses lists houses for sale.
type AvailableHouses struct {
	Event
	Type  uint32
	Cells []world.CellID
	Total int32
}

func (m *AvailableHouses) wire(c *codec) {
	m.begin(c, 0x0271)
	u32(c, &m.Type)
	list(c, &m.Cells, 4, u32)
	u32(c, &m.Total)
}

// HouseQuery asks for HouseData.
type HouseQuery struct{ Action }

func (m *HouseQuery) wire(c *codec) { m.begin(c, 0x021E) }

// QueryLord asks for a HouseProfile.
type QueryLord struct {
	Action
	Crystal world.ObjectID
}

func (m *QueryLord) wire(c *codec) {
	m.begin(c, 0x0258)
	u32(c, &m.Crystal)
}

// BuyHouse buys a house with some items.
type BuyHouse struct {
	Action
	Crystal world.ObjectID
	Items   []world.ObjectID
}

func (m *BuyHouse) wire(c *codec) {
	m.begin(c, 0x021C)
	u32(c, &m.Crystal)
	list(c, &m.Items, 4, u32)
}

// RentHouse pays rent with some items.
type RentHouse struct {
	Action
	Crystal world.ObjectID
	Items   []world.ObjectID
}

func (m *RentHouse) wire(c *codec) {
	m.begin(c, 0x0221)
	u32(c, &m.Crystal)
	list(c, &m.Items, 4, u32)
}

// AbandonHouse gives the house up.
type AbandonHouse struct{ Action }

func (m *AbandonHouse) wire(c *codec) { m.begin(c, 0x021F) }

// ListAvailableHouses asks for AvailableHouses.
type ListAvailableHouses struct {
	Action
	Type uint32
}

func (m *ListAvailableHouses) wire(c *codec) {
	m.begin(c, 0x0270)
	u32(c, &m.Type)
}

// RequestFullGuestList asks for UpdateHAR.
type RequestFullGuestList struct{ Action }

func (m *RequestFullGuestList) wire(c *codec) { m.begin(c, 0x024D) }

// AddPermanentGuest admits a guest.
type AddPermanentGuest struct {
	Action
	Name string
}

func (m *AddPermanentGuest) wire(c *codec) {
	m.begin(c, 0x0245)
	text(c, &m.Name)
}

// RemovePermanentGuest takes a guest off the list.
type RemovePermanentGuest struct {
	Action
	Name string
}

func (m *RemovePermanentGuest) wire(c *codec) {
	m.begin(c, 0x0246)
	text(c, &m.Name)
}

// ChangeStoragePermission opens or closes the storage to a guest.
type ChangeStoragePermission struct {
	Action
	Name    string
	Allowed bool
}

func (m *ChangeStoragePermission) wire(c *codec) {
	m.begin(c, 0x0249)
	text(c, &m.Name)
	bool32(c, &m.Allowed)
}

// SetOpenHouseStatus opens or closes the house to everyone.
type SetOpenHouseStatus struct {
	Action
	Open bool
}

func (m *SetOpenHouseStatus) wire(c *codec) {
	m.begin(c, 0x0247)
	bool32(c, &m.Open)
}

// SetHooksVisibility shows or hides the empty hooks.
type SetHooksVisibility struct {
	Action
	Visible bool
}

func (m *SetHooksVisibility) wire(c *codec) {
	m.begin(c, 0x0266)
	bool32(c, &m.Visible)
}
