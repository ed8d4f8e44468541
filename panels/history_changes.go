package panels

import (
	"fmt"
	"reflect"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/sight"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
)

// aspect is a set of the sides of an object that messages change separately.
type aspect uint8

const (
	ofStatus aspect = 1 << iota
	ofPosition
	ofVelocity
	ofMotion
	ofHolder
	ofState
	ofLook
	ofProperty
)

// aspectsOf is what a message can change.
func aspectsOf(m msg.Message) aspect {
	const placed = ofStatus | ofPosition | ofVelocity | ofHolder
	switch m.(type) {
	case *msg.ObjectCreate, *msg.UpdateObject:
		return ^aspect(0)
	case *msg.ObjectDelete, *msg.InventoryRemoveObject:
		return ofStatus
	case *msg.UpdatePosition, *msg.PickupEvent, *msg.ParentEvent, *msg.InventoryPutObjInContainer, *msg.WieldObject:
		return placed
	case *msg.PositionAndMovement:
		return placed | ofMotion
	case *msg.UpdateMotion:
		return ofMotion
	case *msg.VectorUpdate:
		return ofVelocity
	case *msg.SetState:
		return ofStatus | ofState
	case *msg.ObjDescEvent:
		return ofLook
	case *msg.SetStackSize, *msg.PublicUpdatePropertyInt, *msg.PublicUpdatePropertyString, *msg.PublicUpdatePropertyDataID:
		return ofProperty
	}
	return 0
}

// objectChange is one thing about an object that differs between two frames.
type objectChange struct {
	aspect        aspect
	name, was, is string
}

// objectIn is an id as a frame has it. One that has no object has only a status, and perhaps a name.
func objectIn(now *frame.Snapshot, id world.ObjectID) frame.Object {
	if o := now.Entities.Find(id); o != nil {
		return *o
	}
	if gone := sight.FindAbsent(now, id); gone != nil {
		return frame.Object{ID: id, Name: gone.Name, Status: gone.Status}
	}
	return frame.Object{ID: id, Status: entity.NeverSent}
}

// objectChanges compares as closely as the texts show.
func objectChanges(was, is *frame.Object) (changes []objectChange) {
	add := func(of aspect, name, a, b string) {
		if a != b {
			changes = append(changes, objectChange{of, name, a, b})
		}
	}
	add(ofStatus, "status", was.Status.String(), is.Status.String())
	if is.Weenie == nil {
		return changes
	}
	from, to := placeTexts(was.Position), placeTexts(is.Position)
	for i, name := range [...]string{"cell", "position", "heading"} {
		add(ofPosition, name, from[i], to[i])
	}
	add(ofHolder, "holder", holderText(was.Holder), holderText(is.Holder))
	if was.Weenie == nil {
		return changes // all else is new too
	}
	add(ofVelocity, "velocity", pointText(was.Velocity), pointText(is.Velocity))
	add(ofMotion, "motion", was.Activity.String(), is.Activity.String())
	if flipped := was.State ^ is.State; flipped != 0 {
		add(ofState, "state", physicsStateText(uint32(was.State&flipped)), physicsStateText(uint32(is.State&flipped)))
	}
	add(ofLook, "model", was.Setup.String(), is.Setup.String())
	add(ofLook, "appearance", fmt.Sprint("number ", was.Seq.Visual), fmt.Sprint("number ", is.Seq.Visual))
	if was.Weenie != is.Weenie {
		after := reflect.ValueOf(*is.Weenie)
		for field, before := range reflect.ValueOf(*was.Weenie).Fields() {
			add(ofProperty, field.Name, fmt.Sprint(before), fmt.Sprint(after.FieldByIndex(field.Index)))
		}
	}
	return changes
}

// placeTexts is a position's cell, point and heading.
func placeTexts(at world.Position) [3]string {
	if at.Cell == 0 {
		return [3]string{"none", "none", "none"}
	}
	return [3]string{at.Cell.String(), pointText(at.Origin), fmt.Sprintf("%.0f°", at.Rot.Heading())}
}

func pointText(v world.Vec3) string { return strings.ReplaceAll(vectorText(v), "  ", " ") }

func holderText(id world.ObjectID) string { return pick(id == 0, "none", id.String()) }
