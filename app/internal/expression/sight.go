package expression

import (
	"fmt"

	"portalscope/app/frame"
	"portalscope/app/sight"
	"portalscope/render/vis"
	"portalscope/world"
	"portalscope/world/kit/slice"
)

// reasons are all that why can say.
var reasons = []vis.Reason{
	vis.ReasonDrawn, vis.ReasonNoMesh, vis.ReasonNoSuchCell, vis.ReasonNotLoaded, vis.ReasonNotListed, vis.ReasonBehindPortal,
	vis.ReasonClippedAway, vis.ReasonOutOfRange, vis.ReasonOutOfView,
	sight.NeverSent, sight.Deleted, sight.Expired, sight.Carried, sight.Misplaced, sight.Hidden,
}

func sightFunctions() []*name {
	drawn := function("drawn", Snapshot, isDrawn)
	why := function("why", Snapshot, func(f *Frame, what any) (string, error) {
		answer, err := explain(f.Snapshot, what)
		return string(answer.Reason), err
	})
	sentence := function("explain", Snapshot, func(f *Frame, what any) (string, error) {
		answer, err := explain(f.Snapshot, what)
		return answer.Sentence, err
	})
	why.states = slice.Map(reasons, func(reason vis.Reason) string { return string(reason) })
	object := function("object", Snapshot|Objects, describeObject)
	drawn.aboutSight, why.aboutSight, sentence.aboutSight, object.mayBeNil = true, true, true, true
	return []*name{drawn, why, sentence, object}
}

// isDrawn counts a room with nothing of its own to draw, since what stands in it shows.
func isDrawn(f *Frame, what any) (bool, error) {
	s := f.Snapshot
	if id, ok := what.(int); ok && isSurelyARoom(id) && s.Entities.Find(world.ObjectID(id)) == nil {
		return s.View.Flood != nil && s.View.Flood.Reached(world.CellID(id)), nil
	}
	answer, err := explain(s, what)
	return answer.Reason == vis.ReasonDrawn || answer.Reason == vis.ReasonNoMesh && answer.Object == 0, err
}

func textOf(what any) (string, error) {
	switch what := what.(type) {
	case string:
		return what, nil
	case int:
		return fmt.Sprintf("0x%08X", uint32(what)), nil
	}
	return "", fmt.Errorf("%v is neither a name nor an id", what)
}

// explain has an answer for every frame, also one before there is a world or the object is known.
func explain(s *frame.Snapshot, what any) (answer sight.Answer, err error) {
	text, err := textOf(what)
	if err != nil {
		return answer, err
	}
	if s.View.Flood == nil {
		answer.Reason, answer.Sentence = vis.ReasonNotLoaded, "Nothing is being drawn."
		return answer, nil
	}
	if answer, err = sight.Explain(s, text); err != nil {
		answer.Reason, answer.Sentence = sight.NeverSent, fmt.Sprintf("The server has sent no object named %.60q.", text)
	}
	return answer, nil
}

// describeObject gives nil for an object that is not there.
func describeObject(f *Frame, what any) (any, error) {
	text, err := textOf(what)
	if err != nil {
		return nil, err
	}
	s := f.Snapshot
	o := sight.Find(s, text)
	if o == nil {
		return nil, nil
	}
	at := sight.Place(s, o)
	return map[string]any{
		"id": int(o.ID), "name": o.Name, "class": int(o.Class), "status": o.Status.String(), "state": int(o.State), "holder": int(o.Holder),
		"cell": int(at.Cell), "pos": listOf(at.Origin), "heading": asPrinted(at.Rot.Heading()), "distance": asPrinted(sight.Distance(s, o)),
		"drawn": sight.Object(s, o.ID).Reason == vis.ReasonDrawn,
	}, nil
}
