package msg

import "portalscope/world"

// CharacterTitle lists the character's titles.
type CharacterTitle struct {
	Event
	Version, Shown uint32
	Titles         []uint32
}

func (m *CharacterTitle) wire(c *codec) {
	m.begin(c, 0x0029)
	each(c, u32, &m.Version, &m.Shown)
	list(c, &m.Titles, 4, u32)
}

// UpdateTitle grants a title.
type UpdateTitle struct {
	Event
	Title uint32
	Show  bool
}

func (m *UpdateTitle) wire(c *codec) {
	m.begin(c, 0x002B)
	u32(c, &m.Title)
	bool32(c, &m.Show)
}

// TitleSet chooses the title to show.
type TitleSet struct {
	Action
	Title uint32
}

func (m *TitleSet) wire(c *codec) {
	m.begin(c, 0x002C)
	u32(c, &m.Title)
}

// RaiseVital spends experience on a vital.
type RaiseVital struct {
	Action
	Vital, XP uint32
}

func (m *RaiseVital) wire(c *codec) {
	m.begin(c, 0x0044)
	each(c, u32, &m.Vital, &m.XP)
}

// RaiseAttribute spends experience on an attribute.
type RaiseAttribute struct {
	Action
	Attribute, XP uint32
}

func (m *RaiseAttribute) wire(c *codec) {
	m.begin(c, 0x0045)
	each(c, u32, &m.Attribute, &m.XP)
}

// RaiseSkill spends experience on a skill.
type RaiseSkill struct {
	Action
	Skill, XP uint32
}

func (m *RaiseSkill) wire(c *codec) {
	m.begin(c, 0x0046)
	each(c, u32, &m.Skill, &m.XP)
}

// TrainSkill spends credits on a skill.
type TrainSkill struct {
	Action
	Skill, Credits uint32
}

func (m *TrainSkill) wire(c *codec) {
	m.begin(c, 0x0047)
	each(c, u32, &m.Skill, &m.Credits)
}

// SetSingleCharacterOption saves one setting.
type SetSingleCharacterOption struct {
	Action
	Option uint32
	Value  bool
}

func (m *SetSingleCharacterOption) wire(c *codec) {
	m.begin(c, 0x0005)
	u32(c, &m.Option)
	bool32(c, &m.Value)
}

// AddShortCut fills a slot of the shortcut bar.
type AddShortCut struct {
	Action
	Shortcut
}

func (m *AddShortCut) wire(c *codec) {
	m.begin(c, 0x019C)
	shortcut(c, &m.Shortcut)
}

// RemoveShortCut empties a slot of the shortcut bar.
type RemoveShortCut struct {
	Action
	Index uint32
}

func (m *RemoveShortCut) wire(c *codec) {
	m.begin(c, 0x019D)
	u32(c, &m.Index)
}

// QueryAge asks how long a character has been played.
type QueryAge struct {
	Action
	GUID world.ObjectID // zero for the player
}

func (m *QueryAge) wire(c *codec) {
	m.begin(c, 0x01C2)
	u32(c, &m.GUID)
}

// QueryBirth asks when a character was made.
type QueryBirth struct {
	Action
	GUID world.ObjectID
}

func (m *QueryBirth) wire(c *codec) {
	m.begin(c, 0x01C4)
	u32(c, &m.GUID)
}

// QueryAgeResponse answers QueryAge.
type QueryAgeResponse struct {
	Event
	Name, Age string
}

func (m *QueryAgeResponse) wire(c *codec) {
	m.begin(c, 0x01C3)
	each(c, text, &m.Name, &m.Age)
}

// PingRequest asks for a PingResponse.
type PingRequest struct{ Action }

func (m *PingRequest) wire(c *codec) { m.begin(c, 0x01E9) }

// PingResponse answers a PingRequest. ACE also sends it unasked.
type PingResponse struct{ Event }

func (m *PingResponse) wire(c *codec) { m.begin(c, 0x01EA) }

// CharacterConfirmationRequest asks the player a question.
type CharacterConfirmationRequest struct {
	Event
	Type, Context uint32
	Text          string
}

func (m *CharacterConfirmationRequest) wire(c *codec) {
	m.begin(c, 0x0274)
	each(c, u32, &m.Type, &m.Context)
	text(c, &m.Text)
}

// ConfirmationResponse answers it.
type ConfirmationResponse struct {
	Action
	Type, Context uint32
	Accepted      bool
}

func (m *ConfirmationResponse) wire(c *codec) {
	m.begin(c, 0x0275)
	each(c, u32, &m.Type, &m.Context)
	bool32(c, &m.Accepted)
}

// CharacterConfirmationDone withdraws it.
type CharacterConfirmationDone struct {
	Event
	Type, Context uint32
}

func (m *CharacterConfirmationDone) wire(c *codec) {
	m.begin(c, 0x0276)
	each(c, u32, &m.Type, &m.Context)
}

// CharacterRestore asks to undo a deletion.
type CharacterRestore struct{ GUID world.ObjectID }

func (m *CharacterRestore) wire(c *codec) {
	c.opcode(0xF7D9)
	u32(c, &m.GUID)
}

// EnterPkLite makes the character a lite player killer.
type EnterPkLite struct{ Action }

func (m *EnterPkLite) wire(c *codec) { m.begin(c, 0x028F) }

// SetCharacterOptions saves all the settings.
type SetCharacterOptions struct {
	Action
	Options Options
}

func (m *SetCharacterOptions) wire(c *codec) {
	m.begin(c, 0x01A1)
	options(c, &m.Options, func(rest []byte) int { return len(rest) })
}

// Contract is the progress of a quest.
type Contract struct {
	Version, ID, Stage uint32
	DoneIn, RepeatsIn  float64
}

func contract(c *codec, m *Contract) {
	each(c, u32, &m.Version, &m.ID, &m.Stage)
	each(c, f64, &m.DoneIn, &m.RepeatsIn)
}

// SendClientContractTrackerTable lists the character's quests.
type SendClientContractTrackerTable struct {
	Event
	Contracts Table[Contract]
}

func (m *SendClientContractTrackerTable) wire(c *codec) {
	m.begin(c, 0x0314)
	table(c, &m.Contracts, contract)
}

// SendClientContractTracker changes one of them.
type SendClientContractTracker struct {
	Event
	Contract
	Delete, Show bool
}

func (m *SendClientContractTracker) wire(c *codec) {
	m.begin(c, 0x0315)
	contract(c, &m.Contract)
	each(c, bool32, &m.Delete, &m.Show)
}

// AbandonContract gives one up.
type AbandonContract struct {
	Action
	ID uint32
}

func (m *AbandonContract) wire(c *codec) {
	m.begin(c, 0x0316)
	u32(c, &m.ID)
}

// StartBarber opens the barber's, with the character's present looks as record ids.
type StartBarber struct {
	Event
	Looks [16]uint32
}

func (m *StartBarber) wire(c *codec) {
	m.begin(c, 0x0075)
	words(c, m.Looks[:])
}

// FinishBarber chooses new looks.
type FinishBarber struct {
	Action
	Looks [16]uint32
}

func (m *FinishBarber) wire(c *codec) {
	m.begin(c, 0x0311)
	words(c, m.Looks[:])
}
