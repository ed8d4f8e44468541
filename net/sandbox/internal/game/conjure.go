package game

import (
	"fmt"
	"strconv"
	"strings"

	"portalscope/world/kit/slice"
)

// conjuring makes items at a word, as ACE's @ci does for an administrator.
type conjuring struct {
	*base
	packs *packs
}

func (f *conjuring) register(t *table) {
	t.command("ci", "@ci [ITEM [COUNT]]: make an item in your pack, or list them", f.conjure)
}

func (f *conjuring) conjure(p player, _, name string) {
	if name == "" {
		p.say("This world's items: " + strings.Join(slice.Map(f.content.classes, func(c *class) string { return c.Name }), ", ") + ".")
		return
	}
	count, lastWord := 1, strings.LastIndexByte(name, ' ')
	if n, err := strconv.Atoi(name[lastWord+1:]); err == nil && lastWord > 0 {
		name, count = strings.TrimSpace(name[:lastWord]), n
	}
	class := f.content.ItemIndex(name)
	if class < 0 {
		p.say(fmt.Sprintf("There is no item named %.40q. Say @ci for the list.", name))
		return
	}
	item := f.things.newItem(class, min(max(count, 1), f.content.classes[class].item.MaxStack))
	if !f.packs.hasRoomFor(p, []Item{item}) {
		p.say(cannotCarry.text)
		return
	}
	f.clients.together(func() { f.packs.receive(p, item) })
}
