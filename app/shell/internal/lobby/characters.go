package lobby

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/shell/internal/dialog"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world"
)

// characterList is the choice among the account's characters.
type characterList struct {
	chosen   world.ObjectID
	deleting string // the name of the one whose deletion is being confirmed
	typed    string // to confirm it
	problem  string // one that no snapshot holds
}

// quoted makes a name one argument of a line.
func quoted(name string) string { return `"` + name + `"` }

func (l *Lobby) drawCharacters(area ui.Rect) {
	login := &l.view.Host.Latest().Login
	if l.list.deleting != "" {
		l.drawDeletion(area)
		return
	}
	characters := slices.SortedStableFunc(slices.Values(login.Characters), func(a, b msg.Character) int {
		return cmp.Or(int(min(a.DeleteIn, 1))-int(min(b.DeleteIn, 1)), strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
	l.card("Characters", cmp.Or(login.World, "Characters"), area, 420, func() {
		busy := login.Stage != frame.Choosing
		rows := min(max(len(characters), 3), 8, max(int((area.Height()-ui.Px(200))/ui.Px(28)), 2))
		var chosen *msg.Character
		var enter bool
		well("characters", ui.V(0, wellHeight(rows)), func() {
			chosen, enter = l.list.drawRows(characters, login.Character)
		})
		ui.Disabled(busy || chosen == nil, func() {
			label, word := "Enter the world", "enter "
			if chosen != nil && chosen.DeleteIn != 0 {
				label, word, enter = "Restore", "restore ", false
			}
			if (wide(label, 0, ui.Accent) || enter || dialog.Entered()) && !busy && chosen != nil {
				l.play(word + quoted(chosen.Name))
			}
		})
		ui.Disabled(busy, func() { l.drawListButtons(chosen, busy) })
		if busy {
			drawBusy(login.Status)
		} else if problem := cmp.Or(l.list.problem, login.Problem); problem != "" {
			dialog.Notice(ui.Warn, problem)
		}
	})
}

// drawRows returns the chosen character, which at first is the one last played, and whether it was double-clicked.
func (c *characterList) drawRows(characters []msg.Character, last string) (chosen *msg.Character, enter bool) {
	if len(characters) == 0 {
		ui.Empty("This account has no characters yet.")
		return nil, false
	}
	at := slices.IndexFunc(characters, func(row msg.Character) bool { return row.GUID == c.chosen })
	if at < 0 {
		at = max(0, slices.IndexFunc(characters, func(row msg.Character) bool { return row.Name == last }))
	}
	if dialog.Pressed(imgui.KeyDownArrow) {
		at = (at + 1) % len(characters)
	} else if dialog.Pressed(imgui.KeyUpArrow) {
		at = (at + len(characters) - 1) % len(characters)
	}
	moved := characters[at].GUID != c.chosen
	for i, character := range characters {
		note, color := "", ui.Ink
		if character.DeleteIn != 0 {
			note, color = "being deleted", ui.Muted
		}
		t := row(i, character.Name, note, color, i == at)
		if t.Clicked || t.Twice {
			at, enter = i, t.Twice
		}
		if moved && i == at {
			imgui.SetScrollHereY()
		}
	}
	c.chosen = characters[at].GUID
	return &characters[at], enter
}

func (l *Lobby) drawListButtons(chosen *msg.Character, busy bool) {
	if ui.Button("New character", "Alt+N") || !busy && altPressed(imgui.KeyN) {
		l.list.problem = ""
		if err := l.startMaker(); err != nil {
			l.list.problem = fmt.Sprintf("No character can be made: %v.", err)
		}
	}
	imgui.SameLine()
	ui.Disabled(chosen == nil || chosen.DeleteIn != 0, func() {
		if ui.Button("Delete...", "") {
			l.list.deleting, l.list.typed = chosen.Name, ""
		}
	})
	toRight(ui.ButtonWidth("Servers") + ui.ButtonWidth("Quit") + ui.Px(8))
	if ui.Button("Servers", "Goes to the login screen") {
		l.LogIn(l.view.World)
	}
	imgui.SameLine()
	l.drawQuit()
}

func (l *Lobby) drawDeletion(area ui.Rect) {
	c := &l.list
	l.card("Deletion", "Delete "+c.deleting+"?", area, 420, func() {
		ui.Wrapped(ui.Ink, "The character and all that it owns will be lost. A server lets it be restored only for a while: on ACE, usually an hour.")
		caption("Type its name to confirm")
		if dialog.Focused() && !imgui.IsAnyItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
			ui.Focus("confirm")
		}
		entered := ui.Field("confirm", "", &c.typed, 0)
		sure := strings.EqualFold(strings.Trim(c.typed, " +"), strings.TrimLeft(c.deleting, "+"))
		ui.Disabled(!sure, func() {
			if (wide("Delete the character", 0, ui.Bad) || entered) && sure {
				l.play("delete " + quoted(c.deleting))
				c.deleting = ""
			}
		})
		if wide("Keep it", 0, ui.Rule) || dialog.Pressed(imgui.KeyEscape) {
			c.deleting = ""
		}
	})
}
