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
	{C2S, QueueControl, []kindInfo{of[ForceObjectDescSend]()}},
	{C2S, QueueLogin, []kindInfo{
		of[CharacterEnterWorldRequest](), of[CharacterEnterWorld](), of[CharacterCreate](),
		of[CharacterLogOffRequest]().named("CharacterLogOff"), of[CharacterDeleteRequest]().named("CharacterDelete"),
	}},
	{S2C, QueueUI, []kindInfo{
		of[ServerName](), of[CharacterList](), of[CharacterEnterWorldServerReady](), of[CharacterLogOff](), of[CharacterDelete](),
		of[CharacterError](), of[CharacterCreateResponse](), of[AccountBoot](), of[AccountBanned](), of[PlayerDescription](),

		of[HearSpeech](), of[HearRangedSpeech](), of[EmoteText](), of[SoulEmote](), of[Tell](), of[ServerMessage](), of[PopupString](),
		of[TransientString]().named("CommunicationTransientString"), of[WeenieError](), of[WeenieErrorWithString](), of[UseDone](),
	}},
	{C2S, QueueAction, recallKinds()},
	{C2S, QueueAction, []kindInfo{
		of[LoginComplete](), of[MoveToState](), of[AutonomousPosition](), of[Jump](), of[Suicide](), of[Use](),

		of[Talk](), of[TellRequest]().named("Tell"), of[TalkDirect](), of[Emote](), of[SoulEmoteRequest]().named("SoulEmote"),
	}},
}
