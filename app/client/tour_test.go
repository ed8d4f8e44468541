package client_test

import (
	"testing"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
)

// playTour does a little of everything, and returns how each kind of message was reached.
func playTour(t *testing.T) map[msg.Kind]string {
	w := newWitness(t)
	w.Enter()
	for _, part := range []func(*witness){
		tourChat, tourItems, tourBooks, tourTrade, tourFellowship, tourAllegiance, tourFriends, tourPastimes, tourHouse, tourMagic, tourFight, tourRecalls,
	} {
		part(w)
	}
	return w.reached
}

func tourChat(w *witness) {
	w.play(`
		say @companion
		say Hello                    => Talk
		/tell Companion, Hello       => Tell
		target Outfitter             => QueryHealth
		/tell Outfitter, Hello       => TalkDirect
		/emote yawns                 => Emote
		say *wave*                   => SoulEmote
		/join audit                  => AddChannel
		/leave audit                 => RemoveChannel
		/afk msg At tea              => SetAfkMessage
		/afk off                     => SetAfkMode
		/age                         => QueryAge
		/birth                       => QueryBirth
		/ping                        => PingRequest
		resetoptions                 => SetCharacterOptions
		option ignore_fellowship off => SetSingleCharacterOption
		step 120
		jump 0.2                     => Jump
		step 60
		hold backward 70             => MoveToState AutonomousPosition`)
	w.hear(&msg.PopupString{Text: "Welcome."}, &msg.ChannelList{Names: []string{"Al"}}, &msg.ChannelIndex{Names: []string{"Audit"}})
}

func tourItems(w *witness) {
	w.play(`
		say @ci Ust
		say @ci Dagger
		say @ci Sabre
		say @ci Paring Knife
		examine Dagger            => IdentifyObject
		target Sabre              => QueryItemMana
		inscribe Dagger with Mine => SetInscription
		salvage Dagger            => CreateTinkeringTool
		use Paring Knife on Apple => UseWithTarget
		quick 9 Apple             => AddShortCut
		quick 9 none              => RemoveShortCut
		split 1 Apple             => StackableSplitToContainer
		merge Apple               => StackableMerge
		drop 1 Apple              => StackableSplitTo3D
		drop Ust                  => DropItem
		take Ust                  => PutItemInContainer
		unequip Arrow
		equip 10 Arrow            => StackableSplitToWield
		equip Short Sword         => GetAndWieldItem
		say @companion
		give Ust to Companion     => GiveObjectRequest
		use Outfitter             => Use
		buy Loaf                  => Buy
		sell Loaf                 => Sell
		shut
		try give Sabre to Outfitter`)
}

func tourBooks(w *witness) {
	w.play(`
		say @ci Journal
		use Journal
		write 1 Dear diary => BookAddPage BookModifyPage BookData
		tear 1             => BookDeletePage`)
	id := w.Latest().Examined.ID
	unread := &msg.BookDataResponse{Book: id, MaxPages: 1, Pages: []msg.Page{{}}}
	w.credit("BookPageData", w.hear(unread), "Using a book whose pages come without their text")
	w.hear(unread, &msg.BookPageDataResponse{Book: id, Page: msg.Page{HasText: true, Text: "Once"}})
	w.hear(&msg.GetInscriptionResponse{})
}

func tourTrade(w *witness) {
	w.play(`
		say @companion
		trade Companion => OpenTradeNegotiations
		offer Sabre     => AddToTrade
		accept          => AcceptTrade`)
	w.hear(&msg.ClearTradeAcceptance{}, &msg.TradeFailure{Item: w.Latest().Trade.Offered[0].ID, Code: msg.TooBusy})
	w.play(`
		decline    => DeclineTrade
		unoffer    => ResetTrade
		shut trade => CloseTradeNegotiations
		say @companion trade
		say @companion shut`)
}

func tourFellowship(w *witness) {
	w.play(`
		fellowship create Friends => FellowshipCreate FellowshipUpdateRequest
		recruit Companion         => FellowshipRecruit
		/fellowship Hello         => ChatChannel
		fellowship open           => FellowshipChangeOpenness
		expel Companion           => FellowshipDismiss
		fellowship disband
		say @companion recruit`)
	w.play(`
		confirm yes      => ConfirmationResponse
		fellowship leave => FellowshipQuit
		say @companion leave
		fellowship create Friends
		recruit Companion
		step 10
		leader Companion => FellowshipAssignNewLeader
		fellowship leave`)
	w.hear(&msg.FellowshipFellowUpdateDone{})
	w.hear(&msg.CharacterConfirmationRequest{Type: 1, Context: 1, Text: "Al"}, &msg.CharacterConfirmationDone{Type: 1, Context: 1})
}

func tourAllegiance(w *witness) {
	w.play(`
		swear Companion                      => SwearAllegiance
		wait allegiance.count == 2
		renounce Companion                   => BreakAllegiance
		say @companion swear
		wait dialog.open
		confirm yes
		wait allegiance.vassals == 1
		allegiance                           => AllegianceUpdateRequest
		/allegiance info Companion           => AllegianceInfoRequest
		/allegiance name set High Hill       => SetAllegianceName
		/allegiance name                     => QueryAllegianceName
		/allegiance name clear               => ClearAllegianceName
		/motd set Be kind                    => SetMotd
		/motd                                => QueryMotd
		/motd clear                          => ClearMotd
		/allegiance officer add 1 Companion  => SetAllegianceOfficer
		/allegiance officer list             => ListAllegianceOfficers
		/allegiance officer remove Companion => RemoveAllegianceOfficer
		/allegiance officer clear            => ClearAllegianceOfficers
		/allegiance title set 1 Herald       => SetAllegianceOfficerTitle
		/allegiance title list               => ListAllegianceOfficerTitles
		/allegiance title clear              => ClearAllegianceOfficerTitles
		/allegiance lock on                  => DoAllegianceLockAction
		/allegiance lock bypass Companion    => SetAllegianceApprovedVassal
		/allegiance chat gag Companion       => AllegianceChatGag
		/allegiance chat kick Companion      => AllegianceChatBoot
		/allegiance house guest open         => DoAllegianceHouseAction
		/allegiance boot Companion           => BreakAllegianceBoot
		/allegiance ban add Companion        => AddAllegianceBan
		/allegiance ban list                 => ListAllegianceBans
		/allegiance ban remove Companion     => RemoveAllegianceBan`)
	w.hear(&msg.AllegianceAllegianceUpdateDone{Code: msg.NoAllegiance})
}

func tourFriends(w *witness) {
	w.play(`
		/friends add Companion      => AddFriend
		/friends remove Companion   => RemoveFriend
		befriend Companion
		/friends remove -all        => RemoveAllFriends
		/squelch Companion          => ModifyCharacterSquelch
		/squelch -account Companion => ModifyAccountSquelch
		/filter -magic              => ModifyGlobalSquelch
		/permit add Companion       => AddPlayerPermission
		/permit remove Companion    => RemovePlayerPermission
		/consent who                => DisplayPlayerConsentList
		/consent remove Companion   => RemoveFromPlayerConsentList
		/consent clear              => ClearPlayerConsentList
		say @companion logoff`)
}

func tourPastimes(w *witness) {
	w.play(`
		say @addtitle 2
		title Imp Bane            => TitleSet
		say @contract bestow 2
		logoff
		enter Wanderer
		arrive
		abandon Imps on the Green => AbandonContract
		say @barbershop
		barber hair
		barber done               => FinishBarber
		say @portalstorm 0
		say @portalstorm 1
		say @portalstorm 3
		say @chessboard
		chess join Chess Board    => ChessJoin
		wait chess.my_turn
		chess move e2e4           => ChessMove
		wait chess.my_turn`)
	w.hear(&msg.OpponentStalemate{Board: w.Latest().Chess.Board, Offered: true})
	w.play(`
		chess draw   => ChessStalemate
		chess resign => ChessQuit
		say @portalstorm 2
		arrive`)
}

func tourHouse(w *witness) {
	w.play(`
		say @telepoi Homestead
		arrive
		say @dwelling
		house                    => HouseQuery
		/house available cottage => ListAvailableHouses
		use Cottage
		house buy                => BuyHouse
		house rent               => RentHouse`)
	w.credit("QueryLord", w.hear(&msg.HouseTransaction{Code: msg.NoHouse}), "A refused payment at a house's crystal")
	w.hear(&msg.UpdateRentTime{RentPaidAt: 1}, &msg.UpdateRentPayment{})
	w.play(`
		/house guest add Companion    => AddPermanentGuest
		/house guest list             => RequestFullGuestList
		/house storage add Companion  => ChangeStoragePermission
		/house storage add -all       => AddAllStoragePermission
		/house storage remove_all     => RemoveAllStoragePermission
		/house guest add_allegiance   => ModifyAllegianceGuestPermission
		/house storage add_allegiance => ModifyAllegianceStoragePermission
		/house guest remove Companion => RemovePermanentGuest
		/house guest remove_all       => RemoveAllPermanentGuests
		/house open                   => SetOpenHouseStatus
		/house boot Companion         => BootSpecificHouseGuest
		/house boot_all               => BootEveryone
		use Storage
		shut container                => NoLongerViewingContents
		use Storage
		/house hooks off              => SetHooksVisibility
		house abandon                 => AbandonHouse`)
}

func tourMagic(w *witness) {
	w.play(`
		spellbar add Might on 2    => AddSpellFavorite
		spellbar remove Might on 2 => RemoveSpellFavorite
		spellfilter war            => SpellbookFilter
		restock 30 Nettle          => SetDesiredComponentLevel
		equip Willow Wand
		combat magic               => ChangeCombatMode
		cast Might`)
	// The sample world's only spell that is cast at nobody is one that no player learns.
	const vitae = 666
	learnt := [][]byte{msg.Encode(&msg.MagicUpdateSpell{LayeredSpell: msg.LayeredSpell{SpellID: vitae}})}
	_, sent := w.suppose(learnt, frame.Command{Verb: frame.DoPlay, Order: play.Order{Verb: play.Cast, What: "Vitae"}})
	w.credit("CastUntargetedSpell", sent, "`cast`, with a spell that takes no target")
	boon := msg.Enchantment{LayeredSpell: msg.LayeredSpell{SpellID: 9, Layer: 1}, Duration: 60}
	granted := &msg.MagicUpdateMultipleEnchantments{Enchantments: []msg.Enchantment{boon}}
	for _, end := range []msg.Message{
		&msg.MagicRemoveEnchantment{LayeredSpell: boon.LayeredSpell}, &msg.MagicRemoveMultipleEnchantments{Spells: []msg.LayeredSpell{boon.LayeredSpell}},
		&msg.MagicDispelEnchantment{LayeredSpell: boon.LayeredSpell}, &msg.MagicDispelMultipleEnchantments{Spells: []msg.LayeredSpell{boon.LayeredSpell}},
		&msg.MagicPurgeBadEnchantments{},
	} {
		w.hear(granted, end)
	}
	w.hear(&msg.MagicUpdateSpell{LayeredSpell: boon.LayeredSpell})
}

func tourFight(w *witness) {
	w.play(`
		combat peace
		say @telepoi Meeting Hall
		wait object("Bramble Imp").id != 0
		arrive                         => LoginComplete
		cast Ember Bolt at Bramble Imp => CastTargetedSpell
		forget Ember Bolt              => RemoveSpellC2S
		equip Short Sword
		attack Bramble Imp 0.1         => TargetedMeleeAttack
		raise Endurance                => RaiseAttribute
		raise Health                   => RaiseVital
		raise Run                      => RaiseSkill
		train Assess Creature          => TrainSkill`)
	w.hear(&msg.EvasionAttackerNotification{DefenderName: "Imp"}, &msg.EvasionDefenderNotification{AttackerName: "Imp"})
	w.play(`
		recall lifestone  => TeleToLifestone
		arrive
		equip Hunting Bow
		start attack Moss Troll
		wait sent("TargetedMissileAttack")
		cancel            => CancelAttack
		attack Moss Troll => TargetedMissileAttack`)
}

func tourRecalls(w *witness) {
	w.play(`
		/die
		confirm yes           => Suicide
		/pklite               => EnterPkLite
		/house recall         => TeleToHouse
		/house mansion_recall => TeleToMansion
		/allegiance hometown  => RecallAllegianceHometown
		/pkarena              => TeleToPkArena
		/pklarena             => TeleToPklArena
		/marketplace          => TeleToMarketPlace`)
}
