package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/journal"
)

const maxBreakpoints = 64

// timeWords move about in time.
var timeWords = []Word{
	{"step", "[N]", "Lets N frames pass, even while paused", parseStep},
	{"back", "[N]", "Pauses, and shows the frame N before this one", parseBack},
	{"seek", "FRAME", "Pauses, and shows that frame", parseSeek},
	{"recheck", "[N]", "Makes the last N frames again, or all, and fails if one differs from the first time", parseRecheck},
	{"pause", "", "Stops time in the sandbox; against a server, stops only the view", NoArguments(pause)},
	{"resume", "[here]", "Ends a pause. With here, the sandbox plays on from the frame shown", parseResume},
	{"speed", "FACTOR", "Slows or hurries the sandbox or a recording in the window", parseSpeed},
	{"break", "[EXPR|CHECK|all]", "Stops where the expression becomes true or the invariant breaks; alone, lists them", parseBreak},
	{"unbreak", "[N]", "Removes that breakpoint, or all", parseUnbreak},
	{"continue", "", "Goes forward to the next breakpoint", NoArguments(search(false))},
	{"reverse", "", "Goes back to the last breakpoint", NoArguments(search(true))},
	{"bugfile", "[FILE [NOTE]]", "Saves the minutes round this frame", parseBugFile},
	{"clip", "FROM TO [FILE [NOTE]]", "Saves those frames as a bug file", parseClip},
	{"regression", "FILE [EXPR|CHECK]", "Saves a bug file with a condition, as a test for portalctl verify", parseRegression},
}

// parseOptionalCount reads an N, which is 1 when left out.
func parseOptionalCount(args string) (int, error) {
	words := append(fields(args), "1")
	if len(words) > 2 {
		return 0, errUsage
	}
	return parseCount(words[0], "N", maxSteps)
}

func parseStep(args string) (Action, error) {
	n, err := parseOptionalCount(args)
	return func(s *Session) (Wait, error) {
		h := s.Host
		last, stops := h.Shown().Frame+n, h.Stops()
		online := h.Latest().Login.Stage != frame.Offline && !h.Watching() // a watched client may come and go
		h.StepWhilePaused(n)
		return func(now *frame.Snapshot) (bool, error) {
			if online && now.Login.Stage == frame.Offline {
				return false, problem(now)
			}
			return h.Shown().Frame >= last || h.Stops() != stops || h.Ended(), nil
		}, nil
	}, err
}

func parseBack(args string) (Action, error) {
	n, err := parseOptionalCount(args)
	return func(s *Session) (Wait, error) {
		s.Host.Show(s.Host.Shown().Frame - n)
		return nil, nil
	}, err
}

func parseSeek(args string) (Action, error) {
	if len(fields(args)) != 1 {
		return nil, errUsage
	}
	n, err := parseCount(fields(args)[0], "FRAME", maxSteps)
	return func(s *Session) (Wait, error) {
		s.Host.Show(n)
		return nil, nil
	}, err
}

func parseRecheck(args string) (Action, error) {
	n, err := parseOptionalCount(args)
	if len(fields(args)) == 0 {
		n = maxSteps
	}
	return func(s *Session) (Wait, error) {
		differences, err := s.Host.Tape().Recheck(context.Background(), s.Host.Latest().Frame-n)
		if len(differences) > 0 {
			err = fmt.Errorf("a rewound frame differs from the first time, in %v", differences[0])
		}
		return nil, err
	}, err
}

func pause(s *Session) (Wait, error) {
	s.Host.SetPaused(true)
	return nil, nil
}

func parseResume(args string) (Action, error) {
	words := fields(strings.ToLower(args))
	here := slices.Equal(words, []string{"here"})
	if len(words) > 0 && !here {
		return nil, errUsage
	}
	return func(s *Session) (Wait, error) {
		if here {
			if err := goOnFromHere(s); err != nil {
				return nil, err
			}
		}
		s.Host.SetPaused(false)
		return nil, nil
	}, nil
}

func goOnFromHere(s *Session) error {
	// Transits of the future that is given up are no longer to be waited for.
	s.asked, s.awaited = 0, 0
	err := s.Host.Fork(ReadFault)
	if errors.Is(err, journal.ErrNoSandbox) && s.Host.Replaying() {
		fmt.Fprintln(s.Out, "This recording has no sandbox to play on with, so it plays as it was recorded.")
		return nil
	}
	return err
}

func parseSpeed(args string) (Action, error) {
	if len(fields(args)) != 1 {
		return nil, errUsage
	}
	speed, err := parseNumber(strings.TrimSuffix(fields(args)[0], "x"), "FACTOR", 0.01, 8)
	return func(s *Session) (Wait, error) {
		if s.Host.Live() {
			return nil, errors.New("a real server's time cannot be changed")
		}
		s.Host.SetSpeed(float64(speed))
		return nil, nil
	}, err
}

func parseBreak(args string) (Action, error) {
	if args == "" {
		return func(s *Session) (Wait, error) {
			for i, point := range s.Host.Breakpoints() {
				fmt.Fprintf(s.Out, "%d: %s\n", i+1, point.Text)
			}
			return nil, nil
		}, nil
	}
	point, e, err := when(args)
	return func(s *Session) (Wait, error) {
		if len(s.Host.Breakpoints()) == maxBreakpoints {
			return nil, fmt.Errorf("there can be at most %d breakpoints", maxBreakpoints)
		}
		if e != nil {
			_, err := e.Holds(s.shown(e))
			if err := errors.Join(err, s.doubt(e)); err != nil {
				return nil, err
			}
		}
		s.Host.SetBreakpoints(append(s.Host.Breakpoints(), point))
		return nil, nil
	}, err
}

func parseUnbreak(args string) (Action, error) {
	n, err := parseOptionalCount(args)
	return func(s *Session) (Wait, error) {
		all := s.Host.Breakpoints()
		switch {
		case len(fields(args)) == 0:
			s.Host.SetBreakpoints(nil)
		case n < 1 || n > len(all):
			return nil, fmt.Errorf("there is no breakpoint %d", n)
		default:
			s.Host.SetBreakpoints(slices.Concat(all[:n-1], all[n:]))
		}
		return nil, nil
	}, err
}

func search(backwards bool) Action {
	return func(s *Session) (Wait, error) {
		h := s.Host
		if len(h.Breakpoints()) == 0 {
			return nil, errors.New(`there is no breakpoint; set one with "break"`)
		}
		h.Search(backwards)
		return awaitStop(s, "no breakpoint was hit"), nil
	}
}

// awaitStop waits for a search, and fails with a complaint if that finds nothing.
func awaitStop(s *Session, complaint string) Wait {
	h := s.Host
	stops := h.Stops()
	return within(s, func(*frame.Snapshot) (bool, error) {
		if h.Stops() == stops && h.Paused() && !h.Searching() {
			return false, errors.New(complaint)
		}
		return h.Stops() != stops, nil
	}, func(*frame.Snapshot) string { return complaint })
}
