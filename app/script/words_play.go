package script

import (
	"errors"
	"fmt"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/plaintext"
	"portalscope/net/msg"
	"portalscope/world"
)

// maxCoordinate is beyond any room of any landblock.
const maxCoordinate = 50_000

// playWords do what a player could.
var playWords = []Word{
	{"teleport", "LOCATION", "Asks the server to move the player", OneText(parseTeleport)},
	{"recall", "PLACE", "Asks for a recall: " + strings.Join(recallNames, ", "), parseRecall},
	{"arrive", "", "Waits until the teleport, recall, portal or death before it is over, and the body has come to rest", NoArguments(arrive)},
	{"walkto", "X Y", "Runs straight at a point of this landblock, until within 0.05 m or blocked; player.goal says which", parseWalkTo},
	{"face", "DEGREES", "Turns to a heading, clockwise from north", parseFace},
	{"jump", "POWER", "Jumps with a power from 0 to 1", parseJump},
	{"say", "TEXT", "Speaks, or gives a / or @ command", parseSay},
	{"logoff", "", "Leaves the world for the character list", NoArguments(logOff)},
	{"enter", "NAME", "Enters the world as a character of the list", OneText(parseEnter)},
	{"create", "NAME [CHOICE=VALUE ...]", "Makes a character", OneText(parseCreate)},
	{"delete", "NAME", "Asks the server to delete a character of the list", amendList(frame.DoDelete)},
	{"restore", "NAME", "Takes a deletion back, while the server still allows it", amendList(frame.DoRestore)},
}

var recallNames = []string{"lifestone", "house", "mansion", "marketplace", "hometown", "pkarena", "pklarena"}

// do gives the client a command, and waits until a frame has taken it and until is true.
func do(s *Session, c frame.Command, until Wait, complaint string) (Wait, error) {
	if s.Vet != nil {
		if err := s.Vet(&c); err != nil {
			return nil, err
		}
	}
	given := s.Host.Latest().Frame
	if err := s.Host.Do(c); err != nil {
		return nil, err
	}
	return within(s, func(now *frame.Snapshot) (bool, error) {
		if now.Frame == given {
			return false, nil
		}
		for _, refusal := range now.Refusals {
			if refusal.Verb == c.Verb && now.Frame == given+1 {
				return false, errors.New(refusal.Why)
			}
		}
		if until == nil {
			return true, nil
		}
		return until(now)
	}, func(*frame.Snapshot) string { return complaint }), nil
}

func parseTeleport(text string) (Action, error) {
	location, err := world.ParseLocation(text)
	return func(s *Session) (Wait, error) {
		s.asked, s.askedAt = s.transitsAsked()+1, s.Host.Played()
		s.awaited = s.asked
		return do(s, frame.Command{Verb: frame.DoTeleport, Location: location}, nil, "")
	}, err
}

func parseRecall(args string) (Action, error) {
	words := fields(strings.ToLower(args))
	if len(words) != 1 {
		return nil, errUsage
	}
	if _, ok := msg.ParseRecall(words[0]); !ok {
		return nil, fmt.Errorf("%.40q is not one of %s%s", words[0], strings.Join(recallNames, ", "), plaintext.Suggest(words[0], recallNames))
	}
	return func(s *Session) (Wait, error) {
		s.awaited = s.transitsAsked() + 1
		return do(s, frame.Command{Verb: frame.DoRecall, Text: words[0]}, nil, "")
	}, nil
}

func arrive(s *Session) (Wait, error) {
	return within(s, func(now *frame.Snapshot) (bool, error) {
		return now.Teleport.Count >= s.awaited && settled(now), nil
	}, func(now *frame.Snapshot) string {
		if now.Teleport.Count >= s.awaited {
			return "the transit is not over. " + now.Teleport.Sentence
		}
		s.asked, s.awaited = 0, 0
		return fmt.Sprintf("the server began no teleport; the last chat line is %q", now.Chat.Last)
	}), nil
}

func parseWalkTo(args string) (Action, error) {
	words := fields(args)
	if len(words) != 2 {
		return nil, errUsage
	}
	x, err := parseNumber(words[0], "X", -maxCoordinate, maxCoordinate)
	if err != nil {
		return nil, err
	}
	y, err := parseNumber(words[1], "Y", -maxCoordinate, maxCoordinate)
	return func(s *Session) (Wait, error) {
		s.expectTransit()
		wait, err := do(s, frame.Command{Verb: frame.DoWalkTo, X: x, Y: y}, nil, "")
		// A long walk is no failure: the goal ends by itself when it gets no nearer.
		return func(now *frame.Snapshot) (bool, error) {
			taken, err := wait(now)
			return taken && !now.Player.Busy, err
		}, err
	}, err
}

func idle(now *frame.Snapshot) (bool, error) { return !now.Player.Busy, nil }

func parseFace(args string) (Action, error) {
	words := fields(args)
	if len(words) != 1 {
		return nil, errUsage
	}
	degrees, err := parseNumber(words[0], "DEGREES", -3600, 3600)
	return func(s *Session) (Wait, error) {
		return do(s, frame.Command{Verb: frame.DoFace, X: degrees}, idle, "the player is still turning")
	}, err
}

func parseJump(args string) (Action, error) {
	words := fields(args)
	if len(words) != 1 {
		return nil, errUsage
	}
	power, err := parseNumber(words[0], "POWER", 0, 1)
	return func(s *Session) (Wait, error) {
		return do(s, frame.Command{Verb: frame.DoJump, X: power}, idle, "the player has not left the ground")
	}, err
}

func parseSay(text string) (Action, error) {
	if text == "" {
		return nil, errUsage
	}
	return func(s *Session) (Wait, error) {
		if text[0] == '/' || text[0] == '@' {
			s.expectTransit()
		}
		return do(s, frame.Command{Verb: frame.DoSay, Text: text}, nil, "")
	}, nil
}

func logOff(s *Session) (Wait, error) {
	return do(s, frame.Command{Verb: frame.DoLogOff}, choosing, "the server has not logged the character off")
}

func parseEnter(name string) (Action, error) {
	return func(s *Session) (Wait, error) {
		return do(s, frame.Command{Verb: frame.DoEnter, Text: name}, standing, "the character never got into the world")
	}, nil
}

func parseCreate(name string) (Action, error) {
	return func(s *Session) (Wait, error) {
		request, err := s.Host.NewCharacter(name)
		if err != nil {
			return nil, err
		}
		return do(s, request, choosing, "the server did not answer")
	}, nil
}

func amendList(verb frame.Verb) func(string) (Action, error) {
	return OneText(func(name string) (Action, error) {
		return func(s *Session) (Wait, error) {
			return do(s, frame.Command{Verb: verb, Text: name}, choosing, "the server did not answer")
		}, nil
	})
}
