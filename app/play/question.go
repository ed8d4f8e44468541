package play

import (
	"errors"
	"slices"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
)

// Confirm answers the server's question with What: yes or no.
const Confirm Verb = "confirm"

const (
	maxQuestions = 16
	askToDie     = ^msg.Confirmation(0) // the client's own question
	askToProceed = askToDie - 1         // and another, which comes before an order
)

// Dialog is the question that the server is waiting on.
type Dialog struct {
	Open bool   `json:"open" doc:"The server waits for a yes or a no"`
	Text string `json:"text" is:"prose" doc:"Its question"`
}

type question struct {
	Type, Context uint32
	Text          string
	Order         Order // that a yes gives
}

func (q question) is(kind msg.Confirmation) bool { return msg.Confirmation(q.Type) == kind }

type questionsFeature struct {
	*core
	open *[]question
}

func newQuestions(base *core, open *[]question) unit {
	g := &questionsFeature{base, open}
	base.questions = g
	return unit{
		Receives: []feature.Handler{feature.On(g.asked), feature.On(g.lapsed)},
		Follows:  []feature.Handler{feature.On(func(m *msg.ConfirmationResponse) { g.withdraw(m.Type, m.Context) })},
		Words: []Word{
			{Verb: Confirm, Usage: "yes|no", Help: "Answers the server's question", MayTeleport: true,
				form: form{choice("yes", "no")}, do: g.confirm, atOnce: true},
		},
		Commands: []feature.Command{feature.Bare("die", "Kills the character, once you have confirmed it", g.die)},
		Views:    []func(*View){func(v *View) { v.Dialog = g.describe() }},
	}
}

func (g *questionsFeature) asked(m *msg.CharacterConfirmationRequest) {
	g.withdraw(m.Type, m.Context)
	if q := (question{Type: m.Type, Context: m.Context, Text: m.Text}); len(*g.open) < maxQuestions && !q.is(askToDie) && !q.is(askToProceed) {
		*g.open = append(*g.open, q)
	}
}

// lapsed declines the question as the retail client does, since until then ACE asks no other of its type.
func (g *questionsFeature) lapsed(m *msg.CharacterConfirmationDone) {
	wasOpen, kind := g.withdraw(m.Type, m.Context), msg.Confirmation(m.Type)
	if wasOpen && kind != msg.ConfirmFellowship && kind < askToProceed {
		g.send(&msg.ConfirmationResponse{Type: m.Type, Context: m.Context})
	}
}

func (g *questionsFeature) withdraw(kind, context uint32) (wasOpen bool) {
	before := len(*g.open)
	*g.open = slices.DeleteFunc(slices.Clone(*g.open), func(q question) bool { return q.Type == kind && q.Context == context })
	return len(*g.open) < before
}

func (g *questionsFeature) die() {
	if open := *g.open; len(open) > 0 && open[0].is(askToDie) {
		g.reply(true)
		return
	}
	const text = "Do you really want your character to die?"
	*g.open = slices.Concat([]question{{Type: uint32(askToDie), Text: text}}, *g.open)
	g.say(msg.ChatBroadcast, text+" Confirm it, or say /die again.")
}

func (g *questionsFeature) confirm(o Order) error {
	if len(*g.open) == 0 {
		return errors.New("the server has asked nothing")
	}
	if q := (*g.open)[0]; q.is(askToProceed) {
		*g.open = (*g.open)[1:]
		if o.What == "yes" {
			return g.work.do(q.Order)
		}
		return nil
	}
	g.reply(o.What == "yes")
	return nil
}

// askBefore holds an order back until the player has agreed to it.
func (g *questionsFeature) askBefore(o Order, text string) {
	g.withdraw(uint32(askToProceed), 0)
	*g.open = slices.Concat([]question{{Type: uint32(askToProceed), Text: text, Order: o}}, *g.open)
}

func (g *questionsFeature) reply(yes bool) {
	q := (*g.open)[0]
	*g.open = (*g.open)[1:]
	if !q.is(askToDie) {
		g.send(&msg.ConfirmationResponse{Type: q.Type, Context: q.Context, Accepted: yes})
	} else if yes {
		g.send(&msg.Suicide{})
	}
}

func (g *questionsFeature) describe() Dialog {
	if len(*g.open) == 0 {
		return Dialog{}
	}
	q := (*g.open)[0]
	switch {
	case q.is(msg.ConfirmAllegiance):
		q.Text += " wishes to swear allegiance to you. Do you accept?"
	case q.is(msg.ConfirmFellowship):
		q.Text += " invites you into a fellowship. Do you accept?"
	}
	return Dialog{Open: true, Text: q.Text}
}
