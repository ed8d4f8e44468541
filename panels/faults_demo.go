package panels

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/script"
	"portalscope/docs/scripts"
	"portalscope/panels/ui"
	"portalscope/world/spawn"
)

// demoSettings are those that the scripts change. A demo starts from their defaults, and puts them back.
var demoSettings = []string{"priority_lane", "apply_budget", "message_budget", "hold", "cover"}

// bugDemo is a shipped script, cut into acts. An act ends with an explain and the
// expects after it, where the panels have something to show.
type bugDemo struct {
	name string
	acts []demoAct
}

type demoAct struct {
	story string // its comments
	lines string // with blank ones for the earlier acts, so that a failure names the file's line
}

func loadBugDemos() (demos []bugDemo) {
	files, _ := fs.Glob(scripts.Bugs, "*.txt") // embedded files cannot fail to be read
	for _, file := range files {
		text, _ := scripts.Bugs.ReadFile(file)
		demos = append(demos, bugDemo{strings.TrimSuffix(file, ".txt"), splitActs(string(text))})
	}
	return demos
}

func splitActs(text string) []demoAct {
	acts, explained := []demoAct{{}}, false
	for number, line := range strings.Split(strings.TrimSpace(text), "\n") {
		if explained && !strings.HasPrefix(line, "expect") {
			acts, explained = append(acts, demoAct{lines: strings.Repeat("\n", number)}), false
		}
		act := &acts[len(acts)-1]
		act.lines += line + "\n"
		if comment, ok := strings.CutPrefix(line, "#"); ok {
			act.story = strings.Join(strings.Fields(act.story+comment), " ")
		}
		explained = explained || strings.HasPrefix(line, "explain")
	}
	return acts
}

func (d *bugDemo) title() string {
	return strings.ToUpper(d.name[:1]) + strings.ReplaceAll(d.name[1:], "-", " ")
}

// bugDemos plays the demos, an act at a time, and pauses after each.
type bugDemos struct {
	all []bugDemo

	playing *bugDemo
	act     int
	runner  *script.Runner  // nil between acts
	session *script.Session // its own, so that what it allows is not allowed afterwards
	before  frame.Settings
	failure string
}

func (d *bugDemos) Words() []script.Word {
	return []script.Word{{Name: "demo", Usage: "NAME|next|stop", Help: "Plays a classic bug's script, and pauses where the panels name its cause", Parse: d.parse}}
}

func (d *bugDemos) parse(args string) (script.Action, error) {
	switch args = strings.Join(plainWords(args), " "); args {
	case "next":
		return d.next, nil
	case "stop":
		return d.stop, nil
	}
	var names []string
	for i := range d.all {
		if names = append(names, d.all[i].name); args == d.all[i].name {
			return func(s *script.Session) (script.Wait, error) { return d.start(s, &d.all[i]) }, nil
		}
	}
	return nil, fmt.Errorf("write it as: demo %s, next or stop", strings.Join(names, ", "))
}

func demoObstacle(live bool, places []spawn.Place) error {
	if live || !slices.ContainsFunc(places, func(p spawn.Place) bool { return p.Name == "Saltmere" }) {
		return errors.New("these scripts travel between the sample world's places, so they need its sandbox")
	}
	return nil
}

func settingLines(settings frame.Settings) (lines string) {
	for _, name := range demoSettings {
		setting, _ := frame.FindSetting(name)
		lines += fmt.Sprintf("set %s %s\n", name, setting.Get(settings))
	}
	return lines
}

func (d *bugDemos) start(s *script.Session, demo *bugDemo) (script.Wait, error) {
	if err := demoObstacle(s.Host.Live(), s.Host.Places()); err != nil {
		return nil, err
	}
	if d.playing == nil {
		d.before = s.Host.Latest().Settings
	}
	d.playing, d.act, d.session = demo, 0, &script.Session{Host: s.Host, Out: s.Out}
	// The scripts start in the first town, as a new run does.
	return d.play("fault clear\n"+settingLines(frame.DefaultSettings())+"recall lifestone\narrive", d.playAct)
}

func (d *bugDemos) playAct() (script.Wait, error) {
	return d.play(d.playing.acts[d.act].lines, func() (script.Wait, error) {
		d.session.Host.SetPaused(true)
		return nil, nil
	})
}

func (d *bugDemos) next(s *script.Session) (script.Wait, error) {
	switch {
	case d.playing == nil || d.runner != nil:
		return nil, errors.New("no demo is waiting to go on")
	case d.act+1 == len(d.playing.acts):
		return d.stop(s)
	}
	d.act++
	return d.playAct()
}

func (d *bugDemos) stop(*script.Session) (script.Wait, error) {
	if d.playing == nil {
		return nil, errors.New("no demo is playing")
	}
	wait, err := d.play("fault clear\n"+settingLines(d.before)+"reload", func() (script.Wait, error) { return nil, nil })
	d.playing = nil
	return wait, err
}

// play runs lines, and after them then. Its wait ends early if other lines take their place.
func (d *bugDemos) play(lines string, then func() (script.Wait, error)) (script.Wait, error) {
	parsed, err := script.NewTable().Read(d.playing.name+".txt", strings.NewReader(lines))
	if err != nil {
		return nil, err
	}
	d.session.Host.SetPaused(false)
	runner := parsed.Start(d.session)
	d.runner, d.failure = runner, ""
	var following script.Wait
	return func(now *frame.Snapshot) (done bool, err error) {
		if following != nil {
			return following(now)
		}
		if d.runner != runner {
			return true, nil
		}
		if done, err = runner.Advance(); !done {
			return false, nil
		}
		if d.runner = nil; err != nil {
			d.failure = err.Error()
			return true, err
		}
		following, err = then()
		return following == nil, err
	}, nil
}

func (d *bugDemos) drawDemos(c *Context) {
	ui.Heading("Classic bugs", "Each plays a script from docs/scripts: first the bug, and then the same trip with the defaults")
	if err := demoObstacle(c.Host.Live(), c.Host.Places()); err != nil {
		ui.Wrapped(ui.Muted, "Not here: "+err.Error()+".")
		return
	}
	if d.playing == nil {
		for i := range d.all {
			demo := &d.all[i]
			flow(i, ui.ButtonWidth(demo.title()))
			c.button(demo.title(), demo.acts[0].story, "demo "+demo.name)
		}
		return
	}
	demo := d.playing
	ui.Disabled(d.runner != nil, func() {
		if ui.Primary(pick(d.act+1 < len(demo.acts), "Continue", "Finish"), "Resumes, and plays the next part") {
			c.Run("demo next")
		}
	})
	imgui.SameLine()
	c.button("Stop", "Clears the faults and puts the settings back", "demo stop")
	imgui.SameLine()
	ui.Dim(fmt.Sprintf("%s, part %d of %d", demo.title(), d.act+1, len(demo.acts)))
	ui.Wrapped(ui.Ink, demo.acts[d.act].story)
	if t := &c.Now.Teleport; d.failure != "" {
		ui.Wrapped(ui.Bad, d.failure)
	} else if d.runner == nil {
		c.Sentence(ui.Warn, t.Sentence)
	}
}
