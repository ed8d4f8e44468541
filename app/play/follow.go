package play

import (
	"slices"

	"portalscope/net/msg"
)

// Follow takes an action that a recorded client sent, and looks at what that client looked at.
func (g *Game) Follow(m msg.Message) {
	switch m := m.(type) {
	case *msg.QueryHealth:
		g.Selection = selection{ID: m.GUID, Watched: m.GUID != 0}
	case *msg.IdentifyObject:
		g.appraise(m.GUID)
	case *msg.ConfirmationResponse:
		g.withdraw(m.Type, m.Context)
	case *msg.TargetedMeleeAttack:
		g.followAttack(m.Target, m.Height, m.Power)
	case *msg.TargetedMissileAttack:
		g.followAttack(m.Target, m.Height, m.Accuracy)
	case *msg.SetSingleCharacterOption:
		g.followOption(m)
	case *msg.AddShortCut:
		if m.Index < QuickSlots {
			g.Quick[m.Index], g.stale = m.GUID, g.stale|items
		}
	case *msg.RemoveShortCut:
		if m.Index < QuickSlots {
			g.Quick[m.Index], g.stale = 0, g.stale|items
		}
	case *msg.AddSpellFavorite:
		if m.Bar == 0 && slices.Contains(g.Spells, m.SpellID) {
			bar := without(g.SpellBar, m.SpellID)
			g.SpellBar, g.stale = slices.Insert(bar, int(min(m.Index, uint32(len(bar)))), m.SpellID), g.stale|spells
		}
	case *msg.RemoveSpellFavorite:
		if m.Bar == 0 {
			g.SpellBar, g.stale = without(g.SpellBar, m.SpellID), g.stale|spells
		}
	}
}

func (g *Game) followOption(m *msg.SetSingleCharacterOption) {
	const repeatAttacks = 0
	if m.Option == repeatAttacks && m.Value {
		g.Options |= autoRepeat
	} else if m.Option == repeatAttacks {
		g.Options &^= autoRepeat
	}
}
