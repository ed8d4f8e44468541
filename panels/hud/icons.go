package hud

import (
	"cmp"
	"image"
	"image/color"
	"math/bits"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/draw"

	"portalscope/app/play"
	"portalscope/net/msg"
	"portalscope/panels/ui"
	"portalscope/world/dat"
)

const (
	iconSide = 32 // of the game's icons, in pixels
	// keptIcons is several times what a screen shows.
	keptIcons = 2048
	// iconsPerFrame spreads the reading of a full pack over a few frames.
	iconsPerFrame = 24
)

// icon is the layers of a picture.
type icon struct {
	underlay, base, overlay dat.ID
	effects                 msg.IconEffect
	outlined                bool         // it is an item's, whose pure white stands for its effect's colour
	kind                    msg.ItemType // which picks an item's background
}

func itemIcon(item *play.Item) icon {
	return icon{item.Underlay, item.Icon, item.Overlay, msg.IconEffect(item.Effects), true, item.Type}
}

var effectColors = map[msg.IconEffect]ui.Color{
	msg.IconMagical: 0x4F9BFFFF, msg.IconPoisoned: 0x58C84AFF, msg.IconHealth: 0xF0483EFF, msg.IconMana: 0x3F6BF0FF,
	msg.IconStamina: 0xF0D040FF, msg.IconFire: 0xFF7A26FF, msg.IconLightning: 0xC070FFFF, msg.IconFrost: 0x9FE4FFFF,
	msg.IconAcid: 0x8CE030FF, msg.IconBludgeoning: 0xB0B0B0FF, msg.IconSlashing: 0xB0B0B0FF, msg.IconPiercing: 0xB0B0B0FF,
	msg.IconNether: 0x7A3CC0FF,
}

// icons is the pictures that have been composed. A nil one could not be read.
type icons struct {
	pictures map[icon]image.Image
	zoom     int // pixels of a picture to one of the game's
	budget   int
}

// ForgetIcons is for when other DAT files are opened.
func (h *HUD) ForgetIcons() { h.icons = icons{} }

func (c *icons) beginFrame() {
	c.budget = iconsPerFrame
	if zoom := int(px(iconSide)+iconSide-1) / iconSide; zoom != c.zoom || c.pictures == nil || len(c.pictures) > keptIcons {
		c.pictures, c.zoom = map[icon]image.Image{}, zoom
	}
}

// compose enlarges by whole pixels, so that the GPU's filter only has to shrink a little.
func (i icon) compose(c *Context, zoom int) image.Image {
	const baseLayer = 2
	picture := image.NewNRGBA(image.Rect(0, 0, zoom*iconSide, zoom*iconSide))
	for layer, id := range []dat.ID{tileOf(c, backgroundTiles, uint32(i.kind)), i.underlay, i.base, i.overlay} {
		source, err := c.Icon(id)
		if err != nil && layer == baseLayer {
			return nil
		} else if err != nil {
			continue
		}
		if layer >= baseLayer && i.outlined {
			tile, _ := c.Icon(tileOf(c, effectTiles, uint32(i.effects)))
			source = i.outline(source, tile)
		}
		var scaler draw.Scaler = draw.NearestNeighbor
		if source.Rect.Dx() > picture.Rect.Dx() {
			scaler = draw.ApproxBiLinear
		}
		scaler.Scale(picture, picture.Rect, source, source.Rect, draw.Over, nil)
	}
	return picture
}

// The master map's keys for the tiles behind items, and for those that fill their outlines.
const backgroundTiles, effectTiles = 0x10000004, 0x10000005

// tileOf is the picture for the lowest of some bits, or 0.
func tileOf(c *Context, tiles, flags uint32) dat.ID {
	if c.Mapped == nil || flags == 0 {
		return 0
	}
	id, _ := c.Mapped(tiles, uint32(bits.TrailingZeros32(flags))+1) // not all files have them
	return id
}

// outline fills the pure white of a picture from a tile or, if that is nil, with a colour of our own.
func (i icon) outline(source, tile *image.NRGBA) *image.NRGBA {
	lowest := i.effects & -i.effects
	tint := cmp.Or(effectColors[lowest], black)
	outlined := image.NewNRGBA(source.Rect)
	for y := source.Rect.Min.Y; y < source.Rect.Max.Y; y++ {
		for x := source.Rect.Min.X; x < source.Rect.Max.X; x++ {
			pixel := source.NRGBAAt(x, y)
			if pixel == (color.NRGBA{R: 255, G: 255, B: 255, A: 255}) {
				pixel = color.NRGBA{R: uint8(tint >> 24), G: uint8(tint >> 16), B: uint8(tint >> 8), A: 255}
				if tile != nil && image.Pt(x, y).In(tile.Rect) {
					pixel = tile.NRGBAAt(x, y)
				}
			}
			outlined.SetNRGBA(x, y, pixel)
		}
	}
	return outlined
}

// paintIcon shows a thing's initials where the files have no picture of it.
func (h *HUD) paintIcon(r ui.Rect, i icon, name string) {
	c := &h.icons
	picture, known := c.pictures[i]
	if !known && i.base != 0 {
		if c.budget--; c.budget < 0 {
			return
		}
		picture = i.compose(h.c, c.zoom)
		c.pictures[i] = picture
	}
	if picture != nil {
		h.c.Paint(imgui.WindowDrawList(), picture, r)
		return
	}
	var initials []rune
	for word := range strings.FieldsSeq(ui.Shorten(name, longestName)) {
		initials = append(initials, []rune(word)[0])
	}
	ui.Fill(r.Inset(px(2)), gold.Alpha(0.14), 4)
	label.write(r, centred, ink, string(initials[:min(len(initials), 2)]))
}
