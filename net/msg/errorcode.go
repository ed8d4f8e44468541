package msg

import "slices"

// ErrorCode is the number of a refusal or notice in the game. Zero is success.
type ErrorCode uint32

// Some codes.
const (
	TooBusy             ErrorCode = 0x001D
	CannotPickUp        ErrorCode = 0x0029
	ActionCancelled     ErrorCode = 0x0036
	ObjectGone          ErrorCode = 0x0037
	NoSuchObject        ErrorCode = 0x0038
	Teleported          ErrorCode = 0x003C // follows every portal
	KilledYourself      ErrorCode = 0x004A
	YouAreNotPK         ErrorCode = 0x0051
	TheyAreNotPK        ErrorCode = 0x0052
	NotTheSameKindOfPK  ErrorCode = 0x0053
	AcrossHouseBoundary ErrorCode = 0x0054
	WrongSlot           ErrorCode = 0x03F0
	UnknownSpell        ErrorCode = 0x03FC
	TooLittleMana       ErrorCode = 0x0401
	Fizzled             ErrorCode = 0x0402
	NoAllegiance        ErrorCode = 0x0414
	ChannelBarred       ErrorCode = 0x0423
	UnlikeStacks        ErrorCode = 0x0427
	TargetGone          ErrorCode = 0x042C
	HasNoUse            ErrorCode = 0x046A // of one who is given something
	NoHouse             ErrorCode = 0x047F
	MovedTooFar         ErrorCode = 0x0498
	NoLifestone         ErrorCode = 0x049E
	TeleportedAgain     ErrorCode = 0x04A7
	HandedBack          ErrorCode = 0x04CD // someone has looked at a gift and will speak of it, as quests often go
	NoFellowship        ErrorCode = 0x050F
	EnteredChannel      ErrorCode = 0x051B
	LeftChannel         ErrorCode = 0x051C
	ChatEnabled         ErrorCode = 0x051D // follows every login
	NoSuchPlayer        ErrorCode = 0x052B
	InUse               ErrorCode = 0x054D
	OutOfRange          ErrorCode = 0x0550
	RecallsBarred       ErrorCode = 0x055D
	OnlyPK              ErrorCode = 0x055F
	OnlyPKLite          ErrorCode = 0x0560
	CannotUse           ErrorCode = 0x058D
)

func (c ErrorCode) String() string { return lookUp(errorWords, c, "code") }

func (c ErrorCode) silent() bool {
	const leftTheWorld, craftFailedQuietly = 0x003B, 0x0436
	return slices.Contains([]ErrorCode{0, Teleported, ChatEnabled, leftTheWorld, craftFailedQuietly}, c)
}

var errorWords = map[ErrorCode]string{
	0:               "Done.",
	0x0002:          "The server did not understand that.",
	0x000F:          "The spell cannot be cast.",
	TooBusy:         "You are too busy.",
	0x0024:          "You cannot jump in the air.",
	0x0026:          "That is not a command.",
	CannotPickUp:    "That cannot be picked up.",
	0x002A:          "You are carrying too much.",
	ActionCancelled: "The action was cancelled.",
	ObjectGone:      "That is no longer there.",
	NoSuchObject:    "There is no such object.",
	0x0039:          "You cannot get there.",
	0x003A:          "You cannot do that while dead.",
	0x003B:          "You left the world.",
	Teleported:      "You teleported.",
	0x003D:          "You charged too far.",
	0x003E:          "You are too tired.",
	0x003F:          "You cannot crouch in combat.",
	0x0040:          "You cannot sit in combat.",
	0x0041:          "You cannot lie down in combat.",
	0x0042:          "You cannot make that gesture in combat.",
	0x0044:          "You must stand to make that gesture.",
	0x0045:          "You are doing too much at once.",
	0x0047:          "You cannot move like that.",
	0x0048:          "You cannot jump from this position.",
	0x0049:          "You are carrying too much to jump.",
	KilledYourself:  "You killed yourself.",
	0x03EE:          "The container is closed.",
	WrongSlot:       "That does not go there.",
	0x03F2:          "There is no room there.",
	0x03F3:          "Something else is worn there.",
	0x03F7:          "You are too tired to attack.",
	0x03F8:          "You have no ammunition left.",
	0x03F9:          "The shot misfired.",
	UnknownSpell:    "That kind of spell cannot be cast.",
	0x03FE:          "You do not know that spell.",
	0x03FF:          "The spell cannot be cast on that.",
	0x0400:          "You lack components for that spell.",
	TooLittleMana:   "You have too little mana.",
	Fizzled:         "The spell fizzled.",
	0x0403:          "The spell's target is gone.",
	0x0406:          "The target is out of range.",
	0x0407:          "That spell cannot be cast outdoors.",
	0x0408:          "That spell cannot be cast indoors.",
	0x040A:          "You are not ready to cast.",
	0x040B:          "You have already sworn allegiance.",
	0x0410:          "You cannot swear allegiance at that level.",
	NoAllegiance:    "You are not in an allegiance.",
	0x0417:          "That player is not joining fellowships.",
	0x041D:          "Only the fellowship's leader may do that.",
	0x041E:          "The fellowship is full.",
	0x0420:          "Your level is too low.",
	0x0421:          "Your level is too high.",
	ChannelBarred:   "That channel is not open to you.",
	0x0426:          "That item is attuned to you.",
	UnlikeStacks:    "Those stacks are of different things.",
	TargetGone:      "That target cannot be found.",
	0x0435:          "The crafting failed.",
	0x0437:          "You or the items do not meet what that craft needs.",
	0x0439:          "Some of the items are missing.",
	0x043A:          "You must leave combat to trade.",
	0x043B:          "That needs a trade skill that you have not trained.",
	0x043D:          "That portal cannot be linked to.",
	0x043E:          "You solved this quest too recently.",
	0x043F:          "You have solved this quest too often.",
	0x0445:          "That can be picked up only after a quest.",
	0x0446:          "You solved this quest too long ago.",
	0x044C:          "That player is not trading.",
	0x044E:          "You are too far apart to trade.",
	0x044F:          "One of you is already trading.",
	0x0451:          "The trade is closed.",
	0x0453:          "That item is being traded.",
	0x0455:          "Both of you must leave combat to trade.",
	0x045C:          "Player killers may not use that portal.",
	0x045D:          "Only player killers may use that portal.",
	0x045F:          "You no longer own a house.",
	0x0468:          "Your skill is too low.",
	0x0469:          "This house allows no more hooks.",
	0x0474:          "That portal needs a quest that you have not finished.",
	NoHouse:         "You do not own a house.",
	0x0480:          "Your monarch owns no mansion or villa.",
	0x0481:          "Your monarch's house is not a mansion or villa.",
	0x0482:          "Your monarch has closed the mansion to the allegiance.",
	0x048A:          "Only a monarch may buy this dwelling.",
	0x048E:          "Your offer of allegiance was ignored.",
	0x048F:          "Another question is waiting for an answer.",
	0x0493:          "There is no such character.",
	MovedTooFar:     "You moved too far, so the recall failed.",
	0x0499:          "That is not a place to teleport to.",
	0x049B:          "You failed to link with the lifestone.",
	0x049C:          "You moved too far to link with the lifestone.",
	0x049D:          "You are linked with the lifestone.",
	NoLifestone:     "You must link with a lifestone before recalling to it.",
	0x049F:          "The recall to the lifestone failed.",
	0x04A0:          "You failed to link with the portal.",
	0x04A1:          "You are linked with the portal.",
	0x04A2:          "The recall to the portal failed.",
	0x04A3:          "You must link with a portal before recalling to it.",
	0x04A4:          "You failed to summon the portal.",
	0x04A5:          "You must link with a portal before summoning it.",
	0x04A6:          "The teleport failed.",
	TeleportedAgain: "You teleported too recently.",
	0x04A8:          "Only advocates may use that portal.",
	0x04AA:          "Players may not use that portal.",
	0x04AB:          "Your level is too low for that portal.",
	0x04AC:          "Your level is too high for that portal.",
	0x04AD:          "That portal cannot be recalled to.",
	0x04AE:          "That portal cannot be summoned.",
	0x04AF:          "That is already unlocked.",
	0x04B0:          "That has no lock.",
	0x04B1:          "That must be shut first.",
	0x04B2:          "The key does not fit.",
	0x04B4:          "You have not trained Lockpick.",
	0x04BD:          "That salvaging tool is not yours.",
	0x04BE:          "That item is not yours.",
	0x04C3:          "An item that is being traded cannot be salvaged.",
	0x04C4:          "Only the house's guests may use that portal.",
	0x04C8:          "That item has too little mana.",
	0x04CC:          "You fought another player too recently.",
	HandedBack:      "The item is looked at and handed back.",
	0x04D0:          "The skill was not changed.",
	0x04DB:          "The fellowship was declined.",
	0x04E7:          "The owner of a monarch's house cannot swear allegiance.",
	0x04EB:          "You cannot do that in the air.",
	0x04EC:          "Your player killer status cannot change so soon after dying.",
	0x04ED:          "An advocate's player killer status cannot change.",
	0x04F0:          "You killed too recently to change your player killer status.",
	0x04F1:          "You are a player killer again.",
	0x04F2:          "For a while, you are not a player killer.",
	0x04F3:          "Lite player killers may not use that portal.",
	0x04FC:          "You have not trained Healing.",
	0x04FE:          "That cannot be healed.",
	0x0502:          "The lifestone protects you.",
	0x0503:          "The portal's energy protects you.",
	0x0504:          "You are no longer a player killer.",
	0x0505:          "You are too close to your lifestone.",
	0x0506:          "You cannot do that during a trade.",
	0x0507:          "A player killer cannot become a lite one.",
	0x0508:          "You are now a lite player killer.",
	NoFellowship:    "You are not in a fellowship.",
	0x0512:          "That was the last hook that this house allows.",
	0x0513:          "The house allows another hook again.",
	0x0516:          "You may not use that hook.",
	ChatEnabled:     "Chat channels are on.",
	0x0526:          "You changed your mind.",
	0x0528:          "The fellowship is locked.",
	0x0529:          "The trade is complete.",
	0x052A:          "That is no tool for salvaging.",
	NoSuchPlayer:    "That person is not available.",
	0x0532:          "This account bought a house within the last 30 days.",
	0x0535:          "Your rank in the allegiance does not allow that.",
	0x054C:          "Your allegiance has no hometown.",
	0x054E:          "Only the house's owner may open that hook.",
	OutOfRange:      "The target is out of range.",
	0x0554:          "That portal needs the Throne of Destiny expansion.",
	0x0557:          "You can have no more of that augmentation.",
	0x0558:          "You can have no more augmentations of that kind.",
	0x0559:          "You have too little unspent experience for that augmentation.",
	RecallsBarred:   "You cannot recall until you have left the training academy.",
	OnlyPK:          "Only player killers may do that.",
	OnlyPKLite:      "Only lite player killers may do that.",
	0x0564:          "Only the house's owner may do that.",
	0x0585:          "Your heritage wears only its own armour.",
	0x0586:          "That was made for another heritage.",
	0x0587:          "Olthoi cannot use that.",
	0x0588:          "Olthoi cannot use that lifestone.",
	0x0589:          "The vendor will not deal with an Olthoi.",
	0x058B:          "Olthoi cannot join a fellowship.",
	0x058C:          "Olthoi cannot swear allegiance.",
	CannotUse:       "You cannot use that item.",
	0x058F:          "Only Olthoi may use that portal.",
	0x0590:          "Olthoi may not use that portal.",
	0x0591:          "You may not use that portal with a vitae penalty.",
	0x0592:          "Your character is too new for that portal.",
	0x0593:          "Olthoi can recall only to a lifestone.",
}

var wordsWithName = map[ErrorCode]string{
	0x001E:              "%s is too busy to accept gifts.",
	0x002B:              "%s cannot carry any more.",
	YouAreNotPK:         "You cannot affect %s, since you are not a player killer.",
	TheyAreNotPK:        "You cannot affect %s, who is not a player killer.",
	NotTheSameKindOfPK:  "You cannot affect %s, who is another kind of player killer.",
	AcrossHouseBoundary: "You cannot affect %s across a house's boundary.",
	0x03EF:              "%s is not accepting gifts.",
	HasNoUse:            "%s has no use for that.",
	0x0488:              "This dwelling needs a level above %s.",
	0x048B:              "This dwelling needs an allegiance rank above %s.",
	0x04C6:              "That item's magic works only if you are %s.",
	0x04C9:              "That item's magic needs more %s than you have.",
	0x04CB:              "That item's magic needs %s specialised.",
	0x04CE:              "%s is too busy to accept gifts.",
	0x04D1:              "That needs %s trained, and not specialised.",
	0x04D2:              "You have too few skill credits to specialise %s.",
	0x04D4:              "%s is untrained already.",
	0x04D5:              "Something that you wield needs your %s; take it off first.",
	0x04D6:              "%s is now specialised.",
	0x04D7:              "%s is now only trained.",
	0x04D8:              "%s is now untrained.",
	0x04D9:              "%s stays trained, but its experience is returned.",
	0x04DA:              "Too many of your credits are in specialised skills to add %s.",
	0x04E8:              "The %s cannot be used on a hook, which only its owner may open.",
	0x04E9:              "The %s cannot be used on a hook.",
	0x04EA:              "The %s can be used only on a hook.",
	0x04F6:              "%s cannot affect you, not being a player killer.",
	0x04F7:              "%s cannot affect you, since you are not a player killer.",
	0x04F8:              "%s cannot affect you, being another kind of player killer.",
	0x04F9:              "%s cannot affect you across a house's boundary.",
	0x04FA:              "%s is not a valid target.",
	0x04FF:              "%s is at full health.",
	0x050B:              "%s is now an open fellowship.",
	0x050C:              "%s is now a closed fellowship.",
	0x050D:              "%s now leads the fellowship.",
	0x050E:              "You made %s the fellowship's leader.",
	0x0510:              "This house allows no more hooked %s.",
	0x0514:              "That was the last of the %s that this house allows.",
	0x0515:              "The house allows more hooked %s again.",
	0x0518:              "%s cannot join a locked fellowship.",
	EnteredChannel:      "You joined the %s channel.",
	LeftChannel:         "You left the %s channel.",
	0x051E:              "%s will not get your message.",
	0x051F:              "Your message was blocked: %s",
	0x0547:              "You must wait %s before speaking again.",
	InUse:               "The %s is in use.",
	0x0551:              "You are not listening to the %s channel.",
	0x055A:              "%s",
	0x055B:              "You gained the %s augmentation.",
	0x055C:              "An augmentation keeps %s trained, but its experience is returned.",
	0x055E:              "%s",
	0x058A:              "%s shrinks away from you.",
}
