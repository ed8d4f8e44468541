package hud

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
)

func init() {
	register(kind{
		Name: "character", New: func() view { return new(sheet) }, Order: 20,
		Pages:  []Page{{"attributes", "f8", "Attributes"}, skillsTab: {"skills", "f9", "Skills"}},
		Button: "Character",
		Glyph: glyph{
			{8, 1, 10.1, 1.9, 11, 4, 10.1, 6.1, 8, 7, 5.9, 6.1, 5, 4, 5.9, 1.9, 8, 1},
			{2, 15, 2.6, 11.6, 5, 9.6, 11, 9.6, 13.4, 11.6, 14, 15, 2, 15},
		},
	})
}

const skillsTab, sheetPitch = 1, 30

// sheet is how the character sheet is being read.
type sheet struct{ tab int }

func (v *sheet) frontTab() *int { return &v.tab }

// manyRanks is what a click with Shift buys.
const manyRanks = 10

// sheetRow is a figure of the character sheet, or with no stat a heading.
type sheetRow struct {
	title string
	stat  *play.Stat
}

var trainingTitles = map[msg.Training]string{msg.Specialized: "Specialised", msg.Trained: "Trained", msg.Untrained: "Untrained"}

func sheetRows(c *play.Character, tab int) (all []sheetRow) {
	last := ""
	add := func(title string, s *play.Stat) {
		if title != last {
			all, last = append(all, sheetRow{title: title}), title
		}
		all = append(all, sheetRow{stat: s})
	}
	if tab == skillsTab {
		for i := range c.Skills {
			add(trainingTitles[c.Skills[i].Training], &c.Skills[i])
		}
		return all
	}
	for i := range c.Attributes {
		add("", &c.Attributes[i])
	}
	for i := range c.Vitals {
		add("Vitals", &c.Vitals[i])
	}
	return all
}

func (*sheet) measure(h *HUD) (string, imgui.Vec2) {
	return h.now.Login.Character, ui.V(paneWidth(), px(112)+10*px(sheetPitch))
}

func (v *sheet) draw(h *HUD, r ui.Rect) {
	c := &h.now.Character
	line := cutTop(&r, 22)
	strong.write(line, flushLeft, ink, fmt.Sprint("Level ", c.Level))
	if c.Vitae > 0 {
		small.write(line, flushRight, ui.Bad, fmt.Sprintf("Death has cost you %d%% vitae", c.Vitae))
	} else {
		small.write(line, flushRight, faded, ui.Count(c.Deaths, "death"))
	}
	bar := cutTop(&r, 18)
	paintBar(bar, violet, fraction(c.Experience-c.LevelBegan, c.NextLevel-c.LevelBegan))
	small.write(bar, centred, ui.White, toNextLevel(c))
	line = cutTop(&r, 30)
	small.write(line, flushLeft, gold, grouped(c.Unspent)+" experience to spend")
	small.write(line, flushRight, gold, ui.Count(c.Credits, "skill credit"))
	if c.MaxLuminance > 0 {
		bar = cutTop(&r, 16)
		paintBar(bar, blue, fraction(c.Luminance, c.MaxLuminance))
		small.write(bar, centred, ui.White, fmt.Sprintf("%s of %s luminance", grouped(c.Luminance), grouped(c.MaxLuminance)))
	}
	tabs(cutTop(&r, 28), &v.tab, "Attributes", "Skills")
	cutTop(&r, 8)
	all := sheetRows(c, v.tab)
	rows(fmt.Sprint("figures ", v.tab), r, len(all), px(sheetPitch), func(i int, row ui.Rect) {
		if all[i].stat != nil {
			h.drawStat(row, all[i].stat)
		} else {
			label.write(row, flushLeft, faded, all[i].title)
		}
	})
}

func (h *HUD) drawStat(r ui.Rect, s *play.Stat) {
	c, name := &h.now.Character, `"`+strings.ReplaceAll(s.Name, `"`, "")+`"`
	spend := cutRight(&r, 92).Inset(px(3))
	switch {
	case s.Training == msg.Untrained:
		help := "Trains this skill for " + ui.Count(s.Credits, "credit") + ". That cannot be undone."
		if captioned("train", fmt.Sprintf("Train for %d", s.Credits), spend, ordinary.onlyIf(s.Credits <= c.Credits), help) {
			h.askToConfirm("Train", fmt.Sprintf("Spend %s on %s?", ui.Count(s.Credits, "skill credit"), s.Name), "train "+name)
		}
	case s.Cost > 0:
		help, ranks := fmt.Sprintf("Spends %s experience on a rank. With Shift, buys %d ranks.", grouped(s.Cost), manyRanks), 1
		if imgui.CurrentIO().KeyShift() {
			ranks = manyRanks
		}
		if captioned("raise", "+1 for "+brief(s.Cost), spend, leading.onlyIf(s.Cost <= c.Unspent), help) {
			h.run("raise %d %s", ranks, name)
		}
	}
	ui.NameArea("spend on "+s.Name, spend)

	t := sense("stat", r)
	if paintRow(r, t, false); t.Hovered {
		card(s.Name, s.Description, fmt.Sprintf("%d without spells. %s bought, for %s experience.", s.Base, ui.Count(s.Ranks, "rank"), grouped(s.Spent)))
	}
	color := ink
	if s.Current > s.Base {
		color = ui.Good
	} else if s.Current < s.Base {
		color = ui.Bad
	}
	cutRight(&r, 8)
	strong.write(cutRight(&r, 48), flushRight, color, fmt.Sprint(s.Current))
	if s.Icon != 0 {
		h.paintIcon(placed(cutLeft(&r, 28), middle, size(24, 24)), icon{base: s.Icon}, s.Name)
	}
	cutLeft(&r, 4)
	plain.write(r, flushLeft, ink, s.Name)
}
