package client_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"portalscope/app/client"
	"portalscope/app/frame"
	"portalscope/app/internal/apptest"
	"portalscope/net/msg"
	"portalscope/stream"
	"portalscope/world/kit/slice"
)

// witness notes which kinds of message a client sends, and which make a difference to it.
type witness struct {
	*apptest.Play
	t       *testing.T
	reached map[msg.Kind]string // and how

	twin  *client.Client // is given the same inputs, and can be copied between them
	build stream.BuildFunc
	built map[stream.Job]stream.Result
	last  frame.Input
	sent  []msg.Kind // during the present line
}

func newWitness(t *testing.T) *witness {
	p := apptest.Open(t, apptest.Options(t))
	w := &witness{
		Play: p, t: t, reached: map[msg.Kind]string{},
		twin:  client.New(p.Tape().Header().Config).WithRules(p.Rules()),
		build: stream.Builder(p.Library()), built: map[stream.Job]stream.Result{},
	}
	p.Each = w.see
	return w
}

// withResults gives recorded builds what they made.
func (w *witness) withResults(events []stream.Event) []stream.Event {
	return slice.Map(events, func(e stream.Event) stream.Event {
		job := e.Job
		job.Ticket = 0
		if _, known := w.built[job]; !known {
			w.built[job] = w.build(w.t.Context(), job, nil)
		}
		e.Result = w.built[job]
		return e
	})
}

func (w *witness) see(now *frame.Snapshot) {
	for number := w.twin.Snapshot().Frame + 1; number <= now.Frame; number++ {
		w.last = w.Tape().Input(number)
		w.weigh(w.last.Messages, "The sandbox's")
		w.last.Stream = w.withResults(w.last.Stream)
		w.sent = append(w.sent, kindsSent(w.twin.Step(&w.last))...)
	}
}

// suppose is what the next frame would leave and send if only these came in it.
func (w *witness) suppose(messages [][]byte, commands ...frame.Command) (*client.Checkpoint, []msg.Kind) {
	cp := w.twin.Checkpoint()
	c := client.Restore(cp, w.withResults(cp.Builds())).WithRules(w.Rules())
	out := c.Step(&frame.Input{Elapsed: w.last.Elapsed, Link: w.last.Link, Messages: messages, Commands: commands})
	after := c.Checkpoint()
	after.State.Inbox = cp.State.Inbox // which lists and counts even those that nothing takes
	return after, kindsSent(out)
}

func kindsSent(out client.Output) []msg.Kind {
	return slice.Map(out.Send, func(data []byte) msg.Kind { return msg.KindOf(msg.C2S, data) })
}

// weigh notes each event that changes what the messages before it would have left.
func (w *witness) weigh(messages [][]byte, how string) {
	for i, data := range messages {
		kind := msg.KindOf(msg.S2C, data)
		if kind.Opcode != msg.OpGameEvent || w.reached[kind] != "" {
			continue
		}
		without, _ := w.suppose(messages[:i])
		if with, _ := w.suppose(messages[:i+1]); !reflect.DeepEqual(with, without) {
			w.reached[kind] = how
		}
	}
}

// hear tries messages that the sandbox does not send, on a copy of the client. It returns the kinds of that one's answers.
func (w *witness) hear(messages ...msg.Message) []msg.Kind {
	encoded := slice.Map(messages, msg.Encode)
	w.weigh(encoded, "A made-up one")
	_, answers := w.suppose(encoded)
	return answers
}

// credit requires that an action is among those sent, and notes how.
func (w *witness) credit(action string, sent []msg.Kind, how string) {
	w.t.Helper()
	if i := slices.IndexFunc(sent, func(k msg.Kind) bool { return k.Name() == action }); i >= 0 {
		w.reached[sent[i]] = how
	} else {
		w.t.Errorf("%s sent %v, and no %s", how, sent, action)
	}
}

// play runs lines of script. After => a line names the actions that it must send.
func (w *witness) play(script string) {
	w.t.Helper()
	for line := range strings.Lines(script) {
		line, actions, _ := strings.Cut(line, "=>")
		line, w.sent = strings.TrimSpace(line), nil
		if err := w.Try(line); err != nil {
			w.t.Errorf("%s: %v", line, err)
		}
		if actions != "" || strings.HasPrefix(line, "say @") {
			w.Run("step 4") // for the answer
		}
		for _, action := range strings.Fields(actions) {
			w.credit(action, w.sent, "`"+line+"`")
		}
	}
}
