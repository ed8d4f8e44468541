package game

import "portalscope/net/msg"

// The settings that ACE gives a new character.
const (
	usualOptions1, usualOptions2 = 0x50C4A54A, 0x02948700
	autoRepeat                   = 0x2 // of Options1
)

// options keeps a character's switches.
type options struct{ *base }

func (f *options) register(t *table) {
	on(t.inWorld, func(p player, m *msg.SetCharacterOptions) {
		p.char.Options.Options1, p.char.Options.Options2 = m.Options.Options1, m.Options.Options2
	})
	on(t.inWorld, f.setOne)
}

func (f *options) setOne(p player, m *msg.SetSingleCharacterOption) {
	const autoRepeatOption = 0
	switch {
	case m.Option != autoRepeatOption:
		f.ignore()
	case m.Value:
		p.char.Options.Options1 |= autoRepeat
	default:
		p.char.Options.Options1 &^= autoRepeat
	}
}
