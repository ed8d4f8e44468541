package play

import (
	"errors"
	"fmt"
	"slices"

	"portalscope/net/msg"
)

const maxQuestions = 16

// The types of question whose text is only a name, and the client's own.
const (
	askAllegiance = 1
	askFellowship = 4
	askToDie      = 0xFFFFFFFF
)

type question struct {
	Type, Context uint32
	Text          string
}

func (g *Game) hearQuestion(m msg.Message) {
	switch m := m.(type) {
	case *msg.CharacterConfirmationRequest:
		if g.withdraw(m.Type, m.Context); len(g.Questions) < maxQuestions && m.Type != askToDie {
			g.Questions = append(g.Questions, question{m.Type, m.Context, m.Text})
		}
	case *msg.CharacterConfirmationDone:
		// The original declines a question that has lapsed, and until then ACE asks no other of its type.
		if g.withdraw(m.Type, m.Context) && m.Type != askFellowship && m.Type != askToDie {
			g.send(&msg.ConfirmationResponse{Type: m.Type, Context: m.Context})
		}
	}
}

func (g *Game) withdraw(kind, context uint32) (wasOpen bool) {
	before := len(g.Questions)
	g.Questions = slices.DeleteFunc(slices.Clone(g.Questions), func(q question) bool { return q.Type == kind && q.Context == context })
	return len(g.Questions) < before
}

// Die asks whether the character is to die. Asked again while that is open, it takes the answer to be yes.
func (g *Game) Die() {
	if len(g.Questions) > 0 && g.Questions[0].Type == askToDie {
		g.reply(true)
		return
	}
	const text = "Do you really want your character to die?"
	g.Questions = slices.Concat([]question{{Type: askToDie, Text: text}}, g.Questions)
	g.say(msg.ChatBroadcast, text+" Confirm it, or say /die again.")
}

func (g *Game) confirm(answer string) error {
	if len(g.Questions) == 0 {
		return errors.New("the server has asked nothing")
	}
	g.reply(answer == "yes")
	return nil
}

func (g *Game) reply(yes bool) {
	q := g.Questions[0]
	if g.Questions = g.Questions[1:]; q.Type != askToDie {
		g.send(&msg.ConfirmationResponse{Type: q.Type, Context: q.Context, Accepted: yes})
	} else if yes {
		g.send(&msg.Suicide{})
	}
}

func (g *Game) describeDialog() Dialog {
	if len(g.Questions) == 0 {
		return Dialog{}
	}
	q := g.Questions[0]
	switch q.Type {
	case askAllegiance:
		q.Text = fmt.Sprintf("%s wishes to swear allegiance to you. Do you accept?", q.Text)
	case askFellowship:
		q.Text = fmt.Sprintf("%s invites you into a fellowship. Do you accept?", q.Text)
	}
	return Dialog{Open: true, Text: q.Text}
}
