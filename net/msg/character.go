package msg

import "portalscope/world"

// CharacterTitle lists the character's titles.
type CharacterTitle struct {
	Event          `number:"0x0029"`
	Version, Shown uint32
	Titles         []uint32
}

// UpdateTitle grants a title.
type UpdateTitle struct {
	Event `number:"0x002B"`
	Title uint32
	Show  bool
}

// TitleSet chooses the title to show.
type TitleSet struct {
	Action `number:"0x002C"`
	Title  uint32
}

// RaiseVital spends experience on a vital.
type RaiseVital struct {
	Action    `number:"0x0044"`
	Vital, XP uint32
}

// RaiseAttribute spends experience on an attribute.
type RaiseAttribute struct {
	Action        `number:"0x0045"`
	Attribute, XP uint32
}

// RaiseSkill spends experience on a skill.
type RaiseSkill struct {
	Action    `number:"0x0046"`
	Skill, XP uint32
}

// TrainSkill spends credits on a skill.
type TrainSkill struct {
	Action         `number:"0x0047"`
	Skill, Credits uint32
}

// SetSingleCharacterOption saves one setting.
type SetSingleCharacterOption struct {
	Action `number:"0x0005"`
	Option uint32
	Value  bool
}

// AddShortCut fills a slot of the shortcut bar.
type AddShortCut struct {
	Action `number:"0x019C"`
	Shortcut
}

// RemoveShortCut empties a slot of the shortcut bar.
type RemoveShortCut struct {
	Action `number:"0x019D"`
	Index  uint32
}

// QueryAge asks how long a character has been played.
type QueryAge struct {
	Action `number:"0x01C2"`
	GUID   world.ObjectID // zero for the player
}

// QueryBirth asks when a character was made.
type QueryBirth struct {
	Action `number:"0x01C4"`
	GUID   world.ObjectID
}

// QueryAgeResponse answers QueryAge.
type QueryAgeResponse struct {
	Event     `number:"0x01C3"`
	Name, Age string
}

// PingRequest asks for a PingResponse.
type PingRequest struct {
	Action `number:"0x01E9"`
}

// PingResponse answers a PingRequest. ACE also sends it unasked.
type PingResponse struct {
	Event `number:"0x01EA"`
}

// Confirmation is the Type of a CharacterConfirmationRequest.
type Confirmation uint32

// Those whose text is only a player's name.
const (
	ConfirmAllegiance Confirmation = 1
	ConfirmFellowship Confirmation = 4
)

// ConfirmYesOrNo is a question in its own words, as NPCs ask.
const ConfirmYesOrNo Confirmation = 7

// CharacterConfirmationRequest asks the player a question.
type CharacterConfirmationRequest struct {
	Event         `number:"0x0274"`
	Type, Context uint32
	Text          string
}

// ConfirmationResponse answers it.
type ConfirmationResponse struct {
	Action        `number:"0x0275"`
	Type, Context uint32
	Accepted      bool
}

// CharacterConfirmationDone withdraws it.
type CharacterConfirmationDone struct {
	Event         `number:"0x0276"`
	Type, Context uint32
}

// CharacterRestore asks to undo a deletion.
type CharacterRestore struct {
	GUID          world.ObjectID
	Name, Account string // for an administrator to restore it under; a player sends them empty
	Short         bool   // it ends after GUID, which is all that ACE reads
}

func (m *CharacterRestore) wire(c *codec) {
	c.opcode(0xF7D9)
	u32(c, &m.GUID)
	if c.more(!m.Short) {
		each(c, text, &m.Name, &m.Account)
	} else {
		store(c, &m.Short, true)
	}
}

// EnterPkLite makes the character a lite player killer.
type EnterPkLite struct {
	Action `number:"0x028F"`
}

// SetCharacterOptions saves all the settings.
type SetCharacterOptions struct {
	Action
	Options Options
}

func (m *SetCharacterOptions) wire(c *codec) {
	m.begin(c, 0x01A1)
	options(c, &m.Options, func(rest []byte) int { return len(rest) })
}

// Values of Contract.Stage.
const (
	ContractAvailable = 1
	ContractBegun     = 2
	ContractDone      = 3 // for good, or until it repeats
	ContractCounting  = 4 // plus the count
)

// Contract is the progress of a quest.
type Contract struct {
	Version, ID, Stage uint32
	DoneIn, RepeatsIn  float64
}

// SendClientContractTrackerTable lists the character's quests.
type SendClientContractTrackerTable struct {
	Event     `number:"0x0314"`
	Contracts Table[Contract]
}

// SendClientContractTracker changes one of them.
type SendClientContractTracker struct {
	Event `number:"0x0315"`
	Contract
	Delete, Show bool
}

// AbandonContract gives one up.
type AbandonContract struct {
	Action `number:"0x0316"`
	ID     uint32
}

// StartBarber opens the barber's, with the character's present looks as record ids.
type StartBarber struct {
	Event `number:"0x0075"`
	Looks [16]uint32
}

// FinishBarber chooses new looks.
type FinishBarber struct {
	Action `number:"0x0311"`
	Looks  [16]uint32
}
