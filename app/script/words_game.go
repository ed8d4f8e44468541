package script

import (
	"portalscope/app/frame"
	"portalscope/app/play"
)

// orderWords are those of the game's features.
var orderWords = play.Words()

// gameWords give orders. Each ends when the server has done it, and fails if the server will not.
var gameWords = func() (words []Word) {
	for _, word := range orderWords {
		words = append(words, Word{string(word.Verb), word.Usage, word.Help, func(args string) (Action, error) {
			order, err := word.Parse(args)
			return func(s *Session) (Wait, error) { return give(s, word, order) }, err
		}})
	}
	return words
}()

func give(s *Session, word play.Word, order play.Order) (Wait, error) {
	if word.MayTeleport {
		s.expectTransit()
	}
	before := s.Host.Latest()
	carriedOut, err := do(s, frame.Command{Verb: frame.DoPlay, Order: order}, func(now *frame.Snapshot) (bool, error) {
		if before.Action.Busy {
			return true, nil // what was asked for earlier, as from a key, is not this line's to wait for or to fail on
		}
		return word.Done(now.Game(), now.Time-before.Time)
	}, "the server never finished that")
	if err != nil {
		return nil, err
	}
	begun := false
	// A long fight is no failure: it ends when one side falls.
	return func(now *frame.Snapshot) (done bool, err error) {
		if !begun {
			begun, err = carriedOut(now)
		}
		return begun && !word.Lasts(now.Game()), err
	}, nil
}
