package mangletest

import (
	"encoding/binary"
	"slices"
	"sync"

	"portalscope/net/msg"
)

// blanks is the shortest message of each kind, in each direction.
var blanks = sync.OnceValue(func() (all [2][][]byte) {
	words := func(values ...uint32) []byte {
		data, _ := binary.Append(nil, binary.LittleEndian, values)
		return data
	}
	for code := range uint32(0x400) {
		for _, head := range [][]byte{words(code), words(0xF500 + code), words(msg.OpGameEvent, 0, 0, code), words(msg.OpGameAction, 0, code)} {
			for _, dir := range []msg.Dir{msg.S2C, msg.C2S} {
				for data := head; len(data) < 200; data = append(data, 0) {
					if m, err := msg.Decode(dir, data); err == nil {
						if _, unknown := m.(*msg.Unknown); !unknown {
							all[dir] = append(all[dir], msg.Encode(m))
						}
						break
					}
				}
			}
		}
	}
	return all
})

// invent makes up a few messages: changed copies of these, of ones it was given earlier, and of blank ones of any kind.
func (m *Mangler) invent(dir msg.Dir, real [][]byte) (made [][]byte) {
	for _, data := range real {
		if message, err := msg.Decode(dir, data); err == nil {
			m.Learn(message)
			m.heard[dir] = append(m.heard[dir], data)
		}
	}
	for range 4 {
		data, changes := Pick(m, blanks()[dir]...), 12
		if from := Pick(m, real, m.heard[dir], nil); len(from) > 0 {
			data, changes = Pick(m, from...), 3
		}
		message, _ := msg.Decode(dir, data)
		switch message.(type) {
		case nil, *msg.CharacterList, *msg.CharacterLogOff, *msg.CharacterLogOffRequest, *msg.PlayerCreate, *msg.PlayerTeleport, *msg.CharacterError:
			if message == nil || !m.One(50) {
				continue // they end play, and with it the test of all the others
			}
		}
		m.Change(message, 1+m.IntN(changes))
		made = append(made, msg.Encode(message))
	}
	return made
}

// Meddle returns real messages with made-up ones before or after them. A copy that comes
// first is the one with the newest sequence number.
func (m *Mangler) Meddle(dir msg.Dir, real ...[]byte) [][]byte {
	made := m.invent(dir, real)
	if m.One(2) {
		return slices.Concat(made, real)
	}
	return slices.Concat(real, made)
}
