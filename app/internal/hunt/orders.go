package hunt

import (
	"regexp"
	"slices"

	"portalscope/app/frame"
	"portalscope/app/internal/trial"
	"portalscope/app/script"
	"portalscope/net/sandbox"
	"portalscope/world"
)

// notDrawn are the words that are no cause, or that only a move can give a sense to.
var notDrawn = []string{
	"help", "quit", "snapshot", "pause", "resume", "back", "speed", "continue", "reverse", "unbreak", "unplot", "mark", "unmark", "marks", "orders",
	"step", "arrive", "recheck", "teleport", "hold", "frametime", "viewport", "set", "fault", "logoff", "enter", "create", "delete", "restore",
}

// notCauses is in the usage of words that ask a question or name a file.
var notCauses = regexp.MustCompile(`\b(FILE|EXPR|CHECK|FRAME|LINE)\b`)

func drawnWords() []script.Word {
	return slices.DeleteFunc(trial.Table.Words(), func(w script.Word) bool {
		return slices.Contains(notDrawn, w.Name) || notCauses.MatchString(w.Usage)
	})
}

// bugSwitches are the settings that exist to bring a bug back.
var bugSwitches = []string{"priority_lane", "hold", "camera_collision", "flood_root"}

func drawnSettings(setup []string) []frame.Setting {
	return slices.DeleteFunc(frame.AllSettings(), func(s frame.Setting) bool {
		return slices.Contains(bugSwitches, s.Name) || slices.ContainsFunc(setup, func(line string) bool {
			word, args := trial.Word(line)
			return word == "set" && slices.Contains(script.Fields(args), s.Name)
		})
	})
}

func (p *player) changeSetting() {
	if len(p.settings) == 0 {
		return
	}
	setting := pick(p, p.settings...)
	if len(setting.Choices) > 0 {
		p.do("set", setting.Name, pick(p, setting.Choices...))
	} else {
		p.do("set", setting.Name, p.between(setting.Min, min(setting.Max, setting.Min+4)))
	}
}

// anyLine favours the words that have yet to pass.
func (p *player) anyLine() string {
	if len(p.plan.rare) > 0 && p.chance(30) {
		return p.lines.For(pick(p, p.plan.rare...))
	}
	if p.chance(15) { // it opens the shops, chests and questions that other words need
		return p.lines.For(script.Word{Name: "use", Usage: "NAME"})
	}
	return p.lines.For(pick(p, p.words...))
}

func (p *player) useWord() {
	line := p.anyLine()
	if word, _ := trial.Word(line); word == "recall" && p.homely == 100 {
		return
	}
	if p.chance(70) {
		p.do(line)
		return
	}
	p.do("start", line)
	p.do("step", pick(p, 1, 5, 30))
}

// arrivedWell fails where the client has given up on a place that a body is known to fit.
const arrivedWell = `expect teleport.outcome != "impossible"`

func (p *player) goTo(to world.Location) {
	p.teleport(to)
	p.do("arrive")
	if now := p.now(); to.HasHeight && now.Teleport.Destination == to.Cell && now.Teleport.Outcome == frame.Impossible && !p.damaged && !p.faulty {
		p.do(arrivedWell)
	}
}

// travel teleports, and waits for the arrival or only for a part of it.
func (p *player) travel() {
	if p.chance(30) {
		p.do("set cover", pick(p, frame.StyleNone, frame.StyleFade, frame.StyleRetail, frame.StyleTunnel))
	}
	if p.chance(65) {
		p.goTo(p.somewhere())
		return
	}
	p.teleport(p.somewhere())
	for more := true; more && !p.Over; more = p.chance(35) {
		p.do("step", pick(p, p.between(1, 4), p.between(1, 70)))
		pick(p, (*player).pressKeys, (*player).useWord, (*player).changePace, func(p *player) { p.teleport(p.somewhere()) })(p)
	}
	p.do("arrive")
}

// interrupt teleports in the middle of something else.
func (p *player) interrupt() {
	held := false
	switch p.IntN(4) {
	case 0:
		to := p.now().Player.Pos.Add(p.aside(1000))
		p.do("start walkto", numbers(to.X, to.Y))
	case 1:
		p.do("start jump 1")
	case 2:
		p.do("start", p.anyLine())
	default:
		held = p.do("hold", p.keys())
	}
	p.do("step", p.between(1, 40))
	p.travel()
	if held {
		p.do("step", p.between(1, 30))
		p.do("hold none")
	}
}

func (p *player) logInAgain() {
	name := p.now().Login.Character
	if p.chance(30) {
		p.teleport(p.somewhere())
		p.do("step", p.between(1, 60))
	}
	if p.do("try logoff"); p.now().Login.Stage == frame.Choosing {
		p.do("enter", pick(p, name, sandbox.FirstCharacter))
	}
}

// goBack plays on from a past frame. That makes a new link, so it is not the same on a bad network.
func (p *player) goBack() {
	if past := p.now().Frame - p.first - 1; past > 0 && !p.badNetwork {
		p.do("back", p.between(1, min(past, 400)))
		p.do("resume here")
	}
}
