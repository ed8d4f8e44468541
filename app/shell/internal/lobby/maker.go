package lobby

import (
	"errors"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/shell/internal/dialog"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

// maker is a character that is being made.
type maker struct {
	rules   *play.Rules
	draft   play.Draft
	preview preview

	askedAt   int             // the frame in which the server was asked; 0 if it is not being waited for
	before    []msg.Character // the list at that time
	problem   string
	focusName bool
}

func (l *Lobby) startMaker() error {
	m := &maker{rules: l.view.Host.Rules(), focusName: true}
	var err error
	if m.draft, err = m.rules.NewDraft(0, 0, play.AnyTemplate); err != nil {
		return err
	}
	m.preview.start(l.view.Host.Library(), &l.tasks)
	l.maker = m
	return nil
}

func (l *Lobby) dropMaker() {
	if l.maker != nil {
		l.maker.preview.stop()
		l.maker = nil
	}
}

// takeAnswer reports whether the server has made the character, and notes why if it will not.
func (l *Lobby) takeAnswer(m *maker, now *frame.Snapshot) (made bool) {
	if m.askedAt == 0 || now.Frame <= m.askedAt || now.Login.Stage != frame.Choosing {
		return false
	}
	m.askedAt = 0
	if i := slices.IndexFunc(now.Login.Characters, func(c msg.Character) bool { return !slices.Contains(m.before, c) }); i >= 0 {
		l.list.chosen = now.Login.Characters[i].GUID
		return true
	}
	m.problem, m.focusName = now.Login.Problem, true
	for _, refusal := range now.Refusals {
		m.problem = sentence(errors.New(refusal.Why))
	}
	return false
}

func (l *Lobby) drawMaker() {
	m, now, screen := l.maker, l.view.Host.Latest(), dialog.WholeWindow()
	if l.takeAnswer(m, now) {
		l.dropMaker()
		return
	}
	size := ui.V(min(ui.Px(1080), screen.Width()), min(ui.Px(680), screen.Height()))
	imgui.SetNextWindowPosV(screen.Centre(), 0, ui.V(0.5, 0.5))
	imgui.SetNextWindowSize(size)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, ui.V(ui.Px(18), ui.Px(18)))
	imgui.BeginV("New character", nil, dialog.Plain)
	imgui.PopStyleVar()
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, ui.Px(8))
	m.preview.draw(m.rules, &m.draft, l.view.Picture, ui.V(imgui.ContentRegionAvail().X*0.37, 0))
	imgui.SameLineV(0, ui.Px(20))
	imgui.BeginChildStrV("choices", ui.V(0, 0), imgui.ChildFlagsNavFlattened, 0)
	ui.With(ui.Large, func() { ui.Text("New character") })
	ui.Disabled(m.askedAt != 0, m.drawPages)
	leave := l.drawMakerFoot(m, now)
	imgui.EndChild()
	imgui.PopStyleVar()
	imgui.End()
	if leave {
		l.dropMaker()
	}
}

func (m *maker) drawPages() {
	names, pages := []string{"Heritage", "Appearance", "Attributes", "Skills"}, []func(){m.drawHeritage, m.drawAppearance, m.drawAttributes, m.drawSkills}
	dialog.Tabs(names, "", func(name string) {
		imgui.BeginChildStrV("page", ui.V(0, max(imgui.ContentRegionAvail().Y-ui.Px(76), ui.Px(60))), 0, imgui.WindowFlagsNoNavInputs)
		pages[slices.Index(names, name)]()
		imgui.EndChild()
	})
}

// drawMakerFoot is the name and the buttons. It reports that the user has backed out.
func (l *Lobby) drawMakerFoot(m *maker, now *frame.Snapshot) (leave bool) {
	imgui.Separator()
	busy, wrong := m.askedAt != 0, m.rules.Check(&m.draft)
	attributes, skills := m.rules.CreditsLeft(&m.draft)
	switch unspent := unspentWords(attributes, skills); {
	case busy:
		drawBusy(now.Login.Status)
	case m.problem != "":
		dialog.Notice(ui.Warn, m.problem)
	case wrong != nil && (m.draft.Name != "" || attributes < 0 || skills < 0):
		ui.Wrapped(ui.Warn, sentence(wrong))
	default:
		ui.Dim(unspent)
	}
	button, name, create := ui.Px(96), m.draft.Name, false
	ui.Disabled(busy, func() {
		if m.focusName && !busy && dialog.Focused() {
			ui.Focus("name")
			m.focusName = false
		}
		imgui.PushStyleVarY(imgui.StyleVarFramePadding, imgui.CurrentStyle().FramePadding().Y+ui.Px(4))
		create = ui.Field("name", "Name", &m.draft.Name, -2*(button+ui.Px(8)))
		imgui.PopStyleVar()
	})
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, imgui.CurrentStyle().FramePadding().Y+ui.Px(2))
	imgui.SameLine()
	ui.Disabled(busy || wrong != nil, func() { create = wide("Create", button, ui.Accent) || create })
	imgui.SameLine()
	leave = wide("Cancel", button, ui.Rule)
	imgui.PopStyleVar()
	if m.draft.Name != name {
		m.problem = ""
	}
	if err := m.rules.Check(&m.draft); create && err != nil {
		m.problem, m.focusName = sentence(err), true
	} else if create {
		m.askedAt, m.before, m.problem = now.Frame, now.Login.Characters, ""
		l.play("create " + m.rules.FormatDraft(&m.draft))
	}
	return leave
}

func unspentWords(attributes, skills int) string {
	var left []string
	if attributes > 0 {
		left = append(left, ui.Count(attributes, "attribute point"))
	}
	if skills > 0 {
		left = append(left, ui.Count(skills, "skill credit"))
	}
	if len(left) == 0 {
		return "All points and credits are spent."
	}
	return "Still to spend: " + strings.Join(left, " and ") + "."
}
