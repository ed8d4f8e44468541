package ui

import (
	"math/bits"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Color is 0xRRGGBBAA.
type Color uint32

// The palette. A colour means the same thing in every panel.
const (
	Ink    Color = 0xDDE2EBFF // text
	Muted  Color = 0x8F99ABFF // labels, units and what is absent
	Accent Color = 0x62A8FFFF // links, and work in progress
	Good   Color = 0x5FCB8CFF
	Warn   Color = 0xF0B854FF // waiting, or suspicious
	Bad    Color = 0xF2707AFF
	Violet Color = 0xB392F5FF // animation, and the viewer
	Teal   Color = 0x4FC8CFFF // the server
	White  Color = 0xFFFFFFFF // the selection

	Ground  Color = 0x0F1218FF // behind plots and maps
	Surface Color = 0x191D26FF // a panel
	Raised  Color = 0x272D3AFF // a field or a button
	Rule    Color = 0x323A4AFF // borders and grids
)

// Alpha is the colour with an opacity from 0 to 1.
func (c Color) Alpha(opacity float32) Color { return c&^0xFF | Color(min(max(opacity, 0), 1)*255) }

// Mix blends toward another colour.
func (c Color) Mix(other Color, t float32) (mixed Color) {
	for shift := 0; shift < 32; shift += 8 {
		a, b := float32(c>>shift&0xFF), float32(other>>shift&0xFF)
		mixed |= Color(a+(b-a)*t) << shift
	}
	return mixed
}

// U32 is the colour as a draw list takes it.
func (c Color) U32() uint32 { return bits.ReverseBytes32(uint32(c)) }

func (c Color) vec4() imgui.Vec4 {
	return imgui.Vec4{X: float32(c>>24) / 255, Y: float32(c>>16&0xFF) / 255, Z: float32(c>>8&0xFF) / 255, W: float32(c&0xFF) / 255}
}

// SetScale applies the theme for a display on which a pixel of the design is scale pixels.
func SetScale(scale float32) {
	current.scale, current.sizes = scale, map[measured]imgui.Vec2{}
	s := imgui.CurrentStyle()
	px := func(x, y float32) imgui.Vec2 { return V(Px(x), Px(y)) }
	s.SetFontSizeBase(textSize)
	s.SetFontScaleDpi(scale)
	s.SetWindowPadding(px(10, 8))
	s.SetWindowMinSize(px(32, 32))
	s.SetFramePadding(px(8, 4))
	s.SetItemSpacing(px(8, 5))
	s.SetItemInnerSpacing(px(5, 4))
	s.SetCellPadding(px(5, 2))
	s.SetIndentSpacing(Px(16))
	s.SetScrollbarSize(Px(11))
	s.SetGrabMinSize(Px(9))
	s.SetWindowRounding(Px(6))
	s.SetPopupRounding(Px(5))
	s.SetChildRounding(Px(4))
	s.SetFrameRounding(Px(4))
	s.SetGrabRounding(Px(3))
	s.SetScrollbarRounding(Px(5))
	s.SetTabRounding(Px(3))
	s.SetTabBarBorderSize(0)
	s.SetTabBarOverlineSize(Px(2))
	s.SetTabCloseButtonMinWidthSelected(0)
	s.SetDockingSeparatorSize(Px(3))
	s.SetDockingNodeHasCloseButton(false)
	s.SetWindowMenuButtonPosition(imgui.DirNone)
	s.SetDisabledAlpha(0.4)

	colors := s.Colors()
	for slot, color := range themeColors() {
		colors[slot] = color.vec4()
	}
	s.SetColors(&colors)
}

func themeColors() map[imgui.Col]Color {
	bar, hovered, pressed := Ground.Mix(Surface, 0.3), Raised.Mix(Accent, 0.18), Raised.Mix(Accent, 0.36)
	return map[imgui.Col]Color{
		imgui.ColText: Ink, imgui.ColTextDisabled: Muted, imgui.ColTextLink: Accent, imgui.ColInputTextCursor: Ink,
		imgui.ColTextSelectedBg: Accent.Alpha(0.35),
		imgui.ColWindowBg:       Surface, imgui.ColPopupBg: Surface.Mix(Raised, 0.45), imgui.ColMenuBarBg: bar,
		imgui.ColBorder: Rule, imgui.ColDockingEmptyBg: Ground, imgui.ColDockingPreview: Accent.Alpha(0.5),
		imgui.ColModalWindowDimBg: Ground.Alpha(0.7), imgui.ColNavCursor: Accent,
		imgui.ColTitleBg: bar, imgui.ColTitleBgActive: bar, imgui.ColTitleBgCollapsed: bar,
		imgui.ColFrameBg: Raised, imgui.ColFrameBgHovered: hovered, imgui.ColFrameBgActive: hovered,
		imgui.ColButton: Raised.Mix(Rule, 0.6), imgui.ColButtonHovered: hovered, imgui.ColButtonActive: pressed,
		imgui.ColHeader: Accent.Alpha(0.2), imgui.ColHeaderHovered: Accent.Alpha(0.14), imgui.ColHeaderActive: Accent.Alpha(0.3),
		imgui.ColCheckMark: Accent, imgui.ColSliderGrab: Accent.Alpha(0.7), imgui.ColSliderGrabActive: Accent,
		imgui.ColScrollbarBg: 0, imgui.ColScrollbarGrab: Rule, imgui.ColScrollbarGrabHovered: Rule.Mix(Muted, 0.4), imgui.ColScrollbarGrabActive: Muted,
		imgui.ColSeparator: Rule, imgui.ColSeparatorHovered: Accent.Alpha(0.6), imgui.ColSeparatorActive: Accent,
		imgui.ColResizeGrip: 0, imgui.ColResizeGripHovered: Accent.Alpha(0.6), imgui.ColResizeGripActive: Accent,
		imgui.ColTab: bar, imgui.ColTabHovered: Raised, imgui.ColTabSelected: Surface, imgui.ColTabSelectedOverline: Accent,
		imgui.ColTabDimmed: bar, imgui.ColTabDimmedSelected: Surface, imgui.ColTabDimmedSelectedOverline: 0,
		imgui.ColPlotLines: Accent, imgui.ColPlotHistogram: Accent.Mix(Surface, 0.35),
		imgui.ColTableHeaderBg: Surface, imgui.ColTableBorderStrong: Rule, imgui.ColTableBorderLight: Raised,
		imgui.ColTableRowBg: 0, imgui.ColTableRowBgAlt: White.Alpha(0.025), imgui.ColTreeLines: Rule,
	}
}
