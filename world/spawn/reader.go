package spawn

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

const (
	maxObjects   = 100_000
	maxPlaces    = 10_000
	maxProps     = 1000
	maxPatrol    = 256
	maxSwaps     = 255 // of each sort: the protocol counts them in a byte
	maxText      = 1000
	maxScale     = 100
	paletteSize  = 2048
	paletteGrain = 8
)

// recordType is the top byte of a record's id, with its name for messages.
type recordType struct {
	top  dat.ID
	name string
}

var (
	gfxObjType      = recordType{0x01, "GfxObj"}
	setupType       = recordType{0x02, "Setup"}
	paletteType     = recordType{0x04, "Palette"}
	textureType     = recordType{0x05, "SurfaceTexture"}
	motionTableType = recordType{0x09, "MotionTable"}
	iconType        = recordType{0x06, "RenderSurface"}
	soundTableType  = recordType{0x20, "SoundTable"}
	effectTableType = recordType{0x34, "PhysicsScriptTable"}
)

// reader gives a document meaning, and keeps the first fault that it meets.
type reader struct {
	table string
	fault *fault
	// unsendable is the first few texts that the protocol cannot carry.
	unsendable []fault
}

func (r *reader) fail(key, format string, args ...any) {
	if r.fault == nil {
		r.fault = &fault{r.table + "." + key, fmt.Errorf(format, args...)}
	}
}

func (r *reader) content(doc *document) *Content {
	c := &Content{}
	if doc.Player != nil {
		r.table = "player"
		c.Player = r.model(doc.Player)
	}
	r.goods(doc, c)
	r.table = "recall"
	for _, name := range slices.Sorted(maps.Keys(doc.Recall)) {
		if !slices.Contains(recalls, Recall(name)) {
			r.fail(name, "unknown recall %.40q: want one of %v", name, recalls)
		}
		if c.Recalls == nil {
			c.Recalls = map[Recall]world.Location{}
		}
		c.Recalls[Recall(name)] = r.location(name, doc.Recall[name])
	}
	named := map[string]bool{}
	for i, p := range doc.Places {
		if !r.enter("place", i, maxPlaces) {
			break
		}
		if named[strings.ToLower(p.Name)] {
			r.fail("name", "there is already a place named %.40q", p.Name)
		}
		named[strings.ToLower(p.Name)] = true
		c.Places = append(c.Places, Place{r.name(p.Name), r.location("location", p.Location)})
	}
	for i := range doc.Objects {
		if !r.enter("object", i, maxObjects) {
			break
		}
		c.Objects = append(c.Objects, r.object(c, &doc.Objects[i]))
	}
	for i := range doc.Props {
		if !r.enter("prop", i, maxProps) {
			break
		}
		c.Props = append(c.Props, Prop{r.name(doc.Props[i].Name), r.model(&doc.Props[i].modelTable)})
	}
	return c
}

// enter moves on to one table of an array, and reports whether to read it.
func (r *reader) enter(array string, index, limit int) bool {
	r.table = array + "." + strconv.Itoa(index)
	if index >= limit {
		r.fail("", "more than the limit of %d %ss", limit, array)
	}
	return r.fault == nil
}

func (r *reader) object(c *Content, t *objectTable) Object {
	o := Object{Name: r.name(t.Name), Kind: oneOf(r, "kind", t.Kind, kinds), Greeting: r.text("greeting", t.Greeting)}
	o.Items, o.Wants, o.Question = r.stacks(c, "items", t.Items), t.Wants, r.text("question", t.Question)
	if o.Wants != "" {
		r.maxStack(c, "wants", o.Wants)
	}
	if o.Kind == Item && len(o.Items) > 1 {
		r.fail("items", "an object of kind item is one stack, not %d", len(o.Items))
	}
	o.Experience, o.Level = r.figure("experience", t.Experience), r.figure("level", t.Level)
	o.Health, o.Damage = r.figure("health", t.Health), r.figure("damage", t.Damage)
	r.checkKind(&o)
	o.Model = r.model(&t.modelTable)
	o.Location = r.location("location", t.Location)
	if err := o.Location.Check(); err != nil {
		r.fail("location", "location: %w", err)
	}
	if o.Kind == Portal {
		destination := r.location("destination", t.Destination)
		o.Destination = &destination
	} else if t.Destination != "" {
		r.fail("destination", "only a portal has a destination, and this object's kind is %.40q", t.Kind)
	}
	if len(t.Patrol) > maxPatrol {
		r.fail("patrol", "patrol has %d points; the limit is %d", len(t.Patrol), maxPatrol)
	}
	for i, p := range t.Patrol {
		if len(p) != 3 {
			r.fail("patrol", "patrol point %d has %d numbers: want [x, y, z]", i+1, len(p))
			break
		}
		point := world.Position{Cell: o.Location.Cell, Frame: world.At(world.V(p[0], p[1], p[2]))}
		if err := point.Check(); err != nil {
			r.fail("patrol", "patrol point %d: %w", i+1, err)
		}
		o.Patrol = append(o.Patrol, point.Origin)
	}
	return o
}

// checkKind refuses the keys that would do nothing on an object of its kind.
func (r *reader) checkKind(o *Object) {
	only := func(key string, given bool, kinds ...Kind) {
		if given && !slices.Contains(kinds, o.Kind) {
			r.fail(key, "an object of kind %s has no %s", o.Kind, key)
		}
	}
	only("items", len(o.Items) > 0, Vendor, Creature, NPC, Item)
	only("wants", o.Wants != "", NPC)
	only("question", o.Question != "", NPC)
	only("experience", o.Experience != 0, NPC, Creature)
	only("level", o.Level != 0, NPC, Vendor, Creature)
	only("health", o.Health != 0, NPC, Vendor, Creature)
	only("damage", o.Damage != 0, Creature)
}

func (r *reader) model(t *modelTable) Model {
	m := Model{Setup: r.id("setup", t.Setup, setupType), Scale: 1}
	m.MotionTable, m.Icon = r.optionalID("motion_table", t.MotionTable, motionTableType), r.optionalID("icon", t.Icon, iconType)
	m.SoundTable = r.optionalID("sound_table", t.SoundTable, soundTableType)
	m.EffectTable = r.optionalID("effect_table", t.EffectTable, effectTableType)
	if t.Scale != nil {
		m.Scale = *t.Scale
	}
	if inRange := m.Scale > 0 && m.Scale <= maxScale; !inRange {
		r.fail("scale", "scale is %g: want more than 0 and at most %d", m.Scale, maxScale)
	}
	m.Look = r.look(&t.lookTable)
	return m
}

func (r *reader) look(t *lookTable) (look Look) {
	if t.Palette != "" || len(t.SubPalettes) > 0 {
		look.Palette = r.id("palette", t.Palette, paletteType)
	}
	if max(len(t.SubPalettes), len(t.Textures), len(t.Parts)) > maxSwaps {
		r.fail("", "sub_palettes, textures and parts may each have at most %d entries", maxSwaps)
	}
	for _, s := range t.SubPalettes {
		if s.Offset < 0 || s.Length <= 0 || s.Length > paletteSize-s.Offset || s.Offset%paletteGrain != 0 || s.Length%paletteGrain != 0 {
			r.fail("sub_palettes", "offset %d and length %d must be multiples of %d within the palette's %d colours",
				s.Offset, s.Length, paletteGrain, paletteSize)
		}
		look.SubPalettes = append(look.SubPalettes, SubPalette{r.id("sub_palettes", s.Palette, paletteType), s.Offset, s.Length})
	}
	for _, s := range t.Textures {
		look.Textures = append(look.Textures, TextureSwap{s.Part, r.id("textures", s.Old, textureType), r.id("textures", s.New, textureType)})
	}
	look.Parts = slice.Map(t.Parts, func(s partTable) PartSwap { return PartSwap{s.Part, r.id("parts", s.Model, gfxObjType)} })
	return look
}

func (r *reader) optionalID(key, text string, want recordType) dat.ID {
	if text == "" {
		return 0
	}
	return r.id(key, text, want)
}

func (r *reader) id(key, text string, want recordType) dat.ID {
	var id dat.ID
	if err := id.UnmarshalText([]byte(text)); err != nil || id>>24 != want.top {
		r.fail(key, "%s is %.40q: want the id of a %s, such as \"0x%02X000001\"", key, text, want.name, uint8(want.top))
	}
	return id
}

func (r *reader) location(key, text string) world.Location {
	loc, err := world.ParseLocation(text)
	if text == "" {
		r.fail(key, "%s is missing", key)
	} else if err != nil {
		r.fail(key, "%s: %w", key, err)
	}
	return loc
}

func (r *reader) name(text string) string {
	if strings.TrimSpace(text) == "" {
		r.fail("name", "name is missing")
	}
	return r.text("name", text)
}

func (r *reader) text(key, text string) string {
	if len(text) > maxText {
		r.fail(key, "%s is %d bytes long; the limit is %d", key, len(text), maxText)
	}
	const mostNoted = 10
	if _, err := charmap.Windows1252.NewEncoder().String(text); err != nil && len(r.unsendable) < mostNoted {
		err = fmt.Errorf("%s %.40q has letters outside Windows-1252, which the game sends as question marks", key, text)
		r.unsendable = append(r.unsendable, fault{r.table + "." + key, err})
	}
	return text
}
