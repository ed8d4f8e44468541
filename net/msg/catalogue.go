package msg

// catalogue is every kind that has a struct.
var catalogue = []group{
	{S2C, QueueWorld, []kindInfo{
		of[ObjectCreate]().about(4), of[UpdateObject]().about(4), of[ObjectDelete]().about(4), of[PlayerCreate]().about(4),
		of[ObjDescEvent]().about(4), of[ParentEvent]().about(8), of[PickupEvent]().about(4), of[SetState]().about(4),
		of[UpdatePosition]().about(4), of[UpdateMotion]().about(4), of[PositionAndMovement]().about(4), of[VectorUpdate]().about(4),
		of[Sound]().about(4), of[PlayEffect]().about(4), of[PlayScriptID]().named("PlayScriptId").about(4), of[PlayerTeleport](),
	}},
	{S2C, QueueDatabase, []kindInfo{
		of[DDDInterrogation]().named("DDD_Interrogation"), of[DDDBegin]().named("DDD_BeginDDD"), of[DDDEnd]().named("DDD_EndDDD"),
		of[DDDData]().named("DDD_DataMessage"), of[DDDError]().named("DDD_ErrorMessage"),
	}},
	{C2S, QueueDatabase, []kindInfo{
		of[DDDInterrogationResponse]().named("DDD_InterrogationResponse"), of[DDDEnd]().named("DDD_EndDDD"),
		of[DDDRequestData]().named("DDD_RequestDataMessage"),
	}},
	{S2C, QueueLogin, []kindInfo{of[TurbineChat]()}},
	{S2C, QueueControl, []kindInfo{of[ClientLogonServer]()}},
	{C2S, QueueControl, []kindInfo{of[ForceObjectDescSend](), of[CharacterRestore](), of[FriendsOld](), of[GetServerVersion]()}},
	{C2S, QueueLogin, []kindInfo{
		of[CharacterEnterWorldRequest](), of[CharacterEnterWorld](), of[CharacterCreate](), of[TurbineChat](),
		of[CharacterLogOffRequest]().named("CharacterLogOff"), of[CharacterDeleteRequest]().named("CharacterDelete"),
	}},
	{S2C, QueueUI, []kindInfo{
		of[ServerName](), of[CharacterList](), of[CharacterEnterWorldServerReady](), of[CharacterLogOff](), of[CharacterDelete](),
		of[CharacterError](), of[CharacterCreateResponse](), of[AccountBoot](), of[AccountBanned](), of[PlayerDescription](),

		of[HearSpeech](), of[HearRangedSpeech](), of[EmoteText](), of[SoulEmote](), of[Tell](), of[ServerMessage](), of[PopupString](),
		of[TransientString]().named("CommunicationTransientString"), of[WeenieError](), of[WeenieErrorWithString](), of[UseDone](),

		of[SetTurbineChatChannels](), of[ChannelBroadcast](), of[ChannelList](), of[ChannelIndex](),

		of[CharacterTitle](), of[UpdateTitle](), of[QueryAgeResponse](), of[PingResponse](), of[CharacterConfirmationRequest](),
		of[CharacterConfirmationDone](),

		of[UpdateHealth]().about(16), of[CombatCommenceAttack](), of[AttackDone](), of[AttackerNotification](),
		of[DefenderNotification](), of[EvasionAttackerNotification](), of[EvasionDefenderNotification](), of[VictimNotification](),
		of[KillerNotification](), of[PlayerKilled](),

		of[InventoryPutObjInContainer]().about(16), of[WieldObject]().about(16), of[InventoryPutObjectIn3D]().about(16),
		of[InventoryRemoveObject]().about(4), of[InventoryServerSaveFailed]().about(16), of[SetStackSize]().about(5),
		of[ViewContents]().about(16), of[CloseGroundContainer]().about(16), of[QueryItemManaResponse]().about(16),
		of[SalvageOperationsResult](),

		of[MagicUpdateEnchantment](), of[MagicUpdateMultipleEnchantments](), of[MagicRemoveEnchantment](),
		of[MagicRemoveMultipleEnchantments](), of[MagicDispelEnchantment](), of[MagicDispelMultipleEnchantments](),
		of[MagicPurgeEnchantments](), of[MagicPurgeBadEnchantments](), of[MagicUpdateSpell](), of[MagicRemoveSpell](),

		of[PrivateUpdatePropertyInt](), of[PublicUpdatePropertyInt]().about(5), of[PrivateUpdatePropertyInt64](),
		of[PublicUpdatePropertyInt64]().about(5), of[PrivateUpdatePropertyBool](), of[PublicUpdatePropertyBool]().about(5),
		of[PrivateUpdatePropertyFloat](), of[PublicUpdatePropertyFloat]().about(5), of[PrivateUpdatePropertyString](),
		of[PublicUpdatePropertyString]().about(9), of[PrivateUpdatePropertyDataID](), of[PublicUpdatePropertyDataID]().about(5),
		of[PrivateUpdatePropertyInstanceID](), of[PublicUpdatePropertyInstanceID]().named("PublicUpdateInstanceId").about(5),
		of[PrivateUpdatePosition](), of[PublicUpdatePosition]().about(5), of[PrivateUpdateSkill](), of[PublicUpdateSkill]().about(5),
		of[PrivateUpdateSkillLevel](), of[PublicUpdateSkillLevel]().about(5), of[PrivateUpdateSkillTraining](),
		of[PublicUpdateSkillTraining]().about(5), of[PrivateUpdateAttribute](), of[PublicUpdateAttribute]().about(5),
		of[PrivateUpdateAttributeLevel](), of[PublicUpdateAttributeLevel]().about(5), of[PrivateUpdateVital](),
		of[PublicUpdateVital]().about(5), of[PrivateUpdateAttribute2ndLevel](), of[PublicUpdateAttribute2ndLevel]().about(5),

		of[PrivateRemovePropertyInt](), of[PublicRemovePropertyInt]().about(5),
		of[PrivateRemovePropertyInt64](), of[PublicRemovePropertyInt64]().about(5),
		of[PrivateRemovePropertyBool](), of[PublicRemovePropertyBool]().about(5),
		of[PrivateRemovePropertyFloat](), of[PublicRemovePropertyFloat]().about(5),
		of[PrivateRemovePropertyString](), of[PublicRemovePropertyString]().about(5),
		of[PrivateRemovePropertyDataID](), of[PublicRemovePropertyDataID]().about(5),
		of[PrivateRemovePropertyInstanceID](), of[PublicRemovePropertyInstanceID]().about(5),
		of[PrivateRemovePosition](), of[PublicRemovePosition]().about(5),

		of[FriendsListUpdate](),

		of[AllegianceUpdate](), of[AllegianceInfoResponse](), of[AllegianceAllegianceUpdateDone](), of[AllegianceUpdateAborted](),
		of[AllegianceLoginNotification](),

		of[IdentifyObjectResponse]().about(16),

		of[BookDataResponse](), of[BookPageDataResponse](), of[BookModifyPageResponse](), of[BookAddPageResponse](),
		of[BookDeletePageResponse](), of[GetInscriptionResponse](),

		of[SendClientContractTrackerTable](), of[SendClientContractTracker](), of[StartBarber](),

		of[AdminEnvirons](), of[MiscPortalStormBrewing](), of[MiscPortalStormImminent](), of[MiscPortalStorm](),
		of[MiscPortalstormSubsided](),

		of[HouseProfile](), of[HouseData](), of[HouseStatus](), of[HouseTransaction](), of[UpdateRentTime](), of[UpdateRentPayment](),
		of[HouseUpdateRestrictions]().about(17), of[UpdateHAR](), of[AvailableHouses](),
		of[BareHouseUpdateRestrictions]().named("HouseUpdateRestrictions").about(5),

		of[SetSquelchDB](), of[FellowshipFullUpdate](), of[FellowshipUpdateFellow](), of[FellowshipDisband](), of[FellowshipQuit](),
		of[FellowshipDismiss](), of[FellowshipFellowUpdateDone](),

		of[ApproachVendor]().about(16), of[RegisterTrade](), of[OpenTrade](), of[CloseTrade](), of[AddToTrade](), of[RemoveFromTrade](),
		of[AcceptTrade](), of[DeclineTrade](), of[ResetTrade](), of[TradeFailure](), of[ClearTradeAcceptance](),

		of[JoinGameResponse](), of[StartGame](), of[MoveResponse](), of[OpponentStalemate](), of[GameOver](), of[OpponentTurn](),
	}},
	{C2S, QueueAction, recallKinds()},
	{C2S, QueueAction, []kindInfo{
		of[LoginComplete](), of[MoveToState](), of[AutonomousPosition](), of[Jump](), of[Suicide](), of[Use](),

		of[Talk](), of[TellRequest]().named("Tell"), of[TalkDirect](), of[Emote](), of[SoulEmoteRequest]().named("SoulEmote"),

		of[ChatChannel](), of[AddChannel](), of[RemoveChannel](), of[ListChannels](), of[IndexChannels](),

		of[TitleSet](), of[RaiseVital](), of[RaiseAttribute](), of[RaiseSkill](), of[TrainSkill](), of[SetSingleCharacterOption](),
		of[AddShortCut](), of[RemoveShortCut](), of[QueryAge](), of[QueryBirth](), of[PingRequest](), of[ConfirmationResponse](),
		of[EnterPkLite](), of[SetCharacterOptions](),

		of[ChangeCombatMode](), of[TargetedMeleeAttack](), of[TargetedMissileAttack](), of[CancelAttack](), of[QueryHealth](),

		of[PutItemInContainer](), of[GetAndWieldItem](), of[DropItem](), of[GiveObjectRequest](), of[UseWithTarget](),
		of[StackableMerge](), of[StackableSplitToContainer](), of[StackableSplitTo3D](), of[StackableSplitToWield](),
		of[NoLongerViewingContents](), of[QueryItemMana](), of[SetInscription](), of[CreateTinkeringTool](),

		of[CastUntargetedSpell](), of[CastTargetedSpell](), of[RemoveSpell]().named("RemoveSpellC2S"), of[AddSpellFavorite](),
		of[RemoveSpellFavorite](), of[SpellbookFilter](), of[SetDesiredComponentLevel](),

		of[AddFriend](), of[RemoveFriend](), of[RemoveAllFriends](), of[SetAfkMode](), of[SetAfkMessage](),

		of[SwearAllegiance](), of[BreakAllegiance](), of[AllegianceUpdateRequest](), of[AllegianceInfoRequest](),
		of[QueryAllegianceName](), of[SetAllegianceName](), of[ClearAllegianceName](), of[QueryMotd](), of[SetMotd](), of[ClearMotd](),
		of[SetAllegianceOfficer](), of[RemoveAllegianceOfficer](), of[ListAllegianceOfficers](),
		of[ClearAllegianceOfficers](), of[SetAllegianceOfficerTitle](), of[ListAllegianceOfficerTitles](),
		of[ClearAllegianceOfficerTitles](), of[DoAllegianceLockAction](), of[SetAllegianceApprovedVassal](),
		of[AllegianceChatGag](), of[AllegianceChatBoot](), of[DoAllegianceHouseAction](),
		of[BreakAllegianceBoot](), of[AddAllegianceBan](), of[RemoveAllegianceBan](),
		of[ListAllegianceBans](),

		of[IdentifyObject](),

		of[BookData](), of[BookPageData](), of[BookModifyPage](), of[BookAddPage](), of[BookDeletePage](),

		of[AbandonContract](), of[FinishBarber](),

		of[AdvocateTeleport](),

		of[HouseQuery](), of[QueryLord](), of[BuyHouse](), of[RentHouse](), of[AbandonHouse](), of[ListAvailableHouses](),
		of[RequestFullGuestList](), of[AddPermanentGuest](), of[RemovePermanentGuest](), of[ChangeStoragePermission](),
		of[SetOpenHouseStatus](), of[SetHooksVisibility](),
		of[BootSpecificHouseGuest](), of[BootEveryone](), of[RemoveAllPermanentGuests](),
		of[AddAllStoragePermission](), of[RemoveAllStoragePermission](), of[ModifyAllegianceGuestPermission](),
		of[ModifyAllegianceStoragePermission](),

		of[ModifyCharacterSquelch](), of[ModifyAccountSquelch](), of[ModifyGlobalSquelch](), of[DisplayPlayerConsentList](),
		of[ClearPlayerConsentList](), of[RemoveFromPlayerConsentList](), of[AddPlayerPermission](), of[RemovePlayerPermission](),
		of[FellowshipCreate](), of[FellowshipQuitRequest]().named("FellowshipQuit"),
		of[FellowshipDismissRequest]().named("FellowshipDismiss"), of[FellowshipRecruit](), of[FellowshipUpdateRequest](),
		of[FellowshipAssignNewLeader](), of[FellowshipChangeOpenness](),

		of[Sell](), of[Buy](), of[OpenTradeNegotiations](), of[CloseTradeNegotiations](), of[AddToTradeRequest]().named("AddToTrade"),
		of[AcceptTradeRequest]().named("AcceptTrade"), of[DeclineTradeRequest]().named("DeclineTrade"),
		of[ResetTradeRequest]().named("ResetTrade"),

		of[ChessJoin](), of[ChessQuit](), of[ChessMove](), of[ChessMovePass](), of[ChessStalemate](),
	}},
}
