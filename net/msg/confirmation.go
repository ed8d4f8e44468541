package msg

// Confirmation is the Type of a CharacterConfirmationRequest.
type Confirmation uint32

// Those whose text is only a player's name.
const (
	ConfirmAllegiance Confirmation = 1
	ConfirmFellowship Confirmation = 4
)

// ConfirmYesOrNo is a question in its own words, as NPCs ask.
const ConfirmYesOrNo Confirmation = 7
