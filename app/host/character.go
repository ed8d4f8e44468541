package host

import (
	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/net/msg"
)

// Rules are the DAT files' tables of heritages, skills and spells.
func (h *Host) Rules() *play.Rules { return h.rules }

// NewCharacter returns the command that asks for a character, given as to Rules.ParseDraft.
func (h *Host) NewCharacter(text string) (frame.Command, error) {
	draft, err := h.rules.ParseDraft(text)
	if err != nil {
		return frame.Command{}, err
	}
	request, err := h.rules.Request(&draft)
	if err != nil {
		return frame.Command{}, err
	}
	return frame.Command{Verb: frame.DoCreate, Request: msg.Encode(request)}, nil
}
