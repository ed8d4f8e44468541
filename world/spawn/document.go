package spawn

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// version is the newest format that this build reads, and the one it writes.
const version = 1

// document is the file as written, before its text is given meaning.
type document struct {
	Version int               `toml:"version"`
	Player  *modelTable       `toml:"player,omitempty"`
	Recall  map[string]string `toml:"recall,omitempty"`
	Kit     *kitTable         `toml:"kit,omitempty"`
	Items   []itemTable       `toml:"item,omitempty"`
	Spells  []spellTable      `toml:"spell,omitempty"`
	Places  []placeTable      `toml:"place,omitempty"`
	Objects []objectTable     `toml:"object,omitempty"`
	Props   []propTable       `toml:"prop,omitempty"`
}

type propTable struct {
	Name string `toml:"name"`
	modelTable
}

type placeTable struct {
	Name     string `toml:"name"`
	Location string `toml:"location"`
}

type objectTable struct {
	Name        string `toml:"name"`
	Kind        string `toml:"kind"`
	Location    string `toml:"location"`
	Destination string `toml:"destination,omitempty"`
	modelTable
	Patrol     [][]float32  `toml:"patrol,omitempty"`
	Greeting   string       `toml:"greeting,omitempty"`
	Items      []stackTable `toml:"items,inline,omitempty"`
	Wants      string       `toml:"wants,omitempty"`
	Question   string       `toml:"question,omitempty"`
	Experience int          `toml:"experience,omitempty"`
	Level      int          `toml:"level,omitempty"`
	Health     int          `toml:"health,omitempty"`
	Damage     int          `toml:"damage,omitempty"`
}

type kitTable struct {
	Worn    []stackTable `toml:"worn,inline,multiline,omitempty"`
	Carried []stackTable `toml:"carried,inline,multiline,omitempty"`
}

type stackTable struct {
	Item  string `toml:"item"`
	Count int    `toml:"count,omitempty"`
}

type itemTable struct {
	Name        string `toml:"name"`
	Plural      string `toml:"plural,omitempty"`
	Type        string `toml:"type"`
	Description string `toml:"description,omitempty"`
	modelTable
	Value    int    `toml:"value,omitempty"`
	Burden   int    `toml:"burden,omitempty"`
	MaxStack int    `toml:"max_stack,omitempty"`
	Power    int    `toml:"power,omitempty"`
	Class    uint32 `toml:"class,omitempty"`
	Color    uint32 `toml:"color,omitempty"`

	Material    uint32             `toml:"material,omitempty"`
	Workmanship int                `toml:"workmanship,omitempty"`
	Uses        int                `toml:"uses,omitempty"`
	Mana        int                `toml:"mana,omitempty"`
	Cooldown    int                `toml:"cooldown,omitempty"`
	On          string             `toml:"on,omitempty"`
	Makes       string             `toml:"makes,omitempty"`
	Pages       int                `toml:"pages,omitempty"`
	Text        []string           `toml:"text,omitempty"`
	Spells      []uint16           `toml:"spells,omitempty"`
	Ints        map[string]int32   `toml:"ints,inline,omitempty"`
	Floats      map[string]float64 `toml:"floats,inline,omitempty"`

	Worn *lookTable `toml:"worn,omitempty"`
}

type spellTable struct {
	ID         int    `toml:"id"`
	Name       string `toml:"name"`
	Effect     string `toml:"effect"`
	Mana       int    `toml:"mana,omitempty"`
	Power      int    `toml:"power,omitempty"`
	Seconds    int    `toml:"seconds,omitempty"`
	Projectile string `toml:"projectile,omitempty"`
}

type modelTable struct {
	Setup       string   `toml:"setup"`
	MotionTable string   `toml:"motion_table,omitempty"`
	Scale       *float32 `toml:"scale,omitempty"`
	Icon        string   `toml:"icon,omitempty"`
	SoundTable  string   `toml:"sound_table,omitempty"`
	EffectTable string   `toml:"effect_table,omitempty"`
	lookTable
}

type lookTable struct {
	Palette     string            `toml:"palette,omitempty"`
	SubPalettes []subPaletteTable `toml:"sub_palettes,inline,multiline,omitempty"`
	Textures    []textureTable    `toml:"textures,inline,multiline,omitempty"`
	Parts       []partTable       `toml:"parts,inline,multiline,omitempty"`
}

type subPaletteTable struct {
	Palette string `toml:"palette"`
	Offset  int    `toml:"offset"`
	Length  int    `toml:"length"`
}

type textureTable struct {
	Part uint8  `toml:"part"`
	Old  string `toml:"old"`
	New  string `toml:"new"`
}

type partTable struct {
	Part  uint8  `toml:"part"`
	Model string `toml:"model"`
}

// fault is a value that is good TOML but means nothing, at a path such as "object.3.kind".
type fault struct {
	path string
	err  error
}

// lineOf finds where a path is written or, when it is left out, the table that lacks it.
func lineOf(text []byte, path string) int {
	var (
		parser  unstable.Parser
		table   string
		seen    = map[string]int{}
		nearest unstable.Range
		matched int
	)
	parser.Reset(text)
	for parser.NextExpression() {
		node := parser.Expression()
		var words []string
		var at unstable.Range
		for key := node.Key(); key.Next(); {
			words, at = append(words, string(key.Node().Data)), key.Node().Raw
		}
		here := strings.Join(words, ".")
		switch node.Kind {
		case unstable.ArrayTable:
			table = here + "." + strconv.Itoa(seen[here])
			seen[here]++
			here = table
		case unstable.Table:
			if array, inner, _ := strings.Cut(here, "."); seen[array] > 0 { // it belongs to the array's last table
				here = array + "." + strconv.Itoa(seen[array]-1) + "." + inner
			}
			table = here
		default:
			here = strings.TrimPrefix(table+"."+here, ".")
		}
		if len(here) > matched && strings.HasPrefix(path+".", here+".") {
			nearest, matched = at, len(here)
		}
	}
	return parser.Shape(nearest).Start.Line
}
