package host

import (
	"errors"
	"fmt"
	"slices"

	"portalscope/app/frame"
	"portalscope/net/msg"
	"portalscope/world/dat"
)

// NewCharacter returns the command that asks for a plain character: the first heritage,
// with its first looks and the attributes of its first template, in its first town.
func (h *Host) NewCharacter(name string) (frame.Command, error) {
	table, err := h.set.CharGen()
	if err != nil {
		return frame.Command{}, fmt.Errorf("reading the table of heritages: %w", err)
	}
	if len(table.Heritages) == 0 || len(table.Heritages[0].Genders) == 0 || len(table.Heritages[0].Templates) == 0 {
		return frame.Command{}, errors.New("these DAT files describe no character that can be made")
	}
	heritage := &table.Heritages[0]
	// The first template may be the blank one, from which players make their own.
	index := max(0, slices.IndexFunc(heritage.Templates, func(t dat.Template) bool { return len(t.Trained)+len(t.Specialized) > 0 }))
	t := &heritage.Templates[index]

	const bareHeaded = 0xFFFFFFFF
	request := &msg.CharacterCreate{
		Name: name, Heritage: heritage.Key, Gender: heritage.Genders[0].Key, Template: uint32(index), Class: 1,
		Looks:    msg.Looks{Headgear: msg.Garment{Style: bareHeaded}},
		Strength: t.Strength, Endurance: t.Endurance, Coordination: t.Coordination, Quickness: t.Quickness, Focus: t.Focus, Self: t.Self,
		Skills: make([]msg.Training, msg.NumSkills),
	}
	if len(heritage.PrimaryStartAreas) > 0 {
		request.StartArea = uint32(heritage.PrimaryStartAreas[0])
	}
	train := func(skills []uint32, training msg.Training) {
		for _, skill := range skills {
			if skill < msg.NumSkills {
				request.Skills[skill] = training
			}
		}
	}
	train(t.Trained, msg.Trained)
	train(t.Specialized, msg.Specialized)
	return frame.Command{Verb: frame.DoCreate, Request: msg.Encode(request)}, nil
}
