package spawn

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

const heading = "# What Portalscope's sandbox adds to the DAT files in this folder. See docs/sample-world.md.\n"

// Save writes the content as dir's sandbox.toml. It refuses what Load would refuse.
func (c *Content) Save(dir string) error {
	path := filepath.Join(dir, FileName)
	text, err := toml.Marshal(c.document())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	text = append([]byte(heading), text...)
	if _, err := parse(path, text); err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	return os.WriteFile(path, text, 0o644)
}

func (c *Content) document() document {
	doc := document{Version: version, Recall: map[string]string{}}
	if c.Player.Setup != 0 {
		player := c.Player.table()
		doc.Player = &player
	}
	c.writeGoods(&doc)
	for recall, target := range c.Recalls {
		doc.Recall[string(recall)] = locationText(target)
	}
	doc.Places = slice.Map(c.Places, func(p Place) placeTable { return placeTable{p.Name, locationText(p.Location)} })
	doc.Props = slice.Map(c.Props, func(p Prop) propTable { return propTable{p.Name, p.table()} })
	for _, o := range c.Objects {
		t := objectTable{Name: o.Name, Kind: string(o.Kind), Location: locationText(o.Location), modelTable: o.table(), Greeting: o.Greeting}
		t.Items, t.Wants, t.Question = stackTables(o.Items), o.Wants, o.Question
		t.Experience, t.Level, t.Health, t.Damage = o.Experience, o.Level, o.Health, o.Damage
		if o.Destination != nil {
			t.Destination = locationText(*o.Destination)
		}
		t.Patrol = slice.Map(o.Patrol, func(p world.Vec3) []float32 { return []float32{p.X, p.Y, p.Z} })
		doc.Objects = append(doc.Objects, t)
	}
	return doc
}

func (m Model) table() modelTable {
	t := modelTable{Setup: idText(m.Setup), MotionTable: idText(m.MotionTable), lookTable: m.Look.table()}
	t.Icon, t.SoundTable, t.EffectTable = idText(m.Icon), idText(m.SoundTable), idText(m.EffectTable)
	if m.Scale != 0 && m.Scale != 1 {
		t.Scale = &m.Scale
	}
	return t
}

func (l Look) table() lookTable {
	t := lookTable{Palette: idText(l.Palette)}
	t.SubPalettes = slice.Map(l.SubPalettes, func(s SubPalette) subPaletteTable { return subPaletteTable{idText(s.Palette), s.Offset, s.Length} })
	t.Textures = slice.Map(l.Textures, func(s TextureSwap) textureTable { return textureTable{s.Part, idText(s.Old), idText(s.New)} })
	t.Parts = slice.Map(l.Parts, func(s PartSwap) partTable { return partTable{s.Part, idText(s.Model)} })
	return t
}

func idText(id dat.ID) string {
	if id == 0 {
		return ""
	}
	return id.String()
}

// locationText is the shortest text that reads back as loc.
func locationText(loc world.Location) string {
	o, q := loc.Origin, loc.Rot
	if !loc.HasHeight {
		return fmt.Sprintf("%v [%g %g]", loc.Cell, o.X, o.Y)
	}
	text := fmt.Sprintf("%v [%g %g %g]", loc.Cell, o.X, o.Y, o.Z)
	if q != world.North() {
		text += fmt.Sprintf(" %g %g %g %g", q.W, q.X, q.Y, q.Z)
	}
	return text
}

func (c *Content) writeGoods(doc *document) {
	for _, item := range c.Items {
		t := itemTable{
			Name: item.Name, Plural: item.Plural, Description: item.Description, Type: string(item.Type), modelTable: item.table(),
			Value: item.Value, Burden: item.Burden, Power: item.Power, Class: item.Class, Color: item.Color,
			Material: item.Material, Workmanship: item.Workmanship, Uses: item.Uses, Mana: item.Mana, Cooldown: item.Cooldown,
			On: item.On, Makes: item.Makes, Pages: item.Pages, Text: item.Text,
			Spells: item.Spells, Ints: keyedByText(item.Ints), Floats: keyedByText(item.Floats),
		}
		if item.MaxStack > 1 {
			t.MaxStack = item.MaxStack
		}
		if worn := item.Worn; len(worn.SubPalettes)+len(worn.Textures)+len(worn.Parts) > 0 {
			t.Worn = new(worn.table())
		}
		doc.Items = append(doc.Items, t)
	}
	for _, s := range c.Spells {
		doc.Spells = append(doc.Spells, spellTable{int(s.ID), s.Name, string(s.Effect), s.Mana, s.Power, s.Seconds, idText(s.Projectile)})
	}
	if len(c.Worn)+len(c.Carried) > 0 {
		doc.Kit = &kitTable{stackTables(c.Worn), stackTables(c.Carried)}
	}
}

func stackTables(stacks []Stack) (tables []stackTable) {
	for _, s := range stacks {
		if s.Count == 1 {
			s.Count = 0
		}
		tables = append(tables, stackTable(s))
	}
	return tables
}

func keyedByText[V any](figures map[uint32]V) map[string]V {
	table := map[string]V{}
	for key, value := range figures {
		table[fmt.Sprint(key)] = value
	}
	return table
}
