package game

import "portalscope/net/msg"

// options keeps a character's switches. As in ACE, only those of the channels are answered.
type options struct{ *base }

func (f *options) register(t *table) {
	on(t.inWorld, func(p player, m *msg.SetCharacterOptions) {
		m.Options.Save(&p.char.Options.Options1, &p.char.Options.Options2)
		t.optionSet.run(p)
	})
	on(t.inWorld, f.setOne)
}

func (c *Character) has(option msg.CharacterOption) bool {
	return option.In(c.Options.Options1, c.Options.Options2)
}

func (f *options) setOne(p player, m *msg.SetSingleCharacterOption) {
	option := msg.CharacterOption(m.Option)
	if option > msg.OptionHearPKDeaths {
		f.ignore()
		return
	}
	option.Set(&p.char.Options.Options1, &p.char.Options.Options2, m.Value)
	f.table.optionSet.run(p)
	change := msg.LeftChannel
	if m.Value {
		change = msg.EnteredChannel
	}
	for _, c := range p.channels() {
		if c.option == option {
			c.announce(p, change)
		}
	}
}
