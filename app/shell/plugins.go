package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/internal/plugin"
	"portalscope/app/script"
	"portalscope/app/shell/internal/dialog"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
	"portalscope/world/kit/slice"
)

// plugins joins the user's plug-ins to the window: to its keys, its chat and its HUD.
type plugins struct {
	*shared
	keys *keyboard
	set  *plugin.Set

	question *plugin.Question // that is shown
	askedFor float32          // seconds
}

func (p *plugins) open() {
	p.set = plugin.NewSet(plugin.Options{Home: p.Folders.Config, Passing: p.scripted, Warn: p.news.warn, Key: func(name string) (string, error) {
		c, err := parseChord(name)
		return c.String(), err
	}})
}

// words are plugin, and a say that lets the plug-ins have their chat commands.
func (p *plugins) words() []script.Word {
	say := slice.First(script.NewTable().Words(), func(w script.Word) bool { return w.Name == "say" })
	parse := say.Parse
	say.Parse = func(text string) (script.Action, error) {
		action, err := parse(text)
		return func(s *script.Session) (script.Wait, error) {
			if taken, err := p.set.Hear(text); taken {
				return nil, err
			}
			return action(s)
		}, err
	}
	return []script.Word{say, plugin.Word(func() *plugin.Set { return p.set })}
}

func (p *plugins) update() {
	p.set.Update()
	p.keys.lent = p.keys.lent[:0]
	for _, one := range p.set.All() {
		for _, key := range one.Keys() {
			c, _ := parseChord(key.Name) // it was when the plug-in asked for it
			p.keys.lent = append(p.keys.lent, binding{c, key.Line})
		}
	}
}

// commands adds the plug-ins' chat commands to others.
func (p *plugins) commands(others []string) []string {
	others = slices.Clip(others)
	for _, one := range p.set.All() {
		for _, command := range one.Commands() {
			others = append(others, command.Name)
		}
	}
	return others
}

func pluginTitle(name string) string {
	letters := []rune(strings.NewReplacer("_", " ", "-", " ").Replace(name))
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}

func (p *plugins) cards() (cards []hud.Card) {
	for _, one := range p.set.All() {
		var rows []hud.CardRow
		for i, row := range one.Pane() {
			rows = append(rows, hud.CardRow{Label: row.Label, Value: row.Value, IsBar: row.Kind == plugin.Bar, Share: row.Share})
			if row.Kind == plugin.Button {
				rows[i].Line = fmt.Sprintf("plugin click %s %d", one.Name, i+1)
			}
		}
		if len(rows) > 0 {
			cards = append(cards, hud.Card{Title: pluginTitle(one.Name), Rows: rows})
		}
	}
	return cards
}

// drawQuestion leaves the keys to the game, since the player may be in a fight. No key answers it.
func (p *plugins) drawQuestion() {
	const unarmed = 0.5 // seconds in which a click was meant for something else
	q := p.set.Question()
	if q != p.question {
		p.question, p.askedFor = q, 0
	}
	if q == nil || p.masked() {
		return
	}
	p.askedFor += imgui.CurrentIO().DeltaTime()
	upper := dialog.WholeWindow()
	upper.Max.Y -= upper.Height() / 3
	dialog.Show("Plug-in question", fmt.Sprintf("%s wants to %s", pluginTitle(q.Plugin), q.Permission.Deed()), upper, 520, func() {
		ui.Wrapped(ui.Muted, "This plug-in is waiting to give the order:")
		ui.With(ui.Mono, func() { ui.Wrapped(ui.Ink, ui.Shorten(q.Line, 300)) })
		ui.Wrapped(ui.Muted, "You are asked once. The settings can take your answer back.")
		ui.Disabled(p.askedFor < unarmed, func() {
			if ui.Button("Allow", "") {
				p.Run(fmt.Sprintf("plugin allow %s %s", q.Plugin, q.Permission))
			}
			imgui.SameLine()
			if ui.Primary("Refuse", "") {
				p.Run(fmt.Sprintf("plugin refuse %s %s", q.Plugin, q.Permission))
			}
		})
	})
}
