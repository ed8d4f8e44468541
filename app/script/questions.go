package script

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/types"

	"portalscope/app/frame"
	"portalscope/app/internal/schema"
	"portalscope/app/play"
)

// questions are the functions by which an expression looks into the snapshot's lists, which a trace leaves out.
func questions(s *frame.Snapshot) map[string]any {
	count := func(items []play.Item, name string) (n int) {
		for _, item := range items {
			if strings.EqualFold(item.Name, name) {
				n += item.Count
			}
		}
		return n
	}
	return map[string]any{
		"carried": func(name string) int {
			return count(play.Contents(s.Inventory.Packs), name) + count(s.Inventory.Equipped, name)
		},
		"equipped": func(name string) bool { return count(s.Inventory.Equipped, name) > 0 },
		"stat": func(name string) (int, error) {
			stat, err := s.Character.Stat(name)
			return stat.Current, err
		},
		"enchanted": func(name string) bool {
			return slices.ContainsFunc(s.Magic.Enchantments, func(e play.Enchantment) bool { return strings.EqualFold(e.Name, name) })
		},
		"option": func(name string) (bool, error) {
			option, err := s.Options.Find(name)
			return option.On, err
		},
		"heard": func(text string) bool {
			return slices.ContainsFunc(s.Chat.Lines, func(l frame.Line) bool { return strings.Contains(l.Text, text) })
		},
	}
}

// environmentType is the snapshot's fields and the questions.
var environmentType = func() types.Map {
	all := types.Map{}
	for i := range schema.Fields {
		f := &schema.Fields[i]
		place(all, f.Name, types.TypeOf(valueOf(f, new(frame.Snapshot))))
	}
	for name, question := range questions(nil) {
		all[name] = types.TypeOf(question)
	}
	return all
}()
