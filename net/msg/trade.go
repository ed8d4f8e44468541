package msg

import "portalscope/world"

// ItemAmount is so many of an item.
type ItemAmount struct {
	Amount int32
	GUID   world.ObjectID
}

// Sell sells to a vendor.
type Sell struct {
	Action `number:"0x0060"`
	Vendor world.ObjectID
	Items  []ItemAmount
}

// Buy buys from a vendor.
type Buy struct {
	Action   `number:"0x005F"`
	Vendor   world.ObjectID
	Items    []ItemAmount
	Currency uint32 // a class, or zero for coins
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

// The notices of a trade between players.
const (
	TradeIgnored   ErrorCode = 0x044C
	TradeTooFar    ErrorCode = 0x044E
	AlreadyTrading ErrorCode = 0x044F
	TradeClosed    ErrorCode = 0x0451
	BeingTraded    ErrorCode = 0x0453
	TradeInCombat  ErrorCode = 0x0455
	NotDuringTrade ErrorCode = 0x0506
	TradeComplete  ErrorCode = 0x0529
)

// OpenTradeNegotiations offers to trade with a player.
type OpenTradeNegotiations struct {
	Action  `number:"0x01F6"`
	Partner world.ObjectID
}

// CloseTradeNegotiations ends a trade.
type CloseTradeNegotiations struct {
	Action `number:"0x01F7"`
}

// AddToTradeRequest offers an item.
type AddToTradeRequest struct {
	Action `number:"0x01F8"`
	Item   world.ObjectID
	Index  uint32
}

// AcceptTradeRequest accepts a trade as the client sees it.
type AcceptTradeRequest struct {
	Action                    `number:"0x01FA"`
	Partner                   world.ObjectID
	Stamp                     float64
	Status                    uint32
	Initiator                 world.ObjectID
	Accepted, PartnerAccepted bool
	Offered, PartnerOffered   []Content
}

// DeclineTradeRequest takes back an acceptance.
type DeclineTradeRequest struct {
	Action `number:"0x01FB"`
}

// ResetTradeRequest clears both offers.
type ResetTradeRequest struct {
	Action `number:"0x0204"`
}

// RegisterTrade opens a trade.
type RegisterTrade struct {
	Event              `number:"0x01FD"`
	Initiator, Partner world.ObjectID
	Stamp              float64
}

// OpenTrade names who opened a trade.
type OpenTrade struct {
	Event `number:"0x01FE"`
	GUID  world.ObjectID
}

// CloseTrade says that a trade has ended.
type CloseTrade struct {
	Event  `number:"0x01FF"`
	Reason uint32
}

// The Reason of a CloseTrade.
const (
	TradeEnded         = 1
	TradeEndedByCombat = 2
)

// TradeSide is whose offer an item is in.
type TradeSide uint32

// The sides.
const (
	OwnSide     TradeSide = 1
	PartnerSide TradeSide = 2
)

// AddToTrade shows an item that is offered. Its Side is a TradeSide.
type AddToTrade struct {
	Event       `number:"0x0200"`
	Item        world.ObjectID
	Side, Index uint32
}

// RemoveFromTrade takes an item out of an offer.
type RemoveFromTrade struct {
	Event `number:"0x0201"`
	Item  world.ObjectID
	Side  uint32
}

// AcceptTrade says who accepted.
type AcceptTrade struct {
	Event `number:"0x0202"`
	GUID  world.ObjectID
}

// DeclineTrade says who declined.
type DeclineTrade struct {
	Event `number:"0x0203"`
	GUID  world.ObjectID
}

// ResetTrade says who cleared the offers.
type ResetTrade struct {
	Event `number:"0x0205"`
	GUID  world.ObjectID
}

// TradeFailure refuses an offered item.
type TradeFailure struct {
	Event `number:"0x0207"`
	Item  world.ObjectID
	Code  ErrorCode `json:"error"`
}

// ClearTradeAcceptance voids both acceptances.
type ClearTradeAcceptance struct {
	Event `number:"0x0208"`
}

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
