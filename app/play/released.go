package play

// Release 0.1.0 had these as methods of Game.

// Corpse says where the character last died outdoors.
func (g *Game) Corpse() string { return g.core.character.corpse() }

// Die asks whether the character is to die. Asked again while that is open, it takes the answer to be yes.
func (g *Game) Die() { g.core.questions.die() }

// Gestures lists what can be typed for one, by its first name in the alphabet.
func (g *Game) Gestures() []string { return g.core.gestures.names() }
