package msg

// CharacterOption is a switch that a server keeps for a character: the Option of a SetSingleCharacterOption.
type CharacterOption uint32

// The options.
const (
	OptionAutoRepeat CharacterOption = iota
	OptionIgnoreAllegiance
	OptionIgnoreFellowship
	OptionIgnoreTrade
	OptionNoWeather
	OptionAlwaysDay
	OptionAcceptGifts
	OptionTrackTarget
	OptionTooltips
	OptionDeceive
	OptionRunByDefault
	OptionStayInChat
	OptionAdvancedCombat
	OptionAutoTarget
	OptionVividTarget
	OptionShareExperience
	OptionAcceptCorpsePermits
	OptionShareLoot
	OptionAcceptFellowship
	OptionVitalsSideBySide
	OptionRadarCoordinates
	OptionSpellDurations
	OptionNoBarrierEffects
	OptionDragToTrade
	OptionAllegianceLogons
	OptionChargeAttack
	OptionConfirmCrafting
	OptionHearAllegiance
	OptionShowBirth
	OptionShowAge
	OptionShowChessRank
	OptionShowFishing
	OptionShowDeaths
	OptionTimestamps
	OptionSalvageMany
	OptionHearGeneral
	OptionHearTrade
	OptionHearLFG
	OptionHearRoleplay
	OptionAppearOffline
	OptionShowTitles
	OptionPreferMainPack
	OptionLeadMissiles
	OptionFastMissiles
	OptionFilterLanguage
	OptionConfirmRares
	OptionHearSociety
	OptionShowHelm
	OptionNoFog
	OptionMouseTurning
	OptionShowCloak
	OptionLockWindows
	OptionHearPKDeaths
)

// optionBits is where each option lies in Options1 and Options2, taken as the low and the high half of one number.
var optionBits = [...]uint8{
	OptionAutoRepeat: 1, OptionIgnoreAllegiance: 2, OptionIgnoreFellowship: 3, OptionIgnoreTrade: 17,
	OptionNoWeather: 16, OptionAlwaysDay: 32, OptionAcceptGifts: 6, OptionTrackTarget: 7,
	OptionTooltips: 8, OptionDeceive: 9, OptionRunByDefault: 10, OptionStayInChat: 11,
	OptionAdvancedCombat: 12, OptionAutoTarget: 13, OptionVividTarget: 15, OptionShareExperience: 18,
	OptionAcceptCorpsePermits: 19, OptionShareLoot: 20, OptionAcceptFellowship: 29, OptionVitalsSideBySide: 21,
	OptionRadarCoordinates: 22, OptionSpellDurations: 23, OptionNoBarrierEffects: 25, OptionDragToTrade: 26,
	OptionAllegianceLogons: 27, OptionChargeAttack: 28, OptionConfirmCrafting: 31, OptionHearAllegiance: 30,
	OptionShowBirth: 33, OptionShowAge: 37, OptionShowChessRank: 34, OptionShowFishing: 35,
	OptionShowDeaths: 36, OptionTimestamps: 38, OptionSalvageMany: 39, OptionHearGeneral: 40,
	OptionHearTrade: 41, OptionHearLFG: 42, OptionHearRoleplay: 43, OptionAppearOffline: 44,
	OptionShowTitles: 45, OptionPreferMainPack: 46, OptionLeadMissiles: 47, OptionFastMissiles: 48,
	OptionFilterLanguage: 49, OptionConfirmRares: 50, OptionHearSociety: 51, OptionShowHelm: 52,
	OptionNoFog: 53, OptionMouseTurning: 54, OptionShowCloak: 55, OptionLockWindows: 56,
	OptionHearPKDeaths: 57,
}

// bits are both zero for an unknown option.
func (o CharacterOption) bits() (first, second uint32) {
	if o >= CharacterOption(len(optionBits)) {
		return 0, 0
	}
	bit := uint64(1) << optionBits[o]
	return uint32(bit), uint32(bit >> 32)
}

// In reports whether the option is on in an Options1 and an Options2.
func (o CharacterOption) In(options1, options2 uint32) bool {
	first, second := o.bits()
	return options1&first|options2&second != 0
}

// Set turns the option on or off in an Options1 and an Options2. An unknown one changes nothing.
func (o CharacterOption) Set(options1, options2 *uint32, on bool) {
	first, second := o.bits()
	if on {
		*options1, *options2 = *options1|first, *options2|second
	} else {
		*options1, *options2 = *options1&^first, *options2&^second
	}
}

// Save copies the options into an Options1 and an Options2. A client may leave the second set out.
func (o *Options) Save(options1, options2 *uint32) {
	*options1 = o.Options1
	if o.Flags&hasOptions2 != 0 || o.Options2 != 0 {
		*options2 = o.Options2
	}
}

const hasOptions2 = 0x40 // of Options.Flags

// The options that ACE gives a new character. Among them is to ignore fellowship requests.
const (
	UsualOptions1 = 0x50C4A54A
	UsualOptions2 = 0x02948700
)
