package play

import (
	"slices"
	"strings"

	"portalscope/app/internal/feature"
	"portalscope/net/msg"
	"portalscope/world/dat"
	"portalscope/world/kit/slice"
)

// gestures are the motions that ACE passes on, by the names that a pose table gives them.
var gestures = map[string]msg.Command{
	"ymca": 0x1200009B, "cheer": 0x1300004C, "shakefist": 0x13000079, "beckon": 0x1300007A,
	"beseeingyou": 0x1300007B, "blowkiss": 0x1300007C, "claphands": 0x1300007E, "cry": 0x1300007F,
	"laugh": 0x13000080, "mimeeat": 0x13000081, "mimedrink": 0x13000082, "nod": 0x13000083,
	"shakehead": 0x13000085, "shrug": 0x13000086, "wave": 0x13000087, "heartylaugh": 0x13000089,
	"scratchhead": 0x1300008B, "smackhead": 0x1300008C, "wavehigh": 0x1300008E, "wavelow": 0x1300008F,
	"yawnstretch": 0x13000090, "cringe": 0x13000091, "shiver": 0x13000094, "shoo": 0x13000095,
	"spit": 0x13000097, "mock": 0x130000CB, "teapot": 0x130000CC, "warmhands": 0x13000119,
	"helper": 0x13000135, "nudgeleft": 0x1300014A, "nudgeright": 0x1300014B, "pointleft": 0x1300014C,
	"pointright": 0x1300014D, "pointdown": 0x1300014E, "knock": 0x1300014F, "scanhorizon": 0x13000150,
	"drudgedance": 0x13000151, "haveaseat": 0x13000152, "atoyot": 0x420000F9, "shakefiststate": 0x430000EA,
	"praystate": 0x430000EB, "bowdeepstate": 0x430000EC, "claphandsstate": 0x430000ED, "crossarmsstate": 0x430000EE,
	"pointstate": 0x430000F0, "wavestate": 0x430000F1, "akimbostate": 0x430000F2, "salutestate": 0x430000F3,
	"scratchheadstate": 0x430000F4, "tapfootstate": 0x430000F5, "leanstate": 0x430000F6, "kneelstate": 0x430000F7,
	"pleadstate": 0x430000F8, "slouchstate": 0x430000FA, "surrenderstate": 0x430000FB, "woahstate": 0x430000FC,
	"windedstate": 0x430000FD, "snowangelstate": 0x43000118, "curtseystate": 0x4300011A, "afkstate": 0x4300011B,
	"meditatestate": 0x4300011C, "sitstate": 0x4300013D, "sitcrossleggedstate": 0x4300013E, "sitbackstate": 0x4300013F,
	"pointleftstate": 0x43000140, "pointrightstate": 0x43000141, "talktothehandstate": 0x43000142, "pointdownstate": 0x43000143,
	"drudgedancestate": 0x43000144, "possumstate": 0x43000145, "readstate": 0x43000146, "thinkerstate": 0x43000147,
	"haveaseatstate": 0x43000148, "ateasestate": 0x43000149,
}

type gesturesFeature struct{ *core }

func newGestures(base *core) unit {
	g := &gesturesFeature{base}
	base.gestures = g
	return unit{Commands: []feature.Command{feature.Bare("emotes", "Lists the gestures, which are said between stars: *wave*", g.list)}}
}

func (g *gesturesFeature) list() {
	text := "These DAT files have no gestures."
	if names := g.names(); len(names) > 0 {
		text = "Say one of these between stars: " + strings.Join(names, ", ") + "."
	}
	g.say(msg.ChatSystem, text)
}

func (g *gesturesFeature) names() (names []string) {
	commands := slices.Clone(g.rules.Poses.Commands)
	slices.SortFunc(commands, func(a, b dat.PoseCommand) int { return strings.Compare(a.Typed, b.Typed) })
	listed := map[string]bool{}
	for _, c := range commands {
		if !listed[c.Gesture] {
			names, listed[c.Gesture] = append(names, c.Typed), true
		}
	}
	return names
}

// Gesture makes the gesture that a player typed, and reports whether there is one.
func (g *Game) Gesture(typed string) (known bool, err error) {
	poses := &g.core.rules.Poses
	i := slices.IndexFunc(poses.Commands, func(c dat.PoseCommand) bool { return strings.EqualFold(c.Typed, typed) })
	if i < 0 {
		return false, nil
	}
	name := poses.Commands[i].Gesture
	if motion, ok := gestures[strings.ToLower(name)]; ok {
		if err := g.core.objects.Gesture(motion); err != nil {
			return true, err
		}
	}
	if i := slices.IndexFunc(poses.Emotes, func(e dat.PoseEmote) bool { return strings.EqualFold(e.Gesture, name) }); i >= 0 {
		g.core.send(&msg.SoulEmoteRequest{Text: msg.SafeEnding(g.core.gestures.toOthers(poses.Emotes[i]))})
	}
	return true, nil
}

// OwnGesture is how a gesture reads after "You", given how it reads to others.
func (g *Game) OwnGesture(theirs string) (mine string, ok bool) {
	e, ok := slice.Find(g.core.rules.Poses.Emotes, func(e dat.PoseEmote) bool { return g.core.gestures.toOthers(e) == theirs && e.Mine != "" })
	return e.Mine, ok
}

func (g *gesturesFeature) toOthers(e dat.PoseEmote) string {
	if g.sheet().Int(msg.PropertyGender) == msg.Female {
		return strings.ReplaceAll(e.Theirs, "%p", "her")
	}
	return strings.ReplaceAll(e.Theirs, "%p", "his")
}
