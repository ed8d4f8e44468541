package play

import (
	"slices"
	"time"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world"
	"portalscope/world/entity"
	"portalscope/world/entity/sheet"
)

// core is what every feature has: the rules, the world, the output and its peers.
type core struct {
	peers
	table   *feature.Table[Word, View]
	rules   *Rules
	objects *entity.World
	player  *world.ObjectID
	out     Output
	behind  bool // as Step was told

	received int        // messages so far
	readings *[]reading // of the cached view that is being built
}

func (g *core) me() world.ObjectID  { return *g.player }
func (g *core) sheet() *sheet.Sheet { return &g.objects.Player().Sheet }
func (g *core) now() time.Duration  { return g.objects.Now() }
func (g *core) dead() bool          { return g.sheet().Known && g.sheet().Vitals[0].Current == 0 }

func (g *core) send(m msg.GameAction) { g.out.Send = append(g.out.Send, m) }

func (g *core) say(kind msg.ChatType, text string) {
	g.out.Lines = append(g.out.Lines, Line{Type: kind, Text: text})
}

func (g *core) alert(text string) {
	g.out.Lines = append(g.out.Lines, Line{Type: msg.ChatSystem, Text: text, Alert: true})
}

// distance is from the player to an object that stands in the world.
func (g *core) distance(id world.ObjectID) (metres float32, ok bool) {
	me, o := g.objects.Me(), g.objects.Object(id)
	if me == nil || o == nil || o.Position().Cell == 0 || me.Position().Cell == 0 {
		return 0, false
	}
	return me.Position().OffsetTo(o.Position()).Len(), true
}

// weenie describes an object or a ware. One that the server has not described is named by its id.
func (g *core) weenie(id world.ObjectID) *msg.Weenie {
	w := g.description(id)
	if g.readings != nil {
		*g.readings = append(*g.readings, reading{id, w})
	}
	if w == nil {
		return &msg.Weenie{Name: id.String()}
	}
	return w
}

func (g *core) description(id world.ObjectID) *msg.Weenie {
	if o := g.objects.Object(id); o != nil {
		return o.Weenie
	}
	return g.vendor.ware(id).Item
}

// reading is a description that a view was built from. Descriptions are replaced, and never changed.
type reading struct {
	id     world.ObjectID
	weenie *msg.Weenie
}

// stamp changes whenever a description may have, so that most frames need look at none.
type stamp struct {
	received, objects int
	vendor            world.ObjectID
}

// cached builds a part of the View again only when its key has changed, or a description that it read.
func cached[K comparable](g *core, key func() K, build func(*View)) func(*View) {
	var builtFor K
	var readings []reading
	checked := stamp{received: -1}
	outdated := func(r reading) bool { return g.description(r.id) != r.weenie }
	return func(v *View) {
		now, latest := key(), stamp{g.received, g.objects.Len(), g.vendor.id()}
		if checked.received < 0 || now != builtFor || checked != latest && slices.ContainsFunc(readings, outdated) {
			builtFor, readings = now, readings[:0]
			g.readings = &readings
			build(v)
			g.readings = nil
		}
		checked = latest
	}
}

// revision is the key of a view of the character sheet.
func (g *core) revision() int { return g.sheet().Revision }
