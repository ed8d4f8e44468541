// Package hud owns what a player sees over the world: vitals, radar, chat, the action bar,
// and the panes for belongings, shops, spells and the character sheet.
//
// Like a panel, it reads a snapshot and acts only by giving lines of the command language,
// so all that is done through it is recorded. It keeps only how it is arranged, and what is
// being typed or dragged.
package hud

import (
	"fmt"
	"image"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"portalscope/app/frame"
	"portalscope/panels/ui"
	"portalscope/world"
	"portalscope/world/dat"
	"portalscope/world/land"
	"portalscope/world/spawn"
)

// Context is all that the HUD may look at in one frame, and its ways of asking for things.
type Context struct {
	Now       *frame.Snapshot
	Area      ui.Rect        // the picture of the world
	Pointed   world.ObjectID // the object of that picture which is under the pointer
	Quiet     bool           // only what is in use shows, as suits the workbench
	Replaying bool           // the game is a recording, and takes no orders
	Masked    bool           // the picture will be shared, so it must not show what is being typed
	Menu      []MenuEntry
	Cards     []Card
	Commands  []string // of the chat, each with its slash

	Library  *land.Library
	Places   []spawn.Place // the named ones, which only the sandbox has
	Explored Explored      // of this character; the HUD adds to it

	Clock      time.Time // the user's
	TimeStamps bool      // stand before the chat's lines
	ChatStays  bool      // its frame and its older lines show while it is not in use

	// Run gives a line of the command language.
	Run func(line string)
	// Reveal is a chat line's text as it may be shown.
	Reveal func(frame.Line) string
	// KeyFor names the key that gives a line, if one does.
	KeyFor func(line string) string
	// Icon reads a picture of the DAT files.
	Icon func(dat.ID) (*image.NRGBA, error)
	// Mapped follows the master map of the DAT files. With none, icons have no backgrounds.
	Mapped func(keys ...uint32) (dat.ID, error)
	// Sound plays an entry of the interface's sound table. It may be nil.
	Sound func(key uint32)
	// Paint puts a picture, which must never change, on a draw list.
	Paint func(list *imgui.DrawList, picture image.Image, area ui.Rect)
}

// MenuEntry is a button of the menu, and the line that it gives.
type MenuEntry struct{ Title, Line string }

// HUD is the player's interface. The zero value is ready to use.
type HUD struct {
	c   *Context
	now *frame.Snapshot

	panes      []*pane
	raised     int // counts panes as they come to the front
	dock       dock
	vitals     ui.Rect // panes keep off this fixture and the next two
	roster     ui.Rect // the fellows' vitals
	bar        ui.Rect // the action bar
	icons      icons
	cards      map[string]cardPlace
	chat       chat
	arrow      arrow
	lastOnLand world.Position // where the player last stood outside a dungeon
	reopening  []string       // panes that open when the world is next entered
	quitting   bool           // the player is being asked whether to
	notices    []notice
	drag       drag
	carried    bool // something was being dragged in the last frame
	popup      popup
	prompt     prompt
	putAside   string            // the question of a recording that has been closed
	readied    int               // the spell of the spell bar that the cast key casts
	spellBar   int               // which of them is shown, from 0
	pressed    [2]world.ObjectID // what the left and the right button went down on, in the picture
}

// Draw is called once a frame, in the window that shows the world.
func (h *HUD) Draw(c *Context) {
	h.c, h.now = c, c.Now
	h.icons.beginFrame()
	h.beginEntry()
	if c.Now.Login.Stage != frame.InWorld {
		h.leaveWorld()
		return
	}
	overWorld := imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	styled(func() {
		h.explore()
		h.followArrow()
		h.drawFixtures()
		h.drawCards()
		h.reopen()
		h.followGame()
		h.drawOpenPanes()
		h.drawPopup()
		h.drawQuestions()
		h.drawQuitting()
		h.touchWorld(overWorld)
		h.finishDrag(overWorld)
		h.drawCursor()
	})
	h.makeSounds()
}

// DrawSettingsTab fills the rest of the current window with one of the SettingsTabs.
func (h *HUD) DrawSettingsTab(c *Context, title string) {
	if c.Now.Login.Stage != frame.InWorld {
		ui.Empty("This belongs to a character. Enter the world first.")
		return
	}
	h.c, h.now = c, c.Now
	h.icons.beginFrame()
	area := ui.RectAt(imgui.CursorScreenPos(), imgui.ContentRegionAvail())
	for _, p := range h.allPanes() {
		if p.SettingsTab == title {
			p.view.measure(h)
			styled(func() { region(p.Name+" tab", area, unscrolled, func() { p.view.draw(h, area) }) })
		}
	}
}

// styled gives ImGui's own scroll bars and fields the HUD's look.
func styled(draw func()) {
	imgui.PushStyleColorU32(imgui.ColScrollbarGrab, gold.Alpha(0.35).U32())
	imgui.PushStyleColorU32(imgui.ColFrameBg, well.U32())
	draw()
	imgui.PopStyleColorV(2)
}

// drawFixtures draws the parts that keep to the edges of the picture.
func (h *HUD) drawFixtures() {
	room, now := h.c.Area.Inset(px(12)), h.now
	fighting := h.atWar() || now.Vitals.Health < now.Vitals.MaxHealth
	h.drawDeath()

	left, right := ui.Rect{Min: room.Min, Max: room.Min}, room.Max.X
	if !h.c.Quiet || fighting {
		left = h.drawVitals(room)
	}
	if !h.c.Quiet {
		right = h.drawRadar(room).Min.X
	}
	h.drawTarget(room, left, right)
	h.drawArrow(room, left)

	dock := h.drawDock(room)
	bar := h.drawActionBar(room, dock)
	h.vitals, h.bar, h.roster = left, bar, ui.Rect{}
	if !h.c.Quiet {
		h.roster = h.drawRoster(ui.Rect{Min: ui.V(room.Min.X, left.Max.Y+h.belowEnchantments()), Max: ui.V(room.Max.X, h.chatArea(room, bar).Min.Y)})
		h.drawChat(room, bar)
	}
	h.drawNotices(bar.Min.Y)
}

// leaveWorld forgets what belonged to a character, and keeps the arrangement and the typing history.
func (h *HUD) leaveWorld() {
	h.arrow, h.lastOnLand, h.quitting, h.chat.arrivals = arrow{}, world.Position{}, false, nil
	for _, p := range h.panes {
		p.wanted, p.shown, p.broughtAlong, p.subject = false, false, false, 0
		if v, ok := p.view.(forgetter); ok {
			v.forget()
		}
	}
	h.popup.closing = true
	h.drag, h.prompt, h.notices, h.chat.opening = drag{}, prompt{}, nil, false
	h.showSpellBar(0)
}

// WantsKeys reports whether the keys are the HUD's, and so must not move the body.
func (h *HUD) WantsKeys() bool { return h.chat.active || h.chat.opening || h.prompt.open() }

func (h *HUD) run(format string, args ...any) { h.c.Run(fmt.Sprintf(format, args...)) }

// withKey adds to a help text the key that gives a line.
func (h *HUD) withKey(help, line string) string {
	if key := h.c.KeyFor(line); key != "" {
		return help + "  (" + key + ")"
	}
	return help
}
