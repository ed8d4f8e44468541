package play

import (
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
)

// Cue is a sound that begins in this frame: the Wave, or if that is 0, the entry Key of Table.
type Cue struct {
	Object   world.ObjectID
	Position world.Position // the player's, if the object has none
	Table    dat.ID
	Key      uint32
	Wave     dat.ID

	Volume, Probability float32 // from 0 to 1, on top of those of the table's entry
	Priority            float32 // of a Wave
}

// HookCue is the sound of an animation's hook, if it has one.
func HookCue(objects *entity.World, h entity.Hook) (Cue, bool) {
	cue := Cue{Object: h.Object, Volume: 1, Probability: 1}
	switch h.Type {
	case dat.HookSound:
		cue.Wave = h.Asset
	case dat.HookSoundTable:
		cue.Key = h.Sound
	case dat.HookSoundTweaked:
		cue.Wave, cue.Volume, cue.Probability, cue.Priority = h.Asset, h.Volume, h.Probability, h.Priority
	default:
		return cue, false
	}
	return locate(objects, cue)
}

// MessageCue is the sound that the server asks for, if its object can make it.
func MessageCue(objects *entity.World, m *msg.Sound) (Cue, bool) {
	return locate(objects, Cue{Object: m.GUID, Key: m.Sound, Volume: m.Volume, Probability: 1})
}

func locate(objects *entity.World, cue Cue) (Cue, bool) {
	if cue.Table, cue.Position = objects.Voice(cue.Object); cue.Position.Cell == 0 {
		cue.Position, _ = objects.Where()
	}
	cue.Volume = min(cue.Volume, 1)
	return cue, cue.Volume > 0 && (cue.Wave != 0 || cue.Table != 0)
}
