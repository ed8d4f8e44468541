package panels

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/panels/ui"
)

const huntUsage = "here|room|anywhere [DURATION], or stop"

func (p *huntPanel) Words() []script.Word {
	return []script.Word{
		{Name: "hunt", Usage: "WHERE [DURATION]", Help: "Hunts in the background: from here, round the selected room, or anywhere; stop ends it", Parse: p.parseHunt},
		{Name: "shrink", Usage: "[CONDITION]", Help: "Shrinks the open bug file to a short script, in the background", Parse: p.parseShrink},
		{Name: "finding", Usage: "N", Help: "Opens a finding of the hunt at its bad frame", Parse: p.parseFinding},
	}
}

func (p *huntPanel) parseHunt(args string) (script.Action, error) {
	words, lasting := plainWords(args), time.Minute
	if len(words) == 2 {
		lasting, _ = time.ParseDuration(words[1])
	}
	if len(words) == 0 || len(words) > 2 || lasting <= 0 {
		return nil, errors.New("write it as: hunt " + huntUsage)
	}
	var plan func(*script.Session) (about string, work huntWork, err error)
	switch words[0] {
	case "stop":
		return func(*script.Session) (script.Wait, error) { return p.stop(), nil }, nil
	case "here":
		plan = planFromFrame
	case "room":
		plan = p.planRound
	case "anywhere":
		plan = func(s *script.Session) (string, huntWork, error) {
			return "Hunting anywhere", huntAnywhere(s.Host), nil
		}
	default:
		return nil, errors.New("write it as: hunt " + huntUsage)
	}
	return func(s *script.Session) (script.Wait, error) {
		about, work, err := plan(s)
		if err != nil {
			return nil, err
		}
		return p.start(s, lasting, about, work), nil
	}, nil
}

func planFromFrame(s *script.Session) (string, huntWork, error) {
	shown := s.Host.Shown()
	if shown.Player.Cell == 0 {
		return "", nil, errors.New("the player is not in the world in this frame")
	}
	work, err := huntFromFrame(s.Host)
	return fmt.Sprintf("Hunting from frame %d", shown.Frame), work, err
}

func (p *huntPanel) planRound(s *script.Session) (string, huntWork, error) {
	room := p.selected.Cell
	if !room.Indoors() {
		return "", nil, errors.New("select a room first")
	}
	return fmt.Sprintf("Hunting round %v", room), huntRound(s.Host, room), nil
}

func (p *huntPanel) parseShrink(when string) (script.Action, error) {
	if when != "" {
		if _, err := script.When(when); err != nil {
			return nil, err
		}
	}
	return func(s *script.Session) (script.Wait, error) {
		if !s.Host.Replaying() {
			return nil, errors.New("open a bug file first")
		}
		path := s.Host.Opened()
		return p.start(s, 0, "Shrinking "+filepath.Base(path), shrinkFile(path, when)), nil
	}, nil
}

func (p *huntPanel) start(s *script.Session, lasting time.Duration, about string, work huntWork) script.Wait {
	p.stop()
	p.seed++
	p.run, p.chosen = newHuntRun(s.Host, p.folder, p.seed, lasting), 0
	p.run.start(about, work)
	return p.run.await
}

// await lets a script go on once the run has ended.
func (r *huntRun) await(*frame.Snapshot) (bool, error) {
	result := r.result()
	return result.done, result.err
}

func (p *huntPanel) stop() script.Wait {
	if p.run == nil {
		return nil
	}
	p.run.stop()
	return p.run.await
}

func (p *huntPanel) parseFinding(args string) (script.Action, error) {
	words := plainWords(args)
	number := 0
	if len(words) == 1 {
		number, _ = strconv.Atoi(words[0])
	}
	if number < 1 {
		return nil, errors.New("write it as: finding N, counting from 1")
	}
	return func(*script.Session) (script.Wait, error) {
		if p.run == nil {
			return nil, errors.New("nothing has been hunted yet")
		}
		findings := p.run.result().findings
		if number > len(findings) {
			return nil, fmt.Errorf("the hunt has %s", ui.Count(len(findings), "finding"))
		}
		p.chosen, p.toOpen = number-1, findings[number-1].Recording
		return nil, nil
	}, nil
}
