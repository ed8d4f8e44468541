package hunt

import (
	"errors"
	"fmt"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/internal/project"
	"portalscope/app/internal/star"
	"portalscope/app/internal/trial"
)

// ownMoves is this run's choice of the project's actions. With no project it draws nothing, so seeds keep their runs.
func (p *player) ownMoves() (own []func(*player)) {
	const weight, percent = 8, 70
	for _, action := range p.actions {
		if p.chance(percent) {
			for range weight {
				own = append(own, func(p *player) { p.act(action) })
			}
		}
	}
	return own
}

// act leaves only the action's lines in the run, so a finding is shrunk and played without it.
func (p *player) act(action project.Entry) {
	now := func(objects bool) *frame.Snapshot {
		if objects {
			return p.Host.Described()
		}
		return p.now()
	}
	if p.mistake = action.Act(project.Stage{Now: now, Do: p.doForAction, Random: p.Rand}); p.mistake != nil {
		p.Over = true
	}
}

func (p *player) doForAction(line string) error {
	action, err := trial.Table.Parse(line)
	if action == nil || err != nil {
		return err
	}
	name, _ := trial.Word(line)
	for _, word := range trial.Table.Words() {
		if word.Name == name && strings.Contains(word.Usage, "FILE") {
			return fmt.Errorf("a hunt cannot use the word %s", name)
		}
	}
	if !p.do(line) {
		return star.Failure{Err: errors.New("the line failed")}
	}
	return nil
}
