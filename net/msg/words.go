package msg

// CharacterErrorCode is the reason in a CharacterError.
type CharacterErrorCode uint32

// Some character errors.
const (
	AccountInUse      CharacterErrorCode = 0x01
	EnterFailed       CharacterErrorCode = 0x0B
	CharacterInWorld  CharacterErrorCode = 0x0D
	CharacterNotOwned CharacterErrorCode = 0x0F
)

// CreateResult is the answer in a CharacterCreateResponse.
type CreateResult uint32

// Some answers.
const (
	CreateOK         CreateResult = 1
	CreateNameInUse  CreateResult = 3
	CreateNameBanned CreateResult = 4
	CreateCorrupt    CreateResult = 5
)

// ErrorCode is the number of a refusal or notice in the game. Zero is success.
type ErrorCode uint32
