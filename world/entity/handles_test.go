package entity_test

import (
	"testing"

	"portalscope/net/msg"
	"portalscope/world/entity"
)

func TestHandlesKnowsWhichMessagesAWorldTakes(t *testing.T) {
	for _, m := range []msg.Message{&msg.ObjectCreate{}, &msg.SetStackSize{}, &msg.PrivateUpdateSkill{}} {
		if !entity.Handles(m) {
			t.Errorf("%T is said to have no handler", m)
		}
	}
	for _, m := range []msg.Message{&msg.Tell{}, &msg.MoveToState{}, &msg.Unknown{}, nil} {
		if entity.Handles(m) {
			t.Errorf("%T is said to have a handler", m)
		}
	}
}
