package play

import (
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
)

// State is what a Game remembers. It is plain data, and its slices are replaced and
// never written to, so assignment copies it. Each field but Me belongs to one feature.
type State struct {
	Me       world.ObjectID
	Options  uint32 // the character's switches, as the server keeps them
	Options2 uint32
	Died     world.Position // where the character last died outdoors

	Places []place // of what the player has, and of what is in the open container
	Open   visit
	Shop   shop
	Quick  [QuickSlots]world.ObjectID

	Spells, SpellBar []uint32
	OtherBars        [SpellBars - 1][]uint32
	SpellFilter      SpellFilter
	Components       []msg.Entry[uint32]
	ShopLists        shopLists
	Salvaging        salvaging
	Cursor           world.ObjectID

	Selection selection
	Appraisal appraisal
	Questions []question
	Fight     fight
	Work      work

	Trade      trade
	Fellowship fellowship
	Allegiance allegiance
	Friends    []Friend
	Squelches  squelches

	Estate    estate
	Guests    guestList
	Titles    titles
	Contracts []contract
	Sitting   sitting
	Storm     Storm
	Match     match
	Ping      ping

	ObjectsDue, CorpseDue time.Duration // until when an order waits for them
}

// View is the game in one frame. Nothing in it is ever changed. Fields with a JSON name
// are those of traces and expressions.
type View struct {
	Vitals     Vitals
	Character  Character
	Inventory  Inventory
	Container  Container
	Vendor     Vendor
	Shopping   Shopping
	Salvage    Salvaging
	Cursor     Cursor
	Components Components
	Target     Target
	Examined   Examined
	Dialog     Dialog
	Combat     Combat
	Magic      Magic
	Action     Action
	Options    Options

	House      House
	Guests     Guests
	Titles     Titles
	Contracts  Contracts
	Barber     Barber
	Storm      Storm
	Chess      Chess
	Trade      Trade
	Fellowship Fellowship
	Allegiance Allegiance
	Friends    Friends
	Squelches  Squelches
}

// unit is one feature.
type unit = feature.Feature[Word, View]

// newTable gives each feature its own state. They take messages, step and describe themselves in this order.
func newTable(g *core, s *State) *feature.Table[Word, View] {
	return feature.NewTable(
		newOptions(g, &s.Options, &s.Options2),
		newSelection(g, &s.Selection),
		newExamination(g, &s.Appraisal),
		newInventory(g, &s.Places, &s.Open),
		newHandling(g),
		newEquipment(g),
		newVendor(g, &s.Shop),
		newShopLists(g, &s.ShopLists),
		newSalvage(g, &s.Salvaging),
		newCursor(g, &s.Cursor),
		newWriting(g),
		newTrade(g, &s.Trade),
		newQuickBar(g, &s.Quick),
		newCombat(g, &s.Fight),
		newMagic(g, &s.Spells),
		newSpellBars(g, &s.SpellBar, &s.OtherBars, &s.SpellFilter),
		newComponents(g, &s.Components),
		newCharacter(g, &s.Died),
		newGestures(g),
		newHouse(g, &s.Estate),
		newGuests(g, &s.Guests),
		newTitles(g, &s.Titles),
		newContracts(g, &s.Contracts),
		newBarber(g, &s.Sitting),
		newStorm(g, &s.Storm),
		newChess(g, &s.Match),
		newPing(g, &s.Ping),
		newRequests(g),
		newFellowship(g, &s.Fellowship),
		newAllegiance(g, &s.Allegiance),
		newFriends(g, &s.Friends),
		newSquelches(g, &s.Squelches),
		newPermits(g),
		newQuestions(g, &s.Questions),
		newWork(g, &s.Work, &s.ObjectsDue, &s.CorpseDue), // last, so that it sees what the others have done
	)
}

// peers are the features that others call. None reads or writes another's fields.
type peers struct {
	options     *optionsFeature
	selection   *selectionFeature
	examination *examinationFeature
	inventory   *inventoryFeature
	handling    *handlingFeature
	equipment   *equipmentFeature
	shopLists   *shopListsFeature
	salvage     *salvageFeature
	cursor      *cursorFeature
	magic       *magicFeature
	vendor      *vendorFeature
	trade       *tradeFeature
	fellowship  *fellowshipFeature
	combat      *combatFeature
	character   *characterFeature
	gestures    *gesturesFeature
	requests    *requestsFeature
	questions   *questionsFeature
	house       *houseFeature
	barber      *barberFeature
	chess       *chessFeature
	work        *workFeature
}

// answer is the kind of message that ends a step of an order. Checkpoints hold its number: add new ones at the end.
type answer uint8

const (
	noAnswer answer = iota
	itemMoved
	useDone
	modeSet
	attackOver
	statRaised
	objectSent // no message: the step is tried again in each frame
	barFull    // no message: the attack bar has reached its power
	tradeOpened
	itemOffered
	tradeAccepted
	tradeDeclined
	tradeCleared
	houseTold
	titleShown
	contractEnded
	restyled
	chessAnswered
	salvaged
	appraised
	pageAdded
	pageChanged
	bookRead
	spellForgotten
	pinged
)
