package hud

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portalscope/app/frame"
	"portalscope/app/play"
	"portalscope/app/script"
	"portalscope/world/kit/slice"
)

// Words lists what the HUD adds to the command language. They are the keys whose meaning
// depends on the HUD or on the combat mode; those that change the game do so by the line
// that they stand for, which parse reads.
func (h *HUD) Words(parse func(line string) (script.Action, error)) []script.Word {
	word := func(name, usage, help string, choices []string, meaning func(now *frame.Snapshot, choice string) (string, error)) script.Word {
		return script.Word{Name: name, Usage: usage, Help: help, Parse: func(args string) (script.Action, error) {
			choice := strings.Join(script.Fields(strings.ToLower(args)), " ")
			if !slices.Contains(choices, choice) {
				return nil, errors.New(strings.TrimSpace("write it as: " + name + " " + usage))
			}
			return func(s *script.Session) (script.Wait, error) {
				line, err := meaning(s.Host.Latest(), choice)
				if line == "" || err != nil {
					return nil, err
				}
				action, err := parse(line)
				if err != nil {
					return nil, err
				}
				return action(s)
			}, nil
		}}
	}
	pages := slice.Map(Pages(), func(page Page) string { return page.Name })
	pages = append(pages, "split", "reset")
	return []script.Word{
		h.arrowWord(),
		word("hud", strings.Join(pages, "|"), "Opens a page of the HUD, or closes it", pages, h.turnTo),
		word("dismiss", "", "Closes the HUD's front pane, or else ends the attack, or else clears the selection", []string{""}, h.dismiss),
		word("hotkey", "1-9", "Casts that spell of the spell bar in magic mode, or else uses that slot of the quick bar", strings.Split("123456789", ""), h.hotkey),
		word("strike", "low|medium|high", "Attacks at that height; in magic mode readies the previous spell, casts, or readies the next", []string{"low", "medium", "high"}, h.strike),
		word("power", "less|more", "Moves the attack bar's mark; in magic mode shows the previous or next row of spells, or bar", []string{"less", "more"}, h.power),
	}
}

func (h *HUD) turnTo(now *frame.Snapshot, name string) (string, error) {
	switch name {
	case "split":
		return "", h.splitSelection(now)
	case "reset":
		h.Arrange(Arrangement{})
	}
	for _, p := range h.allPanes() {
		if i := slices.IndexFunc(p.Pages, func(page Page) bool { return page.Name == name }); i >= 0 {
			p.turnTo(i)
		}
	}
	return "", nil
}

func (h *HUD) splitSelection(now *frame.Snapshot) error {
	items := slices.Concat(play.Contents(now.Inventory.Packs), now.Inventory.Equipped, play.Contents(now.Container.Packs))
	i := slices.IndexFunc(items, func(item play.Item) bool { return item.ID == now.Target.ID && item.Count > 1 })
	if i < 0 {
		return errors.New("select a stack to split first")
	}
	h.askSplit(items[i])
	return nil
}

func (h *HUD) dismiss(now *frame.Snapshot, _ string) (string, error) {
	if h.c == nil {
		return "", nil
	}
	switch front := h.frontPane(); {
	case h.quitting:
		h.quitting = false
	case h.drag.active():
		h.drag = drag{refused: true}
	case h.popup.shown:
		h.popup.closing = true
	case h.dock.drawerOpen:
		h.dock.drawerOpen = false
	case h.asked():
		h.answer("no")
	case now.Cursor.ID != 0 && !h.c.Replaying:
		return "shut cursor", nil
	case front != nil:
		h.closePane(front)
	case h.c.Replaying:
		return "select none", nil
	case now.Combat.Attacking || now.Action.Busy:
		return "cancel", nil
	case now.Target.ID != 0:
		h.run("select none")
		return "target none", nil
	default:
		return "select none", nil
	}
	return "", nil
}

func (h *HUD) hotkey(now *frame.Snapshot, digit string) (string, error) {
	if now.Combat.Mode != play.Sorcery {
		return "quick " + digit, nil
	}
	n, _ := strconv.Atoi(digit)
	first, page := h.spellPage(&now.Magic)
	if n > len(page) {
		return "", fmt.Errorf("slot %d of the spell bar is empty", n)
	}
	h.readied = first + n - 1
	return fmt.Sprint("cast ", page[n-1].ID), nil
}

func (h *HUD) strike(now *frame.Snapshot, height string) (string, error) {
	if !holdsCaster(now) {
		return "attack " + height, nil
	}
	spells := h.barSpells(&now.Magic)
	if len(spells) == 0 {
		return "", errors.New("there is no spell on the spell bar")
	}
	step := map[play.Height]int{play.Low: len(spells) - 1, play.High: 1}[play.Height(height)]
	if h.readied = (h.readied + step) % len(spells); height != string(play.Medium) {
		return "", nil
	}
	return fmt.Sprint("cast ", spells[h.readied].ID), nil
}

// StrikeLine attacks the selection with what is in hand: a weapon at the usual height, or the readied spell.
func StrikeLine(now *frame.Snapshot) string {
	if holdsCaster(now) {
		return "strike medium"
	}
	return "strike " + string(now.Combat.Height)
}

func holdsCaster(now *frame.Snapshot) bool {
	return slices.ContainsFunc(now.Inventory.Equipped, func(item play.Item) bool { return item.WornAt == play.Held })
}

func (h *HUD) power(now *frame.Snapshot, way string) (string, error) {
	const notch = 0.25
	step := map[string]int{"less": -1, "more": 1}[way]
	if now.Combat.Mode == play.Sorcery {
		h.turnSpellPage(&now.Magic, step)
		return "", nil
	}
	return fmt.Sprintf("aim %.2f", min(max(now.Combat.Power+float32(step)*notch, 0), 1)), nil
}
