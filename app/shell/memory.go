package shell

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/app/home"
	"portalscope/app/internal/document"
	"portalscope/panels/hud"
	"portalscope/panels/ui"
)

// remembered is how the HUD and the camera were left.
type remembered struct {
	hud.Arrangement
	tilt, reach float32 // as the Viewer has them
}

// memory keeps that in hud.toml, from one run to the next.
type memory struct {
	*shared
	hud *hudLayer

	remembered
	saved    map[string]document.Literal // what the file has, by key; nil if it is not to be written
	restored bool                        // this world's camera has been given the remembered view
}

const (
	openKey, chatSizeKey, chatTabKey, cameraKey = "open", "chat_size", "chat_tab", "camera"
	// These are followed by a pane's name, and by the title of a plug-in's card.
	paneKey, cardKey = "pane_", "card_"
)

func hudFile(folders home.Folders) document.File {
	return document.File{Path: filepath.Join(folders.Config, "hud.toml"), Version: 1, Comment: "How Portalscope's HUD and camera were left."}
}

// load returns a sentence for each thing that was wrong.
func (m *memory) load() (problems []string) {
	m.remembered = remembered{Arrangement: hud.Arrangement{Moved: map[string]imgui.Vec2{}, Cards: map[string]imgui.Vec2{}}, reach: 1}
	problems = hudFile(m.Folders).Read(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			d.Fault(e.Line, m.take(e))
		}
	})
	m.hud.Arrange(m.Arrangement)
	m.Arrangement = m.hud.Arrangement()
	m.saved = m.entries()
	return problems
}

func (r *remembered) take(e document.Entry) error {
	switch name, ofPane := strings.CutPrefix(e.Key, paneKey); {
	case e.Key == openKey:
		r.Open = e.List
	case e.Key == chatTabKey:
		r.ChatTab = frame.ChatTab(e.Value)
	case e.Key == chatSizeKey:
		return readPair(e, 0, 10_000, func(size imgui.Vec2) { r.ChatSize = size })
	case e.Key == cameraKey:
		return readPair(e, -180, 180, func(v imgui.Vec2) { r.tilt, r.reach = v.X, max(v.Y, 0.01) })
	case ofPane:
		return readPair(e, -10, 10, func(corner imgui.Vec2) { r.Moved[name] = corner })
	case strings.HasPrefix(e.Key, cardKey):
		return readPair(e, -20_000, 20_000, func(moved imgui.Vec2) { r.Cards[e.Key[len(cardKey):]] = moved })
	default:
		return fmt.Errorf("the HUD has no %.40q", e.Key)
	}
	return nil
}

func readPair(e document.Entry, lowest, highest float32, take func(imgui.Vec2)) error {
	var v imgui.Vec2
	if _, err := fmt.Sscan(e.Value, &v.X, &v.Y); err != nil || !(min(v.X, v.Y) >= lowest && max(v.X, v.Y) <= highest) {
		return fmt.Errorf("%.40s is two numbers from %g to %g in quotes, not %.40q", e.Key, lowest, highest, e.Value)
	}
	take(v)
	return nil
}

func (r *remembered) entries() map[string]document.Literal {
	pair := func(v imgui.Vec2) document.Literal { return document.Text(fmt.Sprintf("%.4g %.4g", v.X, v.Y)) }
	entries := map[string]document.Literal{
		openKey: document.List(r.Open), chatSizeKey: pair(r.ChatSize), chatTabKey: document.Text(string(r.ChatTab)), cameraKey: pair(ui.V(r.tilt, r.reach)),
	}
	for name, corner := range r.Moved {
		entries[paneKey+name] = pair(corner)
	}
	for title, moved := range r.Cards {
		entries[cardKey+title] = pair(moved)
	}
	return entries
}

// keeps reports whether what is shown is the user's own game, and is to be remembered.
func (m *memory) keeps() bool {
	return m.saved != nil && m.host != nil && !m.host.Replaying() && !m.host.Watching() && m.host.Latest().Login.Stage == frame.InWorld
}

// steer asks for the remembered view until the camera has it, and from then on remembers the camera's.
func (m *memory) steer(hands *frame.Hands) {
	if !m.keeps() || m.host.Latest().Viewer.Cell == 0 {
		return
	}
	viewer := &m.host.Latest().Viewer
	if m.restored = m.restored || viewer.Steered || m.tilt == viewer.Tilt && m.reach == viewer.Reach; m.restored {
		m.tilt, m.reach = viewer.Tilt, viewer.Reach
		return
	}
	hands.Look = frame.Look{Reset: true, Tilt: m.tilt, Zoom: float32(math.Log(float64(m.reach)) / math.Log(frame.ZoomNotch))}
}

// note is called after the HUD is drawn.
func (m *memory) note() {
	if m.keeps() && m.Now.Login.Stage == frame.InWorld && !m.hud.failed {
		m.Arrangement = m.hud.Arrangement()
	}
}

// save writes what has changed, and leaves what another window has.
func (m *memory) save() {
	entries := m.entries()
	if m.saved == nil || maps.Equal(entries, m.saved) {
		return
	}
	err := hudFile(m.Folders).Change(func(d *document.Document) {
		for _, e := range d.Top.Entries {
			if m.saved[e.Key] != "" && entries[e.Key] == "" {
				d.Remove(e)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if entries[key] != m.saved[key] {
				d.Set(d.Top, key, entries[key])
			}
		}
	})
	if m.saved = entries; err != nil {
		m.saved = nil
		m.news.warn(fmt.Sprintf("The HUD's layout was not saved: %v", err))
	}
}
