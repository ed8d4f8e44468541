package play

import (
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/entity"
)

// Cue is a sound that begins in this frame: the Script, the Wave, or else the entry Key of
// Table. One with no Object is an entry of the interface's table, and comes from nowhere.
type Cue struct {
	Object   world.ObjectID
	Position world.Position // the player's, if the object has none
	Table    dat.ID
	Key      uint32
	Wave     dat.ID
	Script   dat.ID // a PhysicsScript, which may have sounds of its own

	Volume, Probability float32 // from 0 to 1
	TableVolume         bool    // the entry's own volume stands in for Volume
}

// SoundOf is the sound that a hook makes, if any, without saying whose it is.
func SoundOf(h *dat.Hook) (Cue, bool) {
	cue := Cue{Volume: 1, Probability: 1}
	switch h.Type {
	case dat.HookSound:
		cue.Wave = h.Asset
	case dat.HookSoundTable:
		cue.Key, cue.TableVolume = h.Sound, true
	case dat.HookSoundTweaked:
		cue.Wave, cue.Volume, cue.Probability = h.Asset, h.Volume, h.Probability
	case dat.HookCallScript:
		cue.Script = h.Asset
	default:
		return cue, false
	}
	return cue, true
}

// HookCue is the sound of an animation's hook, if it has one.
func HookCue(objects *entity.World, h entity.Hook) (Cue, bool) {
	cue, ok := SoundOf(h.Hook)
	cue.Object = h.Object
	if !ok {
		return cue, false
	}
	return locate(objects, cue)
}

// MessageCue is the sound that a message asks for, if any, and if its object can make it.
func MessageCue(objects *entity.World, m msg.Message) (Cue, bool) {
	switch m := m.(type) {
	case *msg.Sound:
		return locate(objects, Cue{Object: m.GUID, Key: m.Sound, Volume: m.Volume, Probability: 1})
	case *msg.AdminEnvirons:
		key := environsKey(msg.EnvironChange(m.Change))
		return Cue{Key: key, Volume: 1, Probability: 1, TableVolume: true}, key != 0
	}
	return Cue{}, false
}

// environsKey is the interface's sound for a change, or 0. The two lists run in step, but for a gap.
func environsKey(change msg.EnvironChange) uint32 {
	switch {
	case change >= msg.EnvironRoar && change <= msg.EnvironLostSouls:
		return uint32(change-msg.EnvironRoar) + uint32(msg.SoundRoar)
	case change >= msg.EnvironSqueal && change <= msg.EnvironThunder6:
		return uint32(change-msg.EnvironSqueal) + uint32(msg.SoundSqueal)
	}
	return 0
}

func locate(objects *entity.World, cue Cue) (Cue, bool) {
	if cue.Table, cue.Position = objects.Voice(cue.Object); cue.Position.Cell == 0 {
		cue.Position, _ = objects.Where()
	}
	return cue, cue.Volume > 0 && (cue.Wave != 0 || cue.Table != 0 || cue.Script != 0)
}
