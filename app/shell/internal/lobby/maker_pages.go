package lobby

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/app/shell/internal/dialog"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

const rowGap = 4 // pixels, before scaling

func (m *maker) heritage() *dat.Heritage { return &m.rules.CharGen.Heritages[m.draft.Heritage] }

// become starts again from other tables, and keeps of the draft whatever still applies.
func (m *maker) become(heritage, gender, template int) {
	old, h := m.draft, &m.rules.CharGen.Heritages[heritage]
	if template >= len(h.Templates) {
		template = play.AnyTemplate
	}
	d, err := m.rules.NewDraft(heritage, min(gender, max(len(h.Genders)-1, 0)), template)
	if m.problem = ""; err != nil {
		m.problem = sentence(err)
		return
	}
	if d.Name = old.Name; d.Heritage == old.Heritage {
		d.Town = old.Town
		if d.Gender == old.Gender {
			d.Looks = old.Looks
		} else {
			d.Attributes, d.Skills = old.Attributes, old.Skills
		}
	}
	m.draft = d
}

// pickFrom is a titled list of n entries, of which it returns the one that was clicked.
func pickFrom(title string, height float32, n, chosen int, name func(int) string) (picked int, ok bool) {
	ui.Heading(title, "")
	well(title, ui.V(0, height), func() {
		for i := range n {
			if row(i, name(i), "", ui.Ink, i == chosen).Clicked {
				picked, ok = i, true
			}
		}
	})
	return picked, ok
}

func (m *maker) drawHeritage() {
	d, all := &m.draft, m.rules.CharGen.Heritages
	rows := func(n int) float32 { return wellHeight(min(max(n, 1), 5)) }
	column := func(id string, draw func()) {
		imgui.BeginChildStrV(id, ui.V((imgui.WindowWidth()-ui.Px(16))/2, 0), 0, 0)
		draw()
		imgui.EndChild()
	}
	column("people", func() {
		h := m.heritage()
		below := rows(len(h.Genders)) + ui.Px(44)
		if i, ok := pickFrom("Heritage", -below, len(all), d.Heritage, func(i int) string { return all[i].Name }); ok && i != d.Heritage {
			m.become(i, d.Gender, d.Template)
		}
		if i, ok := pickFrom("Sex", 0, len(h.Genders), d.Gender, func(i int) string { return h.Genders[i].Name }); ok && i != d.Gender {
			m.become(d.Heritage, i, d.Template)
		}
	})
	imgui.SameLineV(0, ui.Px(16))
	column("life", func() {
		h, towns := m.heritage(), m.rules.Towns(d)
		ui.Heading("Profession", "A profession only fills in the attributes and skills, which you can then change.")
		well("professions", ui.V(0, -rows(len(towns))-ui.Px(44)), func() {
			for i := range h.Templates {
				if row(i, h.Templates[i].Name, m.specialities(&h.Templates[i]), ui.Ink, i == d.Template).Clicked {
					m.become(d.Heritage, d.Gender, i)
				}
			}
		})
		if i, ok := pickFrom("Starting town", 0, len(towns), slices.Index(towns, d.Town), func(i int) string { return m.rules.CharGen.StarterAreas[towns[i]].Name }); ok {
			d.Town = towns[i]
		}
	})
}

// specialities names the first skill that a profession is best at.
func (m *maker) specialities(t *dat.Template) string {
	for _, id := range slices.Concat(t.Specialized, t.Trained) {
		if i := slices.IndexFunc(m.rules.Skills, func(s dat.Skill) bool { return s.Key == id }); i >= 0 {
			return m.rules.Skills[i].Name
		}
	}
	return "make your own"
}

func cell(color ui.Color, text string) {
	ui.Next()
	imgui.AlignTextToFramePadding()
	ui.Colored(color, text)
}

// isClothing tells the features that are seen on the whole figure from those of the head.
func isClothing(f play.Feature) bool {
	return slices.ContainsFunc([]string{"shirt", "trousers", "footwear"}, func(garment string) bool { return strings.HasPrefix(f.Name, garment) })
}

func (m *maker) drawAppearance() {
	defer m.rules.FitColours(&m.draft)
	features := m.rules.Features(&m.draft)
	if ui.Button("Surprise me", "Picks every feature at random") {
		for i := range features {
			features = m.rules.Features(&m.draft) // a garment decides its colours
			if f := features[i]; f.Shade != nil {
				*f.Shade = float64(rand.IntN(101)) / 100
			} else {
				*f.Value = f.Choices[rand.IntN(len(f.Choices))]
			}
		}
	}
	dialog.Grid("looks", 0, rowGap, []float32{1, 1}, func() {
		for _, clothing := range []bool{false, true} {
			ui.Next()
			dialog.Grid(strconv.FormatBool(clothing), 0, rowGap, []float32{2, 3}, func() {
				for _, f := range features {
					if isClothing(f) == clothing && m.drawFeature(f) {
						m.preview.closeUp = !clothing
					}
				}
			})
		}
	})
}

// drawFeature reports a change.
func (m *maker) drawFeature(f play.Feature) (changed bool) {
	cell(ui.Muted, f.Label)
	ui.Next()
	imgui.PushIDStr(f.Name)
	defer imgui.PopID()
	if f.Shade != nil {
		percent := int(*f.Shade*100 + 0.5)
		imgui.SetNextItemWidth(-1)
		imgui.PushStyleColorU32(imgui.ColText, 0) // the figure means nothing to a player
		ui.Slider(f.Name, &percent, 0, 100)
		imgui.PopStyleColor()
		if changed = imgui.IsItemEdited(); changed {
			*f.Shade = float64(percent) / 100
		}
		return changed
	}
	at, n, step := max(slices.Index(f.Choices, *f.Value), 0), len(f.Choices), 0
	left, right := imgui.CursorScreenPos().X, imgui.CursorScreenPos().X+imgui.ContentRegionAvail().X
	imgui.BeginDisabledV(n < 2)
	imgui.PushItemFlag(imgui.ItemFlagsButtonRepeat, true)
	if imgui.ArrowButton("previous", imgui.DirLeft) {
		step = n - 1
	}
	toRight(imgui.FrameHeight())
	if imgui.ArrowButton("next", imgui.DirRight) {
		step = 1
	}
	ui.Name("next " + f.Name)
	imgui.PopItemFlag()
	imgui.EndDisabled()
	text := elideMiddle(m.choiceName(f, at), right-left-2*imgui.FrameHeight())
	ui.Paint(ui.V((left+right-ui.Measure(text).X)/2, imgui.ItemRectMin().Y+imgui.CurrentStyle().FramePadding().Y), ui.Ink, text)
	*f.Value = f.Choices[(at+step)%n]
	return step != 0
}

func (m *maker) choiceName(f play.Feature, at int) string {
	g := &m.heritage().Genders[m.draft.Gender]
	gear := map[string][]dat.Gear{"headgear": g.Headgear, "shirt": g.Shirts, "trousers": g.Pants, "footwear": g.Footwear}[f.Name]
	switch {
	case gear != nil && *f.Value == play.BareHeaded:
		return "None"
	case *f.Value < uint32(len(gear)) && gear[*f.Value].Name != "":
		return gear[*f.Value].Name
	}
	return fmt.Sprintf("%d of %d", at+1, len(f.Choices))
}

func creditsColor(left int) ui.Color {
	if left < 0 {
		return ui.Bad
	}
	return ui.Accent
}

// attributeHelp is in the order of play.AttributeNames.
var attributeHelp = [len(play.AttributeNames)]string{
	"Carrying, jumping and heavy blows", "Health and stamina", "Aim, and most weapons",
	"Running and dodging", "Learning and casting magic", "Mana, and casting magic",
}

func (m *maker) drawAttributes() {
	d := &m.draft
	left, _ := m.rules.CreditsLeft(d)
	vitals := m.rules.DraftVitals(d)
	ui.Figures("figures",
		ui.Figure{Label: "points left", Value: strconv.Itoa(left), Color: creditsColor(left)},
		ui.Figure{Label: "health", Value: strconv.Itoa(vitals[0])},
		ui.Figure{Label: "stamina", Value: strconv.Itoa(vitals[1])},
		ui.Figure{Label: "mana", Value: strconv.Itoa(vitals[2])})
	imgui.Spacing()
	dialog.Grid("attributes", 0, rowGap, []float32{2, 5, 4}, func() {
		for i, name := range play.AttributeNames {
			cell(ui.Ink, name)
			ui.Next()
			value := d.Attributes[i]
			imgui.SetNextItemWidth(-1)
			if ui.Slider(name, &value, play.MinAttribute, play.MaxAttribute); imgui.IsItemEdited() {
				d.Attributes[i] = min(value, d.Attributes[i]+max(left, 0))
			}
			cell(ui.Muted, attributeHelp[i])
		}
	})
	ui.Note("Lower one attribute to raise another. Ctrl+click a slider to type its value.")
}

var trainingNames = map[msg.Training]string{msg.Untrained: "Untrained", msg.Trained: "Trained", msg.Specialized: "Specialised"}

func (m *maker) drawSkills() {
	d := &m.draft
	_, left := m.rules.CreditsLeft(d)
	count := func(t msg.Training) int {
		return slice.Count(d.Skills[:], func(training msg.Training) bool { return training == t })
	}
	ui.Figures("figures",
		ui.Figure{Label: "credits left", Value: strconv.Itoa(left), Color: creditsColor(left)},
		ui.Figure{Label: "specialised", Value: strconv.Itoa(count(msg.Specialized))},
		ui.Figure{Label: "trained", Value: strconv.Itoa(count(msg.Trained))}, ui.Figure{})
	if len(m.rules.Skills) == 0 {
		ui.Empty("These DAT files describe no skills.")
		return
	}
	dialog.Grid("skills", imgui.TableFlagsScrollY|imgui.TableFlagsRowBg|imgui.TableFlagsPadOuterX, rowGap, []float32{4, 1, 2.6, 2.6, 3}, func() {
		for _, skill := range m.rules.Skills {
			if skill.Key < msg.NumSkills {
				m.drawSkill(skill, left)
			}
		}
	})
}

func (m *maker) drawSkill(skill dat.Skill, left int) {
	d := &m.draft
	imgui.PushIDInt(int32(skill.Key))
	defer imgui.PopID()
	has := d.Skills[skill.Key]
	paid, _ := m.rules.SkillCost(d, skill.Key, has)
	cell(map[bool]ui.Color{true: ui.Ink, false: ui.Muted}[has >= msg.Trained], skill.Name)
	ui.Tip(skill.Description)
	cell(ui.Muted, strconv.Itoa(m.rules.DraftSkill(d, skill.Key)))
	ui.Tip("The skill that the character starts with")
	for training := msg.Untrained; training <= msg.Specialized; training++ {
		ui.Next()
		credits, allowed := m.rules.SkillCost(d, skill.Key, training)
		if !allowed || training < m.rules.LeastTraining(d, skill.Key) {
			continue
		}
		label := trainingNames[training]
		if credits > 0 {
			label += fmt.Sprintf(" · %d", credits)
		}
		color := ui.Color(0)
		if training == has {
			color = map[msg.Training]ui.Color{msg.Untrained: ui.Raised, msg.Trained: ui.Raised.Mix(ui.Accent, 0.45), msg.Specialized: ui.Raised.Mix(ui.Violet, 0.5)}[has]
		}
		ui.Disabled(credits > paid && credits-paid > left, func() {
			imgui.PushStyleColorU32(imgui.ColButton, color.U32())
			if imgui.ButtonV(label, ui.V(-1, 0)) {
				d.Skills[skill.Key] = training
			}
			imgui.PopStyleColor()
			ui.Name(trainingNames[training] + " " + skill.Name)
		})
	}
}
