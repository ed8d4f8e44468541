package panels

import (
	"hash/crc32"
	"slices"
	"strings"

	"portalscope/panels/ui"
	"portalscope/render/vis"
)

const (
	pink   ui.Color = 0xF08FC8FF
	lime   ui.Color = 0xC3D465FF
	indigo ui.Color = 0x8090F8FF
	// otherColor is the second run's, wherever that shows.
	otherColor ui.Color = 0xF2925CFF
)

var (
	stateColors = []ui.Color{ui.Accent, ui.Warn, ui.Violet, ui.Good, pink, ui.Teal, otherColor, indigo, lime, ui.Bad}
	// usualReasons alternate in every why track, and so have colours of their own.
	usualReasons = map[vis.Reason]ui.Color{vis.ReasonBehindPortal: ui.Accent, vis.ReasonClippedAway: pink, vis.ReasonOutOfView: ui.Warn}
	// reasonColors are for the other reasons, and leave green to what is drawn.
	reasonColors = []ui.Color{ui.Bad, ui.Violet, otherColor, indigo, ui.Teal}
	calmColor    = ui.Raised.Mix(ui.Ground, 0.15)
)

// statePalette tells states apart. A state has the colour that its name hashes to, so that
// it is the same for a colleague, unless another has taken that.
type statePalette struct {
	colors []ui.Color
	given  map[string]ui.Color
	taken  []ui.Color
	ids    *idPalette
}

// idPalette is shared by all tracks, so that the viewer's cell and the player's match when they are one.
// There are too many ids for a colour each: those that are met one after another get different ones.
type idPalette struct{ given map[string]ui.Color }

func (p *idPalette) color(id string) ui.Color {
	if p.given == nil {
		p.given = map[string]ui.Color{"0x00000000": calmColor}
	}
	if _, ok := p.given[id]; !ok {
		n := len(p.given) - 1
		p.given[id] = stateColors[n%len(stateColors)].Mix(ui.Ground, 0.5+0.14*float32(n/len(stateColors)%2))
	}
	return p.given[id]
}

// palette is that of a track, for every panel that shows its states.
func (l *lens) palette(expression string) *statePalette {
	if p := l.palettes[expression]; p != nil {
		return p
	}
	p := &statePalette{colors: stateColors, given: map[string]ui.Color{}, ids: &l.ids}
	if isWhyTrack(expression) {
		p.colors, p.given[drawnState] = reasonColors, ui.Good
		for reason, color := range usualReasons {
			p.given[string(reason)] = color.Mix(ui.Ground, 0.12)
		}
	}
	for _, calm := range []string{"", "Idle", "Off", "false", "not loaded"} {
		p.given[calm] = calmColor
	}
	if l.palettes == nil {
		l.palettes = map[string]*statePalette{}
	}
	l.palettes[expression] = p
	return p
}

func (p *statePalette) color(state string) ui.Color {
	if color, ok := p.given[state]; ok {
		return color
	}
	if strings.HasPrefix(state, "0x") {
		return p.ids.color(state)
	}
	if len(p.taken) == len(p.colors) {
		p.taken = nil
	}
	at := int(crc32.ChecksumIEEE([]byte(state)) % uint32(len(p.colors)))
	for slices.Contains(p.taken, p.colors[at]) {
		at = (at + 1) % len(p.colors)
	}
	p.given[state], p.taken = p.colors[at].Mix(ui.Ground, 0.12), append(p.taken, p.colors[at])
	return p.given[state]
}

// inkOn is a text colour that can be read on a ground.
func inkOn(ground ui.Color) ui.Color {
	const light = 120
	if ground == calmColor {
		return ui.Muted
	}
	if 0.3*float32(ground>>24)+0.59*float32(ground>>16&0xFF)+0.11*float32(ground>>8&0xFF) > light {
		return ui.Ground
	}
	return ui.Ink
}
