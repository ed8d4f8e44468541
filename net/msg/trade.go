package msg

import "portalscope/world"

// ItemAmount is so many of an item.
type ItemAmount struct {
	Amount int32
	GUID   world.ObjectID
}

func itemAmount(c *codec, m *ItemAmount) {
	u32(c, &m.Amount)
	u32(c, &m.GUID)
}

// Sell sells to a vendor.
type Sell struct {
	Action
	Vendor world.ObjectID
	Items  []ItemAmount
}

func (m *Sell) wire(c *codec) {
	m.begin(c, 0x0060)
	u32(c, &m.Vendor)
	list(c, &m.Items, 8, itemAmount)
}

// Buy buys from a vendor.
type Buy struct {
	Action
	Vendor   world.ObjectID
	Items    []ItemAmount
	Currency uint32 // a class, or zero for coins
}

func (m *Buy) wire(c *codec) {
	m.begin(c, 0x005F)
	u32(c, &m.Vendor)
	list(c, &m.Items, 8, itemAmount)
	u32(c, &m.Currency)
}

// ApproachVendor opens a vendor's shop.
type ApproachVendor struct {
	Event
	Vendor                 world.ObjectID
	Buys                   ItemType
	MinValue, MaxValue     int32
	DealsInMagic           bool
	BuyRate, SellRate      float32
	Currency, CurrencyHeld uint32
	CurrencyName           string
	Wares                  []Ware
}

func (m *ApproachVendor) wire(c *codec) {
	m.begin(c, 0x0062)
	u32(c, &m.Vendor)
	u32(c, &m.Buys)
	each(c, u32, &m.MinValue, &m.MaxValue)
	bool32(c, &m.DealsInMagic)
	each(c, f32, &m.BuyRate, &m.SellRate)
	each(c, u32, &m.Currency, &m.CurrencyHeld)
	text(c, &m.CurrencyName)
	list(c, &m.Wares, 8, ware)
	c.align()
}

// OpenTradeNegotiations offers to trade with a player.
type OpenTradeNegotiations struct {
	Action
	Partner world.ObjectID
}

func (m *OpenTradeNegotiations) wire(c *codec) {
	m.begin(c, 0x01F6)
	u32(c, &m.Partner)
}

// CloseTradeNegotiations ends a trade.
type CloseTradeNegotiations struct{ Action }

func (m *CloseTradeNegotiations) wire(c *codec) { m.begin(c, 0x01F7) }

// AddToTradeRequest offers an item.
type AddToTradeRequest struct {
	Action
	Item  world.ObjectID
	Index uint32
}

func (m *AddToTradeRequest) wire(c *codec) {
	m.begin(c, 0x01F8)
	u32(c, &m.Item)
	u32(c, &m.Index)
}

// AcceptTradeRequest accepts a trade as the client sees it.
type AcceptTradeRequest struct {
	Action
	Partner                   world.ObjectID
	Stamp                     float64
	Status                    uint32
	Initiator                 world.ObjectID
	Accepted, PartnerAccepted bool
	Offered, PartnerOffered   []Content
}

func (m *AcceptTradeRequest) wire(c *codec) {
	m.begin(c, 0x01FA)
	u32(c, &m.Partner)
	f64(c, &m.Stamp)
	u32(c, &m.Status)
	u32(c, &m.Initiator)
	each(c, bool32, &m.Accepted, &m.PartnerAccepted)
	list(c, &m.Offered, 8, content)
	list(c, &m.PartnerOffered, 8, content)
}

// DeclineTradeRequest takes back an acceptance.
type DeclineTradeRequest struct{ Action }

func (m *DeclineTradeRequest) wire(c *codec) { m.begin(c, 0x01FB) }

// ResetTradeRequest clears both offers.
type ResetTradeRequest struct{ Action }

func (m *ResetTradeRequest) wire(c *codec) { m.begin(c, 0x0204) }

// RegisterTrade opens a trade.
type RegisterTrade struct {
	Event
	Initiator, Partner world.ObjectID
	Stamp              float64
}

func (m *RegisterTrade) wire(c *codec) {
	m.begin(c, 0x01FD)
	each(c, u32, &m.Initiator, &m.Partner)
	f64(c, &m.Stamp)
}

// OpenTrade names who opened a trade.
type OpenTrade struct {
	Event
	GUID world.ObjectID
}

func (m *OpenTrade) wire(c *codec) {
	m.begin(c, 0x01FE)
	u32(c, &m.GUID)
}

// CloseTrade says that a trade has ended.
type CloseTrade struct {
	Event
	Reason uint32
}

func (m *CloseTrade) wire(c *codec) {
	m.begin(c, 0x01FF)
	u32(c, &m.Reason)
}

// AddToTrade shows an item offered by the player (Side 1) or the partner (2).
type AddToTrade struct {
	Event
	Item        world.ObjectID
	Side, Index uint32
}

func (m *AddToTrade) wire(c *codec) {
	m.begin(c, 0x0200)
	u32(c, &m.Item)
	each(c, u32, &m.Side, &m.Index)
}

// RemoveFromTrade takes an item out of an offer.
type RemoveFromTrade struct {
	Event
	Item world.ObjectID
	Side uint32
}

func (m *RemoveFromTrade) wire(c *codec) {
	m.begin(c, 0x0201)
	u32(c, &m.Item)
	u32(c, &m.Side)
}

// AcceptTrade says who accepted.
type AcceptTrade struct {
	Event
	GUID world.ObjectID
}

func (m *AcceptTrade) wire(c *codec) {
	m.begin(c, 0x0202)
	u32(c, &m.GUID)
}

// DeclineTrade says who declined.
type DeclineTrade struct {
	Event
	GUID world.ObjectID
}

func (m *DeclineTrade) wire(c *codec) {
	m.begin(c, 0x0203)
	u32(c, &m.GUID)
}

// ResetTrade says who cleared the offers.
type ResetTrade struct {
	Event
	GUID world.ObjectID
}

func (m *ResetTrade) wire(c *codec) {
	m.begin(c, 0x0205)
	u32(c, &m.GUID)
}

// TradeFailure refuses an offered item.
type TradeFailure struct {
	Event
	Item world.ObjectID
	Code ErrorCode `json:"error"`
}

func (m *TradeFailure) wire(c *codec) {
	m.begin(c, 0x0207)
	u32(c, &m.Item)
	u32(c, &m.Code)
}

// ClearTradeAcceptance voids both acceptances.
type ClearTradeAcceptance struct{ Event }

func (m *ClearTradeAcceptance) wire(c *codec) { m.begin(c, 0x0208) }

// Ware is an item in a shop.
type Ware struct {
	Amount int32 // -1 for no limit
	GUID   world.ObjectID
	Item   *Weenie
}

// ware starts with 24 bits of amount, under a byte of ones when the item is described.
func ware(c *codec, w *Ware) {
	const described = 0xFF000000
	word := uint32(w.Amount)&^described | bitIf(w.Item != nil, uint32(described))
	u32(c, &word)
	store(c, &w.Amount, int32(word<<8)>>8)
	u32(c, &w.GUID)
	if word&described == described {
		store(c, &w.Item, new(Weenie))
		weenie(c, w.Item)
	}
}
